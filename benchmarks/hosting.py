"""Times the jobs that a host does, and compares each with one step of the engine in the same run.

Every measurement uses a new match, so that no cache has seen that match before.
"""

import functools
import json
import statistics
import time
from collections.abc import Callable
from random import Random
from typing import Any

from spitcore import Game, Move, Rules, Seat, live, records
from spitcore.bots import sample_game

CLASSIC = Rules.classic()
COMMANDS = 1000
TIME_LIMIT = 120
ROUNDS = 30

Timed = Callable[[], int]
"""The part of a job that is timed. It returns how many units of work it did."""


def a_match(seed: int, commands: int = COMMANDS, rules: Rules = CLASSIC) -> Game:
    """Returns a match of random commands. It makes a move only if nothing else is legal."""
    chance = Random(seed)
    while True:
        game = Game.new(rules, seed=chance.getrandbits(64))
        for _ in range(commands):
            if game.outcome:
                break
            legal = game.legal_commands()
            game = game.apply(chance.choice([c for c in legal if type(c) is not Move] or legal))
        else:
            return game


def messages_for(game: Game) -> list[tuple[Seat, str]]:
    texts = []
    for number, (command, events, after) in enumerate(game.steps()):
        seen, data = after.version - len(events), records.encode(command)
        message = {"type": "command", "id": number, "seen_version": seen, "command": data}
        texts.append((command.seat, json.dumps(message)))
    return texts


def commands(game: Game, *, events_only: bool) -> Timed:
    """From a command's text to a line to store, text for both seats, and the next deadline."""
    texts = messages_for(game)
    host = live.Host(records.Record.new(game.rules, seed=game.seed), time_limit=TIME_LIMIT)
    for seat in Seat:
        host.join(seat.name, seat, 0.0)
        host.receive(seat.name, live.Hello(events_only=events_only), 0.0)
        host.add_round_trip(seat.name, 0.03)
    host.advance(0.0)

    def run() -> int:
        for now, (seat, text) in enumerate(texts):
            host.receive("AB"[seat], text, now * 0.4)
            for output in host.advance(now * 0.4):
                _ = output.text if isinstance(output, live.Line) else live.to_json(output.message)
            _ = host.next_deadline
        assert host.game.version == game.version
        return len(texts)

    return run


def on_each_view(function: Callable[[Any], object], game: Game, *, data: bool = False) -> Timed:
    views = [step.game.view(Seat(number % 2)) for number, step in enumerate(game.steps())]
    given = [json.loads(json.dumps(records.encode(view))) for view in views] if data else views

    def run() -> int:
        for each in given:
            function(each)
        return len(given)

    return run


def loading(game: Game, *, and_hosting: bool) -> Timed:
    text = records.dumps(game)

    def run() -> int:
        loaded = records.loads(text)
        if and_hosting:
            live.Host(loaded, time_limit=TIME_LIMIT).advance(0.0)
        return 1

    return run


def steps(game: Game) -> Timed:
    """The engine alone: listing the legal commands, and applying one."""
    given = [step.command for step in game.steps()]

    def run() -> int:
        now = Game.new(seed=game.seed)
        for command in given:
            now.legal_commands()
            now = now.apply(command)
        return len(given)

    return run


STEP = "A step of the engine"
JOBS: dict[str, Callable[[Game], Timed]] = {
    STEP: steps,
    "A command, with whole views": functools.partial(commands, events_only=False),
    "A command, with events alone": functools.partial(commands, events_only=True),
    "encode of a view": functools.partial(on_each_view, records.encode),
    "decode_view": functools.partial(on_each_view, records.decode_view, data=True),
    "loads, of 1,000 commands": functools.partial(loading, and_hosting=False),
    "From that record to a running host": functools.partial(loading, and_hosting=True),
    "sample_game": functools.partial(on_each_view, functools.partial(sample_game, seed=1)),
}


def seconds_per_unit(name: str, number: int) -> float:
    run = JOBS[name](a_match(Random(f"{name} {number}").getrandbits(64)))
    start = time.process_time()
    units = run()
    return (time.process_time() - start) / units


def main() -> None:
    rounds = [{name: seconds_per_unit(name, number) for name in JOBS} for number in range(ROUNDS)]
    for name in JOBS:
        seconds = statistics.median(times[name] for times in rounds)
        ratio = statistics.median(times[name] / times[STEP] for times in rounds)
        print(f"{name:<40}{seconds * 1e6:>10,.0f} µs{ratio:>10,.1f} steps")


if __name__ == "__main__":
    main()
