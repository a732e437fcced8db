"""The host, as its caller sees it."""

from collections.abc import Iterable
from types import MappingProxyType
from typing import Any, ClassVar, final

from spitcore._match.game import Game
from spitcore._match.messages import Rejection
from spitcore._model.arguments import require_duration, require_int, require_time, wrong_type
from spitcore._model.commands import Resign
from spitcore._model.errors import LiveError
from spitcore._model.seats import Seat, require_seat, require_viewer
from spitcore.live._bots import LEVELS, Bots, seat_bots
from spitcore.live._connections import Connection, Send
from spitcore.live._live_match import LiveMatch
from spitcore.live._recorder import Line, Recorder
from spitcore.live._snapshot import from_snapshot, take_snapshot
from spitcore.live._wire import read_client_message
from spitcore.realtime._race import Race
from spitcore.records._record import Record, as_record

_NOT_JOINED = Rejection("no_match", "Join the match first")


@final
class Host:
    """Runs one match in real time: its seats, races, clocks and bots, and who is told what.

    It does no I/O. Tell it what happens, and call `advance` after that and whenever `next_deadline`
    comes. Times are seconds, on any clock that never runs backwards; one that has, or that is not
    finite, is an `OutOfRangeError`. A host is mutable, and not for two threads at once.

    Examples:
        >>> host = Host(Game.new(), bots={Seat.B: "medium"})
        >>> host.join("me", Seat.A, now=0)
        >>> host.receive("me", Submit(Spit(Seat.A), seen_version=1), now=0)
        >>> welcome, line, called = host.advance(now=0)
        >>> print(called.connection, *called.message.events)
        me A calls spit
    """

    LEVELS: ClassVar[tuple[str, ...]] = tuple(LEVELS)
    """The built-in bots, from the weakest."""

    def __init__(
        self,
        game: Game | Record,
        *,
        bots: Bots = MappingProxyType({}),
        countdown: float = 0,
        time_limit: float | None = None,
        max_hold: float = 0.25,
        taken: Iterable[Seat] = (),
    ) -> None:
        """A host that takes the game on from where it stands, with full clocks.

        Args:
            game: A new match, or one that has been loaded. Given a `Record` that keeps times, such
                as `Record.new()`, the host times each line; given a bare game, it does not.
            bots: For each seat that a bot plays, one of `LEVELS` or a pair of a bot and its pace.
            countdown: The seconds from the second call to the flip, and from `resume` to play.
            time_limit: How long a seat may be away, and how long it may hold the match up, before
                it [forfeits](../guides/online.md#who-forfeits). It has no effect between a person
                and a bot.
            max_hold: The longest that the nearer seat's commands are held; 0 holds none.
            taken: For a loaded game, the seats that somebody has joined before. Until both have
                been taken, commands are refused and no clock runs.

        Raises:
            LiveError: There is no such level.
        """
        record = as_record(game)
        race = Race(record.game, max_hold, countdown, time_limit)
        seated = seat_bots(bots, record.game)
        if len(seated) == 1:
            race.clocks = None
        if not isinstance(taken, Iterable):
            raise wrong_type("taken", "a list of seats, such as [Seat.A, Seat.B]", taken)
        self._match = LiveMatch(race, Recorder(record), seated, map(require_seat, taken))
        self._game, self._timed_commands = record.game, len(record.times or ())
        self._now: float | None = None

    @staticmethod
    def restore(
        game: Game | Record,
        snapshot: object,
        *,
        down_until: float | None = None,
        bots: Bots = MappingProxyType({}),
    ) -> "Host":
        """The host that a snapshot was taken of, with its settings.

        Args:
            game: The record, at the snapshot's version. With only its game, lines get no times.
            snapshot: What `snapshot` gave, or that as JSON text.
            down_until: Leave it out to carry on as if nothing had happened, with the same clock and
                connections. After a restart, pass the time now, on any clock: the time since the
                snapshot counts against nobody, and every connection must join again.
            bots: Bots to take the places of the snapshot's. A bot of your own must be given again.

        Raises:
            RecordError: The snapshot is damaged, or belongs to another version.
            LiveError: `bots` does not match the snapshot.

        Examples:
            >>> host = Host(Game.new(), countdown=0.9)
            >>> Host.restore(host.game, host.snapshot()).snapshot() == host.snapshot()
            True
        """
        host, record = object.__new__(Host), as_record(game)
        host._game, host._timed_commands = record.game, len(record.times or ())
        host._match, then = from_snapshot(record, snapshot, bots)
        if down_until is not None:
            host._now = require_time(down_until, "down_until")
            host._match.restart(host._now if then is None else then, host._now)
        else:
            host._now = then
            if then is not None:
                host._match.start(then)
        return host

    @property
    def game(self) -> Game:
        """The game after every line that `advance` has given. It is not for players' eyes."""
        return self._game

    @property
    def record(self) -> Record:
        """That game with its names, tags and times, to save. Each reading builds it anew.

        Its time runs from when both seats have been taken, and stops for pauses, for downtime, and
        while every person is away.
        """
        return self._match.recorder.record(self._game, self._timed_commands)

    @property
    def now(self) -> float | None:
        """The latest time that it has been given, if any."""
        return self._now

    @property
    def paused(self) -> bool:
        """True from `pause` until `resume`. Play goes on a countdown later."""
        return self._match.race.is_stopped and self._match.resume_at is None

    @property
    def connections(self) -> tuple[Connection, ...]:
        """Those that have joined and not left."""
        return tuple(self._match.connections.links)

    @property
    def silent(self) -> tuple[Connection, ...]:
        """Those of them that have outlasted their heartbeat's silence. Close them if you can."""
        return tuple(name for name, link in self._match.connections.links.items() if link.is_silent)

    @property
    def next_deadline(self) -> float | None:
        """When to call `advance`, which may be already. `None` while nothing is going to happen."""
        return self._now if self._match.connections.outbox else self._match.next_deadline

    def join(self, connection: Connection, seat: Seat | None, now: float) -> None:
        """Ties a connection to a seat, and sends it the whole view.

        Who may have a seat is for you to decide. A seat may have many connections, and a connection
        that joins both seats gets each one's updates. It keeps a seat until it leaves.

        Args:
            connection: Your name for it: a string or an integer.
            seat: Its seat; `None` to watch.
            now: The time.

        Raises:
            LiveError: A bot has that seat.
        """
        connection = _require_connection(connection)
        if require_viewer(seat) in self._match.bots:
            raise LiveError(f"a bot has seat {seat}")
        self._at(now).join(connection, seat)

    def leave(self, connection: Connection, now: float) -> None:
        """Drops a connection, if it has joined. No later output is for it."""
        connection = _require_connection(connection)
        self._at(now).leave(connection)

    def receive(self, connection: Connection, message: object, now: float) -> None:
        """Takes a message that has just arrived. Nothing in it is trusted, or raises an error.

        Args:
            connection: Who sent it.
            message: A message from a `Client`, JSON text or bytes, or data from `json.loads`.
            now: The time.
        """
        connection, match = _require_connection(connection), self._at(now)
        if link := match.connections.links.get(connection):
            match.receive(link, read_client_message(message))
        else:
            match.connections.send(connection, _NOT_JOINED)

    def add_round_trip(self, connection: Connection, seconds: float) -> None:
        """Takes one measurement of the time to a connection and back, if it has joined.

        Give one every few seconds. The host goes by the median of the last five.
        """
        seconds = require_duration(seconds, "a round trip")
        if link := self._match.connections.links.get(_require_connection(connection)):
            link.add_round_trip(seconds)

    def pause(self, now: float) -> None:
        """Stops every clock, hold and bot, and refuses play. No player's message can do so."""
        self._at(now).pause()

    def resume(self, now: float) -> None:
        """Goes on from where a pause began, after a countdown."""
        self._at(now).resume()

    def forfeit(self, seat: Seat, now: float) -> None:
        """Ends the match against a seat for a reason of your own, unless it is over."""
        command = Resign(seat, forfeit=True)
        self._at(now).concede(command)

    def advance(self, now: float) -> list[Line | Send]:
        """Does all that has fallen due, and gives what you are to store and to send, in order.

        Raises:
            IllegalCommand: A bot of your own chose a command that its view refuses.
        """
        match = self._at(now, including_now=True)
        outputs, match.connections.outbox = match.connections.outbox, []
        self._game, self._timed_commands = match.race.game, len(match.recorder.times)
        return outputs

    def snapshot(self) -> dict[str, Any]:
        """All that the record lacks, as plain data for `json.dumps`. It is not for players' eyes.

        Its `"version"` is that of `game`. With that game, `restore` gives this host again.
        """
        return take_snapshot(self._match, self._game.version, self._now)

    def _at(self, now: float, *, including_now: bool = False) -> LiveMatch:
        """The match, brought up to this time.

        What is due at this very instant waits for `advance`, so that two commands that arrive
        together are a tie, whichever was passed in first.
        """
        now = require_time(now, "now", self._now)
        if self._now is None:
            self._match.start(now)
        self._now = now
        self._match.catch_up(now, including_now=including_now)
        return self._match


def _require_connection(value: Connection) -> Connection:
    if isinstance(value, str):
        return str(value)
    try:
        return require_int(value, "connection")
    except TypeError:
        raise wrong_type("connection", "a str or an int, such as id(socket)", value) from None
