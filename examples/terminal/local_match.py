"""Runs a match in one process, by connecting a `Host` to each player's `Client`.

terminal.py submits commands and calls `advance` on every frame. This module draws nothing and never
reads the clock: the caller passes in the time.
"""

import attrs
from player import Player

from spitcore import Command, Resign, Seat, SeenEvent
from spitcore.live import Host, relay
from spitcore.records import Record

# The seconds from the second call of "spit" to the flip. Without this delay, a flip triggered by
# the bot's call would come with no warning.
COUNTDOWN = 1.0


class LocalMatch:
    """A match against a bot of the given `level`, or between two people if that is `None`.

    The host is private, so the display reads only the players' own views.
    """

    def __init__(self, record: Record, level: str | None, now: float) -> None:
        self.level = level
        bots = {Seat.B: level} if level else {}
        self._host = Host(record, bots=bots, countdown=COUNTDOWN, catch_up=False)
        self.players = [Player(Seat.A)] if level else [Player(Seat.A), Player(Seat.B)]
        self.events: tuple[SeenEvent, ...] = ()
        """The events from the most recently accepted command of either seat."""
        for player in self.players:
            self._host.join(player.seat.name, player.seat, now)
        self.advance(now)

    @property
    def paused(self) -> bool:
        return self._host.paused and self._host.resume_at is None

    @property
    def record(self) -> Record:
        """The record of the match so far, tagged with the bot's level for `--resume`."""
        record = self._host.record
        if record.times is None:  # Record format 1 cannot store tags.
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

    def submit(self, command: Command, now: float) -> None:
        """Sends a command to the host. During a countdown, ignores everything but `Resign`."""
        player = self.players[command.seat]
        # The host would queue such a command until the flip, and only then refuse it.
        if isinstance(command, Resign) or player.client.countdown_ends is None:
            player.client.give(command)
            player.pick(None)
            self.advance(now)

    def advance(self, now: float) -> bool:
        """Advances the host, delivers its messages, and returns whether there were any."""
        clients = {player.seat.name: player.client for player in self.players}
        updates = relay(self._host, clients, now)
        for name, news in updates:
            self.players[Seat[name]].handle_news(news)
            self.events = news.events or self.events
        return bool(updates)
