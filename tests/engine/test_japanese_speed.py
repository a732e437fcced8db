import pytest

from spitcore import (
    Called,
    Flipped,
    Game,
    Phase,
    PositionError,
    ReplayError,
    Rules,
    Spit,
    format_position,
    parse_position,
    records,
)
from spitcore.bots import GreedyBot, RandomBot, TacticalBot, sample_game
from spitcore.live import to_json
from tests.helpers import CLASSIC, A, B, after, card, command, events_of, kinds, listed, position
from tests.live.table import Table

JAPANESE = Rules.japanese_speed()
TEXT = "A: - | 3h | 9d; B: Ks | Kc | 4s | 4c; B spit: 8c Qc; centre: Jh | 7s"
BLOCKED = position(TEXT, JAPANESE)


def test_the_deal_is_a_row_of_four_and_22_spit_cards():
    sides = Game.new(JAPANESE).table.sides
    assert [(all(side.tops), side.layout_size, len(side.spit)) for side in sides] == [
        (True, 4, 22)
    ] * 2


def test_a_seat_with_no_spit_cards_has_a_call_for_each_top_card():
    assert listed(BLOCKED) == ["A spit 3h", "A spit 9d", "B spit"]


@pytest.mark.parametrize("order", [1, -1], ids=["first", "second"])
def test_the_named_card_is_flipped_onto_the_seats_own_place_with_the_others(order):
    game = after(BLOCKED, *["A spit 9d", "B spit"][::order])
    assert game.events[-3:-1] == (Flipped(A, card("9d"), 0, pile=2), Flipped(B, card("Qc"), 1))
    assert (game.table.sides[A].tops, game.table.named_card) == (
        (None, card("3h"), None, None),
        None,
    )
    assert records.loads(records.dumps(game)) == game


def test_a_plain_call_flips_the_leftmost_and_is_recorded_as_listed():
    game = after(BLOCKED, "A spit")
    assert [step.command for step in game.steps()] == [Spit(A, card=card("3h"))]
    assert after(game, "B spit").table.centre[0][-1] == card("3h")


def test_a_flip_from_a_stack_uncovers_the_card_beneath():
    rules = Rules.japanese_speed(stack_matches=True)
    game = after(position("A: 3d 3h; B: Ks | 5c; centre: Jh | 7s", rules), "A spit", "B spit 5c")
    assert game.table.sides[A].tops[0] == card("3d")


def test_the_only_seat_with_spit_cards_has_no_choice_of_place():
    assert BLOCKED.check(command("B spit 0")).code == "wrong_centre"


@pytest.mark.parametrize("viewer", [B, None])
def test_nobody_else_learns_which_card_is_named(viewer):
    one, other = after(BLOCKED, "A spit 3h"), after(BLOCKED, "A spit 9d")
    assert one.view(viewer) == other.view(viewer)
    assert one.events[-1].seen_by(viewer) == other.events[-1].seen_by(viewer) == Called(A)
    assert BLOCKED.view(viewer).evolve(one.events[-1]) == one.view(viewer)


def test_nor_does_anything_that_a_host_sends():
    def heard(call):
        table = Table(BLOCKED, joined="ABw", time_limit=9, match_id=1).give(call)
        return [to_json(message) for name in "Bw" for message in table.take(name)]

    assert heard("A spit 3h") == heard("A spit 9d") != []


def test_its_own_seat_sees_it_everywhere():
    game = after(BLOCKED, "A spit 9d")
    view = game.view(A)
    assert str(game.events[-1].seen_by(A)) == "A calls spit and will flip 9d"
    assert "score 0, flips 9d, called" in str(view)
    assert "flips 9d" in view.to_svg()
    assert records.decode_view(records.encode(view)) == view
    assert parse_position(format_position(game.table), JAPANESE) == game.table
    with pytest.raises(ReplayError):
        BLOCKED.view(A).evolve(game.events[-1].seen_by(B))


def test_a_view_refuses_a_start_that_hides_its_own_named_card():
    game = position(f"{TEXT}; phase: spit; called: A; named: 9d", JAPANESE)
    assert game.view(A).evolve(game.events[0].seen_by(A)) == game.view(A)
    with pytest.raises(ReplayError):
        game.view(A).evolve(game.events[0].seen_by(B))


def test_resigning_forgets_it():
    assert after(BLOCKED, "A spit 9d", "B resign").table.named_card is None


@pytest.mark.parametrize(
    ("game", "text", "code"),
    [
        (BLOCKED, "B spit Ks", "cannot_name_card"),
        (
            position("A: 3h; B: Ks; B spit: 2c; centre: Jh | 7s", CLASSIC),
            "A spit 3h",
            "cannot_name_card",
        ),
        (BLOCKED, "A spit Ks", "card_not_available"),
        (BLOCKED, "A spit 1 3h", "wrong_centre"),
    ],
)
def test_naming_a_card_at_any_other_time_is_refused(game, text, code):
    assert game.check(command(text)).code == code
    assert f"{text[0]} {command(text)}" == text


def test_a_seat_wins_on_the_flip_of_its_last_card():
    game = position("A: 3h; B: Ks | Kc; centre: Jh | 7s", JAPANESE)
    assert game.phase is Phase.SPIT
    assert kinds(events_of(game, "A spit", "B spit")[2:]) == "Flipped Flipped RoundEnded MatchEnded"
    assert str(after(game, "A spit", "B spit").outcome) == "A wins the match (rounds won)"


def test_a_flip_that_empties_both_seats_is_void_and_the_next_round_is_dealt():
    game = after(position("A: 3h; B: Ks; centre: Jh | 7s", JAPANESE), "A spit", "B spit")
    assert (game.table.last_round.reason, game.table.scores) == ("void", (0, 0))
    assert (game.table.round, game.phase, game.table.called) == (2, Phase.SPIT, (False, False))


def test_playing_the_last_card_wins_a_round_with_no_slap():
    game = position("A: 8h; B: Ks; centre: Jh | 7s", Rules.japanese_speed(rounds_to_win=2))
    assert kinds(events_of(game, "A play 8h 1")) == "Played RoundEnded Dealt"
    assert after(game, "A play 8h 1").table.scores == (1, 0)


@pytest.mark.parametrize(
    ("clauses", "defect"),
    [
        ("called: A", "A has called without naming a card"),
        ("named: 3h", "named_card is 3h, which is not a top card"),
        ("called: A; named: Ks", "named_card is Ks, which is not a top card"),
        ("called: B; named: Ks", "named_card is Ks, which is not a top card"),
    ],
)
def test_a_named_card_must_go_with_its_seats_call(clauses, defect):
    with pytest.raises(PositionError, match=defect):
        position(f"{TEXT}; phase: spit; {clauses}", JAPANESE)


def test_a_sampled_game_guesses_at_the_other_seats_named_card_and_keeps_its_own():
    game = after(BLOCKED, "A spit 9d")
    for viewer, guesses in ((B, {"3h", "9d"}), (A, {"9d"})):
        samples = [sample_game(game.view(viewer), seed=seed) for seed in range(20)]
        assert {str(each.table.named_card) for each in samples} == guesses


def test_the_bots_choose_a_card_and_the_best_chooses_one_that_it_can_follow():
    view = position("A: 9d | 2h | 3h; B: Ks | Kc; centre: Jh | 7s", JAPANESE).view(A)
    for kind in (RandomBot, GreedyBot):
        assert {str(kind(seed=seed).choose(view).card) for seed in range(20)} == {"9d", "2h", "3h"}
    assert TacticalBot().choose(view) == Spit(A, card=card("2h"))
