// Fills in the dialogs and the invitation screen of index.html. The rules, names and results come
// from the server.

import { byId, element, nameElement, setText } from "./dom.js";
import { SEATS, nearFirst } from "./layout.js";

// The result ignores input for this long, because a player may still be tapping their cards.
const RESULT_GUARD_MS = 1000;

function drawRules(id, help) {
  const topics = Object.entries(help).flatMap(([heading, text]) => [element("h3", {}, heading), element("p", {}, text)]);
  byId(id).replaceChildren(...topics);
}

// Fills in the help dialog. `status` says what happens to the match while the dialog is open.
export function drawHelp({ game, help, traits }, { canPause, status = "" }) {
  const features = { ...traits, can_pause: canPause };
  setText("help-title", game);
  setText("help-status", status);
  drawRules("help-rules", help);
  for (const node of document.querySelectorAll("[data-needs]")) node.hidden = !features[node.dataset.needs];
}

export function drawInvitation({ game, help, names }) {
  setText("invitation-text", `${names[0]} invites you to ${game}.`);
  drawRules("invitation-rules", help);
}

export function drawLinks({ spectatorLink, invitation }) {
  byId("watch-link").value = spectatorLink;
  byId("invite-row").hidden = !invitation;
  byId("invite-link").value = invitation ?? "";
}

for (const button of document.querySelectorAll("[data-copies]")) {
  button.onclick = async () => {
    const input = byId(button.dataset.copies);
    input.select();
    try {
      await navigator.clipboard.writeText(input.value);
      button.textContent = "Copied";
    } catch {
      button.textContent = "Selected"; // The clipboard API needs HTTPS or localhost.
    }
    setTimeout(() => (button.textContent = "Copy"), 1500);
  };
}

export function rematchNote({ view, latest, captions: { rematch_by: asker, names } }) {
  if (!asker) return "";
  if (asker !== view.seat) return `${names[SEATS.indexOf(asker)]} would like a rematch.`;
  return latest.present.every(Boolean) ? "The rematch is on offer." : "Your opponent has left.";
}

export function showMatchEnd({ view, captions }) {
  const { winner } = view.table.outcome;
  const nameOf = (seat) => captions.names[SEATS.indexOf(seat)];
  const row = (tag, heading, pair) =>
    element("tr", {}, element("th", {}, heading), ...nearFirst(view).map((seat) => element(tag, {}, pair[seat] ?? "–")));
  const title = winner === view.seat ? "You win!" : `${nameOf(winner)} wins`;

  setText("match-title", captions.called_off ? "Called off" : title);
  setText("match-detail", captions.outcome);
  byId("statistics").hidden = captions.called_off;
  byId("statistics").replaceChildren(
    row("th", "", captions.names.map(nameElement)),
    ...Object.entries(captions.statistics).map(([heading, pair]) => row("td", heading, pair)),
  );
  byId("rematch").hidden = !view.seat || !captions.can_rematch;
  byId("rematch").disabled = captions.rematch_by === view.seat;
  for (const dialog of document.querySelectorAll("dialog[open]:not(#match-end)")) dialog.close();
  if (byId("match-end").open) return;
  const buttons = byId("match-end").querySelector("form");
  buttons.inert = true;
  setTimeout(() => (buttons.inert = false), RESULT_GUARD_MS);
  byId("match-end").showModal();
}
