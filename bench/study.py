#!/usr/bin/env python3
"""A study of World3 beside a peer that compiles it to C, and on two threads beside one. The peer is as in world3.py."""
import harness
from world3 import FINE_DT, parse_options

YEARS = 200
STUDY_DT = 1 / 64
RUNS = 1024


def main() -> None:
    options = parse_options(__doc__)
    ours = [options.imitak, "study", options.listing, "--run", "1", "--print", "POP,IOPC,FPC,NRFR,PPOLX", "--every", "50",
            "--set", f"DT={STUDY_DT}", "--runs", str(RUNS), "--draw", "NRI=UNIFORM(1E12,2E12)", "--format", "csv"]

    with harness.scratch() as scratch:
        folder = (options.folder or scratch).resolve()
        harness.run([options.peer, folder, FINE_DT])
        theirs, one, two, portable = harness.seconds(
            [[folder / f"world3-{FINE_DT}"], [*ours, "--threads", "1"], [*ours, "--threads", "2"],
             [*ours, "--threads", "1", "--portable"]], options.repeats)
    step, peer_step = 1e9 * STUDY_DT / YEARS / RUNS, 1e9 * theirs * float(FINE_DT) / YEARS
    harness.show_ratio("World3, a step of a run: study / peer", one * step, peer_step, "ns", at_most=1 / 4)
    harness.show_ratio("World3, a step of a run: study --portable / peer", portable * step, peer_step, "ns")
    harness.show_ratio("World3, study: one thread / two", one, two, at_least=1.8)


if __name__ == "__main__":
    main()
