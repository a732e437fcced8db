import json
from importlib import metadata, resources

import pytest
from generate import generated_files
from json_schema import build_schema

from spitcore import records

FILES = generated_files()


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_a_generated_file_is_current(path):
    """If the change is meant, and breaks no user's program, run tools/generate.py."""
    assert FILES[path].splitlines() == path.read_text(encoding="utf-8").splitlines()


def test_the_installed_schema_is_the_one_that_the_codec_describes():
    assert records.schema() == json.loads(json.dumps(build_schema()))


def test_the_javascript_package_is_installed_with_the_same_version():
    folder = resources.files("spitcore") / "js"
    package = json.loads((folder / "package.json").read_text(encoding="utf-8"))
    assert package["version"] == metadata.version("spitcore")
    assert all((folder / name).is_file() for name in package["exports"]["."].values())
