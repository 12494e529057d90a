import { elementName, shapeText } from "../core/errors.js";
import { MAX_ELEMENTS, MAX_RANK } from "../core/limits.js";
/** @import { Argument } from "../core/errors.js" */
/** @import { Chunk } from "./chunk.js" */
/** @import { ElementType } from "../core/dtype.js" */

/**
 * Random access to elements in row-major order. Since any range can be read, values, mask and
 * weights advance together wherever their own chunks end.
 * @typedef {object} Reader
 * @property {ElementType} type
 * @property {(index: number) => number | bigint | null} at One decoded element.
 * @property {(chunk: Chunk, at: number, start: number, count: number) => void} read Puts elements
 *   [start, start + count) into the chunk, from position `at`. It may spoil later positions.
 * @property {(start: number, end: number) => Reader} [within] A reader with the same indices that
 *   holds less, but enough for that range.
 */

/** Data of any form, as the rest of the library sees it. */
export class Source {
  /**
   * @param {Argument} argument
   * @param {Reader} reader
   * @param {number} length
   * @param {readonly number[]} [shape] Flat data has none.
   */
  constructor(argument, reader, length, shape) {
    this.argument = argument;
    this.reader = reader;
    this.length = length;
    this.flat = shape === undefined;
    this.dimensions = shape;
    /** @type {Source | undefined} What it is a slice of, if it is one. */
    this.whole = undefined;
    /** Where it starts in that. */
    this.origin = 0;
  }

  get type() {
    return this.reader.type;
  }

  /** @returns {readonly number[]} */
  get shape() {
    return this.dimensions ?? [this.length];
  }

  /** The length of a row along the last dimension. */
  get width() {
    return this.dimensions ? (this.dimensions.at(-1) ?? 1) : this.length;
  }

  /**
   * @param {number} index
   * @param {string} problem
   */
  badElement(index, problem) {
    const { caller, name } = this.argument;
    return new RangeError(`${caller}: ${elementName(name, this.shape, index)} ${problem}`);
  }
}

/** @param {readonly number[]} shape */
export const sizeOf = (shape) => shape.reduce((size, length) => (length ? size * length : 0), 1);

/**
 * Checks a shape against the limits, and gives its number of elements.
 * @param {Argument} argument
 * @param {readonly number[]} shape
 */
export function checkedSize({ caller, name }, shape) {
  if (shape.length > MAX_RANK) {
    throw new RangeError(
      `${caller}: ${name} has more than ${MAX_RANK} dimensions or contains itself, but its rank must be at most ${MAX_RANK}`,
    );
  }
  const size = sizeOf(shape);
  if (size > MAX_ELEMENTS) {
    throw new RangeError(
      `${caller}: ${name} has shape ${shapeText(shape)}, but one call takes at most 2^33 elements; pass it in parts`,
    );
  }
  return size;
}

/**
 * @param {Argument} argument
 * @param {number} length Of flat data.
 */
export const checkedLength = (argument, length) =>
  length <= MAX_ELEMENTS ? length : checkedSize(argument, [length]);
