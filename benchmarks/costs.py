"""Timing several works in one run, so that their ratios hold on a noisy machine."""

import statistics
import time
from collections.abc import Callable, Mapping
from random import Random

Work = Callable[[Random], int]
"""Does some work, and gives how many units of it."""


class Costs:
    """CPU seconds for each unit of each work, from rounds in which the works take short turns."""

    def __init__(self, works: Mapping[str, Work], rounds: int) -> None:
        self.samples: dict[str, list[float]] = {name: [] for name in works}
        for number in range(rounds):
            for name, work in works.items():
                chance, units, start = Random(number), 0, time.process_time()
                while (spent := time.process_time() - start) < 0.04:
                    units += work(chance)
                self.samples[name].append(spent / units)

    def median(self, name: str) -> float:
        return statistics.median(self.samples[name])

    def ratio(self, name: str, to: str) -> float:
        """Taken within each round, so that a spell of noise on the machine touches both sides."""
        pairs = zip(self.samples[name], self.samples[to], strict=True)
        return statistics.median(one / other for one, other in pairs)


def report(measure: str, value: float, least: float = 0, most: float = 0) -> None:
    met = value >= least and (not most or value <= most)
    target = f"at least {least}" if least else f"at most {most}" if most else ""
    verdict = target and f"{target}: {'met' if met else 'MISSED'}"
    print(f"{measure:<58}{value:>9.2f}  {verdict}", flush=True)
