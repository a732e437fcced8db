"""Play many matches between two bots, on this machine's cores or on a Dask cluster."""

# This shows how to give `spitcore.simulation.tournament` an executor and a progress callback. To
# see one match in detail, use watch_match.py.

import argparse
import contextlib
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor

from rich.progress import Progress

from spitcore import Rules, SpitError
from spitcore.bots import GreedyBot, RandomBot, TacticalBot
from spitcore.simulation import Player, tournament

BOTS: dict[str, Player] = {"random": RandomBot, "greedy": GreedyBot, "tactical": TacticalBot}


@contextlib.contextmanager
def dask_executor(address: str) -> Iterator[Executor]:
    from distributed import Client

    with Client(None if address == "local" else address) as client:
        # Without `pure=False`, Dask may reuse an earlier result after a bot's code has changed.
        yield client.get_executor(pure=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", nargs="?", choices=BOTS, default="tactical")
    parser.add_argument("second", nargs="?", choices=BOTS, default="greedy")
    parser.add_argument("--rules", choices=Rules.NAMES, default="classic", help="the rule set")
    parser.add_argument(
        "--matches", type=int, default=200, help="how many matches to play (default: 200)"
    )
    parser.add_argument(
        "--max-rounds", type=int, default=1000, help="the most rounds in a match (default: 1000)"
    )
    parser.add_argument("--seed", type=int, help="the same seed gives the same result")
    parser.add_argument(
        "--dask",
        metavar="ADDRESS",
        help="a Dask scheduler's address, or 'local' to start a cluster",
    )
    args = parser.parse_args()

    workers = dask_executor(args.dask) if args.dask else ProcessPoolExecutor()
    with workers as executor, Progress(transient=True) as bar:
        task = bar.add_task(f"{args.first} against {args.second}", total=args.matches)
        try:
            result = tournament(
                BOTS[args.first],
                BOTS[args.second],
                Rules.named(args.rules),
                matches=args.matches,
                seed=args.seed,
                executor=executor,
                max_rounds=args.max_rounds,
                progress=lambda done, _total: bar.update(task, completed=done),
            )
        except SpitError as error:
            parser.error(str(error))
    print(f"{args.first} against {args.second}: {result}")


if __name__ == "__main__":
    main()
