// The reader's language.

import { recall, remember } from "./keeping.js";

/** @type {Record<string, string>} */
export const LANGUAGES = { en: "English", fr: "Français", nl: "Nederlands" };
const KEPT = "tablegame-language";

/** @type {Record<string, Record<string, string>>} */
let catalogues = {};
let current = "en";

/**
 * Take the translations of the scripts' messages, by language.
 * @param {typeof catalogues} words
 */
export function learn(words) {
  catalogues = words;
}

export function language() {
  return current;
}

/**
 * Speak the language that is `wanted`, or else the reader's earlier choice, the `usual` one, or the browser's.
 * @param {string | null} [usual]
 * @param {string | null} [wanted]
 */
export function speak(usual, wanted) {
  const wishes = [wanted, recall(KEPT), usual, ...navigator.languages.map((tag) => tag.slice(0, 2))];
  current = wishes.find((wish) => Object.hasOwn(LANGUAGES, wish ?? "")) ?? "en";
}

/** @param {string} chosen */
export function chooseLanguage(chosen) {
  current = chosen;
  remember(KEPT, chosen);
}

/**
 * @param {string} message
 * @param {Record<string, unknown>} facts
 */
export function say(message, facts = {}) {
  const local = catalogues[current]?.[message] ?? message;
  return local.replace(/\{(\w+)\}/g, (_, name) => String(facts[name]));
}

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} text */
export const sentence = (text) => capital(text) + (/[.!?]$/.test(text) ? "" : ".");

/** @param {string[]} items */
export const together = (items) => new Intl.ListFormat(current).format(items);
