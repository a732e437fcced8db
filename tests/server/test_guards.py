"""Bad input gets an error, and disturbs no other match."""

import contextlib
import json
import socket
import time

import pytest
from websockets import ClientProtocol, ConnectionClosed
from websockets.uri import parse_uri

from spitcore import Resign, Rules, Seat, Spit, records
from spitcore.server import _socket
from tests.server.harness import PATIENCE, is_postgresql

CLASSIC = records.encode(Rules.classic())


@pytest.fixture
def server(serve):
    server = serve(rate=30, origins=["HTTPS://Spit.example:443/play/", "http://localhost:8080"])
    first, second = server.pair()
    yield server
    first.submit(Spit(Seat.A))
    assert second.expect("update")["events"] == [{"type": "called", "seat": "A", "centre": None}]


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


def test_a_bad_message_gets_an_error_and_changes_nothing(server):
    first, second = server.pair()
    for name, (text, code) in BAD_MESSAGES.items():
        first.socket.send(text)
        assert (name, first.error()) == (name, code)
    first.submit(Spit(Seat.A))
    assert second.expect("update")["view"]["version"] == 2


def test_a_huge_message_closes_its_socket(server):
    client = server.client()
    client.socket.send("x" * 20_000)
    assert client.closing() == ("too_large", 4413)


def test_a_flood_is_turned_out_and_uses_none_of_the_other_players_allowance(server):
    first, second = server.pair()
    with contextlib.suppress(ConnectionClosed):
        for _ in range(200):
            first.submit(Spit(Seat.A))
    assert first.closing() == ("too_fast", 4429)
    second.submit(Spit(Seat.B), seen=2)
    assert second.until(is_wanted=lambda update: update["reply"])["reply"]["refusal"] is None
    again = server.client().enter(type="join", match=first.match, token=first.token)
    assert again.view.phase == "play"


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


def test_a_request_outside_a_match_is_refused_but_a_heartbeat_is_not(server):
    client = server.client()
    for kind in ("beat", "pause", "rematch"):
        client.send(type=kind)
    assert [client.error(), client.error()] == ["no_match", "no_match"]
    client.send(type="hello")
    client.expect("beat")


def test_each_seat_and_the_spectators_have_their_own_allowance_of_connections(serve):
    server = serve(max_connections=2, max_spectators=3)
    first, second = server.pair()
    for token, spare in ((first.token, 1), (None, 3), (second.token, 1)):
        for _ in range(spare):
            server.client().enter(type="join", match=first.match, token=token)
        late = server.client()
        late.send(type="join", match=first.match, token=token)
        assert late.expect("error")["message"] == "This match has no room for another connection"


def test_the_matches_in_memory_are_limited_and_an_empty_one_gives_up_its_place(serve):
    server = serve(max_matches=2)
    create = {"type": "create", "rules": CLASSIC, "bot": None}
    _, gone = (server.client().enter(**create) for _ in range(2))
    gone.send(type="leave")
    gone.expect("menu")
    for _ in range(3 if is_postgresql(server.database) else 1):
        last = server.client().enter(**create)
    if not is_postgresql(server.database):  # A worker on PostgreSQL keeps only a cache.
        for request in (create, {"type": "join", "match": gone.match, "token": None}):
            gone.send(**request)
            assert gone.expect("error")["message"] == "The server is full: try again later"
        last.send(type="leave")
        last.expect("menu")
    assert gone.enter(type="join", match=gone.match, token=gone.token).joined["seat"] == "A"


def test_only_the_servers_own_pages_and_its_origins_may_connect(server):
    port = next(server.ports)
    server.ports = iter(lambda: port, None)
    for origin in ("https://spit.example", "http://localhost:8080", f"http://127.0.0.1:{port}"):
        server.client(origin=origin).expect("menu")
    for origin in ("http://spit.example", "null", "http://127.0.0.1"):
        assert server.client(origin=origin).closing() == ("bad_origin", 4403)


@pytest.mark.parametrize(("options", "hello"), [({"silence": 2}, None), ({}, {"silence": 1})])
def test_a_silent_socket_is_closed_and_its_seat_is_away(serve, options, hello):
    first, second = serve(**options).pair()
    if hello:
        first.send(type="hello", **hello)
    while all(second.update["present"]):
        if second.receive()["type"] == "beat":
            second.send(type="beat")
    assert (first.closing(), second.update["present"]) == (("timed_out", 4408), [False, True])


def test_any_message_keeps_a_socket_open(serve):
    client = serve().client()
    client.send(type="hello", silence=1)
    client.send(type="beat")
    for _ in range(5):
        time.sleep(0.45)
        client.send(type="describe", rules=CLASSIC)
        client.until("description")


def test_a_stall_of_the_server_times_out_no_socket(serve):
    server = serve(silence=1)
    client = server.client()

    async def stall(_server):
        time.sleep(1.5)

    server.use(stall)
    client.until("beat")
    client.send(type="describe", rules=CLASSIC)
    client.until("description")


def test_a_client_that_stops_reading_is_dropped(serve, monkeypatch):
    monkeypatch.setattr(_socket, "MAX_UNHANDLED", 10**6)
    server = serve()
    first, second = server.pair()
    first.socket.close()
    second.expect("update")
    protocol = ClientProtocol(parse_uri("ws://127.0.0.1/socket"))
    with socket.create_connection(("127.0.0.1", next(server.ports)), PATIENCE) as deaf:
        protocol.send_request(protocol.connect())
        deaf.sendall(b"".join(protocol.data_to_send()))
        protocol.receive_data(deaf.recv(4096))
        protocol.send_text(
            json.dumps({"type": "join", "match": first.match, "token": first.token}).encode()
        )
        for _ in range(4000):
            protocol.send_text(json.dumps({"type": "describe", "rules": CLASSIC}).encode())
        deaf.sendall(b"".join(protocol.data_to_send()))
        assert [second.expect("update")["present"][0] for _ in range(2)] == [True, False]
