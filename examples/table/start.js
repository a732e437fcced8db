// The start screen. The host's menu says which rule sets, house rules and opponents there are.

import { cardElement } from "./cards.js";
import { byId, element, setText } from "./dom.js";

const capitalised = (name) => name[0].toUpperCase() + name.slice(1);

function choice(name, value, text, checked) {
  const radio = element("input", { type: "radio", name, value, checked });
  return element("label", {}, radio, element("span", {}, text));
}

function field({ name, label, description, kind, usual, least, most }) {
  const kinds = {
    flag: { type: "checkbox", checked: usual },
    number: { type: "number", value: usual, min: least, max: most, required: true },
    sizes: { value: String(usual).replaceAll(",", " "), pattern: "[0-9, ]+", maxLength: 40, required: true },
  };
  return element("label", { title: description }, label, element("input", { name, ...kinds[kind] }));
}

function valueOf(input) {
  if (input.type === "checkbox") return input.checked;
  return input.type === "number" ? input.valueAsNumber : (input.value.match(/\d+/g) ?? []).map(Number);
}

export function offer(menu, create) {
  const form = byId("setup");
  if (form.elements.rules) return; // Built already, and it keeps the player's last choices.
  const chosen = () => menu.described.find((rules) => rules.name === form.elements.rules.value);
  function showRuleSet() {
    setText("rule-set-description", chosen().description);
    byId("house-rules").replaceChildren(...chosen().house_rules.map(field));
  }

  byId("fan").append(...["Tc", "Jh", "Qs", "Kd", "As"].map(cardElement));
  byId("rule-sets").append(
    ...menu.described.map(({ name, title }, index) => choice("rules", name, title, index === 0)),
  );
  byId("opponents").append(
    ...menu.bots.map((name, index) => choice("bot", name, `${capitalised(name)} bot`, index === 0)),
    ...(menu.friends ? [choice("bot", "", "A friend", false)] : []),
  );
  byId("rule-sets").onchange = showRuleSet;
  showRuleSet();

  form.onsubmit = (event) => {
    event.preventDefault();
    const settings = chosen().house_rules.map(({ name }) => [name, valueOf(form.elements[name])]);
    const rules = { type: "rules", name: chosen().name, ...Object.fromEntries(settings) };
    create(rules, form.elements.bot.value || null);
  };
}
