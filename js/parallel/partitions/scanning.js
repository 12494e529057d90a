// A worker's side of a round: from a request and the chunks to a reply.
import { TYPES } from "../../core/dtype.js";
import { MAX_INT32 } from "../../core/limits.js";
import { hasValues, inType } from "../../input/chunk-types.js";
import { Source } from "../../input/source.js";
import { sliceTable } from "../../input/table.js";
import { TypedReader } from "../../input/typed-reader.js";
import { explain } from "../../core/faults.js";
import { Workspace } from "../../core/workspace.js";
import { feed } from "../../core/batches.js";
import { pause, STEP } from "../pause.js";
import { eachChunk } from "../stream/each-chunk.js";
import { checksum, explainMessage, seal, toJson, unseal } from "./messages.js";
import { carrierOf, Run, textOf, withBytes } from "./parts.js";
import { nameOf, Inventory } from "./inventory.js";
/** @import { ElementType } from "../../core/dtype.js" */
/** @import { Argument } from "../../core/errors.js" */
/** @import { Reader } from "../../input/source.js" */
/** @import { Table } from "../../input/table.js" */
/** @import { Asked, Call, Key, Reply, Request } from "./protocol.js" */

export const CALLER = "scanPartition";

/**
 * A chunk's columns. With groups, `codes` has each row's place in `keys`, or -1.
 * @typedef {Pick<Table, "values" | "mask" | "weights"> & { keys: Key[], codes?: Int32Array }} Rows
 */

/** @typedef {{ reduction: number, type: ElementType, weighted: boolean }} Part */

/**
 * A column of another's length, in which every element is null.
 * @type {(like: Source, type: ElementType) => Source}
 */
function nulls({ argument, length }, type) {
  /** @type {Reader} */
  const reader = {
    type,
    at: () => null,
    read: (chunk, at, start, count) => chunk.putEach(at, reader, start, count),
  };
  return new Source(argument, reader, length);
}

/**
 * A column of what `byCode` has for each row's group, or `absent` for a row without one.
 * @type {(argument: Argument, codes: Int32Array, byCode: Int32Array, absent: number) => Source}
 */
function ofEachRow(argument, codes, byCode, absent) {
  const column = new Int32Array(codes.length);
  for (let i = 0; i < codes.length; i++) column[i] = codes[i] < 0 ? absent : byCode[codes[i]];
  return new Source(argument, new TypedReader(TYPES.int32, column), column.length);
}

/**
 * The rows as a part reads them. Those that do not fit it are missing, or else have changed, which
 * the digest shows.
 * @type {(table: Table, part: Part) => Table}
 */
const fitted = ({ values, weights, ...rest }, { type, weighted }) => ({
  ...rest,
  values:
    type === TYPES.float64 || type === values.type ? inType(values, type) : nulls(values, type),
  weights: weighted ? (weights ?? nulls(values, TYPES.float64)) : undefined,
});

class Scanning {
  /** @type {Map<string, Part>} */
  #parts = new Map();
  /**
   * @type {Part | undefined} Passes differ in which rows and columns they see, so their own digests
   *   cannot all be compared. This one sees every value in each. The first round has no codes for
   *   the groups yet, so it takes a hash of each row's key as the row's weight.
   */
  #witness;

  /**
   * @param {Workspace} workspace
   * @param {Request} request
   * @param {Call} call
   */
  constructor(workspace, request, call) {
    this.workspace = workspace;
    this.request = request;
    this.call = call;
    this.inventory = new Inventory(CALLER, call);
    this.codeOf = new Map(request.keys?.map((key, code) => [key, code]));
    const { pass } = request;
    this.planned = pass && {
      reduction: withBytes(workspace, pass.plan, (bytes, length) =>
        workspace.kernels.br_begin_from_plan(workspace.arena, bytes, length, Infinity),
      ),
      type: TYPES[pass.type],
      weighted: pass.weighted,
    };
  }

