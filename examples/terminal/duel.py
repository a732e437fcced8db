"""A host and its players' clients, wired together. It knows nothing of screens or clocks."""

import attrs
from player import Player

from spitcore import Command, Resign, Seat, SeenEvent
from spitcore.live import Host, relay
from spitcore.records import Record

COUNTDOWN = 1.0  # Seconds to get ready in, or a flip on the bot's call would come unannounced.


class Duel:
    """Keeps the host to itself. Without a `level` for the bot, two people play."""

    def __init__(self, record: Record, level: str | None, now: float) -> None:
        self.level = level
        self._host = Host(record, bots={Seat.B: level} if level else {}, countdown=COUNTDOWN)
        self.players = [Player(Seat.A)] if level else [Player(Seat.A), Player(Seat.B)]
        self.events: tuple[SeenEvent, ...] = ()
        """What came of the latest command that either seat had accepted."""
        for player in self.players:
            self._host.join(player.seat.name, player.seat, now)
        self.advance(now)

    @property
    def paused(self) -> bool:
        return self._host.paused

    @property
    def record(self) -> Record:
        """The match so far, tagged with what is needed to go on with it."""
        record = self._host.record
        if record.times is None:  # A record of format 1 has no place for tags.
            return record
        return attrs.evolve(record, tags={**record.tags, "bot": self.level or "none"})

    def set_level(self, level: str) -> None:
        self.level = level
        self._host = Host.restore(self._host.record, self._host.snapshot(), bots={Seat.B: level})

    def set_paused(self, paused: bool, now: float) -> None:
        (self._host.pause if paused else self._host.resume)(now)
        for player in self.players:
            player.pick(None)
        self.advance(now)

    def give(self, command: Command, now: float) -> None:
        player = self.players[command.seat]
        # Behind a held call it would wait for the flip, and be refused only then.
        if isinstance(command, Resign) or player.client.countdown_ends is None:
            player.client.give(command)
            player.pick(None)
            self.advance(now)

    def advance(self, now: float) -> bool:
        """Says whether anything has changed."""
        clients = {player.seat.name: player.client for player in self.players}
        told = relay(self._host, clients, now)
        for name, news in told:
            self.players[Seat[name]].hear(news)
            self.events = news.events or self.events
        return bool(told)
