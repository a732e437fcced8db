import pytest

from spitcore import IllegalCommand, Phase, Rules, format_position
from spitcore._engine.decide import predict
from spitcore._engine.predicates import is_stuck
from spitcore.bots import useful_moves
from tests.helpers import CLASSIC, ROW, SPEED, STACKING, A, B, command, position

THREE = Rules.classic(piles=(1, 2, 3))


def predicted(game, *texts):
    view = game.view(A)
    for text in texts:
        view = view.after(command(text))
    return view


@pytest.mark.parametrize(
    ("rules", "text", "layout"),
    [
        (THREE, "A: (2d 3d) 5h | Kc", "A: (?) ? | Kc | -"),
        (THREE, "A: 5h | Kc", "A: - | Kc | -"),
        (ROW, "A: 5h | Kc | Kd | Ks; A spit: 2d 3d", "A: ? | Kc | Kd | Ks; A spit: ?"),
        (Rules.speed(hand_size=3), "A: 5h | Kc | Kd; A draw: 2d 3d", "A: ? | Kc | Kd; A draw: ?"),
    ],
)
def test_the_card_that_a_predicted_play_turns_up_is_unknown(rules, text, layout):
    view = predicted(position(f"{text}; B: Qd; centre: 4c | 9s", rules), "A play 5h 0")
    assert format_position(view.table).startswith(f"{layout}; B: ")
    assert str(view.table.centre[0][-1]) == "5h"


@pytest.mark.parametrize("rules", [CLASSIC, STACKING], ids=repr)
def test_an_unknown_card_is_neither_playable_nor_a_space(rules):
    game = position("A: (6d) 5h | (2d) Kc | 2c | 3c | Jc; B: Qd; centre: 4c | 9s", rules)
    view = predicted(game, "A play 5h 0")
    assert (view.legal_commands(), useful_moves(view), view.is_stuck()) == ((), (), False)
    assert view.check(command("A move Kc 0")).code == "cannot_move_there"
    assert view.check(command("A play 6d 0")).code == "card_not_available"
    assert not view.table.sides[A].piles[0].is_space


def test_a_predicted_move_makes_a_space_for_the_next():
    game = position("A: 5h | (2d) Kc; B: Qd; centre: 4c | 9s", THREE)
    view = predicted(game, "A move 5h 2", "A move Kc 0")
    assert format_position(view.table).startswith("A: Kc | ? | 5h; B: ")


@pytest.mark.parametrize("text", ["A play Kc 0", "A spit", "A slap 0", "A resign"])
def test_only_legal_plays_and_moves_are_predicted(text):
    view = position("A: 5h | Kc; B: Qd; centre: 4c | 9s").view(A)
    assert predict(view.table, view.rules, command(text)) is None


def test_a_prediction_keeps_the_version_and_phase_even_at_the_end_of_a_round():
    game = position("A: 5h; B: Qd; centre: 4c | 9s")
    view = predicted(game, "A play 5h 0")
    assert (view.seat, view.version, view.phase) == (A, game.version, Phase.PLAY)


@pytest.mark.parametrize(
    ("viewer", "text", "code"),
    [
        (A, "A play Kc 0", "does_not_fit"),
        (A, "B play 3d 0", "not_your_seat"),
        (A, "B play 3s 0", "not_your_seat"),
        (None, "A play 5h 0", "not_your_seat"),
    ],
)
def test_after_refuses_an_illegal_command_without_probing_a_hidden_hand(viewer, text, code):
    view = position("A: 5h | Kc; B: 3d; centre: 4c | 9s", SPEED).view(viewer)
    with pytest.raises(IllegalCommand) as raised:
        view.after(command(text))
    assert raised.value.refusal.code == code


def test_after_takes_only_a_play_or_a_move():
    with pytest.raises(TypeError, match="command must be a Play or a Move"):
        predicted(position("A: 5h; B: Qd; centre: 4c | 9s"), "A resign")


def test_a_hidden_hand_is_not_taken_to_be_stuck():
    table = position("A: Kc; B: 5d; centre: 4c | 9s", SPEED).view(A).table
    assert [is_stuck(table.sides[seat], table.centre, SPEED) for seat in (A, B)] == [True, False]
