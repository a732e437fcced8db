"""Creates and loads matches, and assigns each connection a seat.

visitor.py passes create, join and rematch requests to the server's one `Lobby`. The lobby checks
the token, and adds the connection to the match's `Room` (room.py). If the match is not in memory,
the lobby first loads it from the `Store` (store.py).
"""

import asyncio
import json
from collections.abc import Callable
from typing import TypedDict

from narrator import RematchStatus
from protocol import Create, Join, Rejected
from room import Member, Room
from store import Booking, Store

from spitcore import Rules, Seat, records
from spitcore.live import Host
from spitcore.records import Record

NO_SUCH_MATCH = ("no_such_match", "That match was called off, or is not on this server")
FULL = ("full", "The server is full: try again later")
MAX_MATCHES = 1000
# Spectators are counted separately, so they cannot use up a player's connections.
MAX_CONNECTIONS_PER_SEAT = 50


class Settings(TypedDict):
    """The timing options passed to every `Host`, in seconds."""

    countdown: float
    time_limit: float
    max_hold: float


class Lobby:
    """The matches that are in memory, each in its own `Room`.

    A room stays cached after its last member leaves, so that reconnecting is cheap. An empty room
    is evicted only when `MAX_MATCHES` has been reached and another room is needed.
    """

    def __init__(self, store: Store, settings: Settings) -> None:
        self._store = store
        self.settings = settings
        self._rooms: dict[str, Room] = {}  # Ordered from least to most recently entered.
        self._loading: dict[str, asyncio.Task[None]] = {}

    async def enter(self, request: Create | Join, send: Callable[[str], None]) -> tuple[Room, int]:
        """Adds a connection to a new or existing match, and sends it the `joined` message.

        Args:
            request: The match to create or join.
            send: A callback that sends JSON text to the connection.

        Returns:
            The room, and the connection's member ID in that room.

        Raises:
            Rejected: The match does not exist, the token is wrong, or the match or server is full.
        """
        if isinstance(request, Create):
            room = self._create(request.rules, request.bot)
            credentials = room.booking.id, room.booking.token_a
            request = Join(*credentials, name=request.name, captions=request.captions)
        else:
            room = await self._find(request.match)
        booking, token = room.booking, request.token
        if token is not None:
            token = self._store.exchange(booking, token, request.secret)
        seat = None if token is None else booking.seat_of(token)
        if token is not None and seat is None:
            raise Rejected("bad_token", "That seat belongs to somebody else")
        if sum(member.seat is seat for member in room.members.values()) >= MAX_CONNECTIONS_PER_SEAT:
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
        if seat and booking.bot:
            room.set_paused(seat, request.paused)
        self._announce_rematch(booking.id)  # So that the new member's first captions are right.
        send(json.dumps(joined))
        member_id = room.enter(Member(seat, send, request.captions))
        if room.game.outcome:  # The new member may be the player whom a rematch is waiting for.
            self._announce_rematch(booking.id)
        return room, member_id

    def leave(self, room: Room, member_id: int) -> None:
        """Removes a connection from its room."""
        room.leave(member_id)
        if room.game.outcome:
            self._announce_rematch(room.booking.id)

    async def rematch(self, room: Room, member: Member) -> Create | Join:
        """Returns the request that puts `member` in the rematch of a finished match.

        Between two people, the first to ask creates the new match and takes seat A. The other
        player is then offered seat B. If that match is over too, the result is its own rematch.

        Raises:
            Rejected: The member is a spectator, the match is not over, or somebody else has taken
                seat B through the invitation link.
        """
        seat, finished = member.seat, room.booking
        if seat is None or not room.game.outcome:
            raise Rejected("bad_request", "A rematch is for the players of a finished match")
        name, captions = room.narrator.names[seat], member.wants_captions
        while not finished.bot and (offer := self._store.offer(finished.id)):
            next_room = await self._find(offer.match)
            token = next_room.booking.token_a
            if seat is not offer.asker:
                # Using the old token as the secret lets the player retry if the response is lost.
                secret = (finished.token_a, finished.token_b)[seat]
                token = self._store.exchange(next_room.booking, offer.invite, secret)
            seat, finished = next_room.booking.seat_of(token), next_room.booking
            if seat is None and next_room.game.outcome:
                return Create(room.game.rules, None, name, captions)
            if seat is None:
                raise Rejected("bad_request", "The rematch has been taken up through its link")
            if not next_room.game.outcome:
                return Join(finished.id, token, None, name, captions)
        next_booking = self._create(room.game.rules, finished.bot).booking
        self._store.add_offer(finished.id, seat, next_booking)
        return Join(next_booking.id, next_booking.token_a, None, name, captions)

    def cancel(self, room: Room, seat: Seat | None) -> None:
        """Deletes a match if `seat` is its creator (seat A) and its invitation is still unused."""
        if seat is not Seat.A or room.booking.invite is None or room.is_closed:
            return
        previous = self._store.previous_match(room.booking.id)
        self._store.delete(room.booking.id)
        self._rooms.pop(room.booking.id).close(*NO_SUCH_MATCH)
        if previous:
            self._announce_rematch(previous)

    def _announce_rematch(self, match: str) -> None:
        """Updates the captions about rematches in a match, and in those before and after it."""
        offer = self._store.offer(match)
        for each in (self._store.previous_match(match), match, offer and offer.match):
            if each in self._rooms:
                self._rooms[each].announce(self._rematch_status(each))

    def _rematch_status(self, match: str) -> RematchStatus:
        if offer := self._store.offer(match):
            return RematchStatus(offer.asker) if offer.is_open else RematchStatus(match=offer.match)
        previous = self._store.previous_match(match)
        if previous and (offer := self._store.offer(previous)) and offer.is_open:
            members = self._rooms[previous].members.values() if previous in self._rooms else ()
            is_there = any(member.seat is offer.asker.other for member in members)
            return RematchStatus(is_invitee_gone=not is_there)
        return RematchStatus()

    def _create(self, rules: Rules, bot: str | None) -> Room:
        self._evict_if_full()
        record = Record.new(rules)
        booking = self._store.create(record, bot)
        return self._open(booking, self._new_host(record, booking))

    def _open(self, booking: Booking, host: Host) -> Room:
        self._rooms[booking.id] = Room(booking, host, self._store, self.settings["time_limit"])
        return self._rooms[booking.id]

    async def _find(self, match: str) -> Room:
        """Returns a match's room, loading it if necessary. Concurrent callers share one load."""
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
            self._evict_if_full()
            # Validating a long record takes seconds. Read it in chunks and parse it in a thread, so
            # that other matches keep running.
            chunks = []
            for chunk in self._store.record(match):
                chunks.append(chunk)
                await asyncio.sleep(0)
            record = await asyncio.to_thread(records.loads_record, "".join(chunks))
            host = await asyncio.to_thread(self._new_host, record, booking)
            self._evict_if_full()  # Other rooms may have opened during the load.
            self._open(booking, host)
        finally:
            del self._loading[match]

    def _new_host(self, record: Record, booking: Booking) -> Host:
        bots = {Seat.B: booking.bot} if booking.bot else {}
        taken = [Seat.A] if booking.invite else [Seat.A, Seat.B]
        return Host(
            record, bots=bots, taken=taken, match_id=booking.id, catch_up=False, **self.settings
        )

    def _evict_if_full(self) -> None:
        if len(self._rooms) >= MAX_MATCHES:
            empty = next((match for match, room in self._rooms.items() if not room.members), None)
            if empty is None:
                raise Rejected(*FULL)
            self._rooms.pop(empty).close(*FULL)
