"""The public `Words` class, and validation of its arguments."""

import re
import reprlib
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import ClassVar, final

from spitcore._match.game import Game
from spitcore._match.messages import Rejection
from spitcore._match.status import Status
from spitcore._match.summary import RoundSummary
from spitcore._match.view import View
from spitcore._model.arguments import require, require_duration, require_pair, wrong_type
from spitcore._model.cards import Card
from spitcore._model.commands import Command
from spitcore._model.errors import NotationError, RulesError
from spitcore._model.events import Event, SeenEvent
from spitcore._model.refusals import Refusal
from spitcore._model.rules import Rules, require_rules
from spitcore._model.seats import Seat, require_viewer
from spitcore._model.table import Outcome, RoundResult
from spitcore._phrases.english import ENGLISH
from spitcore._phrases.phrasebook import PLACEHOLDER, Phrasebook, english_plural
from spitcore.words import _help, _sentences

_PLACEHOLDERS = {name.lower() for text in ENGLISH.values() for name in PLACEHOLDER.findall(text)}
_PLACEHOLDERS.add("last_pile")
# These characters could move a terminal's cursor, break a line or reverse the text direction.
_CONTROL_CHARACTERS = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# Separators, control and format characters and lone marks show nothing, and nor do these fillers.
_INVISIBLE_CATEGORIES = frozenset({"Zs", "Zl", "Zp", "Cc", "Cf", "Mn"})
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


@final
class Words:
    """Describes a match in sentences for one reader, who is a player or a spectator.

    Use it for the messages and help text of a user interface. To change the wording or the
    language, pass your own [templates](../guides/words.md#your-own-words).

    All results are plain text. Control characters in player names are replaced, but nothing is
    escaped, so never display a result as HTML or other markup.

    Examples:
        >>> played = Played(Seat.A, Card.parse("Th"), pile=2, centre=0)
        >>> Words(reader=Seat.A).say(played), Words(("Ann", "Bo")).say(played)
        ('You play the 10♥', 'Ann plays the 10♥')
    """

    ENGLISH: ClassVar[Mapping[str, str]] = ENGLISH
    """The default templates, by key. For a web page, use `json.dumps(dict(Words.ENGLISH))`."""

    def __init__(
        self,
        names: Sequence[str | None] = (None, None),
        *,
        reader: Seat | None = None,
        templates: Mapping[str, str] = MappingProxyType({}),
        plural: Callable[[float], str] | None = None,
    ) -> None:
        """Creates a describer that turns a match into sentences for one player or spectator.

        Args:
            names: The names of the players in seats A and B. A player whose name is `None` or blank
                is described by a phrase such as "your opponent" or "the first player".
            reader: The seat to address as "you", or `None` for a spectator.
            templates: Templates that override those in `Words.ENGLISH`, by key.
            plural: A function from a number to its CLDR plural category, such as Babel's
                `Locale("pl").plural_form`. It selects [plural forms](../guides/words.md#plurals) of
                templates. The default is the English rule.

        Raises:
            NotationError: A template has an unknown key or an unknown placeholder.
        """
        names = require_pair(names, "names", '("Ann", None)')
        shown = [None if name is None else _sanitise_name(name) for name in names]
        templates = _validate_templates(templates)
        if not (plural is None or callable(plural)):
            raise wrong_type("plural", 'a function, such as Locale("pl").plural_form', plural)
        self._book = Phrasebook(
            {**ENGLISH, **templates}, shown, require_viewer(reader), plural or english_plural
        )

    def say(
        self,
        thing: SeenEvent
        | Command
        | Status
        | Refusal
        | Rejection
        | RoundResult
        | RoundSummary
        | Outcome
        | Card
        | Seat
        | Rules
        | RulesError,
        view: View | Game | None = None,
    ) -> str:
        """Returns text that describes an event, refusal, result or other value for the reader.

        The reader is the seat that you passed to `Words`, or else a spectator. The text never names
        a card that is hidden from the reader, unless you pass that card or a command that names it.

        For a command, the text is a short label for a button, such as "Play 10♥ left". Show it only
        to the player who would give the command. To say what a player did, pass the event.

        Args:
            thing: The value to describe. If there is no sentence for a `Refusal` or a `Rejection`,
                the result is its own English `message`.
            view: The view or game after the event or result. With it, a slapped or collected pile
                is described by size ("the smaller pile") instead of position ("the left pile"),
                and the sentence for a status fits the table.

        Raises:
            TypeError: `thing` or `view` is not of a supported type.

        Examples:
            >>> Words().say(Rules.speed(target_score=10))
            'Speed (Points to win: 10)'
        """
        book = self._book
        if not isinstance(view, View | Game | None):
            raise wrong_type("view", "a View or a Game", view)
        match thing:
            case Card():
                return book.card(thing)
            case Seat():
                return book.seat(thing, capital=True)
            case Status():
                return _sentences.status(book, thing, view)
            case Refusal(facts=facts) if facts and f"refusal.{facts.case}" in book.templates:
                return book.refusal(facts)
            case Rejection():
                return _sentences.rejection(book, thing)
            case Refusal():
                return thing.message
            case Rules():
                return _help.title(book, thing)
            case RulesError():
                return _sentences.rules_error(book, thing)
            case RoundResult():
                return _sentences.result(book, thing, view)
            case RoundSummary():
                return _sentences.summary(book, thing, view)
            case Outcome():
                return _sentences.outcome(book, thing)
        if isinstance(thing, Command):
            return _sentences.command(book, thing)
        if not isinstance(thing, Event):
            kinds = "an event, command, status, refusal, result, outcome, card, seat or rules"
            raise wrong_type("thing", kinds, thing)
        return _sentences.event(book, thing.seen_by(book.reader), view)

    def endgame(self, view: View | Game) -> str | None:
        """Returns sentences that announce the endgame, or `None` if no such round is under way.

        They say who has no spit cards, and what winning or losing the round means. Show them for as
        long as there are any.

        Examples:
            >>> rules = Rules.classic()
            >>> game = Game.from_table(parse_position("A: 6h; A spit: -; B: Kd", rules), rules)
            >>> print(Words(reader=Seat.A).endgame(game).replace(". ", "\\n"))
            Endgame: you have no spit cards, so there is one centre pile
            Win this round to win the match
            Lose it, and you take the pile, if they have cards left
        """
        if not isinstance(view, View | Game):
            raise wrong_type("view", "a View or a Game", view)
        return _sentences.endgame(self._book, view)

    def help(self, rules: Rules, *, time_limit: float | None = None) -> dict[str, str]:
        """Returns instructions that teach a beginner to play by the given rules.

        Args:
            rules: The rules to explain.
            time_limit: The host's time limit in seconds, if it has one.

        Returns:
            A mapping from each heading to a paragraph of text, in reading order. What a beginner
                needs most comes first.

        Raises:
            OutOfRangeError: `time_limit` is not a positive, finite number.

        Examples:
            >>> Words().help(Rules.speed(target_score=10))["Winning the match"]
            'The first to 10 points wins the match.'
        """
        if time_limit is not None:
            time_limit = require_duration(time_limit, "time_limit", allow_zero=False)
        return _help.paragraphs(self._book, require_rules(rules), time_limit)


