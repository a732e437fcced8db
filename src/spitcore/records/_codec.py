"""Converts single values to and from plain JSON data."""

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
    value: Command | SeenEvent | View | Refusal | Rules | RuleSet, *, facts: bool = True
) -> dict[str, Any]:
    """Converts a value to plain data for `json.dumps`, to send to a client or to store.

    - A view is encoded with its legal commands and whether its seat is stuck (has no way to play or
      to reach a new card), so that a client does not need to implement the rules.
    - An event is encoded with nothing hidden. For a player, encode `event.seen_by(seat)`.
    - A `RuleSet` from `Rules.SETS` is encoded with what a front end needs for its menus and help.

    Args:
        value: The value to encode.
        facts: Whether to include a refusal's `facts`, which `Words` needs to translate it.

    Raises:
        TypeError: `value` is not one of the supported types.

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
    """Rebuilds a command from the JSON data that `encode(command)` produces.

    Use it on a request from a client, after parsing the text with `json.loads`. The sender chooses
    the command's `seat`, so check that the sender is allowed to play that seat.

    Raises:
        RecordError: The data is not a valid command. Invalid data never raises any other exception.

    Examples:
        >>> decode_command({"type": "slap", "seat": "B", "centre": 1})
        Slap(seat=Seat.B, centre=1)
    """
    return cast(Command, COMMAND.read(data))


def decode_event(data: object) -> SeenEvent:
    """Rebuilds an event from the JSON data that `encode(event)` produces.

    Use it on an event that a server sent, after parsing the text with `json.loads`. Each hidden
    card becomes `None`.

    Raises:
        RecordError: The data is not a valid event.

    Examples:
        >>> decode_event({"type": "slapped", "seat": "B", "centre": 1})
        Slapped(seat=Seat.B, centre=1, pair=False)
    """
    return cast(SeenEvent, EVENT.read(data))


def decode_view(data: object) -> View:
    """Rebuilds a view (what one seat may see) from the JSON data that `encode(view)` produces.

    Use it on a view that a server sent, after parsing the text with `json.loads`.

    Raises:
        RecordError: The data is not a valid view, or its fields contradict each other.

    Examples:
        >>> view = Game.new().view(Seat.A)
        >>> decode_view(encode(view)) == view
        True
    """
    return cast(View, VIEW.read(data))


def decode_rules(data: object) -> Rules:
    """Rebuilds `Rules` from the JSON data that `encode(rules)` produces.

    Use it on stored or submitted settings, after parsing the text with `json.loads`. An omitted
    house rule takes its default.

    Raises:
        RecordError: The data is not valid rules. If a setting is out of range, the error's
            `__cause__` is the `RulesError`.

    Examples:
        >>> decode_rules({"type": "rules", "name": "speed", "target_score": 1})
        Rules.speed(target_score=1)
    """
    return cast(Rules, RULES.read(data))


def decode_refusal(data: object) -> Refusal:
    """Rebuilds a refusal from the JSON data that `encode(refusal)` produces.

    A refusal says why a command is illegal, and comes from `Game.check`. Use this function on one
    that a server sent, after parsing the text with `json.loads`.

    Raises:
        RecordError: The data is not a valid refusal.
    """
    return cast(Refusal, REFUSAL.read(data))


def schema() -> dict[str, Any]:
    """Returns the JSON Schema (draft 2020-12) for the results of `encode`, for saved matches, and
    for the messages between a `Host` and a `Client`.

    Use it to validate data or to generate types in another language. The package also contains the
    schema as a file, `spitcore/records/schema.json`.

    Examples:
        >>> schema()["$defs"]["seat"]["enum"]
        ['A', 'B']
    """
    file = importlib.resources.files("spitcore.records") / "schema.json"
    loaded: dict[str, Any] = json.loads(file.read_bytes())
    return loaded
