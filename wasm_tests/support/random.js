/** A seeded source of choices, so that every failure can be replayed from its label. */
export class Random {
  #state = 0x811c9dc5;

  /** The seed may be a number or a text. */
  constructor(seed) {
    for (const letter of String(seed)) {
      this.#state = Math.imul(this.#state ^ letter.charCodeAt(0), 0x01000193);
    }
  }

  /** 32 random bits: a Weyl sequence through an integer hash. */
  bits() {
    let x = (this.#state = (this.#state + 0x9e3779b9) | 0);
    x = Math.imul(x ^ (x >>> 16), 0x85ebca6b);
    x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35);
    return (x ^ (x >>> 16)) >>> 0;
  }

  /** In [0, 1). */
  float() {
    return (this.bits() * 2 ** 21 + (this.bits() >>> 11)) / 2 ** 53;
  }

  /** An integer in [0, limit). */
  below(limit) {
    return Math.floor((this.bits() / 2 ** 32) * limit);
  }

  chance(probability = 0.5) {
    return this.bits() < probability * 2 ** 32;
  }

  pick(choices) {
    return choices[this.below(choices.length)];
  }

  normal() {
    return Math.sqrt(-2 * Math.log(1 - this.float())) * Math.cos(2 * Math.PI * this.float());
  }

  shuffled(items) {
    const result = [...items];
    for (let i = result.length - 1; i > 0; i--) {
      const j = this.below(i + 1);
      [result[i], result[j]] = [result[j], result[i]];
    }
    return result;
  }

  /** Cuts [0, length) into consecutive [start, end) pieces, some perhaps empty. */
  pieces(length, cuts = this.below(5)) {
    const ends = times(cuts, () => this.below(length + 1)).sort((a, b) => a - b);
    return [0, ...ends].map((start, i) => [start, ends[i] ?? length]);
  }
}

/** [make(0), ..., make(count - 1)] */
export function times(count, make) {
  const result = [];
  for (let i = 0; i < count; i++) result.push(make(i));
  return result;
}
