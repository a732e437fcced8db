// Fills in the help dialog, the invitation screen and the end-of-match dialog of index.html. The
// rules, names and results come from the host, which writes them in ../online/narrator.py.

import { byId, element, setText } from "./dom.js";
import { SEATS, nearFirst } from "./layout.js";

const paragraphs = (help) =>
  Object.entries(help).flatMap(([heading, text]) => [element("h3", {}, heading), element("p", {}, text)]);

export function drawHelp({ game, help }) {
  setText("help-title", game);
  byId("help-rules").replaceChildren(...paragraphs(help));
}

export function drawInvitation({ game, help, names }) {
  setText("invitation-text", `${names[0]} invites you to ${game}.`);
  byId("invitation-rules").replaceChildren(...paragraphs(help));
}

export function showMatchEnd({ view, captions }) {
  const { winner } = view.table.outcome;
  const nameOf = (seat) => captions.names[SEATS.indexOf(seat)];
  const row = (tag, heading, pair) =>
    element("tr", {}, element("th", {}, heading), ...nearFirst(view).map((seat) => element(tag, {}, pair[seat] ?? "–")));
  const isOffered = view.seat && captions.rematch_by && captions.rematch_by !== view.seat;

  setText("match-title", winner === view.seat ? "You win!" : `${nameOf(winner)} wins`);
  setText("match-detail", captions.outcome);
  byId("statistics").replaceChildren(
    row("th", "", captions.names),
    ...Object.entries(captions.statistics).map(([heading, pair]) => row("td", heading, pair)),
  );
  setText("rematch-offer", isOffered ? `${nameOf(captions.rematch_by)} would like a rematch.` : "");
  byId("rematch").hidden = !view.seat;
  for (const dialog of document.querySelectorAll("dialog[open]:not(#match-end)")) dialog.close();
  if (!byId("match-end").open) byId("match-end").showModal();
}
