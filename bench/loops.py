#!/usr/bin/env python3
"""`imitak loops` on World3 against its target, and on a long run beside the plain run.

With NetworkX installed, it also times the listing of all 125,673 loops of nine levels that all read each other, beside
NetworkX's listing of the same cycles with no scores.
"""
import importlib.util
import json
import math
import sys

import harness

TARGET_SECONDS = 2
LEVELS = 9
LONG_RUN = """\
L POP.K=POP.J+DT*(BORN.JK-DEAD.JK)
R BORN.KL=0.5*POP.K
R DEAD.KL=0.005*POP.K*POP.K
N POP=10
C DT=1E-6, LENGTH=10, PRTPER=1
"""
PEER = f"""\
import networkx
print(sum(1 for _ in networkx.simple_cycles(networkx.DiGraph((i, k) for i in range({LEVELS}) for k in range({LEVELS})))))
"""


def complete_model() -> str:
    lines = ["C DT=0.1, LENGTH=10"]
    for i in range(LEVELS):
        change = "+".join(f"0.0{1 + (i + 2 * k) % 9}*X{k}.J" for k in range(LEVELS))
        lines += [f"L X{i}.K=X{i}.J+DT*({change})", f"N X{i}={i + 1}"]
    return "\n".join(lines) + "\n"


def loops_found(command: harness.Command) -> int:
    return int(json.loads(harness.run([*command, "--format", "json"]))["runs"][0]["loops_found"])


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("listing", help="World3, in any spelling")
    options = parser.parse_args()
    world = [options.imitak, "loops", options.listing]
    [ours] = harness.seconds([world], options.repeats)
    harness.show_ratio(f"World3, {loops_found(world):,} loops: time / target", ours, TARGET_SECONDS, at_most=1)

    with harness.scratch() as folder:
        (folder / "long.imt").write_text(LONG_RUN)
        ours, plain = harness.seconds([[options.imitak, verb, folder / "long.imt"] for verb in ("loops", "run")], options.repeats)
        harness.show_ratio("10^7 steps: loops / run", ours, plain)

        if importlib.util.find_spec("networkx"):
            (folder / "complete.imt").write_text(complete_model())
            complete, peer = [options.imitak, "loops", folder / "complete.imt"], [sys.executable, "-c", PEER]
            count = sum(math.comb(LEVELS, k) * math.factorial(k - 1) for k in range(1, LEVELS + 1))
            harness.require_close("the number of loops", loops_found(complete), float(harness.run(peer)), 0)
            ours, theirs = harness.seconds([complete, peer], options.repeats)
            harness.show_ratio(f"{count:,} loops, scored at 100 steps: imitak / NetworkX", ours, theirs)


if __name__ == "__main__":
    main()
