"""Hypothesis strategies."""

import contextlib
from random import Random

from spitcore._match.game import Game
from spitcore._model.cards import DECK
from spitcore._model.commands import Command, Move, Play, Resign, Slap, Spit
from spitcore._model.errors import RulesError
from spitcore._model.house_rules import MAX_LAYOUT_CARDS, HouseRule
from spitcore._model.rules import Rules, require_rules
from spitcore._model.seats import SEATS
from spitcore._model.table import Phase, Table
from spitcore.testing._positions import random_position

try:
    from hypothesis import assume
    from hypothesis import strategies as st
except ModuleNotFoundError as error:
    error.add_note("spitcore.testing needs Hypothesis: install spitcore with its `testing` extra")
    raise

_MOST_STEPS = 400
_HIGHEST_NUMBER = 25  # Or few matches for points would ever end.
_SEEDS = st.integers(0, 2**32)


def rule_sets() -> st.SearchStrategy[Rules]:
    """Every rule set, with any house rules, any layout and any hand that the rules allow."""
    return st.sampled_from(Rules.NAMES).flatmap(_rules)


def games(rules: Rules | None = None, *, phase: Phase | None = None) -> st.SearchStrategy[Game]:
    """Games played at random from a deal or from a late position, endgames among them.

    Args:
        rules: Their rules. Without it, any.
        phase: Their phase. Without it, any.

    Raises:
        RulesError: `SLAP` is asked of rules that have none.

    Examples:
        >>> from hypothesis import given
        >>> @given(games(phase=Phase.SLAP))
        ... def test_someone_may_slap(game):
        ...     assert game.legal_commands()
        >>> test_someone_may_slap()
    """

    def has_phase(rules: Rules) -> bool:
        return phase is not Phase.SLAP or rules.traits.has_slap

    if rules is None:
        return _games(rule_sets().filter(has_phase), phase)
    if not has_phase(require_rules(rules)):
        raise RulesError(f"{rules.name} has no slap")
    return _games(st.just(rules), phase)


def positions(rules: Rules, *, phase: Phase | None = None) -> st.SearchStrategy[Table]:
    """Sound tables under these rules, in the given phase or in any."""
    return games(require_rules(rules), phase=phase).map(lambda game: game.table)


def commands(game: Game) -> st.SearchStrategy[Command]:
    """Commands to try on a game, from both seats: legal ones, near misses and nonsense.

    `Resign` is left out, since it would end most tests early.
    """
    seats, places, piles = st.sampled_from(SEATS), st.integers(-1, 2), st.integers(-1, 10)
    shown = [card for side in game.table.sides for pile in side.piles for card in pile.up]
    cards = st.sampled_from([*shown * 10, *DECK])
    anything: st.SearchStrategy[Command] = st.one_of(
        st.builds(Spit, seats, st.none() | places),
        st.builds(Spit, seats, card=cards),
        st.builds(Play, seats, cards, places),
        st.builds(Move, seats, cards, piles),
        st.builds(Slap, seats, places),
    )
    legal = game.legal_commands()
    if not legal:
        return anything
    return st.booleans().flatmap(lambda wild: anything if wild else st.sampled_from(legal))


@st.composite
def _rules(draw: st.DrawFn, name: str) -> Rules:
    wishes = [(rule.name, draw(_values(rule))) for rule in Rules.SETS[name].house_rules]
    rules = Rules(name)
    # Those that conflict are left out. Twice over, since a later one may make room for an earlier.
    for key, value in wishes * 2:
        with contextlib.suppress(RulesError):
            rules = Rules(name, **rules.house_rules | {key: value})
    return rules


def _values(rule: HouseRule) -> st.SearchStrategy[object]:
    if rule.kind == "flag":
        return st.booleans()
    if rule.kind == "number":
        return st.just(rule.usual) | st.integers(rule.least, min(rule.most, _HIGHEST_NUMBER))
    return st.just(rule.usual) | _layouts(rule)


@st.composite
def _layouts(draw: st.DrawFn, rule: HouseRule) -> list[int]:
    sizes = [1] * draw(st.integers(rule.least, rule.most))
    spare = MAX_LAYOUT_CARDS - len(sizes)
    for pile in draw(st.lists(st.integers(0, len(sizes) - 1), max_size=spare)):
        sizes[pile] += 1
    return sizes


@st.composite
def _games(draw: st.DrawFn, rule_sets: st.SearchStrategy[Rules], phase: Phase | None) -> Game:
    rules, seed = draw(rule_sets), draw(_SEEDS)
    rng = Random(seed)
    if draw(st.integers(0, 3)):
        game = Game.from_table(random_position(rules, rng), rules, seed=seed)
    else:
        game = Game.new(rules, seed=seed)
    steps = draw(st.integers(0, 3) | st.integers(0, 60))
    found = None
    for step in range(_MOST_STEPS):
        if phase in (None, game.phase):
            found = game
        if game.outcome or (found and step >= steps):
            break
        game = game.apply(rng.choice(game.legal_commands()))
    if phase is Phase.OVER and not game.outcome:
        return game.apply(Resign(rng.choice(SEATS), forfeit=draw(st.booleans())))
    assume(found)
    return found or game
