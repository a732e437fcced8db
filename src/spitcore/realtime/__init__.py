"""A fair referee for play over a network. It does no I/O: the host brings clock and sockets."""

from spitcore.realtime._race import Verdict
from spitcore.realtime._referee import Referee

__all__ = ["Referee", "Verdict"]
