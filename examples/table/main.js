// The entry point of the web page. It holds the page's state, handles messages from the host, and
// sends the player's commands. The other modules each do one job:
//
// - start.js runs the start screen, and links.js handles URLs, seat tokens and invitations.
// - input.js turns taps, drags and keys into commands.
// - prediction.js applies those commands to the view before the host has replied.
// - board.js draws the board, using layout.js (positions), cards.js (faces) and motion.js
//   (animation).
// - status.js shows the score and prompts, and panels.js fills in the dialogs.
// - dom.js has helpers for the DOM and for storage.
//
// connection.js is not in this folder. ../online supplies one that uses a WebSocket, and
// ../in_browser supplies one that runs Python in a Web Worker.

import { clearBoard, drawBoard } from "./board.js";
import { setRankLabels } from "./cards.js";
import { connect } from "./connection.js";
import { byId, recall, remember, setText } from "./dom.js";
import { attachInput } from "./input.js";
import { SEATS } from "./layout.js";
import {
  acceptInvitation,
  clearMatchUrl,
  forgetMatch,
  isInvited,
  joinRequest,
  saveSeat,
  trackUnfinished,
} from "./links.js";
import { shake } from "./motion.js";
import { drawHelp, drawInvitation, showMatchEnd } from "./panels.js";
import { predict } from "./prediction.js";
import { buildStartForm, playerDetails, refreshStartScreen, showDescription } from "./start.js";
import { drawPrompt, drawStatus, notify } from "./status.js";

const state = {
  joined: null, // The `joined` message for the current match.
  latest: null, // All updates merged, because only the first has `traits` and `fits`.
  captions: null, // The latest `captions` message, which has the text to show.
  view: null, // The latest view, with the pending commands applied optimistically.
  pending: new Map(), // The commands that the host has not replied to yet, by ID.
  flipAt: null, // When the countdown to the flip ends, on the `performance.now()` clock.
  clocks: [null, null], // When each seat will forfeit, if the host has told this client.
  held: null, // The card that the player has picked up.
  hints: recall("hints") !== "false",
  hasCalled() {
    const sent = [...this.pending.values()].some((each) => each.type === "spit");
    return sent || this.flipAt !== null || this.view.table.called[SEATS.indexOf(this.view.seat)];
  },
};
let commandsSent = 0;

const isDisconnected = () => !byId("lost").hidden;
const isCountingDown = () => state.flipAt !== null || state.clocks.some(Boolean);

function showScreen(screen) {
  for (const main of document.querySelectorAll("main")) main.hidden = main.id !== screen;
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
}

function resetMatch(joined) {
  Object.assign(state, { joined, latest: null, captions: null, view: null, held: null, pending: new Map() });
}

function showStart(problem = "") {
  resetMatch(null);
  refreshStartScreen(problem);
  showScreen("start");
}

function join(request) {
  resetMatch(null);
  send({ ...request, ...playerDetails() });
}

function redraw(events = []) {
  if (!state.latest || !state.captions) return;
  state.view = predict(state.latest.view, state.pending.values(), state.latest.fits);
  drawStatus(state);
  drawBoard(state, events);
}

function sendCommand(details) {
  if (isDisconnected()) return;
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
  // The host sends the menu on every new connection, so this also rejoins after a reconnect.
  menu(menu) {
    byId("lost").hidden = true;
    setRankLabels(menu.ranks);
    buildStartForm(menu, send);
    if (joinRequest()) join(joinRequest());
    else showStart();
  },

  description: showDescription,

  joined(joined) {
    byId("rematch-note").hidden = !state.view?.table.outcome;
    resetMatch(joined);
    // An invited player is a spectator until they have seen the rules and accepted.
    if (isInvited()) return;
    saveSeat(joined);
    clearBoard();
    showScreen("match");
    if (joined.invite) byId("share").showModal();
  },

  update(update) {
    if (!state.joined) return;
    if (isInvited() && !update.waiting) return join(acceptInvitation());
    if (state.view && update.view.table.phase !== state.view.table.phase) {
      state.held = null;
      notify("");
    }
    const deadlineIn = (seconds) => (seconds === null ? null : performance.now() + seconds * 1000);
    state.latest = { ...state.latest, ...update };
    Object.assign(state, { flipAt: deadlineIn(update.flip_in), clocks: update.clocks.map(deadlineIn) });
    if (state.joined.invite && !update.waiting) {
      state.joined.invite = null;
      saveSeat(state.joined);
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
      return showScreen("invitation");
    }
    state.captions = captions;
    trackUnfinished(state.joined, captions);
    drawHelp(captions);
    redraw();
    if (captions.outcome) showMatchEnd(state);
  },

  error({ code, message, id }) {
    // This happens when a heartbeat reply arrives just after the player has left the match.
    if (code === "no_match") return;
    const cannotStayInMatch = !state.joined || code === "no_such_match" || code === "full";
    state.pending.delete(id);
    if (code === "bad_token") {
      saveSeat({ match: joinRequest().match });
      join(joinRequest());
      notify(`${message}, so you are watching`);
    } else if (code === "store_failed" && state.joined) {
      join(joinRequest());
      notify(message);
    } else if (!cannotStayInMatch) {
      notify(message);
      redraw();
    } else {
      if (code === "no_such_match") forgetMatch();
      clearMatchUrl();
      // The form already shows the error for an invalid setting.
      showStart(code === "bad_request" ? "" : message);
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
    resetMatch(null);
    setText("progress-text", text);
    byId("progress").hidden = true;
    byId("retry").hidden = false;
    showScreen("loading");
  },
  onLost() {
    byId("lost").hidden = false;
    state.pending.clear();
    redraw();
  },
});

attachInput(state, { sendCommand, redraw, toggleHints });
byId("hints").onclick = toggleHints;
byId("retry").onclick = () => location.reload();
byId("give-up").onclick = () => sendCommand({ type: "resign" });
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
    if (isDisconnected()) return;
    const cancel = Boolean(state.joined?.invite);
    if (cancel) forgetMatch();
    clearMatchUrl();
    send({ type: "leave", cancel });
  };
}
// The host replies to `leave` with the menu, and the menu's handler joins the match in the new URL.
addEventListener("hashchange", () => send({ type: "leave" }));
new ResizeObserver(() => redraw()).observe(byId("board"));
setInterval(() => state.view && isCountingDown() && drawPrompt(state), 100);
