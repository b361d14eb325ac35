import assert from "node:assert/strict";
import { test } from "node:test";

import { aim, isHasty } from "../../src/tablegame/_show/static/aiming.js";
import {
  begin,
  clear,
  marksOf,
  outlook,
  threats,
  touch,
  withPawnInstead,
} from "../../src/tablegame/_show/static/choosing.js";
import { arranged, dragged } from "../../src/tablegame/_show/static/hand.js";
import { choicesAmong, namesOf, stepsLeft, sureCaptures, waysOf } from "../../src/tablegame/_show/static/offers.js";

const offer = (marks, more = {}) => ({ text: marks, marks: marks.split(" ").filter(Boolean), ...more });

/** The result of the last of some touches. A mark that ends in `?` is touched unsurely. */
function after(offers, touches) {
  let result = { choice: begin(offers) };
  for (const mark of touches.split(" ")) {
    assert.equal(result.move, undefined);
    result = touch(result.choice, { mark: mark.replace("?", ""), copy: 0 }, !mark.endsWith("?"));
  }
  return { ...result, picked: marksOf(result.choice.picked).join(" "), sent: result.move?.text };
}

const WALK = "card:5 pawn:a3 square:a8";
const SPLIT = "card:7 pawn:a3 square:a5 pawn:a9 square:a14";

test("an ordinary move is sent by its last touch, and a one-mark move by its only one", () => {
  for (const marks of [WALK, "card:7H pile:discard", "pile:stock", "card:K"]) {
    assert.equal(after([offer(marks), offer("card:2 pile:gift")], marks).sent, marks);
  }
});

test("a move that is unsure, harmful or one of several waits for its button", () => {
  const cases = [
    [[offer(WALK)], `${WALK}?`],
    [[offer(WALK, { harms: true })], WALK],
    [[offer(WALK, { warning: "Really?" })], WALK],
    [[offer(WALK), offer(WALK)], WALK],
  ];
  for (const [offers, touches] of cases) {
    const { sent, choice } = after(offers, touches);
    assert.deepEqual([sent, outlook(choice).buttons], [undefined, offers]);
  }
});

test("a square with a pawn that could be chosen offers that pawn instead", () => {
  const { sent, choice } = after([offer(WALK), offer("card:5 pawn:a8 square:a13")], WALK);
  assert.deepEqual([sent, marksOf(withPawnInstead(choice).picked)], [undefined, ["card:5", "pawn:a8"]]);
});

test("a change of mind never sends", () => {
  const offers = [offer("card:7H pile:stock"), offer("card:7H pile:discard"), offer("meld:1")];
  assert.equal(after(offers, "card:7H pile:stock? pile:discard").picked, "card:7H pile:discard");
  assert.equal(after(offers, "card:7H meld:1").picked, "meld:1");
});

test("a split's legs come in any order, count down, and are cleared one at a time", () => {
  const split = offer(SPLIT, { hints: { "pawn:a3": "2", "pawn:a9": "5" }, captures: { "pawn:a9": ["pawn:a14"] } });
  const { choice } = after([split], "card:7 pawn:a9 square:a14");
  assert.deepEqual([stepsLeft([split], marksOf(choice.picked)), sureCaptures([split])], [2, ["square:a14"]]);
  assert.deepEqual(marksOf(clear(choice).picked), ["card:7"]);
  assert.equal(after([split], "card:7 pawn:a9 square:a14 pawn:a3 square:a5").sent, SPLIT);
});

test("a card that doesn't fit drops no other, and where moves take one card it says so", () => {
  const discards = ["7H", "8H", "KS"].map((card) => offer(`card:${card} pile:discard`));
  const offers = [offer("card:7H card:8H card:9H pile:table"), ...discards];
  assert.equal(after(offers, "card:7H card:8H card:KS").picked, "card:7H card:8H card:KS");
  assert.ok(after(offers, "card:7H card:KS card:8H card:KS card:9H pile:table").sent);
  assert.equal(after(discards, "card:7H card:KS").replaced.mark, "card:7H");
});

test("long labels give way to short ones, if those differ", () => {
  const [swap, capture] = ["Swap", "Capture"].map((short) => ({ short, label: `${short} `.repeat(9) }));
  assert.deepEqual(namesOf([swap, capture]), ["Swap", "Capture"]);
  assert.deepEqual(namesOf([swap, { ...capture, short: "Swap" }]), [swap.label, capture.label]);
});

const target = (mark, state, left, size) => ({ mark, state, box: { left, right: left + size, top: 0, bottom: size } });
const aimed = (targets, x) => Object.values(aim(targets, { x, y: 8 }) ?? {}).map((value) => value.mark ?? value);

