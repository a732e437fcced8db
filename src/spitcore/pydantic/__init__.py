"""spitcore's values as fields of pydantic models. This module needs the `pydantic` extra.

Each is the class of the same name, annotated so that it reads and writes exactly
[spitcore's JSON](../formats.md), and has its schema. A model also takes the value itself.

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
from spitcore.pydantic._codec import Codec
from spitcore.records import encode

Seat: TypeAlias = Annotated[spitcore.Seat, Codec(values.SEAT)]
"""`"A"` or `"B"`."""
Card: TypeAlias = Annotated[spitcore.Card, Codec(values.CARD)]
"""A card, by its name."""
Rules: TypeAlias = Annotated[spitcore.Rules, Codec(values.RULES)]
"""A rule set with its house rules."""
Command: TypeAlias = Annotated[spitcore.Command, Codec(values.COMMAND)]
"""Any command. Its seat is whatever the sender wrote."""
SeenEvent: TypeAlias = Annotated[spitcore.SeenEvent, Codec(values.EVENT)]
"""Any event. It is written as it is, so give it `event.seen_by(seat)`."""
View: TypeAlias = Annotated[spitcore.View, Codec(values.VIEW)]
"""A view, with its legal commands."""
Refusal: TypeAlias = Annotated[spitcore.Refusal, Codec(values.REFUSAL, encode)]
"""A refusal, which is written without its facts."""
ClientMessage: TypeAlias = Annotated[live.ClientMessage, Codec(messages.CLIENT_MESSAGE)]
"""Anything that a `Client` sends."""
HostMessage: TypeAlias = Annotated[live.HostMessage, Codec(messages.HOST_MESSAGE)]
"""Anything that a `Host` sends."""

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
