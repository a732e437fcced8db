"""The public `Server`: its arguments, its routes, and the methods for a user's own routes."""

import asyncio
import contextlib
import os
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import final
from urllib.parse import urlsplit

import attrs

try:
    from starlette.applications import Starlette
except ImportError as error:
    raise ImportError('spitcore.server needs Starlette: install "spitcore[server]"') from error
from starlette.routing import BaseRoute, Mount, WebSocketRoute
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketState

from spitcore import Game, OutOfRangeError, Rules, Seat
from spitcore._model.arguments import (
    require,
    require_bool,
    require_duration,
    require_int,
    wrong_type,
)
from spitcore._model.seats import require_seat, require_viewer
from spitcore.live import Hello, Host
from spitcore.records import Record
from spitcore.records._record import as_record
from spitcore.server._booking import Booking, random_token
from spitcore.server._files import WebFiles
from spitcore.server._narrator import Narrator
from spitcore.server._protocol import Join, Rejected
from spitcore.server._room import COUNTDOWN, Result, Room, Settings
from spitcore.server._session import Session
from spitcore.server._socket import Limits, Socket
from spitcore.server._sqlite import SqliteStore
from spitcore.server._store import Store

MIN_RATE = 10


@final
class Server:
    """Hosts matches over WebSockets, with a lobby, and stores them in SQLite or PostgreSQL.

    It is an ASGI application. Mount it in FastAPI or Starlette, or give it to uvicorn. It serves
    [the lobby and the matches](../protocol.md#the-lobby) at `/socket`, and the JavaScript client
    under `/js/`. It opens its database on first use. Use it from one event loop at a time.

    Examples:
        >>> import asyncio
        >>> async def main():
        ...     server = Server("matches.sqlite3")
        ...     match, tokens = await server.create(Rules.speed(), names=("Ann", "Bo"))
        ...     print((await server.record(match)).names)
        ...     await server.close()
        >>> asyncio.run(main())
        ('Ann', 'Bo')
    """

    def __init__(
        self,
        database: str | os.PathLike[str],
        *,
        page: str | os.PathLike[str] | None = None,
        lobby: bool = True,
        origins: Iterable[str] = (),
        on_finished: Callable[[Result], object] | None = None,
        templates: Mapping[str, str] = MappingProxyType({}),
        plural: Callable[[float], str] | None = None,
        countdown: float = COUNTDOWN,
        time_limit: float | None = 120,
        max_hold: float = 0.25,
        rate: float = 30,
        silence: float = 60,
        max_connections: int = 8,
        max_spectators: int = 50,
        max_matches: int = 1000,
    ) -> None:
        """Creates a server, which keeps its matches in a database.

        Args:
            database: The path of an SQLite file, for one process. Or a URL that begins with
                `postgresql://`, for [any number of workers](../guides/postgresql.md).
            page: A folder of web files to serve at `/`. Other kinds of file in it are not served.
            lobby: Whether to serve `/socket`, where anyone can create a match under any name, or
                watch one. Turn it off if only your own routes may do those things.
            origins: The addresses of other sites whose pages may connect, such as your public
                address if a proxy changes the `Host` header. The server's own pages always may.
            on_finished: A function or coroutine function, called with each `Result` after it has
                been committed. An error in it is logged. A crash, or a lost connection to the
                database, can [lose the call](../guides/fastapi.md#results) but not the result.
            templates: Replacements for the server's [text](../guides/words.md#your-own-words).
            plural: The plural rule of your templates' language, as for `Words`.
            countdown: The seconds from the second call of "spit", or from `resume`, until play.
            time_limit: The seconds for which a player may be away or idle before they
                [forfeit](../guides/forfeits.md) to another person. `None` means no limit.
            max_hold: The most seconds for which a command is delayed to make a
                [race fair](../guides/fair-races.md).
            rate: The messages that a socket may send in a second, on average. At least 10.
            silence: The most seconds, from 1 to 3,600, for which a socket may send nothing.
            max_connections: The most sockets that each seat of a match may have.
            max_spectators: The most spectators that a match may have.
            max_matches: The most matches that the process keeps in memory.

        Raises:
            OutOfRangeError: A number is outside its range, or an origin is not an address.
        """
        # These raise the library's usual errors for a bad timing, and do so before any match.
        Host(Game.new(), countdown=countdown, time_limit=time_limit, max_hold=max_hold)
        Hello(silence=require_duration(silence, "silence"))
        if require_duration(rate, "rate") < MIN_RATE:
            raise OutOfRangeError(f"rate must be at least {MIN_RATE}")
        if isinstance(origins, str):
            raise wrong_type("origins", 'a list, such as ["https://spit.example.org"]', origins)
        if not (on_finished is None or callable(on_finished)):
            raise wrong_type("on_finished", "a function", on_finished)
        self._origins, self._limits = {*map(_origin_of, origins)}, Limits(rate, silence)
        settings = Settings(
            Narrator(templates, plural),
            countdown,
            time_limit,
            max_hold,
            _require_count(max_connections, "max_connections", 1),
            _require_count(max_spectators, "max_spectators", 0),
        )
        max_matches = _require_count(max_matches, "max_matches", 1)
        self._store = _store_class(database)(database, settings, max_matches, on_finished)
        self._sockets: dict[Socket, asyncio.Event] = {}
        routes: list[BaseRoute] = [
            *([WebSocketRoute("/socket", self._serve)] if require_bool(lobby, "lobby") else []),
            WebSocketRoute("/{path:path}", WebSocket.close),
            Mount("/js", WebFiles(packages=[("spitcore", "js")])),
        ]
        routes += [] if page is None else [Mount("/", WebFiles(directory=page, html=True))]
        self._app = Starlette(routes=routes, lifespan=self._lifespan)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Handles one ASGI connection."""
        await self._app(scope, receive, send)

    async def create(
        self,
        rules: Rules | Game | Record = Rules.classic(),
        *,
        bot: str | None = None,
        names: tuple[str | None, str | None] | None = None,
        tags: Mapping[str, str] | None = None,
        taken: Iterable[Seat] = (),
        rematch: bool = False,
    ) -> tuple[str, tuple[str | None, str | None]]:
        """Creates and stores a match, for players whom your own code has chosen.

        Args:
            rules: The rules for a new deal, or a `Game` or `Record` to continue.
            bot: One of `Host.LEVELS`, to play seat B.
            names: The name to show for each seat.
            tags: Your own data, such as the players' IDs, to keep in the record and in a rematch.
            taken: The seats that count as joined already. Pass both in a tournament, so that a
                player's time limit starts when the other arrives. By default it waits for both.
            rematch: Whether the players may play again. Each rematch has its own ID and `Result`.

        Returns:
            The match's ID, and each seat's secret token, which is `None` for a bot. Pass the ID to
                `play`, or give a client the ID and its token so that it can join at `/socket`.

        Raises:
            LiveError: There is no such bot, the server is full, or the database has failed.
        """
        record = as_record(Game.new(rules) if isinstance(rules, Rules) else rules)
        if record.times is None:  # Whatever the game was, its commands are timed from now on.
            record = attrs.evolve(record, times=tuple(None for _ in record.game.steps()))
        record = attrs.evolve(record, names=names or record.names, tags=tags or record.tags)
        attrs.evolve(record, tags={**record.tags, "called_off": "true"})  # That must fit too.
        tokens = random_token(), None if bot else random_token()
        booking = Booking(
            random_token(),
            tokens,
            bot,
            taken=tuple(seat for seat in map(require_seat, taken) if tokens[seat]),
            names=record.names,
            allows_rematch=require_bool(rematch, "rematch"),
        )
        await self._store.create(Room.new(self._store.settings, booking, record))
        return booking.match, tokens

    async def play(self, websocket: WebSocket, match: str, seat: Seat | None) -> None:
        """Serves one socket from your own route, and returns when it has closed.

        Call this after your own check of who the user is. It accepts the socket, and applies the
        same limits and check of `Origin` as `/socket`. If the match cannot be joined, the client
        receives an error and the socket is closed.

        Args:
            websocket: The route's WebSocket, from FastAPI or Starlette.
            match: The ID of the match. If it has had a rematch, the socket joins the latest.
            seat: The user's seat; `None` for a spectator.
        """
        request = Join(require(match, str, "match", "a str"), captions=True)
        await self._serve(websocket, request, require_viewer(seat))

    async def record(self, match: str) -> Record:
        """Returns a stored match, finished or not, with its names, tags and times.

        It has the hidden cards and the seed, so never send it to a player during the match. If the
        match was called off, it has the tag `called_off`, and its forfeit is nobody's loss.

        Raises:
            LiveError: There is no such match, or the database has failed.
        """
        return await self._store.record(require(match, str, "match", "a str"))

    async def delete(self, match: str) -> None:
        """Deletes a stored match, if it exists. Anyone who is in it receives `no_such_match`.

        Raises:
            LiveError: The database has failed.
        """
        await self._store.delete(require(match, str, "match", "a str"))

    async def close(self) -> None:
        """Closes the sockets, finishes writing, and closes the database.

        Nothing acknowledged is lost without this. A server that runs alone calls it on shutdown.
        """
        for socket in self._sockets:
            socket.close(Rejected("closing"))
        await asyncio.gather(*(has_closed.wait() for has_closed in self._sockets.values()))
        await self._store.close()

    @contextlib.asynccontextmanager
    async def _lifespan(self, _app: Starlette) -> AsyncIterator[None]:
        await self._store.open()
        yield
        await self.close()

    async def _serve(
        self, websocket: WebSocket, first: Join | None = None, seat: Seat | None = None
    ) -> None:
        async def serve(socket: Socket) -> None:
            # A browser lets any site open a socket, with the user's cookies.
            own = [f"{scheme}://{websocket.headers.get('host')}" for scheme in ("http", "https")]
            if websocket.headers.get("origin") in (None, *own, *self._origins):
                await Session(socket, self._store, has_lobby=first is None).run(first, seat)
            else:
                socket.close(Rejected("bad_origin", _BAD_ORIGIN))

        if websocket.application_state is WebSocketState.CONNECTING:
            await websocket.accept()
        socket = Socket(websocket, self._limits, self._store.settings.narrator, self._store.now)
        self._sockets[socket] = asyncio.Event()
        try:
            await socket.run(serve)
        finally:
            self._sockets.pop(socket).set()


_BAD_ORIGIN = "This page's address is not one of the server's origins"


def is_postgresql(database: str | os.PathLike[str]) -> bool:
    """Returns whether a server's `database` is a PostgreSQL URL, and not a path."""
    return isinstance(database, str) and database.startswith(("postgresql://", "postgres://"))


def _store_class(database: str | os.PathLike[str]) -> Callable[..., Store]:
    if is_postgresql(database):
        try:
            from spitcore.server._postgres import PostgresStore
        except ImportError as error:
            raise ImportError('PostgreSQL needs psycopg: install "spitcore[postgres]"') from error
        return PostgresStore
    if "://" in os.fspath(database) or os.fspath(database) in ("", ":memory:"):
        raise OutOfRangeError("database must be the path of a file, or a postgresql:// URL")
    return lambda path, *options: SqliteStore(Path(path), *options)


def _origin_of(address: str) -> str:
    """Returns the `Origin` header that a browser sends from a page at an address."""
    url = urlsplit(address.lower())
    default_port = {"http": ":80", "https": ":443"}.get(url.scheme)
    if not (url.scheme and url.hostname):
        raise OutOfRangeError(
            f"an origin is an address such as https://spit.example.org, not {address!r}"
        )
    return f"{url.scheme}://{url.netloc.removesuffix(default_port or '')}"


def _require_count(value: int, name: str, least: int) -> int:
    if require_int(value, name) < least:
        raise OutOfRangeError(f"{name} must be at least {least}")
    return value
