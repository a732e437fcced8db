"""Validates the house rules that a caller passes, and fills in the defaults."""

import reprlib
from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from spitcore._model.arguments import require_bool, require_int, wrong_type
from spitcore._model.errors import RulesError
from spitcore._model.house_rules import HOUSE_RULES, HouseRule, conflicts
from spitcore._model.rule_sets import VARIANTS, Traits, Variant
from spitcore._model.spelling import normalised_name

# A house rule has one of these values, by kind, in a rule set that does not accept it.
_DISABLED_VALUES = {"flag": False, "number": 0, "sizes": ()}


_HOUSE_RULE_NAMES = {
    normalised_name(text): r.name for r in HOUSE_RULES.values() for text in (r.name, r.label)
}
_VARIANTS_BY_NAME_OR_TITLE = {
    **VARIANTS,
    **{normalised_name(v.rule_set.title): v for v in VARIANTS.values()},
}


class _HandPiles(tuple[int, ...]):
    """Marks a value of `piles` that was derived from `hand_size`.

    `attrs.evolve` passes the old `piles` back together with a new `hand_size`. This type shows that
    the caller did not choose that value, so it can be ignored.
    """

    __slots__ = ()


def find_variant(name: str) -> Variant:
    """Returns the variant with the given name or title, ignoring case and punctuation."""
    if variant := VARIANTS.get(name) or _VARIANTS_BY_NAME_OR_TITLE.get(normalised_name(name)):
        return variant
    message = f"there is no rule set {reprlib.repr(name)}: choose from {', '.join(VARIANTS)}"
    raise RulesError(message, setting="name")


def resolve_settings(variant: Variant, house_rules: Mapping[str, object]) -> dict[str, Any]:
    """Validates `house_rules` for the variant, and returns the value of every setting."""
    accepted = {rule.name: rule for rule in variant.rule_set.house_rules}
    requested = {
        key: _require_type(HOUSE_RULES[key], value) if key in HOUSE_RULES else value
        for key, value in _normalise_keys(house_rules).items()
        if not isinstance(value, _HandPiles) or not variant.traits.has_hands
    }
    settings: dict[str, Any] = {
        key: _DISABLED_VALUES[rule.kind] for key, rule in HOUSE_RULES.items()
    }
    settings["piles"] = variant.layout
    settings |= {
        key: _require_in_range(rule, requested.get(key, rule.usual))
        for key, rule in accepted.items()
    }
    if variant.traits.has_hands:
        settings["piles"] = _HandPiles([1] * settings["hand_size"])
    # A house rule that does not apply may still be passed with its fixed value, because a form
    # may submit every field.
    for key, value in requested.items():
        if key not in settings or value != settings[key]:
            raise RulesError(
                f"{reprlib.repr(key)} is not a house rule of {variant.rule_set.name}, "
                f"which takes {', '.join(accepted)}",
                setting=key,
            )._with_case("not_taken")
    for conflict in conflicts(settings):
        raise conflict
    return settings


def traits_of(variant: Variant, settings: Mapping[str, Any]) -> Traits:
    """Returns the variant's traits, adjusted for the settings."""
    return attrs.evolve(
        variant.traits,
        hides_hands=variant.traits.hides_hands and not settings["open_hands"],
        points_to_win=settings["rounds_to_win"] or settings["target_score"],
        counts_rounds=bool(settings["rounds_to_win"]),
    )


def _normalise_keys(house_rules: Mapping[str, object]) -> dict[str, object]:
    """Returns a copy in which each recognised name or label is replaced by the rule's name."""
    normalised: dict[str, object] = {}
    for raw_key, value in house_rules.items():
        key = (
            raw_key
            if raw_key in HOUSE_RULES
            else _HOUSE_RULE_NAMES.get(normalised_name(raw_key), raw_key)
        )
        if key in normalised:
            raise RulesError(f"{key} is given twice", setting=key)._with_case("twice")
        normalised[key] = value
    return normalised


def _require_type(rule: HouseRule, value: object) -> object:
    if rule.kind == "flag":
        return require_bool(value, rule.name)
    if rule.kind == "number":
        return require_int(value, rule.name)
    if isinstance(value, str | bytes) or not isinstance(value, Sequence):
        raise wrong_type(rule.name, "a sequence of sizes, such as (1, 2, 3)", value)
    return tuple(require_int(size, "a pile's size") for size in value[: rule.most + 1])


def _require_in_range(rule: HouseRule, value: Any) -> object:
    name, minimum, maximum = rule.name, rule.least, rule.most
    if rule.kind == "sizes" and not minimum <= len(value) <= maximum:
        message = f"{name} must have {minimum} to {maximum} sizes"
        raise RulesError(message, setting=name, least=minimum, most=maximum)._with_case("sizes")
    if rule.kind == "number" and not minimum <= value <= maximum:
        message = f"{name} must be from {minimum} to {maximum:,}"
        raise RulesError(message, setting=name, least=minimum, most=maximum)
    return value
