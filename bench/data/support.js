// What the benchmark shares with the tests. They have no annotations, so support.d.ts has the types.
export {
  binAmong,
  compare,
  fixedWidthEdges,
  rank,
  tally,
} from "../../wasm_tests/support/oracles.js";
export { PATTERNS } from "../../wasm_tests/support/patterns.js";
export { quantileRank } from "../../wasm_tests/support/quantile-rank.js";
export { Random, times } from "../../wasm_tests/support/random.js";
export { cast, flat, isHalf, pack, REAL_TYPES } from "../../wasm_tests/support/types.js";
export { TYPES, unpack } from "../../wasm_tests/support/types.js";
