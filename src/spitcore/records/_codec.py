"""Single values, to and from plain JSON data."""

import importlib.resources
import json
from typing import Any, cast

from spitcore._json.values import (
    COMMAND,
    EVENT,
    REFUSAL,
    RULE_SET,
    RULES,
    VIEW,
)
from spitcore._match.view import View
from spitcore._model.arguments import require_bool, wrong_type
from spitcore._model.commands import Command
from spitcore._model.events import SeenEvent
from spitcore._model.refusals import Refusal
from spitcore._model.rule_sets import RuleSet
from spitcore._model.rules import Rules

_SHAPES = {
    **COMMAND.by_class,
    **EVENT.by_class,
    View: VIEW,
    Refusal: REFUSAL,
    Rules: RULES,
    RuleSet: RULE_SET,
}


def encode(
    value: Command | SeenEvent | View | Refusal | Rules | RuleSet, *, facts: bool = False
) -> dict[str, Any]:
    """The value as plain data, ready for `json.dumps`.

    A view comes with its legal commands and whether the seat is stuck, so that a client needs no
    rules. An event is written as it is: for a player, encode `event.seen_by(seat)`. One of
    `Rules.SETS` gives what a page needs for its menu and its help.

    Args:
        value: The value.
        facts: Whether to write a refusal's facts. An older decoder refuses them, so they are for
            a client that has asked.

    Examples:
        >>> encode(Play(Seat.A, Card.parse("7h"), centre=0))
        {'type': 'play', 'seat': 'A', 'card': '7h', 'centre': 0}
    """
    if type(value) not in _SHAPES:
        raise wrong_type("value", "a command, event, view, refusal or rule set", value)
    if not require_bool(facts, "facts") and isinstance(value, Refusal):
        value = Refusal(value.code, value.message)
    return _SHAPES[type(value)].encode(value)


def decode_command(data: object) -> Command:
    """The command in data from `json.loads`. Its seat is whatever the sender wrote: check it.

    Raises:
        RecordError: The data is anything else. No other error comes out of any decoder.

    Examples:
        >>> decode_command({"type": "slap", "seat": "B", "centre": 1})
        Slap(seat=Seat.B, centre=1)
    """
    return cast(Command, COMMAND.read(data))


def decode_event(data: object) -> SeenEvent:
    """The event in data from `json.loads`, with `None` for each hidden card.

    Raises:
        RecordError: The data is anything else.
    """
    return cast(SeenEvent, EVENT.read(data))


def decode_view(data: object) -> View:
    """The view in data from `json.loads`.

    Raises:
        RecordError: The data is anything else, or its parts contradict each other.
    """
    return cast(View, VIEW.read(data))


def decode_rules(data: object) -> Rules:
    """The rule set in data from `json.loads`. A house rule that is left out has its usual value.

    Raises:
        RecordError: The data is anything else, or a setting is out of bounds. Its `__cause__` is
            then the `RulesError`.

    Examples:
        >>> decode_rules({"type": "rules", "name": "speed", "target_score": 1})
        Rules.speed(target_score=1)
    """
    return cast(Rules, RULES.read(data))


def decode_refusal(data: object) -> Refusal:
    """The refusal in data from `json.loads`.

    Raises:
        RecordError: The data is anything else.
    """
    return cast(Refusal, REFUSAL.read(data))


def schema() -> dict[str, Any]:
    """The JSON Schema, draft 2020-12, of all that `encode` gives, of records and of messages.

    The package holds it as a file, `spitcore/records/schema.json`.

    Examples:
        >>> schema()["$defs"]["seat"]["enum"]
        ['A', 'B']
    """
    file = importlib.resources.files("spitcore.records") / "schema.json"
    loaded: dict[str, Any] = json.loads(file.read_bytes())
    return loaded
