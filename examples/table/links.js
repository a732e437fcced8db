// A match's addresses. A seat's token stays in this browser, so the address bar is safe to share.

import { byId, element, recall, remember } from "./dom.js";
import { SEATS } from "./layout.js";

const MOST_UNFINISHED = 3;

const address = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

function linkTo(parts) {
  const url = new URL(location.href);
  url.hash = new URLSearchParams(parts);
  return url.href;
}

// Whoever opens an invitation and has a seat already, as its sender does, goes to that seat.
function ownToken({ match, seat, invite }) {
  return (invite ? SEATS : [seat]).map((each) => recall(`${match}:${each}`)).find(Boolean) ?? null;
}

// Whether the address is an invitation that this browser has yet to accept.
export function isInvited() {
  const { match, invite } = address();
  return Boolean(invite) && !ownToken(address()) && !recall(`${match}:secret`);
}

export function joinRequest() {
  const { match, invite } = address();
  const token = ownToken(address());
  if (!match) return null;
  if (token || !invite || isInvited()) return { type: "join", match, token };
  return { type: "join", match, token: invite, secret: recall(`${match}:secret`) };
}

// An invitation works once. With the same secret, this browser can ask again if the answer is lost.
export function acceptInvitation() {
  remember(`${address().match}:secret`, crypto.getRandomValues(new Uint32Array(4)).join("-").padEnd(16, "-"));
  return joinRequest();
}

export function keepPlace({ match, seat, token, invite }) {
  if (token) remember(`${match}:${seat}`, token);
  // From the start screen it is a new entry in the history, so that Back leads there and not away.
  history[address().match ? "replaceState" : "pushState"](null, "", linkTo(seat ? { match, seat } : { match }));
  byId("watch-link").value = linkTo({ match });
  byId("invite-row").hidden = !invite;
  byId("invite-link").value = invite ? linkTo({ match, invite }) : "";
}

export const forgetPlace = () => history.replaceState(null, "", linkTo({}));

const unfinished = () => JSON.parse(recall("unfinished") ?? "[]");

export function forgetMatch(match = address().match) {
  remember("unfinished", JSON.stringify(unfinished().filter((each) => each.match !== match)));
}

export function noteMatch({ match, seat }, { game, names, outcome }) {
  if (!seat) return;
  forgetMatch(match);
  const entry = { match, seat, title: `${names.join(" v ")}: ${game}` };
  if (!outcome) remember("unfinished", JSON.stringify([entry, ...unfinished()].slice(0, MOST_UNFINISHED)));
}

export const linksToUnfinished = () =>
  unfinished().map(({ title, ...place }) =>
    element("a", { href: linkTo(place) }, "Go back to your match", element("small", {}, title)),
  );

for (const button of document.querySelectorAll("[data-copies]")) {
  button.onclick = async () => {
    const input = byId(button.dataset.copies);
    input.select();
    try {
      await navigator.clipboard.writeText(input.value);
      button.textContent = "Copied";
    } catch {
      button.textContent = "Selected"; // Plain HTTP has no clipboard, except on localhost.
    }
    setTimeout(() => (button.textContent = "Copy"), 1500);
  };
}
