"""`View.places`, `Client.command_for` and `Client.status`."""

import itertools

import pytest
from hypothesis import given

from spitcore import Game, Place, Rules
from spitcore.live import Client, Host, LocalMatch, Status, relay
from spitcore.testing import games
from spitcore.words import Words
from tests.helpers import CLASSIC, SPEED, STACKING, A, B, after, cards, command, position

JAPANESE = Rules.japanese_speed()
MIDDLE = position("A: (2d) 6h | (Qd) 9s | Kc; B: 4s | Jh; A spit: 2c; centre: 5c | 7d")
LONE_FLIPPER = position("A: Kc; B: Ks; A spit: 2c 3c; centre: 5s | 9s")
ROW_FLIPPER = position("A: 3h | 9d; B: Ks | Kc; centre: Jh | 7s", JAPANESE)
ROUND_OVER = after(position("A: 6h; B: Kd; centre: 5c | ... 9s"), "A play 6h 0")
PLACES = {str(place): place for place in Game.new(SPEED).view(A).places()}


def client_of(game, seat=A, **settings):
    host, client = Host(game, **{"taken": (A, B), **settings}), Client()
    host.join("me", seat, 0)
    relay(host, {"me": client}, 0)
    return client


def test_places_come_in_a_fixed_order_and_only_hands_have_draw_piles():
    assert " ".join(map(str, Game.new(Rules.speed(hand_size=3)).view(B).places())) == (
        "pile-A-0 pile-A-1 pile-A-2 spit-A draw-A pile-B-0 pile-B-1 pile-B-2 spit-B draw-B "
        "centre-0 centre-1"
    )
    places = MIDDLE.view(A).places()
    assert places[Place.pile(A, 0)] == (None, *cards("6h"))
    assert (places[Place.spit(A)], places[Place.pile(A, 4)]) == ((None,), ())
    assert Place.draw(A) not in places


