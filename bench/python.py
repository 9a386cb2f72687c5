#!/usr/bin/env python3
"""The Python package beside the program: `evaluate` on 10,000 runs of World3 against the same runs in `imitak study`, and a call
of `run` on a small model against its budget and against a loop in Python."""
import csv
import importlib
import io
import statistics
import sys
import time
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

import harness

RUNS, CALLS = 10000, 1000
FIRST_RESERVE, RESERVE_STEP = 1e12, 1e8
OUTCOMES = ["POP", "IOPC", "FPC", "NRFR", "PPOLX"]
BUDGET_MICROSECONDS = 200
FLU = """L WELL.K=WELL.J-DT*CATCH.JK
L SICK.K=SICK.J+DT*(CATCH.JK-MEND.JK)
R CATCH.KL=BETA*WELL.K*SICK.K/763
R MEND.KL=SICK.K/2
N SICK=1, WELL=762
C BETA=1.5, DT=0.125, LENGTH=20, PRTPER=1
"""


def by_turns(works: Sequence[Callable[[], object]], repeats: int) -> list[harness.Timing]:
    def seconds(work: Callable[[], object]) -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    turns = [[seconds(work) for work in works] for _ in range(repeats)]
    return [harness.Timing(min(times), statistics.median(times) / min(times) - 1) for times in zip(*turns)]


def compare_with_study(imitak: Any, program: Path, listing: Path, repeats: int) -> None:
    """Both sides read and compile the model each time. The runs of the grid and of the rows are the same ones."""
    reserves = FIRST_RESERVE + RESERVE_STEP * np.arange(RUNS)
    study = [str(program), "study", str(listing), "--run", "1", "--print", ",".join(OUTCOMES), "--final", "--format", "csv"]
    grid = [*study, "--vary", f"NRI={reserves[0]}:{reserves[-1]}:{RESERVE_STEP}", "--each"]
    pooled = [*study, "--draw", f"NRI=UNIFORM({reserves[0]},{reserves[-1]})", "--runs", str(RUNS)]

    def evaluate() -> Any:
        return imitak.load(listing).evaluate(["NRI"], reserves[:, np.newaxis], of=OUTCOMES)

    if evaluate()[:, 0].tolist() != [float(row["POP"]) for row in csv.DictReader(io.StringIO(harness.run(grid)))]:
        sys.exit("evaluate and the study give different populations")
    ours, each, statistics_only = by_turns([evaluate, lambda: harness.time_once(grid), lambda: harness.time_once(pooled)], repeats)
    harness.show_ratio("World3, 10,000 runs: evaluate / study --each", ours, each, at_most=1.2)
    harness.show_ratio("World3, 10,000 runs: evaluate / pooled study", ours, statistics_only, at_most=1.2)


def flu_in_python(beta: float) -> list[float]:
    well, sick, table = 762.0, 1.0, []
    for step in range(14 * 8 + 1):
        if step % 8 == 0:
            table.append(sick)
        catch = beta * well * sick / 763
        well, sick = well - 0.125 * catch, sick + 0.125 * (catch - sick / 2)
    return table


def time_small_run(imitak: Any, repeats: int) -> None:
    """Every call has a value that no earlier one had."""
    model = imitak.load("flu.imt", text=FLU)
    harness.require_close("SICK", model.run(set={"BETA": 1.7}, until=14)["SICK"][-1], flu_in_python(1.7)[-1], 1e-12)
    generator = np.random.default_rng(1)

    def calls(work: Callable[[float], object]) -> Callable[[], object]:
        return lambda: [work(beta) and None for beta in generator.uniform(1, 2, CALLS).tolist()]

    works = [calls(lambda beta: model.run(set={"BETA": beta}, until=14)["SICK"].size),
             calls(lambda beta: model.evaluate(["BETA"], [beta], of="SICK", at=range(15)).size), calls(flu_in_python)]
    run, row, loop = (timing.scaled(1e6 / CALLS) for timing in by_turns(works, repeats))
    harness.show_ratio("an epidemic, 112 steps: run / its budget", run, BUDGET_MICROSECONDS, "µs", at_most=1)
    harness.show_ratio("an epidemic, 112 steps: run / a loop in Python", run, loop, "µs")
    harness.show_ratio("an epidemic, 112 steps: evaluate one row / run", row, run, "µs")


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("listing", type=harness.absolute, help="the DYNAMO listing of World3")
    options = parser.parse_args()
    sys.path.insert(0, str(Path(options.imitak).parent / "python-package"))
    imitak = importlib.import_module("imitak")
    warnings.simplefilter("ignore", imitak.ModelWarning)
    compare_with_study(imitak, options.imitak, options.listing, options.repeats)
    time_small_run(imitak, options.repeats)


if __name__ == "__main__":
    main()
