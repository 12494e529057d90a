/** @import { TimedCase } from "../types.js" */
import { normalInput, REAL_TYPES } from "../data/inputs.js";
import { OPERATIONS } from "../workloads/operations.js";
import { faster } from "./targets.js";

/** @type {TimedCase[]} */
export default Object.entries(OPERATIONS).flatMap(([operation, { length, work }]) =>
  REAL_TYPES.map((dtype) => ({
    name: `types/${operation}/${dtype}`,
    title: `${operation}, ${dtype}`,
    targets: [faster("js", 1)],
    setup: ({ size }) => work(normalInput(dtype, size(length))),
  })),
);
