"""Text as people type it, wherever a person's text is read."""

import pytest

from spitcore import NotationError, Rules, RulesError, parse_command, parse_position, records
from spitcore._match.history import command_for_event
from spitcore.records import RecordError
from tests.helpers import CLASSIC, A, B, command
from tests.records.stored import stored_games


@pytest.mark.parametrize(
    ("text", "name"),
    [
        *((text, "four_piles") for text in ("Four Piles", "four-piles.", " FOUR__PILES! ")),
        ("the large pile", "large_pile"),
        *((each.title, each.name) for each in Rules.SETS.values()),
    ],
)
def test_a_rule_sets_name(text, name):
    assert Rules.named(text) == Rules.named(name)
    assert Rules.named(text).name == name


@pytest.mark.parametrize(
    "key", ["alternate_colors", "Alternate Colours", "alternate-colors:", "Colors must alternate"]
)
def test_a_house_rules_name(key):
    assert Rules.named("speed", **{key: True}) == Rules.speed(alternate_colours=True)


def test_other_names_are_still_refused():
    for name in ("four", "", "four piles" + " x" * 10**6):
        with pytest.raises(RulesError, match="there is no rule set"):
            Rules.named(name)


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("play 7h on 0", "play 7h 0"),
        ("Play the 7♥ onto center 1!", "play 7h 1"),
        ("You play the 10♥ on the right pile.", "play Th 1"),
        ("play 7h, -1", "play 7h -1"),
        ("move 7h to pile 3", "move 7h 3"),
        ("Spit!", "spit"),
        ("spit left", "spit 0"),
        ("Slap the left pile?!", "slap 0"),
        ("I resign.", "resign"),
    ],
)
def test_a_command(text, plain):
    assert parse_command(text, A) == command(f"A {plain}")


def test_the_commentary_on_a_command_is_that_command():
    for game in stored_games():
        for step in game.steps():
            first = step.events[0]
            assert parse_command(str(first), first.seat) == command_for_event(first)


@pytest.mark.parametrize(
    "text",
    [
        "A plays 7h on centre 0",
        "move 7h left",
        "play 7h 0 1",
        "play 7h 1.5",
        pytest.param("x " * 10**6, id="long"),
    ],
)
def test_what_is_no_command_of_this_seats_is_still_refused(text):
    with pytest.raises(NotationError):
        parse_command(text, B)


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("A: 6h; center: 5c | 9s.", "A: 6h; centre: 5c | 9s"),
        ("a_spit: ?.\nThe Center: 5c!\nB-Spit: ....", "A spit: ?; centre: 5c; B spit: ..."),
        ("phase: Spit.; chosen: centre 1; scores: 3 to 4", "phase: spit; chosen: 1; scores: 3 4"),
        ("outcome: A wins the match (out of cards)", "outcome: A out_of_cards"),
        ("outcome: A wins the match (B resigned)", "outcome: A resigned"),
        ("outcome: b Target-Score", "outcome: B target_score"),
        ("Last-Round: 1 A layout empty 2 1 6 9 0 0", "last round: 1 A layout_empty 2 1 6 9 0 0"),
    ],
)
def test_a_position(text, plain):
    assert parse_position(text, CLASSIC) == parse_position(plain, CLASSIC)


@pytest.mark.parametrize("data", [{"name": "Four Piles"}, {"alternate_colors": True}])
def test_the_wire_stays_strict(data):
    with pytest.raises(RecordError):
        records.decode_rules({"type": "rules", "name": "four_piles"} | data)
