"""The house rules that change a deal, the first flip, who sees a hand, what fits, and who wins."""

import pytest

from spitcore import (
    Drawn,
    Game,
    Outcome,
    OutcomeReason,
    Phase,
    PositionError,
    Rules,
)
from spitcore._engine.shuffle import shuffled
from spitcore._model.cards import DECK
from spitcore._model.table import cards_of
from tests.helpers import STACKING, A, B, after, card, command, events_of, kinds, listed, position
from tests.match.oracles import colours_of

EARLY = Rules.classic(piles=(1, 2, 3), stack_matches=True, stack_before_flip=True)
SEVENS = "A: 7h | (2c) 7d | (3c 4c) Kc; B: 9s | (5c) 9d | Jd"


@pytest.mark.parametrize("name", Rules.NAMES)
def test_with_split_colours_a_is_dealt_the_red_cards_and_b_the_black(name):
    sides = Game.new(Rules.named(name, split_colours=True), seed=7).table.sides
    assert colours_of(sides) == [{"red"}, {"black"}]
    assert cards_of(sides[A]) == shuffled([each for each in DECK if each.suit in "dh"], 7, 0)


def test_speed_splits_the_colours_in_every_round_and_spit_in_the_first_alone():
    text = "A: 6h; B: Kd; centre: 5c | 9s"
    speed = after(position(text, Rules.speed(split_colours=True)), "A play 6h 0")
    spit = after(position(text, Rules.classic(split_colours=True)), "A play 6h 0", "A slap 0")
    assert colours_of(speed.table.sides) == [{"red"}, {"black"}]
    assert colours_of(spit.table.sides) == [{"red", "black"}] * 2
    assert Game.replay(speed.events).table == speed.table


def test_a_seat_may_stack_before_the_first_flip_and_turns_up_a_card():
    game = position(SEVENS, EARLY)
    assert listed(game)[:3] == ["A spit", "A move 7h 1", "A move 7d 0"]
    assert kinds(events_of(game, "A move 7d 0")) == "Moved Revealed"
    assert after(game, "A move 7d 0").phase is Phase.SPIT


def test_that_is_any_move_so_a_space_can_be_used_too():
    assert kinds(events_of(position(SEVENS, EARLY), "A move 7h 1", "A move Kc 0")) == (
        "Moved Moved Revealed"
    )


def test_a_row_is_refilled_before_the_first_flip():
    rules = Rules.four_card_row(stack_matches=True, stack_before_flip=True)
    game = position("A: 7h | 7d | 2c | 3c; B: 9s | Jd | 4c | 5c", rules)
    assert kinds(events_of(game, "A move 7d 0")) == "Moved Refilled"


def test_its_own_call_ends_a_seats_stacking_and_the_others_does_not():
    game = after(position(SEVENS, EARLY), "A spit")
    assert game.check(command("A move 7d 0")).code == "wrong_phase"
    assert listed(game) == ["B spit", "B move 9s 1", "B move 9d 0"]


@pytest.mark.parametrize(
    "game",
    [
        position("A: 7h | 7d; B: Kd; A spit: 2c; centre: 3s | 3d", EARLY),
        position(SEVENS, STACKING),
    ],
    ids=["at a later block", "without the house rule"],
)
def test_there_is_no_stacking_before_any_other_flip(game):
    assert game.phase is Phase.SPIT
    assert game.check(command("A move 7d 0")).code == "wrong_phase"
    assert not [each for each in listed(game) if "move" in each]


def test_with_open_hands_a_spectator_sees_both_hands_and_no_draw_pile():
    rules = Rules.speed(open_hands=True, hand_size=3, draw_size=1)
    game = position(
        "A: 6h | 2c | 3c; A draw: Jd; B: Kd | Kh | Ks; B draw: Qs; centre: 5c | 9s", rules
    )
    table = game.view(None).table
    assert [side.tops for side in table.sides] == [side.tops for side in game.table.sides]
    assert [side.draw for side in table.sides] == [(None,), (None,)]
    assert game.events[0].seen_by(None).table == table
    assert events_of(game, "A play 6h 0")[1].seen_by(None) == Drawn(A, card("Jd"), 0, False)
    assert not [each for each in listed(game) if "move" in each]


def test_open_hands_are_dealt_in_the_open():
    game = position("A: 6h; B: Kd; centre: 5c | 9s", Rules.speed(open_hands=True))
    dealt = events_of(game, "A play 6h 0")[-1].seen_by(None)
    assert all(all(side.tops) and not any(side.draw + side.spit) for side in dealt.sides)


