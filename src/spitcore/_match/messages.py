"""The messages between a host and its clients. `spitcore.live` exports these classes."""

from collections.abc import Mapping
from typing import TypeAlias, final

import attrs

from spitcore._match.view import View
from spitcore._model.arguments import require, require_bool, require_int, require_time
from spitcore._model.commands import Command, Move, require_command
from spitcore._model.errors import OutOfRangeError
from spitcore._model.events import SeenEvent
from spitcore._model.refusals import Refusal
from spitcore._model.rule_sets import Traits
from spitcore._model.seats import Seat

MAX_KEY_LENGTH = 64
MAX_ID_BITS = 128
SILENCE_RANGE = (1, 3600)


class _Message:
    """Has a slot that caches the JSON text, because many connections may share one message."""

    __slots__ = ("_json",)

    _json: str


@final
@attrs.frozen
class Submit(_Message):
    """A message in which a client sends a command for its seat to the host.

    `Client.give` creates these for you. Build one yourself only if you do not use a `Client`.
    """

    command: Command
    """The command to apply."""
    seen_version: int
    """The version of the match that the player saw when giving the command. The host uses it to
    tell a command that lost a race from an illegal one."""
    id: int = 0
    """Any integer of up to 128 bits. The host echoes it in its answer to the command."""
    key: str | None = None
    """A string of up to 64 characters that identifies the client, even after it reconnects."""
    sequence: int | None = None
    """A number that increases with each new command from the same `key`. With `key` and `sequence`
    a command is idempotent: it takes effect once, however often it is sent."""
    match_key: str | None = attrs.field(default=None, eq=False)
    """The `match_key` of the match that the command is for. The host of any other match drops the
    command. Equality ignores this field."""

    def __attrs_post_init__(self) -> None:
        command = require_command(self.command)
        number = command.to if isinstance(command, Move) else getattr(command, "centre", None)
        if number and abs(number) >= 2**53:
            raise OutOfRangeError("the command's centre or pile number is too large for JSON")
        object.__setattr__(self, "seen_version", require_int(self.seen_version, "seen_version"))
        object.__setattr__(self, "id", _require_id(self.id, "id"))
        if (self.key is None) != (self.sequence is None):
            raise OutOfRangeError("pass both key and sequence, or neither")
        if self.key is not None:
            object.__setattr__(self, "sequence", _require_id(self.sequence, "sequence"))
            if len(require(self.key, str, "key", "a str")) > MAX_KEY_LENGTH:
                raise OutOfRangeError(f"a key holds at most {MAX_KEY_LENGTH} characters")


def _require_id(value: object, name: str) -> int:
    if (number := require_int(value, name)).bit_length() > MAX_ID_BITS:
        raise OutOfRangeError(f"{name} holds at most {MAX_ID_BITS} bits")
    return number


@final
@attrs.frozen
class Hello(_Message):
    """A message in which a client sets the options for its connection.

    The host answers with an update that has the whole view, so a client also sends this to recover
    from a missed update. A `Client` sends it automatically.
    """

    events_only: bool = False
    """Whether to leave the view out of later updates, which makes them smaller."""
    silence: float | None = None
    """The heartbeat timeout in seconds, from 1 to 3,600, or `None` for no heartbeats. The host
    sends three heartbeats in each such period. If it receives nothing for a whole period, the
    connection counts as away until its next message."""
    stream_key: str | None = attrs.field(default=None, eq=False, repr=False, kw_only=True)
    """The `stream_key` of the updates that the client is following. If it is out of date, the host
    answers as if the connection had just joined. Equality ignores this field."""

    def __attrs_post_init__(self) -> None:
        require_bool(self.events_only, "events_only")
        if self.silence is not None:
            minimum, maximum = SILENCE_RANGE
            if not minimum <= (silence := require_time(self.silence, "silence")) <= maximum:
                raise OutOfRangeError(f"silence must be from {minimum} to {maximum:,} seconds")
            object.__setattr__(self, "silence", silence)


@final
@attrs.frozen
class Beat(_Message):
    """A heartbeat message from the host, or a client's answer to one.

    A host times these to measure a player's latency. With `Hello.silence`, they also let both ends
    detect a dead connection. A `Client` answers them automatically.
    """


@final
@attrs.frozen
class Reply:
    """The host's answer to a command. It is part of an update that only the sender receives."""

    id: int
    """The `id` of the message that carried the command."""
    refusal: Refusal | None
    """Why the command was refused; `None` if it was accepted."""
    key: str | None = None
    """The `key` of the message that carried the command."""


