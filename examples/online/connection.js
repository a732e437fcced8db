// Connects the web page in ../table to the online server over a WebSocket, and reconnects when the
// socket closes or times out. pages.py serves this file beside ../table/main.js, which imports it.
// ../in_browser/connection.js is the alternative that needs no server.

// Seconds. During a match, the server sends three heartbeats in this time.
const HEARTBEAT_TIMEOUT = 4;

// Opens the connection, and returns a function that sends a message. Calls `onMessage` with each
// message except heartbeats, and `onLost` whenever the connection is lost.
export function connect({ onMessage, onLost }) {
  const address = new URL("socket", location.href);
  address.protocol = address.protocol.replace("http", "ws");
  let socket;
  let failures = 0;
  let timer = null;

  // The page needs its own timeout, because a browser can take minutes to notice a dead socket.
  function startTimeout() {
    timer ??= setTimeout(reconnect, HEARTBEAT_TIMEOUT * 1000);
  }

  function cancelTimeout() {
    clearTimeout(timer);
    timer = null;
  }

  // Messages are dropped while disconnected, because a queued play would be stale when it arrived.
  function send(message) {
    if (socket.readyState !== WebSocket.OPEN) return;
    socket.send(JSON.stringify(message));
    startTimeout();
  }

  function receive(message) {
    failures = 0;
    cancelTimeout();
    if (message.type === "beat") return send(message);
    if (message.type === "joined") send({ type: "hello", silence: HEARTBEAT_TIMEOUT, facts: true });
    if (message.type === "update" || message.type === "captions") startTimeout();
    onMessage(message);
  }

  function reconnect() {
    cancelTimeout();
    socket.onmessage = socket.onclose = null;
    socket.close();
    onLost();
    // Back off with jitter, so that clients do not all reconnect at once after a server restart.
    setTimeout(open, Math.min(250 * 2 ** failures++, 3000) * (1 + Math.random() / 2));
  }

  function open() {
    socket = new WebSocket(address);
    socket.onmessage = ({ data }) => receive(JSON.parse(data));
    socket.onclose = reconnect;
    startTimeout();
  }

  open();
  return send;
}
