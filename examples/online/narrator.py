"""Writes the text that the web page shows: rules, player names, refusals and results.

The sentences come from `spitcore.words`, so the page needs no knowledge of the rules. room.py uses
this module on the server, and ../in_browser/solo.py uses it in the browser.
"""

import functools
import json
from typing import NamedTuple

import attrs

from spitcore import (
    Blocked,
    Flipped,
    OutcomeReason,
    Reshuffled,
    RoundEnded,
    Rules,
    RulesError,
    Seat,
    records,
)
from spitcore.live import Host, HostMessage, Rejection, Update, to_json
from spitcore.words import Words

DEFAULT_NAMES = {"seat.A": "Player 1", "seat.B": "Player 2"}
CALLED_OFF = "The match was called off before the first flip, so nobody lost"


class RematchStatus(NamedTuple):
    """What the people in a match are told about a rematch."""

    offered_by: Seat | None = None
    """The seat that has asked for a rematch, until the other accepts."""
    match: str | None = None
    """The ID of the rematch, once it has both its players."""
    is_invitee_gone: bool = False
    """Whether this match is a rematch that waits for a player who has left the previous one."""


def describe(rules: Rules | RulesError, time_limit: float | None) -> str:
    """Returns the JSON `description` message: how to play `rules`, or why they are invalid."""
    if isinstance(rules, RulesError):
        fields = {"setting": rules.setting, "problem": Words().say(rules)}
        return json.dumps({"type": "description", **fields})
    return json.dumps({"type": "description", **_rules_text(rules, time_limit)})


def _rules_text(rules: Rules, time_limit: float | None) -> dict[str, object]:
    return {
        "game": Words().say(rules),
        "help": Words().help(rules, time_limit=time_limit),
        "traits": attrs.asdict(rules.traits),
    }


class Narrator:
    """Writes the text of one match for each reader: a seat, or `None` for a spectator."""

    def __init__(self, host: Host, bot: str | None, time_limit: float | None = None) -> None:
        self._host = host
        self._time_limit = None if bot else time_limit
        self.names: list[str | None] = [None, bot and f"{bot.capitalize()} bot"]
        self.rematch = RematchStatus()

    @property
    def captions_key(self) -> object:
        """A value that changes whenever the captions do, and is much cheaper to compute."""
        table = self._host.game.table
        ended = table.last_round, table.outcome
        return *self.names, self.rematch, table.round, any(table.centre), ended

    def render(self, message: HostMessage, reader: Seat | None) -> str:
        """Returns a host's message as JSON, with any error or refusal reworded for `reader`."""
        match message:
            case Rejection():
                message = attrs.evolve(message, message=self._words(reader).say(message))
            case Update(reply=reply) if reply and reply.refusal:
                refusal = attrs.evolve(
                    reply.refusal, message=self._words(reader).say(reply.refusal)
                )
                message = attrs.evolve(message, reply=attrs.evolve(reply, refusal=refusal))
        return to_json(message)

    def captions(self, reader: Seat | None) -> str:
        """Returns the JSON `captions` message: the rules, names and results, for `reader`."""
        game, words = self._host.game, self._words(reader)
        has_begun, outcome = self._has_begun(), game.outcome
        is_called_off = bool(outcome and outcome.reason is OutcomeReason.FORFEIT and not has_begun)
        fields = {
            "names": [words.say(seat) for seat in Seat],
            "round": self._round_news(words),
            "begun": has_begun,
            "called_off": is_called_off,
            "outcome": CALLED_OFF if is_called_off else outcome and words.say(outcome),
            "statistics": outcome and self._statistics,
            "rematch_by": self.rematch.offered_by and self.rematch.offered_by.name,
            "rematch": self.rematch.match,
            "invitee_gone": self.rematch.is_invitee_gone,
        }
        return json.dumps(
            {"type": "captions", **_rules_text(game.rules, self._time_limit), **fields}
        )

    def _has_begun(self) -> bool:
        game = self._host.game
        if game.table.round > 1 or any(game.table.centre):
            return True
        return any(isinstance(event, Flipped) for event in game.events)

    def _round_news(self, words: Words) -> str | None:
        """Returns what has emptied the centre or ended the round, until the next flip."""
        game = self._host.game
        summary = game.round_summary()
        if not any(game.table.centre):
            # Between a reshuffle and the next flip there is at most one other event: a call.
            latest = game.events_since(max(game.version - 3, 0))
            if reshuffles := [words.say(each) for each in latest if isinstance(each, Reshuffled)]:
                return ". ".join([words.say(Blocked()), *reshuffles])
        elif summary and summary.result.round < game.table.round:
            return None
        return summary and words.say(summary, game)

    @functools.cached_property
    def _statistics(self) -> dict[str, list[int | None]]:
        game = self._host.game
        winners = [each.result.winner for each in game.events if isinstance(each, RoundEnded)]
        tallies = records.statistics(self._host.record).total
        rows: dict[str, list[int | None]] = {
            "Rounds won": [winners.count(seat) for seat in Seat],
            "Cards played": [each.plays for each in tallies],
            "Cards a minute": [
                None if each.plays_per_minute is None else round(each.plays_per_minute)
                for each in tallies
            ],
            "Longest run": [each.longest_run for each in tallies],
        }
        traits = game.rules.traits
        if traits.points_to_win and not traits.counts_rounds:
            rows = {"Points": [*game.table.scores], **rows}
        if traits.has_slap:
            rows["Slaps won"] = [each.slaps_won for each in tallies]
        return rows

    def _words(self, reader: Seat | None) -> Words:
        words = Words(self.names, templates=DEFAULT_NAMES)
        first, second = map(words.say, Seat)
        names = [f"{first} (1)", f"{second} (2)"] if first.casefold() == second.casefold() else None
        return Words(names or self.names, reader=reader, templates=DEFAULT_NAMES)
