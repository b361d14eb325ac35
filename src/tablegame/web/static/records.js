// Opening a record from the lobby. The tab keeps it, and sends it with each request, so the server stores nothing.

import { address } from "./api.js";
import { element } from "./elements.js";
import { say } from "./words.js";

const KEPT = "tablegame-record";
const LARGEST = 500_000; // bytes, as on the server

/**
 * Where storage is blocked, the tab's name holds the record instead.
 * @param {string} text
 */
function keep(text) {
  try {
    sessionStorage.setItem(KEPT, text);
    window.name = "";
  } catch {
    window.name = `${KEPT}:${btoa(text)}`;
  }
}

export function keptRecord() {
  let text = "";
  try {
    text = window.name.startsWith(`${KEPT}:`)
      ? atob(window.name.slice(KEPT.length + 1))
      : (sessionStorage.getItem(KEPT) ?? "");
  } catch {
    // The server will say that the record is empty.
  }
  return new Blob([Uint8Array.from(text, (character) => character.charCodeAt(0))]);
}

/** A control that opens a record. A file that is dropped anywhere on the page opens too. */
export function recordOpener() {
  const problem = element("p", { id: "record-problem", role: "alert", className: "problem" });
  const input = element("input", { id: "record", type: "file", className: "unseen" });

  /** @param {File} [file] */
  async function open(file) {
    if (!file) return;
    problem.textContent = file.size > LARGEST ? say("That file is over 500 kB.") : "";
    if (problem.textContent) return;
    keep(Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""));
    input.value = "";
    location.href = address("replay.html");
  }

  input.onchange = () => open(input.files?.[0]);
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    event.preventDefault();
    open(event.dataTransfer?.files[0]);
  };
  const note = element("small", {}, say("Or drop it on this page. It may be saved or typed, and at most 500 kB."));
  return element(
    "section",
    { className: "panel" },
    element(
      "div",
      { className: "row" },
      element("label", { className: "button" }, say("Replay a record"), input),
      note,
    ),
    problem,
  );
}
