"""Field types for using spitcore's values in pydantic models. Needs the `pydantic` extra.

Each type is the spitcore class of the same name, annotated so that pydantic validates and
serialises it as [spitcore's JSON](../formats.md) and includes its JSON Schema. A field accepts
either JSON data or an instance of the class.

Examples:
    >>> from pydantic import BaseModel
    >>> from spitcore import pydantic as fields
    >>> class Order(BaseModel):
    ...     seat: fields.Seat
    ...     card: fields.Card
    >>> order = Order.model_validate_json('{"seat": "A", "card": "7h"}')
    >>> order.seat, order.model_dump_json()
    (Seat.A, '{"seat":"A","card":"7h"}')
"""

from typing import Annotated, TypeAlias

import spitcore
from spitcore import live
from spitcore._json import messages, values
from spitcore.pydantic._codec import Codec, require_seen

Seat: TypeAlias = Annotated[spitcore.Seat, Codec(values.SEAT)]
"""A field that holds a seat (one of the two players), serialised as `"A"` or `"B"`."""
Card: TypeAlias = Annotated[spitcore.Card, Codec(values.CARD)]
"""A field that holds a card, serialised as its name, such as `"7h"`."""
Rules: TypeAlias = Annotated[spitcore.Rules, Codec(values.RULES)]
"""A field that holds a rule set and its house rules."""
Command: TypeAlias = Annotated[spitcore.Command, Codec(values.COMMAND)]
"""A field that holds any command. Check that the sender is allowed to play the command's seat."""
SeenEvent: TypeAlias = Annotated[spitcore.SeenEvent, Codec(values.EVENT, check=require_seen)]
"""A field that holds `event.seen_by(seat)`. It refuses to validate or serialise an event that
shows more than either seat may see."""
View: TypeAlias = Annotated[spitcore.View, Codec(values.VIEW)]
"""A field that holds a view (what one seat may see), serialised with its legal commands."""
Refusal: TypeAlias = Annotated[spitcore.Refusal, Codec(values.REFUSAL)]
"""A field that holds a refusal (why a command is illegal)."""
ClientMessage: TypeAlias = Annotated[live.ClientMessage, Codec(messages.CLIENT_MESSAGE)]
"""A field that holds any message that a `Client` sends."""
HostMessage: TypeAlias = Annotated[live.HostMessage, Codec(messages.HOST_MESSAGE)]
"""A field that holds any message that a `Host` sends."""

__all__ = [
    "Card",
    "ClientMessage",
    "Command",
    "HostMessage",
    "Refusal",
    "Rules",
    "Seat",
    "SeenEvent",
    "View",
]
