"""A room: one `Host`, with its seats, members, pause, rematch and captions. It does no I/O.

Each method takes the time, and adds what to store and what to send to the room's `Changes`.
"""

import json
import logging
from collections.abc import Mapping
from typing import Any, final

import attrs

from spitcore import Resign, Seat, records
from spitcore.live import Hello, Host, Line, Submit
from spitcore.live._bots import Bots
from spitcore.live._lag import MAX_SAMPLES
from spitcore.records import Record
from spitcore.server._booking import Booking, random_token
from spitcore.server._narrator import Names, Narrator, has_begun, is_called_off
from spitcore.server._protocol import Join, Leave, Pause, Rejected, Rematch, RoomRequest

logger = logging.getLogger("spitcore.server")

COUNTDOWN = 0.9
REMOVED = ""
"""Sent in place of a message, to tell a connection that it is no longer in the room."""


@final
@attrs.frozen
class Result:
    """How a match ended, as a `Server` passes it to `on_finished`."""

    match: str
    """The match's ID."""
    winner: Seat | None
    """The seat that won; `None` if the match was called off before its first flip."""
    absent: Seat | None
    """The seat that was away or idle, if the match was called off; otherwise `None`."""
    record: Record = attrs.field(repr=False)
    """The whole match, with its names and tags. It has the hidden cards and the seed."""


def annotated(record: Record, names: Names) -> Record:
    """Returns a record with the players' latest names, and a tag if it was called off."""
    called_off = {"called_off": "true"} if is_called_off(record.game) else {}
    return attrs.evolve(record, names=names, tags={**record.tags, **called_off})


@attrs.frozen
class Settings:
    """What all of a server's rooms have in common."""

    narrator: Narrator
    countdown: float
    time_limit: float | None
    max_hold: float
    max_connections: int
    max_spectators: int


@attrs.define
class Changes:
    """What a room's actions have produced. Send nothing until the rest has been committed."""

    booking: Booking | None = None
    lines: list[tuple[str, int, str]] = attrs.Factory(list)
    """Each new line of a record, after its match's ID and version. A header has version 0."""
    deleted: str | None = None
    """The ID of the room's current match, if it and the room are to be deleted."""
    sends: list[tuple[str, str]] = attrs.Factory(list)
    """Each connection and its JSON text, or `REMOVED`, in order."""
    results: list[Result] = attrs.Factory(list)


@attrs.define
class Member:
    """One connection to a room. The field names are keys in a stored snapshot."""

    seat: Seat | None = attrs.field(converter=attrs.converters.optional(Seat))
    has_token: bool
    wants_captions: bool
    round_trip: float | None = None
    wants_rematch: bool = False


