#!/usr/bin/env python3
"""A whole fit of a predator and prey model beside one start of SciPy's least_squares, and the other analyses of World3.

It needs SciPy, which Debian's python3-scipy gives to /usr/bin/python3. SciPy has the same bounds and Euler's steps, and is
timed without its start-up and imports. Its time is the median over starts at the model's own values and at random points of the
ranges, whether or not they find the best fit. A start within a fifth of the true values, which needs only a few steps, is shown
too. imitak is timed from the start of its process to its exit."""
import csv
import importlib
import io
import math
import random
import statistics
import time
import warnings
from collections.abc import Sequence

import harness

NAMES = ["BIRTH", "HUNT", "DEATH", "GAIN", "PREY", "HUNTERS"]
TRUTH = [0.55, 0.028, 0.8, 0.024, 33.0, 6.0]
NEAR = [0.5, 0.025, 0.9, 0.027, 30.0, 5.0]
OWN = [1.0, 0.1, 1.0, 0.1, 50.0, 50.0]
LOW = [0.05, 0.001, 0.05, 0.001, 1.0, 1.0]
HIGH = [3.0, 0.5, 3.0, 0.5, 100.0, 100.0]
YEARS = 20

MODEL = """L PREY.K=PREY.J+DT*(BIRTH*PREY.J-HUNT*PREY.J*HUNTERS.J)
L HUNTERS.K=HUNTERS.J+DT*(GAIN*PREY.J*HUNTERS.J-DEATH*HUNTERS.J)
N PREY=50, HUNTERS=50
C BIRTH=1, HUNT=0.1, DEATH=1, GAIN=0.1
"""


def simulate(values: Sequence[float], steps_a_year: int) -> list[float]:
    """The prey and the hunters of each year in turn. Plain floats are several times as quick here as NumPy's."""
    birth, hunt, death, gain, prey, hunters = map(float, values)
    dt, counts = 1 / steps_a_year, [prey, hunters]
    for _ in range(YEARS):
        for _ in range(steps_a_year):
            prey, hunters = (prey + dt * (birth * prey - hunt * prey * hunters),
                             hunters + dt * (gain * prey * hunters - death * hunters))
        counts += prey, hunters
    return counts


def scipy_start(first: list[float], observed: list[float], steps_a_year: int) -> tuple[float, list[float]]:
    least_squares = importlib.import_module("scipy.optimize").least_squares

    def residuals(values: Sequence[float]) -> list[float]:
        return [count - seen for count, seen in zip(simulate(values, steps_a_year), observed)]

    start = time.perf_counter()
    found = least_squares(residuals, first, bounds=(LOW, HIGH))
    return time.perf_counter() - start, list(found.x)


def usual_starts(steps_a_year: int) -> list[list[float]]:
    """SciPy refuses a start at which the model overflows, so those are passed over."""
    generator = random.Random(2)
    points = [OWN] + [[generator.uniform(low, high) for low, high in zip(LOW, HIGH)] for _ in range(100)]
    return [point for point in points if math.isfinite(sum(simulate(point, steps_a_year)))][:15]


def compare_fits(imitak: harness.Command, steps_a_year: int, repeats: int) -> None:
    generator = random.Random(1)
    observed = [count + generator.gauss(0, 2) for count in simulate(TRUTH, steps_a_year)]
    with harness.scratch() as folder:
        model, data = folder / "hunt.imt", folder / "counts.csv"
        model.write_text(f"{MODEL}C DT={1 / steps_a_year}, LENGTH={YEARS}\n")
        data.write_text("Year,Prey,Hunters\n" + "".join(f"{i},{observed[2 * i]},{observed[2 * i + 1]}\n" for i in range(YEARS + 1)))
        command = [*imitak, "fit", model, f"--match=PREY={data}", f"--match=HUNTERS={data}", "--format=csv",
                   *(f"--free={name}={low}:{high}" for name, low, high in zip(NAMES, LOW, HIGH))]
        for row, value in zip(csv.DictReader(io.StringIO(harness.run(command))), scipy_start(NEAR, observed, steps_a_year)[1]):
            harness.require_close(row["NAME"], float(row["VALUE"]), value, 1e-4)
        starts = [NEAR, *usual_starts(steps_a_year)]
        turns = [[*harness.seconds([command], 3), *(scipy_start(first, observed, steps_a_year)[0] for first in starts)]
                 for _ in range(repeats)]
    least: list[float] = [min(times) for times in zip(*turns)]
    ours, near, *usual = least
    harness.show_ratio(f"{steps_a_year * YEARS} steps: a whole fit / one start of SciPy", ours, statistics.median(usual), at_most=1)
    harness.show_ratio("  the same / its start at the model's own values", ours, usual[0])
    harness.show_ratio("  the same / its start near the answer", ours, near)


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--world3", type=harness.absolute, help="a listing of World3, whose population is POP")
    parser.add_argument("--before", type=harness.absolute, help="an earlier build, to compare the start of a plain run with")
    options = parser.parse_args()
    warnings.simplefilter("ignore", RuntimeWarning)
    for steps_a_year in 16, 100, 1000:
        compare_fits([options.imitak], steps_a_year, options.repeats)
    if options.world3:
        ranking, run = harness.seconds([[options.imitak, "sensitivity", options.world3, "--run=1", "--of=POP"],
                                        [options.imitak, "run", options.world3, "--run=1"]], options.repeats)
        harness.show_ratio("World3: sensitivity to every constant / a run", ranking, run)
    if options.before:
        example = harness.HERE.parent / "examples/population.imt"
        now, before = harness.seconds([[program, "run", example] for program in (options.imitak, options.before)], 100 * options.repeats)
        harness.show_ratio("a short run / the same in the earlier build", now, before, at_most=1.1)


if __name__ == "__main__":
    main()
