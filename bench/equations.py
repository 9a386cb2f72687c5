#!/usr/bin/env python3
"""What the methods of integration, assertions and named ranges cost, beside Euler's method and numbered arrays."""
import argparse
from pathlib import Path

import harness
from world3 import FINE_DT, OWN_DT, last_population

CELLS = 200_000
STEPS = 2000

NUMBERED = f"""FOR ALL=1,{CELLS}
FOR I=2,{CELLS}
L U.K(I)=U.J(I)+DT*(U.J(I-1)-U.J(I))/4
L U.K(1)=U.J(1)
N U(ALL)=1+1/ALL
PRINT U(5)
"""

NAMED = f"""RANGE CELL=C1:C{CELLS}
RANGE LATER=C2:C{CELLS}
RANGE EARLIER=C1:C{CELLS - 1} -> LATER
L U.K(LATER)=U.J(LATER)+DT*(U.J(EARLIER)-U.J(LATER))/4
L U.K(C1)=U.J(C1)
N U(CELL)=1+1/CELL
PRINT U(C5)
"""


def world3(program: Path, listing: Path, *more: str) -> harness.Command:
    return [program, "run", listing, "--run", "1", "--print", "POP,IOPC,FPC,NRFR,PPOLX", "--every", "50", "--format", "csv", *more]


def methods(options: argparse.Namespace) -> None:
    for evaluator in "native", "bytecode":
        commands = [world3(options.imitak, options.listing, "--set", f"DT={FINE_DT}", "--evaluator", evaluator, "--method", method)
                    for method in ("euler", "rk2", "rk4")]
        harness.require_close("the population in 2100", last_population(harness.run(commands[2])),
                              last_population(harness.run(commands[0])), 1e-3)
        euler, rk2, rk4 = harness.seconds(commands, options.repeats)
        harness.show_ratio(f"World3, {evaluator}: RK2 / Euler", rk2, euler)
        harness.show_ratio(f"World3, {evaluator}: RK4 / Euler", rk4, euler, at_most=4.5)


def assertion(options: argparse.Namespace, folder: Path) -> None:
    asserted = folder / "asserted.dyn"
    asserted.write_text("ASSERT POP.K>0\n" + options.listing.read_text())
    commands = [world3(options.imitak, listing, "--set", f"DT={FINE_DT}") for listing in (asserted, options.listing)]
    with_it, without = harness.seconds(commands, options.repeats)
    harness.show_ratio("World3: with an assertion / without", with_it, without)


def earlier_build(options: argparse.Namespace) -> None:
    for label, dt, times in ("long run", FINE_DT, 3), ("source to table", OWN_DT, 100):
        commands = [world3(program, options.listing, "--set", f"DT={dt}") for program in (options.imitak, options.before)]
        now, before = harness.seconds(commands, times * options.repeats)
        harness.show_ratio(f"World3, {label}: now / before", now, before)


def ranges(options: argparse.Namespace, folder: Path) -> None:
    commands: list[harness.Command] = []
    for name, text in ("named.imt", NAMED), ("numbered.imt", NUMBERED):
        (folder / name).write_text(text + f"C LENGTH={STEPS}, PRTPER=10\n")
        commands.append([options.imitak, "run", folder / name, "--format", "csv"])
    ours, theirs = (float(harness.run(command).splitlines()[2].split(",")[1]) for command in commands)
    harness.require_close("the fifth cell", ours, theirs, 0)
    for command in tuple(commands):
        commands.append([*command, "--until", "0"])
    named, numbered, named_start, numbered_start = harness.seconds(commands, options.repeats)
    harness.show_ratio("steps of a chain: named ranges / an index", named - named_start, numbered - numbered_start)
    harness.show_ratio("its compilation and start: named ranges / an index", named_start, numbered_start)


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("listing", type=Path, help="World3 in DYNAMO")
    parser.add_argument("--before", type=harness.absolute, help="an earlier build, to compare a model that uses none of these")
    options = parser.parse_args()
    methods(options)
    with harness.scratch() as folder:
        assertion(options, folder)
        ranges(options, folder)
    if options.before:
        earlier_build(options)


if __name__ == "__main__":
    main()
