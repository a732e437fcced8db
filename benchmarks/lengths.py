"""How long a match lasts under each rule set, in seeded matches between equal bots."""

import argparse
import functools
import statistics
from concurrent.futures import ProcessPoolExecutor

from spitcore import Rules
from spitcore.bots import GreedyBot
from spitcore.simulation import play_match

CASES = [
    *map(Rules.named, Rules.NAMES),
    Rules.classic(alternate_colours=True),
    Rules.classic(piles=(1, 1, 1)),
    Rules.classic(piles=(1, 1, 1), alternate_colours=True),
    Rules.classic(rounds_to_win=3),
]


def rounds_in(rules: Rules, max_rounds: int, seed: int) -> int:
    """One more than the cap, for a match that was stopped."""
    return play_match(GreedyBot, GreedyBot, rules, seed=seed, max_rounds=max_rounds).table.round


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=200, help="with the seeds 0, 1, 2 and so on")
    parser.add_argument("--max-rounds", type=int, default=200)
    args = parser.parse_args()
    with ProcessPoolExecutor() as executor:
        for rules in CASES:
            play = functools.partial(rounds_in, rules, args.max_rounds)
            rounds = sorted(executor.map(play, range(args.matches)))
            stopped = sum(each > args.max_rounds for each in rounds)
            print(
                f"{rules!r}: median {statistics.median_high(rounds)}, "
                f"mean {statistics.mean(rounds):.1f}, nine in ten within "
                f"{rounds[(len(rounds) * 9 - 1) // 10]}; {stopped} stopped",
                flush=True,
            )


if __name__ == "__main__":
    main()
