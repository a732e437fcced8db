import pytest
from check_api import breaks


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
