// A match's addresses. A seat's token stays in this browser, so the address bar is safe to share.

import { byId, recall, remember } from "./dom.js";

function linkTo(parts) {
  const url = new URL(location.href);
  url.hash = new URLSearchParams(parts);
  return url.href;
}

export function joinRequest() {
  const parts = new URLSearchParams(location.hash.slice(1));
  const [match, invite] = [parts.get("match"), parts.get("invite")];
  const seat = invite ? "B" : parts.get("seat");
  const token = recall(`${match}:${seat}`);
  if (!match || token || !invite) return match && { type: "join", match, token };
  return { type: "join", match, token: invite, secret: secretFor(match) };
}

// An invitation works once. With the same secret, this browser can ask again if the answer is lost.
function secretFor(match) {
  const key = `${match}:secret`;
  if (!recall(key)) remember(key, crypto.getRandomValues(new Uint32Array(4)).join("-").padEnd(16, "-"));
  return recall(key);
}

export function keepPlace({ match, seat, token, invite }) {
  if (!match) return;
  if (seat) remember(`${match}:${seat}`, token);
  history.replaceState(null, "", linkTo(seat ? { match, seat } : { match }));
  byId("watch-link").value = linkTo({ match });
  byId("invite-row").hidden = !invite;
  byId("invite-link").value = invite ? linkTo({ match, invite }) : "";
}

export const forgetPlace = () => history.replaceState(null, "", linkTo({}));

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
