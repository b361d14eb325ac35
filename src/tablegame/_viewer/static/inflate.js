// Unpacking a zlib stream (RFC 1950 and 1951). The oldest browsers that we support have no DecompressionStream.

const CODE_LENGTH_ORDER = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];
const END_OF_BLOCK = 256;

/** @typedef {{counts: number[], symbols: number[]}} Code How many symbols have each length, and the symbols in order. */

/**
 * @param {number[]} lengths
 * @returns {Code}
 */
function codeOf(lengths) {
  const counts = Array.from({ length: 16 }, (_, length) => lengths.filter((one) => one === length).length);
  const symbols = [...lengths.keys()].filter((symbol) => lengths[symbol]);
  return { counts, symbols: symbols.sort((one, other) => lengths[one] - lengths[other]) };
}

const FIXED = [
  codeOf(Array.from({ length: 288 }, (_, symbol) => (symbol < 144 || symbol >= 280 ? 8 : symbol < 256 ? 9 : 7))),
  codeOf(Array(30).fill(5)),
];

/**
 * @param {Uint8Array} packed
 * @param {number} size That of the result.
 */
export function inflate(packed, size) {
  const result = new Uint8Array(size);
  let [read, written] = [16, 0]; // in bits, past the header; and in bytes

  const bit = () => (packed[read >> 3] >> (read++ & 7)) & 1;

  /** @param {number} count */
  function bits(count) {
    let value = 0;
    for (let place = 0; place < count; place += 1) value |= bit() << place;
    return value;
  }

  /** @param {Code} code */
  function symbol({ counts, symbols }) {
    for (let [length, offset, skipped] = [1, 0, 0]; length < 16; length += 1) {
      offset = 2 * offset + bit();
      if (offset < counts[length]) return symbols[skipped + offset];
      offset -= counts[length];
      skipped += counts[length];
    }
    throw new Error("the page is damaged");
  }

  /**
   * A length or a distance, less its least value. Each `group` of symbols has one more extra bit than the last.
   * @param {number} number
   * @param {number} group
   */
  function amount(number, group) {
    const extra = Math.floor(number / group) - 1;
    return extra < 1 ? number : ((group + (number % group)) << extra) + bits(extra);
  }

  function ownCodes() {
    const [literals, distances, given] = [bits(5) + 257, bits(5) + 1, bits(4) + 4];
    const ofLengths = Array(19).fill(0);
    for (const place of CODE_LENGTH_ORDER.slice(0, given)) ofLengths[place] = bits(3);
    const [code, lengths] = [codeOf(ofLengths), /** @type {number[]} */ ([])];
    while (lengths.length < literals + distances) {
      const next = symbol(code);
      if (next < 16) lengths.push(next);
      else if (next === 16) lengths.push(...Array(3 + bits(2)).fill(lengths.at(-1)));
      else lengths.push(...Array(next === 17 ? 3 + bits(3) : 11 + bits(7)).fill(0));
    }
    return [codeOf(lengths.slice(0, literals)), codeOf(lengths.slice(literals))];
  }

  /** @param {Code[]} codes */
  function block([literals, distances]) {
    for (let next = symbol(literals); next !== END_OF_BLOCK && written <= size; next = symbol(literals)) {
      if (next < END_OF_BLOCK) {
        result[written++] = next;
        continue;
      }
      const end = written + (next === 285 ? 258 : 3 + amount(next - 257, 4));
      const distance = 1 + amount(symbol(distances), 2);
      for (; written < end; written += 1) result[written] = result[written - distance];
    }
  }

  function storedBlock() {
    read = 8 * Math.ceil(read / 8);
    for (let left = bits(32) & 0xffff; left > 0; left -= 1) result[written++] = bits(8);
  }

  while (written < size && read < 8 * packed.length) {
    const kind = bits(3) >> 1;
    if (kind === 0) storedBlock();
    else block(kind === 1 ? FIXED : ownCodes());
  }
  return result;
}
