// A worker's side of a round: from a request and the rows to a reply.
import { TYPES } from "../../core/dtype.js";
import { Job } from "../../core/job.js";
import { MAX_INT32 } from "../../core/limits.js";
import { Source } from "../../input/source.js";
import { EXTENT } from "../../select/extent.js";
import { hasValues, inType, nullsOf, widestType } from "../chunk-types.js";
import { Passes } from "../passes.js";
import { pause, STEP } from "../waiting.js";
import { checksum, toBase64, toJson } from "./messages.js";
import { passesFor, readMethod } from "./methods.js";
import { nameOf, Schema } from "./schema.js";
/** @import { Key, Reply, Request } from "./protocol.js" */

/**
 * A chunk's columns. With groups, `codes` has each row's place in `keys`, or -1.
 * @typedef {{ values: Source, mask?: Source, weights?: Source, keys: Key[], codes?: Int32Array }} Rows
 */

/**
 * A column of what `ofKey` gives for each row's key, or `absent` for a row without one.
 * @type {(rows: Rows, ofKey: (key: Key) => number, absent: number) => Source | undefined}
 */
function byKey({ values, codes, keys }, ofKey, absent) {
  if (!codes) return undefined;
  const byCode = Int32Array.from(keys, ofKey);
  const column = new Int32Array(codes.length);
  for (let i = 0; i < codes.length; i++) column[i] = codes[i] < 0 ? absent : byCode[codes[i]];
  return new Source(values, TYPES.int32, column, column.length);
}

export class Scanning {
  /**
   * @type {Passes | undefined} Passes differ in which rows and columns they see, so their checksums
   *   cannot all be compared. This one sees every value in each round. The first has no codes for
   *   the groups yet, so it takes a hash of each row's key as the row's weight.
   */
  #everyValue;

  /**
   * @param {string} caller
   * @param {Request} request
   */
  constructor(caller, request) {
    this.request = request;
    this.method = readMethod(caller, request.asked);
    this.schema = new Schema(this.method);
    this.codeOf = new Map(request.keys?.map((key, code) => [key, code]));
  }

  /** The kinds that the next rows are for. Each has had all the rows so far. */
  #kinds() {
    const { pass } = this.request;
    return pass ? [pass.kind] : this.method.maxGroups ? [] : this.schema.possibleKinds();
  }

  /** @type {(name: string, rows: Rows, signal: AbortSignal | undefined) => Promise<void>} */
  async add(name, rows, signal) {
    const { values, mask, weights } = rows;
    const { length } = values;
    const own = hasValues(values) ? { type: values.type.name, weighted: !!weights } : undefined;
    this.schema.add(name, own, rows.keys);
    const job = new Job(EXTENT, values).with({ mask });
    const groups = byKey(rows, (key) => this.codeOf.get(key) ?? -1, -1);
    const fed = this.#kinds().map((kind) => ({
      passes: passesFor(this.method, kind, this.request.keys, this.request.pass?.plan),
      job: job.with({
        values: inType(values, widestType(TYPES[kind.type])),
        weights: kind.weighted ? (weights ?? nullsOf(values, TYPES.float64, length)) : undefined,
        groups,
      }),
    }));
    if (own) {
      const hashes = byKey(rows, (key) => 1 + (checksum(String(key)) % MAX_INT32), 0);
      const all = job.with({ values: inType(values, widestType(values.type)), weights: hashes });
      fed.push({ passes: (this.#everyValue ??= new Passes(all, { watches: true })), job: all });
    }
    for (let first = 0; first < length; first += STEP) {
      for (const { passes, job } of fed)
        passes.feed(job.slice(first, Math.min(STEP, length - first)));
      await pause();
      signal?.throwIfAborted();
    }
  }

  /** @returns {Reply} */
  reply() {
    const { id, pass } = this.request;
    const { kind, keys } = this.schema;
    const possible = this.#kinds().map(nameOf);
    const partials = [...this.method.passes]
      .filter(([name]) => possible.includes(name))
      .map(([name, passes]) => [name, toBase64(passes.message("partial"))]);
    const type = kind && widestType(TYPES[kind.type]).name;
    return {
      id,
      checksum: checksum(toJson([this.#everyValue?.checksum, type, kind?.weighted, keys])),
      partials: Object.fromEntries(partials),
      found: pass ? undefined : { kind, keys },
    };
  }

  close() {
    for (const passes of [...this.method.passes.values(), this.#everyValue]) passes?.close();
  }
}
