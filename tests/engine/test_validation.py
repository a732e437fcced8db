import attrs
import pytest

from spitcore import (
    Game,
    Outcome,
    OutcomeReason,
    Phase,
    Pile,
    PositionError,
    RoundReason,
    RoundResult,
    Rules,
    Side,
    parse_position,
)
from tests.helpers import CLASSIC, ROW, SPEED, STACKING, A, card, cards, kinds, position

OPEN = "A: 6h; B: Kd; centre: 5c | 9s"
STUCK = "A: Kh; B: Kd; centre: 5c | 9s"
CALLS = STUCK + "; A spit: 2c; B spit: 2d; phase: spit"
NO_CHOICE = "chosen_centre is set, but no seat could have chosen a place"
OUTCOME = "outcome must be set if the phase is OVER, and None otherwise"
NOT_ENDED = "the phase is SLAP, but the round has not ended"
NO_SLAP = "the phase is SLAP, but A has won a round that needs no slap"
BAD_RESULT = "last_round has a round number, card count or score that is out of range"
NOT_REACHED = "the outcome is a win on points, but A has not reached a target score"
TABLE = parse_position(OPEN, CLASSIC)


def defects(table, rules=CLASSIC):
    with pytest.raises(PositionError) as caught:
        Game.from_table(table, rules)
    return caught.value.defects


@pytest.mark.parametrize(
    ("text", "rules", "defect"),
    [
        (OPEN.replace("6h", "6h | (2c)"), CLASSIC, "A's pile 1 has a face-down card on top"),
        (
            OPEN.replace("Kd", "Kd | Kc | Kh") + "; B draw: 2c",
            Rules.classic(piles=(1, 1, 1)),
            "B has a draw pile, but classic has none",
        ),
        (
            OPEN.replace("Kd", "Kc Kd"),
            CLASSIC,
            "B's pile 0 has a face-up stack without stack_matches",
        ),
        (
            OPEN.replace("Kd", "Qc Kd"),
            STACKING,
            "B's pile 0 has a face-up stack of more than one rank",
        ),
        *(
            (
                OPEN.replace("Kd", "(2c) Kd"),
                rules,
                f"B's pile 0 has face-down cards, but a layout in {rules.name} has none",
            )
            for rules in (ROW, SPEED)
        ),
        (
            OPEN.replace("6h", "6h | 7h | 8h") + "; A spit: 2c",
            ROW,
            "A's pile 3 is empty, but should have been refilled",
        ),
        (
            OPEN.replace("6h", "6h | - | 7h | 8h | 9h") + "; A draw: 2c",
            SPEED,
            "A's pile 1 is empty, but should have been refilled",
        ),
        (OPEN + "; round: 0", CLASSIC, "the round must be from 1 to 1,000,000,000"),
        (OPEN + "; round: 1000000001", CLASSIC, "the round must be from 1 to 1,000,000,000"),
        (OPEN + "; last round: 2 A void 0 0 0 0 0 0", CLASSIC, BAD_RESULT),
        (OPEN + "; last round: 0 A void 0 0 0 0 0 0", CLASSIC, BAD_RESULT),
        (OPEN + "; last round: 1 A void 53 0 0 0 0 0", CLASSIC, BAD_RESULT),
        (OPEN + "; last round: 1 A void 0 0 0 0 0 -1", CLASSIC, BAD_RESULT),
        (OPEN + "; scores: 0 1", CLASSIC, "a score is not 0, but classic has no points"),
        (OPEN + "; scores: 0 25", SPEED, "B's score is out of range for a target of 25"),
        (OPEN + "; scores: -1 0", SPEED, "A's score is out of range for a target of 25"),
        *(
            (
                OPEN + f"; scores: {scores}; phase: over; outcome: A target_score",
                SPEED,
                f"{seat}'s score is out of range for a target of 25",
            )
            for seat, scores in (("A", "77 0"), ("B", "25 25"))
        ),
        (OPEN + "; called: A", CLASSIC, "a seat has called, but the phase is not SPIT"),
        (
            CALLS + "; called: A B",
            CLASSIC,
            "both seats have called, but the cards have not been flipped",
        ),
        (
            STUCK + "; A spit: 2c; phase: spit; called: A",
            CLASSIC,
            "the only seat with spit cards has called without choosing a place",
        ),
        (OPEN + "; chosen: 2", CLASSIC, "the chosen centre place must be 0 or 1"),
        (CALLS + "; chosen: 0", CLASSIC, NO_CHOICE),
        (OPEN + "; chosen: 0", SPEED, NO_CHOICE),
        ("A: 6h; B: Kd; centre: 5c; chosen: 0", CLASSIC, NO_CHOICE),
        (OPEN + "; phase: over", CLASSIC, OUTCOME),
        (OPEN + "; outcome: A resigned", CLASSIC, OUTCOME),
        ("A: 6h; centre: 5c | 9s", CLASSIC, "B's layout is empty, but the round has not ended"),
        (STUCK + "; phase: spit", CLASSIC, "a flip is needed, but neither seat has spit cards"),
        ("A: (...) 6h; B: Kd", CLASSIC, "a flip is needed, but neither seat has spit cards"),
        (
            OPEN + "; A spit: 2c; phase: spit",
            CLASSIC,
            "the phase is SPIT, but a seat can still act",
        ),
        (STUCK + "; phase: slap", SPEED, "the phase is SLAP, but speed has no slap"),
        ("A: Kh; phase: slap", CLASSIC, "the phase is SLAP, but the centre is empty"),
        ("centre: 5c | 9s; phase: slap", CLASSIC, "both layouts are empty"),
        ("A spit: 2c; B: Kd; centre: 5c; phase: slap", CLASSIC, NO_SLAP),
        ("B: Kd; centre: 5c | 9s; phase: slap", ROW, NO_SLAP),
        (OPEN + "; phase: slap", CLASSIC, NOT_ENDED),
        (STUCK + "; A spit: 2c; phase: slap", CLASSIC, NOT_ENDED),
        (
            OPEN + "; phase: over; outcome: A out_of_cards",
            CLASSIC,
            "the outcome says that A is out of cards, but A still has cards",
        ),
        (OPEN + "; phase: over; outcome: A target_score", CLASSIC, NOT_REACHED),
        (OPEN + "; phase: over; outcome: A target_score; scores: 24 0", SPEED, NOT_REACHED),
    ],
)
def test_a_defect_is_named(text, rules, defect):
    assert defects(parse_position(text, rules), rules) == (defect,)


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        (OPEN + "; round: 1000000000; last round: 1 - void 52 0 0 0 0 0", CLASSIC),
        (OPEN + "; last round: 1 A void 0 0 0 0 0 0", CLASSIC),
        (OPEN + "; scores: 76 24; phase: over; outcome: A target_score", SPEED),
        (OPEN + "; scores: 1 0; phase: over; outcome: A target_score", Rules.speed(target_score=1)),
    ],
)
def test_numbers_at_their_limits_are_sound(text, rules):
    assert position(text, rules).table == parse_position(text, rules)


