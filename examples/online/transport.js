// Tells the web page in ../table how to reach the online server. pages.py serves this file beside
// ../table/main.js, which imports it. ../in_browser/transport.js is the version with no server.

// Returns the options for spitcore's `connect`: a plain WebSocket, with a four-second timeout.
export const transport = () => ({ silence: 4 });