  /** @returns {[string, Part][]} Those that the next rows are for. Each has had all the rows so far. */
  #partsNow() {
    if (this.planned) return [["pass", this.planned]];
    if (this.call.mostGroups) return [];
    return this.inventory.possibleKinds().flatMap((kind) => {
      const name = nameOf(kind);
      const known = this.#parts.get(name);
      if (known) return [[name, known]];
      const { pass, reduction } = new Run(this.workspace, this.call, kind, []);
      return pass ? [[name, { reduction, type: TYPES[pass.type], weighted: pass.weighted }]] : [];
    });
  }

  /** @param {ElementType} type */
  #newWitness(type) {
    const { kernels, arena } = this.workspace;
    const weighted = !!this.call.mostGroups;
    const reduction = kernels.br_begin_extent(arena, type.code, weighted);
    kernels.br_watch_changes(reduction);
    return { reduction, type, weighted };
  }

  /**
   * @param {string} name
   * @param {Rows} rows
   * @param {AbortSignal | undefined} signal
   */
  async add(name, { keys, codes, ...table }, signal) {
    const { workspace } = this;
    const { argument, type, length } = table.values;
    const kind = hasValues(table.values)
      ? { type: type.name, weighted: !!table.weights }
      : undefined;
    this.inventory.add(name, kind, keys);
    this.#parts = new Map(this.#partsNow());
    const parts = [...this.#parts.values()];
    if (kind) parts.push((this.#witness ??= this.#newWitness(carrierOf(type))));
    const agreed = Int32Array.from(keys, (key) => this.codeOf.get(key) ?? -1);
    const hashes = Int32Array.from(keys, (key) => 1 + (checksum(String(key)) % MAX_INT32));
    const groups = codes && ofEachRow(argument, codes, agreed, -1);
    const weights = codes && ofEachRow(argument, codes, hashes, 0);

    for (let first = 0; first < length; first += STEP) {
      const count = Math.min(STEP, length - first);
      for (const part of parts) {
        const all = fitted(
          { ...table, ...(part === this.#witness ? { weights } : { groups }) },
          part,
        );
        const some = sliceTable(all, length, first, count);
        try {
          workspace.withScratch((scratch) => feed(workspace, part.reduction, some, scratch));
        } catch (thrown) {
          throw explain(thrown, CALLER, all);
        }
      }
      await pause();
      signal?.throwIfAborted();
    }
  }

  /** @returns {Reply} */
  reply() {
    const { workspace, request } = this;
    const { kind, keys } = this.inventory;
    /** @param {Part} part */
    const partialOf = ({ reduction }) => textOf(workspace, workspace.kernels.br_partial(reduction));
    const witness = this.#witness;
    const values = witness && workspace.kernels.br_digest(witness.reduction);
    return {
      id: request.id,
      digest: checksum(toJson([values, witness?.type.name, kind?.weighted, keys])),
      partials: Object.fromEntries([...this.#parts].map(([name, part]) => [name, partialOf(part)])),
      found: request.pass ? undefined : { kind, keys },
    };
  }
}

/**
 * @typedef {object} Readers
 * @property {(asked: Asked) => Call} readCall
 * @property {(name: string, chunk: unknown, call: Call) => Rows} readRows
 */

/**
 * @param {Readers} readers
 * @param {unknown} message
 * @param {() => unknown} open Gives the chunks.
 * @param {AbortSignal | undefined} signal
 */
export async function answer({ readCall, readRows }, message, open, signal) {
  const workspace = Workspace.open(CALLER);
  try {
    /** @type {Request} */
    const request = unseal("request", message);
    const call = readCall(request.asked);
    const scanning = new Scanning(workspace, request, call);
    let index = 0;
    await eachChunk({ caller: CALLER, name: "chunks" }, open, signal, (chunk) => {
      const name = `chunks[${index++}]`;
      const rows = readRows(name, chunk, call);
      return rows.values.length > 0 ? scanning.add(name, rows, signal) : pause();
    });
    return seal("reply", scanning.reply());
  } catch (thrown) {
    throw explainMessage(thrown, CALLER, "request");
  } finally {
    workspace.close();
  }
}
