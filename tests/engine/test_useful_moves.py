from unittest import mock

import pytest

from spitcore import Game, Rules
from spitcore._engine import useful_moves as search
from spitcore._engine.listing import can_make_progress, useful_moves
from tests.helpers import CLASSIC, ROW, STACKING, A, B, after, position

BOTH = Rules.classic(stack_matches=True, alternate_colours=True)
STACKING_ROW = Rules.four_card_row(stack_matches=True)


@pytest.mark.parametrize(
    ("layout", "rules", "moves"),
    [
        ("Kc | Qc | Jc | - | (?) Tc", CLASSIC, "Tc 3"),
        ("(?) Kc | Kd | Jc | - | (?) Tc", CLASSIC, "Kc 3, Tc 3"),
        ("Kc | Qc | Jc | 2c | (?) Tc", CLASSIC, ""),
        ("Kc | Qc; A spit: 2c", CLASSIC, ""),
        ("Kc | Qc | Jc | - | 7h 7c", BOTH, "7c 3"),
        ("Kc | Qc | (?) Jc | - | 7h 7c", BOTH, "Jc 3, 7c 3"),
        ("9h | Qc | Jc | - | 7h 7c", BOTH, ""),
        ("Kc Kh | Kd | Jc | Qc | (?) Tc", STACKING, "Kd 0"),
        ("Kc | Qc | (?) Jc Jd Jh | - | (?) Tc Td", STACKING, "Td 3"),
        ("Kc | Kd | Qc | Jc; A spit: 2c", STACKING_ROW, "Kc 1, Kd 0"),
        ("Kc | Kd | Qc | Jc", STACKING_ROW, ""),
        ("Kc | Kd | Qc | Jc; A spit: 2c", ROW, ""),
    ],
)
def test_a_useful_move_leads_towards_a_new_card_or_a_play(layout, rules, moves):
    table = position(f"A: {layout}; B: 9d; centre: 8s | 5s", rules).table
    assert ", ".join(f"{m.card} {m.to}" for m in useful_moves(table, rules, A)) == moves


@pytest.mark.parametrize(
    ("game", "seats"),
    [
        (after(Game.new(), "A spit"), [B]),
        (position("A: 6h; B: Kd; centre: 5c | 9s"), [A]),
        (position("A: Kh; B: Kd; centre: 5c | 9s"), [A, B]),
    ],
)
def test_a_seat_is_awaited_if_it_could_move_the_match_on(game, seats):
    assert [seat for seat in (A, B) if can_make_progress(game.table, game.rules, seat)] == seats


def test_the_widest_layout_of_stacks_is_searched_in_few_steps(monkeypatch):
    monkeypatch.setattr(
        search, "_after_move", after_a_move := mock.Mock(side_effect=search._after_move)
    )
    rules = Rules.classic(piles=(2,) * 10, stack_matches=True)
    pairs = " | ".join(f"{rank}c {rank}d | {rank}h {rank}s" for rank in "2345")
    table = position(f"A: {pairs} | (?) 7c 7d 7h 7s | 9c; B: Td; centre: Jc | Js", rules).table
    assert [each.card.rank for each in useful_moves(table, rules, A)] == [2, 2, 3, 3, 4, 4, 5, 5]
    assert after_a_move.call_count < 2000
