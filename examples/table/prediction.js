// The view with the player's own plays and moves already made, so that a run need not wait for
// the host. No rule is written here: the host has said what fits on what.

import { SEATS } from "./layout.js";

function playsOn({ sides, centre }, seat, fits) {
  const takes = (top, card) => top && card && [0, 1].every((i) => fits[top[i]].includes(card[i]));
  return sides[SEATS.indexOf(seat)].piles.flatMap(({ up }) =>
    [0, 1]
      .filter((place) => takes(centre[place].at(-1), up.at(-1)))
      .map((place) => ({ type: "play", seat, card: up.at(-1), centre: place })),
  );
}

const isSame = (one, other) => ["type", "card", "centre", "to"].every((key) => one[key] === other[key]);

// A command that no longer goes is passed over, so its card slides back. A card that one uncovers
// stays face down until the host names it.
export function predict(confirmed, unanswered, fits) {
  const view = structuredClone(confirmed);
  const { table, seat } = view;
  for (const command of unanswered) {
    const isCardPlay = command.type === "play" || command.type === "move";
    if (!isCardPlay || !view.legal_commands.some((each) => isSame(each, command))) continue;
    const { piles } = table.sides[SEATS.indexOf(seat)];
    const from = piles.findIndex(({ up }) => up.at(-1) === command.card);
    (table.centre[command.centre] ?? piles[command.to].up).push(piles[from].up.pop());

    // Keeps the host's moves that touch neither of the changed piles.
    const changed = [from, command.to];
    const stillHolds = ({ card, to }) =>
      !changed.includes(to) && piles.some(({ up }, pile) => up.at(-1) === card && !changed.includes(pile));
    view.legal_commands = [
      ...(table.phase === "play" ? playsOn(table, seat, fits) : []),
      ...view.legal_commands.filter((each) => each.type === "spit" || (each.type === "move" && stillHolds(each))),
    ];
  }
  return view;
}
