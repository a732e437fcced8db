from tests.server.conftest import database, errors, process, serve, server  # noqa: F401
