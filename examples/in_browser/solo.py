"""The online example's protocol with no server round it: one person and a bot, inside the page."""

import json
import time
from collections.abc import Callable

from protocol import Create, ForHost, Leave, Rejected, menu, read_request

from spitcore import Game, Seat
from spitcore.live import Host, Send, to_json

COUNTDOWN = 0.9


class Solo:
    """Speaks the server's protocol through `post`, so the page cannot tell the two apart."""

    def __init__(self, post: Callable[[str], None]) -> None:
        self._post = post
        self._host: Host | None = None
        post(menu(friends=False))

    def receive(self, text: str) -> None:
        try:
            match read_request(text):
                case Create(rules, str(bot)):
                    self._host = Host(Game.new(rules), bots={Seat.B: bot}, countdown=COUNTDOWN)
                    no_links = dict.fromkeys(("match", "token", "invite"))
                    self._post(json.dumps({"type": "joined", "seat": "A", "bot": bot, **no_links}))
                    self._host.join("page", Seat.A, time.monotonic())
                case ForHost(message) if self._host:
                    self._host.receive("page", message, time.monotonic())
                case Leave():
                    self._host = None
                    self._post(menu(friends=False))
                case _:
                    raise Rejected("no_match", "Start a match against a bot first")
        except Rejected as rejection:
            self._post(rejection.text)

    def advance(self) -> float | None:
        """Does all that is due, and gives the seconds until more will be."""
        if self._host is None:
            return None
        for output in self._host.advance(time.monotonic()):
            if isinstance(output, Send):
                self._post(to_json(output.message))
        deadline = self._host.next_deadline
        return None if deadline is None else max(deadline - time.monotonic(), 0)
