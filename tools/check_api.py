"""Checks that today's public API still offers all that it did at the last release.

The snapshot in the checkout can be edited by the change that breaks it. One in the history cannot.

A removal or a change is accepted if the changelog's newest section names it in code font,
under "Upgrading":

- a module, class or function, by any ending of its full name: `spit_v0`, `records.encode`
- a member, parameter or JSON key, with its owner: `Hello.facts`, `encode(facts=...)`
- a changed default, in the same way or by the parameter alone: `measure_lag`
"""

import argparse
import ast
import re
import subprocess
import sys
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from public_api import snapshot

from spitcore import records

ROOT = Path(__file__).parent.parent
SNAPSHOT = "tests/project/public_api.txt"
DEFINITIONS = records.schema()["$defs"]


class Parameter(NamedTuple):
    kind: str
    name: str
    default: str | None


def upgrade_names(changelog: str, released: str) -> set[str]:
    """The names under the newest "Upgrading" heading, unless that section is in `released` too.

    A call, such as `Host(measure_lag=False)`, names its keywords and not its function.
    """
    title, section = _newest_section(changelog)
    if title == _newest_section(released)[0]:
        return set()
    upgrading = section.partition("\n### Upgrading\n")[2].partition("\n### ")[0]
    names = set()
    for code in re.findall(r"`([^`]+)`", re.sub(r"(?s)```.*?```", "", upgrading)):
        if found := re.fullmatch(r"(?s)([\w.]+)(?:=.*|\((.*)\))?", code):
            keywords = re.findall(r"(\w+)=", found[2] or "")
            names |= {f"{found[1]}.{keyword}" for keyword in keywords} or {found[1]}
    return names


def _newest_section(changelog: str) -> tuple[str, str]:
    section = changelog.split("\n## ")[1]
    return section.partition("\n")[0], section


def breaks(then: str, now: str, named: Collection[str] = ()) -> Iterator[str]:
    """Each line of the earlier snapshot that the later one does not honour, apart from `named`."""
    before, after = (dict(map(_entry, text.splitlines())) for text in (then, now))
    removed = {name for name in before.keys() - after.keys() if _is_named(name, named)}
    for name, old in before.items():
        if name in after:
            if not _honours(name, old, after[name], named, removed):
                yield f"{name}{old}\n  is now {name}{after[name]}"
        elif not any(_goes_with(name, each) for each in removed):
            yield f"{name}{old}\n  is gone"


def _entry(line: str) -> tuple[str, str]:
    found = re.fullmatch(r"(wire \w+:|[\w.]+)(.*)", line)
    assert found
    return found[1], found[2]


def _is_named(name: str, named: Collection[str]) -> bool:
    owner = name.rpartition(".")[0]
    if owner.rpartition(".")[2][:1].isupper():
        return _is_named_with_owner(name, named)
    return any(f".{name}".endswith(f".{each}") for each in named)


def _is_named_with_owner(name: str, named: Collection[str]) -> bool:
    """Many classes and functions have a `facts`, so that word alone names none of them."""
    return any("." in each and f".{name}".endswith(f".{each}") for each in named)


def _goes_with(name: str, removed: str) -> bool:
    """Whether an entry is the removed name itself, a member of it, or its JSON form."""
    wire = f"wire {_snake_case(removed.rpartition('.')[2])}:"
    return name in (removed, wire) or name.startswith(f"{removed}.")


def _snake_case(name: str) -> str:
    return re.sub("(?<=[a-z])(?=[A-Z])", "_", name).lower()


def _honours(name: str, old: str, new: str, named: Collection[str], removed: set[str]) -> bool:
    if old.startswith("(") and new.startswith("("):
        function = re.sub(r"\.__(init|new)__$", "", name)
        return _takes_the_same_calls(function, _parameters(old), _parameters(new), named)
    before, after = set(old.split()), set(new.split())
    if not name.startswith("wire "):
        # A union, an enum or an error may gain anything.
        return before - after <= {each.rpartition(".")[2] for each in removed}
    wire, named_on_the_wire = name[5:-1], [*map(_snake_case, named)]
    changed = before - after
    if "properties" in DEFINITIONS.get(wire, {}):  # An object may gain only optional keys.
        changed |= {key for key in after - before if key[-1] != "?"}
    return all(
        _is_named_with_owner(f"{wire}.{key.rstrip('?')}", named_on_the_wire) for key in changed
    )


def _parameters(signature: str) -> list[Parameter]:
    signature = re.sub("<[^>]*>", lambda found: repr(found[0]), signature)  # As `<both seats>`.
    [function] = ast.parse(f"def f{signature}: ...").body
    assert isinstance(function, ast.FunctionDef)
    given = function.args
    positional = [*given.posonlyargs, *given.args]
    defaults = [*[None] * (len(positional) - len(given.defaults)), *given.defaults]
    rows = [
        *(("positional", *pair) for pair in zip(positional, defaults, strict=True)),
        *(("keyword", *pair) for pair in zip(given.kwonlyargs, given.kw_defaults, strict=True)),
        *(
            (kind, each, ast.Constant(...))
            for kind, each in (("*", given.vararg), ("**", given.kwarg))
        ),
    ]
    return [
        Parameter(kind, each.arg, ast.unparse(default) if default else None)
        for kind, each, default in rows
        if each
    ]


def _takes_the_same_calls(
    function: str, old: list[Parameter], new: list[Parameter], named: Collection[str]
) -> bool:
    old, new = (
        [each for each in side if not _is_named_with_owner(f"{function}.{each.name}", named)]
        for side in (old, new)
    )
    defaults = {each.name: each.default for each in new if each.name in named and each.default}
    expected = [each._replace(default=defaults.get(each.name, each.default)) for each in old]
    positional = [each for each in expected if each.kind == "positional"]
    return (
        new[: len(positional)] == positional
        and set(expected) <= set(new)
        and all(each.default for each in set(new) - set(expected))
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("commit", help="that of the last release")
    commit = parser.parse_args().commit
    then, released = (
        subprocess.check_output(["git", "show", f"{commit}:{path}"], cwd=ROOT, encoding="utf-8")
        for path in (SNAPSHOT, "CHANGELOG.md")
    )
    named = upgrade_names((ROOT / "CHANGELOG.md").read_text(encoding="utf-8"), released)
    if found := [*breaks(then, snapshot(), named)]:
        advice = 'Name each removal or changed default under "Upgrading" in CHANGELOG.md.'
        sys.exit("\n".join([f"A program written against {commit} may break:", *found, advice]))
    print(f"All {len(then.splitlines())} entries of {commit} are honoured, or in the changelog")


if __name__ == "__main__":
    main()
