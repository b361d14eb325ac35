// A finished table's replay. Its links name a move after `#`, so the token moves out of their way.
import { insist, ready, sentence } from "./api.js";
import { replay } from "./replay.js";
import { element, recall, remember, say } from "./words.js";

const id = new URLSearchParams(location.search).get("table") ?? "none";
const token = new URLSearchParams(location.hash.slice(1)).get("token") ?? recall(`tablegame-token-${id}`) ?? "";
remember(`tablegame-token-${id}`, token);
await ready();
const line = document.body.appendChild(element("p", { role: "status", className: "panel" }, say("Making the replay…")));
try {
  await replay(document.body, await insist(`tables/${encodeURIComponent(id)}/replay`, { token, patience: 120 }));
} catch (error) {
  line.textContent = sentence(error.message);
}
