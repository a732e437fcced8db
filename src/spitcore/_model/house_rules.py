"""The single declaration of every house rule.

Validation, the wire format, the schema, the Hypothesis strategy, the examples' menus and flags, and
the table in the docs are all derived from these declarations.
"""

from collections.abc import Iterator, Mapping
from typing import Any, Literal, final

import attrs

from spitcore._model.errors import RulesError

MAX_PILES = 10
MAX_LAYOUT_CARDS = 20
MAX_HAND_AND_DRAW = 22
MAX_POINTS = 1_000_000


@final
@attrs.frozen
class HouseRule:
    """The description of a house rule (an optional setting), for building a menu or a help page.

    `Rules.HOUSE_RULES` has every house rule, and `RuleSet.house_rules` has those of one rule set.

    Examples:
        >>> rule = Rules.HOUSE_RULES["hand_size"]
        >>> rule.label, rule.kind, rule.usual, rule.least, rule.most
        ('Cards in a hand', 'number', 5, 3, 10)
    """

    name: str
    """The rule's name in code, both as a keyword argument and as an attribute of `Rules`."""
    label: str
    """The rule's name as shown to players."""
    description: str
    """An explanation of the rule for players."""
    rule_sets: tuple[str, ...]
    """The names of the rule sets that accept this house rule."""
    usual: bool | int | tuple[int, ...] = False
    """The default value."""
    least: int = 0
    """The minimum value or, for a list of pile sizes, the minimum number of piles."""
    most: int = 1
    """The maximum value or, for a list of pile sizes, the maximum number of piles."""
    needs: str | None = None
    """The name of another house rule that must be on before this rule can be turned on, if any."""

    @property
    def kind(self) -> Literal["flag", "number", "sizes"]:
        """The type of the rule's value: a boolean, an integer or a list of pile sizes."""
        if isinstance(self.usual, bool):
            return "flag"
        return "number" if isinstance(self.usual, int) else "sizes"


_SPIT = ("classic", "four_piles", "large_pile", "four_card_row", "stress")
_SPEED = ("speed",)
_JAPANESE = ("japanese_speed",)
_ALL = _SPIT + _SPEED + _JAPANESE

# Saved records list their keys in this order, so add a new rule at the end.
_DECLARATIONS = (
    HouseRule(
        "piles",
        "Cards in each pile",
        f"The piles have these sizes, from the left: at most {MAX_LAYOUT_CARDS} cards in all.",
        ("classic",),
        usual=(1, 2, 3, 4, 5),
        least=3,
        most=MAX_PILES,
    ),
    HouseRule(
        "alternate_colours",
        "Colours must alternate",
        "A card fits only on one of the other colour.",
        _ALL,
    ),
    HouseRule(
        "stack_matches",
        "Stack cards of one rank",
        "A top card may move onto another of its rank. Both stay face up, but you can use only the "
        "top one.",
        _SPIT + _JAPANESE,
    ),
    HouseRule(
        "winner_chooses",
        "The round's winner chooses a pile",
        "Only the winner of a round may slap.",
        _SPIT,
    ),
    HouseRule(
        "hand_size",
        "Cards in a hand",
        "A hand holds this many cards.",
        _SPEED,
        usual=5,
        least=3,
        most=MAX_PILES,
    ),
    HouseRule(
        "draw_size",
        "Cards in a draw pile",
        "A draw pile holds this many cards. Together with the hand, it may hold at most "
        f"{MAX_HAND_AND_DRAW}.",
        _SPEED,
        usual=15,
        most=MAX_HAND_AND_DRAW - 3,
    ),
    HouseRule(
        "target_score",
        "Points to win",
        "The first to this many points wins the match, so 1 makes it a single deal.",
        _SPEED,
        usual=25,
        least=1,
        most=MAX_POINTS,
    ),
    HouseRule(
        "score_draw_pile",
        "The draw pile scores too",
        "The loser's draw pile counts for points, as well as the hand.",
        _SPEED,
    ),
    HouseRule(
        "split_colours",
        "Red against black",
        "Whenever the whole deck is dealt, one player gets the red cards and the other the black.",
        _ALL,
    ),
    HouseRule(
        "stack_before_flip",
        "Stack before the first flip",
        "Before a round's first flip, a player who has not yet called may move cards.",
        _SPIT + _JAPANESE,
        needs="stack_matches",
    ),
    HouseRule(
        "open_hands",
        "Open hands",
        "Everyone can see both hands.",
        _SPEED,
    ),
    HouseRule(
        "rounds_to_win",
        "Rounds to win",
        "The first to win this many rounds wins the match. With 0, rounds are not counted.",
        ("classic", "four_piles", "large_pile", *_SPEED, *_JAPANESE),
        usual=0,
        most=MAX_POINTS,
    ),
    HouseRule(
        "equal_ranks",
        "Equal ranks fit",
        "A card also fits on one of its own rank.",
        _ALL,
    ),
    HouseRule(
        "ace_wraps",
        "King and ace fit",
        "King and ace fit on each other. Without this, the ace is low.",
        _ALL,
        usual=True,
    ),
    HouseRule(
        "jokers",
        "Jokers",
        "The deck has two jokers. A joker fits on any rank, and any rank fits on a joker.",
        _SPEED + _JAPANESE,
    ),
)

HOUSE_RULES: Mapping[str, HouseRule] = {rule.name: rule for rule in _DECLARATIONS}


def conflicts(settings: Mapping[str, Any]) -> Iterator[RulesError]:
    """Yields an error for each invalid combination of settings.

    Each setting must already have been checked against its own range.
    """
    if min(settings["piles"]) < 1:
        message = "piles must hold at least one card each"
        yield RulesError(message, setting="piles")._with_case("empty_pile")
    if sum(settings["piles"]) > MAX_LAYOUT_CARDS:
        message = f"piles must hold at most {MAX_LAYOUT_CARDS} cards in all"
        yield RulesError(message, setting="piles", most=MAX_LAYOUT_CARDS)._with_case("layout")
    if settings["draw_size"] > (max_draw_size := MAX_HAND_AND_DRAW - settings["hand_size"]):
        message = (
            f"draw_size must be from 0 to {max_draw_size}: "
            f"a hand and its draw pile hold at most {MAX_HAND_AND_DRAW} cards"
        )
        error = RulesError(message, setting="draw_size", least=0, most=max_draw_size)
        yield error._with_case("hand_and_draw")
    for rule in _DECLARATIONS:
        if rule.needs and settings[rule.name] and not settings[rule.needs]:
            yield RulesError(f"{rule.name} needs {rule.needs}", setting=rule.name)._with_case(
                "needs"
            )
    has_custom_target = settings["target_score"] not in (0, HOUSE_RULES["target_score"].usual)
    if settings["rounds_to_win"] and (has_custom_target or settings["score_draw_pile"]):
        message = (
            "rounds_to_win scores rounds instead of cards, "
            "so it cannot be combined with target_score or score_draw_pile"
        )
        yield RulesError(message, setting="rounds_to_win")._with_case("points")
