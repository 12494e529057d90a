// What kind of rows there are, which nobody knows before the first round.
import { TYPES } from "../../core/dtype.js";
import { refusal } from "../../core/errors.js";
import { widen, widestType } from "../chunk-types.js";
/** @import { DataTypeName } from "../../types.js" */
/** @import { Key, Method } from "./protocol.js" */

/**
 * A job is run for one kind of rows. What it counts for one is of no use to another.
 * @typedef {{ type: DataTypeName, weighted: boolean }} Kind
 */

/** @param {Kind} kind */
export const nameOf = ({ type, weighted }) => (weighted ? `weighted ${type}` : type);

/** @type {(a: any, b: any) => number} */
const nullLast = (a, b) => (a === null ? 1 : b === null || a < b ? -1 : 1);

/** Sums up a partition's chunks, or all the partitions. */
export class Schema {
  /** @type {Kind | undefined} Unless there have been no values, which fit any kind. */
  kind;
  /** @type {Set<Key>} */
  #keys = new Set();
  /** @type {Set<string>} */
  #keyTypes = new Set();

  /** @param {Method} method */
  constructor(method) {
    this.method = method;
  }

  /**
   * @param {string} name Of the chunk or the partition.
   * @param {Kind | undefined} kind
   * @param {Key[]} keys
   */
  add(name, kind, keys) {
    for (const key of keys) this.#addKey(name, key);
    if (!kind) return;
    const before = this.kind ?? kind;
    const argument = { caller: this.method.caller, name };
    const type = widen(TYPES[before.type], TYPES[kind.type], argument, "others");
    if (kind.weighted !== before.weighted) {
      const cause = `${kind.weighted ? "has" : "lacks"} weights, unlike others`;
      throw refusal(argument, `${cause}; give weights for all the rows or for none`, TypeError);
    }
    this.kind = { type: type.name, weighted: kind.weighted };
  }

  /**
   * @param {string} name
   * @param {Key} key
   */
  #addKey(name, key) {
    const { caller, maxGroups } = this.method;
    // A column of decimals has numbers, and bigints where those would not be exact.
    const isLarge = typeof key === "bigint" && !Number.isSafeInteger(Number(key));
    if (key !== null) this.#keyTypes.add(isLarge ? "large bigint" : typeof key);
    const types = this.#keyTypes;
    if (types.size > (types.has("large bigint") && !types.has("string") ? 2 : 1)) {
      const cause = `the groups of ${name} are ${typeof key}s, but others are ${[...types][0]}s`;
      throw new TypeError(`${caller}: ${cause}; convert them all to one kind`);
    }
    if (this.#keys.add(key).size <= Number(maxGroups)) return;
    const cause = `with ${name} there are more than ${maxGroups} groups, which is the limit for this many quantiles`;
    throw new RangeError(`${caller}: ${cause}; ask for fewer of either at a time`);
  }

  /** The groups' keys, ascending. */
  get keys() {
    return [...this.#keys].sort(nullLast);
  }

  /**
   * The kinds that the job may have to be run for, whatever rows are still to be seen. The first
   * is the one if there are no more.
   * @returns {Kind[]}
   */
  possibleKinds() {
    const { kind, method } = this;
    const own = kind && TYPES[kind.type];
    const types = own ? [own, widestType(own)] : [TYPES.float64, ...Object.values(TYPES)];
    return [...new Set(types.map(method.typeFor))].flatMap(({ name }) =>
      (kind ? [kind.weighted] : [false, true]).map((weighted) => ({ type: name, weighted })),
    );
  }
}
