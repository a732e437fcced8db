// Shows the text around the board: the score, the prompt, notices and the last round's result. It
// also shows or hides the header's buttons. main.js calls `drawStatus` on each redraw, and
// `drawPrompt` repeatedly during a countdown.

import { byId, element, nameElement, setText } from "./dom.js";
import { SEATS, nearFirst } from "./layout.js";
import { canPause } from "./pause.js";

const FORFEIT_WARNING_SECONDS = 20; // Warn the player this long before they forfeit.
const IDLE_SECONDS = 5; // Show an opponent's clock once the player has waited this long for them.
const CALLS = ["call", "move_or_call"];
const HINTS = ["play", "move", "stuck", "slap_pair"];
const LOUD = ["paused", "choose_pile", "choose_card", "slap", "slap_pair"];
const TITLE = document.title;
let noticeTimer;

// U+FE0E stops phones from showing a suit as an emoji.
const plainSuits = (text) => text.replace(/[♣♦♥♠]/g, "$&\uFE0E");

// Returns whether the server can be reached, and tells the player if it cannot.
export function isConnected({ match }) {
  if (!match.connected) notify("That has to wait until the connection is back");
  return match.connected;
}

// Shows a notice for a short time. An empty string clears it.
export function notify(text) {
  setText("notice", plainSuits(text));
  clearTimeout(noticeTimer);
  if (text) noticeTimer = setTimeout(() => notify(""), 2500);
}

const cardsHeld = ({ piles, spit, draw }) =>
  piles.reduce((sum, pile) => sum + pile.down.length + pile.up.length, spit.length + draw.length);

const secondsUntil = (time) => Math.max(time - performance.now() / 1000, 0);

// Returns the whole seconds until a seat forfeits, or null if its clock is not running. Without a
// connection, the page cannot know.
function secondsLeft(seat, { client, match }) {
  const time = seat && match.connected ? client.forfeitAt(seat) : null;
  return time === null ? null : Math.ceil(secondsUntil(time));
}

// Returns the seats that the reader has been kept waiting by.
function idleSeats(state) {
  const { view, latest } = state;
  if (secondsLeft(view.seat, state) !== null) return [];
  return [0, 1].filter((seat) => {
    const left = secondsLeft(SEATS[seat], state);
    return left !== null && left <= Math.max(latest.clocks[seat] - IDLE_SECONDS, FORFEIT_WARNING_SECONDS);
  });
}

// Shows how long a disconnected or idle player has left. This does not replace the prompt, because
// the other player may still be able to play.
function drawAbsence(state) {
  const { view, latest, captions } = state;
  const away = latest.present.indexOf(false);
  const seats = away < 0 ? idleSeats(state) : [away];
  const left = Math.min(...seats.map((seat) => secondsLeft(SEATS[seat], state) ?? Infinity));
  byId("absence").hidden = left === Infinity;
  if (left === Infinity) return;
  const [seat] = seats;
  const [who, wins] =
    seats.length > 1
      ? ["Both players are", "The match ends"]
      : [`${captions.names[seat]} is`, view.seat ? "You win" : `${captions.names[1 - seat]} wins`];
  const [status, remedy] = away < 0 ? ["idle", "play on"] : ["away", "come back"];
  setText("absence", `${who} ${status}. ${captions.begun ? wins : "The match is called off"} in ${left} s, unless they ${remedy}.`);
}

function drawScore({ view, client, latest, captions }) {
  const { table } = view;
  const { points_to_win: target, counts_rounds: countsRounds, has_hands: hasHands } = client.traits;
  nearFirst(view).forEach((seat, far) => {
    const chip = byId(far ? "far-score" : "near-score");
    const score = [
      target && `${countsRounds ? "Rounds" : "Points"} ${table.scores[seat]}/${target}`,
      !hasHands && `Cards ${cardsHeld(table.sides[seat])}`,
    ];
    chip.replaceChildren(nameElement(captions.names[seat]), " ", element("span", {}, score.filter(Boolean).join(" · ")));
    chip.classList.toggle("called", table.called[seat] || latest.flip_in !== null);
  });
  setText("round", `Round ${table.round}`);
}

function promptFor(state) {
  const { view, match, captions } = state;
  const { status, prompt, countdownEnds } = match;
  const left = secondsLeft(view.seat, state);
  if (status === "countdown") return `${Math.min(Math.max(Math.ceil(secondsUntil(countdownEnds) / 0.3), 1), 9)}`;
  if (status === "waiting" && !view.seat) return "You are watching. To play, ask for the invitation link.";
  if (left !== null && left <= FORFEIT_WARNING_SECONDS) return `Act within ${left} s, or ${captions.begun ? "forfeit" : "the match is called off"}`;
  if (state.held && !state.held.at) return "Put it where? An arrow, a number, or Esc";
  return state.hints || !HINTS.includes(status) ? prompt : "";
}

export function drawPrompt(state) {
  const { status, prompt } = state.match;
  const text = promptFor(state);
  drawAbsence(state);
  setText("prompt", plainSuits(text));
  byId("prompt").classList.toggle("loud", status === "countdown" || (text === prompt && LOUD.includes(status)));
  byId("spit").hidden = !CALLS.includes(status);
}

// Says in the title of a hidden tab that the other player is waiting.
function drawTitle({ view, match, latest, captions }) {
  const opponent = 1 - SEATS.indexOf(view.seat);
  const isOffered = captions.rematch_by && captions.rematch_by !== view.seat;
  const isHere = view.seat && !match.bot && !view.table.outcome && latest.present[opponent];
  const news = isHere ? `${captions.names[opponent]} is here` : isOffered ? "Rematch?" : "";
  document.title = document.hidden && news ? `${news} · ${TITLE}` : TITLE;
}

export function drawStatus(state) {
  const { view, latest, captions, match: { status } } = state;
  const { phase, outcome, centre } = view.table;
  const isPlaying = Boolean(view.seat) && !outcome;
  byId("hints").hidden = !isPlaying;
  byId("hints").setAttribute("aria-pressed", state.hints);
  byId("pause").hidden = !canPause(state);
  byId("pause").setAttribute("aria-pressed", status === "paused");
  byId("resume").hidden = !canPause(state) || status !== "paused";
  byId("result-button").hidden = !captions.outcome;
  // Before the first flip, leaving an opponent who is away calls the match off, and is no loss.
  const isDeserted = isPlaying && !captions.begun && !latest.waiting && latest.present.includes(false);
  byId("resign-button").hidden = !isPlaying || latest.waiting || isDeserted;
  setText("leave-button", isDeserted ? "Leave" : "New match");
  byId("leave-button").hidden = !byId("resign-button").hidden;
  const summary = ["called", "countdown", "over"].includes(status) ? null : captions.round;
  const endgame = status === "countdown" || centre.flat().length ? null : captions.endgame;
  byId("round-end").hidden = !summary && !endgame;
  setText("round-text", summary ?? "");
  setText("endgame", endgame ?? "");
  Object.assign(byId("match").dataset, { phase, status, version: view.version });
  drawTitle(state);
  drawScore(state);
  drawPrompt(state);
}
