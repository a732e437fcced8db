"""Messages to and from JSON."""

import json

from spitcore._json.messages import CLIENT_MESSAGE, HOST_MESSAGE
from spitcore._match.messages import ClientMessage, HostMessage, Rejection
from spitcore._model.arguments import wrong_type
from spitcore._model.errors import RecordError

LONGEST_MESSAGE = 1024

_SHAPES = {**CLIENT_MESSAGE.by_class, **HOST_MESSAGE.by_class}


def to_json(message: ClientMessage | HostMessage) -> str:
    """The message as one line of JSON text, in ASCII. A `Host` or a `Client` takes that as it is.

    Examples:
        >>> print(to_json(Submit(Slap(Seat.B, 1), seen_version=40)))
        {"type":"command","id":0,"seen_version":40,"command":{"type":"slap","seat":"B","centre":1}}
    """
    if type(message) not in _SHAPES:
        raise wrong_type("message", "a message, such as a Send's", message)
    text: str | None = getattr(message, "_json", None)
    if text is None:
        object.__setattr__(message, "_json", text := _SHAPES[type(message)].write(message))
    return text


def read_client_message(message: object) -> ClientMessage | Rejection:
    """What a client has sent, in any form, or the answer to something that is no message."""
    if isinstance(message, ClientMessage):
        return message
    if isinstance(message, str | bytes) and len(message) > LONGEST_MESSAGE:
        return Rejection("too_large", f"A message holds at most {LONGEST_MESSAGE:,} characters")
    try:
        data = parsed(message)
    except RecordError:
        return Rejection("bad_json", "That message is not JSON")
    try:
        decoded: ClientMessage = CLIENT_MESSAGE.read(data)
    except RecordError as error:
        return Rejection("bad_request", str(error))
    return decoded


def read_host_message(message: object) -> HostMessage | None:
    """What a host has sent, in any form; `None` for a `type` that is some other program's."""
    if isinstance(message, HostMessage):
        return message
    match data := parsed(message):
        case {"type": str(kind)} if kind not in HOST_MESSAGE.by_tag:
            return None
    decoded: HostMessage = HOST_MESSAGE.read(data)
    return decoded


def parsed(message: object) -> object:
    """The data in JSON text. Anything else is taken to be data already."""
    try:
        return json.loads(message) if isinstance(message, str | bytes) else message
    except (ValueError, RecursionError) as error:
        raise RecordError(f"not JSON: {error}") from None
