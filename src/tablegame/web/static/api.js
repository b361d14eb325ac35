// The server, wherever it is mounted: its routes are beside this script.
import { capital, language, learn, pause, speak } from "./words.js";

export const address = (path) => new URL(path, import.meta.url).href;

/** An error has a `status` if the server answered, and none if it couldn't be reached. */
export async function call(path, { query, body, token = "", signal } = {}) {
  const request = body ? { method: "POST", body: JSON.stringify(body) } : {};
  const search = new URLSearchParams({ language: language(), ...query });
  const response = await fetch(address(`api/${path}?${search}`), { ...request, signal, headers: { "Seat-Token": token } });
  if (!response.ok) throw Object.assign(new Error(await response.text()), { status: response.status });
  return response.headers.get("content-type").includes("json") ? response.json() : response.text();
}

export const isPassing = (error) => !error.status || error.status > 500;

/** `call`, again and again until the server answers. Only for requests that are harmless to repeat. */
export async function insist(path, request, onTrouble) {
  for (;;) {
    try {
      return await call(path, { ...request, signal: AbortSignal.timeout(1000 * (request?.patience ?? 10)) });
    } catch (error) {
      if (!isPassing(error)) throw error;
      onTrouble?.();
      await pause(1000);
    }
  }
}

let learning;

/** Learn the scripts' words, and speak the reader's language. */
export function ready() {
  return learning ??= insist("words").then((words) => {
    learn(words);
    speak();
  });
}

export const sentence = (text) => capital(text) + (/[.!?]$/.test(text) ? "" : ".");
