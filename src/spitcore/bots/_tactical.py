"""A bot that looks ahead at the race for the cards that show."""

from random import Random
from typing import TypeAlias, final

from spitcore._engine.predicates import fitting_on
from spitcore._engine.shuffle import resolve_seed
from spitcore._match.view import View
from spitcore._model.cards import Card
from spitcore._model.commands import Command, Move, Play, Spit
from spitcore._model.seats import Seat
from spitcore.bots._simple import any_of, greedy_choices, useful_moves

# Worths are in cards played, and were tuned in classic matches against GreedyBot.
_DIGGING = 0.15  # for each face-down card under the one played
_TWIN = 0.4  # if another top card has its rank, so that no rank is lost from the row
_SCARCITY = 0.08  # for each card that it could go on which lies buried in the centre
_LEVELLING = 0.03  # for each card by which the pile that it goes on is the smaller
_THEIR_PLAY = -1.7
_MOVE = 0.17
_MOVE_DIGGING = 0.06

_EFFORT = 3**6  # Lines to follow: six plays deep, or fewer where a step has over three choices.
_DISCOUNT = 0.9  # Cards will be turned up, so each further step is less sure.
_OVERTAKING = 0.2  # The chance of beating a seat that is already reaching for its play.

_Tops: TypeAlias = tuple[Card, ...]
_Showing: TypeAlias = tuple[Card | None, Card | None]


@final
class TacticalBot:
    """Plays runs, digs into its biggest piles, uses spaces, and denies the opponent its plays.

    It weighs each play by how the race for the face-up cards would go on from there. While the
    opponent can take nothing from it, it turns up what it can before it plays. It also keeps the
    centre piles level, so that the luck of the slap counts for less than its skill.
    """

    def __init__(self, *, seed: int | None = None) -> None:
        self._rng = Random(resolve_seed(seed))

    def choose(self, view: View) -> Command | None:
        """A command, or `None` if the seat is stuck or must wait."""
        choices = greedy_choices(view)
        if calls := [call for call in choices if isinstance(call, Spit)]:
            return _best_call(calls, view)
        plays = [command for command in choices if isinstance(command, Play)]
        moves = useful_moves(view)
        if len(plays) + len(moves) < 2:
            return any_of(choices, self._rng)
        race = _Race(view, choices[0].seat)
        worths: dict[Command, float] = {play: race.worth_of_play(play) for play in plays}
        worths |= race.worths_of_moves(moves)
        best = max(worths.values())
        return any_of([each for each in worths if worths[each] == best], self._rng)


def _best_call(calls: list[Spit], view: View) -> Spit:
    """Onto the smaller pile; or of a row card that its own cards can follow, and theirs cannot."""
    ours, theirs = (view.table.sides[seat].tops for seat in (calls[0].seat, calls[0].seat.other))

    def worth(call: Spit) -> int:
        if call.card is None:
            return -len(view.table.centre[call.centre or 0])
        fits = fitting_on(call.card, view.rules).keys()
        return bool(fits & ours) - bool(fits & theirs)

    return max(calls, key=worth)


class _Race:
    """The top cards of both seats and of the centre, played on without turning any card up."""

    def __init__(self, view: View, seat: Seat) -> None:
        table, rules = view.table, view.rules
        first, second = table.centre
        self.fitting = rules._fit_table
        self.side = table.sides[seat]
        self.ours = tuple(filter(None, self.side.tops))
        self.theirs = tuple(filter(None, table.sides[seat.other].tops))
        self.showing = (first[-1] if first else None, second[-1] if second else None)
        self.depths = {pile.top: len(pile.down) for pile in self.side.piles}
        buried = frozenset(first + second)
        self.gains = {
            card: 1
            + _DIGGING * self.depths[card]
            + _SCARCITY * (len(buried.intersection(fitting_on(card, rules))) - 2)
            for card in self.ours
        }
        slap_is_a_race = first and second and rules.traits.has_slap and not rules.winner_chooses
        tilt = _LEVELLING * (len(second) - len(first)) if slap_is_a_race else 0
        self.levelling = (tilt, -tilt)

    def worth_of_play(self, play: Play) -> float:
        now = self.ours, self.theirs, self.showing
        return self._we_play(play.card, play.centre, *now, _EFFORT // 3)

    def worths_of_moves(self, moves: tuple[Move, ...]) -> dict[Command, float]:
        # The race is still to run after a move, which costs only if the opponent has a play.
        worth = _MOVE + self._lead(self.ours, self.theirs, self.showing, _EFFORT, _OVERTAKING)
        # Onto a match is better than into a space, which is then still free.
        return {
            move: worth + _MOVE_DIGGING * (self.depths[move.card] + bool(self.side.tops[move.to]))
            for move in moves
        }

    def _lead(
        self, ours: _Tops, theirs: _Tops, showing: _Showing, effort: int, first: float
    ) -> float:
        """What we can expect to gain, given our chance of being first if both seats have a play."""
        if effort <= 1:
            return 0
        our_plays, their_plays = self._plays(ours, showing), self._plays(theirs, showing)
        now = ours, theirs, showing, effort // max(3, len(our_plays) + len(their_plays))
        we = [self._we_play(card, place, *now) for card, place in our_plays]
        they = [self._they_play(card, place, *now) for card, place in their_plays]
        if not they:
            return max(we, default=0)
        usual = sum(they) / len(they)
        return first * max(we) + (1 - first) * usual if we else usual

    def _we_play(
        self, card: Card, place: int, ours: _Tops, theirs: _Tops, showing: _Showing, effort: int
    ) -> float:
        rest = _without(ours, card)
        gain = self.gains[card] + self.levelling[place]
        gain += _TWIN * any(other.rank is card.rank for other in rest)
        # A seat that was reaching for the other pile keeps its head start.
        places = [their_place for _, their_place in self._plays(theirs, showing)]
        unhindered = places.count(1 - place) / (len(places) or 1)
        first = 0.5 + (_OVERTAKING - 0.5) * unhindered
        after = _onto(showing, place, card)
        return gain + _DISCOUNT * self._lead(rest, theirs, after, effort, first)

    def _they_play(
        self, card: Card, place: int, ours: _Tops, theirs: _Tops, showing: _Showing, effort: int
    ) -> float:
        first = 1 - _OVERTAKING if self._plays(ours, _onto(showing, place, None)) else 0.5
        after = _onto(showing, place, card)
        lead = self._lead(ours, _without(theirs, card), after, effort, first)
        return _THEIR_PLAY + self.levelling[place] + _DISCOUNT * lead

    def _plays(self, tops: _Tops, showing: _Showing) -> list[tuple[Card, int]]:
        fits = self.fitting[showing[0]][showing[1]]
        return [(card, place) for card in tops if card in fits for place in fits[card]]


def _without(tops: _Tops, card: Card) -> _Tops:
    return tuple([other for other in tops if other is not card])


def _onto(showing: _Showing, place: int, card: Card | None) -> _Showing:
    return (card, showing[1]) if place == 0 else (showing[0], card)
