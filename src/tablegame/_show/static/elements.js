// Elements whose strings are always text.

import { LANGUAGES, chooseLanguage, language, say } from "./words.js";

/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any>} properties
 * @param {Child[]} children
 */
export function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    // Older browsers have no properties for these.
    if (name === "role" || name.startsWith("aria"))
      made.setAttribute(name.replace(/^aria/, "aria-").toLowerCase(), value);
    else Object.assign(made, { [name]: value });
  }
  return fill(made, ...children);
}

/**
 * Give an element these children in place of its own.
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => (typeof child === "number" ? String(child) : child || [])));
  return parent;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
export function shape(tag, attributes) {
  const made = /** @type {SVGGraphicsElement} */ (document.createElementNS("http://www.w3.org/2000/svg", tag));
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return made;
}

/**
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Record<string, any>} properties
 */
export function button(label, onclick, properties = {}) {
  return element("button", { type: "button", onclick, ...properties }, label);
}

/**
 * A button that has come unasked can't be pressed for a moment, as a finger may be on its way there.
 * @param {HTMLButtonElement} control
 */
export function armedLater(control, milliseconds = 450) {
  control.disabled = true;
  setTimeout(() => (control.disabled = false), milliseconds);
  return control;
}

/** @param {() => unknown} changed */
export function languageSwitch(changed) {
  const choices = Object.entries(LANGUAGES).map(([value, name]) =>
    element("option", { value, selected: value === language() }, name),
  );
  const select = element("select", { id: "language", ariaLabel: say("Language") }, ...choices);
  select.onchange = () => {
    chooseLanguage(select.value);
    changed();
  };
  return select;
}

/**
 * A button that copies a text, and says so.
 * @param {string} label
 * @param {() => string} text
 * @param {Record<string, any>} properties
 */
export function copyButton(label, text, properties = {}) {
  const copying = element("button", { type: "button", ariaLive: "polite", ...properties }, label);
  copying.onclick = async () => {
    copying.textContent = (await copy(text())) ? say("Copied") : say("Copy it by hand");
    setTimeout(() => (copying.textContent = label), 2000);
  };
  return copying;
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A page served over plain HTTP has no clipboard, but may copy its selection.
    const field = document.body.appendChild(element("textarea", { value: text, className: "tg-unseen" }));
    const focused = /** @type {HTMLElement | null} */ (document.activeElement);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    focused?.focus();
    return copied;
  }
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
