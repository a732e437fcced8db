"""Bad input to the online example gets an error, and disturbs no other match."""

import contextlib
import http.client
import json
import socket
import subprocess
import sys

import pytest
from websockets import ConnectionClosed, ConnectionClosedOK, InvalidStatus

from spitcore import Resign, Rules, Seat, Spit, records
from tests.examples.online_server import PATIENCE, ROOT, SCRIPT, Server

CLASSIC = records.encode(Rules.classic())


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("online"), "--countdown", "0") as server:
        yield server.start()


@pytest.fixture(autouse=True)
def another_match_goes_on(server):
    first, second = server.pair()
    yield
    first.submit(Spit(Seat.A))
    assert second.expect("update")["events"] == [{"type": "called", "seat": "A", "centre": None}]
    assert server.log.read_text() == ""


def command(**changes):
    usual = {"type": "command", "id": 1, "seen_version": 1}
    return json.dumps({**usual, "command": {"type": "spit", "seat": "A"}, **changes})


BAD_MESSAGES = {
    "cut short": ('{"type": ', "bad_json"),
    "not UTF-8": (b"\x80\x81", "bad_json"),
    "deeply nested": ("[" * 1024, "bad_json"),
    "too long": (json.dumps("x" * 1024), "too_large"),
    "no object": ("[]", "bad_request"),
    "unknown type": ('{"type": "undo"}', "bad_request"),
    "unknown bot": (json.dumps({"type": "create", "rules": CLASSIC, "bot": "x"}), "bad_request"),
    "bad rules": (
        json.dumps({"type": "create", "rules": {**CLASSIC, "piles": [9, 9, 9]}, "bot": None}),
        "bad_request",
    ),
    "half a character": ('{"type": "join", "match": "\\ud800", "token": null}', "bad_request"),
    "short secret": ('{"type": "join", "match": "", "token": "", "secret": "1"}', "bad_request"),
    "no such card": (
        command(command={"type": "play", "seat": "A", "card": "1x", "centre": 0}),
        "bad_request",
    ),
    "version to come": (command(seen_version=99), "bad_request"),
    "version that is no number": (command(seen_version=True), "bad_request"),
    "no version": (command(seen_version=None), "bad_request"),
    "other seat": (command(command=records.encode(Spit(Seat.B))), "not_your_seat"),
    "resigning the other": (command(command=records.encode(Resign(Seat.B))), "not_your_seat"),
    "other's forfeit": (command(command=records.encode(Resign(Seat.B, True))), "not_your_seat"),
    "own forfeit": (command(command=records.encode(Resign(Seat.A, True))), "bad_request"),
}


@pytest.mark.parametrize(("text", "code"), BAD_MESSAGES.values(), ids=BAD_MESSAGES)
def test_a_bad_message_gets_an_error_and_changes_nothing(server, text, code):
    first, second = server.pair()
    first.socket.send(text)
    assert first.error() == code
    first.submit(Spit(Seat.A))
    assert second.expect("update")["view"]["version"] == 2


def test_a_huge_message_closes_its_socket(server):
    client = server.client()
    client.socket.send("x" * 20_000)
    with pytest.raises(ConnectionClosed) as closed:
        client.receive()
    assert closed.value.rcvd.code == 1009


def test_a_flood_is_turned_out_and_its_seat_can_be_taken_again(server):
    first, _ = server.pair()
    with contextlib.suppress(ConnectionClosed):
        for _ in range(2000):
            first.submit(Spit(Seat.A))
    while (message := first.receive())["type"] == "update":
        pass
    assert message["code"] == "too_fast"
    with pytest.raises(ConnectionClosed) as closed:
        first.receive()
    assert closed.value.rcvd.code == 1008
    again = server.client().enter(type="join", match=first.match, token=first.token)
    assert again.view.table.called == (True, False)


def test_only_a_token_gives_a_seat(server):
    first, second = server.pair()
    stranger = server.client()
    stranger.socket.send(command())
    assert stranger.error() == "no_match"
    for token in ("", "0" * 32, first.match, first.joined["invite"]):
        stranger.send(type="join", match=first.match, token=token)
        assert stranger.error() == "bad_token"
    stranger.send(type="join", match="' OR ''='", token=None)
    assert stranger.error() == "no_such_match"
    stranger.enter(type="join", match=first.match, token=None)
    stranger.submit(Spit(Seat.A))
    assert stranger.error() == "not_your_seat"
    assert second.token not in "".join(first.received)


