// Lengths of time, in the reader's language.

import { language } from "./words.js";

/** @type {[string, number][]} */
const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
];

/**
 * So many seconds in their two largest units: "2 days 3 hours".
 * @param {number} seconds
 * @param {"long" | "narrow"} unitDisplay
 */
export function inWords(seconds, unitDisplay = "long") {
  const whole = Math.ceil(seconds),
    largest = UNITS.findIndex(([, size]) => size <= whole);
  return UNITS.map(([unit, size], index) => ({
    unit,
    count: Math.floor((whole % (UNITS[index - 1]?.[1] ?? Infinity)) / size),
  }))
    .slice(largest, largest + 2)
    .filter(({ count }) => count)
    .map(({ unit, count }) => count.toLocaleString(language(), { style: "unit", unit, unitDisplay }))
    .join(" ");
}

/** @param {number} seconds */
export function onAClock(seconds) {
  return seconds >= 3600
    ? inWords(seconds, "narrow")
    : `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
