import { BISECTION, SEARCH } from "../../search/searching.js";
import { NTH_ELEMENT } from "../../select/nth-element.js";
import { QUANTILES } from "../../select/quantile.js";
import { TOP_K } from "../../select/top-k.js";

/**
 * Those that a worker runs whole, on some of the rows. Any other comes to it as the plan of a pass.
 * @type {import("../../core/job.js").Operation[]}
 */
export const OPERATIONS = [SEARCH, BISECTION, QUANTILES, NTH_ELEMENT, TOP_K];
