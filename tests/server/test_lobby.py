"""What the lobby adds to a match: names, captions, pauses, rematches and calling off."""

import json

import pytest

from spitcore import Game, Resign, Rules, Seat, Spit, records
from tests.helpers import ROOT, A, B, after, command, position
from tests.server.harness import wait_until

CREATE = {"type": "create", "rules": records.encode(Rules.speed()), "bot": None}


def finished(server):
    first, second = server.pair(Rules.speed())
    first.submit(Resign(Seat.A))
    first.expect("update")
    second.expect("update")
    return first, second


def place(client, **more):
    return {"type": "join", "match": client.match, "token": client.token, **more}


def watch(server, match):
    watcher = server.client().enter(type="join", match=match, token=None, captions=True)
    watcher.captions = watcher.expect("captions")
    return watcher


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


def test_two_players_with_one_name_can_be_told_apart(server):
    match, _ = server.prepare(Game.new(), ("Sam", "sam"))
    assert watch(server, match).captions["names"] == ["Sam (1)", "sam (2)"]


def test_rules_are_described_or_their_problem_is(server):
    client = server.client()
    for bot, has_limit in ((None, True), ("easy", False)):
        client.send(type="describe", rules=CREATE["rules"], bot=bot)
        assert ("120 seconds" in str(client.expect("description")["help"])) is has_limit
    client.send(type="describe", rules=CREATE["rules"] | {"hand_size": 11})
    assert client.expect("description")["problem"] == "Cards in a hand: choose from 3 to 10"
    client.send(type="describe", rules=CREATE["rules"] | {"hand_size": "5"})
    assert client.error() == "bad_request"


def test_the_captions_follow_the_match(server):
    game = position("A: 6h; B: Kd | Kc; centre: 5c | 9s", Rules.speed(target_score=3))
    match, tokens = server.prepare(game, ("Ann", "Bo"))
    (first, second), watcher = server.rejoin(match, tokens), watch(server, match)
    first.submit(command("A play 6h 0"))
    assert watcher.until("captions")["round"].startswith("Ann wins round 1")
    for client, seat in zip((first, second), Seat, strict=True):
        client.until(is_wanted=lambda update: update["view"]["table"]["round"] == 2)
        client.submit(Spit(seat))
    assert watcher.until("captions")["round"] is None
    second.submit(Resign(B))
    captions = watcher.until("captions")
    assert captions["outcome"] == "Ann wins the match: Bo resigned"
    assert captions["statistics"]["Points"] == [2, 0]


def test_a_reshuffle_is_explained(server):
    game = position("A: 6h | Kh; B: Kd; centre: 5c | ... 9s", Rules.speed())
    match, _ = server.prepare(after(game, "A play 6h 0"))
    assert "to make new spit cards" in watch(server, match).captions["round"]


def test_every_sentence_can_be_replaced_however_long_it_is(serve):
    text = (ROOT / "examples" / "spanish" / "templates.json").read_text(encoding="utf-8")
    server = serve(templates=json.loads(text) | {"heading.start": "ñ" * 5000})
    player = server.client().enter(**CREATE | {"bot": "easy"}, captions=True)
    captions = player.expect("captions")
    assert (captions["names"][1], "ñ" * 5000 in captions["help"]) == ("Bot fácil", True)
    player.send(type="pause")
    player.submit(Spit(A))
    assert player.until("error")["message"] == "La partida está en pausa"
    player.send(**place(player, token="wrong"))
    assert player.until("error")["message"] == "Ese puesto es de otra persona"


def test_a_rematch_keeps_the_seats_the_tokens_and_the_spectators(server):
    first, second = finished(server)
    watcher = watch(server, first.match)
    second.send(type="rematch")
    assert watcher.expect("captions")["rematch_by"] == "B"
    first.send(type="rematch")
    everyone = first, second, watcher
    joined = [client.expect("joined") for client in everyone]
    (match,) = {each["match"] for each in joined}
    assert joined == [client.joined | {"match": match, "invite": None} for client in everyone]
    assert watcher.expect("update")["present"] == [True, True]
    assert watcher.expect("captions")["outcome"] is None
    assert (server.stored_game(first.match).outcome.winner, server.stored_game(match).version) == (
        B,
        1,
    )
    server.kill()
    assert server.start().client().enter(**place(second)).match == match != second.match


