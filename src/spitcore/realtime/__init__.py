"""A referee that compensates for network latency. It does no I/O and reads no clock.

Most programs want [`spitcore.live.Host`][spitcore.live.Host], which includes the same referee.
"""

from spitcore._model.field_docs import explain_fields as _explain_fields
from spitcore.realtime._race import Verdict
from spitcore.realtime._referee import Referee

__all__ = ["Referee", "Verdict"]
_explain_fields(globals())
