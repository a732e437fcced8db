"""The built docs, read as a new user would."""

import functools
import re
import subprocess
import sys

import pytest
from build_play_page import QuietHandler
from playwright.sync_api import expect

from spitcore import Event, records
from tests.browser.tab import NARROW
from tests.browser.wire import served
from tests.helpers import ROOT

WIDE = {"viewport": {"width": 1280, "height": 800}}
CONTRAST = """(link) => {
    const lightness = (colour) => {
        const [r, g, b] = colour.match(/[\\d.]+/g).map((part) => part / 255)
            .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const ink = lightness(getComputedStyle(link).color);
    const paper = lightness(getComputedStyle(document.body).backgroundColor);
    return Math.max(ink, paper) / Math.min(ink, paper);
}"""
BROKEN_NAMES = """(all) => all.flatMap((code) => [...code.childNodes]).flatMap((text) => {
    if (!(text instanceof Text)) return [];
    return [...text.data.matchAll(/\\w+/g)].filter((word) => {
        const range = new Range();
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        return new Set([...range.getClientRects()].map((box) => box.top)).size > 1;
    }).map(String);
})"""

# A table is hard to read if it has to be scrolled, or if it squeezes a sentence into a few words.
CRAMPED_TABLES = """(all) => all.filter((table) =>
    table.getBoundingClientRect().right > innerWidth || [...table.querySelectorAll("td")].some(
        (cell) => cell.innerText.split(" ").length > 8 && cell.offsetWidth < 130)
).map((table) => table.rows[0].innerText)"""
FIRST_HITS = """() => [...document.querySelectorAll(".md-search-result__link")]
    .filter((link) => link.hash && link.checkVisibility()).slice(0, 3).map((link) => link.hash)"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Its address, and those of its pages."""
    folder = tmp_path_factory.mktemp("docs")
    subprocess.run([sys.executable, "tools/build_play_page.py"], cwd=ROOT, check=True)
    build = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", folder]
    subprocess.run(build, cwd=ROOT, check=True)
    pages = {page.parent.relative_to(folder).as_posix() for page in folder.rglob("index.html")}
    assert {"rules", "reference/events"} < pages
    with served(functools.partial(QuietHandler, directory=folder)) as address:
        yield address, [f"{address}{page}/" for page in sorted(pages - {"table"})]


def test_every_page_loads_whole_reads_cleanly_and_makes_no_outside_request(site, visit):
    address, pages = site
    tab = visit(address, WIDE)
    for page in pages:
        tab.page.goto(page)
        expect(tab["h1"]).to_be_visible()
        assert "BLANKLINE" not in tab["article"].inner_text(), page
        signatures = tab[".doc-signature code"]
        too_wide = "all => all.filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.innerText)"
        assert signatures.evaluate_all(too_wide) == []
        assert not re.search(r"(?<![\w.])_[A-Za-z]", " ".join(signatures.all_inner_texts())), page
        internals = r"Annotated\[.*Codec|<dynamic>|MappingProxyType|tuple\[MatchStarted"
        assert not re.search(internals, tab["article"].inner_text()), page
        names_without_an_entry = tab[".doc-object span[title^='spitcore']:not(b span)"]
        assert names_without_an_entry.all_inner_texts() == [], page
    assert [url for url in tab.requests if not url.startswith(address)] == []


def test_on_a_phone_no_name_is_broken_and_no_page_scrolls_sideways(site, visit):
    tab = visit(site[0], NARROW)
    for page in site[1]:
        tab.page.goto(page)
        assert tab[":is(td, p, li) code, .doc-heading *"].evaluate_all(BROKEN_NAMES) == [], page
        assert tab.page.evaluate("document.documentElement.scrollWidth") == 320, page


def test_on_a_phone_the_copy_button_covers_no_code(site, visit):
    block = visit(site[0], NARROW)[".highlight:has-text('import')"].first
    button = block.locator("button").first.bounding_box()
    assert button["y"] + button["height"] <= block.locator("code span.kn").first.bounding_box()["y"]


def test_at_390_px_every_table_fits_and_can_be_read(site, visit):
    tab = visit(site[0], NARROW | {"viewport": {"width": 390, "height": 700}})
    cramped = {}
    for page in site[1]:
        tab.page.goto(page)
        cramped[page] = tab["article table"].evaluate_all(CRAMPED_TABLES)
    assert {page: tables for page, tables in cramped.items() if tables} == {}


def test_on_a_phone_the_phases_can_be_read(site, visit):
    figure = visit(site[0] + "concepts/", NARROW)["img[src$='phases.svg']"]
    scale = figure.evaluate("image => image.width / image.naturalWidth")
    sizes = re.findall(r'font-size="(\d+)"', (ROOT / "docs/figures/phases.svg").read_text())
    assert scale * min(map(int, sizes)) >= 11.5


