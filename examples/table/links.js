// Handles match URLs, invitations and the list of unfinished matches, for main.js and start.js. The
// URL's fragment names the match and the seat. The seat's token is kept in the browser's storage
// and not in the URL, so a player's URL is safe to share.

import { byId, element, recall, remember } from "./dom.js";
import { SEATS } from "./layout.js";

const MAX_UNFINISHED = 3;

const hashParams = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export function linkTo(parts) {
  const url = new URL(location.href);
  url.hash = new URLSearchParams(parts);
  return url.href;
}

// Returns this browser's stored token for the URL's seat, or null. For an invitation URL, either
// seat's token counts, so a sender who opens their own invitation returns to their own seat.
function ownToken({ match, seat, invite }) {
  return (invite ? SEATS : [seat]).map((each) => recall(`${match}:${each}`)).find(Boolean) ?? null;
}

// Returns whether the URL is an invitation that this browser has not accepted yet.
export function isInvited() {
  const { match, invite } = hashParams();
  return Boolean(invite) && !ownToken(hashParams()) && !recall(`${match}:secret`);
}

// Returns the `join` message for the match in the URL, or null if the URL names no match.
export function joinRequest() {
  const { match, invite } = hashParams();
  const token = ownToken(hashParams());
  if (!match) return null;
  if (token || !invite || isInvited()) return { type: "join", match, token };
  return { type: "join", match, token: invite, secret: recall(`${match}:secret`) };
}

// Stores a new secret, and returns the `join` message that accepts the invitation. An invitation
// works only once, but the secret lets this browser retry if the response is lost.
export function acceptInvitation() {
  remember(`${hashParams().match}:secret`, crypto.getRandomValues(new Uint32Array(4)).join("-").padEnd(16, "-"));
  return joinRequest();
}

// Stores the seat's token, puts the match in the URL, and fills in the links to share.
export function saveSeat({ match, seat, token, invite }) {
  if (token) remember(`${match}:${seat}`, token);
  // When leaving the start screen, push a history entry, so that Back returns to that screen.
  history[hashParams().match ? "replaceState" : "pushState"](null, "", linkTo(seat ? { match, seat } : { match }));
  byId("watch-link").value = linkTo({ match });
  byId("invite-row").hidden = !invite;
  byId("invite-link").value = invite ? linkTo({ match, invite }) : "";
}

export const clearMatchUrl = () => history.replaceState(null, "", linkTo({}));

export const unfinished = () => JSON.parse(recall("unfinished") ?? "[]");

export function forgetMatch(match = hashParams().match) {
  remember("unfinished", JSON.stringify(unfinished().filter((each) => each.match !== match)));
}

// Puts a match first in the list of unfinished matches, or removes it if it has ended.
export function trackUnfinished({ match, seat }, { game, names, outcome }) {
  if (!seat) return;
  forgetMatch(match);
  const entry = { match, seat, title: `${names.join(" v ")}: ${game}` };
  if (!outcome) remember("unfinished", JSON.stringify([entry, ...unfinished()].slice(0, MAX_UNFINISHED)));
}

// Lists the unfinished matches on the start screen, each with a button that dismisses it.
export function drawUnfinished() {
  const rows = unfinished().map(({ title, ...place }) => {
    const link = element("a", { href: linkTo(place) }, "Go back to your match", element("small", {}, title));
    const dismiss = element("button", { ariaLabel: `Dismiss ${title}` }, "Dismiss");
    dismiss.onclick = () => {
      forgetMatch(place.match);
      drawUnfinished();
    };
    return element("div", {}, link, dismiss);
  });
  byId("unfinished").replaceChildren(...rows);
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
