// Optimistic updates: shows a play or a move before the host has confirmed it. What may go where is
// not coded here. It comes from the `fits` and `moves` tables in the host's welcome.

/** @import { Card, Command, Move, Play, Seat, Side, Spit, Table, Update, View } from "./wire.js" */

/**
 * Returns 0 for seat "A" and 1 for seat "B", to index a pair such as `table.sides`.
 * @param {Seat} seat
 * @returns {0 | 1}
 */
export const seatIndex = (seat) => (seat === "A" ? 0 : 1);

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
 * Returns the view after its seat's own play or move, or `null` if the command is not a legal one.
 * A card that the command turns up is `null`. The phase and the version stay as they were.
 * @param {View} view
 * @param {Command} command
 * @param {Update} welcome
 * @returns {View | null}
 */
export function predict(view, command, welcome) {
  if (!movesACard(command) || !includes(view.legal_commands, command)) return null;
  /** @type {Table} */
  const table = JSON.parse(JSON.stringify(view.table));
  const side = table.sides[seatIndex(command.seat)];
  const [source] = side.piles.filter(({ up }) => up.at(-1) === command.card);
  const target = command.type === "play" ? table.centre[command.centre] : side.piles[command.to].up;
  source.up.pop();
  target.push(command.card);

  const stocks = [source.down, side.draw, welcome.traits?.refills_from_spit ? side.spit : []];
  const stock = stocks.find((cards) => cards.length > 0);
  if (source.up.length === 0 && stock) {
    stock.pop();
    source.up.push(null);
  }
  const legal = [...calls(view, side, welcome), ...playsAndMoves(table, command.seat, welcome)];
  return { ...view, table, legal_commands: legal, stuck: false };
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
 * Returns a seat's plays and then its moves, in the order in which the host lists them.
 * @param {Table} table
 * @param {Seat} seat
 * @param {Update} welcome
 * @returns {Command[]}
 */
function playsAndMoves(table, seat, { fits = {}, moves = {} }) {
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
  return commands;
}

/**
 * @param {Side} side
 * @returns {Card[]}
 */
const topCards = (side) => side.piles.flatMap(({ up }) => up.at(-1) ?? []);
