"""What the online example's lobby adds to a match: names, captions, rematches and calling off."""

import pytest

from spitcore import Resign, Rules, Seat, records
from tests.examples.online_server import UNHURRIED, Server

CREATE = {"type": "create", "rules": records.encode(Rules.speed()), "bot": None}


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path, *UNHURRIED) as server:
        yield server.start()
        assert server.log.read_text() == ""


def finished(server):
    first, second = server.pair(Rules.speed())
    first.submit(Resign(Seat.A))
    first.expect("update")
    second.expect("update")
    return first, second


def until(client, kind):
    while (message := client.receive())["type"] != kind:
        pass
    return message


def rematch(client):
    client.send(type="rematch")
    return until(client, "joined")


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        (" Zoë ", "Zoë"),
        ("", "Player 1"),
        ("You", "Player 1"),
        ("a\nb\ud800", "a\ufffdb?"),
        ("'; --{x}", "'; --{x}"),
    ],
    ids=["spaces", "empty", "you", "no characters", "code"],
)
def test_a_name_is_text_and_outlasts_the_server(server, given, shown):
    match = server.client().enter(**CREATE, name=given).match
    server.kill()
    watcher = server.start().client().enter(type="join", match=match, token=None, captions=True)
    assert watcher.expect("captions")["names"] == [shown, "Player 2"]


@pytest.mark.parametrize("name", ["x" * 21, 5, ["Ann"]], ids=str)
def test_a_bad_name_is_refused(server, name):
    client = server.client()
    client.send(**CREATE, name=name)
    assert client.expect("error")["message"] == "A name is text of at most 20 characters"


def test_both_players_and_every_asking_lead_to_one_rematch(server):
    first, second = finished(server)
    match, token = first.match, first.token
    offered, taken = rematch(second), rematch(first)
    assert (offered["seat"], taken["seat"], taken["match"]) == ("A", "B", offered["match"])
    assert taken["match"] != match
    assert rematch(server.client().enter(type="join", match=match, token=token)) == taken


def test_an_offer_outlasts_the_server_and_ends_when_it_is_taken_up(server):
    first, second = finished(server)
    offered = rematch(second)
    server.kill()
    place = {"type": "join", "match": first.match, "token": first.token}
    page = server.start().client().enter(**place, captions=True)
    assert until(page, "captions")["rematch_by"] == "B"
    server.client().enter(type="join", match=offered["match"], token=offered["invite"])
    assert until(page, "captions")["rematch_by"] is None
    page.send(type="rematch")
    assert page.expect("error")["message"] == "The rematch has been taken up through its link"


def test_a_rematch_against_a_bot_begins_at_once(server):
    player = server.client().enter(**CREATE | {"bot": "easy"})
    player.submit(Resign(Seat.A))
    joined = rematch(player)
    assert (joined["bot"], joined["invite"]) == ("easy", None)
    assert joined["match"] != player.match


def test_a_rematch_is_not_for_watchers_or_before_the_end(server):
    watcher = server.client().enter(type="join", match=finished(server)[0].match, token=None)
    for client in (watcher, server.pair()[0]):
        client.send(type="rematch")
        assert client.error() == "bad_request"


def test_a_rematch_that_is_called_off_is_no_longer_offered(server):
    first, second = finished(server)
    page = server.client().enter(type="join", match=first.match, token=first.token, captions=True)
    offered = rematch(second)
    second.send(type="leave", cancel=True)
    assert [until(page, "captions")["rematch_by"] for _ in range(3)] == [None, "B", None]
    assert rematch(page)["match"] != offered["match"]


def test_only_its_maker_calls_a_match_off_and_only_by_asking_before_it_has_begun(server):
    maker = server.client().enter(**CREATE)
    watcher = server.client().enter(type="join", match=maker.match, token=None)
    player, _ = server.pair()
    for client, cancel in ((watcher, True), (maker, False), (player, True)):
        client.send(type="leave", cancel=cancel)
        until(client, "menu")
        server.client().enter(type="join", match=client.match, token=None)


def test_only_the_player_of_a_match_against_a_bot_can_pause_it(server):
    player = server.client().enter(**CREATE | {"bot": "easy"})
    watcher = server.client().enter(type="join", match=player.match, token=None, paused=True)
    assert not watcher.update["paused"]
    for client in (watcher, server.pair()[0]):
        client.send(type="pause")
        assert until(client, "error")["code"] == "bad_request"


def test_a_client_that_does_not_know_of_pauses_never_joins_a_paused_match(server):
    player = server.client().enter(**CREATE | {"bot": "easy"})
    place = {"type": "join", "match": player.match, "token": player.token}
    assert server.client().enter(**place, paused=True).update["paused"]
    assert not server.client().enter(**place).update["paused"]


def test_a_spectator_is_told_the_latest_rematch_against_a_bot(server):
    player = server.client().enter(**CREATE | {"bot": "easy"})
    place = {"type": "join", "match": player.match}
    player.submit(Resign(Seat.A))
    earlier = rematch(player)
    later = rematch(server.client().enter(**place, token=player.token))
    watcher = server.client().enter(**place, token=None, captions=True)
    assert until(watcher, "captions")["rematch"] == later["match"] != earlier["match"]


def test_a_player_whose_rematch_was_played_through_its_link_gets_a_new_match(server):
    first, second = finished(server)
    offered = rematch(second)
    stranger = server.client().enter(type="join", match=offered["match"], token=offered["invite"])
    stranger.submit(Resign(Seat.B))
    stranger.expect("update")
    joined = rematch(first)
    assert joined["invite"]
    assert joined["match"] != offered["match"]
