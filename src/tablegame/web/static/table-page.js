// A seat's link is table.html#ID/TOKEN. A user of the host's needs no token. Apps may add anything after either.

import { noteVisit } from "./own-tables.js";
import { openTable } from "./table.js";

let [, id = "none", token = ""] = /^#(\w+)(?:(?:\/|%2f)([\w-]+))?/i.exec(location.hash) ?? [];
addEventListener("hashchange", () => location.reload());
openTable(document.body, id, token, {
  onTitle: (title) => (document.title = title),
  onNext: (next) => (location.hash = `${next}/${token}`),
  onVisit: noteVisit,
  onToken: (own) => history.replaceState(null, "", `#${id}/${(token = own)}`),
});
