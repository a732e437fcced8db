"""Matches on the online example: seats, secrets, the clock and a crash."""

import contextlib
import json
import sqlite3
from pathlib import Path

import pytest

from spitcore import Game, Play, Resign, Rules, Seat, Spit, records
from spitcore.bots import GreedyBot
from spitcore.live import Client, to_json
from tests.examples.online_server import UNHURRIED, Server, check_nothing_leaked

CLASSIC = records.encode(Rules.classic())
SINGLE_DEAL = Rules.speed(target_score=1)


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path, *UNHURRIED) as server:
        yield server


def act(sender, command, *others, seen=None):
    """Sends a command, and takes its reply and, if it is accepted, the others' updates."""
    sender.submit(command, seen)
    reply = sender.expect("update")["reply"]
    assert reply["id"] == sender.sent
    for client in () if reply["refusal"] else others:
        update = client.expect("update")
        assert (update["reply"], update["events"] != []) == (None, True)
    return reply["refusal"]


def play(first, second, *watchers, most=10_000):
    """Plays to the end, or for that many commands, with A always the quicker."""
    bot, commands = GreedyBot(seed=1), []
    while not first.view.outcome and len(commands) < most:
        command = bot.choose(first.view) or bot.choose(second.view)
        sender, other = (first, second) if command.seat is Seat.A else (second, first)
        assert act(sender, command, other, *watchers) is None
        commands.append(command)
    return commands


@pytest.mark.parametrize("rules", [Rules.classic(), Rules.speed(target_score=8)], ids=repr)
def test_each_client_gets_only_what_it_may_see(server, rules):
    match, tokens = server.prepare(Game.new(rules, seed=2**100 + 3))
    first, second = server.start().rejoin(match, tokens)
    watcher = server.client().enter(type="join", match=match, token=None)
    play(first, second, watcher)
    game = server.stored_game(match)
    assert game.outcome
    assert game.table.round > 1
    for client, seat in ((first, Seat.A), (second, Seat.B), (watcher, None)):
        assert client.view == game.view(seat)
        check_nothing_leaked(client.received, game, seat)
        assert all(token not in "".join(client.received) for token in {*tokens} - {client.token})
    assert server.log.read_text() == ""


def test_no_acknowledged_play_is_lost_when_the_server_is_killed(server):
    match, tokens = server.prepare(Game.new(SINGLE_DEAL, seed=1))
    first, second = server.start().rejoin(match, tokens)
    acknowledged = []
    for _ in range(2):
        acknowledged += play(first, second, most=7)
        views = first.view, second.view
        server.kill()
        first, second = server.start().rejoin(match, tokens)
        assert (first.view, second.view) == views
    assert any(isinstance(command, Play) for command in acknowledged)
    acknowledged += play(first, second)
    game = server.stored_game(match)
    assert game.outcome
    assert [step.command for step in game.steps()] == acknowledged


def test_a_play_that_cannot_be_stored_is_told_to_nobody(server):
    match, tokens = server.prepare(Game.new(seed=1))
    with contextlib.closing(sqlite3.connect(server.database)) as database:
        database.execute(
            "CREATE TRIGGER broken BEFORE INSERT ON lines BEGIN SELECT RAISE(FAIL, 'full'); END"
        )
    first, second = server.start().rejoin(match, tokens)
    first.submit(Spit(Seat.A))
    assert (first.error(), second.error()) == ("store_failed", "store_failed")
    first.enter(type="join", match=match, token=tokens[0])
    assert first.view.table.called == (False, False)


def test_a_refusal_and_the_clock_are_for_their_own_seat_alone(server):
    # A has a play in this deal after the first flip, and B has none.
    game = next(
        game
        for game in (Game.new(SINGLE_DEAL, seed=seed) for seed in range(100))
        if (flipped := game.apply(Spit(Seat.A)).apply(Spit(Seat.B))).is_stuck(Seat.B)
        and not flipped.is_stuck(Seat.A)
    )
    match, tokens = server.prepare(game)
    first, second = server.start().rejoin(match, tokens)
    watcher = server.client().enter(type="join", match=match, token=None)
    play(first, second, watcher, most=2)
    card = second.view.table.sides[Seat.B].tops[0]
    assert act(second, Play(Seat.B, card, 0), first, watcher)["code"] == "does_not_fit"
    assert first.update["clocks"][0] is not None
    assert second.update["clocks"][1] is None
    assert watcher.update["clocks"] == [None, None]
    assert act(second, Resign(Seat.B), first, watcher) is None  # The very next that they hear.


