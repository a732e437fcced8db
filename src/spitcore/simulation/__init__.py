"""Runs single matches and tournaments between bots, in virtual time."""

from spitcore.bots._players import Player
from spitcore.simulation._match import play_match
from spitcore.simulation._tournament import TournamentResult, tournament

__all__ = ["Player", "TournamentResult", "play_match", "tournament"]