def test_two_rounds_won_either_side_of_a_blocked_one_win_two_to_nothing_with_no_third_slap():
    rules = Rules.classic(rounds_to_win=2)
    won = "A: 6h; A spit: 2c; B: Kd; centre: 5c | 9s; scores: {} 0"
    first = after(position(won.format(0), rules), "A play 6h 0")
    assert (first.table.scores, first.table.last_round.points) == ((1, 0), (1, 0))
    assert after(first, "B slap 0").table.scores == (1, 0)
    second = position("A: Kh; B: Kd; centre: 5c | 9s; scores: 1 0", rules)
    assert (second.phase, second.table.scores) == (Phase.SLAP, (1, 0))
    third = position(won.format(1), rules)
    assert kinds(events_of(third, "A play 6h 0")) == "Played RoundEnded MatchEnded"
    end = after(third, "A play 6h 0")
    assert (end.table.scores, end.outcome) == ((2, 0), Outcome(A, OutcomeReason.ROUNDS_WON))


@pytest.mark.parametrize("rounds", [1, 5])
def test_running_out_of_cards_scores_the_round_and_is_still_the_reason(rounds):
    game = position("A: Kd; B: 6h; A spit: 2c; centre: 5c", Rules.classic(rounds_to_win=rounds))
    end = after(game, "B play 6h 0")
    assert (end.table.scores, end.outcome) == ((0, 1), Outcome(B, OutcomeReason.OUT_OF_CARDS))


def test_the_last_point_ends_a_single_pile_round_with_nothing_collected():
    game = position("A: 6h; B: Kd; A spit: 2c; centre: 5c", Rules.classic(rounds_to_win=1))
    assert kinds(events_of(game, "A play 6h 0")) == "Played RoundEnded MatchEnded"


@pytest.mark.parametrize(("score", "last"), [(0, "Dealt"), (1, "MatchEnded")])
def test_in_speed_a_round_is_one_point_whatever_the_cards(score, last):
    text = f"A: 6h; B: Kd | Kh | Ks; centre: 5c | 9s; scores: {score} 0"
    end = after(position(text, Rules.speed(rounds_to_win=2)), "A play 6h 0")
    assert (end.table.scores, kinds(end.events[-1:])) == ((score + 1, 0), last)
    assert score == 0 or str(end.outcome) == "A wins the match (rounds won)"


@pytest.mark.parametrize(
    ("rules", "clauses", "defect"),
    [
        (Rules.classic(rounds_to_win=2), "scores: 2 0", "out of range for a target of 2"),
        (
            Rules.classic(rounds_to_win=2),
            "scores: 3 0; phase: over; outcome: A rounds_won",
            "out of range for a target of 2",
        ),
        (Rules.classic(), "phase: over; outcome: A rounds_won", "but A has not reached a target"),
        (
            Rules.speed(rounds_to_win=2),
            "scores: 2 0; phase: over; outcome: A target_score",
            "must be rounds_won, not target_score",
        ),
    ],
)
def test_a_score_in_rounds_must_be_possible(rules, clauses, defect):
    with pytest.raises(PositionError, match=defect):
        position(f"A: 6h; B: Kd; centre: 5c | 9s; {clauses}", rules)


def test_with_equal_ranks_an_eight_takes_a_seven_an_eight_or_a_nine():
    game = position("A: 7h | 8h | 9h | Th | 6h; B: Kd; centre: 8c", Rules.classic(equal_ranks=True))
    assert listed(game)[:3] == ["A play 7h 0", "A play 8h 0", "A play 9h 0"]
    refusal = game.check(command("A play Th 0"))
    assert str(refusal) == "Th does not fit on 8c: it takes a 7, an 8 or a 9"


def test_equal_ranks_must_still_alternate_in_colour():
    rules = Rules.classic(equal_ranks=True, alternate_colours=True)
    assert [rules.fits(card(name), card("8c")) for name in ("8h", "8s")] == [True, False]


def test_with_no_wrap_an_ace_cannot_go_on_a_king_and_is_low():
    rules = Rules.classic(ace_wraps=False)
    game = position("A: Ah; B: 5d; A spit: 2c; centre: Kc | Ks", rules)
    assert kinds(game.events) == "MatchStarted Blocked"
    assert [rules.fits(card(name), card("Ac")) for name in ("2h", "Kh")] == [True, False]
    refusal = position("A: Ah | Qh; B: 5d; centre: Kc", rules).check(command("A play Ah 0"))
    assert str(refusal) == "Ah does not fit on Kc: it takes a queen"
