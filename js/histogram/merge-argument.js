// Checks that another histogram can be merged into one.
import { typeOfArray, TYPES } from "../core/dtype.js";
import { describe, wrongKind } from "../core/errors.js";
/** @import { Contents } from "./histogram-json.js" */

const CALLER = "Histogram.merge";

/** @type {(ours: Float64Array, theirs: Float64Array) => string | undefined} */
function differenceOf(ours, theirs) {
  const { length } = ours;
  if (theirs.length !== length)
    return `other has ${theirs.length} edges, but this one has ${length}`;
  let odd = 0;
  while (odd < length && ours[odd] === theirs[odd]) odd++;
  if (odd === length) return undefined;
  // A stored histogram keeps its own edges, which may have been rounded to float32.
  const finite = ours.filter(Number.isFinite);
  const size = finite.reduce((most, edge) => Math.max(most, Math.abs(edge)), 0);
  // Far from 0, as times are, so small a part of an edge may still be much of a bin.
  const slight = Math.min(size / 2 ** 21, (ours[length - 1] - ours[0]) / length / 16);
  const isSlight = ours.every((edge, i) => !(Math.abs(edge - theirs[i]) >= slight));
  return `other.edges[${odd}] is ${theirs[odd]}, but this one's is ${ours[odd]}${isSlight ? ", so the edges differ only in their last digits, as a stored histogram's may" : ""}`;
}

/**
 * The other's fields, each read once. Another copy of the library's, or a structured clone, will do.
 * @type {(other: any, own: Contents) => Contents}
 */
export function readMerged(other, own) {
  const { edges, counts, below, above, missing, closed } = other ?? {};
  const hasBins = typeOfArray(edges) === TYPES.float64 && typeOfArray(counts) === TYPES.float64;
  const hasTails = typeof below === "number" && typeof above === "number";
  if (!hasBins || !hasTails || !Number.isInteger(missing) || counts.length !== edges.length - 1) {
    throw wrongKind(CALLER, "other", other, "a Histogram; Histogram.fromJSON reads a stored one");
  }
  const difference = differenceOf(own.edges, edges);
  const fix = "make both with the same edges, as in new Histogram({ bins: other.edges })";
  if (difference) throw new RangeError(`${CALLER}: ${difference}; ${fix}`);
  if (closed === own.closed) return { edges, counts, below, above, missing };
  const cause = `other.closed is ${describe(closed)}, but this one's is ${describe(own.closed)}`;
  throw new RangeError(`${CALLER}: ${cause}; make both with the same closed`);
}
