import pytest
from check_api import breaks, upgrade_names


@pytest.mark.parametrize(
    ("then", "now", "is_break"),
    [
        ("m.f(a, b=1)", "m.f(a, b=1, c=2, *, d=None)", False),
        ("m.f(a)", "m.f(a, **options)", False),
        ("m.f(a=<any one>)", "m.f(a=<any one>, b=1)", False),
        ("m.f(a)", "m.g(a)", True),
        ("m.f(a)", "m.f(b)", True),
        ("m.f(a)", "m.f(a, b)", True),
        ("m.f(a)", "m.f(a, *, b)", True),
        ("m.f(a, b=1)", "m.f(a, b=2)", True),
        ("m.f(a, b=1)", "m.f(a, c=0, b=1)", True),
        ("m.f(a, b=1)", "m.f(a, *, b=1)", True),
        ("m.f(a, **options)", "m.f(a)", True),
        ("m.f(a)", "m.f", True),
        ("m.E.X = 'x'", "m.E.X = 'y'", True),
        ("m.Union A B", "m.Union A B C", False),
        ("m.Error < SpitError ValueError", "m.Error < SpitError", True),
        ("wire slap: type seat", "wire slap: type seat hand?", False),
        ("wire slap: type seat", "wire slap: type seat hand", True),
        ("wire slap: type seat", "wire slap: type seat?", True),
        ("wire phase: spit play", "wire phase: spit play slap", False),
    ],
)
def test_what_counts_as_a_break(then, now, is_break):
    assert any(breaks(then, now)) is is_break


@pytest.mark.parametrize(
    ("then", "now", "name"),
    [
        ("m.old\nm.old.f(a)\nm.f(a)", "m.f(a)", "old"),
        ("m.C\nm.C.x\nm.U C D\nwire c: type", "m.U D", "C"),
        ("m.C.x\nm.C.__init__(self, x=1, y=2)", "m.C.__init__(self, y=2)", "C.x"),
        ("m.C.__init__(self, *, x, y)", "m.C.__init__(self, *, y)", "m.C.x"),
        ("wire update: type x y?", "wire update: type y?", "Update.x"),
        ("wire round_result: x? y", "wire round_result: y", "RoundResult.x"),
        ("m.Phase.SLAP = 'slap'\nwire phase: spit slap", "wire phase: spit", "Phase.SLAP"),
        ("m.f(a, *, b=False)", "m.f(a, *, b=True)", "b"),
        ("m.f(a, b=None)", "m.f(a, b=100)", "f.b"),
        ("m.f(a, b=1)", "m.f(a, b)", "f.b"),
        ("m.f(a, b=1)", "m.f(a, *, b=1)", "f.b"),
        ("wire update: type x", "wire update: type x?", "Update.x"),
    ],
)
def test_a_removal_or_a_change_is_accepted_only_if_it_is_named(then, now, name):
    assert [*breaks(then, now, {name})] == []
    assert any(breaks(then, now, {"other", "C.other"}))


@pytest.mark.parametrize(
    ("then", "now", "name"),
    [
        ("m.bold", "", "old"),
        ("m.C.x", "", "x"),
        ("m.C.x", "", "D.x"),
        ("m.C\nm.C.x", "m.C", "C"),
        ("m.C\nm.U C D", "m.C\nm.U D", "C"),
        ("m.f(a, b=1)", "m.f(a)", "b"),
        ("m.f(a, b=1)", "m.f(a)", "f"),
        ("m.f(a=1, b=1)", "m.f(a=2, b=2)", "b"),
        ("m.f(a, b, c)", "m.f(a)", "f.b"),
        ("m.f(a, b, c)", "m.f(c, a)", "f.b"),
        ("m.f(a, b)", "m.f(a, c)", "f.b"),
        ("m.E.X = 'x'", "m.E.X = 'y'", "E.X"),
        ("wire update: type x y?", "wire update: type", "Update.x"),
        ("wire update: type x", "wire update: type y", "Update.x"),
        ("wire update: type x", "wire update: type", "Hello.x"),
    ],
)
def test_a_name_excuses_no_other_change(then, now, name):
    assert any(breaks(then, now, {name}))


RELEASED = "# Changelog\n\n## 1.0\n\n### Upgrading\n\n- `older` is gone.\n"
NEWEST = """
## 2.0

`summary`

### Upgrading

- `old`, `C.x` and `f()` are gone, and plain is not code.

    ```python
    sample = 1
    ```

- Pass `Host(game, lag=False)` or `rounds=None`.

### New

- `feature`
"""


def test_only_the_newest_upgrade_steps_name_anything():
    changelog = RELEASED.replace("\n", "\n" + NEWEST, 1)
    assert upgrade_names(changelog, RELEASED) == {"old", "C.x", "f", "Host.lag", "rounds"}


@pytest.mark.parametrize("newest", ["", "\n## 2.0\n\n### New\n\n- `feature`\n"])
def test_the_last_releases_own_upgrade_steps_name_nothing(newest):
    assert upgrade_names(RELEASED.replace("\n", "\n" + newest, 1), RELEASED) == set()
