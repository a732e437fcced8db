"""A complete game server: an ASGI application that keeps its matches in SQLite or PostgreSQL.

It needs the `server` extra, and for PostgreSQL the `postgres` extra too. To run it without writing
any Python, use `python -m spitcore.server`.
"""

from typing import TYPE_CHECKING

from spitcore._model.field_docs import explain_fields as _explain_fields
from spitcore.server._room import Result
from spitcore.server._solo import Solo

if TYPE_CHECKING:
    from spitcore.server._app import Server

__all__ = ["Result", "Server", "Solo"]


def __getattr__(name: str) -> object:
    # `Solo` runs in a browser, where the extra is not installed.
    if name != "Server":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from spitcore.server._app import Server

    return Server


_explain_fields(globals())
