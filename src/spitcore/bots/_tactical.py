"""A bot that searches ahead through the plays that both seats can make with face-up cards."""

from random import Random
from typing import TypeAlias, final

from spitcore._engine.predicates import fitting_on
from spitcore._engine.shuffle import resolve_seed
from spitcore._match.view import View
from spitcore._model.cards import JOKERS, Card
from spitcore._model.commands import Command, Move, Play, Slap, Spit
from spitcore._model.seats import Seat
from spitcore.bots._simple import greedy_choices, random_choice, useful_moves

# Playing one card scores 1. These weights were tuned in classic matches against GreedyBot.
_DEPTH_BONUS = 0.15  # Added for each face-down card under the played card.
_SAME_RANK_BONUS = 0.4  # Added if another top card has the same rank, so the layout loses no rank.
_SCARCITY_BONUS = 0.08  # Added for each card in the centre piles that the played card fits on.
_BALANCE_BONUS = 0.03  # Added for each card by which the target pile is smaller than the other.
_JOKER_SCORE = 0.0  # A joker can always be played later, so other plays come first.
_THEIR_PLAY_SCORE = -1.7
_MOVE_SCORE = 0.17
_MOVE_DEPTH_BONUS = 0.06

# This many sequences allow a search six plays deep, or less if a step has more than three choices.
_SEARCH_BUDGET = 3**6
_DISCOUNT = 0.9  # Each further step is less certain, because new cards will be turned up.
_OVERTAKE_PROBABILITY = 0.2  # This is the chance of playing before a seat that has a head start.

_Tops: TypeAlias = tuple[Card, ...]
_CentreTops: TypeAlias = tuple[Card | None, Card | None]


@final
class TacticalBot:
    """The strongest built-in bot, which looks several plays ahead.

    It scores each play by searching how both seats could continue with their face-up cards. It
    prefers to play runs, to play from its deepest piles, to use spaces (empty piles) and to deny
    the opponent plays. While the opponent cannot take a play away from it, it turns up as many
    cards as it can before playing.

    It also keeps the two centre piles close in size. That reduces the effect of luck in the slap,
    the race to claim the smaller pile at the end of a round.

    Examples:
        >>> TacticalBot(seed=1).choose(Game.new().view(Seat.B))
        Spit(seat=Seat.B, centre=None, card=None)
    """

    def __init__(self, *, seed: int | None = None) -> None:
        """Creates the strongest built-in bot, which looks a few plays ahead.

        Args:
            seed: Makes its choice between equally good commands repeatable.
        """
        self._rng = Random(resolve_seed(seed))

    def choose(self, view: View) -> Command | None:
        """Returns the best command found, or `None` if the view's seat is stuck or must wait."""
        scores = _scores(view)
        top_score = max(scores.values(), default=0)
        best = [command for command, score in scores.items() if score == top_score]
        return best[0] if best and isinstance(best[0], Spit) else random_choice(best, self._rng)

    @staticmethod
    def candidates(view: View) -> tuple[Command, ...]:
        """Returns the commands that the bot would consider in a view, best first.

        Use it to show a hint, or to review a player's choices. During play, the candidates are the
        seat's plays and its `useful_moves`, or else a slap in Stress. Equally good commands always
        come in the same order.
        The result is empty if the seat is stuck or must wait, and for a spectator.

        Examples:
            >>> rules = Rules.classic()
            >>> table = parse_position("A: 4d | 6h | 7s; B: Kd; centre: 5c | Ts", rules)
            >>> view = Game.from_table(table, rules).view(Seat.A)
            >>> [str(command) for command in TacticalBot.candidates(view)]
            ['play 6h 0', 'play 4d 0']
        """
        scores = _scores(view)
        return tuple(sorted(scores, key=lambda command: -scores[command]))


def _scores(view: View) -> dict[Command, float]:
    """Returns a score for each command that is worth considering. A higher score is better."""
    choices = greedy_choices(view)
    if calls := [call for call in choices if isinstance(call, Spit)]:
        return {call: _score_call(call, view) for call in calls}
    plays = [command for command in choices if isinstance(command, Play)]
    moves = useful_moves(view)
    if len(plays) + len(moves) < 2 or isinstance(choices[0], Slap):
        return dict.fromkeys(choices, 0)
    search = _Search(view, choices[0].seat)
    scores: dict[Command, float] = {play: search.score_play(play) for play in plays}
    return scores | search.score_moves(moves)


def _score_call(call: Spit, view: View) -> int:
    """Prefers to flip onto the smaller pile, or to flip a card that only the bot can play on."""
    if call.card is None:
        return -len(view.table.centre[call.centre or 0])
    ours, theirs = (view.table.sides[seat].tops for seat in (call.seat, call.seat.other))
    fits = fitting_on(call.card, view.rules).keys()
    return bool(fits & ours) - bool(fits & theirs)


