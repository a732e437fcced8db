"""The differences between the rule sets, as data. No other code branches on a rule set's name."""

from collections.abc import Mapping
from typing import Any, final

import attrs

from spitcore._model.house_rules import HOUSE_RULES, HouseRule


@final
@attrs.frozen(kw_only=True)
class Traits:
    """The features of a match that a front end needs to know, with house rules taken into account.

    Read them from `Rules.traits`, instead of testing the name of the rule set.

    Examples:
        >>> traits = Rules.speed(target_score=10).traits
        >>> traits.hides_hands, traits.has_slap, traits.points_to_win
        (True, False, 10)
    """

    has_hands: bool = False
    """Whether each layout is a hand that is refilled from a draw pile, as in the game Speed."""
    hides_hands: bool = False
    """Whether each hand is visible only to its owner."""
    has_moves: bool = True
    """Whether cards may be moved within a layout."""
    has_slap: bool = True
    """Whether the seats take the centre piles after a round and keep their cards for the next
    round. If false, every round is a fresh deal of the whole deck."""
    refills_from_spit: bool = False
    """Whether a space (an empty pile) is refilled at once with a face-up spit card."""
    flips_from_row: bool = False
    """Whether a seat with no face-down spit cards left flips a top card of its row instead. The
    seat names that card when it calls "spit"."""
    points_to_win: int = 0
    """The score that wins the match, or 0 if the match has no points."""
    counts_rounds: bool = False
    """Whether points count the rounds won, instead of the cards left in the loser's hand."""
    slaps_pairs: bool = False
    """Whether either seat may slap during play whenever the two centre cards have the same rank,
    as in Stress. The other seat then takes both piles."""


@final
@attrs.frozen
class RuleSet:
    """The description of a rule set (a variant of the game), for building a menu or a help page.

    `Rules.SETS` has every rule set. To play one, pass its `name` to `Rules.named`.

    Examples:
        >>> speed = Rules.SETS["speed"]
        >>> speed.title, speed.house_rules[0].label
        ('Speed', 'Colours must alternate')
    """

    name: str
    """The rule set's name in code, as passed to `Rules.named`."""
    title: str
    """The rule set's name as shown to players."""
    description: str
    """A one-sentence summary of the rule set for players."""
    house_rules: tuple[HouseRule, ...]
    """The house rules that this rule set accepts, each with its default and range in this rule
    set."""


@attrs.frozen
class Variant:
    """A rule set's public description, together with the data that the engine needs."""

    rule_set: RuleSet
    layout: tuple[int, ...]
    """The pile sizes, or `()` if a house rule sets them."""
    traits: Traits


def _variant(
    name: str,
    title: str,
    description: str,
    layout: tuple[int, ...] = (),
    traits: Traits = Traits(),
    **overrides: Mapping[str, Any],
) -> Variant:
    """Builds a variant. `overrides` maps a house rule's name to the fields that differ here."""
    house_rules = tuple(
        attrs.evolve(rule, **overrides.get(rule.name, {}))
        for rule in HOUSE_RULES.values()
        if name in rule.rule_sets
    )
    return Variant(RuleSet(name, title, description, house_rules), layout, traits)


_VARIANTS = (
    _variant(
        "classic",
        "Classic Spit",
        "Race to clear five piles, then slap the smaller centre pile.",
    ),
    _variant(
        "four_piles",
        "Four piles",
        "Spit with four smaller piles, which makes for quick rounds.",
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
        "Play from a row of four that your spit cards refill.",
        (1, 1, 1, 1),
        Traits(refills_from_spit=True),
    ),
    _variant(
        "speed",
        "Speed",
        "Be first to play out your hand and your draw pile.",
        traits=Traits(has_hands=True, hides_hands=True, has_moves=False, has_slap=False),
    ),
    _variant(
        "japanese_speed",
        "Japanese Speed",
        "Red against black from a row of four: be first to play or flip every card.",
        (1, 1, 1, 1),
        Traits(has_slap=False, refills_from_spit=True, flips_from_row=True),
        split_colours={"usual": True},
        rounds_to_win={
            "usual": 1,
            "least": 1,
            "description": "The first to win this many rounds wins the match.",
        },
    ),
    _variant(
        "stress",
        "Stress",
        "A row of four, with a race to slap whenever the two centre cards have the same rank.",
        (1, 1, 1, 1),
        Traits(refills_from_spit=True, slaps_pairs=True),
        stack_matches={"usual": True},
    ),
)

VARIANTS: Mapping[str, Variant] = {each.rule_set.name: each for each in _VARIANTS}
