// Pauses a match against a bot, for main.js. The Pause button, the P key, hiding the tab and
// rejoining all pause it until the player resumes. A dialog pauses it only while it is open.

import { byId } from "./dom.js";

export const canPause = ({ match, view }) => Boolean(match?.bot && view.seat && !view.table.outcome);

// Returns the functions to call when the player presses P, and when a dialog opens.
export function attachPause(state, lobby, isConnected) {
  const tellHost = (action) => canPause(state) && lobby[action]();

  function setPaused(paused) {
    state.waitsForPlayer = paused;
    tellHost(paused ? "pause" : "resume");
  }

  const togglePause = () => canPause(state) && isConnected(state) && setPaused(state.match.status !== "paused");

  byId("pause").onclick = byId("resume").onclick = togglePause;
  document.addEventListener("visibilitychange", () => document.hidden && setPaused(true));
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.onclose = () => state.waitsForPlayer || tellHost("resume");
  }
  return { togglePause, pauseForDialog: () => tellHost("pause") };
}
