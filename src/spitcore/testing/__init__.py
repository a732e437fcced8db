"""Invariant checks and Hypothesis strategies, for testing code that is built on spitcore.

This module needs the `testing` extra, which installs Hypothesis.
"""

from spitcore.testing._checks import check_bot, check_game, check_step, check_table
from spitcore.testing._hidden import check_hidden
from spitcore.testing._strategies import commands, games, positions, rule_sets

__all__ = [
    "check_bot",
    "check_game",
    "check_hidden",
    "check_step",
    "check_table",
    "commands",
    "games",
    "positions",
    "rule_sets",
]
