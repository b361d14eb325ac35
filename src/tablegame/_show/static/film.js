// Reading what `film.py` has packed: a picture and a scene for each version, from each viewpoint.

import { LANGUAGES, language } from "./words.js";

/** @typedef {number | "all" | null} Viewpoint A seat, the host, or a spectator. */
/** @typedef {import("./board.js").Frame & {deal?: true, summary?: import("./sheets.js").Summary}} Scene */
/** @typedef {import("./offers.js").Offer} Offer */
/**
 * @typedef {object} Verdict
 * @property {number} version
 * @property {number} seat
 * @property {number} chance
 * @property {number} chance_error
 * @property {number} loss
 * @property {number} error
 * @property {"mistake" | "unclear" | "sound"} verdict
 * @property {Record<string, {played: Offer, best: Offer, reason: string}>} [compared] By language.
 */
/**
 * @typedef {object} Recorded
 * @property {Record<string, string>} titles
 * @property {Record<string, string[]>} names
 * @property {string | null} language
 * @property {string | null} wanted_language
 * @property {number[][]} teams
 * @property {import("./sheets.js").Outcome | null} outcome
 * @property {Viewpoint[]} viewpoints
 * @property {Record<string, string>} meta
 * @property {Record<number, string>} notes
 * @property {string} packed
 */

export class Film {
  /** @type {string[][]} Each line in English, and in the other languages if it differs there. */
  #texts;
  /** @type {{pictures: (number | number[])[][], scenes: number[][], lines?: number[][]}[]} */
  #reels;
  /** @type {Record<string, import("./sheets.js").Scores>} */
  #scores;

  /** @param {Recorded} game */
  static async of({ packed }) {
    const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    return new Film(await new Response(unpacked).json());
  }

  /** @param {any} film */
  constructor(film) {
    this.#texts = film.texts;
    this.#reels = film.reels;
    this.#scores = film.scores;
    /** @type {Verdict[] | null} */
    this.verdicts = film.verdicts;
    /** @type {(number | null)[]} For each version, the seat that moved there. */
    this.movers = film.movers;
    /** @type {Set<number>} */
    this.takenBack = new Set(film.taken_back);
    this.last = this.#reels[0].scenes.length;
  }

  get scores() {
    return this.#scores[language()];
  }

  /**
   * @param {number} reel
   * @returns {Scene[]}
   */
  scenes(reel) {
    return [
      {},
      ...this.#reels[reel].scenes.map((parts) =>
        Object.assign({}, ...parts.map((part) => JSON.parse(this.#text(part)))),
      ),
    ];
  }

  /**
   * @param {number} reel
   * @param {number} version
   */
  picture(reel, version) {
    const lines = (this.#reels[reel].lines ??= linesOf(this.#reels[reel].pictures));
    return (lines[version].length ? lines[version] : lines.find((some) => some.length))
      ?.map((line) => this.#text(line))
      .join("\n");
  }

  /** @param {number} number */
  #text(number) {
    return this.#texts[number][Object.keys(LANGUAGES).indexOf(language())] ?? this.#texts[number][0];
  }
}

/**
 * A change is a line, or a pair: so many lines of the last picture to skip, and then to copy.
 * @param {(number | number[])[][]} pictures
 */
function linesOf(pictures) {
  /** @type {number[]} */
  let last = [];
  return pictures.map((changes) => {
    let at = 0;
    last = changes.flatMap((change) =>
      Array.isArray(change) ? last.slice((at += change[0]), (at += change[1])) : change,
    );
    return last;
  });
}
