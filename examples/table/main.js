// The page's state, and the messages that change it. `connection.js` comes from whoever hosts the
// page: a socket in examples/online, Python in a worker in examples/in_browser.

import { clearBoard, drawBoard } from "./board.js";
import { connect } from "./connection.js";
import { byId, recall, remember, setText } from "./dom.js";
import { listen } from "./input.js";
import { SEATS } from "./layout.js";
import { forgetPlace, joinRequest, keepPlace } from "./links.js";
import { shake } from "./motion.js";
import { offer } from "./start.js";
import { drawPrompt, drawStatus, notify, showMatchEnd } from "./status.js";

const state = {
  joined: null,
  view: null,
  traits: null,
  usefulMoves: [],
  present: [true, true],
  flipAt: null,
  clocks: [null, null], // When each seat forfeits, as far as this one is told.
  held: null, // The card that the player has picked up.
  pending: new Map(), // Commands that await their verdicts, by number.
  hints: recall("hints") !== "false",
  hasCalled() {
    const sent = [...this.pending.values()].some((each) => each.type === "spit");
    return sent || this.flipAt !== null || this.view.table.called[SEATS.indexOf(this.view.seat)];
  },
};
let commandsSent = 0;

function show(screen) {
  for (const main of document.querySelectorAll("main")) main.hidden = main.id !== screen;
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
}

function showStart(problem = "") {
  state.joined = state.view = null;
  setText("setup-error", problem);
  show("start");
}

function redraw(events = []) {
  if (!state.view) return;
  drawStatus(state);
  drawBoard(state, events);
}

function command(details) {
  const isOnItsWay = [...state.pending.values()].some((each) => each.card && each.card === details.card);
  if (isOnItsWay || !byId("lost").hidden) return;
  const full = { ...details, seat: state.view.seat };
  state.pending.set(++commandsSent, full);
  send({ type: "command", id: commandsSent, seen_version: state.view.version, command: full });
  redraw();
}

function toggleHints() {
  state.hints = !state.hints;
  remember("hints", String(state.hints));
  redraw();
}

const handlers = {
  // Every connection opens with the menu, so this is also how the page gets its seat back.
  menu(menu) {
    byId("lost").hidden = true;
    offer(menu, (rules, bot) => send({ type: "create", rules, bot }));
    const request = menu.friends && joinRequest();
    if (request) send(request);
    else showStart();
  },

  joined(joined) {
    Object.assign(state, { joined, view: null, held: null, pending: new Map() });
    keepPlace(joined);
    clearBoard();
    show("match");
    if (joined.invite) byId("share").showModal();
  },

  update({ view, events, reply, present, flip_in, clocks, traits, useful_moves }) {
    if (!state.joined) return;
    const hasJustEnded = view.table.outcome && !state.view?.table.outcome;
    if (view.table.phase !== state.view?.table.phase && state.view) {
      state.held = null;
      notify("");
    }
    const after = (seconds) => (seconds === null ? null : performance.now() + seconds * 1000);
    Object.assign(state, { view, present, flipAt: after(flip_in), clocks: clocks.map(after) });
    Object.assign(state, { traits: traits ?? state.traits, usefulMoves: useful_moves });
    if (state.joined.invite && present.every(Boolean)) {
      state.joined.invite = null;
      keepPlace(state.joined);
      byId("share").close();
    }
    if (reply) {
      notify(reply.refusal?.message ?? "");
      if (reply.refusal) shake(state.pending.get(reply.id)?.card);
      state.pending.delete(reply.id);
    }
    redraw(events);
    if (hasJustEnded) showMatchEnd(state);
  },

  error({ code, message }) {
    state.pending.clear();
    if (code === "bad_token") {
      send({ ...joinRequest(), token: null });
      notify(`${message}, so you are watching`);
    } else if (code === "store_failed" && state.joined) {
      state.joined = state.view = null;
      send(joinRequest());
      notify(message);
    } else if (state.joined && code !== "no_such_match" && code !== "full") {
      notify(message);
      redraw();
    } else {
      forgetPlace();
      showStart(message.replace(/^\$\S*: /, "")); // A path into the JSON means nothing to a player.
    }
  },
};

const send = connect({
  onMessage: (message) => handlers[message.type]?.(message),
  onProgress(text, fraction) {
    setText("progress-text", text);
    byId("progress").value = fraction;
  },
  onLost(text) {
    setText("lost", text);
    byId("lost").hidden = false;
  },
});

listen(state, { command, redraw, toggleHints });
byId("hints").onclick = toggleHints;
byId("give-up").onclick = () => command({ type: "resign" });
for (const button of document.querySelectorAll("[data-opens]")) {
  button.onclick = () => byId(button.dataset.opens).showModal();
}
for (const button of document.querySelectorAll("[data-leaves]")) {
  button.onclick = () => {
    forgetPlace();
    send({ type: "leave" });
  };
}
addEventListener("hashchange", () => location.reload());
new ResizeObserver(() => redraw()).observe(byId("board"));
setInterval(() => state.view && (state.flipAt ?? state.clocks.find(Boolean)) && drawPrompt(state), 100);
