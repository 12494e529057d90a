/** @import { TimedCase } from "../types.js" */

/**
 * Gives the function that makes the cases of one group.
 * @param {string} group
 * @param {TimedCase["per"]} [per]
 * @returns {(name: string, title: string, setup: TimedCase["setup"]) => TimedCase}
 */
export const casesOf = (group, per) => (name, title, setup) => ({
  name: `${group}/${name}`,
  title,
  per,
  setup,
});

/** @type {(entry: TimedCase, isOptional?: boolean) => TimedCase} */
export const optional = (entry, isOptional = true) => ({ ...entry, optional: isOptional });

/** @param {number} count */
export const inWords = (count) => count.toLocaleString("en");
