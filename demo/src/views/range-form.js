import { find } from "../draw/dom.js";
import { formatExact } from "../draw/format.js";
import { brushFrom, endsOf } from "../state/typed-range.js";

/** @import { Brush } from "../state/brush.js" */
/** @import { Histogram } from "../state/charts.js" */

/**
 * Lets a chart's range be typed, in a form that its caption opens.
 * @param {HTMLElement} card @param {Histogram} chart @param {(brush: Brush | undefined) => void} onBrush
 * @returns {() => void} Shows the chart's brush in the form.
 */
export function rangeForm(card, chart, onBrush) {
  const { profile } = chart;
  const form = find(".range-form", HTMLFormElement, card);
  const [opener, error] = [".range", ".error"].map((name) => find(name, HTMLElement, card));
  const inputs = [...form.querySelectorAll("input")];

  function showBrush() {
    if (form.hidden) return;
    endsOf(chart.brush, profile).forEach((text, i) => (inputs[i].value = text));
    error.textContent = "";
  }

  /** @param {boolean} isOpen */
  function toggle(isOpen) {
    form.hidden = !isOpen;
    opener.ariaExpanded = String(isOpen);
    showBrush();
    (isOpen ? inputs[0] : opener).focus();
    if (isOpen) inputs[0].select();
  }

  form.ariaLabel = `Range of ${profile.name}`;
  find(".to", HTMLElement, form).textContent = profile.kind === "number" ? "to under" : "to before";
  inputs[0].placeholder = formatExact(profile.whole.min, profile);
  opener.onclick = () => toggle(Boolean(form.hidden));
  form.onkeydown = ({ key }) => {
    if (key === "Escape") toggle(false);
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    try {
      onBrush(
        brushFrom(
          inputs.map(({ value }) => value),
          profile,
        ),
      );
      toggle(false);
    } catch (cause) {
      error.textContent = /** @type {Error} */ (cause).message;
    }
  };
  return showBrush;
}
