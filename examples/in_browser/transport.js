// Connects the web page in ../table to Python running in a Web Worker (worker.js), in place of
// ../table/transport.js. The worker keeps loading and the bot's thinking off the main thread, so
// that animations stay smooth. This file also saves the match's record in the browser's storage.

import { recall, remember } from "./dom.js";

const STALL_TIMEOUT = 15_000; // Milliseconds without progress before a warning is shown.

// Returns options for spitcore's `openLobby`. It calls `onProgress` while Python loads, and
// `onFailure` with text to show if something fails.
export function transport({ onProgress, onFailure }) {
  // A worker with the parts of a WebSocket's interface that `connect` uses.
  class WorkerSocket {
    #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    #hasStarted = false;
    #stallTimer;

    constructor() {
      this.#worker.onerror = () => this.#fail();
      this.#worker.onmessage = ({ data }) => this.#receive(data);
      this.#worker.postMessage(recall("record") ?? "");
      this.#resetStallTimer();
    }

    send(text) {
      this.#worker.postMessage(text);
    }

    close() {
      clearTimeout(this.#stallTimer);
      this.#worker.terminate();
    }

    #receive(data) {
      if (typeof data === "string" && !this.#hasStarted) {
        this.#hasStarted = true;
        this.onopen();
      }
      this.#resetStallTimer();
      if (typeof data === "string") this.onmessage({ data });
      else if (data.record) remember("record", data.record);
      else if (data.failed) this.#fail();
      else onProgress(data.text, data.fraction);
    }

    #fail() {
      this.close();
      onFailure(this.#hasStarted ? "The game has stopped. Your match is saved." : "The game could not be downloaded.");
    }

    // A timeout does not terminate the worker, because a slow download may still finish.
    #resetStallTimer() {
      clearTimeout(this.#stallTimer);
      if (this.#hasStarted) return;
      this.#stallTimer = setTimeout(() => onFailure("The download seems to be stuck."), STALL_TIMEOUT);
    }
  }

  return { WebSocket: WorkerSocket, silence: null };
}