class _Search:
    """Scores plays and moves by searching over the top cards, without turning up any new ones."""

    def __init__(self, view: View, seat: Seat) -> None:
        table, rules = view.table, view.rules
        first, second = table.centre
        self.fit_table = rules._fit_table
        self.side = table.sides[seat]
        self.ours = tuple(filter(None, self.side.tops))
        self.theirs = tuple(filter(None, table.sides[seat.other].tops))
        self.centre = (first[-1] if first else None, second[-1] if second else None)
        self.depths = {pile.top: len(pile.down) for pile in self.side.piles}
        centre_cards = frozenset(first + second)
        self.card_scores = {
            card: 1
            + _DEPTH_BONUS * self.depths[card]
            + _SCARCITY_BONUS * (len(centre_cards.intersection(fitting_on(card, rules))) - 2)
            for card in self.ours
        }
        self.card_scores |= dict.fromkeys(JOKERS, _JOKER_SCORE)
        slap_is_a_race = first and second and rules.traits.has_slap and not rules.winner_chooses
        balance = _BALANCE_BONUS * (len(second) - len(first)) if slap_is_a_race else 0
        self.balance_bonus = (balance, -balance)

    def score_play(self, play: Play) -> float:
        state = self.ours, self.theirs, self.centre
        return self._score_our_play(play.card, play.centre, *state, _SEARCH_BUDGET // 3)

    def score_moves(self, moves: tuple[Move, ...]) -> dict[Command, float]:
        # A move leaves the centre unchanged, so its delay matters only if the opponent has a play.
        score = _MOVE_SCORE + self._expected_score(
            self.ours, self.theirs, self.centre, _SEARCH_BUDGET, _OVERTAKE_PROBABILITY
        )
        # Stacking on a card of the same rank scores more than filling a space, which stays free.
        return {
            move: score
            + _MOVE_DEPTH_BONUS * (self.depths[move.card] + bool(self.side.tops[move.to]))
            for move in moves
        }

    def _expected_score(
        self, ours: _Tops, theirs: _Tops, centre: _CentreTops, budget: int, p_first: float
    ) -> float:
        """Returns the bot's expected score from a position.

        `p_first` is the probability that the bot plays first if both seats have a play.
        """
        if budget <= 1:
            return 0
        our_plays, their_plays = self._plays(ours, centre), self._plays(theirs, centre)
        state = ours, theirs, centre, budget // max(3, len(our_plays) + len(their_plays))
        our_scores = [self._score_our_play(card, place, *state) for card, place in our_plays]
        their_scores = [self._score_their_play(card, place, *state) for card, place in their_plays]
        if not their_scores:
            return max(our_scores, default=0)
        their_mean = sum(their_scores) / len(their_scores)
        return p_first * max(our_scores) + (1 - p_first) * their_mean if our_scores else their_mean

    def _score_our_play(
        self, card: Card, place: int, ours: _Tops, theirs: _Tops, centre: _CentreTops, budget: int
    ) -> float:
        rest = _without(ours, card)
        gain = self.card_scores[card] + self.balance_bonus[place]
        gain += _SAME_RANK_BONUS * any(other.rank is card.rank for other in rest)
        # An opponent that was about to play on the other pile keeps its head start.
        places = [their_place for _, their_place in self._plays(theirs, centre)]
        unaffected_share = places.count(1 - place) / (len(places) or 1)
        p_first = 0.5 + (_OVERTAKE_PROBABILITY - 0.5) * unaffected_share
        after = _with_top(centre, place, card)
        return gain + _DISCOUNT * self._expected_score(rest, theirs, after, budget, p_first)

    def _score_their_play(
        self, card: Card, place: int, ours: _Tops, theirs: _Tops, centre: _CentreTops, budget: int
    ) -> float:
        p_first = (
            1 - _OVERTAKE_PROBABILITY if self._plays(ours, _with_top(centre, place, None)) else 0.5
        )
        after = _with_top(centre, place, card)
        future_score = self._expected_score(ours, _without(theirs, card), after, budget, p_first)
        return _THEIR_PLAY_SCORE + self.balance_bonus[place] + _DISCOUNT * future_score

    def _plays(self, tops: _Tops, centre: _CentreTops) -> list[tuple[Card, int]]:
        fits = self.fit_table[centre[0]][centre[1]]
        return [(card, place) for card in tops if card in fits for place in fits[card]]


def _without(tops: _Tops, card: Card) -> _Tops:
    return tuple([other for other in tops if other is not card])


def _with_top(centre: _CentreTops, place: int, card: Card | None) -> _CentreTops:
    return (card, centre[1]) if place == 0 else (centre[0], card)
