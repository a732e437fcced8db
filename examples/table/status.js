// Shows the text around the board: the score, the prompt, notices and the last round's result. It
// also shows or hides the header's buttons. main.js calls `drawStatus` on each redraw, and
// `drawPrompt` repeatedly during a countdown.

import { byId, element, setText } from "./dom.js";
import { SEATS, nearFirst } from "./layout.js";

const FORFEIT_WARNING_SECONDS = 20; // Warn the player this long before they forfeit.
let noticeTimer;

// Shows a notice for a short time. An empty string clears it.
export function notify(text) {
  // U+FE0E stops phones from showing a suit as an emoji.
  setText("notice", text.replace(/[♣♦♥♠]/g, "$&\uFE0E"));
  clearTimeout(noticeTimer);
  if (text) noticeTimer = setTimeout(() => notify(""), 2500);
}

const cardsHeld = ({ piles, spit, draw }) =>
  piles.reduce((sum, pile) => sum + pile.down.length + pile.up.length, spit.length + draw.length);

const secondsUntil = (time) => Math.max(time - performance.now() / 1000, 0);

// Returns the whole seconds until a seat forfeits, or null if its clock is not running.
function secondsLeft(seat, { client }) {
  const time = seat ? client.forfeitAt(seat) : null;
  return time === null ? null : Math.ceil(secondsUntil(time));
}

// Shows how long a disconnected player has to return. This does not replace the prompt, because the
// other player can still play.
function drawAbsence(state) {
  const { view, latest, captions } = state;
  const away = latest.present.indexOf(false);
  const left = secondsLeft(SEATS[away], state);
  byId("absence").hidden = left === null;
  if (left === null) return;
  const wins = view.seat ? "You win" : `${captions.names[1 - away]} wins`;
  setText("absence", `${captions.names[away]} is away. ${wins} in ${left} s, unless they come back.`);
}

function drawScore({ view, client, latest, captions }) {
  const { table } = view;
  const { points_to_win: target, counts_rounds: countsRounds } = client.traits;
  nearFirst(view).forEach((seat, far) => {
    const chip = byId(far ? "far-score" : "near-score");
    const score = target
      ? `${countsRounds ? "Rounds" : "Points"} ${table.scores[seat]} / ${target}`
      : `Cards ${cardsHeld(table.sides[seat])}`;
    chip.replaceChildren(element("bdi", {}, captions.names[seat]), " ", element("span", {}, score));
    chip.classList.toggle("called", table.called[seat] || latest.flip_in !== null);
  });
  setText("round", `Round ${table.round}`);
}

// Returns `[text, loud]`: the prompt, and whether to emphasise it.
function promptFor(state) {
  const { view, client, latest, captions } = state;
  const { phase, centre, outcome } = view.table;
  const legal = view.legal_commands;
  if (outcome) return [captions.outcome ?? ""];
  if (latest.waiting) return ["Waiting for the second player…"];
  if (client.countdownEnds !== null) {
    return [`${Math.min(Math.max(Math.ceil(secondsUntil(client.countdownEnds) / 0.3), 1), 9)}`, true];
  }
  if (!view.seat) {
    return [{ spit: "Watching: both must call spit", slap: "Watching: a pile must be slapped" }[phase] ?? "Watching"];
  }
  const left = secondsLeft(view.seat, state);
  if (left !== null && left <= FORFEIT_WARNING_SECONDS) return [`Act within ${left} s, or forfeit`];
  if (phase === "slap") return legal.length ? ["Slap the smaller pile!", true] : ["Your opponent chooses a pile…"];
  if (phase === "spit") {
    if (state.hasCalled()) return ["Waiting for your opponent to call…"];
    const calls = legal.filter((each) => each.type === "spit");
    if (calls.length > 1) return [`Spit! Choose ${calls[0].card ? "a card" : "a centre pile"}`, true];
    if (latest.useful_moves.length) return ["You may move cards first."];
    return [centre.some((cards) => cards.length) ? "Nobody can play." : "Ready?"];
  }
  if (state.held && !state.held.at) return ["Put it where? An arrow, a number, or Esc"];
  if (!state.hints) return [""];
  if (view.stuck) return ["You are stuck: watch the centre"];
  if (legal.some((each) => each.type === "play")) return ["Play a gold card"];
  return [client.unanswered.length ? "" : "Move a blue card"];
}

export function drawPrompt(state) {
  const [text, loud = false] = promptFor(state);
  drawAbsence(state);
  setText("prompt", text);
  byId("prompt").classList.toggle("loud", loud);
  const calls = state.view.legal_commands.filter((each) => each.type === "spit");
  byId("spit").hidden = calls.length !== 1 || state.hasCalled() || state.latest.waiting;
}

export function drawStatus(state) {
  const { view, joined, latest, captions } = state;
  const { phase, outcome } = view.table;
  const isPlaying = Boolean(view.seat) && !outcome;
  byId("hints").hidden = !isPlaying;
  byId("hints").setAttribute("aria-pressed", state.hints);
  byId("result-button").hidden = !captions.outcome;
  // A seat with no token means that there is no server, so there is no link to share.
  byId("share-button").hidden = Boolean(joined.seat && !joined.token);
  byId("resign-button").hidden = !isPlaying || latest.waiting;
  byId("leave-button").hidden = !byId("resign-button").hidden;
  byId("round-end").hidden = !captions.round || Boolean(outcome) || (phase !== "slap" && state.hasCalled());
  setText("round-text", captions.round ?? "");
  Object.assign(byId("match").dataset, { phase, version: view.version });
  drawScore(state);
  drawPrompt(state);
}
