// The reader's language, and elements whose strings are always text.

export const LANGUAGES = { en: "English", fr: "Français", nl: "Nederlands" };
const KEPT = "tablegame-language";
let catalogues = {}, current = "en";

/** Take the translations of the scripts' messages, by language. */
export function learn(words) {
  catalogues = words;
}

export function language() {
  return current;
}

/** Speak the language that the reader chose before, or else `usual`, or else the browser's. */
export function speak(usual) {
  const wishes = [recall(KEPT), usual, ...navigator.languages.map((tag) => tag.slice(0, 2))];
  current = wishes.find((wish) => Object.hasOwn(LANGUAGES, wish ?? "")) ?? "en";
}

export function say(message, facts = {}) {
  const local = catalogues[current]?.[message] ?? message;
  return local.replace(/\{(\w+)\}/g, (_, name) => facts[name]);
}

export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function together(items) {
  return new Intl.ListFormat(current).format(items);
}

export function languageSwitch(changed) {
  const choices = Object.entries(LANGUAGES).map(
    ([value, name]) => element("option", { value, selected: value === current }, name));
  const onchange = ({ target }) => {
    remember(KEPT, current = target.value);
    changed();
  };
  return element("select", { id: "language", ariaLabel: say("Language"), onchange }, ...choices);
}

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child || child === 0));
  return made;
}

export function button(label, onclick, properties = {}) {
  return element("button", { type: "button", onclick, ...properties }, label);
}

/** A button that copies a text, and says so. */
export function copyButton(label, text, properties = {}) {
  const copying = button(label, async () => {
    copying.textContent = await copy(text()) ? say("Copied") : say("Copy it by hand");
    setTimeout(() => { copying.textContent = label; }, 2000);
  }, { ariaLive: "polite", ...properties });
  return copying;
}

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A page served over plain HTTP has no clipboard, but may copy its selection.
    const field = element("textarea", { value: text, className: "tg-unseen" });
    const focused = document.activeElement;
    document.body.append(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    focused?.focus();
    return copied;
  }
}

// A browser may refuse storage altogether. The page then only forgets more.

export function remember(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {}
}

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
