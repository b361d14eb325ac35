// The control for one option of a game or a house rule.

import { element } from "./elements.js";

/**
 * @typedef {object} Option
 * @property {string} key
 * @property {string} plugin
 * @property {string} summary
 * @property {"switch" | "choice" | "number" | "text" | "json"} kind
 * @property {unknown} default
 * @property {boolean} optional
 * @property {[unknown, string][]} [choices]
 * @property {number} [min]
 * @property {number} [max]
 * @property {number | string} [step]
 */

/**
 * @param {Option} option
 * @param {unknown} value
 * @param {(value: unknown) => void} set
 */
export function optionField({ key, kind, choices = [], optional, min, max, step }, value, set) {
  const id = `option-${key}`;
  if (kind === "choice") {
    const all = optional ? [[null, "–"], ...choices] : choices;
    const select = element(
      "select",
      { id },
      ...all.map(([one, label]) => element("option", { selected: one === value }, label)),
    );
    select.onchange = () => set(all[select.selectedIndex][0]);
    return select;
  }
  const limits =
    kind === "number"
      ? { type: "number", min: min ?? "", max: max ?? "", step, required: !optional }
      : { type: "text" };
  const shown = kind === "json" ? JSON.stringify(value) : (value ?? "");
  const input = element(
    "input",
    kind === "switch" ? { id, type: "checkbox", checked: value } : { id, ...limits, value: shown },
  );
  input.oninput = () =>
    set(kind === "switch" ? input.checked : kind === "text" ? input.value : parsed(input.value, optional));
  return input;
}

/**
 * @param {string} text
 * @param {boolean} optional
 */
function parsed(text, optional) {
  try {
    return text === "" && optional ? null : JSON.parse(text);
  } catch {
    return text; // the server says what is wrong with it
  }
}