@pytest.mark.parametrize(
    ("game", "gesture", "meaning"),
    [
        (MIDDLE, "pile-A-0", "play 6h 0"),
        (MIDDLE, "pile-A-0 centre-1", "play 6h 1"),
        (MIDDLE, "pile-A-1", "move 9s 3"),
        (MIDDLE, "pile-A-1 pile-A-4", "move 9s 4"),
        (MIDDLE, "pile-A-1 pile-A-0", "move 9s 0"),
        (MIDDLE, "pile-A-1 centre-0", "play 9s 0"),
        (MIDDLE, "spit-A", "spit"),
        *((MIDDLE, each, "None") for each in ("pile-A-3", "pile-B-0", "centre-0", "draw-A")),
        *((MIDDLE, f"pile-A-0 {to}", "None") for to in ("pile-A-0", "pile-B-2", "spit-A")),
        (position("A: (2c) 9h | 9d; B: 6d; centre: 5c | 2s", STACKING), "pile-A-0", "move 9h 1"),
        (position("A: Kc; B: 6d; centre: - | 5c", Rules.four_piles()), "pile-A-4", "None"),
        (position("A: Kc; B: 6d; centre: 2s | 5c", SPEED), "pile-A-0", "play Kc 0"),
        (Game.new(seed=1), "spit-A centre-1", "spit"),
        (after(Game.new(seed=1), "A spit"), "spit-A", "None"),
        (LONE_FLIPPER, "spit-A", "None"),
        (LONE_FLIPPER, "centre-1", "spit 1"),
        (LONE_FLIPPER, "spit-A centre-0", "spit 0"),
        (ROW_FLIPPER, "spit-A", "None"),
        (ROW_FLIPPER, "pile-A-1", "spit 9d"),
        (ROW_FLIPPER, "pile-A-0 centre-1", "spit 3h"),
        (ROUND_OVER, "centre-1", "slap 1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_a_gesture_means(game, gesture, meaning):
    assert str(client_of(game).command_for(*map(PLACES.get, gesture.split()))) == meaning


def test_a_late_play_is_never_a_slap():
    late = client_of(ROUND_OVER, B).command_for(Place.pile(B, 0), Place.centre(0))
    assert late == command("B play Kd 0")


@given(games(jokers=True))
def test_every_legal_command_can_be_reached(game):
    client = client_of(game, B)
    places = [*client.view.places()]
    gestures = itertools.product(places, [None, *places])
    assert {*game.legal_commands(B)} <= {client.command_for(*each) for each in gestures}


def test_only_a_player_with_a_view_has_gestures():
    assert Client().command_for(Place.spit(A)) is None
    assert client_of(MIDDLE, None).command_for(Place.pile(A, 0)) is None
    with pytest.raises(TypeError, match="a Place"):
        client_of(MIDDLE).command_for("pile-A-0")
    with pytest.raises(TypeError, match="seat"):
        Place.pile(1, 0)


CHOOSING = Rules.classic(winner_chooses=True)
BEFORE_FLIP = Rules.classic(stack_matches=True, stack_before_flip=True)


@pytest.mark.parametrize(
    ("game", "status", "sentence"),
    [
        (Game.new(), "call", "Ready? Call spit"),
        (position("A: Kc; B: Ks; B spit: 3c; centre: 5s | 9s"), "call", "Nobody can play: call"),
        (position("A: 7h | (2c) 7d; B: Ks", BEFORE_FLIP), "move_or_call", "You may move cards"),
        (LONE_FLIPPER, "choose_pile", "Only you flip: choose a centre pile"),
        (ROW_FLIPPER, "choose_card", "Choose a card to flip"),
        (after(Game.new(), "A spit"), "called", "Waiting for your opponent to call"),
        (after(ROW_FLIPPER, "A spit 9d"), "called", "You will flip the 9♦"),
        (MIDDLE, "play", "Play a card"),
        (position("A: (2c) Kc; B: 6d; centre: 5s | 9s"), "move", "No card fits: move one"),
        (position("A: Kc; B: 6d; centre: 5s | 9s"), "stuck", "You are stuck"),
        (ROUND_OVER, "slap", "Slap the smaller pile!"),
        (position("A: Kc; B: Ks; centre: ?*24 5s | ... 9s"), "slap", "Slap a pile!"),
        (position("A: Kc; B: Ks; centre: 5s"), "slap", "Slap the empty place!"),
        (position("A: Kc | Kd; B: Ks; centre: 5s | 9s", CHOOSING), "await_slap", "Your opponent"),
        (after(Game.new(CLASSIC), "B resign"), "over", "You win the match"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_status_and_its_sentence(game, status, sentence):
    client = client_of(game)
    assert client.status == status
    assert Words(reader=A).say(client.status, client.view).startswith(sentence)


def test_the_statuses_that_do_not_depend_on_the_cards():
    assert Client().status is Status.CONNECTING
    assert client_of(MIDDLE, taken=()).status is Status.WAITING
    assert client_of(MIDDLE, None).status is Status.WATCHING
    match = LocalMatch(MIDDLE, clock=lambda: 0)
    match.pause()
    assert match.client.status is Status.PAUSED
    match.resume()
    assert match.client.status is Status.COUNTDOWN
    assert all(Words().say(each) for each in Status)


def test_the_status_does_not_wait_for_the_host():
    client = client_of(Game.new())
    client.give(command("A spit"))
    assert (client.status, client.command_for(Place.spit(A))) == (Status.CALLED, None)
    client = client_of(position("A: (2c) 6c; B: 8d; centre: 5s | 9s"))
    client.give(command("A play 6c 0"))
    assert client.status is Status.PLAY


def test_only_its_owner_is_told_which_card_will_be_flipped():
    game = after(ROW_FLIPPER, "A spit 9d")
    assert ["9♦" in Words(reader=each).say(Status.CALLED, game) for each in (A, B, None)] == [
        *(True, False, False)
    ]
