"""A million customers through an M/M/1 queue at load 0.9, in SimPy. Prints their mean time in the system."""
import random
from collections.abc import Generator
from typing import Any

import simpy  # type: ignore[import]

CUSTOMERS = 1_000_000

Process = Generator[Any, Any, None]


def main() -> None:
    chance = random.Random(1)
    world = simpy.Environment()
    desk = simpy.Resource(world)
    total = 0.0

    def customer() -> Process:
        nonlocal total
        came = world.now
        with desk.request() as turn:
            yield turn
            yield world.timeout(chance.expovariate(1))
        total += world.now - came

    def source() -> Process:
        for _ in range(CUSTOMERS):
            yield world.timeout(chance.expovariate(0.9))
            world.process(customer())

    world.process(source())
    world.run()
    print(total / CUSTOMERS)


if __name__ == "__main__":
    main()
