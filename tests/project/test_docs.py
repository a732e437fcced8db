import ast
import enum
import inspect
import itertools
import re
import subprocess
import sys
import typing

import attrs
import pytest
from public_api import public_names

import spitcore
from tests.helpers import ROOT

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("examples/*.md")]
CLASSES = {name: value for name, value in public_names().items() if isinstance(value, type)}


def test_the_reference_has_an_entry_for_each_public_name_and_no_other():
    text = "".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/reference/*.md"))
    entries = re.findall(r"^::: (\S+)", text, re.MULTILINE)
    assert sorted(entries) == sorted(public_names())


def explained_in(cls):
    """The names in a class's body that have a docstring under them."""
    body = ast.parse(inspect.getsource(cls)).body[0].body
    return {
        (node.target if isinstance(node, ast.AnnAssign) else node.targets[0]).id
        for node, following in itertools.pairwise(body)
        if isinstance(node, ast.Assign | ast.AnnAssign) and isinstance(following, ast.Expr)
    }


@pytest.mark.parametrize("cls", CLASSES.values(), ids=CLASSES)
def test_every_field_and_code_is_explained(cls):
    names = set(attrs.fields_dict(cls)) if attrs.has(cls) else set()
    if issubclass(cls, enum.Enum) and cls not in (spitcore.Rank, spitcore.Suit, spitcore.Colour):
        names = set(cls.__members__)
    assert cls.__doc__
    assert names <= explained_in(cls)


def test_no_python_example_is_in_a_fence_that_the_tests_would_skip():
    fences = {
        f for page in PAGES for f in re.findall(r"```(\w+)", page.read_text(encoding="utf-8"))
    }
    assert fences <= {"python", "pycon", "sh", "text", "json", "html", "js"}


def test_importing_the_core_loads_nothing_beside_it():
    code = "import spitcore, sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert [name for name in loaded if re.match(r"spitcore\.[a-z]|hypothesis|numpy", name)] == []


def test_examples_import_public_names_only():
    for path in ROOT.glob("examples/**/*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("spitcore"):
                names = {f"{node.module}.{alias.name}" for alias in node.names}
                assert names - {"spitcore.records", "spitcore.pydantic"} <= set(public_names()), (
                    path
                )


def test_no_example_keeps_time_or_bot_levels_of_its_own():
    for path in ROOT.glob("examples/**/*.py"):
        assert not re.search(r"\b(Referee|PacedBot|Pace)\b", path.read_text(encoding="utf-8")), path


def test_every_event_has_a_seen_form():
    seen = [typing.get_origin(each) or each for each in typing.get_args(spitcore.SeenEvent)]
    assert seen == [*typing.get_args(spitcore.Event)]
