"""Making updates. All that leaves a host for a client is chosen here, and nothing hidden is."""

import hashlib

import attrs

from spitcore._engine.listing import is_awaited
from spitcore._match.messages import Update
from spitcore._match.summary import RoundSummary
from spitcore._match.view import View
from spitcore._model.cards import DECK, NAMES
from spitcore._model.events import Event
from spitcore._model.rules import Rules
from spitcore._model.seats import SEATS, Seat
from spitcore._model.table import Phase
from spitcore.bots import useful_moves
from spitcore.realtime._race import Race


@attrs.frozen(kw_only=True)
class Standing:
    """How a match stands at one moment, with its secrets."""

    race: Race
    now: float
    number: int
    present: tuple[bool, bool]
    waiting: bool
    resume_at: float | None
    summary: RoundSummary | None

    def told_to(self, seat: Seat | None, events: tuple[Event, ...] = (), *, whole: bool) -> Update:
        """The update for a seat or a watcher, with the view if it is to be `whole`."""
        view, summary = self.race.game.view(seat), self.summary
        first, second = (self._seconds_to(self._forfeit_at(each, view)) for each in SEATS)
        return Update(
            view=view if whole else None,
            events=tuple([event.seen_by(seat) for event in events]),
            reply=None,
            present=self.present,
            flip_in=self._seconds_to(self._flip_at()),
            forfeit_in=None if seat is None else (first, second)[seat],
            seat=seat,
            version=view.version,
            number=self.number,
            clocks=(first, second),
            waiting=self.waiting,
            paused=self.race.is_stopped,
            resume_in=self._seconds_to(self.resume_at),
            useful_moves=useful_moves(view),
            unplayed=summary.unplayed if summary else None,
            slapped_by=summary.slapped_by if summary else None,
            taken_by=summary.taken_by if summary else (None, None),
        )

    def welcome(self, seat: Seat | None) -> Update:
        """The update for a connection that has just joined."""
        game = self.race.game
        # Like a shuffle, this gives nothing of the seed away.
        key = hashlib.shake_256(f"spitcore match {game.seed}".encode()).hexdigest(8)
        update, fits = self.told_to(seat, whole=True), _fits_by_letter(game.rules)
        return attrs.evolve(update, match_key=key, traits=game.rules.traits, fits=fits)

    def _flip_at(self) -> float | None:
        """After a pause, what was left of the countdown to a flip follows that to going on."""
        flip_at, stopped_at = self.race.flip_at, self.race.stopped_at
        if flip_at is None or stopped_at is None:
            return flip_at
        return None if self.resume_at is None else self.resume_at + (flip_at - stopped_at)

    def _forfeit_at(self, seat: Seat, view: View) -> float | None:
        """When a seat's time runs out, if the holder of this view may know."""
        clocks = self.race.clocks
        if clocks is None:
            return None
        may_know = view.seat is seat or (view.seat is not None and _shows_other_can_act(view))
        return clocks.ends(seat) if may_know else clocks.away[seat].ends

    def _seconds_to(self, time: float | None) -> float | None:
        return None if time is None else round(max(time - self.now, 0.0), 3)


def _shows_other_can_act(view: View) -> bool:
    """Whether a seat can tell if the match waits for the other, which a hidden hand can conceal.

    If play is open and the seat itself is stuck, that hand must hold a play.
    """
    assert view.seat is not None
    is_hidden = view.phase is Phase.PLAY and view.rules.traits.hides_hands
    return not (is_hidden and is_awaited(view.table, view.rules, view.seat))


def _fits_by_letter(rules: Rules) -> dict[str, str]:
    """The ranks that go on each rank, and the suits that go on each suit.

    It names no card, so a search of the messages for hidden cards does not trip on it.
    """
    taken: dict[str, set[str]] = {}
    for on in DECK:
        for card in filter(None, rules._fitting[on][None]):
            for letter, fitting in zip(NAMES[on], NAMES[card], strict=True):
                taken.setdefault(letter, set()).add(fitting)
    return {letter: "".join(sorted(taken[letter])) for letter in sorted(taken)}
