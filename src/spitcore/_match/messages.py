"""What a host and its clients say to each other. `spitcore.live` exports these."""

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
SILENCE_RANGE = (1, 3600)


class _Message:
    """Keeps its JSON once that has been made, since many connections may get the one message."""

    __slots__ = ("_json",)

    _json: str


@final
@attrs.frozen
class Submit(_Message):
    """From a client: a command for its seat. On the wire its `type` is `command`."""

    command: Command
    """The command."""
    seen_version: int
    """The version of the latest update that the client had."""
    id: int = 0
    """Any number, which comes back with the answer."""
    key: str | None = None
    """The client's own name for itself, of up to 64 characters, kept across reconnects."""
    sequence: int | None = None
    """Goes up with each new command under that key. With both, a command takes effect once,
    however often it is sent."""

    def __attrs_post_init__(self) -> None:
        command = require_command(self.command)
        number = command.to if isinstance(command, Move) else getattr(command, "centre", None)
        if number and abs(number) >= 2**53:
            raise OutOfRangeError("there is no such place or pile: the number is too large")
        object.__setattr__(self, "seen_version", require_int(self.seen_version, "seen_version"))
        object.__setattr__(self, "id", require_int(self.id, "id"))
        if (self.key is None) != (self.sequence is None):
            raise OutOfRangeError("give both a key and a sequence, or neither")
        if self.key is not None:
            object.__setattr__(self, "sequence", require_int(self.sequence, "sequence"))
            if len(require(self.key, str, "key", "a str")) > MAX_KEY_LENGTH:
                raise OutOfRangeError(f"a key holds at most {MAX_KEY_LENGTH} characters")


@final
@attrs.frozen
class Hello(_Message):
    """From a client: what it would like. It is answered by an update with the whole view."""

    events_only: bool = False
    """Leave the view out of later updates."""
    silence: float | None = None
    """Asks for a heartbeat: three beats in this many seconds, from 1 to 3,600. If the host hears
    nothing for so long, the connection counts as away until it is heard again."""
    facts: bool = False
    """Send each refusal with its `facts`."""

    def __attrs_post_init__(self) -> None:
        require_bool(self.events_only, "events_only")
        require_bool(self.facts, "facts")
        if self.silence is not None:
            least, most = SILENCE_RANGE
            if not least <= (silence := require_time(self.silence, "silence")) <= most:
                raise OutOfRangeError(f"silence must be from {least} to {most:,} seconds")
            object.__setattr__(self, "silence", silence)


@final
@attrs.frozen
class Beat(_Message):
    """A heartbeat from the host, or the client's answer to one."""


@final
@attrs.frozen
class Reply:
    """The answer to a command, inside an update for its sender alone."""

    id: int
    """The command's `id`."""
    refusal: Refusal | None
    """Why it was refused; `None` if it was accepted."""
    key: str | None = None
    """The command's `key`."""


@final
@attrs.frozen(kw_only=True)
class Update(_Message):
    """From the host: how the match stands, as one seat may know it.

    Its times are seconds from when it was made.
    """

    view: View | None = None
    """The whole view. A client that asked for events alone gets it only on joining."""
    events: tuple[SeenEvent, ...]
    """What came of one command, as this seat saw it. There may be none."""
    reply: Reply | None
    """The answer to a command that this connection sent."""
    present: tuple[bool, bool]
    """Whether each seat is there. A bot always is."""
    flip_in: float | None
    """When a countdown ends in a flip. Until then the view still lists the second call."""
    forfeit_in: float | None
    """When this seat forfeits, unless the match moves on."""
    seat: Seat | None = attrs.field()
    """Whose update it is; `None` for a watcher's."""
    version: int = attrs.field()
    """The version of the match, after these events."""
    number: int = 0
    """Goes up whenever everyone is told something. A lower one than before marks a stale update."""
    clocks: tuple[float | None, float | None] = (None, None)
    """When each seat forfeits, as far as this one may know. The other's is the time to a win."""
    waiting: bool = False
    """A seat has yet to be taken, so commands are refused."""
    paused: bool = False
    """The match is paused, so commands are refused and no clock runs."""
    resume_in: float | None = None
    """When the countdown ends that follows a pause."""
    useful_moves: tuple[Move, ...] = ()
    """The moves that lead somewhere, for hints."""
    unplayed: tuple[int, int] | None = None
    """How many cards each seat still had to play when the last round ended, if one has."""
    slapped_by: Seat | None = None
    """Who slapped at the end of the last round, if anyone has."""
    taken_by: tuple[Seat | None, Seat | None] = (None, None)
    """Who took the pile on each centre place at the end of the last round, if anyone has."""
    match_key: str | None = None
    """On joining, and only then: a text that differs from one match to the next."""
    traits: Traits | None = None
    """On joining, and only then: whether the rules have hands, moves, a slap or points."""
    fits: Mapping[str, str] | None = attrs.field(default=None, hash=False)
    """On joining, and only then: what fits on what. A centre card's rank letter gives the ranks
    that it takes, and its suit letter the suits, as in `{"7": "68", "h": "cdhs"}`."""

    @seat.default
    def _seat_of_the_view(self) -> Seat | None:
        return self.view.seat if self.view else None

    @version.default
    def _version_of_the_view(self) -> int:
        return self.view.version if self.view else 0


@final
@attrs.frozen
class Rejection(_Message):
    """From the host: a message never reached the rules. On the wire its `type` is `error`."""

    code: str
    """What is wrong, for a program: one of [these](../formats.md#messages), or a server's own."""
    message: str
    """What is wrong, in words."""
    id: int | None = None
    """The `id` of the command that this answers, if it answers one."""
    key: str | None = None
    """That command's `key`."""

    def __str__(self) -> str:
        return self.message


ClientMessage: TypeAlias = Submit | Hello | Beat
"""Anything that a client sends. Later releases may add to the union."""

HostMessage: TypeAlias = Update | Rejection | Beat
"""Anything that a host sends. Later releases may add to the union."""
