// DOM and localStorage helpers for the other modules. Elements are built from nodes and text, never
// from HTML strings, so a message cannot inject code.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

// Sets an element's text only if it has changed, so that a screen reader does not repeat it.
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

// Values are also kept in memory, so they last until a reload even if the browser blocks storage.
const memoryStore = new Map();

export function remember(key, value) {
  memoryStore.set(key, value);
  try {
    localStorage.setItem(`spitcore:${key}`, value);
  } catch {
    // The copy in memory is enough.
  }
}

export function recall(key) {
  try {
    return memoryStore.get(key) ?? localStorage.getItem(`spitcore:${key}`);
  } catch {
    return null;
  }
}
