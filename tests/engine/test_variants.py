"""The four-card row, Speed, and whole matches of everything."""

import itertools

import pytest

from spitcore import (
    Drawn,
    Flipped,
    Outcome,
    OutcomeReason,
    Phase,
    Refilled,
    RefusalCode,
    RoundReason,
    RoundResult,
    Rules,
)
from spitcore.testing import check_game
from tests.helpers import (
    ROW,
    SPEED,
    A,
    B,
    after,
    card,
    cards,
    command,
    events_of,
    kinds,
    listed,
    played_out,
    position,
    sizes,
)

STACKING_ROW = Rules.four_card_row(stack_matches=True)
B_HAND = "B: Kd | Kh | Ks | Qd | Qh"


def test_a_space_in_the_row_is_filled_from_the_spit_cards():
    game = position("A: Kc | 6h | Qc | Jc; A spit: 2c 7d; B: Kd; centre: 5c | 5s", ROW)
    assert events_of(game, "A play 6h 0")[1:] == (Refilled(A, card("7d"), pile=1),)
    side = after(game, "A play 6h 0").table.sides[A]
    assert (side.piles[1].up, side.spit) == (cards("7d"), cards("2c"))


def test_a_pair_in_the_row_is_a_way_to_a_new_card_while_spit_cards_last():
    text = "A: Kc | Kh | Qc | Jc; B: Kd; centre: 5c | 5s"
    assert position(text, STACKING_ROW).is_stuck(A)
    game = position(text + "; A spit: 6d", STACKING_ROW)
    assert kinds(events_of(game, "A move Kc 1")) == "Moved Refilled"


def test_an_empty_row_wins_the_match_even_with_two_centre_piles():
    game = after(position("A: 6h; B: Kd; centre: 5c | 9s", ROW), "A play 6h 0")
    assert game.outcome == Outcome(A, OutcomeReason.OUT_OF_CARDS)


def test_a_blocked_row_ends_in_a_slap():
    assert position("A: Kh; B: Kd; centre: 5c | 9s", ROW).phase is Phase.SLAP


def test_stuck_is_judged_after_the_draw():
    game = position(f"{B_HAND}; A: Kc | 6h | Qc | Jc | Jd; A draw: 2c 7d; centre: 5c | 5s", SPEED)
    assert events_of(game, "A play 6h 0")[1:] == (Drawn(A, card("7d"), pile=1),)
    game = after(game, "A play 6h 0")
    assert (game.phase, game.table.sides[A].draw) == (Phase.PLAY, cards("2c"))


def test_speed_has_no_moves():
    game = position("A: 6h; B: Kd; centre: 5c | 9s", SPEED)
    assert listed(game) == ["A play 6h 0"]
    assert game.check(command("A move 6h 1")).code is RefusalCode.CANNOT_MOVE_THERE


def test_in_speed_a_lone_flipper_has_no_choice():
    game = position("A: Kc; B: Kd; B spit: 2c; centre: 5c | 9s", SPEED)
    assert listed(game) == ["A spit", "B spit"]
    assert events_of(game, "A spit", "B spit")[2] == Flipped(B, card("2c"), 1)


def test_with_both_side_piles_empty_each_centre_pile_becomes_one():
    game = position("A: 6h | Kc; B: Kd; centre: 2c 3c 4c 5c | ... 9s", SPEED)
    assert kinds(events_of(game, "A play 6h 0")) == "Played Blocked Reshuffled Reshuffled"
    table = after(game, "A play 6h 0").table
    assert (table.phase, table.centre, table.round) == (Phase.SPIT, ((), ()), 1)
    assert set(table.sides[A].spit) == set(cards("2c 3c 4c 5c 6h"))
    assert set(table.sides[B].spit) == set(game.table.centre[1])


def test_an_empty_centre_place_is_not_reshuffled():
    game = position("A: Kc; B: Kd; centre: - | 9s", SPEED)
    assert kinds(game.events) == "MatchStarted Blocked Reshuffled"


def test_a_round_that_no_flip_could_help_is_void():
    game = position(
        "A: 8c | 8d | 9c | 9d | Tc; A draw: ...; A spit: 2c 3c 4c 4h;"
        "B: 8h | 8s | 9h | 9s | Td; B draw: ...; B spit: 2d 3d 4d 4s;"
        "centre: 2h 3h | 2s 3s; scores: 3 4",
        SPEED,
    )
    game = after(game, *["A spit", "B spit"] * 3, "A spit")
    assert kinds(events_of(game, "B spit")) == "Called Flipped Flipped Blocked RoundEnded Dealt"
    table = after(game, "B spit").table
    assert table.last_round == RoundResult(1, None, RoundReason.VOID, (6, 6), (20, 20), (0, 0))
    assert (table.scores, table.round, table.phase) == ((3, 4), 2, Phase.SPIT)


@pytest.mark.parametrize(("score_draw_pile", "points"), [(False, 5), (True, 8)])
def test_the_winner_scores_the_losers_cards_and_the_whole_deck_is_dealt(score_draw_pile, points):
    rules = Rules.speed(score_draw_pile=score_draw_pile)
    text = f"A: 6h; A spit: 2c; {B_HAND}; B draw: ?*3; B spit: 2d; centre: 5c | 9s; scores: 1 2"
    table = after(position(text, rules), "A play 6h 0").table
    assert (table.scores, table.last_round.points) == ((1 + points, 2), (points, 0))
    for side in table.sides:
        assert (sizes(side), len(side.draw), len(side.spit)) == ([1] * 5, 15, 6)


@pytest.mark.parametrize(("score", "last"), [(22, "Dealt"), (23, "MatchEnded"), (24, "MatchEnded")])
def test_the_first_to_reach_the_target_wins(score, last):
    game = position(f"A: Kc | Kd; B: 6h; centre: 5c | 9s; scores: 24 {score}", SPEED)
    assert kinds(events_of(game, "B play 6h 0")) == f"Played RoundEnded {last}"
    game = after(game, "B play 6h 0")
    assert game.table.scores == (24, score + 2)
    assert game.outcome == (None if last == "Dealt" else Outcome(B, OutcomeReason.TARGET_SCORE))


def every_combination():
    flags = list(itertools.product((False, True), repeat=3))
    for name, (colours, stack, chooses) in itertools.product(Rules.NAMES[:4], flags):
        yield Rules.named(
            name, alternate_colours=colours, stack_matches=stack, winner_chooses=chooses
        )
    for colours, draw_pile, single in flags:
        target = 1 if single else 25
        yield Rules.speed(alternate_colours=colours, score_draw_pile=draw_pile, target_score=target)
    yield from (Rules.classic(piles=(1, 1, 1)), Rules.classic(piles=(2,) * 10))
    yield from (Rules.speed(hand_size=3, draw_size=0), Rules.speed(hand_size=10, draw_size=12))


@pytest.mark.slow
@pytest.mark.parametrize("rules", list(every_combination()), ids=repr)
def test_every_combination_of_house_rules_plays_a_whole_match(rules):
    game = played_out(rules)
    assert game.outcome.reason in (OutcomeReason.OUT_OF_CARDS, OutcomeReason.TARGET_SCORE)
    check_game(game)
