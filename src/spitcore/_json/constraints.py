"""What the decoders refuse beyond a wrong shape, as far as JSON Schema can say it.

A property test holds these to the decoders. docs/formats.md lists what they cannot say.
"""

from typing import Any

from spitcore._json.shapes import Schema
from spitcore._match.messages import MAX_KEY_LENGTH
from spitcore._model.house_rules import (
    HOUSE_RULES,
    MAX_HAND_AND_DRAW,
    MAX_LAYOUT_CARDS,
    MAX_PILES,
    HouseRule,
)
from spitcore._model.rules import Rules

_NULL, _NOT_NULL = {"type": "null"}, {"not": {"type": "null"}}


def rules() -> Schema:
    """Each rule set's own house rules and bounds, and the settings that cannot go together."""
    return {"oneOf": [_rule_set(Rules.named(name)) for name in Rules.NAMES]}


def view() -> Schema:
    """No view shows a card that lies face down, and only a finished match has an outcome."""
    hidden = {"items": _NULL}
    side = _has(spit=hidden, draw=hidden, piles={"items": _has(down=hidden)})
    is_over = _has(phase={"const": "over"})
    ending = {"if": is_over, "then": _has(outcome=_NOT_NULL), "else": _has(outcome=_NULL)}
    watching = _has(legal_commands={"maxItems": 0}, stuck={"const": False})
    table = _has(sides={"items": side}) | ending
    return {"allOf": [{"if": True, "then": _has(table=table)}, _when("seat", _NULL, watching)]}


def header(max_name_length: int, max_tags: int) -> Schema:
    """Only format 2 has names and tags, and those are bounded."""
    bounds = _has(names={"items": {"maxLength": max_name_length}}, tags={"maxProperties": max_tags})
    return {"if": _has(format={"const": 1}), "then": _has(names=False, tags=False), "else": bounds}


def submit() -> Schema:
    """A key and a sequence number go together."""
    both = _has(key={"maxLength": MAX_KEY_LENGTH}, sequence=_NOT_NULL) | {"required": ["sequence"]}
    return _when("key", _NOT_NULL, both) | {"else": _has(sequence=_NULL)}


def _rule_set(usual: Rules) -> Schema:
    taken = {rule.name: rule for rule in usual.rule_set.house_rules}
    # A house rule that the set does not take may still be given as it is.
    fixed = {name: getattr(usual, name) for name in HOUSE_RULES if name not in taken}
    settings = {name: {"const": [*v] if name == "piles" else v} for name, v in fixed.items()}
    settings |= {name: _bounds(rule) for name, rule in taken.items() if rule.kind != "flag"}
    conflicts = [
        _when(name, {"const": True}, _has(**{needs: {"const": True}}) | {"required": [needs]})
        for name, rule in taken.items()
        if (needs := rule.needs)
    ]
    if usual.traits.has_hands:
        settings["piles"] = {"type": "array", "items": {"const": 1}}
        conflicts += _hands(usual, taken["hand_size"])
    described = {"type": "object"} | _has(name={"const": usual.name}, **settings)
    described |= {"description": usual.rule_set.description, "required": ["name"]}
    return described | ({"allOf": conflicts} if conflicts else {})


def _hands(usual: Rules, hand_size: HouseRule) -> list[Schema]:
    def with_hand(size: int) -> Schema:
        piles = {"minItems": size, "maxItems": size}
        fits = _has(piles=piles, draw_size={"maximum": MAX_HAND_AND_DRAW - size})
        is_usual_too_many = usual.draw_size > MAX_HAND_AND_DRAW - size
        return fits | ({"required": ["draw_size"]} if is_usual_too_many else {})

    sizes = range(hand_size.least, hand_size.most + 1)
    no_points = _has(target_score={"const": usual.target_score}, score_draw_pile={"const": False})
    return [
        *(_when("hand_size", {"const": size}, with_hand(size)) for size in sizes),
        {"if": {"required": ["hand_size"]}, "else": with_hand(usual.hand_size)},
        _when("rounds_to_win", {"minimum": 1}, no_points),
    ]


def _bounds(rule: HouseRule) -> Schema:
    if rule.kind == "number":
        return {"type": "integer", "minimum": rule.least, "maximum": rule.most}
    size = {"type": "integer", "minimum": 1, "maximum": MAX_LAYOUT_CARDS - (rule.least - 1)}
    return {"type": "array", "items": size, "minItems": rule.least, "maxItems": MAX_PILES}


def _has(**properties: Any) -> Schema:
    return {"properties": properties}


def _when(key: str, value: Schema, then: Schema) -> Schema:
    return {"if": _has(**{key: value}) | {"required": [key]}, "then": then}
