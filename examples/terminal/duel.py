"""A host and the player's client, wired together. It knows nothing of keys, screens or clocks."""

from spitcore import Command, Game, Refusal, Seat, SeenEvent, View
from spitcore.live import Client, Host, Rejection, relay

YOU, BOT = Seat.A, Seat.B
COUNTDOWN = 1.0  # Seconds to get ready in, or a flip on the bot's call would come unannounced.


class Duel:
    """Keeps the host to itself, and shows only what the player may see."""

    def __init__(self, game: Game, level: str, now: float) -> None:
        self._host = Host(game, bots={BOT: level}, countdown=COUNTDOWN)
        self._client = Client()
        self.events: tuple[SeenEvent, ...] = ()
        """What came of the latest command that either seat had accepted."""
        self.refusal: Refusal | Rejection | None = None
        """Why the player's latest command was refused, if it was."""
        self._host.join("you", YOU, now)
        self.advance(now)

    @property
    def view(self) -> View:
        assert self._client.view is not None
        return self._client.view

    @property
    def counting_down(self) -> bool:
        return self._client.countdown_ends is not None

    def set_level(self, level: str) -> None:
        self._host = Host.restore(self._host.game, self._host.snapshot(), bots={BOT: level})

    def give(self, command: Command, now: float) -> None:
        self._client.give(command)
        self.advance(now)

    def advance(self, now: float) -> None:
        for _, news in relay(self._host, {"you": self._client}, now):
            self.events = news.events or self.events
            if news.answered:
                self.refusal = news.refusal
