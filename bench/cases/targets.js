/** @import { Target } from "../types.js" */

/**
 * binrank is at least `reach` times as fast. Without one, the ratio is only reported.
 * @param {string} against
 * @param {number} [reach]
 * @param {number} [goal]
 * @returns {Target}
 */
export const faster = (against, reach, goal) => ({ rule: "faster", against, reach, goal });

/**
 * binrank takes at most `limit` times as long, or at most `orNs` nanoseconds if that is more.
 * @param {string} against
 * @param {number} limit
 * @param {number} [orNs]
 * @returns {Target}
 */
export const within = (against, limit, orNs) => ({ rule: "within", against, limit, orNs });

/**
 * binrank takes at most `limit` nanoseconds longer.
 * @param {string} against
 * @param {number} limit
 * @returns {Target}
 */
export const overhead = (against, limit) => ({ rule: "overhead", against, limit });