def _sanitise_name(name: str) -> str | None:
    """Returns a name with its control characters replaced, or `None` if nothing of it shows."""
    require(name, str, "a name", "a str or None")
    if all(c in _BLANK_LETTERS or unicodedata.category(c) in _INVISIBLE_CATEGORIES for c in name):
        return None
    return _CONTROL_CHARACTERS.sub("\ufffd", name)


def _validate_templates(templates: Mapping[str, str]) -> Mapping[str, str]:
    if not isinstance(templates, Mapping):
        raise wrong_type("templates", 'a dict, such as {"blocked": "Stuck!"}', templates)
    for key, text in templates.items():
        require(key, str, "a template's key", "a str")
        stem = re.sub(r"\.(you|other)$", "", key)
        counted = re.sub(r"(\.you|\.other)?\.(zero|one|two|few|many)$", "", key)
        is_plural_form = "{count}" in ENGLISH.get(counted, "")
        # Any `error.` key is allowed, so that a server can add templates for its own errors.
        if not (stem in ENGLISH or is_plural_form or key.startswith("error.")):
            raise NotationError(f"there is no template {reprlib.repr(key)}: see Words.ENGLISH")
        for name in PLACEHOLDER.findall(require(text, str, f"the template {key}", "a str")):
            if name.lower() not in _PLACEHOLDERS:
                raise NotationError(f"the template {key} has an unknown placeholder, {{{name}}}")
    return templates
