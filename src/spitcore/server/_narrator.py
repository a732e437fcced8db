"""Writes the server's text for players: the menu, rules, names, refusals and results.

Every sentence comes from a template, so a page needs no rules and a server can be translated.
"""

import functools
import json
from collections.abc import Callable, Mapping
from typing import TypeAlias

import attrs

from spitcore import (
    Blocked,
    Dealt,
    Flipped,
    Game,
    OutcomeReason,
    PickedUp,
    Reshuffled,
    RoundEnded,
    Rules,
    RulesError,
    Seat,
    Slapped,
    records,
)
from spitcore._match.game import recent_commands
from spitcore.live import Host, HostMessage, Rejection, Status, Update, to_json
from spitcore.records import Record
from spitcore.server._protocol import Rejected
from spitcore.words import Words

Names: TypeAlias = tuple[str | None, str | None]


def has_begun(game: Game) -> bool:
    """Returns whether any card has been flipped."""
    if game.table.round > 1 or any(game.table.centre):
        return True
    return any(isinstance(event, Flipped) for event in game.events)


def is_called_off(game: Game) -> bool:
    """Returns whether the match ended in a forfeit before its first flip, so that nobody lost."""
    is_forfeit = game.outcome is not None and game.outcome.reason is OutcomeReason.FORFEIT
    return is_forfeit and not has_begun(game)


class Narrator:
    """Writes messages as JSON text. A reader is a seat, or `None` for a spectator."""

    def __init__(
        self, templates: Mapping[str, str], plural: Callable[[float], str] | None = None
    ) -> None:
        Words(templates=templates, plural=plural)  # This validates them.
        self._plural, self._templates = plural, {**Words.ENGLISH, **templates}
        self._overrides = {**templates, **{f"seat.{s}": self._text(f"seat.{s}") for s in Seat}}
        self.words = functools.lru_cache(maxsize=256)(self._words)
        self._rules_text = functools.lru_cache(maxsize=64)(self._describe_rules)

    @staticmethod
    @functools.cache
    def menu(*, friends: bool) -> str:
        """Returns the `menu` message: the rule sets and opponents for a start screen."""
        options = {
            "rule_sets": [records.encode(Rules.named(name)) for name in Rules.NAMES],
            "described": [records.encode(each) for each in Rules.SETS.values()],
            "bots": Host.LEVELS,
            "friends": friends,
            "ranks": {str(card)[0]: card.face[:-1] for card in Rules.speed(jokers=True).deck},
        }
        return json.dumps({"type": "menu", **options})

    def description(self, rules: Rules | RulesError, time_limit: float | None) -> str:
        """Returns the `description` message: how to play `rules`, or why they are invalid."""
        if isinstance(rules, RulesError):
            problem = self.words().say(rules)
            return json.dumps({"type": "description", "setting": rules.setting, "problem": problem})
        return json.dumps({"type": "description", **self._rules_text(rules, time_limit)})

    def error(self, error: Rejected) -> str:
        """Returns the `error` message for a refused request."""
        return to_json(
            Rejection(error.code, self._templates.get(f"lobby.{error.case}", str(error)))
        )

    def names(self, names: Names, bot: str | None) -> Names:
        """Returns the players' names, with a bot's in seat B."""
        return names[0], names[1] or (bot and self._text(f"bot.{bot}"))

    def render(self, message: HostMessage, names: Names, reader: Seat | None) -> str:
        """Returns a host's message, with any error or refusal reworded for the reader."""
        if isinstance(message, Rejection):
            message = attrs.evolve(message, message=self.words(names, reader).say(message))
        elif isinstance(message, Update) and (reply := message.reply) and reply.refusal:
            text = self.words(names, reader).say(reply.refusal)
            reply = attrs.evolve(reply, refusal=attrs.evolve(reply.refusal, message=text))
            message = attrs.evolve(message, reply=reply)
        return to_json(message)

    def captions(
        self, game: Game, names: Names, reader: Seat | None, time_limit: float | None
    ) -> dict[str, object]:
        """Returns the keys of a `captions` message that describe the game."""
        words, called_off = self.words(names, reader), is_called_off(game)
        outcome = game.outcome and words.say(game.outcome)
        outcome = self._text("called_off") if called_off else outcome
        return {
            **self._rules_text(game.rules, time_limit),
            "names": [words.say(seat) for seat in Seat],
            "round": _round_news(game, words),
            "begun": has_begun(game),
            "called_off": called_off,
            "outcome": outcome,
            "status": {each: words.say(each, game) for each in Status} | {"over": outcome or ""},
            "endgame": words.endgame(game),
        }

    def statistics(self, record: Record) -> dict[str, list[int | None]]:
        """Returns a table of each seat's figures for a finished match, by heading."""
        game, traits = record.game, record.game.rules.traits
        winners = [each.result.winner for each in game.events if isinstance(each, RoundEnded)]
        tallies = records.statistics(record).total
        rates = [each.plays_per_minute for each in tallies]
        rows: dict[str, list[int | None]] = {
            "points": [*game.table.scores]
            if traits.points_to_win and not traits.counts_rounds
            else [],
            "rounds": [winners.count(seat) for seat in Seat],
            "plays": [each.plays for each in tallies],
            "rate": [None if rate is None else round(rate) for rate in rates],
            "run": [each.longest_run for each in tallies],
            "slaps": [each.slaps_won for each in tallies] if traits.has_slap else [],
        }
        return {self._text(f"statistics.{key}"): row for key, row in rows.items() if row}

    def _text(self, key: str) -> str:
        return self._templates[f"lobby.{key}"]

    def _describe_rules(self, rules: Rules, time_limit: float | None) -> dict[str, object]:
        return {
            "game": self.words().say(rules),
            "help": self.words().help(rules, time_limit=time_limit),
            "traits": attrs.asdict(rules.traits),
        }

    def _words(self, names: Names = (None, None), reader: Seat | None = None) -> Words:
        words = functools.partial(Words, templates=self._overrides, plural=self._plural)
        # A player who is named "You", or who has the other's name, would be ambiguous.
        you = self._templates["seat.reader"].casefold()
        usable = [None if name and name.casefold() == you else name for name in names]
        first, second = map(words(usable).say, Seat)
        if first.casefold() == second.casefold():
            usable = [f"{first} (1)", f"{second} (2)"]
        return words(usable, reader=reader)


def _round_news(game: Game, words: Words) -> str | None:
    """Returns what has emptied the centre or ended the round, until the next flip."""
    summary = game.round_summary()
    if not any(game.table.centre):
        for events, _ in recent_commands(game):
            if any(isinstance(each, Dealt) for each in events):
                break
            if any(isinstance(each, Reshuffled | PickedUp) for each in events):
                told = Blocked | Reshuffled | Slapped | PickedUp
                return ". ".join(words.say(each) for each in events if isinstance(each, told))
    elif summary and summary.result.round < game.table.round:
        return None
    return summary and words.say(summary, game)
