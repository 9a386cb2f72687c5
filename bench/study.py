#!/usr/bin/env python3
"""A study of World3 beside a peer that compiles it to C, and on two threads beside one. The peer is as in world3.py."""
import os
from pathlib import Path

import harness
from world3 import FINE_DT

YEARS = 200
STUDY_DT = 1 / 64
RUNS = 1024


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("listing", help="World3 in DYNAMO")
    parser.add_argument("peer", type=os.path.abspath, help="the script that builds the peer")
    parser.add_argument("--folder", type=Path, help="where the peer is built and kept (default: a temporary folder)")
    options = parser.parse_args()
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
