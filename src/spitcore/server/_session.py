"""One socket's requests: the lobby answers some, and the rest become actions on a room."""

import contextlib

import attrs

from spitcore import Seat
from spitcore.live import Hello, Rejection, Submit, to_json
from spitcore.live._wire import reject_unjoined
from spitcore.records import Record
from spitcore.server._booking import Booking, random_token
from spitcore.server._protocol import Create, Describe, Join, Leave, Rejected, RoomRequest
from spitcore.server._room import REMOVED, Room
from spitcore.server._socket import Arrival, Socket
from spitcore.server._store import Store


@attrs.define
class _Membership:
    room: str
    connection: str
    seat: Seat | None = None
    is_playing: bool = True


class Session:
    """Serves one socket, which is in at most one room at a time."""

    def __init__(self, socket: Socket, store: Store, *, has_lobby: bool) -> None:
        self._socket, self._store, self._has_lobby = socket, store, has_lobby
        self._narrator = store.settings.narrator
        self._membership: _Membership | None = None
        self._was_removed = False

    async def run(self, first: Join | None = None, seat: Seat | None = None) -> None:
        """Handles requests until the socket closes. Without a lobby, it joins `first` in `seat`."""
        try:
            if first:
                await self._enter(first, seat)
            else:
                self._socket.send(self._narrator.menu(friends=True))
            while arrival := await self._socket.receive():
                await self._handle(arrival)
        except Rejected as error:
            self._socket.close(error)
        finally:
            self._disconnect()

    async def _handle(self, arrival: Arrival) -> None:
        self._was_removed = False
        try:
            await self._dispatch(arrival)
        except Rejected as error:
            if self._was_removed:  # The room has sent its members the reason.
                return
            if error.code == "store_failed":  # Messages may have been lost, so it must join again.
                self._disconnect()
            if not (self._has_lobby or self._membership):
                raise
            self._socket.send(self._narrator.error(error))

    async def _dispatch(self, arrival: Arrival) -> None:
        match request := arrival.request:
            case Rejection():
                self._socket.send(to_json(request))
            case Describe(rules, against_bot):
                time_limit = None if against_bot else self._store.settings.time_limit
                self._socket.send(self._narrator.description(rules, time_limit))
            case Create() | Join() if not self._has_lobby:
                raise Rejected("bad_request", "This socket is for one match, and has no lobby")
            case Create():
                await self._enter(await self._create(request))
            case Join():
                await self._enter(request)
            case Leave():
                with contextlib.suppress(Rejected):
                    await self._tell_room(request, arrival.time)
                self._disconnect()
                if not self._has_lobby:
                    raise Rejected("left")  # Or the client would reconnect.
                self._socket.send(self._narrator.menu(friends=True))
            case _:
                await self._tell_room(request, arrival.time)

    async def _create(self, request: Create) -> Join:
        self._disconnect()
        match, token, names = random_token(), random_token(), (request.name, None)
        invite = None if request.bot else random_token()
        booking = Booking(match, (token, None), request.bot, invite, (Seat.A,), names)
        record = Record.new(request.rules, names=names)
        await self._store.create(Room.new(self._store.settings, booking, record))
        return Join(match, token, captions=request.captions)

    async def _enter(self, request: Join, seat: Seat | None = None) -> None:
        self._disconnect()
        room_id = await self._store.find(request.match)
        connection = await self._store.connect(self._on_message)
        self._membership = member = _Membership(room_id, connection)
        try:
            member.seat = await self._store.apply(
                room_id,
                lambda room, now: room.enter(connection, request, seat, now),
                sender="player" if request.token or seat else None,
            )
        except Rejected:
            self._disconnect()
            raise
        if self._socket.round_trip is not None:
            await self._tell_room(None, self._store.now())

    async def _tell_room(self, request: RoomRequest | None, arrived: float) -> None:
        member, round_trip = self._membership, self._socket.round_trip
        if member and (request or member.is_playing):
            member.is_playing = await self._store.apply(
                member.room,
                lambda room, now: room.receive(member.connection, request, round_trip, now),
                arrived,
                member.seat,
            )
        elif isinstance(request, Submit):
            self._socket.send(to_json(reject_unjoined(request)))
        elif request and not isinstance(request, Hello):  # Outside a match, that starts heartbeats.
            raise Rejected("no_match", "Create or join a match first")

    def _on_message(self, text: str) -> None:
        if text != REMOVED:
            self._socket.send(text)
            return
        self._was_removed = True
        self._disconnect()
        if not self._has_lobby:
            self._socket.close()

    def _disconnect(self) -> None:
        if member := self._membership:
            self._membership = None
            self._store.disconnect(member.room, member.connection)
