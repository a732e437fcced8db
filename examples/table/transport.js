// Tells main.js how to reach the server. ../in_browser/transport.js replaces this file in the version
// with no server.

// Returns options for spitcore's `openLobby`: a plain WebSocket, with a four-second timeout.
export const transport = () => ({ silence: 4 });
