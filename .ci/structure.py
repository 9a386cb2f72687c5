#!/usr/bin/env python3
"""Fails if a folder has too many source files, if two types share a name, if the headers cannot be included together, or if
code below the command line knows of its options, of a terminal or of the standard streams."""
import re
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MOST_FILES = 40

# The forms in which clang-format leaves the definition of a type. A forward declaration is none of them.
DEFINITION = re.compile(
    r"""^\}\ (\w+);
      | ^(?:typedef\ )?(?:struct|union|enum)\ (\w+)\ \{
      | ^typedef\ (?!struct\ \w+\ \w+;)[^(\n]*[ *](\w+)(?:\[\w+\])?;
      | ^typedef\ VEC\(.*\)\ (\w+);
      | ^typedef\ (?!VEC)[\w *]+?(?:\(\*(\w+)\)|\b(\w+))\([^*]""",
    re.MULTILINE | re.VERBOSE,
)

PROGRAMS = (Path("src/cli"), Path("src/extras"), Path("src/serve"))
TAKERS_OF_OPTIONS = (*PROGRAMS, Path("src/command"), Path("src/library"), Path("src/serve/worker"))
COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
CONSOLE = re.compile(
    r"""\b(?:isatty|ioctl|stdin|stdout|stderr|putchar|getchar|perror)\b
      | \b(?:printf|puts)\(""",
    re.VERBOSE,
)
# This finds an option inside a string. "iconv --list" is advice about another program.
OPTION = re.compile(r'^[^"\n]*"(?:[^"\n]* )?(?<!iconv )--[a-z].*', re.MULTILINE)


def sources() -> list[Path]:
    """The parser and the scanner that a build in the source folder leaves there are not ours."""
    found = (path for folder in ("grammar", "runtime", "src", "stdlib") for path in (ROOT / folder).rglob("*.[chly]"))
    return sorted(path.relative_to(ROOT) for path in found if path.name not in ("parser.c", "parser.h", "scanner.c"))


def crowded_folders(paths: list[Path]) -> Iterator[str]:
    for folder, count in Counter(path.parent for path in paths).items():
        if count > MOST_FILES:
            yield f"{folder}: has {count} source files, and the limit is {MOST_FILES}"


def ambiguous_types(paths: list[Path]) -> Iterator[str]:
    places: defaultdict[str, set[str]] = defaultdict(set)
    for path in paths:
        for definition in DEFINITION.finditer((ROOT / path).read_text(encoding="utf-8")):
            places[next(name for name in definition.groups() if name)].add(str(path))
    for name, files in places.items():
        if len(files) > 1:
            yield f"the type {name} is defined in {' and in '.join(sorted(files))}"


def uses_of_console(paths: list[Path]) -> Iterator[str]:
    for path in paths:
        code = COMMENT.sub("", (ROOT / path).read_text(encoding="utf-8"))
        for pattern, folders in ((CONSOLE, PROGRAMS), (OPTION, TAKERS_OF_OPTIONS)):
            if path.parent not in folders:
                for use in pattern.finditer(code):
                    yield f"{path}: this layer may not know of {use[0].strip()}"


def complaints(headers: list[Path], flags: list[str]) -> Iterator[str]:
    text = "".join(f'#include "{header}"\n' for header in headers)
    command = ["cc", "-std=c11", "-D_GNU_SOURCE", "-Werror", "-fsyntax-only", f"-I{ROOT}", *flags, "-xc", "-"]
    result = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    if result.returncode:
        yield result.stderr


def clashing_headers(paths: list[Path], flags: list[str]) -> Iterator[str]:
    """If each stands alone, and all stand together in both orders, then any two do."""
    headers = [path for path in paths if path.suffix == ".h"]
    for group in [[header] for header in headers] + [headers, headers[::-1]]:
        yield from complaints(group, flags)


def main(flags: list[str]) -> int:
    """The flags go to the compiler, which must find the parser's header in a build."""
    paths = sources()
    found = [*crowded_folders(paths), *ambiguous_types(paths), *uses_of_console(paths), *clashing_headers(paths, flags)]
    for fault in found:
        print(fault)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