@final
@attrs.frozen(kw_only=True)
class Update(_Message):
    """A message from the host with the state of the match, as one seat or a spectator may see it.

    The host sends one when a connection joins, after each accepted command, and when presence or a
    pause changes. Pass it to `Client.receive`. Its times are durations in seconds, counted from
    when the host created the update.
    """

    view: View | None = None
    """The receiver's whole view. With `events_only`, it is sent only on joining and in answer to
    a `hello`."""
    events: tuple[SeenEvent, ...]
    """The events of one command, with hidden cards removed. Empty if no command was applied."""
    reply: Reply | None
    """The answer to a command that this connection sent, or `None` if the update answers none."""
    present: tuple[bool, bool]
    """Whether each seat is connected. A bot always counts as connected."""
    flip_in: float | None
    """The seconds until the cards are flipped, or `None` if no countdown is running. During the
    countdown the view still lists the second call of "spit" as legal."""
    seat: Seat | None = None
    """The seat that the update is for; `None` for a spectator."""
    version: int
    """The version of the match after the update's events."""
    number: int = 0
    """A counter that increases with each broadcast to all connections. An update is stale if its
    number is lower than that of an earlier one with the same `stream_key`."""
    clocks: tuple[float | None, float | None] = (None, None)
    """The seconds until each seat forfeits. An entry is `None` if no clock is running against that
    seat, or if showing it would reveal something about a hidden hand."""
    waiting: bool = False
    """Whether the match is waiting for a player to join. Commands are refused meanwhile."""
    paused: bool = False
    """Whether the match is paused. Commands are refused meanwhile, and no clock runs."""
    resume_in: float | None = None
    """The seconds until play resumes after a pause, or `None` if that countdown is not running."""
    useful_moves: tuple[Move, ...] = ()
    """The receiver's moves that lead towards a new card or a play. Use them for hints."""
    unplayed: tuple[int, int] | None = None
    """How many cards each seat had left to play when the last round ended; `None` until one has."""
    slapped_by: Seat | None = None
    """The seat that slapped at the end of the last round, or `None` if neither has."""
    taken_by: tuple[Seat | None, Seat | None] = (None, None)
    """For each centre place, the seat that took its pile after the last round, or `None`."""
    match_key: str | None = None
    """A string that identifies the match. It is sent only when a connection joins."""
    traits: Traits | None = None
    """Whether the rules have hands, moves, a slap or points. Sent only when a connection joins."""
    fits: Mapping[str, str] | None = attrs.field(default=None, hash=False)
    """Which cards may be played on which. It maps a centre card's rank letter to the ranks that fit
    on it, and its suit letter to the suits that do, as in `{"7": "68", "h": "cdhs"}`. It is sent
    only when a connection joins."""
    stream_key: str | None = attrs.field(default=None, eq=False, repr=False)
    """A string that identifies this run of the host and the receiver's seat. It changes when the
    host restarts, so a client can ignore late updates from before. Equality ignores this field."""
    moves: Mapping[str, str] | None = attrs.field(default=None, hash=False)
    """Which cards may be moved where within a layout. It maps a top card's rank letter, or `-` for
    a space, to the ranks that may be moved there, as in `{"7": "7"}`. A destination that accepts
    nothing has no key. It is sent only when a connection joins."""
    endgame: Seat | None = None
    """The seat that is in the endgame, or `None` if neither is."""


@final
@attrs.frozen
class Rejection(_Message):
    """An error message from the host, about a message that was never checked against the rules.

    The message may have been malformed, sent for the wrong seat, or sent during a pause. A command
    that breaks the rules gets a `Refusal` instead.
    """

    code: str
    """One of the [error codes](../protocol.md#error), or a code that your server defines."""
    message: str
    """A description of the error, in English."""
    id: int | None = None
    """The `id` of the rejected command; `None` if the message was not a command."""
    key: str | None = None
    """The `key` of the rejected command, if it had one."""
    stream_key: str | None = attrs.field(default=None, eq=False, repr=False)
    """The `stream_key` of the connection's updates, if the host rejected a well-formed command.
    Equality ignores this field."""
    resuming: bool = False
    """Whether the code is `paused` only because of the countdown that ends the pause."""

    def __str__(self) -> str:
        return self.message


ClientMessage: TypeAlias = Submit | Hello | Beat
"""Any message that a client sends to a host. Later releases may add to the union."""

HostMessage: TypeAlias = Update | Rejection | Beat
"""Any message that a host sends to a client. Later releases may add to the union."""
