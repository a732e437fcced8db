# /// script
# requires-python = ">=3.11"
# dependencies = ["spitcore", "chess", "open-spiel", "pokerkit", "rlcard"]
#
# [tool.uv.sources]
# spitcore = { path = "..", editable = true }
# ///
"""Measure spitcore beside other game libraries, interleaved in one run, and print the ratios."""

import argparse
import functools
import gc
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import tracemalloc
from collections.abc import Callable
from importlib import metadata
from random import Random

from costs import Costs, Work, report
from peers import PEERS

from spitcore import Card, Game, Move, Rules, Seat, parse_position, records


def play_on(game: Game, chance: Random) -> tuple[Game, int]:
    steps = 0
    while not game.outcome:
        game = game.apply(chance.choice(game.legal_commands()))
        steps += 1
    return game, steps


def playout(rules: Rules, chance: Random) -> int:
    return play_on(Game.new(rules, seed=chance.getrandbits(128)), chance)[1]


def steps_per_second(rounds: int) -> None:
    ours = {name: functools.partial(playout, Rules.named(name)) for name in Rules.NAMES}
    cost = Costs({**ours, **PEERS}, rounds)
    report("Microseconds a step, classic", cost.median("classic") * 1e6)
    for name, least in zip(PEERS, (5, 0.2, 0, 0), strict=True):
        report(f"Steps per second, classic / {name}", cost.ratio(name, "classic"), least)
    for name in Rules.NAMES[1:]:
        report(f"Steps per second, {name} / classic", cost.ratio("classic", name), 0.7)


def views_and_loading(rounds: int) -> None:
    for rules in (Rules.classic(), Rules.speed()):
        match, steps = play_on(Game.new(rules, seed=1), Random(1))
        cost = Costs(_uses_of(match, steps), rounds)
        report(f"Cost of a view / a step, {rules.name}", cost.ratio("view", "play"), most=1)
        report(f"Speed of loading / playing, {rules.name}", cost.ratio("play", "load"), 0.3)


def _uses_of(match: Game, steps: int) -> dict[str, Work]:
    games, text = [step.game for step in match.steps()], records.dumps(match)

    def view(_chance: Random) -> int:
        for game in games:
            game.view(Seat.A)
        return steps

    def load(_chance: Random) -> int:
        records.loads(text)
        return steps

    def play(_chance: Random) -> int:
        return play_on(Game.new(match.rules, seed=1), Random(1))[1]

    return {"view": view, "load": load, "play": play}


def long_match(events: int) -> Game:
    """A match in which a card goes to and fro, until the rest of it starts at this event."""
    rules = Rules.classic()
    text = "A: Kh | - | (?*4) 4c; B: (?*4) 6d; A spit: ...; B spit: ...; centre: 5c | 9s"
    game = Game.from_table(parse_position(text, rules), rules, seed=1)
    while game.version < events:
        game = game.apply(Move(Seat.A, Card.parse("Kh"), game.version % 2))
    return game


def long_histories(rounds: int) -> None:
    short, long = long_match(1_000), long_match(1_000_000)
    cost = Costs(
        {"short": lambda c: play_on(short, c)[1], "long": lambda c: play_on(long, c)[1]}, rounds
    )
    report(
        "Cost of a step at event 1,000,000 / at event 1,000", cost.ratio("long", "short"), most=1.2
    )


def long_records(rounds: int) -> None:
    # Speed to a high score is a real match of any length, with its deals.
    texts = {}
    game, chance = Game.new(Rules.speed(target_score=1_000_000), seed=1), Random(1)
    for events in (100_000, 1_000_000):
        while game.version < events:
            game = game.apply(chance.choice(game.legal_commands()))
        texts[events] = records.dumps(game)
    del game

    def load(events: int, _chance: Random) -> int:
        times = 1_000_000 // events  # So that both turns are as long.
        for _ in range(times):
            records.loads(texts[events])
        return times

    works = {str(events): functools.partial(load, events) for events in texts}
    cost = Costs(works, max(1, rounds // 20))
    report("Seconds to load 1,000,000 events", cost.median("1000000"))
    report("Time to load 1,000,000 events / 100,000", cost.ratio("1000000", "100000"), most=12)
    small, large = (traced(functools.partial(records.loads, text))[1] for text in texts.values())
    report("Peak memory to load 1,000,000 events / 100,000", large / small, most=12)


def traced(make: Callable[[], object]) -> tuple[int, int]:
    """The bytes that the result keeps, and the most that were in use while it was made."""
    gc.collect()
    tracemalloc.start()
    result = make()
    gc.collect()
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    del result
    return kept, peak


def memory(_rounds: int) -> None:
    for name in Rules.NAMES:
        kept: list[Game] = []
        size = traced(functools.partial(_keep_every_game, Rules.named(name), kept))[0]
        report(f"Bytes for each game kept, {name}", size / len(kept), most=900)


def _keep_every_game(rules: Rules, kept: list[Game]) -> None:
    chance = Random(1)
    for seed in range(20):
        kept.append(Game.new(rules, seed=seed))
        while not kept[-1].outcome:
            kept.append(kept[-1].apply(chance.choice(kept[-1].legal_commands())))


def importing(rounds: int) -> None:
    code = "import time; t = time.process_time(); import {}; print(time.process_time() - t)"
    samples: dict[str, list[float]] = {"spitcore": [], "attrs": []}
    with tempfile.TemporaryDirectory() as cache:  # So that both are compiled, as once installed.
        env = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
        for _ in range(rounds + 1):
            for name, times in samples.items():
                command = [sys.executable, "-c", code.format(name)]
                times.append(float(subprocess.check_output(command, env=env)))
    ours, theirs = (statistics.median(times[1:]) for times in samples.values())
    report("Time to import spitcore / attrs", ours / theirs, most=2.5)


PARTS = {
    "steps": steps_per_second,
    "views": views_and_loading,
    "memory": memory,
    "import": importing,
    "history": long_histories,
    "records": long_records,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--rounds", type=int, default=60, help="turns that each contender takes")
    args = parser.parse_args()
    packages = ("attrs", "chess", "open-spiel", "pokerkit", "rlcard")
    versions = ", ".join(f"{name} {metadata.version(name)}" for name in packages)
    print(f"Python {platform.python_version()} on {platform.machine()}; {versions}")
    for name in args.only:
        PARTS[name](args.rounds)


if __name__ == "__main__":
    main()