def test_an_offer_lapses_when_its_player_leaves(server):
    first, second = finished(server)
    watcher = watch(server, first.match)
    second.send(type="rematch")
    second.socket.close()
    first.until(is_wanted=lambda update: not all(update["present"]))
    first.send(type="rematch")
    assert [watcher.until("captions")["rematch_by"] for _ in range(3)] == ["B", None, "A"]


def test_a_rematch_against_a_bot_begins_at_once(server):
    player = server.client().enter(**CREATE | {"bot": "easy"})
    player.submit(Resign(A))
    player.send(type="rematch")
    joined = player.until("joined")
    assert (joined["bot"], joined["invite"], joined["match"] == player.match) == (
        "easy",
        None,
        False,
    )


def test_a_rematch_is_not_for_watchers_or_before_the_end(server):
    watcher = server.client().enter(type="join", match=finished(server)[0].match, token=None)
    for client in (watcher, server.pair()[0]):
        client.send(type="rematch")
        assert client.error() == "bad_request"


def test_only_its_maker_deletes_a_match_and_only_by_asking_before_a_friend_has_joined(server):
    maker = server.client().enter(**CREATE)
    watcher = server.client().enter(type="join", match=maker.match, token=None)
    player, _ = server.pair()
    for client, cancel in ((watcher, True), (maker, False), (player, True)):
        client.send(type="leave", cancel=cancel)
        client.until("menu")
        watch(server, client.match)
    watcher = watch(server, maker.match)
    maker.enter(**place(maker)).send(type="leave", cancel=True)
    assert watcher.until("error")["code"] == "no_such_match"
    watcher.send(**place(watcher))
    assert watcher.error() == "no_such_match"


def test_only_the_player_of_a_match_against_a_bot_can_pause_it(server):
    player = server.client().enter(**CREATE | {"bot": "easy"})
    watcher = server.client().enter(type="join", match=player.match, token=None, paused=True)
    assert not watcher.update["paused"]
    for client in (watcher, server.pair()[0]):
        client.send(type="pause")
        assert client.until("error")["code"] == "bad_request"


def test_a_pause_on_joining_lasts_until_the_next_join(server):
    player = server.client().enter(**CREATE | {"bot": "easy"})
    assert server.client().enter(**place(player), paused=True).update["paused"]
    assert not server.client().enter(**place(player)).update["paused"]


def test_a_pause_that_the_player_asked_for_outlasts_a_restart(server):
    player = server.client().enter(**CREATE | {"bot": "easy"})
    player.send(type="pause")
    player.until(is_wanted=lambda update: update["paused"])
    server.kill()
    assert watch(server.start(), player.match).update["paused"]
    assert server.client().enter(**place(player)).update["paused"]
    assert not server.client().enter(**place(player), paused=False).update["paused"]


@pytest.mark.parametrize(
    ("has_begun", "is_away", "action", "winner", "absent"),
    [
        (False, True, "wait", None, B),
        (False, False, "wait", None, B),
        (False, True, "leave", None, B),
        (False, True, "resign", None, B),
        (False, False, "resign", B, None),
        (True, True, "resign", B, None),
        (True, True, "wait", A, None),
    ],
)
def test_a_match_that_never_began_is_called_off(serve, has_begun, is_away, action, winner, absent):
    results = []
    server = serve(time_limit=0.5 if action == "wait" else 120, on_finished=results.append)
    game = after(Game.new(seed=1), "A spit", *["B spit"] * has_begun)
    match, tokens = server.prepare(game)
    first = server.client().enter(type="join", match=match, token=tokens[0])
    if not is_away:
        server.client().enter(type="join", match=match, token=tokens[1])
    if action == "leave":
        first.send(type="leave")
    elif action == "resign":
        first.submit(Resign(A))
    wait_until(lambda: results)
    (result,), record = results, server.use(lambda server: server.record(match))
    assert (result.match, result.winner, result.absent) == (match, winner, absent)
    assert (result.record, "called_off" in record.tags) == (record, winner is None)
    assert record.game.outcome.reason == ("resigned" if winner is B else "forfeit")
    assert watch(server, match).captions["called_off"] is (winner is None)


def test_leaving_calls_nothing_off_while_the_other_is_there_or_has_never_come(server):
    for client in (server.pair()[0], server.client().enter(**CREATE)):
        client.send(type="leave")
        client.until("menu")
        assert watch(server, client.match).captions["outcome"] is None
