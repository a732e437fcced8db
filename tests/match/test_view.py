import pytest

from spitcore import Flipped, Game, Phase, Played, Refusal, RefusalCode, ReplayError, Revealed
from spitcore import format_position as written
from tests.helpers import SPEED, A, B, after, card, command, position

TEXT = "A: (2c 3c) 6h | Kh; A spit: 4c; B: (2d) Kd; B spit: ...; centre: 7c 5c | 9s"
GAME = position(TEXT)
HANDS = position("A: 6h | Kh; B: Kd; A spit: ...; centre: 5c | 9s", SPEED)


@pytest.mark.parametrize("viewer", [A, B, None])
def test_in_spit_all_see_the_same(viewer):
    view = GAME.view(viewer)
    assert written(view.table) == (
        "A: (? ?) 6h | Kh | - | - | -; A spit: ?; "
        "B: (?) Kd | - | - | - | -; B spit: ?*42; centre: 7c 5c | 9s"
    )
    assert (view.seat, view.version, view.phase, view.outcome) == (viewer, 1, Phase.PLAY, None)


@pytest.mark.parametrize(
    ("viewer", "a", "b"), [(A, "6h | Kh", "?"), (B, "? | ?", "Kd"), (None, "? | ?", "?")]
)
def test_a_speed_hand_is_seen_by_its_owner(viewer, a, b):
    assert written(HANDS.view(viewer).table) == (
        f"A: {a} | - | - | -; A spit: ?*47; B: {b} | - | - | - | -; centre: 5c | 9s"
    )


def test_a_view_answers_for_its_own_seat_alone():
    assert HANDS.view(B).check(command("A play 6h 0")) == Refusal(
        RefusalCode.NOT_YOUR_SEAT, "That command is for seat A, and you are seat B"
    )
    assert HANDS.view(B).check(command("B resign")) is None


def test_a_spectator_can_do_nothing():
    view = HANDS.view(None)
    assert (view.legal_commands(), view.is_stuck()) == ((), False)
    assert view.check(command("A spit")).code is RefusalCode.NOT_YOUR_SEAT


def test_a_view_hides_what_an_unfiltered_event_would_show():
    game = Game.new(SPEED, seed=3)
    view = HANDS.view(B).evolve(game.events[0])
    for _ in range(100):
        before, game = game, game.apply(game.legal_commands()[0])
        for event in game.events_since(before.version):
            view = view.evolve(event)
        assert view == game.view(B)


def test_an_event_as_another_seat_saw_it_is_an_error():
    game = position("A: 6h | 2c | 2d | 2h | 2s; A draw: 7h; B: Kd; centre: 5c | 9s", SPEED)
    played, drawn = after(game, "A play 6h 0").events_since(1)
    with pytest.raises(ReplayError, match="Drawn does not follow"):
        game.view(A).evolve(played).evolve(drawn.seen_by(B))


@pytest.mark.parametrize(
    "event",
    [Played(A, card("6h"), 0, 0), Played(A, card("Kh"), 7, 0), Revealed(A, card("8d"), 4)],
)
def test_an_event_that_does_not_follow_is_an_error(event):
    view = after(GAME, "A play 6h 0").view(B)
    with pytest.raises(ReplayError, match=r"event 3: \w+ does not follow from the cards"):
        view.evolve(event)


def test_a_view_refuses_the_start_of_a_match_as_the_other_seat_saw_it():
    game = Game.new(SPEED)
    with pytest.raises(ReplayError, match="MatchStarted does not follow"):
        game.view(A).evolve(game.events[0].seen_by(B))


@pytest.mark.parametrize("seat", [A, B])
def test_a_seat_given_as_an_events_place_is_the_place_that_it_equals(seat):
    before = after(Game.new(seed=1), "A spit")
    view = before.view(A)
    for event in after(before, "B spit").events_since(before.version):
        if isinstance(event, Flipped):
            twin = Flipped(event.seat, event.card, seat)
            assert view.evolve(twin) == view.evolve(Flipped(event.seat, event.card, int(seat)))
            assert view.evolve(twin).table.centre[seat] == (event.card,)
