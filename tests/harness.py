"""What the test runners share: the program, its environment, the choice of cases and the line of counts."""
import argparse
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
IMITAK = os.path.abspath(os.environ.get("IMITAK", ROOT / "build" / "imitak"))
TIMEOUT = 300  # only to end a hang: no test is timed


class Failure(Exception):
    pass


def require(holds, message):
    if not holds:
        raise Failure(message)


def environment(**changes):
    """English messages, whatever the locale of whoever runs the tests."""
    return {**os.environ, "LC_ALL": "C.UTF-8", "LANGUAGE": "", **changes}


def call(command, stdin="", env=None, **options):
    """Runs a command to its end. Its output is captured as text, unless the options send it elsewhere."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "timeout": TIMEOUT, **options}
    return subprocess.run([str(word) for word in command], input=stdin, env=environment(**(env or {})),
                          encoding="utf-8", errors="replace", **options)


def choose(paths, description):
    """Those of the paths that the command line asks for."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("texts", nargs="*", metavar="TEXT", help="run only the files whose path holds one of these")
    texts = parser.parse_args().texts
    return [path for path in sorted(paths) if not texts or any(text in str(path.relative_to(ROOT)) for text in texts)]


def attempt(name, check, *arguments):
    """Runs one case, and returns the line that says why it failed, or None."""
    try:
        check(*arguments)
    except (Failure, subprocess.TimeoutExpired) as fault:
        return f"FAIL {name}: {fault}"
    return None


def in_parallel(work, items):
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(work, items))


def conclude(name, outcomes):
    """Each outcome is None for a pass, or a line that starts with FAIL or SKIP. Having no case at all is a failure."""
    notes = [outcome for outcome in outcomes if outcome]
    failed = sum(note.startswith("FAIL") for note in notes)
    skipped = f", {len(notes) - failed} skipped" if len(notes) > failed else ""
    print(*notes, f"{name}: {len(outcomes) - len(notes)} passed, {failed} failed{skipped}", sep="\n")
    sys.exit(bool(failed or not outcomes))
