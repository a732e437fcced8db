import inspect
import pickle

import attrs
import pytest

from spitcore import Card, Rank, Rules, RulesError, Suit, Traits
from spitcore._model.cards import DECK
from spitcore._model.rules import _lookup_tables
from tests.helpers import CLASSIC, card
from tests.match import oracles


def fitting(on, rules=CLASSIC):
    deck = [Card(rank, suit) for rank in Rank for suit in Suit]
    return " ".join(str(each) for each in deck if rules.fits(each, card(on)))


def test_only_sevens_and_nines_fit_on_an_eight():
    assert fitting("8c") == "7c 7d 7h 7s 9c 9d 9h 9s"


def test_king_and_two_fit_on_an_ace():
    assert fitting("Ah") == "2c 2d 2h 2s Kc Kd Kh Ks"


def test_queen_and_ace_fit_on_a_king():
    assert fitting("Kh") == "Ac Ad Ah As Qc Qd Qh Qs"


def test_with_alternate_colours_only_red_fits_on_a_black_eight():
    assert fitting("8s", Rules.classic(alternate_colours=True)) == "7d 7h 9d 9h"


@pytest.mark.parametrize(
    ("name", "piles", "speed_settings"),
    [
        ("classic", (1, 2, 3, 4, 5), (0, 0, 0)),
        ("four_piles", (1, 2, 3, 4), (0, 0, 0)),
        ("large_pile", (1, 1, 11, 1, 1), (0, 0, 0)),
        ("four_card_row", (1, 1, 1, 1), (0, 0, 0)),
        ("speed", (1, 1, 1, 1, 1), (5, 15, 25)),
    ],
)
def test_each_rule_set_has_its_usual_settings(name, piles, speed_settings):
    rules = getattr(Rules, name)()
    assert rules == Rules.named(name)
    assert (rules.name, rules.piles) == (name, piles)
    assert (rules.hand_size, rules.draw_size, rules.target_score) == speed_settings
    assert repr(rules) == f"Rules.{name}()"


@pytest.mark.parametrize(
    ("name", "key", "value"),
    [
        *(
            (name, key, True)
            for name in ("classic", "four_piles", "large_pile", "four_card_row")
            for key in ("alternate_colours", "stack_matches", "winner_chooses")
        ),
        ("classic", "piles", (2,) * 10),
        ("classic", "piles", (1, 1, 1)),
        ("speed", "alternate_colours", True),
        ("speed", "score_draw_pile", True),
        ("speed", "hand_size", 3),
        ("speed", "draw_size", 0),
        ("speed", "draw_size", 17),
        ("speed", "target_score", 1),
        ("speed", "target_score", 1_000_000),
    ],
)
def test_a_house_rule_is_a_keyword_and_an_attribute(name, key, value):
    rules = getattr(Rules, name)(**{key: value})
    assert getattr(rules, key) == value
    assert repr(rules) == f"Rules.{name}({key}={value!r})"
    assert pickle.loads(pickle.dumps(rules)) == rules != Rules.named(name)


def test_house_rules_combine():
    rules = Rules.speed(hand_size=10, draw_size=12)
    assert repr(rules) == "Rules.speed(hand_size=10, draw_size=12)"
    assert attrs.evolve(rules, target_score=3).target_score == 3


def test_piles_may_be_a_list():
    assert hash(Rules.classic(piles=[1, 2, 3])) == hash(Rules.classic(piles=(1, 2, 3)))


def test_a_house_rule_that_does_not_apply_may_be_given_as_off():
    assert Rules.named("speed", stack_matches=False) == Rules.speed()


@pytest.mark.parametrize(
    ("name", "house_rules", "message"),
    [
        (
            "snap",
            {},
            "there is no rule set 'snap': "
            "choose from classic, four_piles, large_pile, four_card_row, speed, japanese_speed, "
            "stress",
        ),
        (
            "four_piles",
            {"hand_size": 4},
            "'hand_size' is not a house rule of four_piles, "
            f"which takes {', '.join(Rules.four_piles().house_rules)}",
        ),
        (
            "classic",
            {"alternate_suits": True},
            "'alternate_suits' is not a house rule of classic, "
            f"which takes {', '.join(CLASSIC.house_rules)}",
        ),
        ("classic", {"piles": (1, 2)}, "piles must have 3 to 10 sizes"),
        ("classic", {"piles": (1,) * 11}, "piles must have 3 to 10 sizes"),
        ("classic", {"piles": range(1, 10**12)}, "piles must have 3 to 10 sizes"),
        ("classic", {"piles": (1, 0, 2)}, "piles must hold at least one card each"),
        ("classic", {"piles": (7, 7, 7)}, "piles must hold at most 20 cards in all"),
        ("speed", {"hand_size": 2}, "hand_size must be from 3 to 10"),
        ("speed", {"hand_size": 11}, "hand_size must be from 3 to 10"),
        ("speed", {"draw_size": -1}, "draw_size must be from 0 to 19"),
        (
            "speed",
            {"draw_size": 18},
            "draw_size must be from 0 to 17: a hand and its draw pile hold at most 22 cards",
        ),
        ("classic", {"stack_before_flip": True}, "stack_before_flip needs stack_matches"),
        ("japanese_speed", {"rounds_to_win": 0}, "rounds_to_win must be from 1 to 1,000,000"),
        *(
            (
                "speed",
                {"rounds_to_win": 2, **points},
                "rounds_to_win scores rounds instead of cards, "
                "so it cannot be combined with target_score or score_draw_pile",
            )
            for points in ({"target_score": 10}, {"score_draw_pile": True})
        ),
        ("speed", {"target_score": 0}, "target_score must be from 1 to 1,000,000"),
        ("speed", {"target_score": 1_000_001}, "target_score must be from 1 to 1,000,000"),
    ],
)
def test_a_bad_setting_raises_at_once_and_names_the_cause(name, house_rules, message):
    with pytest.raises(RulesError) as caught:
        Rules.named(name, **house_rules)
    assert str(caught.value) == message


