// Taps, drags and keys become commands. What is allowed comes from the view's legal commands, and
// anything else is sent all the same, so that the host can say why not.

import { byId } from "./dom.js";
import { SEATS } from "./layout.js";
import { notify } from "./status.js";

const DRAG_FROM = 10; // Pixels before a card follows the finger.
const UNSTEADY = 24; // Pixels that a tap may slide, even if it ends nearer to another place.
const DOUBLE_TAP = 350; // Milliseconds. Nobody has read a new card and aimed at it sooner.

export function listen(state, { command, redraw, toggleHints }) {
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
    if (centre !== undefined && call && !state.hasCalled()) command(call);
    else if (centre !== undefined) command({ type: "play", card, centre: Number(centre) });
    else if (pile !== undefined && topOf(pile) !== card) command({ type: "move", card, to: Number(pile) });
    redraw();
  }

  // Prefers a useful move, and among those one onto a card, which keeps a space free.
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
    command(calls[0] ?? plays[0] ?? bestMove(moves) ?? { type: "play", card, centre });
  }

  function tapCentre(centre) {
    if (state.held) drop({ centre });
    else if (state.view.table.phase === "slap") command({ type: "slap", centre });
    else if (legal("spit").some((each) => each.centre === centre)) command({ type: "spit", centre });
  }

  function spit() {
    if (state.hasCalled()) return;
    // A plain call would make the choice too, without the player knowing that there was one.
    const calls = legal("spit");
    if (calls.length > 1) notify(calls[0].card ? "Choose a card to flip" : "Choose a pile to flip onto");
    else command({ type: "spit" });
  }

  function tap({ pile, centre }) {
    if (pile !== undefined) tapPile(Number(pile));
    else if (centre !== undefined) tapCentre(Number(centre));
    else spit();
  }

  // A throw need not be exact: the nearest place within reach takes it.
  function nearest(x, y) {
    const reach = [...document.querySelectorAll("[data-pile], [data-centre]")].map((node) => {
      const box = node.getBoundingClientRect();
      const distance = Math.hypot(x - box.x - box.width / 2, y - box.y - box.height / 2);
      return { place: node.dataset, distance: distance / box.height };
    });
    const [best] = reach.sort((a, b) => a.distance - b.distance);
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
    // A slap is a race, so whatever cannot be dragged acts on the way down.
    if (!card || state.held) return tap(place);
    press = { pointer: event.pointerId, pile: place.pile, card, x: event.clientX, y: event.clientY };
    slots.setPointerCapture(event.pointerId);
  };

  slots.onpointermove = ({ pointerId, clientX, clientY }) => {
    if (press?.pointer !== pointerId || !isPlaying() || topOf(press.pile) !== press.card) return;
    const slid = Math.hypot(clientX - press.x, clientY - press.y);
    press.isDrag ||= slid > UNSTEADY && nearest(clientX, clientY).pile !== press.pile;
    const box = slots.getBoundingClientRect();
    if (state.held || slid > DRAG_FROM) hold({ card: press.card, at: { x: clientX - box.x, y: clientY - box.y } });
  };

  slots.onpointerup = ({ pointerId, clientX, clientY, timeStamp }) => {
    if (press?.pointer !== pointerId) return;
    const { pile, card, isDrag } = press;
    press = null;
    if (!isPlaying()) return;
    if (isDrag && state.held) return drop(nearest(clientX, clientY));
    hold(null);
    if (isDrag || topOf(pile) !== card) return;
    lastTap = { pile, until: timeStamp + DOUBLE_TAP };
    tapPile(pile);
  };

  slots.onpointercancel = () => {
    press = null;
    hold(null);
  };

  // Enter and screen readers click with no pointer.
  slots.onclick = (event) => {
    const place = event.target.closest("button")?.dataset;
    if (place && event.detail === 0 && !event.pointerType && isPlaying()) tap(place);
  };

  byId("spit").onclick = spit;

  // Space presses a focused button. So a click gives no focus, or the next Space would not call.
  byId("match").onmousedown = (event) => event.preventDefault();

  document.onkeydown = (event) => {
    if (!isPlaying() || document.querySelector("dialog[open]")) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === " " && event.target.matches("button")) return;
    // By position, since Shift and the keyboard's language both change what a digit key types.
    const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1];
    const pile = (Number(digit) + 9) % 10;
    const pickUp = () => topOf(pile) && hold({ card: topOf(pile) });
    const action = digit
      ? () => (event.shiftKey && !state.held ? pickUp() : pile < piles().length && tapPile(pile))
      : {
          " ": spit,
          arrowleft: () => tapCentre(0),
          arrowright: () => tapCentre(1),
          escape: () => hold(null),
          h: toggleHints,
        }[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    if (!event.repeat) action();
  };
}
