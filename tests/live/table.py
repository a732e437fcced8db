"""A host with clients wired straight to it. Connections are named "A", "B" and anything else."""

from collections import defaultdict

from spitcore import Seat
from spitcore.live import Host, Line, Submit, Update
from tests.helpers import command, position

BOTH_CAN_PLAY = position(
    "A: 6c | 7c | Kc; B: 6d | Kd | 7d; A spit: 2c; B spit: 2d; centre: 5s | Ts"
)
ONLY_A_CAN_PLAY = position("A: 6c | 7c | Kc; B: Kd; A spit: 2c; B spit: 2d; centre: 5s | Ts")
OPENING = position("A: 4c | Kc; B: 4d | Kd; A spit: 3c; B spit: 8d; centre: 7s | 9s")


class Table:
    def __init__(self, game=BOTH_CAN_PLAY, *, joined="AB", host=None, **settings):
        self.host = host or Host(game, **settings)
        self.now = self.host.now or 0
        self.lines, self.inbox, self.latest = [], defaultdict(list), {}
        for name in joined:
            self.join(name)
        self.inbox.clear()

    def at(self, now):
        """Moves time on, waking the host at each deadline on the way."""
        while (deadline := self.host.next_deadline) is not None and deadline <= now:
            self.now = deadline
            self.advance()
        self.now = now
        return self

    def advance(self):
        for output in self.host.advance(self.now):
            if isinstance(output, Line):
                self.lines.append(output)
                continue
            self.inbox[output.connection].append(output.message)
            if isinstance(output.message, Update):
                self.latest[output.connection] = output.message
        return self

    def do(self, method, *arguments):
        getattr(self.host, method)(*arguments, self.now)
        return self.advance()

    def join(self, name):
        return self.do("join", name, Seat.__members__.get(name[0]))

    def leave(self, name):
        return self.do("leave", name)

    def lag(self, **round_trips):
        for name, seconds in round_trips.items():
            self.host.add_round_trip(name, seconds)
        return self

    def say(self, name, message):
        return self.do("receive", name, message)

    def give(self, text, *, by=None, seen=None, **names):
        seen = self.host.game.version if seen is None else seen
        return self.say(by or text[0], Submit(command(text), seen, **names))

    def take(self, name):
        """The messages that have come for a connection since it last looked."""
        return self.inbox.pop(name, [])

    def answers(self, name):
        """Those of them that answer something, as "ok" or a code."""
        answers = []
        for message in self.take(name):
            if reply := getattr(message, "reply", None):
                answers.append(reply.refusal.code if reply.refusal else "ok")
            elif hasattr(message, "code"):
                answers.append(message.code)
        return answers

    @property
    def outcome(self):
        return self.host.game.outcome and str(self.host.game.outcome)
