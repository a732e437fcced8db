from collections import Counter

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spitcore import Game, Phase, Play, PositionError, Rules, Seat
from spitcore.bots import sample_game
from spitcore.live import Client, Host, relay
from spitcore.testing import games
from tests.helpers import SPEED, A, B, after, position
from tests.match.oracles import colours_of

VIEWERS = st.sampled_from([*Seat, None])


@pytest.mark.parametrize("phase", Phase)
@given(data=st.data())
@settings(max_examples=40)
def test_a_sample_has_the_same_view(phase, data):
    speed = st.nothing() if phase is Phase.SLAP else games(SPEED, phase=phase)
    view = data.draw(games(phase=phase, jokers=True) | speed).view(data.draw(VIEWERS))
    sample = sample_game(view, seed=1)
    assert sample.view(view.seat).table == view.table
    assert sample == sample_game(view, seed=1)


def hands_of_b(text):
    view = position(text + "; B spit: ...; centre: 5c | 5s", SPEED).view(A)
    return [sample_game(view, seed=seed).table.sides[B].piles[0].top for seed in range(400)]


def test_a_hidden_hand_holds_no_play_when_the_table_is_blocked():
    assert {card.rank for card in hands_of_b("A: Kc; B: Kd")} == set(range(1, 14)) - {4, 6}


def test_a_hidden_hand_holds_a_play_when_nobody_else_has_one():
    counts = Counter(hands_of_b("A: Kc; B: 6d"))
    assert sorted(card.rank for card in counts) == [4] * 4 + [6] * 4
    assert max(counts.values()) < 75


def test_a_hidden_hand_is_free_when_the_viewer_has_a_play():
    assert {card.rank for card in hands_of_b("A: 6c; B: Kd")} == set(range(1, 14))


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("A: Kc; B: 6d; centre: 5c | 5s", {"phase": Phase.SPIT}),
        ("A: Kc; B: Kd; A spit: Ks; centre: 5c | 5s", {"phase": Phase.PLAY}),
        ("A: Kc; B: 6d; centre: 5c | 5s", {"centre": ((), ())}),
    ],
)
def test_a_view_that_no_game_has_is_an_error(text, changes):
    view = position(text, SPEED).view(A)
    with pytest.raises(PositionError):
        sample_game(attrs.evolve(view, table=attrs.evolve(view.table, **changes)))


@pytest.mark.parametrize("name", ["classic", "speed", "japanese_speed"])
@pytest.mark.parametrize("viewer", [A, None])
def test_with_split_colours_a_seats_unseen_cards_are_its_own_colour(name, viewer):
    game = after(Game.new(Rules.named(name, split_colours=True), seed=1), "A spit", "B spit")
    guess = sample_game(game.view(viewer), seed=1)
    assert colours_of(guess.table.sides) == [{"red"}, {"black"}]
    assert guess.view(viewer).table == game.view(viewer).table != guess.table


def test_the_colours_give_way_in_a_position_that_no_deal_could_reach():
    rules = Rules.speed(split_colours=True)
    game = position("A: Kc; B: 6h; centre: 5c | 9s", rules)
    assert sample_game(game.view(A)).table == game.table


def test_reshuffled_side_piles_are_of_either_colour():
    rules = Rules.speed(split_colours=True, hand_size=3)
    game = position("A: 4h; B: Ks; centre: 5c 9s | 9d", rules)
    assert type(game.events[-1]).__name__ == "Reshuffled"
    for seed in range(5):
        sides = sample_game(game.view(A), seed=seed).table.sides
        assert colours_of(sides) == [{"red", "black"}] * 2
        assert sides[B].tops[0].colour == "black"


def test_a_face_down_card_that_a_caller_has_put_into_a_view_stays_where_it_is():
    game = Game.new(seed=1)
    view = game.view(Seat.A)
    own, top = view.table.sides[Seat.A], game.table.sides[Seat.A].spit[-1]
    sides = attrs.evolve(own, spit=(*own.spit[:-1], top)), view.table.sides[Seat.B]
    knowing = attrs.evolve(view, table=attrs.evolve(view.table, sides=sides))
    assert {sample_game(knowing, seed=n).table.sides[Seat.A].spit[-1] for n in range(5)} == {top}


@pytest.mark.parametrize("name", ["classic", "four_card_row", "speed"])
def test_a_card_that_a_predicted_play_has_turned_up_is_guessed(name):
    game = after(Game.new(Rules.named(name), seed=1), "A spit", "B spit")
    while not (plays := [c for c in game.legal_commands() if isinstance(c, Play)]):
        game = game.apply(game.legal_commands()[0])
    host, client = Host(game), Client()
    host.join("me", plays[-1].seat, 0)
    host.join("other", plays[-1].seat.other, 0)
    relay(host, {"me": client, "other": Client()}, 0)
    client.give(plays[-1])
    assert None in client.view.table.sides[plays[-1].seat].tops
    assert all(sample_game(client.view, seed=1).table.sides[plays[-1].seat].tops)
