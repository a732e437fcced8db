"""Checks that today's public API still offers all that it did at some earlier commits.

The snapshot in the checkout can be edited by the change that breaks it. One in the history cannot.
"""

import argparse
import ast
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from public_api import snapshot

from spitcore import records

SNAPSHOT = "tests/project/public_api.txt"
DEFINITIONS = records.schema()["$defs"]


def breaks(then: str, now: str) -> Iterator[str]:
    """Each line of the earlier snapshot that the later one does not honour."""
    entries = dict(map(_entry, now.splitlines()))
    for line in then.splitlines():
        name, old = _entry(line)
        if name not in entries:
            yield f"{line}\n  is gone"
        elif not _honours(name, old, entries[name]):
            yield f"{line}\n  is now {name}{entries[name]}"


def _entry(line: str) -> tuple[str, str]:
    found = re.fullmatch(r"(wire \w+:|[\w.]+)(.*)", line)
    assert found
    return found[1], found[2]


def _honours(name: str, old: str, new: str) -> bool:
    if old.startswith("(") and new.startswith("("):
        return _takes_the_same_calls(_parameters(old), _parameters(new))
    before, after = set(old.split()), set(new.split())
    # An object on the wire may gain optional keys. A union, an enum or an error may gain anything.
    is_object = name.startswith("wire ") and "properties" in DEFINITIONS.get(name[5:-1], {})
    return before <= after and not (is_object and any(k[-1] != "?" for k in after - before))


def _parameters(signature: str) -> list[tuple[str, str, str | None]]:
    """Each one's kind, name and default."""
    signature = re.sub("<[^>]*>", lambda found: repr(found[0]), signature)  # As `<both seats>`.
    [function] = ast.parse(f"def f{signature}: ...").body
    assert isinstance(function, ast.FunctionDef)
    given = function.args
    positional = [*given.posonlyargs, *given.args]
    defaults = [*[None] * (len(positional) - len(given.defaults)), *given.defaults]
    rows = [
        *((str(place), each, defaults[place]) for place, each in enumerate(positional)),
        *(("keyword", *pair) for pair in zip(given.kwonlyargs, given.kw_defaults, strict=True)),
        *(
            (kind, each, ast.Constant(...))
            for kind, each in (("*", given.vararg), ("**", given.kwarg))
        ),
    ]
    return [(kind, p.arg, ast.unparse(usual) if usual else None) for kind, p, usual in rows if p]


def _takes_the_same_calls(
    old: list[tuple[str, str, str | None]], new: list[tuple[str, str, str | None]]
) -> bool:
    return set(old) <= set(new) and all(default for _, _, default in set(new) - set(old))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commits", nargs="+", help="those that have been released")
    now = snapshot()
    for commit in parser.parse_args().commits:
        show = ["git", "show", f"{commit}:{SNAPSHOT}"]
        then = subprocess.check_output(show, cwd=Path(__file__).parent, encoding="utf-8")
        if found := [*breaks(then, now)]:
            sys.exit("\n".join([f"A program written against {commit} may break:", *found]))
        print(f"All {len(then.splitlines())} entries of {commit} are honoured")


if __name__ == "__main__":
    main()
