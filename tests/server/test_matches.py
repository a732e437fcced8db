"""Matches on a server: seats, secrets, latency and the clock."""

import json
import time

import pytest

from spitcore import Game, Play, Resign, Rules, Seat, Spit, records
from spitcore.bots import GreedyBot
from spitcore.live import Client, to_json
from tests.helpers import A, B, command, idled
from tests.live.table import BOTH_CAN_PLAY
from tests.server.harness import check_nothing_leaked

CLASSIC = records.encode(Rules.classic())
SINGLE_DEAL = Rules.speed(target_score=1)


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
    first, second = server.rejoin(match, tokens)
    watcher = server.client().enter(type="join", match=match, token=None)
    play(first, second, watcher)
    game = server.stored_game(match)
    assert game.outcome
    assert game.table.round > 1
    for client, seat in ((first, Seat.A), (second, Seat.B), (watcher, None)):
        assert client.view == game.view(seat)
        check_nothing_leaked(client.received, game, seat)
        assert all(token not in "".join(client.received) for token in {*tokens} - {client.token})


def test_a_refusal_and_the_clock_are_for_their_own_seat_alone(server):
    # A has a play in this deal after the first flip, and B has none.
    game = next(
        game
        for game in (Game.new(SINGLE_DEAL, seed=seed) for seed in range(100))
        if (flipped := game.apply(Spit(Seat.A)).apply(Spit(Seat.B))).is_stuck(Seat.B)
        and not flipped.is_stuck(Seat.A)
    )
    match, tokens = server.prepare(game)
    first, second = server.rejoin(match, tokens)
    watcher = server.client().enter(type="join", match=match, token=None)
    play(first, second, watcher, most=2)
    card = second.view.table.sides[Seat.B].tops[0]
    assert act(second, Play(Seat.B, card, 0), first, watcher)["code"] == "does_not_fit"
    assert first.update["clocks"][0] is not None
    assert second.update["clocks"][1] is None
    assert watcher.update["clocks"] == [None, None]
    assert act(second, Resign(Seat.B), first, watcher) is None  # The very next that they hear.


def test_a_command_is_judged_by_the_version_that_its_sender_saw(server):
    first, second = server.pair()
    play(first, second, most=2)
    assert act(first, Spit(Seat.A), second, seen=1)["code"] == "too_late"
    missing = first.view.table.centre[0][-1]
    assert act(first, Play(Seat.A, missing, 0), second)["code"] != "too_late"


def test_a_bot_plays_and_a_countdown_comes_before_the_flip(serve):
    server = serve(countdown=0.2)
    player = server.client().enter(type="create", rules=CLASSIC, bot="hard")
    assert (player.joined["invite"], player.update["present"]) == (None, [True, True])
    assert player.expect("update")["events"][0]["seat"] == "B"
    player.submit(Spit(Seat.A))
    assert player.expect("update")["flip_in"] is not None
    assert not any(player.view.table.centre)
    player.expect("update")
    assert all(player.view.table.centre)


def test_a_seat_that_stalls_forfeits(serve):
    server = serve(time_limit=1)
    first, second = server.pair()
    first.submit(Spit(Seat.A))
    while not second.view.outcome:
        second.expect("update")
    assert second.view.outcome.reason == "forfeit"


def test_resigning_ends_the_match_and_leaving_is_noticed(server):
    first, second = server.pair()
    assert act(second, Resign(Seat.B), first) is None
    assert str(first.view.outcome) == "A wins the match (B resigned)"
    second.send(type="leave")
    assert second.expect("menu") == second.menu
    assert first.expect("update")["present"] == [True, False]


def test_whoever_waits_for_a_player_who_has_left_wins(serve):
    server = serve(time_limit=1)
    first, second = server.pair()
    act(second, Spit(Seat.B), first)
    second.socket.close()
    assert first.expect("update")["clocks"] == [None, 1]
    first.expect("update")
    assert str(first.view.outcome) == "A wins the match (B forfeit)"


def test_the_friend_cannot_lose_to_a_creator_who_left_before_a_restart(server):
    creator = server.client().enter(type="create", rules=CLASSIC, bot=None)
    server.kill()
    friend = server.start().client()
    friend.enter(type="join", match=creator.match, token=creator.joined["invite"])
    assert friend.update["clocks"] == [120, None]


def test_an_invitation_can_be_sent_again_with_its_secret_and_only_with_that(server):
    inviter = server.client().enter(type="create", rules=CLASSIC, bot=None)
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
    socket, client = server.client().socket, Client(events_only=True, silence=1)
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


def show_latency(client, seconds):
    client.send(type="hello")
    client.until("beat")
    time.sleep(seconds)
    client.send(type="beat")


@pytest.mark.parametrize("is_measured_in_the_lobby", [False, True])
def test_the_nearer_player_is_held_by_the_difference_in_latency(serve, is_measured_in_the_lobby):
    server = serve(max_hold=10)
    match, tokens = server.prepare(BOTH_CAN_PLAY)
    near, far = clients = server.client(), server.client()
    for client, token, delay in zip(clients, tokens, (0, 0.6), strict=True):
        if is_measured_in_the_lobby:
            show_latency(client, delay)
        client.send(type="join", match=match, token=token)
        client.until()
        if not is_measured_in_the_lobby:
            show_latency(client, delay)
        client.submit(command(f"{client.update['seat']} slap 0"))
        client.until(is_wanted=lambda update: update["reply"])
    near.submit(command("A play 6c 0"))
    time.sleep(0.05)
    far.submit(command("B play 6d 0"))
    assert near.until(is_wanted=lambda u: u["reply"])["reply"]["refusal"]["code"] == "too_late"


def test_latency_still_counts_in_a_rematch(serve):
    server = serve(max_hold=10)
    near, far = clients = server.pair()
    near.submit(Resign(A))
    for client, delay in zip(clients, (0, 0.8), strict=True):
        client.until(is_wanted=lambda update: update["events"])
        show_latency(client, delay)
        client.send(type="rematch")
    for client, seat in zip(clients, Seat, strict=True):
        client.until("joined")
        client.submit(Spit(seat), seen=1)
    assert far.until(is_wanted=lambda update: update["events"])["events"][0]["seat"] == B.name


def test_a_long_match_is_read_whole(server):
    game = idled(1200)
    match, tokens = server.prepare(game)
    assert server.rejoin(match, tokens)[0].view == game.view(A)
