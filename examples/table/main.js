// The page's state, and the messages that change it. `connection.js` comes from whoever hosts the
// page: a socket in examples/online, Python in a worker in examples/in_browser.

import { clearBoard, drawBoard } from "./board.js";
import { learnRanks } from "./cards.js";
import { connect } from "./connection.js";
import { byId, recall, remember, setText } from "./dom.js";
import { listen } from "./input.js";
import { SEATS } from "./layout.js";
import { acceptInvitation, forgetMatch, forgetPlace, isInvited, joinRequest, keepPlace, noteMatch } from "./links.js";
import { shake } from "./motion.js";
import { drawHelp, drawInvitation, showMatchEnd } from "./panels.js";
import { predict } from "./prediction.js";
import { introduction, offer, reopen, showDescription } from "./start.js";
import { drawPrompt, drawStatus, notify } from "./status.js";

const state = {
  joined: null,
  latest: null, // The host's updates, each laid over the last: only the first has `traits` and `fits`.
  captions: null,
  view: null, // The latest view, with the pending commands shown as if they had been accepted.
  pending: new Map(), // Commands that await their answers, by number.
  flipAt: null,
  clocks: [null, null], // When each seat forfeits, as far as this one is told.
  held: null, // The card that the player has picked up.
  hints: recall("hints") !== "false",
  hasCalled() {
    const sent = [...this.pending.values()].some((each) => each.type === "spit");
    return sent || this.flipAt !== null || this.view.table.called[SEATS.indexOf(this.view.seat)];
  },
};
let commandsSent = 0;

const isCutOff = () => !byId("lost").hidden;
const isCountingDown = () => state.flipAt !== null || state.clocks.some(Boolean);

function show(screen) {
  for (const main of document.querySelectorAll("main")) main.hidden = main.id !== screen;
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
}

function sitAt(joined) {
  Object.assign(state, { joined, latest: null, captions: null, view: null, held: null, pending: new Map() });
}

function showStart(problem = "") {
  sitAt(null);
  reopen(problem);
  show("start");
}

function join(request) {
  sitAt(null);
  send({ ...request, ...introduction() });
}

function redraw(events = []) {
  if (!state.latest || !state.captions) return;
  state.view = predict(state.latest.view, state.pending.values(), state.latest.fits);
  drawStatus(state);
  drawBoard(state, events);
}

function command(details) {
  if (isCutOff()) return;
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
    learnRanks(menu.ranks);
    offer(menu, send);
    if (joinRequest()) join(joinRequest());
    else showStart();
  },

  description: showDescription,

  joined(joined) {
    byId("rematch-note").hidden = !state.view?.table.outcome;
    sitAt(joined);
    if (isInvited()) return; // An invited player only looks in, until they have read the rules.
    keepPlace(joined);
    clearBoard();
    show("match");
    if (joined.invite) byId("share").showModal();
  },

  update(update) {
    if (!state.joined) return;
    if (isInvited() && !update.waiting) return join(acceptInvitation());
    if (state.view && update.view.table.phase !== state.view.table.phase) {
      state.held = null;
      notify("");
    }
    const after = (seconds) => (seconds === null ? null : performance.now() + seconds * 1000);
    state.latest = { ...state.latest, ...update };
    Object.assign(state, { flipAt: after(update.flip_in), clocks: update.clocks.map(after) });
    if (state.joined.invite && !update.waiting) {
      state.joined.invite = null;
      keepPlace(state.joined);
      byId("share").close();
    }
    if (update.reply?.refusal) {
      notify(update.reply.refusal.message);
      shake(state.pending.get(update.reply.id)?.card);
    }
    state.pending.delete(update.reply?.id);
    redraw(update.events);
  },

  captions(captions) {
    if (!state.joined) return;
    if (isInvited()) {
      drawInvitation(captions);
      return show("invitation");
    }
    state.captions = captions;
    noteMatch(state.joined, captions);
    drawHelp(captions);
    redraw();
    if (captions.outcome) showMatchEnd(state);
  },

  error({ code, message, id }) {
    if (code === "no_match") return; // A heartbeat's answer has crossed with leaving the match.
    const isTurnedAway = !state.joined || code === "no_such_match" || code === "full";
    state.pending.delete(id);
    if (code === "bad_token") {
      keepPlace({ match: joinRequest().match });
      join(joinRequest());
      notify(`${message}, so you are watching`);
    } else if (code === "store_failed" && state.joined) {
      join(joinRequest());
      notify(message);
    } else if (!isTurnedAway) {
      notify(message);
      redraw();
    } else {
      if (code === "no_such_match") forgetMatch();
      forgetPlace();
      showStart(code === "bad_request" ? "" : message); // A bad setting is told beside its field.
    }
  },
};

const send = connect({
  onMessage: (message) => handlers[message.type]?.(message),
  onProgress(text, fraction) {
    setText("progress-text", text);
    Object.assign(byId("progress"), { value: fraction, hidden: false });
    byId("retry").hidden = true;
  },
  onFailure(text) {
    sitAt(null);
    setText("progress-text", text);
    byId("progress").hidden = true;
    byId("retry").hidden = false;
    show("loading");
  },
  onLost() {
    byId("lost").hidden = false;
    state.pending.clear();
    redraw();
  },
});

listen(state, { command, redraw, toggleHints });
byId("hints").onclick = toggleHints;
byId("retry").onclick = () => location.reload();
byId("give-up").onclick = () => command({ type: "resign" });
byId("accept").onsubmit = (event) => {
  event.preventDefault();
  if (isInvited()) join(acceptInvitation());
};
byId("rematch").onclick = () => send({ type: "rematch" });
for (const button of document.querySelectorAll("[data-opens]")) {
  button.onclick = () => byId(button.dataset.opens).showModal();
}
for (const button of document.querySelectorAll("[data-leaves]")) {
  button.onclick = () => {
    if (isCutOff()) return;
    const cancel = Boolean(state.joined?.invite);
    if (cancel) forgetMatch();
    forgetPlace();
    send({ type: "leave", cancel });
  };
}
// The host answers `leave` with the menu, whose handler joins the match in the new address.
addEventListener("hashchange", () => send({ type: "leave" }));
new ResizeObserver(() => redraw()).observe(byId("board"));
setInterval(() => state.view && isCountingDown() && drawPrompt(state), 100);