def test_the_scheme_follows_the_system_until_it_is_switched(site, visit):
    tab = visit(site[0], WIDE, color_scheme="light")
    for system, scheme in (("light", "default"), ("dark", "slate")):
        tab.page.emulate_media(color_scheme=system)
        tab.page.reload()
        expect(tab["body"]).to_have_attribute("data-md-color-scheme", scheme)
        assert tab["article p a"].first.evaluate(CONTRAST) >= 4.5
    tab["label[title='Switch to light']"].click()
    tab.page.reload()
    expect(tab["body"]).to_have_attribute("data-md-color-scheme", "default")


def search(tab, query):
    """Returns the anchors of the first three results."""
    tab[".md-search__input"].click()
    expect(tab[".md-search-result__meta"]).to_have_text("Type to start searching")
    tab[".md-search__input"].fill(query)
    tab[".md-search__input"].press("End")
    expect(tab[".md-search-result__meta"]).to_contain_text("matching document")
    return tab.page.evaluate(FIRST_HITS)


@pytest.mark.parametrize("name", ["live.Host", "live.Client", "Game", "words.Words"])
def test_a_class_is_the_first_hit_for_its_name(site, visit, name):
    tab = visit(site[0], WIDE)
    search(tab, name.split(".")[-1])
    tab[".md-search-result__link"].first.click()
    expect(tab[f"[id='spitcore.{name}']"]).to_be_in_viewport()


@pytest.mark.parametrize("query", ["round_ended", "seen_version", "heartbeat", "refusal"])
def test_no_search_result_is_longer_than_a_few_screens(site, visit, query):
    tab = visit(site[0], WIDE)
    search(tab, query)
    heights = "all => all.map((result) => result.offsetHeight)"
    assert max(tab[".md-search-result__link"].evaluate_all(heights)) < 1600


def test_the_schema_is_a_file_to_download(site, visit):
    tab = visit(site[0] + "formats/", WIDE)
    link = tab.page.get_by_role("link", name="Download the schema")
    assert link.evaluate("async (link) => (await fetch(link.href)).json()") == records.schema()


@pytest.mark.parametrize(
    ("query", "anchor"),
    [
        ("RefusalCode.TOO_LATE", "spitcore.RefusalCode.TOO_LATE"),
        ("spitcore.Played", "spitcore.Played"),
        ("round_ended", "spitcore.RoundEnded"),
        ("submit()", "spitcore.realtime.Referee.submit"),
        ("Game.apply", "spitcore.Game.apply"),
    ],
)
def test_a_name_is_among_its_own_first_three_hits(site, visit, query, anchor):
    assert f"#{anchor}" in search(visit(site[0], WIDE), query)


@pytest.mark.parametrize(
    ("query", "anchor"),
    [
        ("stacking", "stacking-matches"),
        ("stacking matches", "stacking-matches"),
        ("color", "alternating-colours"),
        ("alternating colours", "alternating-colours"),
        ("fewer than 15 cards", "fewer-than-15-cards-or-exactly-15"),
        ("four piles", "four-piles"),
        ("stress", "stress"),
    ],
)
def test_a_variant_is_found_by_its_everyday_name(site, visit, query, anchor):
    assert f"#{anchor}" in search(visit(site[0], WIDE), query)


def test_the_reference_shows_values_as_a_user_meets_them(site, visit):
    tab = visit(site[0] + "reference/events/", WIDE)

    def entry(name):
        return tab[f".doc-object:has(> [id='spitcore.{name}'])"]

    for name in ("Event", "SeenEvent"):
        for member in Event.__args__:
            expect(entry(name)).to_contain_text(member.__name__)
    expect(entry("RoundEnded")).to_contain_text("In JSON its type is round_ended.")
    tab.page.goto(site[0] + "reference/game/")
    expect(entry("Rules.NAMES")).to_contain_text("japanese_speed")
    expect(entry("Step")).to_contain_text("command")
    expect(entry("Step")).not_to_contain_text("default")


@pytest.mark.parametrize("page", ["", "notation/"])
def test_the_copy_button_gives_code_that_runs(site, visit, page):
    tab = visit(site[0] + page, WIDE, permissions=["clipboard-read", "clipboard-write"])
    tab[".highlight:has-text('import') button[data-clipboard-target]"].first.click()
    copied = tab.page.evaluate("navigator.clipboard.readText()")
    assert "from spitcore import" in copied
    subprocess.run([sys.executable, "-c", copied], check=True, capture_output=True)


def test_the_play_page_starts_from_the_docs(site, visit):
    tab = visit(site[0] + "play/")
    tab.page.get_by_role("link", name="Play against a bot").click()
    expect(tab["#start"]).to_be_visible(timeout=120_000)
    tab.page.get_by_role("link", name="Back to the spitcore docs").click()
    expect(tab.page).to_have_url(site[0] + "play/")
