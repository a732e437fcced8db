"""Regenerates the schema, the API snapshot, and the docs' figures, house rules and templates."""

import functools
import json
import re
from collections.abc import Callable
from pathlib import Path

from json_schema import build_schema
from public_api import snapshot

from spitcore import Game, Rules, Seat, Spit, parse_position
from spitcore.words import Words

ROOT = Path(__file__).parent.parent
MARKER = "<!-- The rest of this page is written by tools/generate.py. -->"


def opened(rules: Rules) -> Game:
    return Game.new(rules, seed=7).apply(Spit(Seat.A)).apply(Spit(Seat.B))


def position(text: str, rules: Rules) -> Game:
    return Game.from_table(parse_position(text, rules), rules)


def with_house_rules(page: str) -> str:
    """Returns the rules page with an up-to-date table of house rules."""
    rows = ["| House rule | Effect |", "| --- | --- |"]
    for rule in Rules.HOUSE_RULES.values():
        limits = {
            "flag": "",
            "number": f" Range: {rule.least} to {rule.most:,}.",
            "sizes": f" Number of piles: {rule.least} to {rule.most}.",
        }[rule.kind]
        others = [name for name in Rules.NAMES if name not in rule.rule_sets]
        takers = ", ".join(f"`{name}`" for name in min(rule.rule_sets, others, key=len))
        if len(others) < len(rule.rule_sets):
            takers = f"all except {takers}" if others else "all"
        needs = f" It needs `{rule.needs}`." if rule.needs else ""
        details = f"Default: `{rule.usual}`.{limits} Rule sets: {takers}."
        rows.append(f"| `{rule.name}` | {rule.description}{needs}<br>{details} |")
    return re.sub(r"\| House rule \|.*?(?=\n\n)", "\n".join(rows), page, flags=re.DOTALL).strip()


def with_templates(page: str, prefix: str = "") -> str:
    """Returns a page that ends with a list of the templates under `prefix`, without that prefix."""
    items = [
        f"- `{key.removeprefix(prefix)}`: {text}"
        for key, text in Words.ENGLISH.items()
        if key.startswith(prefix)
    ]
    return page[: page.index(MARKER)] + "\n".join([MARKER, "", *items])


def generated_files() -> dict[Path, str]:
    endgame = (
        "A: 6h | (?) Jc | (? ?) 9d | (? ?) 2s | (? ?) Kh;"
        "B: Qs | (?) 4d | (? ?) 8c | (?*3) Ad | (?*4) Th; B spit: ...; centre: - | 5c"
    )
    stacked = (
        "A: - | (?) 7h 7c | (? ?) Qd | (?*3) 3s | Qc; A spit: ?*8;"
        "B: 2d | (?) Jh | - | (?*3) 5c | (? ?) Ks; B spit: ?*8; centre: 8s | Ah"
    )
    last_cards = (
        "A: 3h | - | 9d; B: Ks | 5c | Kc | 4s; B spit: ?*2; centre: Jh | 7s;"
        "phase: spit; called: A; named: 9d"
    )
    jokers = (
        "A: 3h | Xh | 9d | Qc | 5s; B: ? | ? | ? | ? | ?; A draw: ?*12; B draw: ?*12;"
        "A spit: ?*6; B spit: ?*6; centre: Xs | 7s"
    )
    pair = (
        "A: 3h | 9d 9c | Qc | 5s; B: Ks | 2c | Jd | 4s; A spit: ?*14; B spit: ?*17;"
        "centre: ?*5 7h | ... 7s"
    )
    figures = {
        "classic": opened(Rules.classic()).to_svg(),
        "endgame": position(endgame, Rules.classic()).to_svg(),
        "stacked": position(stacked, Rules.classic(stack_matches=True)).to_svg(),
        "four_card_row": opened(Rules.four_card_row()).to_svg(),
        "japanese_speed": position(last_cards, Rules.japanese_speed()).view(Seat.A).to_svg(),
        "jokers": position(jokers, Rules.speed(jokers=True)).view(Seat.A).to_svg(),
        "stress": position(pair, Rules.stress()).to_svg(),
        "speed": opened(Rules.speed()).view(Seat.A).to_svg(),
    }
    files = {ROOT / f"docs/figures/{name}.svg": picture for name, picture in figures.items()}
    pages: dict[str, Callable[[str], str]] = {
        "rules.md": with_house_rules,
        "reference/templates.md": with_templates,
        "reference/commands.md": functools.partial(with_templates, prefix="refusal."),
    }
    for name, update in pages.items():
        files[ROOT / "docs" / name] = update((ROOT / "docs" / name).read_text(encoding="utf-8"))
    for folder in ("src/spitcore/records", "docs"):
        files[ROOT / folder / "schema.json"] = json.dumps(build_schema(), indent=1)
    files[ROOT / "tests/project/public_api.txt"] = snapshot()
    return {path: text + "\n" for path, text in files.items()}


if __name__ == "__main__":
    for path, text in generated_files().items():
        path.write_text(text, encoding="utf-8")
        print(path.relative_to(ROOT))
