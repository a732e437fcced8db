// Turns pointer events and key presses into taps and drags on places. The client says which command
// each means. A slot's element has its place's key as its ID.

import { byId } from "./dom.js";
import { places } from "./js/index.js";
import { notify } from "./status.js";

const DRAG_THRESHOLD = 10; // Pixels that the pointer must move before the card follows it.
const TAP_TOLERANCE = 24; // Pixels that a tap may slide, even towards another pile.
// A second tap on a pile within this time is ignored, because it is too soon to be aimed at the
// newly uncovered card.
const DOUBLE_TAP_MS = 350;
// For this long after both players become stuck, a tap was meant as a play, so it chooses no flip.
const BLOCKED_MS = 500;

export function attachInput(state, { sendCommand, redraw, toggleHints, togglePause }) {
  const pile = (index) => `pile-${state.view.seat}-${index}`;
  const topOf = (key) => key.startsWith("pile") && places(state.view).find((each) => each.key === key)?.cards.at(-1);
  const isPlaying = () => state.view?.seat && !state.view.table.outcome;

  function hold(held) {
    state.held = held;
    redraw();
  }

  // Taps a place, or puts the card that the player is holding there.
  function act(key) {
    const { held, client } = state;
    const command = held ? key && client.commandFor(held.key, key) : client.commandFor(key);
    const isStillThere = !held || topOf(held.key) === held.card;
    state.held = null;
    const choosesAFlip = command?.type === "spit" && !key.startsWith("spit");
    const isHasty = choosesAFlip && performance.now() < state.blockedAt + BLOCKED_MS;
    if (command && isStillThere && !isHasty) sendCommand(command);
    redraw();
  }

  function spit() {
    state.held = null;
    if (state.match.status.startsWith("choose")) notify(state.match.prompt);
    else act(`spit-${state.view.seat}`);
  }

  // Returns the key of the nearest slot in range, if any, so that a drop need not be exact.
  function nearest(x, y) {
    const candidates = [...document.querySelectorAll("button.slot:not([data-kind=spit], [data-mark=unused])")].map((node) => {
      const box = node.getBoundingClientRect();
      const distance = Math.hypot(x - box.x - box.width / 2, y - box.y - box.height / 2);
      return { key: node.id, distance: distance / box.height };
    });
    const [best] = candidates.sort((a, b) => a.distance - b.distance);
    return best.distance < 1.1 ? best.key : null;
  }

  const slots = byId("slots");
  let press = null;
  let lastTap = {};

  slots.onpointerdown = (event) => {
    const key = event.target.closest("button")?.id;
    if (!key || !isPlaying() || event.button !== 0) return;
    if (key === lastTap.key && event.timeStamp < lastTap.until) return;
    const card = topOf(key);
    // Anything that cannot be dragged acts on pointer down, because a slap is a race.
    if (!card || state.held) return act(key);
    press = { pointer: event.pointerId, key, card, x: event.clientX, y: event.clientY };
    slots.setPointerCapture(event.pointerId);
  };

  slots.onpointermove = ({ pointerId, clientX, clientY }) => {
    if (press?.pointer !== pointerId || !isPlaying() || topOf(press.key) !== press.card) return;
    const moved = Math.hypot(clientX - press.x, clientY - press.y);
    press.isDrag ||= moved > TAP_TOLERANCE && nearest(clientX, clientY) !== press.key;
    const box = slots.getBoundingClientRect();
    if (state.held || moved > DRAG_THRESHOLD) {
      hold({ key: press.key, card: press.card, at: { x: clientX - box.x, y: clientY - box.y } });
    }
  };

  slots.onpointerup = ({ pointerId, clientX, clientY, timeStamp }) => {
    if (press?.pointer !== pointerId) return;
    const { key, card, isDrag } = press;
    press = null;
    if (!isPlaying()) return;
    if (isDrag && state.held) return act(nearest(clientX, clientY));
    hold(null);
    if (isDrag || topOf(key) !== card) return;
    lastTap = { key, until: timeStamp + DOUBLE_TAP_MS };
    act(key);
  };

  slots.onpointercancel = () => {
    press = null;
    hold(null);
  };

  // This handles clicks from the keyboard and from screen readers, which fire no pointer events.
  slots.onclick = (event) => {
    const key = event.target.closest("button")?.id;
    if (key && event.detail === 0 && !event.pointerType && isPlaying()) act(key);
  };

  byId("spit").onclick = spit;

  // Stop a click from focusing a button. Otherwise Space would press that button instead of calling
  // "spit".
  byId("match").onmousedown = (event) => event.preventDefault();

  document.onkeydown = (event) => {
    if (!isPlaying() || document.querySelector("dialog[open]")) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    // Space does what the table says that it does. Otherwise it presses the focused button.
    if (event.key === " " && event.target.matches("#match button") && byId("spit").hidden && byId("resume").hidden) return;
    // Use the physical key, because Shift and the keyboard layout change what a digit key types.
    const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1];
    const key = pile((Number(digit) + 9) % 10);
    const pickUp = () => topOf(key) && hold({ key, card: topOf(key) });
    const action = digit
      ? () => (event.shiftKey && !state.held ? pickUp() : act(key))
      : {
          " ": state.match.status === "paused" ? togglePause : spit,
          arrowleft: () => act("centre-0"),
          arrowright: () => act("centre-1"),
          escape: () => hold(null),
          h: toggleHints,
          p: togglePause,
        }[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    if (!event.repeat) action();
  };
}
