"""A rule set with its house rules."""

import functools
from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, ClassVar, final

import attrs

from spitcore._model.arguments import require
from spitcore._model.cards import Card, require_card
from spitcore._model.house_rules import HOUSE_RULES, HouseRule
from spitcore._model.lookup_tables import FitTable, MoveTable, build_tables
from spitcore._model.rule_sets import VARIANTS, RuleSet, Traits
from spitcore._model.settings import find_variant, resolve_settings, traits_of


class _Lookups:
    """What the engine reads of a rule set. It follows from the settings, so it is no field."""

    __slots__ = ("_fit_table", "_move_table", "_traits")

    _traits: Traits
    _fit_table: FitTable
    _move_table: MoveTable


@final
@attrs.frozen(init=False, repr=False)
class Rules(_Lookups):
    """A rule set and its house rules. Make one with a class method; a bad value raises at once.

    Examples:
        >>> rules = Rules.classic(stack_matches=True)
        >>> rules.name, rules.piles, rules.stack_matches
        ('classic', (1, 2, 3, 4, 5), True)
    """

    NAMES: ClassVar[tuple[str, ...]] = tuple(VARIANTS)
    """The names that `Rules.named` takes."""
    SETS: ClassVar[Mapping[str, RuleSet]] = MappingProxyType(
        {name: variant.rule_set for name, variant in VARIANTS.items()}
    )
    """Each rule set's title, description and house rules, by name: enough to build a menu."""
    HOUSE_RULES: ClassVar[Mapping[str, HouseRule]] = MappingProxyType(HOUSE_RULES)
    """[Every house rule](../rules.md#house-rules), by name. A rule set may have another usual value
    or other bounds for one, so build a form from `SETS`."""

    name: str
    """The rule set's name."""
    piles: tuple[int, ...]
    """The size of each pile in a full layout. In Speed, a 1 for each card of the hand."""
    alternate_colours: bool
    """A card fits only on one of the other colour."""
    stack_matches: bool
    """A top card may be moved onto another of the same rank."""
    winner_chooses: bool
    """Only the round's winner may slap."""
    hand_size: int
    """The cards in a Speed hand; 0 in other rule sets."""
    draw_size: int
    """The cards in a Speed draw pile; 0 in other rule sets."""
    target_score: int
    """The points for cards that win a match of Speed; 0 in other rule sets. `rounds_to_win` takes
    its place, so show a score against `traits.points_to_win`."""
    score_draw_pile: bool
    """In Speed, the loser's draw pile counts for points as well as its hand."""
    split_colours: bool
    """Whenever the whole deck is dealt, A gets the red cards and B the black."""
    stack_before_flip: bool
    """Before a round's first flip, a seat that has not called may make any move."""
    open_hands: bool
    """In Speed, everyone sees both hands."""
    rounds_to_win: int
    """The first to win this many rounds wins the match; 0 if rounds are not counted."""
    equal_ranks: bool
    """A card also fits on one of its own rank."""
    ace_wraps: bool
    """King and ace fit on each other; otherwise the ace is low."""

    def __init__(self, name: str, **house_rules: object) -> None:
        """The same as `Rules.named`."""
        variant = find_variant(require(name, str, "name", 'a str, such as "classic"'))
        name = variant.rule_set.name
        settings = resolve_settings(variant, house_rules)
        for key, value in dict(settings, name=name, _traits=traits_of(variant, settings)).items():
            object.__setattr__(self, key, value)
        for key, table in zip(("_fit_table", "_move_table"), _lookup_tables(self), strict=True):
            object.__setattr__(self, key, table)

    @classmethod
    def named(cls, name: str, **house_rules: object) -> "Rules":
        """The rule set of that name, as a menu, a flag or a person gives it.

        A title or a label will do for a name. Letter case, spaces or hyphens for underscores,
        American spelling and closing punctuation make no difference.

        Raises:
            RulesError: No rule set has the name, or a house rule does not apply to it.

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
        """Spit. `piles` may be any 3 to 10 piles of at least one card, and at most 20 in all."""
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
        """Spit with piles of 1, 2, 3 and 4."""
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
        """Spit with a pile of 11 between four single cards."""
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
        """Spit with four face-up cards, each replaced at once from the spit cards."""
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
    ) -> "Rules":
        """Speed. A hand holds 3 to 10 cards, and at most 22 with its draw pile."""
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
    ) -> "Rules":
        """Speed as it is played in Japan: a row of four, from which the last cards are flipped."""
        return _from_keywords("japanese_speed", locals())

    @property
    def rule_set(self) -> RuleSet:
        """The description of its rule set."""
        return self.SETS[self.name]

    @property
    def traits(self) -> Traits:
        """What a front end must know of it: whether it has hands, moves, a slap or points."""
        return self._traits

    @property
    def house_rules(self) -> dict[str, Any]:
        """Each house rule that this rule set takes, with its setting.

        Examples:
            >>> Rules.four_piles(stack_matches=True).house_rules
            {'alternate_colours': False, 'stack_matches': True, 'winner_chooses': False...}
        """
        return {rule.name: getattr(self, rule.name) for rule in self.rule_set.house_rules}

    def fits(self, card: Card, on: Card) -> bool:
        """Whether `card` may be played on a centre pile that shows `on`.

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


# The next two functions are the only statements of their rules. All other code reads the tables
# that are computed from them.


def fits(card: Card, on: Card, rules: Rules) -> bool:
    """Whether a card may be played on a centre pile that shows another."""
    gap = abs(card.rank - on.rank)
    is_near = gap == 1 or (gap == 12 and rules.ace_wraps) or (gap == 0 and rules.equal_ranks)
    return is_near and not (rules.alternate_colours and card.colour is on.colour)


def may_move(card: Card, onto: Card | None, rules: Rules) -> bool:
    """Whether a top card of a layout may be moved onto another top card, or a space's `None`."""
    if onto is None:
        return rules.traits.has_moves
    return rules.stack_matches and card.rank is onto.rank


@functools.lru_cache(maxsize=256)
def _lookup_tables(rules: Rules) -> tuple[FitTable, MoveTable]:
    return build_tables(
        functools.partial(fits, rules=rules), functools.partial(may_move, rules=rules)
    )


def changed_house_rules(rules: Rules) -> dict[str, object]:
    """The house rules that differ from the rule set's usual ones."""
    taken = rules.rule_set.house_rules
    return {r.name: value for r in taken if (value := getattr(rules, r.name)) != r.usual}


def require_rules(value: object) -> Rules:
    """The value, if it is a rule set."""
    return require(value, Rules, "rules", "a Rules, such as Rules.classic()")


def _from_keywords(name: str, arguments: Mapping[str, Any]) -> Rules:
    """The rule set, from the `locals()` of its constructor, whose keywords are its house rules."""
    return Rules(name, **{key: value for key, value in arguments.items() if key != "cls"})
