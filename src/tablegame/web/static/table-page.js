// A seat's link is table.html#ID/TOKEN.
import { openTable } from "./table.js";

const [id, token = ""] = location.hash.slice(1).split("/");
addEventListener("hashchange", () => location.reload());
openTable(document.body, id || "none", token.replace(/[^\w-]/g, ""), {
  onTitle: (title) => { document.title = title; },
  onNext: (next) => { location.hash = `${next}/${token}`; },
});
