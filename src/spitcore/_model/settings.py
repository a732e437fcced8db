"""From the house rules that a caller gave to every setting of a rule set, checked."""

import reprlib
from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from spitcore._model.arguments import require_bool, require_int, wrong_type
from spitcore._model.errors import RulesError
from spitcore._model.house_rules import HOUSE_RULES, HouseRule, conflicts
from spitcore._model.rule_sets import VARIANTS, Traits, Variant
from spitcore._model.spelling import normalised_name

# What a house rule's attribute is in a rule set that does not take it.
_OFF = {"flag": False, "number": 0, "sizes": ()}


_HOUSE_RULE_NAMES = {
    normalised_name(text): r.name for r in HOUSE_RULES.values() for text in (r.name, r.label)
}
_VARIANTS_AS_TYPED = {
    **VARIANTS,
    **{normalised_name(v.rule_set.title): v for v in VARIANTS.values()},
}


class _Hand(tuple[int, ...]):
    """The `piles` that follow from a `hand_size`.

    `attrs.evolve` passes these back beside a new `hand_size`, and they are no wish of the caller's.
    """

    __slots__ = ()


def find_variant(name: str) -> Variant:
    """The rule set that has this name or title, however that is typed."""
    if variant := VARIANTS.get(name) or _VARIANTS_AS_TYPED.get(normalised_name(name)):
        return variant
    message = f"there is no rule set {reprlib.repr(name)}: choose from {', '.join(VARIANTS)}"
    raise RulesError(message, setting="name")


def resolve_settings(variant: Variant, house_rules: Mapping[str, object]) -> dict[str, Any]:
    """Every setting of the rule set under these house rules."""
    taken = {rule.name: rule for rule in variant.rule_set.house_rules}
    given = {
        key: _typed(HOUSE_RULES[key], value) if key in HOUSE_RULES else value
        for key, value in _by_name(house_rules).items()
        if not isinstance(value, _Hand) or not variant.traits.has_hands
    }
    settings: dict[str, Any] = {key: _OFF[rule.kind] for key, rule in HOUSE_RULES.items()}
    settings["piles"] = variant.layout
    settings |= {key: _in_bounds(rule, given.get(key, rule.usual)) for key, rule in taken.items()}
    if variant.traits.has_hands:
        settings["piles"] = _Hand([1] * settings["hand_size"])
    # A setting that cannot be changed may still be given as it is, as a form with every box does.
    for key, value in given.items():
        if key not in settings or value != settings[key]:
            raise RulesError(
                f"{reprlib.repr(key)} is not a house rule of {variant.rule_set.name}, "
                f"which takes {', '.join(taken)}",
                setting=key,
            )._with_case("not_taken")
    for conflict in conflicts(settings):
        raise conflict
    return settings


def traits_of(variant: Variant, settings: Mapping[str, Any]) -> Traits:
    """The rule set's traits, as these settings change them."""
    return attrs.evolve(
        variant.traits,
        hides_hands=variant.traits.hides_hands and not settings["open_hands"],
        points_to_win=settings["rounds_to_win"] or settings["target_score"],
        counts_rounds=bool(settings["rounds_to_win"]),
    )


def _by_name(house_rules: Mapping[str, object]) -> dict[str, object]:
    """The same, with each key that is a house rule's name or label spelled as its name."""
    named: dict[str, object] = {}
    for typed, value in house_rules.items():
        key = (
            typed if typed in HOUSE_RULES else _HOUSE_RULE_NAMES.get(normalised_name(typed), typed)
        )
        if key in named:
            raise RulesError(f"{key} is given twice", setting=key)._with_case("twice")
        named[key] = value
    return named


def _typed(rule: HouseRule, value: object) -> object:
    if rule.kind == "flag":
        return require_bool(value, rule.name)
    if rule.kind == "number":
        return require_int(value, rule.name)
    if isinstance(value, str | bytes) or not isinstance(value, Sequence):
        raise wrong_type(rule.name, "a sequence of sizes, such as (1, 2, 3)", value)
    return tuple(require_int(size, "a pile's size") for size in value[: rule.most + 1])


def _in_bounds(rule: HouseRule, value: Any) -> object:
    name, least, most = rule.name, rule.least, rule.most
    if rule.kind == "sizes" and not least <= len(value) <= most:
        message = f"{name} must give {least} to {most} sizes"
        raise RulesError(message, setting=name, least=least, most=most)._with_case("sizes")
    if rule.kind == "number" and not least <= value <= most:
        message = f"{name} must be from {least} to {most:,}"
        raise RulesError(message, setting=name, least=least, most=most)
    return value
