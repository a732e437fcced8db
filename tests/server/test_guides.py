"""The FastAPI guide's application and the Python client, run as a reader would run them."""

import asyncio
import contextlib
import http.client
import json

import pytest

from tests.live.test_guides import program
from tests.server.harness import PATIENCE, Worker, wait_until


def run_sample(code):
    exec(code, names := {"__name__": "guide"})
    return names


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    quick = {"Rules.speed()": "Rules.speed(target_score=1, draw_size=0, hand_size=3)"}
    quick["lobby=False"] = "lobby=False, countdown=0"
    code = program("fastapi.md")[0]
    for usual, replacement in quick.items():
        assert code.count(usual) == 1
        code = code.replace(usual, replacement)
    names = run_sample(code)
    worker = Worker(names["app"])
    yield worker
    worker.call(names["server"].close())
    worker.stop()


def test_two_users_and_a_spectator_play_and_the_result_is_reported(site, capsys):
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", site.port)) as connection:
        connection.request("POST", "/challenge/Bo", headers={"Cookie": "user=Ann"})
        match = json.load(connection.getresponse())
    play, address = run_sample(*program("host.md"))["play"], f"ws://127.0.0.1:{site.port}/play"

    async def main():
        players = (play(f"{address}/{match}", f"user={user}") for user in ("Ann", "Bo", "Eve"))
        return await asyncio.gather(*players, play(f"{address}/none", "user=Ann"))

    *outcomes, error = asyncio.run(asyncio.wait_for(main(), 4 * PATIENCE))
    (outcome,) = set(outcomes)
    assert (outcome.reason, error.code) == ("target_score", "no_such_match")
    wait_until(lambda: capsys.readouterr().out == f"{('Ann', 'Bo')[outcome.winner]} won {match}\n")


def test_the_client_waits_between_connections_that_fail(site):
    names, attempts = run_sample(*program("host.md")), []
    connect = names["connect"]
    names["connect"] = lambda *given, **options: attempts.append(1) or connect(*given, **options)
    playing = names["play"](f"ws://127.0.0.1:{site.port}/play/any", "not=logged in")
    with pytest.raises(TimeoutError):
        asyncio.run(asyncio.wait_for(playing, 1.5))
    assert 1 <= len(attempts) <= 2