@pytest.mark.parametrize("colours", [False, True])
@pytest.mark.parametrize("equal", [False, True])
@pytest.mark.parametrize("wraps", [False, True])
def test_what_fits_on_every_card(colours, equal, wraps):
    """On a table that is made afresh, not the one that was cached on import."""
    rules = Rules.classic(alternate_colours=colours, equal_ranks=equal, ace_wraps=wraps)
    table, _ = _lookup_tables.__wrapped__(rules)
    for on in DECK:
        assert list(table[on][None]) == [each for each in DECK if oracles.fits(each, on, rules)]
    assert table[None][None] == {}


@pytest.mark.parametrize("name", Rules.NAMES)
def test_a_constructor_takes_its_rule_sets_house_rules_at_their_usual_values(name):
    parameters = inspect.signature(getattr(Rules, name)).parameters.values()
    assert [(each.name, each.default, each.kind) for each in parameters] == [
        (rule.name, rule.usual, inspect.Parameter.KEYWORD_ONLY)
        for rule in Rules.SETS[name].house_rules
    ]


SPIT = {"classic", "four_piles", "large_pile", "four_card_row", "stress"}


@pytest.mark.parametrize(
    ("name", "rule_sets"),
    [
        ("split_colours", {*SPIT, "speed", "japanese_speed"}),
        ("stack_before_flip", {*SPIT, "japanese_speed"}),
        ("equal_ranks", {*SPIT, "speed", "japanese_speed"}),
        ("ace_wraps", {*SPIT, "speed", "japanese_speed"}),
        ("open_hands", {"speed"}),
        ("rounds_to_win", {*SPIT, "speed", "japanese_speed"} - {"four_card_row", "stress"}),
        ("winner_chooses", SPIT),
    ],
)
def test_which_rule_sets_take_a_house_rule(name, rule_sets):
    assert {each for each in Rules.NAMES if name in Rules.named(each).house_rules} == rule_sets


def test_each_house_rule_is_a_field_and_names_rule_sets_that_there_are():
    assert list(attrs.fields_dict(Rules)) == ["name", *Rules.HOUSE_RULES]
    assert all(set(rule.rule_sets) <= set(Rules.NAMES) for rule in Rules.HOUSE_RULES.values())


@pytest.mark.parametrize(
    ("rules", "traits"),
    [
        (CLASSIC, Traits()),
        (Rules.four_card_row(), Traits(refills_from_spit=True)),
        (Rules.classic(rounds_to_win=3), Traits(points_to_win=3, counts_rounds=True)),
        (
            Rules.speed(open_hands=True),
            Traits(has_hands=True, has_moves=False, has_slap=False, points_to_win=25),
        ),
        (
            Rules.japanese_speed(),
            Traits(
                has_slap=False,
                refills_from_spit=True,
                flips_from_row=True,
                points_to_win=1,
                counts_rounds=True,
            ),
        ),
        (
            Rules.speed(target_score=7),
            Traits(
                has_hands=True, hides_hands=True, has_moves=False, has_slap=False, points_to_win=7
            ),
        ),
    ],
    ids=repr,
)
def test_the_traits_say_what_a_front_end_must_know(rules, traits):
    assert rules.traits == traits


def test_a_hand_can_be_resized_by_evolving_the_rules():
    assert attrs.evolve(Rules.speed(), hand_size=6) == Rules.speed(hand_size=6)
    assert Rules.named("speed", piles=[1] * 5) == Rules.speed()
    with pytest.raises(RulesError, match="'piles' is not a house rule of speed"):
        attrs.evolve(Rules.speed(), piles=(1, 1, 1))


def test_a_subclass_is_refused_with_the_reason():
    with pytest.raises(TypeError, match="cannot be subclassed: a saved match names its rules"):

        class AnythingFits(Rules):
            pass
