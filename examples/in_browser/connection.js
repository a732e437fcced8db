// The table page's link to Python in a worker, where loading and thinking cannot stall the cards.

import { recall, remember } from "./dom.js";

const STALLED_AFTER = 15_000; // Milliseconds with no sign of progress.

export function connect({ onMessage, onProgress, onFailure }) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  let hasStarted = false;
  let stall;

  function fail() {
    clearTimeout(stall);
    worker.terminate();
    onFailure(hasStarted ? "The game has stopped. Your match is saved." : "The game could not be downloaded.");
  }

  // The worker is left to go on, since a slow download may still finish.
  function expectProgress() {
    clearTimeout(stall);
    if (!hasStarted) stall = setTimeout(() => onFailure("The download seems to be stuck."), STALLED_AFTER);
  }

  worker.onerror = fail;
  worker.onmessage = ({ data }) => {
    hasStarted ||= typeof data === "string";
    expectProgress();
    if (typeof data === "string") onMessage(JSON.parse(data));
    else if (data.record) remember("record", data.record);
    else if (data.failed) fail();
    else onProgress(data.text, data.fraction);
  };
  worker.postMessage(recall("record") ?? "");
  expectProgress();
  return (message) => hasStarted && worker.postMessage(JSON.stringify(message));
}
