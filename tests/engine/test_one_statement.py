"""Moving is stated once: change `may_move`, and all that depends on it follows."""

import random

import pytest

from spitcore import Game, Move, Rank, Rules, Seat
from spitcore._model import rules as rules_module
from spitcore.bots import useful_moves
from spitcore.testing import check_step
from tests.helpers import A, command, listed, position
from tests.match import oracles


def only_kings_enter_spaces(card, onto, rules):
    return (
        card.rank is Rank.KING if onto is None else rules.stack_matches and card.rank is onto.rank
    )


@pytest.fixture
def rules(monkeypatch):
    monkeypatch.setattr(rules_module, "may_move", only_kings_enter_spaces)
    monkeypatch.setattr(oracles, "may_move", only_kings_enter_spaces)
    rules_module._lookup_tables.cache_clear()
    yield Rules.classic(stack_matches=True)
    rules_module._lookup_tables.cache_clear()


def test_listing_refusing_and_being_stuck_follow(rules):
    game = position("A: (?) Qc | Kc; B: 6d; centre: 5c | 9s", rules)
    assert listed(game) == ["A move Kc 2", "A move Kc 3", "A move Kc 4", "B play 6d 0"]
    assert (
        str(game.check(command("A move Qc 2"))) == "Qc can only move onto another card of its rank"
    )
    assert (game.is_stuck(A), useful_moves(game.view(A))) == (True, ())


def test_whole_matches_keep_every_law(rules):
    chance, moves = random.Random(1), 0
    game = Game.new(rules, seed=1)
    while game.table.round < 3 and not game.outcome:
        choice = chance.choice(game.legal_commands())
        moves += isinstance(choice, Move)
        before, game = game, game.apply(choice)
        check_step(before, game)
        assert all(game.is_stuck(seat) == oracles.stuck_by_search(game, seat) for seat in Seat)
    assert (moves > 20, game.table.round > 1) == (True, True)
