#!/usr/bin/env python3
"""Holds a new build against a release, and fails if something that worked with the release has changed.

usage: compare-release.py OLD NEW [FOLDER]...

OLD and NEW are checkouts, each built in its build/ folder. The release's examples and test models, and the models in
each FOLDER, must give the same figures, open in `check` and convert; its options, functions and C symbols must still
exist; and its C example must print the same with the new library. docs/releases.md states these promises.
"""
import csv
import io
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

# These columns were wrong in the release, for the reasons that docs/releases.md gives. The other columns of their models
# are still compared, and one of these that no longer differs is a fault too.
SHOP_WAITS = {"QWAIT(ШЕСТЕРНЯ)", "QWAIT(ШЕСТЕРНЯ,ШЕСТЕРНЯ)", "QWAIT(ОСЬ)", "QWAIT(ОСЬ,ОСЬ)"}
CORRECTED: dict[str, set[str]] = {
    "run examples/shop-processes.imt": SHOP_WAITS,
    "study examples/shop-processes.imt": SHOP_WAITS,
    "statistics examples/shop-processes.imt": SHOP_WAITS,
    "run schemes/a-process-goes-round.imt": {"QWAIT(PART)"},
}

COMMANDS = ("run", "check", "repl", "study", "scheme", "diagram", "convert", "help")

Command = list[str | Path]


@dataclass
class Check:
    name: str
    command: Callable[[Path], Command]  # given a checkout
    compare: Callable[[str, str], set[str]]  # names the parts of the old output that the new one has changed or lost


def columns(text: str) -> dict[str, tuple[str, ...]]:
    return {column[0]: column[1:] for column in zip(*csv.reader(io.StringIO(text)))}


def changed_columns(old: str, new: str) -> set[str]:
    """A column may be added, and one that says nothing may go."""
    present = columns(new)
    return {title for title, cells in columns(old).items()
            if present.get(title) != cells and (title in present or not set(cells) <= {"", "0"})}


def changed_statistics(old: str, new: str) -> set[str]:
    """A study's statistics have a row for each column of a run, so the rule for columns holds for these rows."""
    before, after = ({row["VARIABLE"]: row for row in csv.DictReader(io.StringIO(text))} for text in (old, new))
    return {name for name, row in before.items()
            if not (row.items() <= after[name].items() if name in after else {row["MIN"], row["MAX"]} <= {"", "0"})}


def key_paths(value: object, path: str = "") -> set[str]:
    if isinstance(value, dict):
        return {found for key, item in value.items() for found in {f"{path}.{key}"} | key_paths(item, f"{path}.{key}")}
    return {found for item in value for found in key_paths(item, path)} if isinstance(value, list) else set()


def lost_keys(old: str, new: str) -> set[str]:
    return key_paths(json.loads(old)) - key_paths(json.loads(new))


def lost_words(pattern: str) -> Callable[[str, str], set[str]]:
    return lambda old, new: set(re.findall(pattern, old)) - set(re.findall(pattern, new))


def changed_text(old: str, new: str) -> set[str]:
    return set() if old == new else {"the output"}


def any_output(_old: str, _new: str) -> set[str]:
    return set()


def program(*arguments: str | Path) -> Callable[[Path], Command]:
    return lambda checkout: [checkout / "build/imitak", *arguments]


def models(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix in (".imt", ".dyn"))


def model_checks(release: Path, folders: list[Path]) -> Iterator[Check]:
    as_csv = ("--format", "csv")
    for folder in (release / "examples", release / "tests/models", *folders):
        # Old listings often only plot, so they are asked for a table.
        options = ("--run", "1", "--every", "1") if folder in folders else ()
        for model in models(folder):
            name = f"{model.parent.name}/{model.name}"
            yield Check(f"run {name}", program("run", model, *options, *as_csv), changed_columns)
            yield Check(f"check {name}", program("check", model), any_output)
            yield Check(f"convert {name}", program("convert", model, "--to", "imt"), any_output)
    for model in models(release / "examples"):
        name = f"{model.parent.name}/{model.name}"
        yield Check(f"study {name}", program("study", model, "--runs", "70", "--final", "--each", *as_csv), changed_columns)
        yield Check(f"statistics {name}", program("study", model, "--runs", "7", "--seed", "5", *as_csv), changed_statistics)
        yield Check(f"json {name}", program("run", model, "--format", "json"), lost_keys)


def interface_checks(release: Path, scratch: Path) -> Iterator[Check]:
    for command in COMMANDS:
        yield Check(f"options of {command}", program(command, "--help"), lost_words(r"--[a-z-]+"))
    yield Check("functions", program("help", "--markdown"), lost_words(r"`([A-Z0-9]+)[(`]"))
    yield Check("C symbols", lambda checkout: ["nm", "-D", "--defined-only", checkout / "build/.libs/libimitak.so"],
                lost_words(r"imitak_\w+"))
    host = scratch / "host"
    subprocess.run(["cc", release / "examples/embedding/thermostat.c", f"-I{release}/src/library",
                    f"-L{release}/build/.libs", "-limitak", "-o", host], check=True)
    yield Check("C example", lambda checkout: ["env", f"LD_LIBRARY_PATH={checkout}/build/.libs", host], changed_text)


def output(command: Command) -> str | None:
    """None if the command fails. It works in an empty folder, since a model may write files."""
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, timeout=300, check=False,
                              encoding="utf-8", errors="replace", env={**os.environ, "LC_ALL": "C.UTF-8", "LANGUAGE": ""})
    return done.stdout if done.returncode == 0 else None


def differences(check: Check, release: Path, new: Path) -> set[str]:
    """What the release refused was promised to nobody."""
    before = output(check.command(release))
    if before is None:
        return set()
    after = output(check.command(new))
    return {"the exit status"} if after is None else check.compare(before, after)


def main() -> int:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    release, new, *folders = (Path(name).resolve() for name in sys.argv[1:])
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        checks = [*model_checks(release, folders), *interface_checks(release, Path(scratch))]
        found = dict(zip((check.name for check in checks), pool.map(lambda check: differences(check, release, new), checks)))
    failed = 0
    for name, changed in found.items():
        corrected = CORRECTED.get(name, set())
        if changed - corrected:
            print(f"FAIL {name}: changed or lost: {' '.join(sorted(changed - corrected))}")
        if corrected - changed:
            print(f"FAIL {name}: listed as corrected, but unchanged: {' '.join(sorted(corrected - changed))}")
        failed += changed != corrected
    print(f"release: {len(found) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
