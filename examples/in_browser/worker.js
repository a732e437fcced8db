// Starts Pyodide, installs the wheels, and keeps the clock for solo.py.

import { loadPyodide } from "./pyodide/pyodide.mjs";

const report = (text, fraction) => postMessage({ text, fraction });

function fail(cause) {
  console.error(cause);
  postMessage({ failed: true });
}

async function download(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} gave status ${response.status}`);
  return response;
}

// Pyodide tells nothing of its downloads, and waits for ever for one that has broken. So this
// reads a copy of each.
function watchDownloads(total) {
  const plainFetch = fetch;
  const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
  let received = 0;
  async function count(response) {
    if (!response.ok) throw new Error(`${response.url} gave status ${response.status}`);
    const reader = response.body.getReader();
    for (let chunk; !(chunk = await reader.read()).done; ) {
      received += chunk.value.length;
      const text = `Downloading Python: ${megabytes(received)} of ${megabytes(total)} MB`;
      report(received < total ? text : "Starting Python…", 0.7 * Math.min(received / total, 1));
    }
  }
  self.fetch = (...request) => {
    const answer = plainFetch(...request);
    answer.then((response) => count(response.clone())).catch(fail);
    return answer;
  };
  return () => (self.fetch = plainFetch);
}

async function start(saved) {
  const manifest = await (await download("manifest.json")).json();
  const stopWatching = watchDownloads(manifest.runtime_bytes);
  const pyodide = (self.pyodide = await loadPyodide());
  stopWatching();

  report("Installing spitcore…", 0.8);
  const wheels = manifest.wheels.map((path) => new URL(path, location.href).href);
  await pyodide.loadPackage(wheels, { messageCallback() {} });
  for (const name of manifest.modules) {
    pyodide.FS.writeFile(name, await (await download(`python/${name}`)).text());
  }

  report("Shuffling…", 0.9);
  const save = (record) => postMessage({ record });
  const solo = pyodide.pyimport("solo").Solo((text) => postMessage(text), save, saved);
  let alarm;
  function advance() {
    clearTimeout(alarm);
    const seconds = solo.advance();
    if (seconds !== undefined) alarm = setTimeout(advance, Math.ceil(seconds * 1000));
  }
  self.onmessage = ({ data }) => {
    solo.receive(data);
    advance();
  };
}

// The first message is the saved match, if there is one.
self.onmessage = ({ data }) => start(data).catch(fail);
