// Turns taps, drags and key presses into commands, which main.js sends to the host. It chooses from
// the view's legal commands where it can. It sends an illegal attempt too, so that the host can
// explain the refusal.

import { byId } from "./dom.js";
import { SEATS } from "./layout.js";
import { isPaused } from "./pause.js";
import { notify } from "./status.js";

const DRAG_THRESHOLD = 10; // Pixels that the pointer must move before the card follows it.
const TAP_TOLERANCE = 24; // Pixels that a tap may slide, even towards another pile.
// A second tap on a pile within this time is ignored, because it is too soon to be aimed at the
// newly uncovered card.
const DOUBLE_TAP_MS = 350;

export function attachInput(state, { sendCommand, redraw, toggleHints, togglePause }) {
  const piles = () => state.view.table.sides[SEATS.indexOf(state.view.seat)].piles;
  const topOf = (pile) => piles()[pile]?.up.at(-1);
  const legal = (type) => state.view.legal_commands.filter((each) => each.type === type);
  const isPlaying = () => state.view?.seat && !state.view.table.outcome;

  function hold(held) {
    state.held = held;
    redraw();
  }

  function drop({ pile, centre }) {
    const { card } = state.held;
    state.held = null;
    const call = legal("spit").find((each) => each.card === card);
    if (centre !== undefined && call && !state.hasCalled()) sendCommand(call);
    else if (centre !== undefined) sendCommand({ type: "play", card, centre: Number(centre) });
    else if (pile !== undefined && topOf(pile) !== card) sendCommand({ type: "move", card, to: Number(pile) });
    redraw();
  }

  // Returns the move to make for a tap. It prefers a move that the host lists as useful, and then a
  // move onto another card, which keeps an empty pile free.
  function bestMove(moves) {
    const isUseful = ({ card, to }) => state.latest.useful_moves.some((each) => each.card === card && each.to === to);
    const choices = moves.some(isUseful) ? moves.filter(isUseful) : moves;
    return choices.find(({ to }) => topOf(to)) ?? choices[0];
  }

  function tapPile(pile) {
    if (state.held) return drop({ pile });
    const card = topOf(pile);
    if (!card) return;
    const [calls, plays, moves] = ["spit", "play", "move"].map((type) => legal(type).filter((c) => c.card === card));
    const centre = Math.max(state.view.table.centre.findIndex((cards) => cards.length), 0);
    if (calls.length && state.hasCalled()) return;
    sendCommand(calls[0] ?? plays[0] ?? bestMove(moves) ?? { type: "play", card, centre });
  }

  function tapCentre(centre) {
    if (state.held) drop({ centre });
    else if (state.view.table.phase === "slap") sendCommand({ type: "slap", centre });
    else if (legal("spit").some((each) => each.centre === centre)) sendCommand({ type: "spit", centre });
  }

  function spit() {
    if (state.hasCalled()) return;
    // When there is a choice of card or pile, ask the player. A plain call would choose for them.
    const calls = legal("spit");
    if (calls.length > 1) notify(calls[0].card ? "Choose a card to flip" : "Choose a pile to flip onto");
    else sendCommand({ type: "spit" });
  }

  function tap({ pile, centre }) {
    if (pile !== undefined) tapPile(Number(pile));
    else if (centre !== undefined) tapCentre(Number(centre));
    else spit();
  }

  // Returns the dataset of the nearest slot in range, or `{}`, so that a drop need not be exact.
  function nearest(x, y) {
    const candidates = [...document.querySelectorAll("[data-pile], [data-centre]")].map((node) => {
      const box = node.getBoundingClientRect();
      const distance = Math.hypot(x - box.x - box.width / 2, y - box.y - box.height / 2);
      return { place: node.dataset, distance: distance / box.height };
    });
    const [best] = candidates.sort((a, b) => a.distance - b.distance);
    return best.distance < 1.1 ? best.place : {};
  }

  const slots = byId("slots");
  let press = null;
  let lastTap = {};

  slots.onpointerdown = (event) => {
    const place = event.target.closest("button")?.dataset;
    if (!place || !isPlaying() || event.button !== 0) return;
    const isSecondTap = place.pile !== undefined && place.pile === lastTap.pile && event.timeStamp < lastTap.until;
    if (isSecondTap) return;
    const card = place.pile === undefined ? null : topOf(place.pile);
    // Anything that cannot be dragged acts on pointer down, because a slap is a race.
    if (!card || state.held) return tap(place);
    press = { pointer: event.pointerId, pile: place.pile, card, x: event.clientX, y: event.clientY };
    slots.setPointerCapture(event.pointerId);
  };

  slots.onpointermove = ({ pointerId, clientX, clientY }) => {
    if (press?.pointer !== pointerId || !isPlaying() || topOf(press.pile) !== press.card) return;
    const moved = Math.hypot(clientX - press.x, clientY - press.y);
    press.isDrag ||= moved > TAP_TOLERANCE && nearest(clientX, clientY).pile !== press.pile;
    const box = slots.getBoundingClientRect();
    if (state.held || moved > DRAG_THRESHOLD) {
      hold({ card: press.card, at: { x: clientX - box.x, y: clientY - box.y } });
    }
  };

  slots.onpointerup = ({ pointerId, clientX, clientY, timeStamp }) => {
    if (press?.pointer !== pointerId) return;
    const { pile, card, isDrag } = press;
    press = null;
    if (!isPlaying()) return;
    if (isDrag && state.held) return drop(nearest(clientX, clientY));
    hold(null);
    if (isDrag || topOf(pile) !== card) return;
    lastTap = { pile, until: timeStamp + DOUBLE_TAP_MS };
    tapPile(pile);
  };

  slots.onpointercancel = () => {
    press = null;
    hold(null);
  };

  // This handles clicks from the keyboard and from screen readers, which fire no pointer events.
  slots.onclick = (event) => {
    const place = event.target.closest("button")?.dataset;
    if (place && event.detail === 0 && !event.pointerType && isPlaying()) tap(place);
  };

  byId("spit").onclick = spit;

  // Stop a click from focusing a button. Otherwise Space would press that button instead of calling
  // "spit".
  byId("match").onmousedown = (event) => event.preventDefault();

  document.onkeydown = (event) => {
    if (!isPlaying() || document.querySelector("dialog[open]")) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === " " && event.target.matches("#match button")) return;
    // Use the physical key, because Shift and the keyboard layout change what a digit key types.
    const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1];
    const pile = (Number(digit) + 9) % 10;
    const pickUp = () => topOf(pile) && hold({ card: topOf(pile) });
    const action = digit
      ? () => (event.shiftKey && !state.held ? pickUp() : pile < piles().length && tapPile(pile))
      : {
          " ": isPaused(state) ? togglePause : spit,
          arrowleft: () => tapCentre(0),
          arrowright: () => tapCentre(1),
          escape: () => hold(null),
          h: toggleHints,
          p: togglePause,
        }[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    if (!event.repeat) action();
  };
}
