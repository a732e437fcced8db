// Connects the web page in ../table to Python running in a Web Worker (worker.js), in place of
// ../online/connection.js. The worker keeps loading and the bot's thinking off the main thread, so
// that animations stay smooth. This file also saves the match's record in the browser's storage.

import { recall, remember } from "./dom.js";

const STALL_TIMEOUT = 15_000; // Milliseconds without progress before a warning is shown.

// Starts the worker, and returns a function that sends a message. Calls `onMessage` with each
// message, `onProgress` while Python loads, and `onFailure` with text to show if something fails.
export function connect({ onMessage, onProgress, onFailure }) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  let hasStarted = false;
  let stallTimer;

  function fail() {
    clearTimeout(stallTimer);
    worker.terminate();
    onFailure(hasStarted ? "The game has stopped. Your match is saved." : "The game could not be downloaded.");
  }

  // A timeout does not terminate the worker, because a slow download may still finish.
  function resetStallTimer() {
    clearTimeout(stallTimer);
    if (!hasStarted) stallTimer = setTimeout(() => onFailure("The download seems to be stuck."), STALL_TIMEOUT);
  }

  worker.onerror = fail;
  worker.onmessage = ({ data }) => {
    hasStarted ||= typeof data === "string";
    resetStallTimer();
    if (typeof data === "string") onMessage(JSON.parse(data));
    else if (data.record) remember("record", data.record);
    else if (data.failed) fail();
    else onProgress(data.text, data.fraction);
  };
  worker.postMessage(recall("record") ?? "");
  resetStallTimer();
  return (message) => hasStarted && worker.postMessage(JSON.stringify(message));
}
