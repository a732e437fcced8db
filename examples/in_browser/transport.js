// Connects the web page in ../table to Python running in a Web Worker (worker.js), in place of
// ../table/transport.js. The worker keeps loading and the bot's thinking off the main thread, so
// that animations stay smooth. This file also saves the match's record in the browser's storage.

import { recall, remember } from "./dom.js";

const STALL_TIMEOUT = 15_000; // Milliseconds without progress before a warning is shown.

// Returns options for spitcore's `openLobby`. It calls `onProgress` while Python loads, and
// `onFailure` with text to show if something fails.
export function transport({ onProgress, onFailure }) {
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

  // The parts of a WebSocket's interface that `connect` uses. Each one starts from the saved match,
  // and closes if another tab has saved since. So an older tab catches up, and overwrites nothing.
  class WorkerSocket {
    #record = recall("record") ?? "";
    #isOpen = false;

    constructor() {
      worker.onmessage = ({ data }) => this.#receive(data);
      worker.postMessage({ saved: this.#record });
      resetStallTimer();
    }

    send(text) {
      if (this.#isCurrent()) worker.postMessage(text);
    }

    close() {
      this.#isOpen = false;
    }

    #isCurrent() {
      if (this.#isOpen && (recall("record") ?? "") !== this.#record) {
        this.close();
        queueMicrotask(() => this.onclose());
      }
      return this.#isOpen;
    }

    #receive(data) {
      hasStarted ||= Boolean(data.opened);
      resetStallTimer();
      if (data.failed) fail();
      else if (data.text) onProgress(data.text, data.fraction);
      else if (data.opened) {
        this.#isOpen = true;
        this.onopen();
      } else if (this.#isCurrent()) {
        if (data.record) remember("record", (this.#record = data.record));
        else this.onmessage({ data });
      }
    }
  }

  worker.onerror = fail;
  return { WebSocket: WorkerSocket, silence: null };
}
