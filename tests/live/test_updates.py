"""The tables that a host sends, so that a client needs no rules."""

import contextlib
import itertools

import pytest

from spitcore import Game, Rules, RulesError
from tests.live.table import Table


def every_combination_of_flags(name):
    flags = [rule.name for rule in Rules.SETS[name].house_rules if rule.kind == "flag"]
    for values in itertools.product([False, True], repeat=len(flags)):
        with contextlib.suppress(RulesError):
            yield Rules.named(name, **dict(zip(flags, values, strict=True)))


def each_other_house_rule_at_its_bounds(name):
    for rule in Rules.SETS[name].house_rules:
        for bound in () if rule.kind == "flag" else (rule.least, rule.most):
            value = (1,) * bound if rule.kind == "sizes" else bound
            others = {"draw_size": {"hand_size": 3}, "hand_size": {"draw_size": 0}}.get(
                rule.name, {}
            )
            yield Rules.named(name, **{rule.name: value}, **others)


def all_rules(name):
    return [*every_combination_of_flags(name), *each_other_house_rule_at_its_bounds(name)]


@pytest.mark.parametrize("name", Rules.NAMES)
def test_the_fits_table_agrees_with_the_rules_for_every_pair_of_cards(name):
    """The table assumes that fitting is one test of rank and another of suit."""
    assert len(all_rules(name)) >= 64
    for rules in all_rules(name):
        fits = Table(Game.new(rules, seed=1), joined="A").latest["A"].fits
        names = {card: str(card) for card in rules.deck}
        for on, (rank, suit) in names.items():
            by_table = [c for c, n in names.items() if n[0] in fits[rank] and n[1] in fits[suit]]
            by_rules = [card for card in names if rules.fits(card, on)]
            assert [card for card in by_table if card is not on] == by_rules, (rules, on)


@pytest.mark.parametrize("name", Rules.NAMES)
def test_the_moves_table_agrees_with_the_rules_for_every_pair_of_cards(name):
    """The table assumes that only ranks decide what may be moved where."""
    for rules in all_rules(name):
        moves = Table(Game.new(rules, seed=1), joined="A").latest["A"].moves
        letters = {card: str(card)[0] for card in rules.deck}
        for onto in (*rules.deck, None):
            ranks = moves.get(letters.get(onto, "-"), "")
            by_table = {card for card, letter in letters.items() if letter in ranks} - {onto}
            assert by_table == rules._move_table.get(onto, set()), (rules, onto)
