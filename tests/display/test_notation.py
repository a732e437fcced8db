import pytest
from hypothesis import given
from hypothesis import strategies as st

from spitcore import (
    Move,
    NotationError,
    Pile,
    Play,
    Resign,
    Slap,
    Spit,
    format_position,
    parse_command,
    parse_position,
)
from spitcore.testing import check_table, games
from tests.helpers import CLASSIC, A, B, card, cards


def parsed(text):
    table = parse_position(text, CLASSIC)
    check_table(table)
    return table


def test_named_cards_lie_where_they_are_written_and_the_rest_are_buried():
    table = parsed("A: (4c Qd) 6h | - | 7s 7d; B: Kd; B spit: 2c 3c; centre: 8c 5c | 9s")
    space = Pile()
    assert table.sides[A].piles == (
        *(Pile(cards("4c Qd"), cards("6h")), space, Pile((), cards("7s 7d")), space, space),
    )
    assert (table.sides[A].spit, table.sides[B].spit) == ((), cards("2c 3c"))
    assert table.centre[0][-2:] == cards("8c 5c")
    assert list(map(len, table.centre)) == [23, 21]


def test_question_marks_are_any_cards_and_dots_are_the_rest():
    table = parsed("A: (? ?*3) 6h; A spit: 2c ... 3c; B spit: …; centre: 5c")
    a, b = table.sides
    assert (len(a.piles[0].down), len(a.spit), len(b.spit)) == (4, 24, 22)
    assert (a.spit[0], a.spit[-1], table.centre) == (card("2c"), card("3c"), (cards("5c"), ()))


def test_with_an_empty_centre_the_rest_are_spit_cards_not_otherwise_given():
    assert [len(side.spit) for side in parsed("A: 6h; B: Kd").sides] == [25, 25]
    assert [len(side.spit) for side in parsed("A: 6h; A spit: -; B: Kd").sides] == [0, 50]


def test_a_position_as_people_type_it():
    typed = "\ufeff a : (4♣, Q♦)10H|9s;\r\n\r\n\tb  SPIT:2c\r\nCentre: 5c|9d ;PHASE: Spit\n"
    assert parsed(typed) == parsed("A: (4c Qd) Th | 9s; B spit: 2c; centre: 5c | 9d; phase: spit")


@given(games(jokers=True))
def test_any_table_prints_and_parses_back(game):
    assert parse_position(format_position(game.table), game.rules) == game.table


def test_an_error_points_at_the_mistake():
    with pytest.raises(NotationError) as caught:
        parsed("A: 6h\nB: Kd | 6H | 2c")
    assert (
        str(caught.value) == "line 2, column 9: 6h is named twice\n  B: Kd | 6H | 2c\n          ^^"
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" ; ", "the position is empty"),
        ("A 6h", "column 1: write each clause as KEY: VALUE"),
        ("A: 6h B: Kd", "column 1: write each clause as KEY: VALUE"),
        ("A: 6h; middle: 5c", "column 8: there is no such key; the keys are A, B, A spit"),
        ("A: 6h; a: 7h", "column 8: this key is given twice"),
        ("A: 6x", "column 4: '6x' is not a card"),
        ("A: - 6h", "column 4: '-' is not a card"),
        ("A: 6h (2c)", "column 4: face-down cards come first"),
        ("A: (2c 6h", "column 4: face-down cards come first"),
        ("A: -|-|-|-|-|6h", "column 14: a layout under these rules has only 5 piles"),
        ("centre: 2c | 3c | 4c", "column 19: the centre has only 2 piles"),
        ("A: 6h; A spit: ?*52", "column 16: there are more than 52 cards"),
        ("A spit: 2c; B spit: 3c", "50 cards are left over"),
        ("phase: snap", "column 8: expected one of spit, play, slap, over"),
        ("round: two", "column 8: expected a whole number"),
        ("scores: 1", "column 9: expected something like 12 0"),
        ("called: C", "column 9: expected one of A, B"),
        pytest.param("A: 6h" + " " * 10_000, "at most 10,000 characters", id="too long"),
    ],
)
def test_a_mistake_is_named(text, message):
    with pytest.raises(NotationError) as caught:
        parsed(text)
    assert message in str(caught.value)


PIECES = ["A:", "B spit:", "centre:", "round:", "6h", "Kd", "?", "?*9", "...", *"()|;-\n 1"]


@given(st.lists(st.sampled_from(PIECES)).map(" ".join))
def test_any_text_gives_a_whole_deck_or_a_notation_error(text):
    try:
        table = parse_position(text, CLASSIC)
    except NotationError:
        return
    check_table(table)


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("spit", Spit(B)),
        ("spit 0", Spit(B, 0)),
        ("play 7h 0", Play(B, card("7h"), 0)),
        ("move Tc -1", Move(B, card("Tc"), -1)),
        ("slap 1", Slap(B, 1)),
        ("resign", Resign(B)),
        ("forfeit", Resign(B, forfeit=True)),
    ],
)
def test_a_command_prints_and_parses_back(text, command):
    assert str(command) == text
    assert parse_command(text, B) == parse_command(f"  {text.upper()}\r\n", B) == command


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "'' is not a command"),
        ("play 7h", "'play 7h' is not a command"),
        ("play 7x 0", "'7x' is not a card"),
        ("slap big", "'big' is not the number of a place or pile"),
    ],
)
def test_text_that_is_no_command_is_refused(text, message):
    with pytest.raises(NotationError, match=message):
        parse_command(text, A)


def test_a_seed_shuffles_only_the_cards_that_are_not_named():
    text = "A: (? ?) 6h; B: Kd; B spit: ...; centre: 5c | 9s"
    assert parsed(text).sides[A].piles[0].down == cards("Ac Ad")
    tables = [parse_position(text, CLASSIC, seed=seed) for seed in (0, 1, 2, 0)]
    assert tables[0] == tables[3]
    assert len({parsed(text), *tables}) == 4
    for table in tables:
        check_table(table)
        assert (table.sides[A].tops[0], table.centre) == (card("6h"), (cards("5c"), cards("9s")))
    with pytest.raises(TypeError, match="seed must be"):
        parse_position(text, CLASSIC, seed="7")
