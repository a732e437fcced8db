"""Runs single matches and tournaments between bots, in virtual time."""

from spitcore._model.field_docs import explain_fields as _explain_fields
from spitcore.bots._players import Player
from spitcore.simulation._match import play_match
from spitcore.simulation._tournament import TournamentResult, tournament

__all__ = ["Player", "TournamentResult", "play_match", "tournament"]
_explain_fields(globals())
