"""One person at the table page, who acts only through mouse, touch and keyboard."""

import json
import time
from urllib.parse import urlsplit

from playwright.sync_api import expect

from spitcore import Card, Move, Play, Slap, Spit, records
from tests.server.harness import PATIENCE

DESKTOP = {"viewport": {"width": 1000, "height": 700}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
NARROW = {**PHONE, "viewport": {"width": 320, "height": 500}}
SHORT = {**PHONE, "viewport": {"width": 667, "height": 320}}
TINY = {**PHONE, "viewport": {"width": 568, "height": 260}}
JUST_BLOCKED = 0.51  # Seconds after a block in which a tap chooses no flip.
DOUBLE_TAP = 0.36  # Seconds within which the page takes two taps on a pile for one.

# Keeps every text that the page is sent, by socket or by worker, and every word on its progress.
RECORDER = """
window.received = [];
window.progressSeen = [];
for (const name of ["WebSocket", "Worker"]) {
  window[name] = class extends window[name] {
    constructor(...given) {
      super(...given);
      this.addEventListener("message", ({ data }) => {
        if (typeof data === "string") received.push(data);
      });
    }
  };
}
new MutationObserver(() => {
  const bar = document.getElementById("progress");
  const text = document.getElementById("progress-text")?.textContent;
  if (text && text !== progressSeen.at(-1)?.[0]) progressSeen.push([text, bar.value]);
}).observe(document, { subtree: true, childList: true });
"""
LOSE_THE_NEXT_COMMAND = """() => {
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (text) {
    if (JSON.parse(text).type !== "command") return send.call(this, text);
    WebSocket.prototype.send = send;
    this.close();
  };
}"""
LATEST_UPDATE = "received.findLast((text) => JSON.parse(text).type === 'update')"
# A headless browser has no hidden tabs, so this does what a browser does when it hides one.
SET_HIDDEN = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
ARROWS = ("ArrowLeft", "ArrowRight")


class Tab:
    def __init__(self, context, url):
        self.problems = []
        self.requests = []
        self._last_tap = None, 0
        self._host = urlsplit(url).netloc
        context.set_default_timeout(PATIENCE * 1000)
        context.add_init_script(RECORDER)
        context.on("request", self._note_request)
        self.page = context.new_page()
        self.page.on("console", self._note_console)
        self.page.on("pageerror", lambda error: self.problems.append(str(error)))
        self.page.goto(url)

    def __getitem__(self, selector):
        return self.page.locator(selector)

    @property
    def received(self):
        return self.page.evaluate("received")

    @property
    def view(self):
        expect(self["#match[data-version]"]).to_be_visible()
        return records.decode_view(self.update["view"])

    @property
    def update(self):
        return json.loads(self.page.evaluate(LATEST_UPDATE))

    def set_hidden(self, hidden):
        self.page.evaluate(SET_HIDDEN, hidden)

    def choose(self, rules, **house_rules):
        self[f"[name=rules][value={rules}]"].check()
        if not self["#house-rules"].is_visible():
            self["#setup summary"].click()
        for name, value in house_rules.items():
            if name == "rounds_to_win":
                self[f"[name={name}][value='{value}']"].check()
            elif isinstance(value, bool):
                self[f"[name={name}]"].set_checked(value)
            else:
                self[f"[name={name}]"].fill(str(value))

    def start(self, rules, bot, **house_rules):
        self.choose(rules, **house_rules)
        self[f"[name=bot][value='{bot}']"].check()
        self["#deal"].click()

    def invitation(self):
        expect(self["#share"]).to_be_visible()
        return self["#invite-link"].input_value()

    def accept(self):
        self["#invitation button"].click()
        return self

    def resign(self):
        self["#resign-button"].click()
        self["#give-up"].click()
        expect(self["#match-end"]).to_be_visible()

    def expect_top(self, place, words):
        expect(self[f"#{place}[aria-label*=': {words}']"]).to_be_visible()

    def wait_past(self, version):
        shown = "Number(document.getElementById('match').dataset.version)"
        self.page.wait_for_function(f"() => {shown} > {version}", polling=10)

    def middle_of(self, selector):
        box = self[selector].bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap(self, selector):
        if self._last_tap[0] == selector:
            time.sleep(max(self._last_tap[1] + DOUBLE_TAP - time.monotonic(), 0))
        self.page.touchscreen.tap(*self.middle_of(selector))
        if selector.startswith("#pile"):  # A tap elsewhere does not reset the page's timer.
            self._last_tap = selector, time.monotonic()

    def slide(self, start, *points):
        """A finger goes down, through the points, and up."""
        devtools = self.page.context.new_cdp_session(self.page)
        touches = [("touchStart", [start]), *(("touchMove", [p]) for p in points), ("touchEnd", [])]
        for kind, where in touches:
            places = [{"x": x, "y": y} for x, y in where]
            devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": places})

    def drag(self, source, target):
        start, end = self.middle_of(source), self.middle_of(target)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=2)
        self.page.mouse.up()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def give_by_keyboard(self, command, view):
        _wait_to_choose_a_flip(command)
        match command:
            case Spit(card=Card()):
                self.press(f"Digit{_pile(command, view) + 1}")
            case Spit(centre=None):
                self.press("Space")
            case Spit() | Slap():
                self.press(ARROWS[command.centre])
            case Play():
                self.press(f"Shift+Digit{_pile(command, view) + 1}", ARROWS[command.centre])
            case Move():
                self.press(f"Shift+Digit{_pile(command, view) + 1}", f"Digit{command.to + 1}")

    def give_by_touch(self, command, view):
        _wait_to_choose_a_flip(command)
        match command:
            case Spit(card=Card()):
                self.tap(f"#pile-{command.seat}-{_pile(command, view)}")
            case Spit(centre=None):
                self.tap("#spit")
            case Spit() | Slap():
                self.tap(f"#centre-{command.centre}")
            case Play() | Move():
                self.tap(f"#pile-{command.seat}-{_pile(command, view)}")

    def cards_shown(self):
        return set(self["#cards [data-card]"].evaluate_all("all => all.map(c => c.dataset.card)"))

    def _note_console(self, message):
        if message.type in ("error", "warning"):
            self.problems.append(message.text)

    def _note_request(self, request):
        self.requests.append(request.url)
        if urlsplit(request.url).netloc != self._host:
            self.problems.append(f"an outside request: {request.url}")


def _wait_to_choose_a_flip(command):
    if isinstance(command, Spit) and command != Spit(command.seat):
        time.sleep(JUST_BLOCKED)


def _pile(command, view):
    return view.table.sides[command.seat].tops.index(command.card)


def seat_both(server, visit, game, names=("Ann", "Bo"), device=DESKTOP, **options):
    """Starts the server with a known game, and returns a tab for each seat."""
    match, tokens = server.prepare(game, names)
    server.start()
    tabs = [visit(seat_link(server, match, token), device, **options) for token in tokens]
    for tab in tabs:
        expect(tab["#pile-A-0"]).to_be_visible()
        expect(tab["#absence"]).to_be_hidden()
    return tabs


def seat_link(server, match, token):
    """The page presents whatever token an invitation carries, so this takes either seat."""
    return f"{server.url}#match={match}&invite={token}"
