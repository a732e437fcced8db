"""Workers as real processes, on the PostgreSQL server that `pg_virtualenv` provides."""

import contextlib
import os

import pytest

from benchmarks.service_workers import running_worker


@pytest.fixture
def start(tmp_path):
    """Returns a function that starts a service process. None may log a traceback."""
    if "PGVERSION" not in os.environ:
        pytest.fail("Run these tests under pg_virtualenv: they restart the database server")
    with contextlib.ExitStack() as stack, (tmp_path / "log").open("w") as log:
        yield lambda *options: stack.enter_context(running_worker(*options, log=log))
    assert "Traceback" not in (tmp_path / "log").read_text(), (tmp_path / "log").read_text()
