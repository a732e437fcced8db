// The table page's link to the server. It comes back by itself when the socket drops or goes quiet.

const SILENCE = 4; // Seconds. In a match the server is asked for three beats in that time.

export function connect({ onMessage, onLost }) {
  const address = new URL("socket", location.href);
  address.protocol = address.protocol.replace("http", "ws");
  let socket;
  let failures = 0;
  let alarm = null;

  // A browser can take minutes to notice that a socket is dead.
  function expectWord() {
    alarm ??= setTimeout(giveUp, SILENCE * 1000);
  }

  function stopExpecting() {
    clearTimeout(alarm);
    alarm = null;
  }

  // Nothing is queued: a play meant for a table of some seconds ago is better dropped.
  function send(message) {
    if (socket.readyState !== WebSocket.OPEN) return;
    socket.send(JSON.stringify(message));
    expectWord();
  }

  function receive(message) {
    failures = 0;
    stopExpecting();
    if (message.type === "beat") return send(message);
    if (message.type === "joined") send({ type: "hello", silence: SILENCE, facts: true });
    if (message.type === "update" || message.type === "captions") expectWord();
    onMessage(message);
  }

  function giveUp() {
    stopExpecting();
    socket.onmessage = socket.onclose = null;
    socket.close();
    onLost();
    // At random, so that a restarted server does not meet all its clients at once.
    setTimeout(open, Math.min(250 * 2 ** failures++, 3000) * (1 + Math.random() / 2));
  }

  function open() {
    socket = new WebSocket(address);
    socket.onmessage = ({ data }) => receive(JSON.parse(data));
    socket.onclose = giveUp;
    expectWord();
  }

  open();
  return send;
}
