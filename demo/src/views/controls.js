import { find } from "../draw/dom.js";
import { MAX_BINS } from "../state/settings.js";

/** @import { Rule, Settings } from "../state/settings.js" */

/** The row of controls above the charts. @param {() => void} onChange */
export function controls(onChange) {
  const form = find("#controls", HTMLElement);
  const input = (/** @type {string} */ id) => find(id, HTMLInputElement, form);
  const [bins, rule] = [input("#bins"), find("#rule", HTMLSelectElement)];
  bins.max = String(MAX_BINS);

  function showBins() {
    const prefix = input("#round").checked ? "≈ " : "";
    find("#bins-value", HTMLElement).textContent = rule.value ? "by rule" : prefix + bins.value;
  }

  for (const type of ["input", "change"]) {
    form.addEventListener(type, ({ target }) => {
      if (target === bins) rule.value = "";
      showBins();
      onChange();
    });
  }
  showBins();

  return {
    /** @returns {Settings} */
    get settings() {
      const trim = find("#trim", HTMLSelectElement).value;
      return {
        bins: bins.valueAsNumber,
        rule: /** @type {Rule | ""} */ (rule.value),
        round: input("#round").checked,
        trim: trim === "tails" ? trim : Number(trim),
      };
    },
    get look() {
      return { logCounts: input("#log-counts").checked, fit: input("#fit").checked };
    },
  };
}
