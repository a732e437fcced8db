"""`Rules`, and the definitions of which cards fit and which moves are allowed."""

import functools
from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, ClassVar, final

import attrs

from spitcore._model.arguments import require
from spitcore._model.cards import ALL_CARDS, DECK, Card, require_card
from spitcore._model.house_rules import HOUSE_RULES, HouseRule
from spitcore._model.lookup_tables import FitTable, MoveTable, build_tables
from spitcore._model.rule_sets import VARIANTS, RuleSet, Traits
from spitcore._model.settings import find_variant, resolve_settings, traits_of


class _Lookups:
    """Slots for the data that `Rules` derives from its settings. They are not attrs fields."""

    __slots__ = ("_fit_table", "_move_table", "_traits")

    _traits: Traits
    _fit_table: FitTable
    _move_table: MoveTable


@final
@attrs.frozen(init=False, repr=False)
class Rules(_Lookups):
    """The rules of a match: a rule set (a variant of the game) and its house rules (options).

    Create rules with a class method such as `Rules.classic`, `Rules.speed` or `Rules.named`, and
    pass them to `Game.new`. An invalid setting raises `RulesError` at once.

    Examples:
        >>> rules = Rules.classic(stack_matches=True)
        >>> rules.name, rules.piles, rules.stack_matches
        ('classic', (1, 2, 3, 4, 5), True)
    """

    NAMES: ClassVar[tuple[str, ...]] = tuple(VARIANTS)
    """The names of all rule sets, as passed to `Rules.named`."""
    SETS: ClassVar[Mapping[str, RuleSet]] = MappingProxyType(
        {name: variant.rule_set for name, variant in VARIANTS.items()}
    )
    """Each rule set's title, description and house rules, by name. Use this to build a menu."""
    HOUSE_RULES: ClassVar[Mapping[str, HouseRule]] = MappingProxyType(HOUSE_RULES)
    """[Every house rule](../rules.md#house-rules), by name. A rule set may override a rule's
    default or range, so build a settings form from `SETS` instead."""

    name: str
    """The rule set's name."""
    piles: tuple[int, ...]
    """The size of each pile in a full layout (the piles that a seat plays from). In the game Speed,
    each card of the hand is a pile of 1."""
    alternate_colours: bool
    """Whether a card fits only on a card of the other colour."""
    stack_matches: bool
    """Whether a top card may be moved onto another top card of the same rank."""
    winner_chooses: bool
    """Whether only the round's winner may slap (choose which centre pile to take)."""
    hand_size: int
    """The number of cards in a hand in the game Speed, or 0 in other rule sets."""
    draw_size: int
    """The number of cards in a draw pile in the game Speed, or 0 in other rule sets."""
    target_score: int
    """The score that wins a match of the game Speed, or 0 in other rule sets. `rounds_to_win`
    overrides it, so use `traits.points_to_win` to display the target."""
    score_draw_pile: bool
    """Whether, in the game Speed, the winner scores for the loser's draw pile as well as the
    loser's hand."""
    split_colours: bool
    """Whether A gets the red cards and B the black whenever the whole deck is dealt."""
    stack_before_flip: bool
    """Whether a seat may move cards before a round's first flip, until it calls "spit" to say that
    it is ready."""
    open_hands: bool
    """Whether, in the game Speed, both hands are visible to everyone."""
    rounds_to_win: int
    """The number of rounds that a seat must win to win the match, or 0 if rounds are not
    counted."""
    equal_ranks: bool
    """Whether a card also fits on a card of the same rank."""
    ace_wraps: bool
    """Whether king and ace fit on each other. If false, the ace is low."""
    jokers: bool
    """Whether the deck has two jokers, which are wild in rank. Only the games Speed and Japanese
    Speed can have them."""

    def __init__(self, name: str, **house_rules: object) -> None:
        """Creates rules from a rule set's name and house rules, exactly as `Rules.named` does."""
        variant = find_variant(require(name, str, "name", 'a str, such as "classic"'))
        name = variant.rule_set.name
        settings = resolve_settings(variant, house_rules)
        for key, value in dict(settings, name=name, _traits=traits_of(variant, settings)).items():
            object.__setattr__(self, key, value)
        for key, table in zip(("_fit_table", "_move_table"), _lookup_tables(self), strict=True):
            object.__setattr__(self, key, table)

    def __init_subclass__(cls) -> None:
        raise TypeError(
            "Rules cannot be subclassed: a saved match names its rules so that it can be verified "
            "anywhere, and it cannot name your code. Use house rules instead."
        )

    @classmethod
    def named(cls, name: str, **house_rules: object) -> "Rules":
        """Returns the rules for a rule set that is chosen by name.

        Use this when the name comes from a menu, a command-line flag or typed text. In the names of
        rule sets and house rules, it ignores letter case and trailing punctuation, and accepts
        American spelling and spaces or hyphens instead of underscores.

        Args:
            name: One of `Rules.NAMES`, or a rule set's title.
            **house_rules: The [house rules](../rules.md#house-rules) to set, by name or label.

        Raises:
            RulesError: The rule set is unknown, or a house rule does not apply to it or has an
                invalid value.

        Examples:
            >>> Rules.named("Four Piles", alternate_colors=True)
            Rules.four_piles(alternate_colours=True)
        """
        return cls(name, **house_rules)

    @classmethod
    def classic(
        cls,
        *,
        piles: Sequence[int] = (1, 2, 3, 4, 5),
        alternate_colours: bool = False,
        stack_matches: bool = False,
        winner_chooses: bool = False,
        split_colours: bool = False,
        stack_before_flip: bool = False,
        rounds_to_win: int = 0,
        equal_ranks: bool = False,
        ace_wraps: bool = True,
    ) -> "Rules":
        """Returns the rules of classic Spit, by default with piles of 1, 2, 3, 4 and 5 cards.

        Each keyword is a [house rule](../rules.md#house-rules). `piles` may have 3 to 10 sizes,
        each at least 1, that add up to at most 20.

        Raises:
            RulesError: A house rule is out of range, or conflicts with another.

        Examples:
            >>> Rules.classic(piles=[2, 2, 2]).piles
            (2, 2, 2)
        """
        return _from_keywords("classic", locals())

    @classmethod
    def four_piles(
        cls,
        *,
        alternate_colours: bool = False,
        stack_matches: bool = False,
        winner_chooses: bool = False,
        split_colours: bool = False,
        stack_before_flip: bool = False,
        rounds_to_win: int = 0,
        equal_ranks: bool = False,
        ace_wraps: bool = True,
    ) -> "Rules":
        """Returns the rules of Spit with four piles, of 1, 2, 3 and 4 cards.

        Each keyword is a [house rule](../rules.md#house-rules).

        Raises:
            RulesError: A house rule is out of range, or conflicts with another.
        """
        return _from_keywords("four_piles", locals())

    @classmethod
    def large_pile(
        cls,
        *,
        alternate_colours: bool = False,
        stack_matches: bool = False,
        winner_chooses: bool = False,
        split_colours: bool = False,
        stack_before_flip: bool = False,
        rounds_to_win: int = 0,
        equal_ranks: bool = False,
        ace_wraps: bool = True,
    ) -> "Rules":
        """Returns the rules of Spit with one pile of 11 cards between four single cards.

        Each keyword is a [house rule](../rules.md#house-rules).

        Raises:
            RulesError: A house rule is out of range, or conflicts with another.
        """
        return _from_keywords("large_pile", locals())

    @classmethod
    def four_card_row(
        cls,
        *,
        alternate_colours: bool = False,
        stack_matches: bool = False,
        winner_chooses: bool = False,
        split_colours: bool = False,
        stack_before_flip: bool = False,
        equal_ranks: bool = False,
        ace_wraps: bool = True,
    ) -> "Rules":
        """Returns the rules of Spit with a row of four face-up cards.

        A space in the row is refilled at once from the seat's face-down spit cards. Each keyword is
        a [house rule](../rules.md#house-rules).

        Raises:
            RulesError: A house rule is out of range, or conflicts with another.
        """
        return _from_keywords("four_card_row", locals())

    @classmethod
    def speed(
        cls,
        *,
        alternate_colours: bool = False,
        hand_size: int = 5,
        draw_size: int = 15,
        target_score: int = 25,
        score_draw_pile: bool = False,
        split_colours: bool = False,
        open_hands: bool = False,
        rounds_to_win: int = 0,
        equal_ranks: bool = False,
        ace_wraps: bool = True,
        jokers: bool = False,
    ) -> "Rules":
        """Returns the rules of the game Speed, in which each seat has a hand and a draw pile.

        Each keyword is a [house rule](../rules.md#house-rules). `hand_size` may be 3 to 10, and
        `hand_size + draw_size` at most 22. With `jokers`, the usual deal is `draw_size=16`.

        Raises:
            RulesError: A house rule is out of range, or conflicts with another.

        Examples:
            >>> Rules.speed(target_score=10).traits.points_to_win
            10
        """
        return _from_keywords("speed", locals())

    @classmethod
    def japanese_speed(
        cls,
        *,
        alternate_colours: bool = False,
        stack_matches: bool = False,
        split_colours: bool = True,
        stack_before_flip: bool = False,
        rounds_to_win: int = 1,
        equal_ranks: bool = False,
        ace_wraps: bool = True,
        jokers: bool = False,
    ) -> "Rules":
        """Returns the rules of Japanese Speed, in which each seat plays from a row of four cards.

        A seat that has no face-down spit cards left flips a card from its row instead. Each keyword
        is a [house rule](../rules.md#house-rules).

        Raises:
            RulesError: A house rule is out of range, or conflicts with another.
        """
        return _from_keywords("japanese_speed", locals())

    @classmethod
    def stress(
        cls,
        *,
        alternate_colours: bool = False,
        stack_matches: bool = True,
        winner_chooses: bool = False,
        split_colours: bool = False,
        stack_before_flip: bool = False,
        equal_ranks: bool = False,
        ace_wraps: bool = True,
    ) -> "Rules":
        """Returns the rules of Stress: the four-card row, with a race to slap a pair.

        Whenever the two centre cards have the same rank, either seat may slap, and the other then
        takes both piles. Each keyword is a [house rule](../rules.md#house-rules).

        Raises:
            RulesError: A house rule is out of range, or conflicts with another.
        """
        return _from_keywords("stress", locals())

    @property
    def rule_set(self) -> RuleSet:
        """The rule set's title, description and available house rules."""
        return self.SETS[self.name]

    @property
    def traits(self) -> Traits:
        """The features that a front end needs to know, such as hands, moves, a slap and points."""
        return self._traits

    @property
    def deck(self) -> tuple[Card, ...]:
        """Every card in play, sorted by rank and then by suit, with any jokers last.

        Use it to count cards, or to work out which cards a player has not seen.

        Examples:
            >>> len(Rules.classic().deck), len(Rules.speed(jokers=True).deck)
            (52, 54)
        """
        return ALL_CARDS if self.jokers else DECK

    @property
    def house_rules(self) -> dict[str, Any]:
        """The current setting of each house rule (option), by name.

        It includes house rules left at their defaults, but not those that belong only to other rule
        sets. For the values that are allowed, see `rule_set.house_rules`.

        Examples:
            >>> Rules.four_piles(stack_matches=True).house_rules
            {'alternate_colours': False, 'stack_matches': True, 'winner_chooses': False...}
        """
        return {rule.name: getattr(self, rule.name) for rule in self.rule_set.house_rules}

    def fits(self, card: Card, on: Card) -> bool:
        """Returns whether `card` may be played on a centre pile whose top card is `on`.

        This compares only the two cards. To check a play against the whole table, use `Game.check`.
        A card that is not in `deck` never fits, and nothing fits on it.

        Examples:
            >>> Rules.classic().fits(Card.parse("Ah"), on=Card.parse("Ks"))
            True
        """
        return require_card(card) in self._fit_table[require_card(on)][None]

    def __repr__(self) -> str:
        changed = ", ".join(f"{key}={value!r}" for key, value in changed_house_rules(self).items())
        return f"Rules.{self.name}({changed})"

    def __reduce__(self) -> tuple[Callable[[], "Rules"], tuple[()]]:
        return functools.partial(Rules, self.name, **changed_house_rules(self)), ()


