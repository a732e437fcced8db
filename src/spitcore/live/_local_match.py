"""`LocalMatch`: a host and its clients in one process, with a clock and a save file."""

import contextlib
import os
import time
from collections.abc import Callable
from typing import Any, cast, final

import attrs

from spitcore._match.game import Game, recent_commands
from spitcore._model.arguments import wrong_type
from spitcore._model.commands import Command, require_command
from spitcore._model.errors import LiveError
from spitcore._model.rules import Rules
from spitcore._model.seats import SEATS, A, B, Seat, require_seat
from spitcore.bots import Bot, Pace
from spitcore.live._bots import BotChoice
from spitcore.live._client import Client
from spitcore.live._host import Host
from spitcore.live._levels import ADAPTIVE
from spitcore.live._news import News
from spitcore.live._relay import relay
from spitcore.records import Record, load_record, save
from spitcore.records._record import as_record


class _AsSaved:
    def __repr__(self) -> str:
        return '<as saved, or "adaptive">'


AS_SAVED = cast(Any, _AsSaved())


@final
class LocalMatch:
    """A real-time match within one program: a person against a bot, or two people at one screen.

    In your frame loop, call `advance`, animate its news, and draw `client.view`. Pass each of the
    player's commands to `give`. If the program is suspended for more than about five seconds, the
    match waits for it.

    Examples:
        >>> match = LocalMatch(Rules.speed(), bot="hard")
        >>> match.client.status
        Status.CALL
        >>> match.give(Spit(Seat.A))
        >>> [str(event) for news in match.advance() for event in news.events]
        ['A calls spit']
    """

    def __init__(
        self,
        game: Rules | Game | Record = Rules.classic(),
        *,
        bot: str | tuple[Bot | str, Pace] | None = AS_SAVED,
        countdown: float = 1.0,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """Starts or continues a match, with the person in seat A.

        Args:
            game: The rules for a new deal, or a match to continue. To name the players or choose a
                seed, pass `Record.new(...)`.
            bot: Who plays seat B: one of `Host.LEVELS`, a `(bot, pace)` pair, or `None` for a
                second person. The default is the saved match's opponent, or else `"adaptive"`.
            countdown: The seconds from the second call of "spit" to the flip. The same delay comes
                before a paused or loaded match continues.
            clock: A function that returns the time in seconds, and never goes backwards.

        Raises:
            LiveError: There is no such level, or the match was saved with a custom bot and `bot`
                does not replace it.
        """
        if not isinstance(game, Rules | Game | Record):
            raise wrong_type("game", "Rules, a Game or a Record", game)
        record = Record.new(game) if isinstance(game, Rules) else as_record(game)
        bot = _saved_bot(record) if bot is AS_SAVED else bot
        self._countdown, self._clock = countdown, clock
        self._clients = {seat: Client() for seat in (SEATS if bot is None else (A,))}
        self._news: dict[Seat, list[News]] = {seat: [] for seat in self._clients}
        self._start(record, bot)

    @staticmethod
    def load(
        path: str | os.PathLike[str],
        *,
        bot: str | tuple[Bot | str, Pace] | None = AS_SAVED,
        countdown: float = 1.0,
        clock: Callable[[], float] = time.monotonic,
    ) -> "LocalMatch":
        """Continues a match from a file that `save` or `records.save` wrote.

        The other arguments are those of `LocalMatch`. A custom bot is not saved, so pass it again.

        Raises:
            OSError: The file cannot be read.
            RecordError: The file is not a record, or is damaged before its last line.
        """
        record = load_record(path, recover=True)
        return LocalMatch(record, bot=bot, countdown=countdown, clock=clock)

    @property
    def client(self) -> Client:
        """The client of seat A. Draw from it, because it has no hidden cards."""
        return self._clients[A]

    @property
    def clients(self) -> tuple[Client, ...]:
        """The client of each person, indexed by seat."""
        return tuple(self._clients.values())

    @property
    def bot(self) -> str | tuple[Bot | str, Pace] | None:
        """Who plays seat B: a level, a `(bot, pace)` pair, or `None` for a second person."""
        bot = self._host.bots.get(B)
        return ADAPTIVE if isinstance(bot, tuple) and bot[0] == ADAPTIVE else bot

    @property
    def paused(self) -> bool:
        """Whether the match is waiting for `resume`."""
        return self._host.paused and self._host.resume_at is None

    @property
    def record(self) -> Record:
        """The match so far, with its hidden cards. Its tags hold the opponent and any pause."""
        record, bot = self._host.record, self._host.bots.get(B)
        tags = {**record.tags, **({"paused": "true"} if self.paused else {})}
        if isinstance(bot, tuple) and bot[0] == ADAPTIVE:
            tags["reaction"] = f"{bot[1].reaction:.3f}"
        return attrs.evolve(record, tags=tags)

    def advance(self, seat: Seat = A) -> list[News]:
        """Runs the match up to the present, and returns a person's news since the previous call.

        Call this on every frame. With two people, call it for each seat.

        Raises:
            LiveError: A bot plays that seat.
            Exception: A custom bot failed, as described for `Host.advance`. Nothing is lost.
        """
        self._require_person(seat)
        self._relay()
        news, self._news[seat] = self._news[seat], []
        return news

    def give(self, command: Command) -> None:
        """Gives a person's command. What comes of it, such as a refusal, is in the next news.

        Raises:
            LiveError: A bot plays the command's seat.
        """
        seat = self._require_person(require_command(command).seat)
        self._news[seat].append(self._clients[seat].give(command))
        self._relay()

    def pause(self) -> None:
        """Stops the bot and any countdown, and refuses every command but `Resign`."""
        self._host.pause(self._clock())
        self._relay()

    def resume(self) -> None:
        """Ends a pause, after the countdown."""
        self._host.resume(self._clock())
        self._relay()

    def rematch(self, *, seed: int | None = None) -> None:
        """Replaces the match with a new deal, for the same rules and players."""
        old = self._host.record
        new = Record.new(old.game.rules, names=old.names, tags=old.tags, seed=seed)
        self._start(new, self._host.bots.get(B))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes `record` to a file, for `load`. A failure or a crash leaves the old file whole.

        Raises:
            OSError: The file cannot be written.
        """
        save(self.record, path)

    def _start(self, record: Record, bot: BotChoice | None) -> None:
        now = self._clock()
        match bot:
            case str(name) | (str(name), _):
                pass
            case _:
                name = "none" if bot is None else "custom"
        tags = {key: text for key, text in record.tags.items() if key not in ("paused", "reaction")}
        self._host = host = Host(
            attrs.evolve(record, tags=tags | {"bot": name}),
            bots={} if bot is None else {B: bot},
            countdown=self._countdown,
            measure_lag=False,
            catch_up=False,
        )
        for seat in self._clients:
            host.join(seat.name, seat, now)
        if "paused" in record.tags or any(recent_commands(record.game)):
            host.pause(now)
        if "paused" not in record.tags:
            host.resume(now)
        self._relay()

    def _relay(self) -> None:
        clients = {seat.name: client for seat, client in self._clients.items()}
        for name, news in relay(self._host, clients, self._clock()):
            self._news[Seat[name]].append(news)

    def _require_person(self, seat: Seat) -> Seat:
        if require_seat(seat) not in self._clients:
            raise LiveError(f"no person has seat {seat}: pass bot=None for two people")
        return seat


def _saved_bot(record: Record) -> BotChoice | None:
    name = record.tags.get("bot", ADAPTIVE)
    if name not in ("none", *Host.LEVELS):
        raise LiveError(f"the match was saved with the bot {name!r}: pass that bot, or a level")
    with contextlib.suppress(KeyError, ValueError):  # Without an estimate, it makes a new one.
        if name == ADAPTIVE:
            return name, Pace(float(record.tags["reaction"]), 0)
    return None if name == "none" else name
