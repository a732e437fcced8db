"""How fair a host is, and how strong the bots are, in seeded classic matches."""

import argparse
from concurrent.futures import ProcessPoolExecutor

from spitcore.bots import GreedyBot, RandomBot, TacticalBot
from spitcore.simulation import Player, tournament

# What is measured, the players, how many matches, the first player's extra round trip, max_hold.
CONTESTS: list[tuple[str, Player, Player, int, float, float]] = [
    ("150 ms farther, with the hold", GreedyBot, GreedyBot, 2000, 0.15, 0.25),
    ("150 ms farther, without it", GreedyBot, GreedyBot, 2000, 0.15, 0),
    ("TacticalBot against GreedyBot", TacticalBot, GreedyBot, 4000, 0, 0.25),
    ("GreedyBot against RandomBot", GreedyBot, RandomBot, 1000, 0, 0.25),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--matches", type=int, help="the same number for every contest")
    args = parser.parse_args()
    with ProcessPoolExecutor() as executor:
        for title, first, second, matches, gap, max_hold in CONTESTS:
            result = tournament(
                first,
                second,
                matches=args.matches or matches,
                seed=args.seed,
                round_trips=(0.03 + gap, 0.03),
                max_hold=max_hold,
                executor=executor,
            )
            print(f"{title}: {result}", flush=True)


if __name__ == "__main__":
    main()