def test_play_waits_for_the_second_player(server):
    first = server.client().enter(type="create", rules=CLASSIC, bot=None)
    watcher = server.client().enter(type="join", match=first.match, token=None)
    assert watcher.joined["invite"] is None
    first.submit(Spit(Seat.A))
    assert first.error() == "waiting"


def test_watchers_cannot_crowd_out_a_player(server):
    first, _ = server.pair()
    for _ in range(50):
        server.client().enter(type="join", match=first.match, token=None)
    late = server.client()
    late.send(type="join", match=first.match, token=None)
    assert late.error() == "full"
    assert late.enter(type="join", match=first.match, token=first.token).joined["seat"] == "A"


def test_another_site_may_not_open_the_socket(server):
    assert server.client(origin=server.url.rstrip("/")).menu["friends"]
    with pytest.raises(InvalidStatus, match="403"):
        server.client(origin="http://elsewhere.invalid")


def test_a_page_behind_a_proxy_may_open_the_socket_if_its_origin_is_given(tmp_path):
    options = "--origin", "HTTPS://Spit.example:443/play/", "--origin", "http://localhost:8080"
    with Server(tmp_path, *options) as server:
        for origin in ("https://spit.example", "http://localhost:8080", server.start().url[:-1]):
            assert server.client(origin=origin).menu["friends"]
        with pytest.raises(InvalidStatus, match="403"):
            server.client(origin="http://spit.example")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM to catch")
def test_after_sigterm_the_sockets_are_closed_and_the_database_is_one_whole_file(tmp_path):
    with Server(tmp_path) as server:
        first, _ = server.start().pair()
        first.submit(Spit(Seat.A))
        first.expect("update")
        server.process.terminate()
        assert server.process.wait(PATIENCE) == 0
        with pytest.raises(ConnectionClosedOK, match="1001"):
            list(iter(first.receive, None))
        assert [path.name for path in tmp_path.glob("matches*")] == ["matches.sqlite3"]
        assert server.stored_game(first.match).table.called == (True, False)
        assert server.log.read_text() == ""


@pytest.mark.parametrize(
    ("path", "status"),
    [("/", 200), ("/main.js?1", 200), ("/server.py", 404), ("/../online/store.py", 404)],
)
def test_only_the_page_is_served(server, path, status):
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request("GET", path)
        with connection.getresponse() as response:
            assert response.status == status


@pytest.mark.parametrize(
    ("line", "status", "has_body"),
    [
        ("HEAD /", 200, False),
        ("HEAD /none", 404, False),
        ("POST /", 405, True),
        ("PUT /socket", 405, True),
    ],
)
def test_pages_can_only_be_read(server, line, status, has_body):
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(f"{line} HTTP/1.1\r\nHost: here\r\n\r\n".encode())
        with connection.makefile("rb") as answer:
            head, _, body = answer.read().partition(b"\r\n\r\n")
    assert (int(head.split()[1]), bool(body)) == (status, has_body)
    assert (b"Allow: GET, HEAD" in head) is (status == 405)


@pytest.mark.slow
def test_bad_options_are_explained(server, tmp_path):
    for options, words in (
        (["--countdown", "nan"], "must be a finite number"),
        (["--database", server.database, "--port", "0"], "database is locked"),
        (["--database", tmp_path / "other", "--port", str(server.port)], "cannot listen"),
    ):
        done = subprocess.run([sys.executable, SCRIPT, *options], capture_output=True, text=True)
        assert done.returncode == 2
        assert words in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("online.py --matches 2 --seconds 1 --reaction 0.05", "Command to event"),
        ("races.py --races 2 --warm-up 0", "Without it, the far seat won"),
        ("neighbours.py --seconds 0.2 --events 100", "keeps joining 100 events: median"),
    ],
)
def test_a_benchmark_runs(command, words):
    script, *options = command.split()
    done = subprocess.run(
        [sys.executable, ROOT / "benchmarks" / script, *options], capture_output=True, text=True
    )
    assert (done.returncode, words in done.stdout) == (0, True), done.stderr
