/** @import { TimedCase } from "../types.js" */
import { inputOf, normalInput } from "../data/inputs.js";
import { copyAlone, withBaseline, withoutPeers } from "../workloads/contenders.js";
import { OPERATIONS } from "../workloads/operations.js";
import { within } from "./targets.js";

/** @type {TimedCase[]} */
export default ["histogram", "median"].map((operation) => ({
  name: `scaling/${operation}`,
  title: `${operation}, 10 x 2^22 float32`,
  targets: [within("2^22 values", 1.3)],
  setup({ size }) {
    const { work } = OPERATIONS[operation];
    const large = normalInput("float32", 10 * size(2 ** 22));
    const small = inputOf("float32", large.numbers.slice(0, size(2 ** 22)));
    const scaled = withoutPeers(work(large));
    scaled.contenders.push(copyAlone(large.stored));
    return withBaseline(scaled, "2^22 values", work(small));
  },
}));
