// Checks that what a page passes to `give` is a command.

/** @import * as wire from "./wire.js" */

/** @typedef {(value: any) => boolean} Test */
/** @type {Test} */
const isCard = (value) => typeof value === "string" && value.length === 2;
/** @type {(test: Test) => Test} */
const optional = (test) => (value) => value === undefined || value === null || test(value);

/** @type {Record<string, Record<string, Test>>} The keys of each command, besides `type` and `seat`. */
const COMMAND_KEYS = {
  spit: { centre: optional(Number.isSafeInteger), card: optional(isCard) },
  play: { card: isCard, centre: Number.isSafeInteger },
  move: { card: isCard, to: Number.isSafeInteger },
  slap: { centre: Number.isSafeInteger },
  resign: { forfeit: optional((value) => typeof value === "boolean") },
};

/**
 * Returns a copy of a command that the host is certain to answer, or throws.
 * @param {any} given
 * @param {wire.Seat | null} ownSeat
 * @returns {wire.Command}
 */
export function requireCommand(given, ownSeat) {
  const types = Object.keys(COMMAND_KEYS);
  if (!types.includes(given?.type)) throw new TypeError(`give takes a command, whose type is one of ${types.join(", ")}`);
  /** @type {any} */
  const command = { type: given.type, seat: given.seat ?? ownSeat };
  if (!["A", "B"].includes(command.seat)) throw new TypeError("a command needs a seat, and a spectator has no seat");
  for (const [key, isValid] of Object.entries(COMMAND_KEYS[given.type])) {
    if (!isValid(given[key])) throw new TypeError(`a ${given.type} command needs a valid ${key}`);
    if (given[key] !== undefined) command[key] = given[key];
  }
  return command;
}
