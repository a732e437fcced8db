// Works out which command a tap or a drag means. It mirrors `spitcore/live/_gestures.py`.

import { seatIndex } from "./places.js";
import { includes } from "./prediction.js";

/** @import { Place } from "./places.js" */
/** @import { Command, Move, Spit, Traits, View } from "./wire.js" */

/**
 * Returns the command that a gesture means for the view's seat, whether or not it is legal.
 * @param {View} view
 * @param {Traits | null} traits
 * @param {Place} source
 * @param {Place | null} target
 * @param {Move[]} useful
 * @param {boolean} hasCalled
 * @returns {Command | null}
 */
export function commandFor({ seat, table, legal_commands: legal }, traits, source, target, useful, hasCalled) {
  if (!seat || [source, target].some((each) => each?.seat && each.seat !== seat)) return null;
  const calls = hasCalled ? [] : legal.filter((each) => each.type === "spit");
  const callOnto = calls.find((each) => each.centre === (target ?? source).index);
  const isToCentre = !target || target.kind === "centre";
  if (source.kind === "centre" && !target) {
    const isSlap = table.phase === "slap" || (table.phase === "play" && traits?.slaps_pairs);
    return isSlap ? { type: "slap", seat, centre: source.index } : (callOnto ?? null);
  }
  if (source.kind === "spit" && isToCentre) {
    /** @type {Spit} */
    const plain = calls[0] ?? { type: "spit", seat, centre: null };
    // A plain call would make the player's choice for them.
    return (target && callOnto) ?? (calls.length < 2 && !hasCalled ? plain : null);
  }
  const { piles } = table.sides[seatIndex(seat)];
  const card = source.kind === "pile" && piles[source.index].up.at(-1);
  if (!card) return null;
  const cardCall = calls.find((each) => each.card === card);
  if (cardCall && isToCentre) return cardCall;
  if (target?.kind === "centre") return { type: "play", seat, card, centre: target.index };
  if (target) return target.kind === "pile" && target.index !== source.index ? { type: "move", seat, card, to: target.index } : null;
  // Stacking a card keeps a space free.
  const rank = (/** @type {Move} */ move) => (includes(useful, move) ? 0 : 2) + (piles[move.to].up.length ? 0 : 1);
  const plays = legal.filter((each) => each.type === "play" && each.card === card);
  const moves = legal.filter((each) => each.type === "move").filter((each) => each.card === card);
  return plays[0] ?? moves.sort((a, b) => rank(a) - rank(b))[0] ?? { type: "play", seat, card, centre: table.centre[0].length ? 0 : 1 };
}
