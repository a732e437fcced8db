// The entry point of the web page. It shows the screen that suits the lobby's state, and passes the
// player's actions to the lobby. The other modules each do one job:
//
// - start.js runs the start screen, and unfinished.js lists the matches to go back to.
// - input.js turns taps, drags and keys into commands, and pause.js pauses a match against a bot.
// - board.js draws the board, using layout.js (positions), cards.js (faces) and motion.js
//   (animation).
// - status.js shows the score and prompts, and panels.js fills in the dialogs.
// - dom.js has helpers for the DOM and for storage, and transport.js says how to reach the server.
//
// js/ is spitcore's JavaScript client, which the server provides.

import { clearBoard, drawBoard } from "./board.js";
import { setRankLabels } from "./cards.js";
import { byId, recall, remember, setText } from "./dom.js";
import { attachInput } from "./input.js";
import { openLobby } from "./js/index.js";
import { SEATS } from "./layout.js";
import { shake } from "./motion.js";
import { drawHelp, drawInvitation, drawLinks, rematchNote, showMatchEnd } from "./panels.js";
import { attachPause, canPause } from "./pause.js";
import { buildStartForm, refreshStartScreen, showDescription } from "./start.js";
import { drawPrompt, drawStatus, isConnected, notify } from "./status.js";
import { transport } from "./transport.js";
import { forgetMatch, trackUnfinished } from "./unfinished.js";

const state = {
  held: null, // The card that the player has picked up.
  blockedAt: -Infinity, // When both players last became stuck, on the clock `performance.now()`.
  waitsForPlayer: false, // Whether a match against a bot stays paused until the player resumes it.
  hints: recall("hints") !== "false",
  get match() {
    return lobby.state.match?.isInvited ? null : lobby.state.match;
  },
  get client() {
    return lobby.client;
  },
  get view() {
    return this.match?.view;
  },
  get latest() {
    return this.match.latest;
  },
  get captions() {
    return this.match.captions;
  },
};

// The lobby's previous state, and the match that the address named then.
let before = {};
let addressed = null;

const isCountingDown = () => state.client.countdownEnds !== null || SEATS.some((seat) => state.client.forfeitAt(seat));

function showScreen(screen) {
  for (const main of document.querySelectorAll("main")) main.hidden = main.id !== screen;
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
}

function helpStatus() {
  if (canPause(state)) return "The match is paused while you read.";
  return state.view.table.outcome || state.latest.waiting ? "" : "The match goes on while you read.";
}

function redraw(news) {
  if (!state.view) return;
  drawStatus(state);
  drawBoard(state, news);
}

function sendCommand(command) {
  if (isConnected(state)) lobby.give(command);
}

function toggleHints() {
  state.hints = !state.hints;
  remember("hints", String(state.hints));
  redraw();
}

function onChange(news) {
  const now = lobby.state;
  const { connected, menu, description, match, isJoining, error } = now;
  const previous = before;
  before = now;
  byId("lost").hidden = connected || !menu;
  if (!menu) return error && onFailure(error.message);
  setRankLabels(menu.ranks);
  buildStartForm(menu, lobby);
  byId("share-button").hidden = !menu.friends;
  if (description !== previous.description && description && !match) showDescription(description);
  if (news.refusal?.code === "bad_token") notify(`${news.refusal.message}, so you are watching`);
  else if (news.refusal && match) notify(news.refusal.message);
  if (error?.code === "no_such_match") forgetMatch(addressed);
  addressed = new URLSearchParams(location.hash.slice(1)).get("match");

  if (match?.isInvited) {
    drawInvitation(match.captions);
    showScreen("invitation");
  } else if (match) {
    showMatch(match, previous.match, news);
  } else if (!isJoining && (byId("start").hidden || previous.isJoining || !previous.connected)) {
    // The form already shows the error for an invalid setting.
    refreshStartScreen(error && error.code !== "bad_request" ? error.message : "");
    showScreen("start");
  }
}

function showMatch(match, previous, news) {
  const { phase } = match.view.table;
  if (match.id !== previous?.id || previous.isInvited) {
    clearBoard();
    showScreen("match");
    if (match.invitation) byId("share").showModal();
  } else if (phase !== previous.view.table.phase && phase === "play") {
    notify("");
  }
  if (phase !== previous?.view.table.phase) state.held = null;
  if (news.events.some(({ type }) => type === "blocked")) state.blockedAt = performance.now();
  if (previous?.invitation && !match.invitation) byId("share").close();
  // Only a welcome has a key, so this is a pause that the player has come back to.
  if (!previous || match.latest.match_key) state.waitsForPlayer = match.latest.paused;
  if (news.refusal && news.answered) shake(news.answered.card);
  drawLinks(match);
  setText("rematch-offer", rematchNote(match));
  redraw(news);
  if (match.captions === previous?.captions) return;
  trackUnfinished(match, lobby.state.menu.friends);
  if (match.captions.outcome) showMatchEnd(state);
}

function onProgress(text, fraction) {
  setText("progress-text", text);
  Object.assign(byId("progress"), { value: fraction, hidden: false });
  byId("retry").hidden = true;
}

function onFailure(text) {
  setText("progress-text", text);
  byId("progress").hidden = true;
  byId("retry").hidden = false;
  showScreen("loading");
}

const lobby = openLobby("socket", {
  ...transport({ onProgress, onFailure }),
  name: recall("name"),
  confirmInvitations: true,
  pauseOnJoin: true,
  onChange,
});

const { togglePause, pauseForDialog } = attachPause(state, lobby, isConnected);
attachInput(state, { sendCommand, redraw, toggleHints, togglePause });
byId("hints").onclick = toggleHints;
byId("retry").onclick = () => location.reload();
byId("give-up").onclick = () => sendCommand({ type: "resign" });
byId("accept").onsubmit = (event) => {
  event.preventDefault();
  lobby.accept();
};
byId("rematch").onclick = () => lobby.rematch();
byId("result-button").onclick = () => showMatchEnd(state);
for (const input of document.querySelectorAll("[name=player]")) {
  input.value = lobby.name ?? "";
  input.oninput = () => remember("name", (lobby.name = input.value));
}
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
    if (!isConnected(state)) return;
    if (state.view.seat) forgetMatch(state.match.id);
    lobby.leave();
  };
}
document.addEventListener("visibilitychange", () => redraw());
new ResizeObserver(() => redraw()).observe(byId("board"));
setInterval(() => state.view && isCountingDown() && drawPrompt(state), 100);
