// Optimistic updates. main.js calls `predict` before each redraw, so that the player can make
// several plays in a row without waiting for the host. No rules are coded here: the host sends a
// `fits` table that says which ranks and suits can be played on which.

import { SEATS } from "./layout.js";

function legalPlays({ sides, centre }, seat, fits) {
  const fitsOn = (top, card) => top && card && [0, 1].every((i) => fits[top[i]].includes(card[i]));
  return sides[SEATS.indexOf(seat)].piles.flatMap(({ up }) =>
    [0, 1]
      .filter((place) => fitsOn(centre[place].at(-1), up.at(-1)))
      .map((place) => ({ type: "play", seat, card: up.at(-1), centre: place })),
  );
}

const isSame = (one, other) => ["type", "card", "centre", "to"].every((key) => one[key] === other[key]);

// Returns a copy of the confirmed view with the pending plays and moves applied. A command that is
// not legal in that view is skipped, so its card slides back. A face-down card that is uncovered
// stays face down until the host reveals it.
export function predict(confirmed, pending, fits) {
  const view = structuredClone(confirmed);
  const { table, seat } = view;
  for (const command of pending) {
    const movesCard = command.type === "play" || command.type === "move";
    if (!movesCard || !view.legal_commands.some((each) => isSame(each, command))) continue;
    const { piles } = table.sides[SEATS.indexOf(seat)];
    const from = piles.findIndex(({ up }) => up.at(-1) === command.card);
    (table.centre[command.centre] ?? piles[command.to].up).push(piles[from].up.pop());

    // Plays can be recomputed from `fits`, but moves cannot. Keep only the host's moves that
    // involve neither of the changed piles.
    const changed = [from, command.to];
    const isStillLegal = ({ card, to }) =>
      !changed.includes(to) && piles.some(({ up }, pile) => up.at(-1) === card && !changed.includes(pile));
    view.legal_commands = [
      ...(table.phase === "play" ? legalPlays(table, seat, fits) : []),
      ...view.legal_commands.filter((each) => each.type === "spit" || (each.type === "move" && isStillLegal(each))),
    ];
  }
  return view;
}
