"""The error for a caller's mistake. A client's mistake gets a message instead."""

from spitcore._model.errors import SpitError


class LiveError(SpitError, ValueError):
    """A host or a client was asked for what it cannot do, such as to seat someone on a bot."""
