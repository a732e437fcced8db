import ast
import enum
import pydoc
import re
import subprocess
import sys
import typing

import attrs
import pytest
from public_api import public_names

import spitcore
from spitcore._model.field_docs import field_docs
from tests.helpers import ROOT

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("examples/*.md")]
CLASSES = {name: value for name, value in public_names().items() if isinstance(value, type)}


def test_the_reference_has_an_entry_for_each_public_name_and_no_other():
    text = "".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/reference/*.md"))
    entries = re.findall(r"^::: (\S+)", text, re.MULTILINE)
    assert sorted(entries) == sorted(public_names())


@pytest.mark.parametrize("cls", CLASSES.values(), ids=CLASSES)
def test_every_field_and_code_is_explained(cls):
    names = set(attrs.fields_dict(cls)) if attrs.has(cls) else set()
    if issubclass(cls, enum.Enum) and cls not in (spitcore.Rank, spitcore.Suit, spitcore.Colour):
        names = set(cls.__members__)
    assert cls.__doc__
    assert names <= field_docs(cls).keys()
    if attrs.has(cls):
        shown = pydoc.plain(pydoc.render_doc(cls))
        assert [name for name in names if f"|      {name}: " not in shown] == []


def test_a_class_keeps_its_own_docstring_where_there_is_no_source():
    code = "import inspect, spitcore; inspect.getsource = lambda _: open('/none/such');"
    code += "print(spitcore.Flipped.__doc__)"
    shown = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert (bool(shown.strip()), "Attributes:" in shown) == (True, False)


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
