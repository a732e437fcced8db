"""One side of hosting.py. It runs under whichever spitcore is on its path, however old.

Each turn at a work has a match of its own, so that no cache has seen that match before.
"""

import functools
import importlib
import importlib.util
import itertools
import json
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from random import Random
from typing import Any

from spitcore import Game, Move, Rules, Seat, records
from spitcore.bots import sample_game
from spitcore.realtime import Referee

CLASSIC = Rules.classic()
COMMANDS = 1000
TIME_LIMIT = 120
HAS_HOST = importlib.util.find_spec("spitcore.live") is not None

Timed = Callable[[], int]
"""The part of a work that is timed. It gives how many units it has done."""


def a_match(seed: int, commands: int = COMMANDS, rules: Rules = CLASSIC) -> Game:
    """So many commands, with a move only where there is nothing else to do."""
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
    if not HAS_HOST:
        return commands_in_a_room(game)
    live, texts = importlib.import_module("spitcore.live"), messages_for(game)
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
                _ = output.text if type(output) is live.Line else live.to_json(output.message)
            _ = host.next_deadline
        assert host.game.version == game.version
        return len(texts)

    return run


def commands_in_a_room(game: Game) -> Timed:
    """The same before there was a `Host`, when every message had a whole view."""
    rooms, protocol = map(importlib.import_module, ("room", "protocol"))
    referee, texts = Referee(Game.new(seed=game.seed), time_limit=TIME_LIMIT), messages_for(game)
    room = rooms.Room(referee, None, 0.0, lambda verdict: records.line(verdict.events))
    members = [rooms.Member(seat, json.dumps) for seat in Seat]
    for member in members:
        room.enter(member, 0.0)

    def run() -> int:
        for now, (seat, text) in enumerate(texts):
            room.submit(members[seat], protocol.read_request(text), now * 0.4)
            room.advance(now * 0.4)
            _ = room.next_deadline
        assert referee.game.version == game.version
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
    hosting = importlib.import_module("spitcore.live").Host if HAS_HOST else Referee

    def run() -> int:
        loaded = records.loads(text)
        if and_hosting:
            hosting(loaded, time_limit=TIME_LIMIT).advance(0.0)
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


WORKS: dict[str, Callable[[Game], Timed]] = {
    "A command, with whole views": functools.partial(commands, events_only=False),
    "A command, with events alone": functools.partial(commands, events_only=True),
    "encode of a view": functools.partial(on_each_view, records.encode),
    "decode_view": functools.partial(on_each_view, records.decode_view, data=True),
    "loads, of 1,000 commands": functools.partial(loading, and_hosting=False),
    "From that record to a running host": functools.partial(loading, and_hosting=True),
    "sample_game": functools.partial(on_each_view, functools.partial(sample_game, seed=1)),
    "A step of the engine": steps,
}


def main() -> None:
    seeds: dict[str, itertools.count[int]] = defaultdict(itertools.count)
    for line in sys.stdin:
        name = line.strip()
        run = WORKS[name](a_match(Random(f"{name} {next(seeds[name])}").getrandbits(64)))
        start = time.process_time()
        units = run()
        print((time.process_time() - start) / units)


if __name__ == "__main__":
    main()