def test_a_command_is_judged_by_the_version_that_its_sender_saw(server):
    first, second = server.start().pair()
    play(first, second, most=2)
    assert act(first, Spit(Seat.A), second, seen=1)["code"] == "too_late"
    missing = first.view.table.centre[0][-1]
    assert act(first, Play(Seat.A, missing, 0), second)["code"] != "too_late"


def test_a_bot_plays_and_a_countdown_comes_before_the_flip(tmp_path):
    with Server(tmp_path, "--countdown", "0.2") as server:
        player = server.start().client().enter(type="create", rules=CLASSIC, bot="hard")
        assert (player.joined["invite"], player.update["present"]) == (None, [True, True])
        assert player.expect("update")["events"][0]["seat"] == "B"
        player.submit(Spit(Seat.A))
        assert player.expect("update")["flip_in"] is not None
        assert not any(player.view.table.centre)
        player.expect("update")
        assert all(player.view.table.centre)


def test_a_seat_that_stalls_forfeits(tmp_path):
    with Server(tmp_path, "--time-limit", "1") as server:
        first, second = server.start().pair()
        first.submit(Spit(Seat.A))
        while not second.view.outcome:
            second.expect("update")
        assert second.view.outcome.reason == "forfeit"


def test_resigning_ends_the_match_and_leaving_is_noticed(server):
    first, second = server.start().pair()
    assert act(second, Resign(Seat.B), first) is None
    assert str(first.view.outcome) == "A wins the match (B resigned)"
    second.send(type="leave")
    assert second.expect("menu") == second.menu
    assert first.expect("update")["present"] == [True, False]


def test_whoever_waits_for_a_player_who_has_left_wins(tmp_path):
    with Server(tmp_path, "--time-limit", "1", "--countdown", "0") as server:
        first, second = server.start().pair()
        act(second, Spit(Seat.B), first)
        second.socket.close()
        assert first.expect("update")["clocks"] == [None, 1]
        first.expect("update")
        assert str(first.view.outcome) == "A wins the match (B forfeit)"


def test_the_friend_cannot_lose_to_a_creator_who_left_before_a_restart(server):
    creator = server.start().client().enter(type="create", rules=CLASSIC, bot=None)
    server.kill()
    friend = server.start().client()
    friend.enter(type="join", match=creator.match, token=creator.joined["invite"])
    assert friend.update["clocks"] == [120, None]


def test_an_invitation_can_be_sent_again_with_its_secret_and_only_with_that(server):
    inviter = server.start().client().enter(type="create", rules=CLASSIC, bot=None)
    request = {"type": "join", "match": inviter.match, "token": inviter.joined["invite"]}
    friend = server.client()
    friend.send(**request, secret="the friend's own secret")
    assert inviter.expect("update")["present"] == [True, True]
    server.kill()
    again = server.start().client()
    for guess in ({}, {"secret": "the inviter's best guess"}):
        again.send(**request, **guess)
        assert again.error() == "bad_token"
    assert again.enter(**request, secret="the friend's own secret").joined["seat"] == "B"
    assert server.client().enter(**request | {"token": again.token}).joined["seat"] == "B"


def test_the_librarys_client_plays_on_it_with_events_alone_and_a_heartbeat(server):
    socket, client = server.start().client().socket, Client(events_only=True, silence=1)
    socket.send(json.dumps({"type": "create", "rules": CLASSIC, "bot": "hard"}))
    kinds = set()
    while "beat" not in kinds or not any(client.view.table.centre):
        text = socket.recv(30)
        kinds.add(json.loads(text)["type"])
        client.receive(text, 0)
        if client.legal_commands() == (Spit(Seat.A),):
            client.give(Spit(Seat.A))
        for message in client.outgoing():
            socket.send(to_json(message))
    assert (kinds, client.latest.view) == ({"joined", "update", "beat"}, None)


def test_a_database_of_the_first_layout_opens(server):
    with contextlib.closing(sqlite3.connect(server.database)) as database:
        database.executescript(Path(__file__).with_name("first_layout.sql").read_text())
        begun, invited, against_a_bot = database.execute("SELECT * FROM matches").fetchall()
    first, second = server.start().rejoin(begun[0], begun[2:4])
    assert (first.view.version, first.view.table.called) == (14, (True, False))
    play(first, second)
    assert first.view.outcome
    assert (
        server.client().enter(type="join", match=invited[0], token=invited[4]).view.seat is Seat.B
    )
    player = server.client().enter(type="join", match=against_a_bot[0], token=against_a_bot[2])
    assert (player.joined["bot"], player.update["present"]) == ("easy", [True, True])
