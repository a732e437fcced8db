// Runs the start screen. main.js passes in the host's `menu` message, which lists the rule sets,
// house rules and opponents. After each change to the form, the host is asked to validate and
// describe the chosen rules.

import { cardElement } from "./cards.js";
import { byId, element, recall, remember, setText } from "./dom.js";
import { drawHelp } from "./panels.js";
import { drawUnfinished, unfinished } from "./unfinished.js";

// This house rule is always visible, and starts at 2 so that a first game is short.
const ROUNDS_RULE = "rounds_to_win";
const ROUND_CHOICES = [1, 2, 3, 5, 0];
// These count points, so they are offered only for a full game, where rounds are not counted.
const POINTS_RULES = ["target_score", "score_draw_pile"];

const form = byId("setup");
// The player's choices are kept from one game to the next. `settings` has the changed house rules.
const { settings, ...saved } = JSON.parse(recall("choices")) ?? { settings: { [ROUNDS_RULE]: 2 } };
let requestDescription = null;

// Returns the rounds to win for a rule set's description of that rule. Not all allow a full game.
const roundsFor = ({ least, usual }) => (settings[ROUNDS_RULE] < least ? usual : settings[ROUNDS_RULE]);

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

export function buildStartForm(menu, lobby) {
  if (requestDescription) return; // Build the form only once, so it keeps the player's choices.
  const chosen = () => menu.described.find((each) => each.name === form.elements.rules.value);
  const houseRule = (name) => chosen().house_rules.find((each) => each.name === name);
  const isOffered = ({ name }) => !(POINTS_RULES.includes(name) && settings[ROUNDS_RULE]);
  const currentValue = (rule) =>
    rule.name === ROUNDS_RULE ? roundsFor(rule) : isOffered(rule) ? (settings[rule.name] ?? rule.usual) : rule.usual;
  const rules = () => {
    const values = chosen().house_rules.map((rule) => [rule.name, currentValue(rule)]);
    return { type: "rules", name: chosen().name, ...Object.fromEntries(values) };
  };
  const bot = () => form.elements.bot.value || null;
  requestDescription = () => lobby.describe(rules(), bot());

  function showLengths() {
    const length = houseRule(ROUNDS_RULE);
    const lengths = ROUND_CHOICES.filter((rounds) => rounds >= length?.least);
    const fullGame = houseRule("target_score") ? "is played for points" : "goes on until one player has no cards left";
    setText("full-game", lengths.includes(0) ? `A full game ${fullGame}, which can take many rounds.` : "");
    byId("lengths").parentNode.hidden = !length;
    byId("lengths").replaceChildren(
      ...lengths.map((rounds) => radioButton(ROUNDS_RULE, rounds, rounds === roundsFor(length), rounds || "Full game")),
    );
  }

  function showHouseRules() {
    const offered = chosen().house_rules.filter((each) => each.name !== ROUNDS_RULE && isOffered(each));
    byId("house-rules").replaceChildren(...offered.map(houseRuleField));
  }

  function deal() {
    // Disable the button until the host replies, so that a double click cannot create two matches.
    byId("deal").disabled = true;
    lobby.create(rules(), bot());
  }

  byId("fan").append(...["Tc", "Jh", "Qs", "Kd", "As"].map(cardElement));
  byId("rule-sets").append(
    ...menu.described.map(({ name, title, description }, index) =>
      radioButton("rules", name, index === 0, title, element("small", {}, description)),
    ),
  );
  byId("opponents").append(
    radioButton("bot", "adaptive", true, "a bot at your pace"),
    ...menu.bots.filter((name) => name !== "adaptive").map((name) => radioButton("bot", name, false, `${name} bot`)),
    ...(menu.friends ? [radioButton("bot", "", false, "a friend")] : []),
  );
  for (const [name, value] of Object.entries(saved)) form.elements[name].value = value;
  showLengths();
  showHouseRules();

  form.oninput = ({ target }) => {
    const { name } = target;
    if (name === "player") return;
    if (houseRule(name)) settings[name] = valueOf(target);
    // A rule that is back at its usual value must not override another game's usual value.
    if (name !== ROUNDS_RULE && settings[name] === houseRule(name)?.usual) delete settings[name];
    if (name === "rules") showLengths();
    if (name === "rules" || name === ROUNDS_RULE) showHouseRules();
    remember("choices", JSON.stringify({ settings, rules: chosen().name, bot: form.elements.bot.value }));
    requestDescription();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    // With no server there is room for only one match.
    if (!menu.friends && unfinished().length) byId("replace").showModal();
    else deal();
  };
  byId("deal-anyway").onclick = deal;
}

export function refreshStartScreen(problem) {
  setText("start-error", problem);
  form.elements.player.value = recall("name") ?? "";
  drawUnfinished();
  byId("deal").disabled = false;
  requestDescription();
}

export function showDescription(description) {
  const { setting, problem = "" } = description;
  setText("setup-error", problem);
  for (const input of form.elements) input.setAttribute("aria-invalid", input.name === setting);
  byId("rules-button").disabled = Boolean(problem);
  if (problem) byId("house-rules").parentNode.open = true;
  else drawHelp(description, { canPause: Boolean(form.elements.bot.value) });
}
