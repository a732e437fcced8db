"""The guides' programs, run as a reader would run them."""

import asyncio
import functools
import re

from spitcore import Game, Rules
from spitcore.bots import GreedyBot
from spitcore.live import Beat, Host, Send
from tests.helpers import ROOT, A, B

PATIENCE = 60  # Seconds; only so that a broken test ends.


def program(guide):
    """The guide's code, without the blocks that only show it at work."""
    text = (ROOT / "docs" / "guides" / guide).read_text(encoding="utf-8")
    return re.findall(r"```python\n(.*?)```", text, re.DOTALL)


def test_the_bot_guides_slow_bot_plays_a_match_as_a_client():
    names = {"__name__": "guide"}
    exec(next(code for code in program("bots.md") if "play_slowly" in code), names)
    host = Host(Game.new(Rules.speed(target_score=1, draw_size=5), seed=1))
    inboxes = {seat.name: asyncio.Queue() for seat in (A, B)}

    def send(name, message):
        host.receive(name, message, 0)
        for output in host.advance(0):
            if isinstance(output, Send):
                inboxes[output.connection].put_nowait(output.message)

    async def match():
        for seat in (A, B):
            host.join(seat.name, seat, 0)
        send("A", Beat())
        playing = [
            names["play_slowly"](GreedyBot(seed=1), inbox, functools.partial(send, name))
            for name, inbox in inboxes.items()
        ]
        await asyncio.wait_for(asyncio.gather(*playing), PATIENCE)

    asyncio.run(match())
    assert host.game.outcome.reason == "target_score"
