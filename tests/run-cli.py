#!/usr/bin/env python3
"""Runs the unittest files tests/cli/test_*.py, each in a process of its own, with the program in $IMITAK."""
import os
import sys
import unittest
from concurrent.futures import ProcessPoolExecutor

from harness import IMITAK, ROOT, choose, conclude

FOLDER = ROOT / "tests" / "cli"


class Outcomes(unittest.TestResult):
    passed = 0

    def addSuccess(self, test):
        self.passed += 1


def run_file(path):
    sys.path.insert(0, str(FOLDER))
    result = Outcomes()
    unittest.defaultTestLoader.loadTestsFromName(path.stem).run(result)
    return ([None] * result.passed
            + [f"SKIP {test.id()}: {reason}" for test, reason in result.skipped]
            + [f"FAIL {test.id()}\n{trace}" for test, trace in result.failures + result.errors])


def main():
    os.environ["IMITAK"] = IMITAK
    with ProcessPoolExecutor() as pool:
        files = pool.map(run_file, choose(FOLDER.glob("test_*.py"), __doc__))
        outcomes = [outcome for outcomes in files for outcome in outcomes]
    conclude("cli", outcomes)


if __name__ == "__main__":
    main()