test("a meld is hit only inside its edge, and surely only away from its neighbour", () => {
  const melds = [target("meld:1", "grey", 0, 60), target("meld:2", "next", 66, 60)];
  assert.deepEqual(
    [59, 63, 67, 90].map((x) => aimed(melds, x)),
    [["meld:1", false], [], ["meld:2", false], ["meld:2", true]],
  );
});

test("a finger may miss a lit square, but then it isn't sure", () => {
  const squares = [target("square:a1", "grey", 0, 16), target("square:a2", "next", 20, 16)];
  assert.deepEqual(
    [15, 19, 28, 40, 90].map((x) => aimed(squares, x)),
    [["square:a2", false], ["square:a2", false], ["square:a2", true], ["square:a2", true], []],
  );
  const last = { x: 0, y: 0, time: 0 };
  assert.deepEqual(
    [
      [5, 300],
      [80, 300],
      [5, 900],
    ].map(([x, time]) => isHasty({ x, y: 0, time }, last, 30)),
    [true, false, false],
  );
});

test("the middle of an unlit pawn or square is no touch on its lit neighbour", () => {
  const lit = target("square:a2", "next", 20, 16);
  const [square, pawn] = ["square:a1", "pawn:a1"].map((mark) => target(mark, "grey", 0, 16));
  assert.deepEqual(aimed([square, lit], 8), ["square:a1", false]);
  assert.deepEqual(aimed([square, lit, pawn], 8), ["pawn:a1", false]);
  assert.deepEqual(aimed([square, lit, target("pawn:a2", "grey", 20, 16)], 28), ["square:a2", true]);
});

test("a capture on the way is drawn only once its square is picked, and then waits", () => {
  const onA7 = { captures: { "pawn:a3": ["pawn:a7"] } };
  const to = (square, more) => offer(`card:JK pawn:a3 square:${square}`, more);
  const offers = [to("a7", onA7), to("a7"), to("a8"), to("a10", onA7)];
  assert.deepEqual(threats(after(offers, "card:JK pawn:a3").choice), { sure: new Set(), possible: ["square:a7"] });
  const { sent, choice } = after(offers, "card:JK pawn:a3 square:a10");
  assert.deepEqual([sent, threats(choice).sure], [undefined, new Set(["square:a7"])]);
  assert.ok(after([to("a7", onA7), to("a8")], "card:JK pawn:a3 square:a7").sent);
});

test("a hand is sorted, or stays as it was dragged with new cards last", () => {
  const cards = ["JK", "2H", "KS", "2S", "10H"].map((card) => `card:${card}`);
  const shown = (hand, order) =>
    arranged(hand, order)
      .map((index) => hand[index].slice(5))
      .join(" ");
  assert.equal(shown(cards, "suit"), "2S KS 2H 10H JK");
  assert.equal(shown(cards, "rank"), "2S 2H 10H KS JK");
  assert.equal(shown(["card:KS", ...cards.slice(0, 4)], dragged(cards, 3, 0)), "2S JK 2H KS KS");
});

test("a move is made by any of its lists of marks", () => {
  const offers = waysOf(offer("card:7H seat:1", { also: [["card:7S", "seat:1"]] }));
  assert.equal(after(offers, "card:7S seat:1").sent, "card:7H seat:1");
});

test("three or more moves of one kind that differ in a choice get small buttons", () => {
  const bids = ["0", "1", "2"].map((choice) => ({ text: `bid ${choice}`, marks: [], choice }));
  const pass = { text: "pass", marks: [] };
  assert.deepEqual(choicesAmong([pass, ...bids]), bids);
  assert.deepEqual(choicesAmong(bids.slice(1)), []);
  assert.deepEqual(choicesAmong([...bids, { text: "raise 3", marks: [], choice: "3" }]), []);
});

test("a lit seat or pile is touched through the unlit cards on it, but not through a lit one", () => {
  const box = (left, right) => ({ left, right, top: 0, bottom: 60 });
  const touched = (whole, state, card) =>
    aim(
      [
        { mark: whole, box: box(0, 200), state: "next" },
        { mark: card, box: box(50, 90), state },
      ],
      { x: 70, y: 30 },
    );
  assert.equal(touched("seat:1", "grey", "pile:hand-1").target.mark, "seat:1");
  assert.equal(touched("pile:middle", "grey", "pile:middle-7H").target.mark, "pile:middle");
  assert.equal(touched("pile:middle", "grey", "pile:middle-7H").isSure, false);
  assert.equal(touched("pile:middle", "next", "pile:middle-7H").target.mark, "pile:middle-7H");
});

test("a hand is sorted by its game's order of ranks", () => {
  assert.deepEqual(arranged(["card:AH", "card:2H", "card:KH"], "suit", ["2", "K", "A"]), [1, 2, 0]);
});
