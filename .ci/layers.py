#!/usr/bin/env python3
"""Fails if an #include points up the layers, or is not written from the root."""
import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# What each layer includes directly. It may also include whatever those may.
BELOW: dict[str, list[str]] = {
    "runtime/base": [],
    "runtime/model": ["runtime/base"],
    "runtime": ["runtime/model"],
    "runtime/evaluate": ["runtime"],
    "runtime/scheme": ["runtime/evaluate"],
    "runtime/driver": ["runtime/scheme"],
    "grammar": ["runtime/base"],
    "stdlib": ["runtime/scheme"],
    "src/analyse": ["grammar", "stdlib"],
    "src/compile": ["src/analyse"],
    "src/convert": ["src/compile", "runtime/driver"],
    "src/report": ["src/analyse"],
    "src/study": ["src/compile", "runtime/driver"],
    "src/session": ["src/convert", "src/report", "src/study"],
    "src/command": ["src/session"],
    "src/library": ["src/command"],
    "src/cli": ["src/command"],
    "src/serve": ["src/cli"],
    "src/extras": ["src/cli"],
}


def layer_of(path: str) -> str | None:
    holders = [layer for layer in BELOW if path.startswith(layer + "/")]
    return max(holders, key=len) if holders else None


def reaches(layer: str, other: str | None) -> bool:
    return layer == other or any(reaches(lower, other) for lower in BELOW[layer])


def faults(path: Path) -> Iterator[str]:
    name = path.relative_to(ROOT).as_posix()
    layer = layer_of(name)
    if layer is None:
        yield f"{name}: is in no layer"
        return
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        include = re.match(r'\s*#\s*include\s+"(.*)"', line)
        if include and (".." in include[1] or not reaches(layer, layer_of(include[1]))):
            yield f"{name}:{number}: {layer} may not include {include[1]}"


def main() -> int:
    folders = {layer.split("/")[0] for layer in BELOW}
    found = [fault for folder in folders for path in (ROOT / folder).rglob("*.[chly]") for fault in faults(path)]
    for fault in sorted(found):
        print(fault)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
