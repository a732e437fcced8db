// Turns events and optimistic updates into the motions that a front end animates. It mirrors
// `spitcore/live/_motions.py`.

import { place, seatIndex } from "./places.js";

/** @import { Place } from "./places.js" */
/** @import { Event, Seat, SeenCard, Table, View } from "./wire.js" */

/**
 * One card on its way from one place to another. A card that is turned up has the same place for both.
 * @typedef {object} Motion
 * @property {SeenCard} card The card, or `null` if it travels face down.
 * @property {Place} source
 * @property {Place} target
 */

/**
 * Returns the motions of events that follow a table with this centre. A deal has none.
 * @param {Event[]} events
 * @param {Table["centre"]} centre
 * @returns {Motion[]}
 */
export function motionsOf(events, centre) {
  /** @type {Motion[]} */
  const motions = [];
  /** @type {(card: SeenCard, source: Place, target: Place) => void} */
  const add = (card, source, target) => void motions.push({ card, source, target });
  /** @type {(index: number, seat: Seat) => void} */
  const take = (index, seat) => {
    const source = place("centre", null, index);
    const size = centre[index].length + motions.filter(({ target }) => target.key === source.key).length;
    for (let count = 0; count < size; count++) add(null, source, place("spit", seat));
  };
  for (const event of events) {
    if (!("seat" in event)) continue;
    const { type, seat } = event;
    const spit = place("spit", seat);
    const pile = "pile" in event && typeof event.pile === "number" ? place("pile", seat, event.pile) : spit;
    if (type === "flipped" || type === "played") add(event.card, pile, place("centre", null, event.centre));
    else if (type === "moved") add(event.card, pile, place("pile", seat, event.to));
    else if (type === "revealed") add(event.card, pile, pile);
    else if (type === "refilled") add(event.card, spit, pile);
    else if (type === "drawn") add(event.card, place("draw", seat), pile);
    else if (type === "collected") take(event.centre, seat);
    else if (type === "picked_up") [0, 1].forEach((index) => take(index, seat));
    else if (type === "reshuffled") take(seatIndex(seat), seat);
  }
  return motions;
}

/**
 * Returns the motions that lead from the result of `shown` to the result of `wanted`. Both start
 * from the same table. Each card goes back to where its two paths part, and then on.
 * @param {Motion[]} shown
 * @param {Motion[]} wanted
 * @returns {Motion[]}
 */
export function stillToShow(shown, wanted) {
  const remaining = [...wanted];
  /** @type {Motion[]} */
  const undone = [];
  for (const { card, source, target } of shown) {
    const hasParted = undone.some((each) => each.card === card);
    // A face-down card is known only by its route.
    const sameCard = card ? remaining.filter((each) => each.card === card && !hasParted).slice(0, 1) : remaining;
    const next = sameCard.find((each) => each.source.key === source.key && each.target.key === target.key);
    if (!next) undone.unshift({ card, source: target, target: source });
    else if (next.card === card) remaining.splice(remaining.indexOf(next), 1);
    else remaining[remaining.indexOf(next)] = { ...next, source: target }; // It only has to be turned up.
  }
  return [...undone, ...remaining];
}

/**
 * Returns a copy of a table after motions that take no card from the centre.
 * @param {Table} before
 * @param {Motion[]} motions
 * @returns {Table}
 */
export function moved(before, motions) {
  /** @type {Table} */
  const table = JSON.parse(JSON.stringify(before));
  /** @type {(at: Place, face: "up" | "down") => SeenCard[]} */
  const cardsAt = ({ kind, seat, index }, face) => {
    if (kind === "centre" || !seat) return table.centre[index];
    const side = table.sides[seatIndex(seat)];
    return kind === "pile" ? side.piles[index][face] : side[kind];
  };
  for (const { card, source, target } of motions) {
    cardsAt(source, source.key === target.key ? "down" : "up").pop();
    cardsAt(target, "up").push(card);
  }
  return table;
}

/**
 * Returns the view at the moment when the events ended a round, or `null` if they did not.
 * @param {View} before
 * @param {Event[]} events
 * @returns {View | null}
 */
export function roundEndOf(before, events) {
  const ending = events.find((event) => event.type === "round_ended");
  if (!ending) return null;
  const count = events.indexOf(ending) + 1;
  const table = moved(before.table, motionsOf(events.slice(0, count), before.table.centre));
  ending.result.points.forEach((points, seat) => (table.scores[seat] += points));
  Object.assign(table, { phase: "slap", last_round: ending.result });
  return { ...before, version: before.version + count, table, legal_commands: [], stuck: false };
}
