"""The online example's protocol with no server round it: one person and a bot, inside the page."""

import json
import time
from collections.abc import Callable

from narrator import Narrator, describe
from protocol import Create, Describe, ForHost, Join, Leave, Rejected, Rematch, menu, read_request

from spitcore import Seat, records
from spitcore.live import Hello, Host, Line, Send
from spitcore.records import Record, RecordError

COUNTDOWN = 0.9
MATCH = "bot"  # There is one match at a time, so it always has the same address.


class Solo:
    """Speaks the server's protocol through `post`, so the page cannot tell the two apart.

    The match's record goes to `save` as it grows, and comes back as `saved` after a reload.
    """

    def __init__(
        self, post: Callable[[str], None], save: Callable[[str], None], saved: str
    ) -> None:
        self._post, self._save, self._saved = post, save, saved
        self._match: tuple[Host, Narrator] | None = None
        self._stage: object = None
        post(menu(friends=False))

    def receive(self, text: str) -> None:
        try:
            match read_request(text):
                case Describe(rules):
                    self._post(describe(rules, time_limit=None))
                case Create(rules, str(bot), name):
                    self._begin(Record.new(rules, names=(name, None), tags={"bot": bot}))
                case Join():
                    self._begin(self._load())
                case Rematch():
                    last = self._load()
                    self._begin(Record.new(last.game.rules, names=last.names, tags=last.tags))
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
        """Does all that is due, and gives the seconds until more will be."""
        if self._match is None:
            return None
        host, narrator = self._match
        for output in host.advance(time.monotonic()):
            match output:
                case Line():
                    self._keep(self._saved + output.text)
                case Send():
                    self._post(narrator.retell(output.message, Seat.A))
        if self._stage != narrator.stage:
            self._stage = narrator.stage
            self._post(narrator.captions(Seat.A))
        deadline = host.next_deadline
        return None if deadline is None else max(deadline - time.monotonic(), 0)

    def _begin(self, record: Record) -> None:
        bot = record.tags["bot"]
        host = Host(record, bots={Seat.B: bot}, countdown=COUNTDOWN)
        narrator = Narrator(host, bot)
        narrator.names[Seat.A] = record.names[Seat.A]
        self._match, self._stage = (host, narrator), None
        self._keep(records.dumps(record))
        place = {"match": MATCH, "seat": "A", "token": None, "invite": None}
        self._post(json.dumps({"type": "joined", "bot": bot, **place}))
        host.join("page", Seat.A, time.monotonic())
        host.receive("page", Hello(facts=True), time.monotonic())

    def _load(self) -> Record:
        try:
            return records.loads_record(self._saved)
        except RecordError:
            raise Rejected("no_such_match", "This browser no longer has that match") from None

    def _keep(self, text: str) -> None:
        self._saved = text
        self._save(text)
