// Keeps the list of this browser's unfinished matches, which the start screen shows.

import { byId, element, recall, remember, setText } from "./dom.js";

export const unfinished = () => JSON.parse(recall("unfinished") ?? "[]");

export function forgetMatch(match) {
  remember("unfinished", JSON.stringify(unfinished().filter((each) => each.match !== match)));
}

// Puts a match first in the list, or removes it if it has ended. With no server, only one is kept.
export function trackUnfinished({ id: match, view: { seat }, captions: { game, names, outcome } }, hasServer) {
  if (!seat) return;
  const others = hasServer ? unfinished().filter((each) => each.match !== match) : [];
  const entries = outcome ? others : [{ match, seat, title: `${names.join(" v ")}: ${game}` }, ...others];
  remember("unfinished", JSON.stringify(entries));
}

// Lists the unfinished matches on the start screen, each with a button that dismisses it.
export function drawUnfinished() {
  const rows = unfinished().map(({ title, ...place }) => {
    const href = `#${new URLSearchParams(place)}`;
    const link = element("a", { href }, "Go back to your match", element("small", {}, title));
    const dismiss = element("button", { ariaLabel: `Dismiss ${title}` }, "Dismiss");
    dismiss.onclick = () => {
      setText("dismiss-text", title);
      byId("dismiss-anyway").onclick = () => {
        forgetMatch(place.match);
        drawUnfinished();
      };
      byId("dismiss").showModal();
    };
    return element("div", {}, link, dismiss);
  });
  byId("unfinished").replaceChildren(...rows);
}

// Another tab may change the list.
addEventListener("storage", ({ key }) => key?.endsWith("unfinished") && drawUnfinished());