class Room:
    """Two seats and their spectators, through a match and its rematches."""

    def __init__(
        self,
        settings: Settings,
        booking: Booking,
        record: Record,
        snapshot: Mapping[str, Any] | None = None,
    ) -> None:
        """Opens a stored room. Without a snapshot it has no members, and its clocks are full."""
        self._settings, self._narrator, self.booking = settings, settings.narrator, booking
        self.host = Host.restore(record, snapshot["host"]) if snapshot else self._new_host(record)
        saved = snapshot["members"] if snapshot else {}
        self.members = {connection: Member(**each) for connection, each in saved.items()}
        self._changes, self._is_deleted = Changes(), False
        self._captions_key = self._get_captions_key()
        self._statistics: object = None

    @staticmethod
    def new(settings: Settings, booking: Booking, record: Record) -> "Room":
        """Returns a room whose booking and record have yet to be stored."""
        room = Room(settings, booking, record)
        room._changes = Changes(booking, [(booking.match, 0, records.dumps(record))])
        return room

    def snapshot(self) -> str:
        """Returns the state that is in neither the booking nor the record, as JSON."""
        members = {connection: attrs.asdict(each) for connection, each in self.members.items()}
        return json.dumps({"host": self.host.snapshot(), "members": members})

    @property
    def next_deadline(self) -> float | None:
        """The time at which to call `advance` next."""
        return None if self._is_deleted else self.host.next_deadline

    @property
    def slowest_player(self) -> str | None:
        """The seated connection with the most latency, if any."""
        lags = {name: each.round_trip or 0 for name, each in self.members.items() if each.seat}
        return max(lags, key=lags.__getitem__, default=None)

    def take_changes(self) -> Changes:
        """Returns what has been produced since the previous call."""
        changes, self._changes = self._changes, Changes()
        return changes

    def enter(self, connection: str, request: Join, seat: Seat | None, now: float) -> Seat | None:
        """Adds a connection, and returns its seat: the one that its token grants, or `seat`."""
        booking = self.booking
        if self._is_deleted:
            raise Rejected("no_such_match")
        if request.token is not None:
            booking, seat = booking.redeem(request.token, request.secret)
        elif booking.bot and seat is Seat.B:
            raise Rejected("bad_token")
        limit = self._settings.max_connections if seat else self._settings.max_spectators
        if sum(each.seat is seat for each in self.members.values()) >= limit:
            raise Rejected("full.match")
        if seat:
            name = request.name or booking.names[seat]
            booking = attrs.evolve(
                booking,
                names=(name, booking.names[1]) if seat is Seat.A else (booking.names[0], name),
                taken=tuple(sorted({*booking.taken, seat})),
                # A pause that the player asked for outlasts a reconnect, unless the client ends it.
                is_paused=booking.is_paused and request.paused is not False,
            )
            self._rebook(booking)
        if booking.is_paused or (seat and booking.bot and request.paused):
            self.host.pause(now)
        elif seat and booking.bot:
            self.host.resume(now)
        self.members[connection] = Member(seat, request.token is not None, request.captions)
        self._join(connection, now)
        self.advance(now, newcomer=connection)
        return seat

    def leave(self, connection: str, now: float) -> None:
        """Removes a connection, if it is a member. Its offer of a rematch lapses."""
        if self.members.pop(connection, None):
            self.host.leave(connection, now)
            self.advance(now)

    def receive(
        self, connection: str, request: RoomRequest | None, round_trip: float | None, now: float
    ) -> bool:
        """Handles a member's request and latest latency. Returns whether that latency matters."""
        if (member := self.members.get(connection)) is None:  # It has yet to learn that it is out.
            raise Rejected("store_failed")
        if request is None and self.host.game.outcome:
            return False
        match request:
            case Pause(paused):
                self._set_paused(member, paused, now)
            case Rematch():
                self._ask_for_rematch(member, now)
            case Leave(cancel):
                self._leave_on_purpose(connection, member.seat, cancel, now)
                return False
        if round_trip not in (None, member.round_trip):
            member.round_trip = round_trip
            self._report_round_trip(connection)
        if isinstance(request, Hello):  # The socket runs the heartbeat, and not the host.
            self.host.receive(connection, attrs.evolve(request, silence=None), now)
        elif isinstance(request, Submit):
            if member.seat and request.command == Resign(member.seat):
                self._call_off_if_deserted(member.seat, now)
            self.host.receive(connection, request, now)
        self.advance(now)
        return member.seat is not None and not self.host.game.outcome

    def delete(self) -> None:
        """Removes every member, and has the room deleted with its current match."""
        error = self._narrator.error(Rejected("no_such_match"))
        self._changes.sends += [(each, text) for each in self.members for text in (error, REMOVED)]
        self._changes.deleted, self._is_deleted, self.members = self.booking.match, True, {}

    def skip_downtime(self, now: float) -> None:
        """Makes the time since the previous action count for nothing."""
        host = self.host
        stays_paused = host.paused and host.resume_at is None
        host.pause(now if host.now is None else host.now)
        (host.pause if stays_paused else host.resume)(now)
        self.advance(now)

    def advance(self, now: float, newcomer: str | None = None) -> None:
        """Processes whatever is due."""
        host, changes, was_over = self.host, self._changes, self.host.game.outcome
        try:
            outputs = host.advance(now)
        except Exception:  # Only a bot can cause this, and the second call does not raise.
            logger.exception("A bot failed, and will be asked again")
            outputs = host.advance(now)
        names = self._names()
        for output in outputs:
            if isinstance(output, Line):
                changes.lines.append((self.booking.match, output.version, output.text))
            else:
                reader = self.members[output.connection].seat
                text = self._narrator.render(output.message, names, reader)
                changes.sends.append((output.connection, text))
        if (outcome := host.game.outcome) and not was_over:
            absent = outcome.winner.other if is_called_off(host.game) else None
            record = annotated(host.record, self.booking.names)
            winner = None if absent else outcome.winner
            changes.results.append(Result(self.booking.match, winner, absent, record))
        if (key := self._get_captions_key()) != self._captions_key:
            self._captions_key = key
            self._send_captions(self.members)
        elif newcomer:
            self._send_captions({newcomer: self.members[newcomer]})

    def _new_host(self, record: Record, bots: Bots | None = None) -> Host:
        settings, booking = self._settings, self.booking
        return Host(
            record,
            bots=bots or ({Seat.B: booking.bot} if booking.bot else {}),
            countdown=settings.countdown,
            time_limit=settings.time_limit,
            max_hold=settings.max_hold,
            taken=booking.taken,
            match_id=booking.match,
            measure_lag=False,
            catch_up=False,
        )

    def _rebook(self, booking: Booking) -> None:
        if booking != self.booking:
            self.booking = self._changes.booking = booking

    def _names(self) -> Names:
        return self._narrator.names(self.booking.names, self.booking.bot)

    def _join(self, connection: str, now: float) -> None:
        member, booking = self.members[connection], self.booking
        joined = {
            "type": "joined",
            "match": booking.match,
            "seat": member.seat and member.seat.name,
            "token": booking.tokens[member.seat] if member.seat and member.has_token else None,
            "invite": booking.invite if member.seat is Seat.A else None,
            "bot": booking.bot,
        }
        self._changes.sends.append((connection, json.dumps(joined)))
        self.host.join(connection, member.seat, now)
        self._report_round_trip(connection)

    def _report_round_trip(self, connection: str) -> None:
        if (seconds := self.members[connection].round_trip) is not None:
            for _ in range(MAX_SAMPLES):  # It is a median already, so it replaces every sample.
                self.host.add_round_trip(connection, seconds)

    def _set_paused(self, member: Member, paused: bool, now: float) -> None:
        if not (member.seat and self.booking.bot):
            raise Rejected("bad_request", "Only a player against a bot can pause or resume")
        self._rebook(attrs.evolve(self.booking, is_paused=paused))
        (self.host.pause if paused else self.host.resume)(now)

    def _leave_on_purpose(
        self, connection: str, seat: Seat | None, cancel: bool, now: float
    ) -> None:
        if seat:
            self._call_off_if_deserted(seat, now)
        self.leave(connection, now)
        if cancel and seat is Seat.A and self.booking.invite:
            self.delete()

    def _call_off_if_deserted(self, seat: Seat, now: float) -> None:
        """Calls the match off if it has yet to begin, and the seat's opponent is away."""
        self.advance(now)  # A flip may be due.
        is_away = seat.other not in {each.seat for each in self.members.values()}
        if is_away and seat.other in self.booking.taken and not has_begun(self.host.game):
            self.host.forfeit(seat.other, now)

    def _rematch_offers(self) -> set[Seat | None]:
        return {each.seat for each in self.members.values() if each.wants_rematch}

    def _ask_for_rematch(self, member: Member, now: float) -> None:
        finished = self.host.record
        if not self.booking.allows_rematch:
            raise Rejected("bad_request", "This match has no rematch")
        if member.seat is None or not finished.game.outcome:
            raise Rejected("bad_request", "A rematch is for the players of a finished match")
        member.wants_rematch = True
        if self.booking.bot or len(self._rematch_offers()) == len(Seat):
            self._rebook(attrs.evolve(self.booking, match=random_token(), is_paused=False))
            record = Record.new(finished.game.rules, names=self.booking.names, tags=finished.tags)
            self._changes.lines.append((self.booking.match, 0, records.dumps(record)))
            self.host, self._statistics = self._new_host(record, self.host.bots), None
            # Players first, so that the spectators' first update has both of them present.
            for connection in sorted(self.members, key=lambda each: not self.members[each].seat):
                self.members[connection].wants_rematch = False
                self._join(connection, now)

    def _get_captions_key(self) -> object:
        """Returns a value that changes whenever the captions do, and is much cheaper to compute."""
        table, booking = self.host.game.table, self.booking
        ended = table.last_round, table.outcome and self._rematch_offers()
        stakes = not all(table.centre) and [not side.spit for side in table.sides]
        centre = any(table.centre), table.named_card, stakes
        return booking.match, booking.names, table.round, centre, ended

    def _send_captions(self, members: Mapping[str, Member]) -> None:
        readers = {name: each.seat for name, each in members.items() if each.wants_captions}
        texts = {seat: self._captions(seat) for seat in {*readers.values()}}
        self._changes.sends += [(connection, texts[seat]) for connection, seat in readers.items()]

    def _captions(self, reader: Seat | None) -> str:
        game, booking = self.host.game, self.booking
        if game.outcome and self._statistics is None:
            self._statistics = self._narrator.statistics(self.host.record)
        time_limit = None if booking.bot else self._settings.time_limit
        fields = self._narrator.captions(game, self._names(), reader, time_limit) | {
            "statistics": self._statistics,
            "can_rematch": booking.allows_rematch,
            "rematch_by": next((seat.name for seat in self._rematch_offers() if seat), None),
        }
        return json.dumps({"type": "captions", **fields})
