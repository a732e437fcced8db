"""The lobby's protocol for one person against a bot, with no sockets and no database."""

import hashlib
import time
from collections.abc import Callable
from typing import final

from spitcore import records
from spitcore.live import Rejection, to_json
from spitcore.records import Record, RecordError
from spitcore.server._booking import Booking
from spitcore.server._narrator import Narrator
from spitcore.server._protocol import Create, Describe, Join, Leave, Rejected, read_request
from spitcore.server._room import COUNTDOWN, Room, Settings

_TOKEN = "solo"


@final
class Solo:
    """Answers a page as a `Server` would, for one person against a bot, within the same process.

    Use it to run your page with no server, such as in a browser under Pyodide. It needs no extra.
    It keeps one match, and a `join` with any ID continues that one, under its own ID.

    Examples:
        >>> import json
        >>> messages = []
        >>> solo = Solo(messages.append, save=lambda text: None)
        >>> solo.receive('{"type":"create","rules":{"type":"rules","name":"speed"},"bot":"easy"}')
        >>> seconds = solo.advance()
        >>> [json.loads(text)["type"] for text in messages]
        ['menu', 'joined', 'update', 'captions']
    """

    def __init__(
        self, post: Callable[[str], object], save: Callable[[str], object], saved: str = ""
    ) -> None:
        """Creates a lobby for one person, and sends its menu.

        Args:
            post: A callback that sends a JSON message to the page.
            save: A callback that stores the match's whole record. It is called after every change.
            saved: The text that was last passed to `save`, if there is any.
        """
        self._post, self._save, self._saved = post, save, saved
        self._narrator = Narrator({})
        self._room: Room | None = None
        post(Narrator.menu(friends=False))

    def receive(self, text: str) -> None:
        """Handles one JSON message from the page. Call `advance` afterwards."""
        try:
            match request := read_request(text):
                case Rejection():
                    self._post(to_json(request))
                case Describe(rules):
                    self._post(self._narrator.description(rules, time_limit=None))
                case Create(rules, bot, name):
                    record = Record.new(rules, names=(name, None), tags={"bot": bot or "easy"})
                    self._open(record, paused=False)
                case Join():
                    self._open(records.loads_record(self._saved), request.paused)
                case Leave():
                    self._room = None
                    self._post(Narrator.menu(friends=False))
                case _ if self._room:
                    self._room.receive("page", request, None, time.monotonic())
        except RecordError:
            self._post(self._narrator.error(Rejected("no_such_match.saved")))
        except Rejected as error:
            self._post(self._narrator.error(error))

    def advance(self) -> float | None:
        """Saves and sends what is due, and returns the seconds until the next call, or `None`."""
        if self._room is None:
            return None
        self._room.advance(time.monotonic())
        changes = self._room.take_changes()
        for _, version, text in changes.lines:
            self._saved = self._saved + text if version else text  # Version 0 begins a match.
            self._save(self._saved)
        for _, text in changes.sends:
            self._post(text)
        deadline = self._room.next_deadline
        return None if deadline is None else max(deadline - time.monotonic(), 0)

    def _open(self, record: Record, paused: bool | None) -> None:
        # The ID depends on the match, so a page can tell when another has replaced its own.
        match = hashlib.sha256(f"solo {record.game.seed}".encode()).hexdigest()[:32]
        booking = Booking(match, (_TOKEN, None), record.tags["bot"], names=record.names)
        settings = Settings(self._narrator, COUNTDOWN, None, 0, max_connections=1, max_spectators=0)
        self._room = Room.new(settings, booking, record)
        request = Join(match, _TOKEN, captions=True, paused=paused)
        self._room.enter("page", request, None, time.monotonic())
