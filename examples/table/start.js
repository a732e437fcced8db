// Runs the start screen. main.js passes in the host's `menu` message, which lists the rule sets,
// house rules and opponents. After each change to the form, the host is asked to validate and
// describe the chosen rules.

import { cardElement } from "./cards.js";
import { byId, element, recall, remember, setText } from "./dom.js";
import { linksToUnfinished } from "./links.js";
import { drawHelp } from "./panels.js";

// This house rule is always visible, and starts at 2 so that a first game is short.
const ROUNDS_RULE = "rounds_to_win";
const ROUND_CHOICES = [1, 2, 3, 5, 0];

const form = byId("setup");
// The house rules that the player has set. They are kept from one game to the next.
const settings = { [ROUNDS_RULE]: 2 };
let requestDescription = null;

export const playerDetails = () => ({ name: recall("name"), captions: true });

for (const input of document.querySelectorAll("[name=player]")) {
  input.value = recall("name") ?? "";
  input.oninput = () => remember("name", input.value);
}

function radioButton(name, value, checked, ...content) {
  const radio = element("input", { type: "radio", name, value, checked });
  return element("label", {}, radio, element("span", {}, ...content));
}

function houseRuleField({ name, label, description, kind, usual, least, most }) {
  const value = settings[name] ?? usual;
  const kinds = {
    flag: { type: "checkbox", checked: value },
    number: { type: "number", value, min: least, max: most },
    sizes: { value: [value].flat().join(" "), maxLength: 40 },
  };
  const content = element("span", {}, label, element("small", {}, description));
  return element("label", {}, content, element("input", { name, ...kinds[kind] }));
}

// Returns an input's value. Text that is not a whole number becomes -1, which is out of range, so
// that the host replies with the valid range.
function valueOf(input) {
  const toInteger = (text) => (/^\d{1,9}$/.test(text) ? Number(text) : -1);
  if (input.type === "checkbox") return input.checked;
  return input.type === "text" ? (input.value.match(/[^\s,]+/g) ?? []).map(toInteger) : toInteger(input.value);
}

export function buildStartForm(menu, send) {
  if (requestDescription) return; // Build the form only once, so it keeps the player's choices.
  const chosen = () => menu.described.find((each) => each.name === form.elements.rules.value);
  const rules = () => {
    const values = chosen().house_rules.map(({ name, usual }) => [name, settings[name] ?? usual]);
    return { type: "rules", name: chosen().name, ...Object.fromEntries(values) };
  };
  const bot = () => form.elements.bot.value || null;
  requestDescription = () => send({ type: "describe", rules: rules(), bot: bot() });

  function showHouseRules() {
    const length = chosen().house_rules.find(({ name }) => name === ROUNDS_RULE);
    if (settings[ROUNDS_RULE] < length?.least) settings[ROUNDS_RULE] = length.usual;
    const lengths = ROUND_CHOICES.filter((rounds) => rounds >= length?.least);
    byId("lengths").parentNode.hidden = !length;
    byId("lengths").replaceChildren(
      ...lengths.map((rounds) =>
        radioButton(ROUNDS_RULE, rounds, rounds === settings[ROUNDS_RULE], rounds || "Full game"),
      ),
    );
    byId("house-rules").replaceChildren(...chosen().house_rules.filter((each) => each !== length).map(houseRuleField));
  }

  byId("fan").append(...["Tc", "Jh", "Qs", "Kd", "As"].map(cardElement));
  byId("rule-sets").append(
    ...menu.described.map(({ name, title, description }, index) =>
      radioButton("rules", name, index === 0, title, element("small", {}, description)),
    ),
  );
  byId("opponents").append(
    ...menu.bots.map((name, index) => radioButton("bot", name, index === 0, `${name} bot`)),
    ...(menu.friends ? [radioButton("bot", "", false, "a friend")] : []),
  );
  showHouseRules();

  form.oninput = ({ target }) => {
    if (target.name === "player") return;
    if (target.name === "rules") showHouseRules();
    else if (target.name !== "bot") settings[target.name] = valueOf(target);
    requestDescription();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    // Disable the button until the host replies, so that a double click cannot create two matches.
    byId("deal").disabled = true;
    send({ type: "create", rules: rules(), bot: bot(), ...playerDetails() });
  };
}

export function refreshStartScreen(problem) {
  setText("start-error", problem);
  form.elements.player.value = recall("name") ?? "";
  byId("unfinished").replaceChildren(...linksToUnfinished());
  byId("deal").disabled = false;
  requestDescription();
}

export function showDescription(description) {
  const { setting, problem = "" } = description;
  setText("setup-error", problem);
  for (const input of form.elements) input.setAttribute("aria-invalid", input.name === setting);
  byId("rules-button").disabled = Boolean(problem);
  if (problem) byId("house-rules").parentNode.open = true;
  else drawHelp(description);
}
