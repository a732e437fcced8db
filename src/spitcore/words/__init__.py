"""Describes events, refusals, results and rules in [text for players](../guides/words.md)."""

from spitcore._model.field_docs import explain_fields as _explain_fields
from spitcore.words._words import Words

__all__ = ["Words"]
_explain_fields(globals())
