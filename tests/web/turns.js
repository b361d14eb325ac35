// Plays three moves at each table in the address, resigns, and reports how many moves each replay lists.

const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
const report = (said) => fetch(`/report?${new URLSearchParams({ said })}`, { method: "POST" });

function open(address) {
  const frame = document.createElement("iframe");
  Object.assign(frame, { src: address, width: 740, height: 360 });
  document.body.replaceChildren(frame);
  return async (selector) => {
    for (let tries = 0; tries < 600; tries += 1) {
      const found = frame.contentDocument.querySelectorAll(selector);
      if (found.length) return [...found];
      await pause(50);
    }
    throw new Error(`no ${selector} in ${address}: ${frame.contentDocument.body.innerText}`);
  };
}

function tap(part) {
  const { x, y, width, height } = part.getBoundingClientRect();
  const place = { clientX: x + width / 2, clientY: y + height / 2, bubbles: true, detail: 1 };
  const target = part.ownerDocument.elementFromPoint(place.clientX, place.clientY);
  for (const type of ["pointerdown", "pointerup", "click"]) target.dispatchEvent(new MouseEvent(type, place));
}

async function play(id) {
  const asking = { headers: { "Seat-Token": "token-0" } };
  const ownMoves = async () =>
    (await (await fetch(`/api/tables/${id}`, asking)).json()).feed.filter(({ seat }) => seat === 0);
  const seen = new Set();
  let find = open(`/table.html#${id}/token-0`);
  while (seen.size < 3) {
    await find(".tg-choosing");
    await pause(600);
    tap((await find(".tg-next, .tg-buttons .tg-move")).at(-1));
    await pause(200);
    for (const { version } of await ownMoves()) seen.add(version);
  }
  await fetch(`/api/tables/${id}/resign`, { ...asking, method: "POST", body: "{}" });
  find = open(`/replay.html?table=${id}#token=token-0`);
  await find("#picture [data-mark]");
  return (await find("#moves li")).length;
}

try {
  const counts = [];
  for (const id of location.hash.slice(1).split(",")) counts.push(await play(id));
  report(counts);
} catch (error) {
  report(error);
}
