"""Builds updates. This is the only code that decides what a client may know about a match."""

import functools

import attrs

from spitcore._engine.listing import can_make_progress, useful_moves
from spitcore._match.game import Game, both_views
from spitcore._match.messages import Reply, Update
from spitcore._match.summary import RoundSummary
from spitcore._match.view import View
from spitcore._model.cards import CARD_NAMES, RANK_LETTERS
from spitcore._model.events import Event
from spitcore._model.rules import Rules
from spitcore._model.seats import A, B, Seat
from spitcore._model.table import Phase
from spitcore.live._identity import Identity
from spitcore.live._presence import Presence
from spitcore.realtime._race import Race


@attrs.define
class UpdateBuilder:
    """The full state of a match at one moment, from which each seat's update is built."""

    race: Race
    presence: Presence
    identity: Identity
    now: float
    number: int
    summary: RoundSummary | None
    _views: tuple[View, View] | None = attrs.field(default=None, init=False)

    def update_for(
        self,
        seat: Seat | None,
        events: tuple[Event, ...] = (),
        *,
        with_view: bool,
        reply: Reply | None = None,
    ) -> Update:
        """Returns the update for a seat, or for a spectator if `seat` is `None`."""
        game, summary = self.race.game, self.summary
        return Update(
            view=self._view(seat) if with_view else None,
            events=tuple([event.seen_by(seat) for event in events]),
            reply=reply,
            present=self.presence.present,
            flip_in=self._seconds_to(self.race.flip_at),
            seat=seat,
            version=game.version,
            number=self.number,
            clocks=(self._time_left(A, seat), self._time_left(B, seat)),
            waiting=self.presence.is_waiting,
            paused=self.race.is_paused,
            resume_in=self._seconds_to(self.race.resume_at),
            # These depend only on cards that the seat can see, so they reveal nothing.
            useful_moves=() if seat is None else tuple(useful_moves(game.table, game.rules, seat)),
            unplayed=summary.unplayed if summary else None,
            slapped_by=summary.slapped_by if summary else None,
            taken_by=summary.taken_by if summary else (None, None),
            stream_key=self.identity.stream_key(seat),
            endgame=A if game.in_endgame(A) else B if game.in_endgame(B) else None,
        )

    def welcome(self, seat: Seat | None) -> Update:
        """Returns the first update for a connection that has just joined."""
        rules = self.race.game.rules
        return attrs.evolve(
            self.update_for(seat, with_view=True),
            match_key=self.identity.match_key,
            traits=rules.traits,
            fits=dict(_fits_by_letter(rules)),
            moves=dict(_moves_by_letter(rules)),
        )

    def _view(self, seat: Seat | None) -> View:
        if seat is None:
            return self.race.game.view(None)
        self._views = self._views or both_views(self.race.game)
        return self._views[seat]

    def _time_left(self, seat: Seat, viewer: Seat | None) -> float | None:
        """Returns the seconds until a seat forfeits, or `None` if the viewer may not know."""
        clocks = self.race.clocks
        if clocks is None:
            return None
        may_know = viewer is seat or _may_see_opponents_clock(self.race.game, viewer)
        return self._seconds_to(clocks.ends(seat) if may_know else clocks.away[seat].ends)

    def _seconds_to(self, time: float | None) -> float | None:
        return None if time is None else round(max(time - self.now, 0.0), 3)


def _may_see_opponents_clock(game: Game, viewer: Seat | None) -> bool:
    """Returns whether a viewer can be shown another's idle clock without learning a secret.

    That clock runs only while its seat can play, which is a secret if hands are hidden. A stuck
    seat already knows that the opponent can play, because otherwise the table would be blocked.
    """
    is_hidden = game.rules.traits.hides_hands and game.table.phase is Phase.PLAY
    return not is_hidden or bool(viewer and not can_make_progress(game.table, game.rules, viewer))


@functools.lru_cache(maxsize=64)
def _fits_by_letter(rules: Rules) -> dict[str, str]:
    """Returns the ranks that fit on each rank, and the suits that fit on each suit.

    The table has no card names, which `check_hidden` would report as leaks.
    """
    table: dict[str, set[str]] = {}
    for on in rules.deck:
        for card in filter(None, rules._fit_table[on][None]):
            for letter, fitting in zip(CARD_NAMES[on], CARD_NAMES[card], strict=True):
                table.setdefault(letter, set()).add(fitting)
    return _as_strings(table)


@functools.lru_cache(maxsize=64)
def _moves_by_letter(rules: Rules) -> dict[str, str]:
    """Returns the ranks that may be moved onto each rank, and into a space, whose key is `-`."""
    table: dict[str, set[str]] = {}
    for onto, cards in rules._move_table.items():
        ranks = table.setdefault(RANK_LETTERS[onto.rank] if onto else "-", set())
        ranks.update(RANK_LETTERS[card.rank] for card in cards)
    return _as_strings(table)


def _as_strings(table: dict[str, set[str]]) -> dict[str, str]:
    return {letter: "".join(sorted(table[letter])) for letter in sorted(table)}
