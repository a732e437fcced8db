// The start screen. The host's menu says which rule sets, house rules and opponents there are, and
// the host describes, or finds fault with, whatever has been chosen.

import { cardElement } from "./cards.js";
import { byId, element, recall, remember, setText } from "./dom.js";
import { linksToUnfinished } from "./links.js";
import { drawHelp } from "./panels.js";

const LENGTH = "rounds_to_win"; // This house rule is always on show, so that a first game is short.
const LENGTHS = [1, 2, 3, 5, 0];

const form = byId("setup");
const settings = { [LENGTH]: 2 }; // What the player has set, which lasts from one game to the next.
let describe = null;

export const introduction = () => ({ name: recall("name"), captions: true });

for (const input of document.querySelectorAll("[name=player]")) {
  input.value = recall("name") ?? "";
  input.oninput = () => remember("name", input.value);
}

function choice(name, value, checked, ...words) {
  const radio = element("input", { type: "radio", name, value, checked });
  return element("label", {}, radio, element("span", {}, ...words));
}

function field({ name, label, description, kind, usual, least, most }) {
  const value = settings[name] ?? usual;
  const kinds = {
    flag: { type: "checkbox", checked: value },
    number: { type: "number", value, min: least, max: most },
    sizes: { value: [value].flat().join(" "), maxLength: 40 },
  };
  const words = element("span", {}, label, element("small", {}, description));
  return element("label", {}, words, element("input", { name, ...kinds[kind] }));
}

// What is not a whole number is sent as one that is out of bounds, so that the host names the bounds.
function valueOf(input) {
  const whole = (text) => (/^\d{1,9}$/.test(text) ? Number(text) : -1);
  if (input.type === "checkbox") return input.checked;
  return input.type === "text" ? (input.value.match(/[^\s,]+/g) ?? []).map(whole) : whole(input.value);
}

export function offer(menu, send) {
  if (describe) return; // Built already, and it keeps the player's last choices.
  const chosen = () => menu.described.find((each) => each.name === form.elements.rules.value);
  const rules = () => {
    const values = chosen().house_rules.map(({ name, usual }) => [name, settings[name] ?? usual]);
    return { type: "rules", name: chosen().name, ...Object.fromEntries(values) };
  };
  const bot = () => form.elements.bot.value || null;
  describe = () => send({ type: "describe", rules: rules(), bot: bot() });

  function showHouseRules() {
    const length = chosen().house_rules.find(({ name }) => name === LENGTH);
    if (settings[LENGTH] < length?.least) settings[LENGTH] = length.usual;
    const lengths = LENGTHS.filter((rounds) => rounds >= length?.least);
    byId("lengths").parentNode.hidden = !length;
    byId("lengths").replaceChildren(
      ...lengths.map((rounds) => choice(LENGTH, rounds, rounds === settings[LENGTH], rounds || "Full game")),
    );
    byId("house-rules").replaceChildren(...chosen().house_rules.filter((each) => each !== length).map(field));
  }

  byId("fan").append(...["Tc", "Jh", "Qs", "Kd", "As"].map(cardElement));
  byId("rule-sets").append(
    ...menu.described.map(({ name, title, description }, index) =>
      choice("rules", name, index === 0, title, element("small", {}, description)),
    ),
  );
  byId("opponents").append(
    ...menu.bots.map((name, index) => choice("bot", name, index === 0, `${name} bot`)),
    ...(menu.friends ? [choice("bot", "", false, "a friend")] : []),
  );
  showHouseRules();

  form.oninput = ({ target }) => {
    if (target.name === "player") return;
    if (target.name === "rules") showHouseRules();
    else if (target.name !== "bot") settings[target.name] = valueOf(target);
    describe();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    byId("deal").disabled = true; // Until the answer, or a second click would make a second match.
    send({ type: "create", rules: rules(), bot: bot(), ...introduction() });
  };
}

export function reopen(problem) {
  setText("start-error", problem);
  form.elements.player.value = recall("name") ?? "";
  byId("unfinished").replaceChildren(...linksToUnfinished());
  byId("deal").disabled = false;
  describe();
}

export function showDescription(description) {
  const { setting, problem = "" } = description;
  setText("setup-error", problem);
  for (const input of form.elements) input.setAttribute("aria-invalid", input.name === setting);
  byId("rules-button").disabled = Boolean(problem);
  if (problem) byId("house-rules").parentNode.open = true;
  else drawHelp(description);
}
