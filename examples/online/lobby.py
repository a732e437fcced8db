"""Which matches are in memory, and who gets which seat."""

import asyncio
import json
from collections.abc import Callable
from typing import TypedDict

from protocol import Create, Join, Rejected
from room import Member, Room
from store import Booking, Store

from spitcore import Rules, Seat, records
from spitcore.live import Host
from spitcore.records import Record

NO_SUCH_MATCH = ("no_such_match", "That match was called off, or is not on this server")
FULL = ("full", "The server is full: try again later")
MOST_MATCHES = 1000
MOST_PER_SEAT = 50  # Watchers count as a seat of their own, so they cannot crowd a player out.


class Settings(TypedDict):
    countdown: float
    time_limit: float
    max_hold: float


class Lobby:
    """A room stays in memory until its place is needed, so that joining again costs little."""

    def __init__(self, store: Store, settings: Settings) -> None:
        self._store = store
        self.settings = settings
        self._rooms: dict[str, Room] = {}  # The one entered longest ago comes first.
        self._loading: dict[str, asyncio.Task[None]] = {}

    async def enter(self, request: Create | Join, send: Callable[[str], None]) -> tuple[Room, int]:
        if isinstance(request, Create):
            room = self._create(request.rules, request.bot)
            place = room.booking.id, room.booking.token_a
            request = Join(*place, name=request.name, captions=request.captions)
        else:
            room = await self._find(request.match)
        booking, token = room.booking, request.token
        if token is not None:
            token = self._exchange(booking, token, request.secret)
        seat = None if token is None else booking.seat_of(token)
        if token is not None and seat is None:
            raise Rejected("bad_token", "That seat belongs to somebody else")
        if sum(member.seat is seat for member in room.members.values()) >= MOST_PER_SEAT:
            raise Rejected("full", "This match has no room for another connection")
        self._rooms[booking.id] = self._rooms.pop(booking.id)
        if seat and request.name:
            room.set_name(seat, request.name)
        joined = {
            "type": "joined",
            "match": booking.id,
            "seat": seat.name if seat else None,
            "token": token,
            "invite": booking.invite if seat is Seat.A else None,
            "bot": booking.bot,
        }
        send(json.dumps(joined))
        return room, room.enter(Member(seat, send, request.captions))

    async def rematch(self, room: Room, member: Member) -> Create | Join:
        """The way into the next match. Whoever asks first makes it, and so invites the other."""
        seat, last = member.seat, room.booking
        if seat is None or not room.game.outcome:
            raise Rejected("bad_request", "A rematch is for the players of a finished match")
        name, captions = room.narrator.names[seat], member.wants_captions
        if last.bot:
            return Create(room.game.rules, last.bot, name, captions)
        if (offer := self._store.offer(last.id)) is None:
            following = self._create(room.game.rules, None).booking
            self._store.add_offer(last.id, seat, following)
            room.announce_offer()
            return Join(following.id, following.token_a, None, name, captions)
        following = (await self._find(offer.match)).booking
        # With the old token as its secret, the invitation works again if an answer is lost.
        secret = (last.token_a, last.token_b)[seat]
        is_asker = seat is offer.asker
        token = following.token_a if is_asker else self._exchange(following, offer.invite, secret)
        if following.seat_of(token) is None:
            raise Rejected("bad_request", "The rematch has been taken up through its link")
        return Join(following.id, token, None, name, captions)

    def call_off(self, room: Room, seat: Seat | None) -> None:
        """Deletes a match for its maker, unless the invitation has been taken up."""
        if seat is not Seat.A or room.booking.invite is None or room.is_closed:
            return
        before = self._store.match_before(room.booking.id)
        self._store.delete(room.booking.id)
        self._rooms.pop(room.booking.id).close(*NO_SUCH_MATCH)
        self._announce_offer(before)

    def _exchange(self, booking: Booking, token: str, secret: str | None) -> str:
        was_invited = booking.is_invited(token)
        token = self._store.exchange(booking, token, secret)
        if was_invited:
            self._announce_offer(self._store.match_before(booking.id))
        return token

    def _announce_offer(self, match: str | None) -> None:
        if match in self._rooms:
            self._rooms[match].announce_offer()

    def _create(self, rules: Rules, bot: str | None) -> Room:
        self._make_space()
        record = Record.new(rules)
        booking = self._store.create(record, bot)
        return self._open(booking, self._host(record, booking))

    def _open(self, booking: Booking, host: Host) -> Room:
        self._rooms[booking.id] = Room(booking, host, self._store, self.settings["time_limit"])
        return self._rooms[booking.id]

    async def _find(self, match: str) -> Room:
        while (room := self._rooms.get(match)) is None or room.is_closed:
            if match not in self._loading:
                self._loading[match] = asyncio.create_task(self._load(match))
            await asyncio.shield(self._loading[match])
        return room

    async def _load(self, match: str) -> None:
        try:
            if (booking := self._store.booking(match)) is None:
                raise Rejected(*NO_SUCH_MATCH)
            self._rooms.pop(match, None)
            self._make_space()
            # A long record takes seconds to check, and other matches must go on meanwhile.
            pages = []
            for page in self._store.record(match):
                pages.append(page)
                await asyncio.sleep(0)
            record = await asyncio.to_thread(records.loads_record, "".join(pages))
            host = await asyncio.to_thread(self._host, record, booking)
            self._make_space()  # Again, since others may have come meanwhile.
            self._open(booking, host)
        finally:
            del self._loading[match]

    def _host(self, record: Record, booking: Booking) -> Host:
        bots = {Seat.B: booking.bot} if booking.bot else {}
        taken = [Seat.A] if booking.invite else [Seat.A, Seat.B]
        return Host(record, bots=bots, taken=taken, **self.settings)

    def _make_space(self) -> None:
        if len(self._rooms) >= MOST_MATCHES:
            empty = next((match for match, room in self._rooms.items() if not room.members), None)
            if empty is None:
                raise Rejected(*FULL)
            self._rooms.pop(empty).close(*FULL)
