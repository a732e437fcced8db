"""The guides' programs, run as a reader would run them."""

import asyncio
import contextlib
import functools
import json
import re
import subprocess
import sys
import urllib.error
import urllib.request

from websockets.sync.client import connect

from spitcore import Game, Rules, records
from spitcore.bots import GreedyBot
from spitcore.live import Beat, Host, Send, Submit
from tests.helpers import ROOT, A, B

PATIENCE = 60  # Seconds; only so that a broken test ends.
ONE_DEAL = "Record.new(Rules.speed(target_score=1, draw_size=5), seed=1), countdown=0.01"


def program(guide):
    """The guide's code, without the blocks that only show it at work."""
    text = (ROOT / "docs" / "guides" / guide).read_text(encoding="utf-8")
    return re.findall(r"```python\n(.*?)```", text, re.DOTALL)


def shortened(code):
    """With a match of one short deal, and hardly any countdown."""
    usual = "Record.new(), countdown=0.9"
    assert code.count(usual) == 1
    return "from spitcore import Rules\n" + code.replace(usual, ONE_DEAL)


@contextlib.contextmanager
def running(code, *arguments):
    command = [sys.executable, "-u", "-c", code, *map(str, arguments)]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()
        assert process.stderr.read() == ""


def say(process, text):
    print(text, file=process.stdin, flush=True)


def play_together(play, addresses):
    async def match():
        return await asyncio.wait_for(asyncio.gather(*map(play, addresses)), PATIENCE)

    return asyncio.run(match())


def test_the_local_game_plays_pauses_and_ends():
    with running(program("local.md")[0]) as game:
        for typed, shown in [
            ("pause", "Paused"),
            ("spit", "The match is paused"),
            ("plya", "plya"),
            ("pause", "spit\n"),
            ("spit", "A calls spit"),
            ("resign", "B wins the match (A resigned)"),
        ]:
            say(game, typed)
            is_shown = (
                line == shown if shown == "spit\n" else shown in line for line in game.stdout
            )
            assert any(is_shown), shown
        assert game.wait(PATIENCE) == 0


def test_the_server_seats_two_players_and_a_watcher_and_takes_a_player_back():
    server, client = program("online.md")
    names = {"__name__": "guide"}
    exec(client, names)
    with running(shortened(server), 0) as process:
        address = f"ws://127.0.0.1:{process.stdout.readline().split()[-1]}/match"
        for token, seat in [
            ("/ann", "A"),
            ("/bob", "B"),
            ("/ann", "A"),
            ("/eve", None),
            ("", None),
        ]:
            with connect(address + token, proxy=None) as socket:
                assert json.loads(socket.recv(PATIENCE))["view"]["seat"] == seat

        # One command is lost with its connection.
        real, sent = names["to_json"], []

        def faulty(message):
            sent.extend([message] * isinstance(message, Submit))
            if sent[5:] == [message]:
                raise TimeoutError
            return real(message)

        names["to_json"] = faulty
        outcomes = play_together(names["play"], [address + token for token in ("/bob", "/ann", "")])
    assert len(set(outcomes)) == 1
    assert outcomes[0].reason == "target_score"
    assert sent.count(sent[5]) == 2


UVICORN = """
import socket, uvicorn
listener = socket.create_server(("127.0.0.1", 0))
print(listener.getsockname()[1], flush=True)
uvicorn.Server(uvicorn.Config(app, log_level="error")).run([listener])
"""


def over_http(url, data=None):
    body = None if data is None else json.dumps(data).encode()
    request = urllib.request.Request(url, body, {"Content-Type": "application/json"})
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        response = opener.open(request, timeout=PATIENCE)
    except urllib.error.HTTPError as error:
        response = error
    with response:
        return response.status, json.load(response)


def test_the_fastapi_application_validates_documents_and_hosts_a_match():
    names = {"__name__": "guide"}
    exec(program("online.md")[1], names)
    quick = "from spitcore.bots import *\n" + program("fastapi.md")[0].replace("0.9", "0.01")
    quick = quick.replace("Seat.B: settings.bot", "Seat.B: (GreedyBot(), Pace(0.01, 0))")
    with running(quick + UVICORN) as process:
        site = f"127.0.0.1:{process.stdout.readline().strip()}"
        rules = {"type": "rules", "name": "speed", "target_score": 1, "draw_size": 5}
        status, answer = over_http(f"http://{site}/matches", {"rules": rules | {"hand_size": 2}})
        assert (status, answer["detail"][0]["msg"]) == (422, "hand_size must be from 3 to 10")
        assert over_http(f"http://{site}/matches/none")[0] == 404
        for bot, tokens in (("hard", ["ann"]), (None, ["ann", "bo", "spectator"])):
            match = over_http(f"http://{site}/matches", {"rules": rules, "bot": bot})[1]
            with connect(f"ws://{site}/{match}/ann", proxy=None) as socket:
                socket.send(b"?")
                assert any(json.loads(text)["type"] == "error" for text in socket)
            outcomes = play_together(names["play"], [f"ws://{site}/{match}/{t}" for t in tokens])
            view = records.decode_view(over_http(f"http://{site}/matches/{match}")[1])
            assert (view.seat, view.outcome.reason) == (None, "target_score")
            assert set(outcomes) == {view.outcome}
        described = over_http(f"http://{site}/openapi.json")[1]
    components = described["components"]["schemas"]
    assert components["Settings"]["properties"]["rules"]["$ref"] == "#/components/schemas/Rules"
    assert components["Seat"]["enum"] == ["A", "B"]
    assert components["Play"]["properties"]["seat"]["description"] == "The seat that plays."
    assert set(re.findall(r'#/components/schemas/([^"]+)', json.dumps(described))) == {*components}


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