# `fits` and `may_move` are the only definitions of these two rules. All other code reads the
# lookup tables that are computed from them.


def fits(card: Card, on: Card, rules: Rules) -> bool:
    """Returns whether `card` may be played on a centre pile whose top card is `on`."""
    gap = abs(card.rank - on.rank)
    is_near = gap == 1 or (gap == 12 and rules.ace_wraps) or (gap == 0 and rules.equal_ranks)
    is_wild = card.is_joker or on.is_joker
    return (is_near or is_wild) and not (rules.alternate_colours and card.colour is on.colour)


def may_move(card: Card, onto: Card | None, rules: Rules) -> bool:
    """Returns whether `card` may be moved onto the top card `onto`, or into a space if `None`."""
    if onto is None:
        return rules.traits.has_moves
    return rules.stack_matches and card.rank is onto.rank


@functools.lru_cache(maxsize=256)
def _lookup_tables(rules: Rules) -> tuple[FitTable, MoveTable]:
    return build_tables(
        rules.deck, functools.partial(fits, rules=rules), functools.partial(may_move, rules=rules)
    )


def changed_house_rules(rules: Rules) -> dict[str, object]:
    """Returns the house rules whose values differ from the rule set's defaults."""
    accepted = rules.rule_set.house_rules
    return {r.name: value for r in accepted if (value := getattr(rules, r.name)) != r.usual}


def require_rules(value: object) -> Rules:
    """Returns `value`, or raises `TypeError` if it is not a `Rules`."""
    return require(value, Rules, "rules", "a Rules, such as Rules.classic()")


def _from_keywords(name: str, arguments: Mapping[str, Any]) -> Rules:
    """Builds rules from the `locals()` of a class method whose keywords are house rules."""
    return Rules(name, **{key: value for key, value in arguments.items() if key != "cls"})
