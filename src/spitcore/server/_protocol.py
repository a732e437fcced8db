"""Parses and validates the untrusted messages that a client sends. docs/protocol.md lists them."""

from typing import TypeAlias

import attrs

from spitcore import Rules, RulesError
from spitcore._phrases.english import ENGLISH
from spitcore.live import ClientMessage, Host, LiveError, Rejection
from spitcore.live._wire import parse_client_text, read_client_message
from spitcore.records import RecordError, decode_rules

MAX_NAME_LENGTH = 20
MIN_SECRET_LENGTH = 16


class Rejected(LiveError):
    """Refuses a request. `case` is the error's code, and then any detail after a dot.

    An error for a player has the template `lobby.<case>`. One for a programmer has a `message`.
    """

    def __init__(self, case: str, message: str | None = None) -> None:
        super().__init__(message or ENGLISH[f"lobby.{case}"])
        self.case, self.code = case, case.partition(".")[0]


@attrs.frozen
class Describe:
    """A request for the rules in words. Invalid rules are held as their error."""

    rules: Rules | RulesError
    against_bot: bool


@attrs.frozen
class Join:
    """A request to join a match with a token or an invitation, or as a spectator with `None`."""

    match: str
    token: str | None = None
    secret: str | None = None
    name: str | None = None
    captions: bool = False
    paused: bool | None = None


@attrs.frozen
class Create:
    """A request to start a match in seat A, against a bot or, if `bot` is `None`, a friend."""

    rules: Rules
    bot: str | None
    name: str | None
    captions: bool


@attrs.frozen
class Pause:
    """A request to pause a match against a bot or, if `paused` is false, to resume it."""

    paused: bool


class Rematch:
    """A request to play again after the current match has ended."""


@attrs.frozen
class Leave:
    """A request to leave the match. `cancel` also deletes a match that no friend has joined."""

    cancel: bool


RoomRequest: TypeAlias = Pause | Rematch | Leave | ClientMessage
Request: TypeAlias = Describe | Create | Join | RoomRequest


def read_request(text: str | bytes) -> Request | Rejection:
    """Returns the request in a client's message, or the error to send back."""
    data = parse_client_text(text)
    try:
        return data if isinstance(data, Rejection) else _request(data)
    except RecordError as error:
        return Rejection("bad_request", str(error))


def _request(data: object) -> Request | Rejection:
    match data:
        case {"type": "command" | "hello" | "beat"}:
            return read_client_message(data)
        case {"type": "describe", "rules": rules, **rest}:
            return Describe(_rules_or_error(rules), bool(rest.get("bot")))
        case {"type": "create", "rules": rules, "bot": bot, **rest}:
            if bot not in (None, *Host.LEVELS):
                raise RecordError(f"The bots are {', '.join(Host.LEVELS)}")
            name, captions = _name(rest.get("name")), rest.get("captions") is True
            return Create(decode_rules(rules), bot, name, captions)
        case {"type": "join", "match": str(match), "token": str() | None as token, **rest}:
            # JSON can encode lone surrogates, which `compare_digest` and the databases reject.
            if f"{match}{token}".isascii():
                name, captions = _name(rest.get("name")), rest.get("captions") is True
                paused = rest["paused"] is True if "paused" in rest else None
                return Join(match, token, _secret(rest.get("secret")), name, captions, paused)
        case {"type": "pause" | "resume" as kind}:
            return Pause(kind == "pause")
        case {"type": "rematch"}:
            return Rematch()
        case {"type": "leave", **rest}:
            return Leave(cancel=rest.get("cancel") is True)
    raise RecordError(
        "Expected describe (rules), create (rules, bot), join (match, token), pause, resume, "
        "rematch, leave, command, hello or beat"
    )


def _rules_or_error(data: object) -> Rules | RulesError:
    try:
        return decode_rules(data)
    except RecordError as error:
        if isinstance(error.__cause__, RulesError):
            return error.__cause__
        raise


def _name(value: object) -> str | None:
    if value is None:
        return None
    if type(value) is not str or len(value.strip()) > MAX_NAME_LENGTH:
        raise RecordError(f"A name is text of at most {MAX_NAME_LENGTH} characters")
    return value.strip().encode(errors="replace").decode() or None  # It may have lone surrogates.


def _secret(value: object) -> str | None:
    if value is None or (
        type(value) is str and value.isascii() and len(value) >= MIN_SECRET_LENGTH
    ):
        return value
    raise RecordError(f"A secret is at least {MIN_SECRET_LENGTH} ASCII characters")
