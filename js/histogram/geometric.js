import { TYPES } from "../core/dtype.js";
import { withWorkspace } from "../core/workspace.js";
/** @import { Rounding } from "./linear.js" */

// Beyond this, nobody reads the edges, and snapping them would be most of the work.
const MAX_SNAPPED_BINS = 65536;

/**
 * A short decimal if one lies within rounding error: 0.1, not 0.09999999999999999.
 * @param {number} edge
 * @param {number} unit About that of its ninth digit, or a tenth of it.
 */
function snap(edge, unit) {
  // Printing is slow, and most edges are plainly no such decimal.
  const units = edge / unit + 0.001;
  if (edge > 1e-290 && units - Math.floor(units) > 0.002) return edge;
  const decimal = Number(edge.toPrecision(9));
  return Math.abs(decimal - edge) <= 2 * Number.EPSILON * edge ? decimal : edge;
}

/**
 * Fills `edges` with equal ratios. Gives up, with false, at an edge that does not rise.
 * @param {string} caller
 * @param {Float64Array} edges
 * @param {number} lo
 * @param {number} hi
 * @param {Rounding} final Applied to each edge.
 * @param {number} leastStep Parts the edges among the subnormals, where no wider range could.
 */
export function fillGeometric(caller, edges, lo, hi, final, leastStep) {
  const bins = edges.length - 1;
  withWorkspace(caller, (workspace) => {
    const ratios = workspace.kernels.br_equal_ratios(workspace.arena, lo, hi, bins);
    workspace.copyInto(edges, 1, TYPES.float64, ratios, bins);
  });
  edges[0] = final(lo);
  for (let k = 1, unit = 0; k <= bins; k++) {
    const edge = Math.max(edges[k], edges[k - 1] + leastStep);
    if (edge > unit * 1e10) unit = 10 ** Math.floor(Math.log10(edge) - 8.5);
    edges[k] = final(k === bins ? hi : bins <= MAX_SNAPPED_BINS ? snap(edge, unit) : edge);
    if (!(edges[k] > edges[k - 1])) return false;
  }
  return edges[0] > 0;
}
