import pickle
import typing

import attrs
import pytest

import spitcore as s
from spitcore import Outcome, OutcomeReason, RoundReason, RoundResult
from tests.helpers import SPEED, A, B, card, cards, position

SEVEN = card("7h")
TABLE = position(
    "A: 7h | 8h | 9h | Th | Jh; A draw: 2s; B: 2c; B spit: 3c 4c; centre: 6s | 6d", SPEED
).table


def ended(winner, reason, points=(0, 0)):
    return s.RoundEnded(RoundResult(3, winner, reason, (20, 20), (6, 6), points))


COMMENTARY = {
    s.MatchStarted(SPEED, TABLE): "A match of speed starts",
    s.Called(A): "A calls spit",
    s.Called(B, 0): "B calls spit and chooses centre 0",
    s.Flipped(A, SEVEN, 1): "A flips 7h onto centre 1",
    s.PlayOpened(): "Play is open",
    s.Played(B, SEVEN, 3, 0): "B plays 7h on centre 0",
    s.Moved(A, SEVEN, 3, 0): "A moves 7h from pile 3 to pile 0",
    s.Revealed(A, SEVEN, 3): "A turns up 7h on pile 3",
    s.Refilled(A, SEVEN, 3): "A refills pile 3 with 7h",
    s.Drawn(A, SEVEN, 3): "A draws 7h",
    s.Drawn(A, None, 3): "A draws a card",
    s.Blocked(): "Both seats are stuck",
    s.Reshuffled(B, (SEVEN,)): "Centre 1 is shuffled into B's side pile",
    ended(A, RoundReason.LAYOUT_EMPTY): "A wins round 3",
    ended(B, RoundReason.LAYOUT_EMPTY, (0, 4)): "B wins round 3 and scores 4",
    ended(None, RoundReason.BLOCKED): "Round 3 ends with no winner",
    ended(None, RoundReason.VOID): "Round 3 is void",
    s.Slapped(A, 1): "A slaps centre 1",
    s.PickedUp(B, (SEVEN,)): "B shuffles both centre piles into its spit cards",
    s.Collected(A, 1): "A takes the cards on centre 1",
    s.Dealt(2, TABLE.sides): "Round 2 is dealt: A holds 6 and B holds 3",
    s.Resigned(A): "A resigns",
    s.Resigned(B, forfeit=True): "B forfeits",
    s.MatchEnded(Outcome(A, OutcomeReason.TARGET_SCORE)): "A wins the match (target score)",
    s.MatchEnded(Outcome(A, OutcomeReason.RESIGNED)): "A wins the match (B resigned)",
    s.MatchEnded(Outcome(B, OutcomeReason.FORFEIT)): "B wins the match (A forfeit)",
}


def test_every_event_has_a_line_of_commentary():
    assert {event: str(event) for event in COMMENTARY} == COMMENTARY
    assert set(map(type, COMMENTARY)) == set(typing.get_args(s.Event))


@pytest.mark.parametrize("event", COMMENTARY, ids=COMMENTARY.values())
def test_an_event_is_a_frozen_value_whose_repr_rebuilds_it(event):
    assert pickle.loads(pickle.dumps(event)) == event == eval(repr(event), vars(s))
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        event.seat = B


def test_a_drawn_card_is_seen_by_its_owner_alone():
    event = s.Drawn(A, SEVEN, 2)
    assert event.seen_by(A) == event
    assert event.seen_by(B) == event.seen_by(None) == s.Drawn(A, None, 2)


def test_nobody_sees_a_reshuffled_pile():
    assert s.Reshuffled(A, cards("7h 2c")).seen_by(A) == s.Reshuffled(A, (None, None))


@pytest.mark.parametrize(
    ("viewer", "a_top", "b_top"), [(A, SEVEN, None), (B, None, card("2c")), (None, None, None)]
)
def test_a_speed_deal_shows_a_seat_only_its_own_hand(viewer, a_top, b_top):
    dealt = s.Dealt(2, TABLE.sides, private_hands=True).seen_by(viewer)
    a, b = dealt.sides
    assert (a.piles[0].up, b.piles[0].up) == ((a_top,), (b_top,))
    assert (a.draw, b.spit, dealt.round, dealt.private_hands) == ((None,), (None, None), 2, True)
    assert s.MatchStarted(SPEED, TABLE).seen_by(viewer).table.sides == (a, b)


@pytest.mark.parametrize(
    "make",
    [
        lambda: s.IllegalCommand(s.Refusal(s.RefusalCode.MATCH_OVER, "Over")),
        lambda: s.PositionError(("one", "two")),
        lambda: s.ReplayError(index=3, reason="forged"),
    ],
)
def test_an_error_crosses_to_another_process_whole(make):
    error = make()
    copy = pickle.loads(pickle.dumps(error))
    assert str(copy) == str(type(error)(*error.args)) == str(error)
    assert isinstance(copy, s.SpitError)
    assert isinstance(copy, ValueError)
