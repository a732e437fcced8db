"""Runs a match against a bot inside the browser, in place of the online example's server.

worker.js runs this module under Pyodide. It uses the server's own protocol.py and narrator.py,
which tools/build_play_page.py copies from ../online, so the page in ../table works unchanged.
"""

import json
import time
from collections.abc import Callable

from narrator import Narrator, describe
from protocol import (
    Create,
    Describe,
    ForHost,
    Join,
    Leave,
    Pause,
    Rejected,
    Rematch,
    menu,
    read_request,
)

from spitcore import Seat, records
from spitcore.live import Host, Line, Send
from spitcore.records import Record, RecordError

COUNTDOWN = 0.9
MATCH_ID = "bot"  # There is only one match at a time, so its ID is fixed.


class Solo:
    """Handles the online server's protocol for one person playing a bot.

    Args:
        post: A callback that sends a JSON message to the page.
        save: A callback that stores the match's whole record. It is called after every change.
        saved: The text last passed to `save` before the page was reloaded, or an empty string.
    """

    def __init__(
        self, post: Callable[[str], None], save: Callable[[str], None], saved: str
    ) -> None:
        self._post, self._save, self._saved = post, save, saved
        self._match: tuple[Host, Narrator] | None = None
        self._captions_key: object = None
        post(menu(friends=False))

    def receive(self, text: str) -> None:
        """Handles one JSON message from the page. Call `advance` afterwards."""
        try:
            match read_request(text):
                case Describe(rules):
                    self._post(describe(rules, time_limit=None))
                case Create(rules, str(bot), name):
                    self._start(Record.new(rules, names=(name, None), tags={"bot": bot}))
                case Join(paused=paused):
                    self._start(self._load(), paused=paused)
                case Pause(paused) if self._match:
                    host = self._match[0]
                    (host.pause if paused else host.resume)(time.monotonic())
                case Rematch():
                    finished = self._load()
                    self._start(
                        Record.new(finished.game.rules, names=finished.names, tags=finished.tags)
                    )
                case ForHost(message) if self._match:
                    self._match[0].receive("page", message, time.monotonic())
                case Leave():
                    self._match = None
                    self._post(menu(friends=False))
                case _:
                    raise Rejected("no_match", "Start a match against a bot first")
        except Rejected as rejection:
            self._post(rejection.text)

    def advance(self) -> float | None:
        """Advances the host to the current time, and saves and sends its output.

        Returns:
            The seconds until the next call is needed, or `None` if nothing is scheduled.
        """
        if self._match is None:
            return None
        host, narrator = self._match
        for output in host.advance(time.monotonic()):
            match output:
                case Line():
                    self._store_record(self._saved + output.text)
                case Send():
                    self._post(narrator.render(output.message, Seat.A))
        if self._captions_key != narrator.captions_key:
            self._captions_key = narrator.captions_key
            self._post(narrator.captions(Seat.A))
        deadline = host.next_deadline
        return None if deadline is None else max(deadline - time.monotonic(), 0)

    def _start(self, record: Record, *, paused: bool = False) -> None:
        bot = record.tags["bot"]
        host = Host(record, bots={Seat.B: bot}, countdown=COUNTDOWN, catch_up=False)
        narrator = Narrator(host, bot)
        narrator.names[Seat.A] = record.names[Seat.A]
        self._match, self._captions_key = (host, narrator), None
        self._store_record(records.dumps(record))
        seating = {"match": MATCH_ID, "seat": "A", "token": None, "invite": None}
        self._post(json.dumps({"type": "joined", "bot": bot, **seating}))
        if paused:
            host.pause(time.monotonic())
        host.join("page", Seat.A, time.monotonic())

    def _load(self) -> Record:
        try:
            return records.loads_record(self._saved)
        except RecordError:
            raise Rejected("no_such_match", "This browser no longer has that match") from None

    def _store_record(self, text: str) -> None:
        self._saved = text
        self._save(text)
