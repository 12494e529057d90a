// Powers that are the same in every engine, which Math.pow's are not.
import { withWorkspace } from "./workspace.js";

/**
 * @param {string} caller
 * @param {number} base
 * @param {number} exponent
 */
export const power = (caller, base, exponent) =>
  withWorkspace(caller, ({ kernels }) => kernels.power(base, exponent));

/**
 * @param {string} caller
 * @param {Float64Array} edges
 * @param {number} lo
 * @param {number} hi
 */
export function fillGeometric(caller, edges, lo, hi) {
  withWorkspace(caller, (workspace) => {
    const pointer = workspace.alloc(edges.byteLength);
    workspace.kernels.geometric_edges(pointer, lo, hi, edges.length - 1);
    edges.set(workspace.doubles.subarray(pointer / 8, pointer / 8 + edges.length));
  });
}
