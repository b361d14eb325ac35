// How to play. The address ends in #SET-UP, which is JSON with `game`, `variants`, `options` and `seats`.

import { insist, lobbyLink, problemOf, problemPanel, ready } from "./api.js";
import { element, languageSwitch } from "./elements.js";
import { language, say, sentence } from "./words.js";

/** @param {{title: string, text: string}} paragraph */
function section({ title, text }) {
  return element(
    "section",
    { className: "panel" },
    element("h2", {}, title),
    ...text.split("\n").map((line) => element("p", {}, line)),
  );
}

async function build() {
  document.documentElement.lang = language();
  document.body.className = "lobby reading";
  try {
    const body = JSON.parse(decodeURIComponent(location.hash.slice(1)));
    const { title, paragraphs } = await insist("rules", { body });
    document.title = say("How to play {game}", { game: title });
    document.body.replaceChildren(
      element("header", {}, lobbyLink(), element("h1", {}, document.title), languageSwitch(build)),
      ...paragraphs.map(section),
    );
  } catch (error) {
    const problem =
      error instanceof SyntaxError || error instanceof URIError
        ? sentence(say("this link is incomplete"))
        : problemOf(error);
    document.body.replaceChildren(problemPanel(problem));
  }
}

addEventListener("hashchange", build);
await ready();
await build();
