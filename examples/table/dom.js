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

// Returns a player's name as an element. If it has to be cut short, a number at its end stays.
export function nameElement(name) {
  const [, start, number = ""] = /^(.*?)( \(\d\))?$/s.exec(name);
  return element("bdi", {}, element("span", {}, start), element("b", {}, number));
}

// Other tabs share the storage, so only what the browser refuses to store is kept in memory.
const unstored = new Map();

export function remember(key, value) {
  try {
    localStorage.setItem(`spitcore:${key}`, value);
    unstored.delete(key);
  } catch {
    unstored.set(key, value);
  }
}

export function recall(key) {
  try {
    return unstored.get(key) ?? localStorage.getItem(`spitcore:${key}`);
  } catch {
    return null;
  }
}
