import attrs
import pytest

from spitcore import Blocked, Game, MatchStarted, Pile, Played, ReplayError, Revealed, Side
from tests.helpers import CLASSIC, SPEED, A, B, after, card, kinds, played_out, position

GAME = after(
    position("A: (7d) 6h; B: Kd; centre: 5c | 9s"), "A play 6h 0", "A play 7d 0", "B slap 0"
)
EVENTS = list(GAME.events)
DEALT = EVENTS[-1]
RESHUFFLED = list(position("A: Kc; B: Kd; centre: 4c 5c | ... 9s", SPEED).events)


def fault(events):
    with pytest.raises(ReplayError) as caught:
        Game.replay(events)
    assert str(caught.value) == f"event {caught.value.index}: {caught.value.reason}"
    return str(caught.value)


def with_event(index, event, events=EVENTS):
    return [*events[:index], event, *events[index + 1 :]]


def test_true_events_replay_from_any_iterable():
    assert kinds(EVENTS) == (
        "MatchStarted Played Revealed Played RoundEnded Slapped Collected Collected Dealt"
    )
    assert Game.replay(iter(EVENTS), seed=1) == GAME


def test_a_forged_play_is_refused():
    assert fault(with_event(1, Played(B, card("Kd"), 0, 0))) == (
        "event 1: the rules refuse Played(seat=Seat.B, card=Card.parse('Kd'), pile=0, centre=0): "
        "Kd does not fit on 5c: it takes a 4 or a 6"
    )


def test_a_forged_consequence_is_refused():
    assert fault(with_event(2, Revealed(A, card("7c"), 0))) == (
        "event 2: expected Revealed(seat=Seat.A, card=Card.parse('7d'), pile=0), "
        "got Revealed(seat=Seat.A, card=Card.parse('7c'), pile=0)"
    )


def test_events_that_stop_in_mid_command_are_refused():
    assert fault(EVENTS[:-1]) == "event 8: Dealt is missing: the command's events are incomplete"


def test_an_event_that_nothing_led_to_is_refused():
    assert (
        fault([*EVENTS, Blocked()])
        == "event 9: expected no more events for this command, got Blocked()"
    )


def test_a_match_begins_with_its_start():
    assert fault([]) == "event 0: there are no events; a match must begin with MatchStarted"
    assert fault(EVENTS[1:]) == "event 0: a match must begin with MatchStarted, not Played"


def test_an_unsound_start_is_refused():
    start = MatchStarted(CLASSIC, attrs.evolve(EVENTS[0].table, round=0))
    assert fault([start]).startswith("event 0: the position is invalid: the round")


def test_a_deal_of_cards_that_the_seat_never_held_is_refused():
    a, b = DEALT.sides
    ours, theirs = a.spit[0], b.spit[0]
    sides = attrs.evolve(a, spit=(theirs, *a.spit[1:])), attrs.evolve(b, spit=(ours, *b.spit[1:]))
    assert fault(with_event(8, attrs.evolve(DEALT, sides=sides))) == (
        f"event 8: Dealt: these are not the cards that A held (extra: {theirs}; missing: {ours})"
    )


def test_a_deal_that_keeps_cards_back_is_refused():
    a, b = DEALT.sides
    short = Side((Pile(), *a.piles[1:]), spit=a.spit + a.piles[0].up)
    assert fault(with_event(8, attrs.evolve(DEALT, sides=(short, b)))) == (
        "event 8: Dealt differs from the one that the rules produce"
    )


def test_a_reshuffle_must_keep_its_cards():
    forged = attrs.evolve(RESHUFFLED[2], cards=RESHUFFLED[2].cards * 2)
    assert fault(with_event(2, forged, RESHUFFLED)) == (
        "event 2: Reshuffled: these are not the cards that were to be shuffled "
        "(extra: 4c 5c; missing: none)"
    )


def test_a_reshuffle_is_no_deal():
    assert fault(with_event(8, RESHUFFLED[2])) == "event 8: expected Dealt, got Reshuffled"


def test_the_events_that_a_seat_saw_do_not_replay():
    assert "hidden cards" in fault([event.seen_by(A) for event in EVENTS])
    assert "hidden cards" in fault(with_event(8, DEALT.seen_by(A)))


@pytest.mark.slow
@pytest.mark.parametrize("rules", [CLASSIC, SPEED], ids=repr)
def test_no_consequence_can_be_dropped_repeated_or_put_out_of_order(rules):
    game = played_out(rules, steps=130)
    events = list(game.events)
    assert game.table.round > 1
    for _, batch, later in game.steps():
        for index in range(later.version - len(batch) + 1, later.version):
            *head, before, event = events[: index + 1]
            tail = events[index + 1 : later.version]
            for wrong in ([before], [before, event, event], [event, before]):
                with pytest.raises(ReplayError) as caught:
                    Game.replay([*head, *wrong, *tail])
                assert index - 1 <= caught.value.index <= index + 1
