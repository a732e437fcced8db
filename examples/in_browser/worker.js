// The Web Worker that transport.js starts. It loads Pyodide, installs the wheels, and then relays
// messages between the page and `spitcore.server.Solo`. It calls `advance` at each deadline.
// tools/build_play_page.py provides Pyodide, the wheels and manifest.json.

import { loadPyodide } from "./pyodide/pyodide.mjs";

const reportProgress = (text, fraction) => postMessage({ text, fraction });

function fail(cause) {
  console.error(cause);
  postMessage({ failed: true });
}

async function download(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} gave status ${response.status}`);
  return response;
}

// Wraps `fetch` to report download progress and failures, and returns a function that restores it.
// Pyodide reports no progress itself, and hangs if a download fails, so this reads a clone of each
// response.
function watchDownloads(total) {
  const originalFetch = fetch;
  const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
  let received = 0;
  async function count(response) {
    if (!response.ok) throw new Error(`${response.url} gave status ${response.status}`);
    const reader = response.body.getReader();
    for (let chunk; !(chunk = await reader.read()).done; ) {
      received += chunk.value.length;
      const text = `Downloading Python: ${megabytes(received)} of ${megabytes(total)} MB`;
      reportProgress(received < total ? text : "Starting Python…", 0.7 * Math.min(received / total, 1));
    }
  }
  self.fetch = (...request) => {
    const responsePromise = originalFetch(...request);
    responsePromise.then((response) => count(response.clone())).catch(fail);
    return responsePromise;
  };
  return () => (self.fetch = originalFetch);
}

async function loadSolo() {
  const manifest = await (await download("manifest.json")).json();
  const stopWatching = watchDownloads(manifest.runtime_bytes);
  const pyodide = (self.pyodide = await loadPyodide());
  stopWatching();

  reportProgress("Installing spitcore…", 0.8);
  const wheels = manifest.wheels.map((path) => new URL(path, location.href).href);
  await pyodide.loadPackage(wheels, { messageCallback() {} });

  reportProgress("Shuffling…", 0.9);
  return pyodide.pyimport("spitcore.server").Solo;
}

const loading = loadSolo();
let solo;
let timer;

function advance() {
  clearTimeout(timer);
  const seconds = solo.advance();
  if (seconds !== undefined) timer = setTimeout(advance, Math.ceil(seconds * 1000));
}

// A message is either text for the lobby, or the saved record to start again from.
function receive(data, Solo) {
  if (typeof data === "string") {
    solo.receive(data);
  } else {
    postMessage({ opened: true });
    solo?.destroy();
    solo = Solo((text) => postMessage(text), (record) => postMessage({ record }), data.saved);
  }
  advance();
}

self.onmessage = ({ data }) => loading.then((Solo) => receive(data, Solo)).catch(fail);
