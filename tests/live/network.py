"""People at the far end of a bad network, in virtual time."""

import random

import attrs

from spitcore import Move, Play, Slap
from spitcore.bots import RandomBot, TacticalBot
from spitcore.live import Beat, Client, Update, to_json


class BotFailure(Exception):
    pass


class FlakyBot:
    """Sometimes raises, and sometimes chooses an illegal command."""

    def __init__(self, seed):
        self.chance, self.bot = random.Random(seed), TacticalBot(seed=seed)

    def choose(self, view):
        roll = self.chance.random()
        if roll < 0.05:
            raise BotFailure
        return Slap(view.seat, 2) if roll < 0.1 else self.bot.choose(view)


@attrs.define
class Wire:
    """One connection. It keeps messages in order, but lags, stalls, repeats them and breaks."""

    name: int
    lag: float
    is_cut: bool = False
    last_arrival: dict = attrs.Factory(lambda: {"up": 0, "down": 0})


class Person:
    """Plays through a `Client`, not always well, and sometimes wanders off."""

    def __init__(self, world, seat):
        self.world, self.seat, self.chance = world, seat, world.chance
        self.silence = self.chance.choice([None, 1.5])
        self.client = Client(events_only=self.chance.random() < 0.5, silence=self.silence)
        self.speaks_json = self.chance.random() < 0.3
        self.brain = RandomBot(seed=self.chance.getrandbits(32))
        self.wire = None
        self.idle_until = 0
        self.received = []  # Every message, so that one can come again from an old connection.
        self.first_id = 1  # That of the first command in the present match.
        self.given = {}  # Each command by its id, with the version seen and what came of it.

    def connect(self):
        if self.world.backlog is not None:
            self.world.when_awake(self.connect)
        elif self.wire is None and self.world.host:
            self.wire = Wire(next(self.world.names), self.chance.choice([0.01, 0.05, 0.15]))
            self.world.join(self, self.wire)

    def disconnect(self, away):
        """The host learns of it late, perhaps after the next connection has joined."""
        if wire := self.wire:
            self.wire, wire.is_cut = None, True
            self.world.later(
                self.chance.choice([0, 0.2, 2]), self.world.when_awake, self.world.leave, wire
            )
            self.world.later(away, self.connect)

    def stall(self, seconds):
        if self.wire:
            self.wire.last_arrival = dict.fromkeys(("up", "down"), self.world.now + seconds)

    def carry(self, wire, way, message, arrive):
        world, chance = self.world, self.chance
        content = to_json(message) if self.speaks_json else message
        time = max(world.now + wire.lag * chance.uniform(0.5, 1.5), wire.last_arrival[way])
        wire.last_arrival[way] = time
        repeats = world.is_stormy and chance.random() < 0.06
        for each in [time, time + chance.expovariate(2)][: 1 + repeats]:
            world.in_flight += not isinstance(message, Beat)
            world.at(each, self.deliver, wire, message, content, arrive)

    def deliver(self, wire, message, content, arrive):
        self.world.in_flight -= not isinstance(message, Beat)
        if not wire.is_cut:
            arrive(wire, message, content)
        elif arrive == self.receive:
            self.received.append((wire, message, content))

    def hear_from_an_old_connection(self):
        old = [each for each in self.received if each[0].is_cut]
        welcomes = [each for each in old if getattr(each[1], "match_key", None)]
        for candidates in filter(None, (old, old[-3:], welcomes[-2:])):
            if self.chance.random() < 0.5:
                self.world.reached["heard from an old connection"] += 1
                self.receive(*self.chance.choice(candidates))

    def receive(self, wire, message, content):
        self.received.append((wire, message, content))
        news = self.client.receive(content, self.world.now)
        self.world.reached["taken back"] += len(news.taken_back)
        if news.answered:
            answer = message.reply if isinstance(message, Update) else message
            result = news.refusal.code if news.refusal else "accepted"
            self.given[answer.id][2] = result
            self.world.reached[str(result)] += 1
        self.flush()

    def flush(self):
        for message in self.client.outgoing():
            if self.wire:
                self.carry(self.wire, "up", message, self.world.receive)

    def act(self):
        world, client = self.world, self.client
        world.later(self.chance.uniform(0.02, 0.4), self.act)
        if self.wire and client.timed_out(world.now) and self.chance.random() < 0.7:
            self.disconnect(0.1)
        if world.is_resting or world.now < self.idle_until or not client.legal_commands():
            return
        if command := self.choose(client.view):
            world.reached["a run"] += client.view != client.confirmed
            self.given[len(self.given) + 1] = [command, client.view.version, None]
            client.give(command)
            self.flush()

    def choose(self, view):
        roll = self.chance.random() if self.world.is_stormy else 1
        tops = [top for top in view.table.sides[view.seat].tops if top]
        moves = [each for each in view.legal_commands() if isinstance(each, Move)]
        if roll < 0.1 and tops:
            return Play(view.seat, self.chance.choice(tops), self.chance.randrange(2))
        if roll < 0.3 and moves:
            return self.chance.choice(moves)
        return self.brain.choose(view)
