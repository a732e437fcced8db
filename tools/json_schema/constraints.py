"""JSON Schema for the checks that the decoders make beyond the shape of the data.

A property test checks that these constraints agree with the decoders. docs/formats.md lists the
checks that JSON Schema cannot express. Each constraint repeats the type that it applies to, as
Ajv's strict mode requires.
"""

from typing import Any, TypeAlias

from spitcore._json.record_lines import MAX_NAME_LENGTH, MAX_TAGS
from spitcore._match.messages import MAX_KEY_LENGTH
from spitcore._model.house_rules import (
    HOUSE_RULES,
    MAX_HAND_AND_DRAW,
    MAX_LAYOUT_CARDS,
    MAX_PILES,
    HouseRule,
)
from spitcore._model.rules import Rules

Schema: TypeAlias = dict[str, Any]

_NULL, _NOT_NULL = {"type": "null"}, {"not": {"type": "null"}}


def rules() -> Schema:
    """Returns each rule set's constraints: its house rules, their bounds and their conflicts."""
    return {"oneOf": [_rule_set(Rules.named(name)) for name in Rules.NAMES]}


def view() -> Schema:
    """Returns the constraints on a view.

    Face-down cards are hidden, only a finished match has an outcome, and a spectator has no legal
    commands and is never stuck.
    """
    hidden = _array(items=_NULL)
    side = _has(spit=hidden, draw=hidden, piles=_array(items=_has(down=hidden)))
    is_over = _has(phase={"const": "over"})
    outcome = {"if": is_over, "then": _has(outcome=_NOT_NULL), "else": _has(outcome=_NULL)}
    spectator = _has(legal_commands=_array(maxItems=0), stuck={"const": False})
    table = _has(sides=_array(items=side)) | outcome
    return {"allOf": [{"if": True, "then": _has(table=table)}, _when("seat", _NULL, spectator)]}


def header() -> Schema:
    """Returns the constraints on a header: names and tags need format 2, and have size limits."""
    name = {"type": ["string", "null"], "maxLength": MAX_NAME_LENGTH}
    bounds = _has(names=_array(items=name), tags={"type": "object", "maxProperties": MAX_TAGS})
    return {"if": _has(format={"const": 1}), "then": _has(names=False, tags=False), "else": bounds}


def submit() -> Schema:
    """Returns the constraints on a `Submit`: it has both `key` and `sequence`, or neither."""
    key = {"type": "string", "maxLength": MAX_KEY_LENGTH}
    both = _has(key=key, sequence=_NOT_NULL) | {"required": ["sequence"]}
    return _when("key", _NOT_NULL, both) | {"else": _has(sequence=_NULL)}


def _rule_set(defaults: Rules) -> Schema:
    supported = {rule.name: rule for rule in defaults.rule_set.house_rules}
    # A house rule that the rule set does not support is still allowed at its default value.
    fixed = {name: getattr(defaults, name) for name in HOUSE_RULES if name not in supported}
    settings = {name: {"const": [*v] if name == "piles" else v} for name, v in fixed.items()}
    settings |= {name: _bounds(rule) for name, rule in supported.items() if rule.kind != "flag"}
    conditions = [
        _when(name, {"const": True}, _is_on(supported[rule.needs]))
        for name, rule in supported.items()
        if rule.needs
    ]
    if defaults.traits.has_hands:
        settings["piles"] = _array(items={"const": 1})
        conditions += _hand_constraints(defaults, supported["hand_size"])
    schema = _has(name={"const": defaults.name}, **settings)
    schema |= {"description": defaults.rule_set.description, "required": ["name"]}
    return schema | ({"allOf": conditions} if conditions else {})


def _hand_constraints(defaults: Rules, hand_size: HouseRule) -> list[Schema]:
    def with_hand(size: int) -> Schema:
        draw_size = {"type": "integer", "maximum": MAX_HAND_AND_DRAW - size}
        limits = _has(piles=_array(minItems=size, maxItems=size), draw_size=draw_size)
        is_default_too_large = defaults.draw_size > MAX_HAND_AND_DRAW - size
        return limits | ({"required": ["draw_size"]} if is_default_too_large else {})

    sizes = range(hand_size.least, hand_size.most + 1)
    no_points = _has(
        target_score={"const": defaults.target_score}, score_draw_pile={"const": False}
    )
    return [
        *(_when("hand_size", {"const": size}, with_hand(size)) for size in sizes),
        {"if": {"required": ["hand_size"]}, "else": with_hand(defaults.hand_size)},
        _when("rounds_to_win", {"type": "integer", "minimum": 1}, no_points),
    ]


def _is_on(flag: HouseRule) -> Schema:
    return _has(**{flag.name: {"const": True}}) | ({} if flag.usual else {"required": [flag.name]})


def _bounds(rule: HouseRule) -> Schema:
    if rule.kind == "number":
        return {"type": "integer", "minimum": rule.least, "maximum": rule.most}
    size = {"type": "integer", "minimum": 1, "maximum": MAX_LAYOUT_CARDS - (rule.least - 1)}
    return _array(items=size, minItems=rule.least, maxItems=MAX_PILES)


def _array(**keywords: Any) -> Schema:
    return {"type": "array", **keywords}


def _has(**properties: Any) -> Schema:
    """Returns an object's schema that constrains the given keys, without requiring them."""
    return {"type": "object", "properties": properties}


def _when(key: str, value: Schema, then: Schema) -> Schema:
    return {"if": _has(**{key: value}) | {"required": [key]}, "then": then}
