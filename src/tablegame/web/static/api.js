// The server, wherever it is mounted: its routes are beside this script.

import { element, pause } from "./elements.js";
import { language, learn, say, sentence, speak } from "./words.js";

/**
 * @typedef {object} Request
 * @property {Record<string, any>} [query]
 * @property {object | Blob} [body]
 * @property {string} [token]
 * @property {AbortSignal} [signal]
 * @property {number} [patience] Seconds, after which `insist` asks again.
 */

/** Our server has refused a request. */
class Refusal extends Error {
  /**
   * @param {{code: string, message: string}} refusal
   * @param {number} status
   */
  constructor({ code, message }, status) {
    super(message);
    this.code = code;
    this.isPassing = status > 500 || status === 408;
  }
}

/** The host wants its user to log in. They may do so in another tab, so it is worth asking again. */
class LoggedOut extends Error {}

/** @param {string} path */
export const address = (path) => new URL(path, import.meta.url).href;

/**
 * @param {string} path
 * @param {Request} request
 */
export async function respond(path, { query, body, token = "", signal } = {}) {
  // Under the page's own policy, a browser wouldn't tell the server which site a POST comes from.
  const referrerPolicy = /** @type {const} */ ("same-origin");
  const posting = body
    ? { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body), referrerPolicy }
    : {};
  const search = new URLSearchParams({ language: language(), ...query });
  const response = await fetch(address(`api/${path}?${search}`), {
    ...posting,
    signal,
    cache: "no-store",
    redirect: "manual",
    headers: { "Seat-Token": token },
  });
  // Only our own answers are final. Others come from a proxy, or from the host's log-in.
  if (!response.headers.has("Tablegame-Answer")) {
    const wantsALogIn = response.type === "opaqueredirect" || [401, 403].includes(response.status);
    throw wantsALogIn ? new LoggedOut() : new Error(`a stranger's answer, with the status ${response.status}`);
  }
  if (response.ok) return response;
  const refusal = new Refusal(await response.json(), response.status);
  throw refusal.code === "logged_out" ? new LoggedOut() : refusal;
}

/**
 * @param {string} path
 * @param {Request} [request]
 */
export async function call(path, request) {
  const response = await respond(path, request);
  return response.headers.get("content-type")?.includes("json") ? response.json() : response.text();
}

/**
 * Whether the same request may succeed later.
 * @param {unknown} error
 */
export const isPassing = (error) => !(error instanceof Refusal) || error.isPassing;

/**
 * @param {unknown} error
 * @param {string} [cutOff] What to say if there is no connection.
 */
export function problemOf(error, cutOff = say("No connection. Try again.")) {
  if (error instanceof LoggedOut) return say("You aren't logged in, or your session has run out. Log in again.");
  return error instanceof Refusal ? sentence(error.message) : cutOff;
}

/**
 * `problemOf`, for a request that will be made again.
 * @param {unknown} error
 */
export const troubleOf = (error) => problemOf(error, say("No connection. Trying again."));

/**
 * `call`, again and again until the server answers. It is only for requests that are harmless to repeat.
 * @param {string} path
 * @param {Request} [request]
 * @param {(error: unknown) => void} [onTrouble]
 */
export async function insist(path, request, onTrouble) {
  for (;;) {
    const stopping = new AbortController();
    const timer = setTimeout(() => stopping.abort(), 1000 * (request?.patience ?? 10));
    try {
      return await call(path, { ...request, signal: stopping.signal });
    } catch (error) {
      if (!isPassing(error) || (error instanceof LoggedOut && !onTrouble)) throw error;
      onTrouble?.(error);
      await pause(1000);
    } finally {
      clearTimeout(timer);
    }
  }
}

/** A secret from which the server makes links, and by which it knows a retry. */
export const newKey = () => [...crypto.getRandomValues(new Uint32Array(6))].join("-");

/** @type {Promise<void> | undefined} */
let learning;
/** Where ⌂ leads: to the lobby, or to the host's own first page if there is none. */
let home = "./";

/** Learn the scripts' words, and speak the reader's language. */
export function ready() {
  return (learning ??= insist("site", {}, () => {}).then((site) => {
    home = site.home;
    learn(site.words);
    speak();
  }));
}

/**
 * The page that explains a set-up.
 * @param {object} setUp A `game`, with its `variants`, `options` and `seats`.
 */
export const rulesPage = (setUp) => address(`rules.html#${encodeURIComponent(JSON.stringify(setUp))}`);

export const lobbyLink = () =>
  element(
    "a",
    { className: "button home", href: address(home), title: say("To the lobby"), ariaLabel: say("To the lobby") },
    "⌂",
  );

/**
 * All that a page shows when it can't show what was asked for.
 * @param {string} text
 */
export const problemPanel = (text) =>
  element("div", { className: "panel row" }, lobbyLink(), element("p", { role: "alert", className: "problem" }, text));
