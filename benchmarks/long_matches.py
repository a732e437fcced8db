"""Whether a host's time and memory stay in proportion at ten times a usual match."""

import gc
import statistics
import time
import tracemalloc

from hosting import COMMANDS, Timed, a_match, commands, loading

from spitcore import Game, Rules

# Either goes on for as long as it is played.
RULES = Rules.classic(piles=(1, 1, 1), alternate_colours=True), Rules.speed(target_score=10**6)
ROUNDS = 10


def seconds(run: Timed) -> float:
    start = time.process_time()
    run()
    return time.process_time() - start


def kept_by_a_host(game: Game) -> int:
    run = commands(game, events_only=True)
    gc.collect()
    tracemalloc.start()
    run()
    gc.collect()
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return kept


def main() -> None:
    for rules in RULES:
        games = [a_match(1, count, rules) for count in (COMMANDS, 10 * COMMANDS)]
        playing, opening = [], []
        for _ in range(ROUNDS):
            short, long = (seconds(commands(game, events_only=False)) for game in games)
            playing.append(long / short)
            short, long = (seconds(loading(game, and_hosting=True)) for game in games)
            opening.append(long / short)
        short, long = map(kept_by_a_host, games)
        print(f"{rules!r}, at {10 * COMMANDS:,} commands against {COMMANDS:,}:")
        print(f"  playing it takes {statistics.median(playing):.1f} times as long")
        print(f"  hosting it from its record takes {statistics.median(opening):.1f} times as long")
        print(f"  the host keeps {long / 1e3:,.0f} kB against {short / 1e3:,.0f} kB")


if __name__ == "__main__":
    main()
