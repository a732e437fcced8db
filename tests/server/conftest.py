"""Every test here runs on SQLite, and again on PostgreSQL with `--postgresql`."""

import contextlib
import secrets

import pytest

from tests.server.harness import Process, Threads, run_sql


@pytest.fixture
def database(request, tmp_path):
    if not request.config.getoption("--postgresql"):
        return tmp_path / "matches.sqlite3"
    name = f"test_{secrets.token_hex(6)}"
    run_sql("postgresql://", f"CREATE DATABASE {name}")
    return f"postgresql:///{name}"


@pytest.fixture
def errors(caplog):
    """Returns and forgets the errors that have been logged. A test that takes none may log none."""
    taken = []

    def take():
        new = [r for r in caplog.get_records("call") if r.levelname == "ERROR" and r not in taken]
        taken.extend(new)
        return [caplog.handler.format(record) for record in new]

    yield take
    assert taken or take() == []


@pytest.fixture
def serve(database, errors):
    """Returns a function that starts a server in this process, with a `Server`'s options."""
    with contextlib.ExitStack() as stack:
        yield lambda **options: stack.enter_context(Threads(database, **options))


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture
def process(database, tmp_path):
    """A real process, to which a test may add `options` before it starts it."""
    with Process(tmp_path, "--countdown", "0", "--rate", "100000", database=database) as process:
        yield process