def test_every_defect_is_listed_at_once():
    a = Side((Pile(cards("5c"), cards("Kd")), Pile()))
    table = attrs.evolve(TABLE, sides=(a, TABLE.sides[1]), round=0)
    with pytest.raises(PositionError) as caught:
        Game.from_table(table, CLASSIC)
    assert str(caught.value) == (
        "the position is invalid: more than one of 5c Kd; missing 6h; "
        "A has 2 piles, but the rules have 5; the round must be from 1 to 1,000,000,000"
    )


def test_a_views_table_starts_no_match():
    assert defects(Game.new(SPEED).view(A).table, SPEED) == (
        "the table has hidden cards (use a game's table, not a view's)",
    )


def test_a_play_table_with_an_empty_centre_waits_for_the_calls():
    game = position("A: 6h; B: Kd")
    assert (game.phase, kinds(game.events)) == (Phase.SPIT, "MatchStarted")


def test_a_blocked_table_goes_on_as_the_rules_say():
    assert kinds(position(STUCK).events) == "MatchStarted Blocked RoundEnded"
    assert kinds(position(STUCK + "; B spit: 2c").events) == "MatchStarted Blocked"
    assert kinds(position(CALLS).events) == "MatchStarted"


def side(**fields):
    return {"sides": (TABLE.sides[0], Side(**{"piles": (), **fields}))}


def result(**fields):
    sound = RoundResult(1, A, RoundReason.VOID, (0, 0), (0, 0), (0, 0))
    return {"last_round": attrs.evolve(sound, **fields)}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"sides": []}, "table.sides must be of type tuple, not []"),
        ({"sides": (1, 2)}, "each of table.sides must be of type Side, not 1"),
        ({"sides": ()}, "table.sides must be a pair, not ()"),
        (side(piles=((),)), "each of table.sides[1].piles must be of type Pile, not ()"),
        (
            side(piles=(Pile(("7h",)),)),
            "each of table.sides[1].piles[0].down must be of type Card, not '7h'",
        ),
        (side(piles=(Pile(up=[]),)), "table.sides[1].piles[0].up must be of type tuple, not []"),
        (side(spit=(7,)), "each of table.sides[1].spit must be of type Card, not 7"),
        (side(draw=(7,)), "each of table.sides[1].draw must be of type Card, not 7"),
        ({"centre": ([], [])}, "each of table.centre must be of type tuple, not []"),
        (
            {"centre": ((card("2c"),), (None,))},
            "each of table.centre[1] must be of type Card, not None",
        ),
        ({"phase": "play"}, "table.phase must be of type Phase, not 'play'"),
        ({"round": True}, "table.round must be of type int, not True"),
        ({"scores": (0, 0, 0)}, "table.scores must be a pair, not (0, 0, 0)"),
        ({"called": (0, 0)}, "each of table.called must be of type bool, not 0"),
        ({"chosen_centre": "0"}, "table.chosen_centre must be of type int, not '0'"),
        ({"last_round": 1}, "table.last_round must be of type RoundResult, not 1"),
        (result(round="1"), "table.last_round.round must be of type int, not '1'"),
        (result(winner=0), "table.last_round.winner must be of type Seat, not 0"),
        (result(reason=""), "table.last_round.reason must be of type RoundReason, not ''"),
        (result(points=(1,)), "table.last_round.points must be a pair, not (1,)"),
        ({"outcome": "A"}, "table.outcome must be of type Outcome, not 'A'"),
        (
            {"outcome": Outcome(0, OutcomeReason.FORFEIT)},
            "table.outcome.winner must be of type Seat, not 0",
        ),
        ({"outcome": Outcome(A, "")}, "table.outcome.reason must be of type OutcomeReason, not ''"),
    ],
)
def test_a_wrong_type_in_a_table_is_named(changes, message):
    with pytest.raises(TypeError) as caught:
        Game.from_table(attrs.evolve(TABLE, **changes), CLASSIC)
    assert str(caught.value) == message


def test_text_is_no_table():
    with pytest.raises(TypeError, match=r"^table must be of type Table, not 'A: 6h'$"):
        Game.from_table("A: 6h", CLASSIC)


def test_a_side_is_made_of_anything_until_a_game_checks_it():
    assert Side(("7h", Pile(up=cards("2c")))).tops == (None, card("2c"))
