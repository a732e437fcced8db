"""Parses and validates the untrusted JSON messages that a client sends.

`read_request` turns each message into one of the request types below. visitor.py handles them on
the server, and ../in_browser/solo.py handles them in the browser. This module also builds the
`menu` message. docs/examples/online.md lists all the messages.
"""

import json
from typing import NamedTuple, TypeAlias

from spitcore import Rules, RulesError
from spitcore.live import Host, Rejection, to_json
from spitcore.records import RecordError, decode_rules, encode

MAX_MESSAGE_LENGTH = 1024
MAX_NAME_LENGTH = 20
MIN_SECRET_LENGTH = 16


class Rejected(Exception):
    """Raised to reject a request before it reaches a match.

    `text` is the JSON error message, which goes only to the client that sent the request.
    """

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.text = to_json(Rejection(code, message))


class Describe(NamedTuple):
    """A request for a description of the rules. Invalid rules are held as their error."""

    rules: Rules | RulesError
    against_bot: bool


class Create(NamedTuple):
    """A request to start a match in seat A, against a bot or, if `bot` is `None`, a friend."""

    rules: Rules
    bot: str | None
    name: str | None = None
    captions: bool = False


class Join(NamedTuple):
    """A request to join a match with a token or an invitation, or as a spectator with `None`.

    `paused` is whether a match against a bot should be paused when its player joins.
    """

    match: str
    token: str | None
    secret: str | None = None
    name: str | None = None
    captions: bool = False
    paused: bool = False


class Pause(NamedTuple):
    """A request to pause a match against a bot or, if `paused` is false, to resume it."""

    paused: bool


class Rematch:
    """A request to play again after the current match has ended."""


class Leave(NamedTuple):
    """A request to return to the menu. `cancel` also deletes a match that no friend has joined."""

    cancel: bool = False


class ForHost(NamedTuple):
    """A message to pass on to the match's `Host`, which validates it."""

    message: object


Request: TypeAlias = Describe | Create | Join | Pause | Rematch | Leave | ForHost


def menu(*, friends: bool) -> str:
    """Returns the JSON `menu` message: the rule sets and opponents for the start screen."""
    rule_sets = [encode(Rules.named(name)) for name in Rules.NAMES]
    described = [encode(each) for each in Rules.SETS.values()]
    options = {
        "rule_sets": rule_sets,
        "described": described,
        "bots": Host.LEVELS,
        "friends": friends,
        "ranks": {str(card)[0]: card.face[:-1] for card in Rules.speed(jokers=True).deck},
    }
    return json.dumps({"type": "menu", **options})


def read_request(text: str | bytes) -> Request:
    """Parses one message from a client.

    Raises:
        Rejected: The message is too long, is not JSON, or is not a valid request.
    """
    if len(text) > MAX_MESSAGE_LENGTH:
        raise Rejected("too_large", f"A message holds at most {MAX_MESSAGE_LENGTH} characters")
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        raise Rejected("bad_json", "That message is not JSON") from None
    try:
        return _parse_request(data)
    except RecordError as error:
        raise Rejected("bad_request", str(error)) from None


def _parse_request(data: object) -> Request:
    match data:
        case {"type": "describe", "rules": rules, **rest}:
            return Describe(_rules_or_error(rules), bool(rest.get("bot")))
        case {"type": "create", "rules": rules, "bot": str() | None as bot, **rest}:
            if bot is not None and bot not in Host.LEVELS:
                raise Rejected("bad_request", f"The bots are {', '.join(Host.LEVELS)}")
            name, captions = _parse_name(rest.get("name")), rest.get("captions") is True
            return Create(decode_rules(rules), bot, name, captions)
        case {"type": "join", "match": str(match), "token": str() | None as token, **rest}:
            # JSON can encode lone surrogates, which SQLite and `compare_digest` both reject.
            if f"{match}{token}".isascii():
                name, captions = _parse_name(rest.get("name")), rest.get("captions") is True
                secret, paused = _parse_secret(rest.get("secret")), rest.get("paused") is True
                return Join(match, token, secret, name, captions, paused)
        case {"type": "pause" | "resume" as kind}:
            return Pause(kind == "pause")
        case {"type": "rematch"}:
            return Rematch()
        case {"type": "leave", **rest}:
            return Leave(cancel=rest.get("cancel") is True)
        case {"type": "command" | "hello" | "beat"}:
            return ForHost(data)
    raise Rejected(
        "bad_request",
        "Expected describe (rules), create (rules, bot), join (match, token), pause, resume, "
        "rematch, leave, command, hello or beat",
    )


def _rules_or_error(data: object) -> Rules | RulesError:
    try:
        return decode_rules(data)
    except RecordError as error:
        if isinstance(error.__cause__, RulesError):
            return error.__cause__
        raise


def _parse_name(value: object) -> str | None:
    if value is None:
        return None
    if type(value) is not str or len(value.strip()) > MAX_NAME_LENGTH:
        raise Rejected("bad_request", f"A name is text of at most {MAX_NAME_LENGTH} characters")
    name = value.strip().encode(errors="replace").decode()  # SQLite rejects lone surrogates.
    # The captions call the reader "you", so a player with that name would be ambiguous.
    return None if name.lower() in ("", "you") else name


def _parse_secret(value: object) -> str | None:
    if value is None or (
        type(value) is str and value.isascii() and len(value) >= MIN_SECRET_LENGTH
    ):
        return value
    raise Rejected("bad_request", f"A secret is at least {MIN_SECRET_LENGTH} ASCII characters")
