#!/usr/bin/env python3
"""Runs the models and commands shown in README.md and under docs/, with the program in $IMITAK.

Each page works in an empty folder that holds a copy of examples/.
  ```imt [NAME] [fails]   a whole model (or `dyn`), which must run, or fail; it is saved as NAME for later commands
  ```csv NAME             a data file, saved as NAME
  ```console              each `$` line that calls imitak is run by the shell. The lines after it must follow one
                          another in its output, whatever their spacing; `...` skips lines, or ends one early. A line
                          after the REPL's prompt is typed in. The command must succeed unless an error is shown.
A page named *.ru.md or *.uk.md gets its messages in that language.
"""
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from harness import IMITAK, ROOT, attempt, call, choose, conclude, in_parallel, require

FENCE = re.compile(r"^( *)```(\w+)(.*)\n((?:.*\n)*?)\1```$", re.MULTILINE)
PROGRAM = re.compile(r"((?:^|[|;&] *)(?:\w+=\S* +)*)(?:(?:build/)?imitak(?= |$)|\./quickstart(?= [^-]))")
PROMPT = re.compile(r"(?:imitak[^>]*| *\.\.\.)> ?(.*)")
ERROR = re.compile(r"\b(error|ошибка|помилка):")


def squeezed(lines):
    return [" ".join(line.split()) for line in lines if line.strip()]


def matches(shown, line):
    return line.startswith(shown[:-3].rstrip()) if shown.endswith("...") else line == shown


def check_shown(shown, output):
    lines, at = squeezed(output.splitlines()), 0
    for block in re.split(r"(?m)^\.\.\.$", "\n".join(squeezed(shown))):
        wanted = squeezed(block.splitlines())
        starts = range(at, len(lines) - len(wanted) + 1)
        at = next((start for start in starts if all(map(matches, wanted, lines[start:]))), None)
        require(at is not None, "the output lacks\n{}\nIt is\n{}".format("\n".join(wanted), output[:4000]))
        at += len(wanted)


class Page:
    def __init__(self, path, folder):
        self.path, self.folder = path, folder
        language = path.suffixes[0][1:] if len(path.suffixes) > 1 else ""
        self.env = {"LANGUAGE": language, "PATH": os.path.dirname(IMITAK) + os.pathsep + os.environ["PATH"]}
        if (ROOT / "examples").is_dir():
            shutil.copytree(ROOT / "examples", folder / "examples", copy_function=shutil.copyfile)

    def check_model(self, name, fails):
        done = call([IMITAK, "run", name], cwd=self.folder, env=self.env)
        require(done.returncode == int(fails), f"exit status {done.returncode}\n{done.stderr[:2000]}")

    def check_command(self, command, lines):
        typed = "".join(prompt[1] + "\n" for prompt in map(PROMPT.fullmatch, lines) if prompt)
        shown = ["..." if PROMPT.fullmatch(line) else line for line in lines]
        done = call(["sh", "-c", PROGRAM.sub(r"\1imitak", command)], typed, self.env, cwd=self.folder,
                    stderr=subprocess.STDOUT)
        allowed = (0, 1, 2) if any(map(ERROR.search, shown)) else (0,)
        require(done.returncode in allowed, f"exit status {done.returncode} of {command}\n{done.stdout[-2000:]}")
        check_shown(shown, done.stdout)

    def fence_outcomes(self, place, kind, words, body):
        name = next((word for word in words if word != "fails"), None)
        if kind == "console":
            for piece in re.split(r"(?m)^\$ ", body.replace("\\\n", ""))[1:]:
                command, *lines = piece.splitlines()
                if PROGRAM.search(command):
                    yield attempt(place, self.check_command, command, lines)
        elif kind in ("imt", "dyn"):
            name = name or "model"
            name += "" if "." in name else f".{kind}"
            (self.folder / name).write_text(body, encoding="utf-8")
            yield attempt(place, self.check_model, name, "fails" in words)
        elif name:
            (self.folder / name).write_text(body, encoding="utf-8")

    def outcomes(self):
        text = self.path.read_text(encoding="utf-8")
        for fence in FENCE.finditer(text):
            line = text.count("\n", 0, fence.start()) + 1
            body = re.sub(f"(?m)^{fence[1]}", "", fence[4])
            yield from self.fence_outcomes(f"{self.path.relative_to(ROOT)}:{line}", fence[2], fence[3].split(), body)


def run_page(path):
    with tempfile.TemporaryDirectory() as folder:
        return list(Page(path, Path(folder)).outcomes())


def main():
    pages = choose([*ROOT.glob("README*.md"), *(ROOT / "docs").rglob("*.md")], __doc__)
    conclude("manual", [outcome for outcomes in in_parallel(run_page, pages) for outcome in outcomes])


if __name__ == "__main__":
    main()
