"""One WebSocket: its limits, its queues, its heartbeat, and closing it."""

import asyncio
import contextlib
import time
from collections.abc import Callable, Coroutine
from typing import Any, NamedTuple

import attrs
from starlette.websockets import WebSocket, WebSocketDisconnect

from spitcore import Seat
from spitcore.live import Beat, Hello, Rejection, to_json
from spitcore.live._connections import Link
from spitcore.server._narrator import Narrator
from spitcore.server._protocol import Create, Join, Rejected, Rematch, Request, read_request
from spitcore.server._store import call_after

MAX_FRAME_BYTES = 16 * 1024
MAX_UNSENT_BYTES = 2**20
MAX_UNHANDLED = 256
BURST_SECONDS = 3
ENTRY_COST = 11  # Entering a match may load or deal it, and its members are told.
CLOSE_TIMEOUT = 1.0
STALL = 0.5
"""A heartbeat's timer that fires this late shows that the server stalled, and not the client."""
LATENCY_STEP = 0.002
"""A smaller change of latency is not worth an action of its own."""

_BEAT = to_json(Beat())

# Some ASGI servers allow only 1000, and 3000 to 4999.
_CLOSE_CODES = {"bad_origin": 4403, "bad_token": 4403, "no_such_match": 4404, "timed_out": 4408}
_CLOSE_CODES |= {"left": 1000, "too_large": 4413, "too_fast": 4429}
_TRY_AGAIN_LATER = 4503


@attrs.frozen
class Limits:
    """What each socket is allowed."""

    rate: float
    silence: float


class Arrival(NamedTuple):
    """A request, or `None` for a change of latency, and when it arrived."""

    request: Request | Rejection | None
    time: float


class Socket:
    """Reads and writes in its own tasks, so that a slow client or database delays nobody else."""

    def __init__(
        self, websocket: WebSocket, limits: Limits, narrator: Narrator, clock: Callable[[], float]
    ) -> None:
        self._websocket, self._limits = websocket, limits
        self._narrator, self._clock = narrator, clock
        self._inbox, self._outbox = asyncio.Queue[Arrival | None](), asyncio.Queue[str | int]()
        self._unsent_bytes = 0
        self._allowance = limits.rate * BURST_SECONDS
        self._closing: asyncio.Future[Rejected | None] = asyncio.get_running_loop().create_future()
        # A host's record of a player's connection has the whole heartbeat protocol.
        self._link = Link("socket", time.monotonic(), (Seat.A,), silence=limits.silence)
        self._link.schedule_beat(self._link.heard_at)
        self._timer = self._new_timer()
        self.round_trip: float | None = None

    async def run(self, serve: Callable[["Socket"], Coroutine[Any, Any, None]]) -> None:
        """Runs `serve` until either end closes the socket."""
        reading, writing, serving = map(
            asyncio.create_task, (self._read(), self._write(), serve(self))
        )
        for task in (reading, writing, serving):
            task.add_done_callback(lambda _: self.close())
        try:
            error = await self._closing
            reading.cancel()
            self._inbox.put_nowait(None)
            await asyncio.wait([serving], timeout=CLOSE_TIMEOUT)  # What has arrived still counts.
            if error:
                self._outbox.put_nowait(self._narrator.error(error))
            self._outbox.put_nowait(
                _CLOSE_CODES.get(error.code, _TRY_AGAIN_LATER) if error else 1000
            )
            await asyncio.wait([writing], timeout=CLOSE_TIMEOUT)
        finally:
            self._timer.cancel()
            for task in (reading, writing, serving):
                task.cancel()
        for task in (reading, writing, serving):
            if task.done() and not task.cancelled():
                task.result()  # A bug here goes to the ASGI server's log.

    async def receive(self) -> Arrival | None:
        """Returns the next request, or `None` once the socket has closed."""
        if not self._inbox.empty():
            await asyncio.sleep(0)  # A backlog here must not starve the other sockets.
        return await self._inbox.get()

    def send(self, text: str) -> None:
        """Queues a message, or closes the socket if the client has stopped reading."""
        self._unsent_bytes += len(text)
        if self._unsent_bytes > MAX_UNSENT_BYTES:
            self.close(Rejected("timed_out"))
        else:
            self._outbox.put_nowait(text)

    def close(self, error: Rejected | None = None) -> None:
        """Closes the socket after what is queued, and after sending the error if there is one."""
        if not self._closing.done():
            self._closing.set_result(error)

    async def _write(self) -> None:
        with contextlib.suppress(WebSocketDisconnect, OSError, RuntimeError):  # It has gone.
            while isinstance(item := await self._outbox.get(), str):
                await self._websocket.send_text(item)
                self._unsent_bytes -= len(item)
            await self._websocket.close(item)

    async def _read(self) -> None:
        while (frame := await self._websocket.receive())["type"] == "websocket.receive":
            arrived, now = self._clock(), time.monotonic()
            text = frame.get("text") or frame.get("bytes") or ""
            request = read_request(text)
            if len(text) > MAX_FRAME_BYTES:
                self.close(Rejected("too_large", str(request)))
                return
            cost = ENTRY_COST if isinstance(request, Create | Join | Rematch) else 1
            if not self._spend(cost, now) or self._inbox.qsize() >= MAX_UNHANDLED:
                self.close(Rejected("too_fast"))
                return
            self._link.on_message(now)
            if isinstance(request, Beat):
                self._on_beat(now, arrived)
                continue
            if isinstance(request, Hello):
                self._on_hello(request, now)
            self._inbox.put_nowait(Arrival(request, arrived))

    def _spend(self, cost: int, now: float) -> bool:
        """Charges a message to a token bucket, and returns whether it is within the limit."""
        rate, earned = self._limits.rate, (now - self._link.heard_at) * self._limits.rate
        self._allowance = min(self._allowance + earned, rate * BURST_SECONDS) - cost
        return self._allowance >= 0

    def _on_hello(self, hello: Hello, now: float) -> None:
        silence = min(hello.silence or self._limits.silence, self._limits.silence)
        self._link.apply_options(attrs.evolve(hello, silence=silence), now)
        self._link.start_measuring(now)
        self._set_timer()

    def _on_beat(self, now: float, arrived: float) -> None:
        self._link.on_beat_answered(now)
        self._set_timer()
        seconds, before = self._link.round_trip, self.round_trip
        if seconds is not None and (before is None or abs(seconds - before) >= LATENCY_STEP):
            self.round_trip = seconds
            self._inbox.put_nowait(Arrival(None, arrived))

    def _set_timer(self) -> None:
        self._timer.cancel()
        self._timer = self._new_timer()

    def _new_timer(self) -> asyncio.TimerHandle:
        due = self._link.next_deadline
        assert due is not None
        return call_after(due - time.monotonic(), self._tick, due)

    def _tick(self, due: float) -> None:
        link, now = self._link, time.monotonic()
        if now > due + STALL:
            link.skip(link.heard_at, now)
        if link.silent_at is not None and link.silent_at <= now:
            self.close(Rejected("timed_out"))
            return
        link.schedule_beat(now)
        if link.lag:
            link.lag.on_sent(now)
        self.send(_BEAT)
        self._set_timer()
