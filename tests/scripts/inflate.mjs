import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { constants, deflateSync } from "node:zlib";

import { inflate } from "../../src/tablegame/_viewer/static/inflate.js";

test("whatever zlib packs is unpacked, in each kind of block", () => {
  const text = readFileSync(new URL("../../src/tablegame/locale/fr.po", import.meta.url));
  const inputs = [Buffer.alloc(0), Buffer.alloc(70_000, "a"), Buffer.concat([text, deflateSync(text), text, text])];
  for (const input of inputs) {
    for (const options of [{ level: 0 }, { strategy: constants.Z_FIXED }, { level: 1 }, { level: 9 }]) {
      assert.ok(input.equals(inflate(deflateSync(input, options), input.length)));
    }
  }
});
