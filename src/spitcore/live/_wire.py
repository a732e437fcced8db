"""Converts messages to and from JSON."""

import json

from spitcore._json.messages import CLIENT_MESSAGE, HOST_MESSAGE
from spitcore._match.messages import (
    MAX_ID_BITS,
    MAX_KEY_LENGTH,
    ClientMessage,
    HostMessage,
    Rejection,
    Submit,
)
from spitcore._model.arguments import wrong_type
from spitcore._model.errors import RecordError

MAX_MESSAGE_LENGTH = 1024

_SHAPES = {**CLIENT_MESSAGE.by_class, **HOST_MESSAGE.by_class}


def to_json(message: ClientMessage | HostMessage) -> str:
    """Serialises a message as one line of ASCII JSON, to send over a socket.

    Call it on each `Send.message` from a host, and on each message from `Client.outgoing`. At the
    other end, `Host.receive` and `Client.receive` accept the text directly.

    Examples:
        >>> print(to_json(Submit(Slap(Seat.B, 1), seen_version=40)))
        {"type":"command","id":0,"seen_version":40,"command":{"type":"slap","seat":"B","centre":1}}
    """
    if type(message) not in _SHAPES:
        raise wrong_type("message", "a message, such as Send.message", message)
    text: str | None = getattr(message, "_json", None)
    if text is None:
        object.__setattr__(message, "_json", text := _SHAPES[type(message)].write(message))
    return text


def parse_client_text(text: str | bytes) -> object:
    """Parses a client's JSON. Returns a `Rejection` if it is too long, or is not JSON."""
    if len(text) > MAX_MESSAGE_LENGTH:
        return Rejection("too_large", f"A message holds at most {MAX_MESSAGE_LENGTH:,} characters")
    try:
        return parse_json(text)
    except RecordError:
        return Rejection("bad_json", "That message is not JSON")


def read_client_message(message: object) -> ClientMessage | Rejection:
    """Decodes a message object, JSON text or parsed JSON. Returns a `Rejection` if invalid."""
    if isinstance(message, ClientMessage):
        return message
    data = message
    if isinstance(data, str | bytes) and isinstance(data := parse_client_text(data), Rejection):
        return data
    try:
        decoded: ClientMessage = CLIENT_MESSAGE.read(data)
    except RecordError as error:
        return _bad_request(data, str(error))
    return decoded


def reject_unjoined(message: ClientMessage | Rejection) -> Rejection:
    """Returns the answer to a message from a connection that has not joined."""
    id_and_key = (message.id, message.key) if isinstance(message, Submit | Rejection) else ()
    return Rejection("no_match", "Join the match first", *id_and_key)


def _bad_request(data: object, reason: str) -> Rejection:
    """Returns a rejection that echoes the message's `id` and `key`, if they are valid."""
    fields = data if isinstance(data, dict) else {}
    command_id, key = fields.get("id"), fields.get("key")
    return Rejection(
        "bad_request",
        reason,
        command_id if type(command_id) is int and command_id.bit_length() <= MAX_ID_BITS else None,
        key if type(key) is str and len(key) <= MAX_KEY_LENGTH else None,
    )


def read_host_message(message: object) -> HostMessage | None:
    """Decodes a message object, JSON text or parsed JSON. Returns `None` for an unknown `type`."""
    if isinstance(message, HostMessage):
        return message
    match data := parse_json(message):
        case {"type": str(kind)} if kind not in HOST_MESSAGE.by_tag:
            return None
    decoded: HostMessage = HOST_MESSAGE.read(data)
    return decoded


def parse_json(message: object) -> object:
    """Parses JSON text or bytes. Any other value is assumed to be parsed, and is returned as is."""
    try:
        return json.loads(message) if isinstance(message, str | bytes) else message
    except (ValueError, RecursionError) as error:
        raise RecordError(f"not JSON: {error}") from None
