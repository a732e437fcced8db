// The words round the board: the score, what to do next, and how rounds and the match ended.

import { withSuitSigns } from "./cards.js";
import { byId, setText } from "./dom.js";
import { SEATS } from "./layout.js";

const WARN_FROM = 20; // Seconds before a forfeit.
let noticeTimer;

export function notify(text) {
  setText("notice", withSuitSigns(text));
  clearTimeout(noticeTimer);
  if (text) noticeTimer = setTimeout(() => notify(""), 2500);
}

function nameOf(seat, { view, joined }) {
  if (seat === view.seat) return "You";
  if (joined.bot && seat === "B") return "Bot";
  return view.seat ? "Opponent" : `Player ${seat}`;
}

const wins = (seat, state) => `${nameOf(seat, state)} ${seat === state.view.seat ? "win" : "wins"}`;
const nearFirst = (view) => (view.seat === "B" ? [1, 0] : [0, 1]);

const cardsHeld = ({ piles, spit, draw }) =>
  piles.reduce((sum, pile) => sum + pile.down.length + pile.up.length, spit.length + draw.length);

const secondsLeft = (seat, { clocks }) =>
  clocks[seat] && Math.max(Math.ceil((clocks[seat] - performance.now()) / 1000), 0);

// Beside the prompt and not in its place, since whoever is left can still play.
function drawAbsence(state) {
  const away = state.present.indexOf(false);
  const left = secondsLeft(away, state) ?? null;
  byId("absence").hidden = left === null;
  if (left === null) return;
  setText("absence", `${nameOf(SEATS[away], state)} is away. ${wins(SEATS[1 - away], state)} in ${left} s`);
}

function drawScore(state) {
  const { table } = state.view;
  const target = state.traits.points_to_win;
  nearFirst(state.view).forEach((seat, far) => {
    const id = far ? "far-score" : "near-score";
    const score = target ? `${table.scores[seat]} / ${target}` : `${cardsHeld(table.sides[seat])} cards`;
    setText(id, `${nameOf(SEATS[seat], state)} · ${state.present[seat] ? score : "away"}`);
    byId(id).classList.toggle("called", table.called[seat] || state.flipAt !== null);
  });
  setText("round", `Round ${table.round}`);
}

// The words, and whether to shout them.
function promptFor(state) {
  const { view, joined } = state;
  const { phase, centre, outcome } = view.table;
  const legal = view.legal_commands;
  if (outcome) return [`${wins(outcome.winner, state)} the match`];
  if (joined.invite) return ["Waiting for your opponent to open the link…"];
  if (state.flipAt !== null) {
    return [`${Math.min(Math.max(Math.ceil((state.flipAt - performance.now()) / 300), 1), 9)}`, true];
  }
  if (!view.seat) {
    return [{ spit: "Watching: both must call spit", slap: "Watching: a pile must be slapped" }[phase] ?? "Watching"];
  }
  const left = secondsLeft(SEATS.indexOf(view.seat), state);
  if (left !== null && left <= WARN_FROM) return [`Act within ${left} s, or forfeit`];
  if (phase === "slap") return legal.length ? ["Slap the smaller pile!", true] : ["Your opponent chooses a pile…"];
  if (phase === "spit") {
    if (state.hasCalled()) return ["Waiting for your opponent to call…"];
    const calls = legal.filter((each) => each.type === "spit");
    if (calls.length > 1) return [`Spit! Choose ${calls[0].card ? "a card" : "a centre pile"}`, true];
    if (state.usefulMoves.length) return ["You may move cards first."];
    return [centre.some((cards) => cards.length) ? "Nobody can play." : "Ready?"];
  }
  if (state.held && !state.held.at) return ["Put it where? An arrow, a number, or Esc"];
  if (!state.hints) return [""];
  if (view.stuck) return ["You are stuck: watch the centre"];
  return [legal.some((each) => each.type === "play") ? "Play a gold card" : "Move a card to uncover another"];
}

export function drawPrompt(state) {
  const [text, loud = false] = promptFor(state);
  drawAbsence(state);
  setText("prompt", text);
  byId("prompt").classList.toggle("loud", loud);
  const calls = state.view.legal_commands.filter((each) => each.type === "spit");
  byId("spit").hidden = calls.length !== 1 || state.hasCalled() || Boolean(state.joined.invite);
}

function drawRoundEnd(state) {
  const { view } = state;
  const { phase, centre, last_round: result } = view.table;
  const isFreshDeal = phase === "spit" && centre.every((cards) => cards.length === 0);
  byId("round-end").hidden = !result || !(phase === "slap" || (isFreshDeal && !state.hasCalled()));
  if (!result) return;
  const title = result.winner
    ? `${wins(result.winner, state)} round ${result.round}`
    : `Round ${result.round} is ${result.reason}`;
  setText("round-title", title);
  const each = (figure) =>
    nearFirst(view).map((seat) => `${nameOf(SEATS[seat], state)} ${figure(seat)}`).join(", ");
  const held = each((seat) => cardsHeld(view.table.sides[seat]));
  const detail = state.traits.has_slap
    ? `${phase === "slap" ? "Cards left" : "Cards for the next round"}: ${held}`
    : `Points: ${each((seat) => `+${result.points[seat]}`)}`;
  setText("round-detail", detail);
}

export function showMatchEnd(state) {
  const { outcome, scores, round } = state.view.table;
  const loser = nameOf(SEATS.find((seat) => seat !== outcome.winner), state);
  const reasons = {
    out_of_cards: `Out of cards in round ${round}.`,
    target_score: `${Math.max(...scores)} to ${Math.min(...scores)} on points.`,
    rounds_won: `${Math.max(...scores)} to ${Math.min(...scores)} in rounds.`,
    resigned: `${loser} resigned.`,
    forfeit: `${loser} ran out of time.`,
  };
  const won = outcome.winner === state.view.seat;
  setText("match-title", `${wins(outcome.winner, state)}${won ? "!" : ""}`);
  setText("match-detail", reasons[outcome.reason] ?? "");
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
  byId("match-end").showModal();
}

export function drawStatus(state) {
  const { view, joined } = state;
  const isPlaying = Boolean(view.seat) && !view.table.outcome;
  byId("hints").hidden = !isPlaying;
  byId("hints").setAttribute("aria-pressed", state.hints);
  byId("share-button").hidden = !joined.match;
  byId("resign-button").hidden = !isPlaying || Boolean(joined.invite);
  byId("leave-button").hidden = !byId("resign-button").hidden;
  Object.assign(byId("match").dataset, { phase: view.table.phase, version: view.version });
  drawScore(state);
  drawPrompt(state);
  drawRoundEnd(state);
}
