"""Seeds the property tests, and runs every Python example in the docs and docstrings."""

import contextlib
import doctest
import os
import re

import pytest
from hypothesis import HealthCheck, settings
from sybil import Sybil
from sybil.parsers import markdown, rest

import spitcore
from spitcore import bots, live, pettingzoo, realtime, records, server, simulation, testing, words

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile("thorough", deadline=None, max_examples=5000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))

# The tests start many interpreters, and without a cache each one would compile all its imports.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def _import_public_names(namespace):
    modules = (
        spitcore,
        words,
        records,
        bots,
        realtime,
        live,
        server,
        simulation,
        testing,
        pettingzoo,
    )
    for module in modules:
        namespace.update({name: getattr(module, name) for name in module.__all__})


def _run_session(example):
    """As doctest does, except that output may have blank lines, which a page shows as they are."""
    source = re.sub(r"(?m)^(?=\n(?!>>>))", "<BLANKLINE>", example.parsed)
    test = doctest.DocTestParser().get_doctest(source, {}, "session", example.path, example.line)
    test.globs, failures = example.namespace, []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    runner.run(test, out=failures.append, clear_globs=False)
    return "".join(failures)


_pages = Sybil(
    parsers=[markdown.PythonCodeBlockParser(), markdown.CodeBlockParser("pycon", _run_session)],
    patterns=["*.md"],
    fixtures=["in_scratch_folder"],
)
_docstrings = Sybil(
    parsers=[rest.DocTestParser(optionflags=doctest.ELLIPSIS)],
    patterns=["src/spitcore/*.py", "src/spitcore/*/*.py"],
    setup=_import_public_names,
    fixtures=["in_scratch_folder"],
)
pytest_collect_file = (_pages + _docstrings).pytest()


def pytest_addoption(parser):
    """Adds the option that chooses the server's database."""
    text = "run tests/server on the PostgreSQL server that pg_virtualenv has started"
    parser.addoption("--postgresql", action="store_true", help=text)


@pytest.fixture(scope="module")
def in_scratch_folder(tmp_path_factory):
    """Examples that save a file do so outside the checkout."""
    with contextlib.chdir(tmp_path_factory.mktemp("page")):
        yield
