// The entry point of the web page. It holds the page's state, handles messages from the host, and
// sends the player's commands. The other modules each do one job:
//
// - start.js runs the start screen, and links.js handles URLs, seat tokens and invitations.
// - input.js turns taps, drags and keys into commands, and pause.js pauses a match against a bot.
// - board.js draws the board, using layout.js (positions), cards.js (faces) and motion.js
//   (animation).
// - status.js shows the score and prompts, and panels.js fills in the dialogs.
// - dom.js has helpers for the DOM and for storage.
//
// Each host serves two more things beside this folder. spitcore/ is the library's JavaScript client,
// which predicts plays, reconnects and retries. transport.js says how to reach the host: ../online
// uses a WebSocket, and ../in_browser runs Python in a Web Worker.

import { clearBoard, drawBoard } from "./board.js";
import { setRankLabels } from "./cards.js";
import { byId, recall, remember, setText } from "./dom.js";
import { attachInput } from "./input.js";
import { SEATS } from "./layout.js";
import {
  acceptInvitation,
  clearMatchUrl,
  forgetMatch,
  isInvited,
  joinRequest,
  linkTo,
  saveSeat,
  trackUnfinished,
} from "./links.js";
import { shake } from "./motion.js";
import { drawHelp, drawInvitation, showMatchEnd } from "./panels.js";
import { attachPause, canPause } from "./pause.js";
import { connect } from "./spitcore/index.js";
import { buildStartForm, playerDetails, refreshStartScreen, showDescription } from "./start.js";
import { drawPrompt, drawStatus, notify } from "./status.js";
import { transport } from "./transport.js";

const state = {
  joined: null, // The `joined` message for the current match.
  captions: null, // The latest `captions` message, which has the text to show.
  held: null, // The card that the player has picked up.
  isRematch: false, // Whether the player came to this match by pressing Rematch.
  waitsForPlayer: false, // Whether a match against a bot stays paused until the player resumes it.
  hints: recall("hints") !== "false",
  get client() {
    return connection.client;
  },
  // The view to draw. The captions come last on joining, so until then there is nothing to draw.
  get view() {
    return this.captions && this.client.view;
  },
  get latest() {
    return this.client.latest;
  },
  hasCalled() {
    const sent = this.client.unanswered.some((each) => each.type === "spit");
    return sent || this.latest.flip_in !== null || this.view.table.called[SEATS.indexOf(this.view.seat)];
  },
};

const send = (message) => connection.send(message);
const isDisconnected = () => !byId("lost").hidden;
const isCountingDown = () => state.client.countdownEnds !== null || SEATS.some((seat) => state.client.forfeitAt(seat));

function showScreen(screen) {
  for (const main of document.querySelectorAll("main")) main.hidden = main.id !== screen;
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
}

function resetMatch(joined) {
  Object.assign(state, { joined, captions: null, held: null });
}

function showStart(problem = "") {
  connection.forgetMatch();
  resetMatch(null);
  refreshStartScreen(problem);
  showScreen("start");
}

function join(request) {
  resetMatch(null);
  send({ ...request, ...playerDetails(), paused: true });
}

// The request is remembered until it is answered, so that it can be repeated after a reconnect.
const rematchKey = ({ match, seat }) => `${match}:${seat}:wants-rematch`;

function askForRematch() {
  remember(rematchKey(state.joined), "true");
  send({ type: "rematch" });
}

function stopAskingForRematch() {
  if (state.joined && recall(rematchKey(state.joined))) remember(rematchKey(state.joined), "");
}

function helpStatus() {
  if (canPause(state)) return "The match is paused while you read.";
  return state.view.table.outcome || state.latest.waiting ? "" : "The match goes on while you read.";
}

function redraw(events = []) {
  if (!state.view) return;
  drawStatus(state);
  drawBoard(state, events);
}

function sendCommand(command) {
  if (!isDisconnected()) connection.give(command);
}

function toggleHints() {
  state.hints = !state.hints;
  remember("hints", String(state.hints));
  redraw();
}

// Handles whatever the library's client has to report.
function onChange({ events, answered, refusal }) {
  if (!connection.connected) {
    byId("lost").hidden = false;
    return;
  }
  if (refusal?.type === "error") return handlers.error(refusal);
  if (!state.joined) return;
  const { waiting, view } = state.latest;
  if (isInvited() && !waiting) return join(acceptInvitation());
  if (state.view && view.table.phase !== byId("match").dataset.phase) {
    state.held = null;
    if (view.table.phase === "play") notify("");
  }
  if (!state.captions) state.waitsForPlayer = state.latest.paused;
  if (state.joined.invite && !waiting) {
    state.joined.invite = null;
    saveSeat(state.joined);
    byId("share").close();
  }
  if (refusal) {
    notify(refusal.message);
    shake(answered.card);
  }
  redraw(events);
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
    state.isRematch = Boolean(state.joined);
    stopAskingForRematch();
    resetMatch(joined);
    // An invited player is a spectator until they have seen the rules and accepted.
    if (isInvited()) return;
    saveSeat(joined);
    clearBoard();
    showScreen("match");
    if (joined.invite) byId("share").showModal();
  },

  captions(captions) {
    if (!state.joined) return;
    if (isInvited()) {
      drawInvitation(captions);
      return showScreen("invitation");
    }
    if (!state.captions && recall(rematchKey(state.joined))) askForRematch();
    state.captions = captions;
    trackUnfinished(state.joined, captions);
    redraw();
    if (captions.outcome) showMatchEnd(state);
  },

  error({ code, message }) {
    // This happens when a heartbeat reply arrives just after the player has left the match.
    if (code === "no_match") return;
    stopAskingForRematch();
    const cannotStayInMatch = !state.joined || code === "no_such_match" || code === "full";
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

function onProgress(text, fraction) {
  setText("progress-text", text);
  Object.assign(byId("progress"), { value: fraction, hidden: false });
  byId("retry").hidden = true;
}

function onFailure(text) {
  resetMatch(null);
  setText("progress-text", text);
  byId("progress").hidden = true;
  byId("retry").hidden = false;
  showScreen("loading");
}

const connection = connect("socket", {
  ...transport({ onProgress, onFailure }),
  onChange,
  onMessage: (message) => handlers[message.type]?.(message),
});

const { togglePause, pauseForDialog } = attachPause(state, send);
attachInput(state, { sendCommand, redraw, toggleHints, togglePause });
byId("hints").onclick = toggleHints;
byId("retry").onclick = () => location.reload();
byId("give-up").onclick = () => sendCommand({ type: "resign" });
byId("accept").onsubmit = (event) => {
  event.preventDefault();
  if (isInvited()) join(acceptInvitation());
};
byId("rematch").onclick = askForRematch;
byId("watch-rematch").onclick = () => location.assign(linkTo({ match: state.captions.rematch }));
byId("result-button").onclick = () => showMatchEnd(state);
for (const button of document.querySelectorAll("[data-opens]")) {
  button.onclick = () => {
    if (state.view) {
      // A dialog returns the focus when it closes, and Space would then press this button again.
      button.blur();
      pauseForDialog();
      drawHelp(state.captions, { canPause: canPause(state), status: helpStatus() });
    }
    byId(button.dataset.opens).showModal();
  };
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
document.addEventListener("visibilitychange", () => redraw());
new ResizeObserver(() => redraw()).observe(byId("board"));
setInterval(() => state.view && isCountingDown() && drawPrompt(state), 100);
