"""What a client may ask of the lobby, read from JSON that nobody has vouched for."""

import json
from typing import NamedTuple, TypeAlias

from spitcore import Card, Rank, Rules, RulesError, Suit
from spitcore.live import Host, Rejection, to_json
from spitcore.records import RecordError, decode_rules, encode

LONGEST_MESSAGE = 1024
LONGEST_NAME = 20
SHORTEST_SECRET = 16


class Rejected(Exception):
    """A request that never reaches a match. Only its sender is told."""

    def __init__(self, code: str, words: str) -> None:
        super().__init__(words)
        self.text = to_json(Rejection(code, words))


class Describe(NamedTuple):
    rules: Rules | RulesError
    against_bot: bool


class Create(NamedTuple):
    rules: Rules
    bot: str | None
    name: str | None = None
    captions: bool = False


class Join(NamedTuple):
    match: str
    token: str | None
    secret: str | None = None
    name: str | None = None
    captions: bool = False


class Rematch:
    pass


class Leave(NamedTuple):
    cancel: bool = False


class ForHost(NamedTuple):
    """A message for the match itself, which its host will check."""

    message: object


Request: TypeAlias = Describe | Create | Join | Rematch | Leave | ForHost


def menu(*, friends: bool) -> str:
    """What a start screen may offer."""
    rule_sets = [encode(Rules.named(name)) for name in Rules.NAMES]
    described = [encode(each) for each in Rules.SETS.values()]
    spades = [Card(rank, Suit.SPADES) for rank in Rank]
    offer = {
        "rule_sets": rule_sets,
        "described": described,
        "bots": Host.LEVELS,
        "friends": friends,
        "ranks": {str(card)[0]: card.face[:-1] for card in spades},
    }
    return json.dumps({"type": "menu", **offer})


def read_request(text: str | bytes) -> Request:
    """The request in a message, or `Rejected`."""
    if len(text) > LONGEST_MESSAGE:
        raise Rejected("too_large", f"A message holds at most {LONGEST_MESSAGE} characters")
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        raise Rejected("bad_json", "That message is not JSON") from None
    try:
        return _request_in(data)
    except RecordError as error:
        raise Rejected("bad_request", str(error)) from None


def _request_in(data: object) -> Request:
    match data:
        case {"type": "describe", "rules": rules, **rest}:
            return Describe(_rules_or_their_fault(rules), bool(rest.get("bot")))
        case {"type": "create", "rules": rules, "bot": str() | None as bot, **rest}:
            if bot is not None and bot not in Host.LEVELS:
                raise Rejected("bad_request", f"The bots are {', '.join(Host.LEVELS)}")
            name, captions = _name(rest.get("name")), rest.get("captions") is True
            return Create(decode_rules(rules), bot, name, captions)
        case {"type": "join", "match": str(match), "token": str() | None as token, **rest}:
            # JSON can spell half a character, which neither SQLite nor `compare_digest` takes.
            if f"{match}{token}".isascii():
                name, captions = _name(rest.get("name")), rest.get("captions") is True
                return Join(match, token, _secret(rest.get("secret")), name, captions)
        case {"type": "rematch"}:
            return Rematch()
        case {"type": "leave", **rest}:
            return Leave(cancel=rest.get("cancel") is True)
        case {"type": "command" | "hello" | "beat"}:
            return ForHost(data)
    raise Rejected(
        "bad_request",
        "Expected describe (rules), create (rules, bot), join (match, token), rematch, leave, "
        "command, hello or beat",
    )


def _rules_or_their_fault(data: object) -> Rules | RulesError:
    try:
        return decode_rules(data)
    except RecordError as error:
        if isinstance(error.__cause__, RulesError):
            return error.__cause__
        raise


def _name(value: object) -> str | None:
    if value is None:
        return None
    if type(value) is not str or len(value.strip()) > LONGEST_NAME:
        raise Rejected("bad_request", f"A name is text of at most {LONGEST_NAME} characters")
    name = value.strip().encode(errors="replace").decode()  # SQLite takes no half characters.
    return None if name.lower() in ("", "you") else name  # Each reader is "you" already.


def _secret(value: object) -> str | None:
    if value is None or (type(value) is str and value.isascii() and len(value) >= SHORTEST_SECRET):
        return value
    raise Rejected("bad_request", f"A secret is at least {SHORTEST_SECRET} ASCII characters")
