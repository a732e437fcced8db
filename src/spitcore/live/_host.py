"""The public `Host` class, which validates arguments and delegates to `LiveMatch`."""

from collections.abc import Iterable
from types import MappingProxyType
from typing import Any, ClassVar, final

from spitcore._match.game import Game
from spitcore._model.arguments import (
    require_bool,
    require_duration,
    require_int,
    require_time,
    wrong_type,
)
from spitcore._model.commands import Resign
from spitcore._model.errors import LiveError
from spitcore._model.seats import Seat, require_seat, require_viewer
from spitcore.live._bots import Bots
from spitcore.live._connections import Connection, Send
from spitcore.live._levels import LEVELS
from spitcore.live._live_match import LiveMatch
from spitcore.live._recorder import Line, Recorder
from spitcore.live._snapshot import from_snapshot, take_snapshot
from spitcore.live._wire import read_client_message, reject_unjoined
from spitcore.records._record import Record, as_record


@final
class Host:
    """Runs one match in real time, for a local game or on a server.

    A host owns the game. It validates each message, orders commands fairly despite network latency,
    runs bots and forfeit clocks, and decides what each connection may see.

    It does no I/O. Report what happens with `join`, `receive` and `leave`. Call `advance` after
    each of those and whenever `next_deadline` is reached, and then store or send what it returns.

    Every `now` is a time in seconds on a monotonic clock. A time that is earlier than the previous
    one, or is not finite, raises `OutOfRangeError`. A host is mutable, and is not thread-safe.

    Examples:
        >>> host = Host(Game.new(), bots={Seat.B: "medium"})
        >>> host.join("me", Seat.A, now=0)
        >>> host.receive("me", Submit(Spit(Seat.A), seen_version=1), now=0)
        >>> welcome, line, called = host.advance(now=0)
        >>> print(called.connection, *called.message.events)
        me A calls spit
    """

    LEVELS: ClassVar[tuple[str, ...]] = tuple(LEVELS)
    """The names of the built-in bots that the `bots` argument accepts: the fixed
    [levels](../guides/bots.md#give-it-a-pace) from the weakest, and then `"adaptive"`."""

    def __init__(
        self,
        game: Game | Record,
        *,
        bots: Bots = MappingProxyType({}),
        countdown: float = 0,
        time_limit: float | None = None,
        max_hold: float = 0.25,
        taken: Iterable[Seat] = (),
        match_id: str | int | None = None,
        measure_lag: bool = True,
        catch_up: bool | None = None,
    ) -> None:
        """Creates a host, which runs a new or loaded match in real time for its players.

        Args:
            game: A new match, or one that has been loaded. Pass a `Record`, such as `Record.new()`,
                to have the host record the time of each command.
            bots: The seats that bots play. Each value is one of `LEVELS`, or a `(bot, pace)` pair.
            countdown: The delay in seconds before the cards are flipped, once both players have
                called "spit". The same delay follows `resume`.
            time_limit: The seconds for which a seat may be away or idle before it
                [forfeits](../guides/forfeits.md). `None` means no limit. It does not apply to a
                match between a person and a bot.
            max_hold: The most seconds for which a command from the seat with lower latency is
                delayed. 0 turns latency compensation off.
            taken: The seats that count as joined already, as in a loaded game or for the absent
                opponent in a puzzle. Until both seats have been taken, commands are refused and no
                clock runs.
            match_id: Your own unique identifier for the match, such as its database key. With the
                same value, a host that restarts from the record alone is the same match to its
                clients, so they keep their unanswered commands. Clients see only a hash.
            measure_lag: Whether the host measures each player's round-trip time, by sending
                heartbeats. It never does for a connection that you call `add_round_trip` for.
            catch_up: What a call means that is more than five seconds past the host's timer. With
                `True`, the host processes everything that it has missed. With `False`, the time
                was [downtime](../guides/forfeits.md#downtime), and counts for nothing. The default
                is `False` if `time_limit` applies, and otherwise `True`.

        Raises:
            LiveError: `bots` names a level that does not exist.
        """
        record = as_record(game)
        if not isinstance(taken, Iterable):
            raise wrong_type("taken", "a list of seats, such as [Seat.A, Seat.B]", taken)
        match = LiveMatch(
            record.game,
            Recorder(record),
            bots,
            _require_catch_up(catch_up),
            countdown=countdown,
            time_limit=time_limit,
            max_hold=max_hold,
            taken=map(require_seat, taken),
            match_id=None if match_id is None else _require_identifier(match_id, "match_id"),
            measure_lag=require_bool(measure_lag, "measure_lag"),
        )
        self._adopt(match, record)

    @staticmethod
    def restore(
        game: Game | Record,
        snapshot: object,
        *,
        down_until: float | None = None,
        bots: Bots = MappingProxyType({}),
        catch_up: bool | None = None,
    ) -> "Host":
        """Recreates a host, with its settings, from a stored record and snapshot.

        Call this after a server restart, or to continue a match in another process. A bot keeps
        the command that it had planned, but built-in bots and all reaction times are seeded again,
        so what follows may differ from what the original host would have done.

        Args:
            game: The match as it stood when the snapshot was taken. Pass a `Record`: with only a
                `Game`, the host does not record the times of later commands.
            snapshot: The result of `Host.snapshot`, or that data as JSON text.
            down_until: After a restart, pass the current time on the clock that you will use from
                now on. The downtime then counts against neither player, and every connection must
                join again. Omit it to continue with the snapshot's clock and connections.
            bots: Replacements for the snapshot's bots. A custom bot is not stored, so you must pass
                it again.
            catch_up: A replacement for the snapshot's `catch_up` setting.

        Raises:
            RecordError: The snapshot is damaged, or was not taken at this point of this match.
            LiveError: `bots` lacks a custom bot, or names a seat that had no bot.

        Examples:
            >>> host = Host(Game.new(), countdown=0.9)
            >>> Host.restore(host.game, host.snapshot()).snapshot() == host.snapshot()
            True
        """
        host, record = object.__new__(Host), as_record(game)
        host._adopt(from_snapshot(record, snapshot, bots, _require_catch_up(catch_up)), record)
        if down_until is not None:
            host._match.restart(require_time(down_until, "down_until"))
        return host

    @property
    def game(self) -> Game:
        """The game, including every command that `advance` has reported.

        It contains every hidden card, so never send it to a player.
        """
        return self._game

    @property
    def record(self) -> Record:
        """The host's `game` with its names, tags and times, ready to pass to `records.save`.

        Times count from when both seats were taken. They exclude pauses, downtime, and periods when
        every person was away. Each access builds a new `Record`.
        """
        return self._match.recorder.record(self._game, self._timed_commands)

    @property
    def bots(self) -> Bots:
        """The host's bots. Pass this as `bots` to the host of a rematch.

        The adaptive level then keeps its estimate of the player. Once it has one, its value here is
        the pair `("adaptive", pace)`.
        """
        return self._match.bots.choices

    @property
    def now(self) -> float | None:
        """The latest time that was passed to the host; `None` if none has been."""
        clock = self._match.clock
        return clock.now if clock.is_set else None

    @property
    def paused(self) -> bool:
        """Whether the match is paused. After `resume`, this stays true until `resume_at`."""
        return self._match.race.is_paused

    @property
    def resume_at(self) -> float | None:
        """The time at which a pause will end; `None` unless its countdown is running."""
        return self._match.race.resume_at

    @property
    def connections(self) -> tuple[Connection, ...]:
        """The connections that have joined and have not left."""
        return tuple(self._match.connections.links)

    @property
    def silent(self) -> tuple[Connection, ...]:
        """The connections whose heartbeat has timed out.

        They count as away until they send a message. Close their sockets and call `leave`. Only a
        connection whose client asked for heartbeats, with `silence`, can time out.
        """
        return tuple(name for name, link in self._match.connections.links.items() if link.is_silent)

    @property
    def next_deadline(self) -> float | None:
        """The time at which to call `advance` next, which may be in the past.

        Read it after every call to the host, and set your timer by it. `None` means that nothing
        will happen until you call another method.
        """
        match = self._match
        has_output = match.connections.outbox or match.bots.has_failed
        return self.now if has_output else match.clock.timer(match.next_deadline)

    def join(self, connection: Connection, seat: Seat | None, now: float) -> None:
        """Adds a connection as a player or a spectator, and queues its first update.

        Call this when a socket opens, including after a reconnect. You decide who may have a seat:
        the host does no authentication. A seat may have several connections. A connection that
        joins both seats receives the updates of each, and keeps its seats until it leaves.

        Args:
            connection: A string or an integer that you choose to identify the connection.
            seat: The seat that the connection plays; `None` for a spectator.
            now: The current time in seconds, from a monotonic clock.

        Raises:
            LiveError: A bot plays that seat.
        """
        connection = _require_connection(connection)
        if require_viewer(seat) in self._match.bots.seats:
            raise LiveError(f"a bot has seat {seat}")
        self._advance_to(now).join(connection, seat)

    def leave(self, connection: Connection, now: float) -> None:
        """Removes a connection, and discards any messages that were queued for it.

        Call this when its socket closes. It does nothing if the connection has not joined.

        Args:
            connection: The string or integer that you passed to `join`.
            now: The current time in seconds, from a monotonic clock.
        """
        connection = _require_connection(connection)
        self._advance_to(now).leave(connection)

    def receive(self, connection: Connection, message: object, now: float) -> None:
        """Handles a message that has just arrived from a client. Call `advance` afterwards.

        The message is not trusted. An invalid one never raises: its sender gets a `Rejection`.

        Args:
            connection: The connection that sent the message.
            message: JSON text or bytes, data from `json.loads`, or a message from a `Client`.
            now: The current time in seconds, from a monotonic clock.
        """
        connection, match = _require_connection(connection), self._advance_to(now)
        decoded = read_client_message(message)
        if link := match.connections.links.get(connection):
            match.receive(link, decoded)
        else:
            match.connections.send(connection, reject_unjoined(decoded))

    def add_round_trip(self, connection: Connection, seconds: float) -> None:
        """Records one measurement of a connection's round-trip time, for latency compensation.

        The host measures latency with its own heartbeats, so you need this only to use another
        source, such as WebSocket pings. Call it every few seconds. The host uses the median of the
        last five. It does nothing if the connection has not joined.
        """
        seconds = require_duration(seconds, "a round trip")
        if link := self._match.connections.links.get(_require_connection(connection)):
            self._match.add_round_trip(link, seconds)

    def pause(self, now: float) -> None:
        """Pauses the match: stops time limits, queued commands and bots until `resume`.

        During a pause every command except `Resign` is rejected. No message from a client can pause
        a match, so your program decides who may.

        Args:
            now: The current time in seconds, from a monotonic clock.
        """
        self._advance_to(now).pause()

    def resume(self, now: float) -> None:
        """Undoes `pause`: play continues after the host's `countdown`.

        It does nothing if the match is not paused.

        Args:
            now: The current time in seconds, from a monotonic clock.
        """
        self._advance_to(now).resume()

    def forfeit(self, seat: Seat, now: float) -> None:
        """Ends the match immediately, with `seat` as the loser. Does nothing if it is over.

        Call this for a reason of your own, such as a ban. The host enforces `time_limit` itself.

        Args:
            seat: The seat that loses.
            now: The current time in seconds, from a monotonic clock.
        """
        command = Resign(seat, forfeit=True)
        self._advance_to(now).forfeit(command)

    def advance(self, now: float) -> list[Line | Send]:
        """Processes everything that is due by `now`, and returns the outputs.

        Call this after each of the host's other methods, and whenever `next_deadline` is reached.

        Args:
            now: The current time in seconds, from a monotonic clock.

        Returns:
            The outputs, to carry out in order: store each `Line`, and deliver each `Send`.

        Raises:
            Exception: A custom bot raised this, or chose an illegal command (`IllegalCommand`). No
                other method raises a bot's error, and nothing is lost: the next call returns the
                outputs, and the bot is asked again a second later.
        """
        return self._advance(now, may_raise=True)

    def snapshot(self) -> dict[str, Any]:
        """Returns the host's state that is not in the record, as data for `json.dumps`.

        Store it with the record, and pass both to `Host.restore` to continue after a restart. It
        includes the settings, timers, connections and queued commands. Its `"version"` key is the
        version of `game`. It contains hidden cards, so never send it to a player.
        """
        return take_snapshot(self._match, self._game)

    def _adopt(self, match: LiveMatch, record: Record) -> None:
        self._match, self._has_just_raised = match, False
        self._game, self._timed_commands = record.game, len(record.times or ())

    def _advance(self, now: float, *, may_raise: bool) -> list[Line | Send]:
        match = self._advance_to(now, including_now=True)
        # Never twice in a row, or a bot that always fails could keep the outputs from the caller.
        if may_raise and not self._has_just_raised:
            self._has_just_raised = True
            match.bots.raise_error()
        self._has_just_raised = False
        self._game, self._timed_commands = match.race.game, len(match.recorder.times)
        return match.connections.take_outputs(match.clock.now)

    def _advance_to(self, now: float, *, including_now: bool = False) -> LiveMatch:
        """Processes the deadlines before `now`, and returns the match.

        A deadline at exactly `now` waits for `advance`, so that two commands that arrive together
        are a tie, whichever was passed in first.
        """
        self._match.advance_to(require_time(now, "now", self.now), including_now=including_now)
        return self._match


def _require_catch_up(value: bool | None) -> bool | None:
    return None if value is None else require_bool(value, "catch_up")


def _require_connection(value: Connection) -> Connection:
    return _require_identifier(value, "connection")


def _require_identifier(value: str | int, name: str) -> str | int:
    if isinstance(value, str):
        return str(value)
    try:
        return require_int(value, name)
    except TypeError:
        raise wrong_type(name, "a str or an int", value) from None
