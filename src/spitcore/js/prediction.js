// Optimistic updates: shows a play or a move before the host has confirmed it. What may go where is
// not coded here. It comes from the `fits` and `moves` tables in the host's welcome.

import { moved } from "./motions.js";
import { place, seatIndex } from "./places.js";

/** @import { Motion } from "./motions.js" */
/** @import { Card, Command, Move, Play, Seat, Side, Spit, Table, Update, View } from "./wire.js" */

/**
 * @param {Command} command
 * @returns {command is Play | Move}
 */
export const movesACard = (command) => command.type === "play" || command.type === "move";

/**
 * Returns whether a list of commands has this play or move.
 * @param {readonly Command[]} commands
 * @param {Play | Move} command
 */
export function includes(commands, command) {
  const describe = (/** @type {Play | Move} */ each) =>
    [each.type, each.seat, each.card, each.type === "play" ? each.centre : each.to].join();
  return commands.filter(movesACard).map(describe).includes(describe(command));
}

/**
 * Returns the view after its seat's own play or move, and its motions, or `null` if it is not legal.
 * A card that the command turns up is `null`. The phase and the version stay as they were.
 * @param {View} view
 * @param {Command} command
 * @param {Update} welcome
 * @returns {{ view: View, motions: Motion[] } | null}
 */
export function predict(view, command, welcome) {
  if (!movesACard(command) || !includes(view.legal_commands, command)) return null;
  const { seat, card } = command;
  const { piles, draw, spit } = view.table.sides[seatIndex(seat)];
  const index = piles.findIndex(({ up }) => up.at(-1) === card);
  const source = place("pile", seat, index);
  const target = command.type === "play" ? place("centre", null, command.centre) : place("pile", seat, command.to);
  const stocks = [
    piles[index].down.length && source,
    draw.length && place("draw", seat),
    spit.length && welcome.traits?.refills_from_spit && place("spit", seat),
  ];
  const stock = piles[index].up.length === 1 && stocks.find(Boolean);
  const motions = [{ card, source, target }, ...(stock ? [{ card: null, source: stock, target: source }] : [])];
  const table = moved(view.table, motions);
  const legal = [...calls(view, table.sides[seatIndex(seat)], welcome), ...commandsInPlay(table, seat, welcome)];
  // A card cannot be seen to turn up until the host says which it is.
  const visible = motions.filter((each) => each.source !== each.target);
  return { view: { ...view, table, legal_commands: legal, stuck: false }, motions: visible };
}

/**
 * Returns the calls of "spit" that remain legal after a move before the flip.
 * @param {View} before
 * @param {Side} side
 * @param {Update} welcome
 * @returns {Spit[]}
 */
function calls(before, side, { traits }) {
  const listed = before.legal_commands.filter((each) => each.type === "spit");
  const namesACard = listed.length > 0 && traits?.flips_from_row && side.spit.length === 0;
  return namesACard ? topCards(side).map((card) => ({ ...listed[0], card })) : listed;
}

/**
 * Returns a seat's plays, moves and slaps, in the order in which the host lists them.
 * @param {Table} table
 * @param {Seat} seat
 * @param {Update} welcome
 * @returns {Command[]}
 */
function commandsInPlay(table, seat, { fits = {}, moves = {}, traits }) {
  const side = table.sides[seatIndex(seat)];
  /** @type {Command[]} */
  const commands = [];
  for (const card of topCards(side)) {
    table.centre.forEach((cards, centre) => {
      const top = cards.at(-1);
      if (top && [0, 1].every((letter) => fits[top[letter]].includes(card[letter]))) {
        commands.push({ type: "play", seat, card, centre });
      }
    });
  }
  for (const card of topCards(side)) {
    side.piles.forEach(({ up }, to) => {
      // An unknown top card has no key, so it accepts nothing.
      const key = up.length === 0 ? "-" : up.at(-1)?.[0];
      if (key && up.at(-1) !== card && moves[key]?.includes(card[0])) {
        commands.push({ type: "move", seat, card, to });
      }
    });
  }
  const [left, right] = table.centre.map((cards) => cards.at(-1)?.[0]);
  if (traits?.slaps_pairs && left && left === right) commands.push({ type: "slap", seat, centre: 0 }, { type: "slap", seat, centre: 1 });
  return commands;
}

/**
 * @param {Side} side
 * @returns {Card[]}
 */
const topCards = (side) => side.piles.flatMap(({ up }) => up.at(-1) ?? []);
