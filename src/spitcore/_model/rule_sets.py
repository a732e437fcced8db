"""What sets each rule set apart, as data. Nothing else asks for a rule set's name."""

from collections.abc import Mapping
from typing import Any, final

import attrs

from spitcore._model.house_rules import HOUSE_RULES, HouseRule


@final
@attrs.frozen(kw_only=True)
class Traits:
    """What a front end must know of the rules being played, house rules included.

    Examples:
        >>> traits = Rules.speed(target_score=10).traits
        >>> traits.hides_hands, traits.has_slap, traits.points_to_win
        (True, False, 10)
    """

    has_hands: bool = False
    """The layout is a hand, which is refilled from a draw pile."""
    hides_hands: bool = False
    """A hand is seen by its owner alone."""
    has_moves: bool = True
    """Cards may be moved within a layout."""
    has_slap: bool = True
    """The centre is shared out after a round, and the seats carry their cards on. Otherwise every
    round is a fresh deal of the whole deck."""
    refills_from_spit: bool = False
    """A space is filled at once, face up, from the spit cards."""
    flips_from_row: bool = False
    """A seat with no spit cards flips a top card of its row, which it names in its call."""
    points_to_win: int = 0
    """The score that wins the match; 0 if there are no points."""
    counts_rounds: bool = False
    """A point is a round won, and not a card left in the loser's hand."""


@final
@attrs.frozen
class RuleSet:
    """A rule set, described for a menu or a page of help.

    Examples:
        >>> speed = Rules.SETS["speed"]
        >>> speed.title, speed.house_rules[0].label
        ('Speed', 'Colours must alternate')
    """

    name: str
    """What `Rules.named` takes."""
    title: str
    """Its name for players."""
    description: str
    """What it is, in a sentence for players."""
    house_rules: tuple[HouseRule, ...]
    """The house rules that it takes, each with its usual value and bounds in this rule set."""


@attrs.frozen
class Variant:
    """A rule set with what the engine needs of it."""

    rule_set: RuleSet
    layout: tuple[int, ...]
    """The sizes of its piles, unless a house rule gives them."""
    traits: Traits


def _variant(
    name: str,
    title: str,
    description: str,
    layout: tuple[int, ...] = (),
    traits: Traits = Traits(),
    **changes: Mapping[str, Any],
) -> Variant:
    """A rule set. The changes are to what some of its house rules are in other rule sets."""
    house_rules = tuple(
        attrs.evolve(rule, **changes.get(rule.name, {}))
        for rule in HOUSE_RULES.values()
        if name in rule.rule_sets
    )
    return Variant(RuleSet(name, title, description, house_rules), layout, traits)


_VARIANTS = (
    _variant(
        "classic",
        "Classic Spit",
        "Race to clear five piles, then slap the smaller centre pile, until you hold no cards.",
    ),
    _variant(
        "four_piles",
        "Four piles",
        "Spit with four smaller piles, which makes for quick rounds and a long match.",
        (1, 2, 3, 4),
    ),
    _variant(
        "large_pile",
        "Large pile",
        "Spit with one pile of eleven cards between four single cards.",
        (1, 1, 11, 1, 1),
    ),
    _variant(
        "four_card_row",
        "Four-card row",
        "Play from a row of four that your spit cards refill, until you hold no cards.",
        (1, 1, 1, 1),
        Traits(refills_from_spit=True),
    ),
    _variant(
        "speed",
        "Speed",
        "Play out your hand and your draw pile first, to score the cards left in the other hand.",
        traits=Traits(has_hands=True, hides_hands=True, has_moves=False, has_slap=False),
    ),
    _variant(
        "japanese_speed",
        "Japanese Speed",
        "Red against black from a row of four: the first to play or flip every card wins.",
        (1, 1, 1, 1),
        Traits(has_slap=False, refills_from_spit=True, flips_from_row=True),
        split_colours={"usual": True},
        rounds_to_win={
            "usual": 1,
            "least": 1,
            "description": "The first to win this many rounds wins the match.",
        },
    ),
)

VARIANTS: Mapping[str, Variant] = {each.rule_set.name: each for each in _VARIANTS}
