import { find, html } from "./dom.js";

const OFFSET = 14;

/** @param {PointerEvent} event @param {string} headline @param {string[]} details */
export function showTooltip({ clientX, clientY, pointerType }, headline, details) {
  const tooltip = find("#tooltip", HTMLElement);
  tooltip.replaceChildren(html("b", {}, headline), ...details.map((line) => html("div", {}, line)));
  tooltip.hidden = false;
  const { width, height } = tooltip.getBoundingClientRect();
  const left = Math.max(
    4,
    Math.min(clientX + OFFSET, document.documentElement.clientWidth - width - 4),
  );
  // A finger covers more than a pointer does.
  const top = Math.max(4, clientY - height - (pointerType === "touch" ? 3 : 1) * OFFSET);
  tooltip.style.translate = `${left}px ${top}px`;
}

export function hideTooltip() {
  find("#tooltip", HTMLElement).hidden = true;
}

/** A tooltip raised by touch stays until the next touch or scroll. @param {HTMLElement} element */
export function hideTooltipOnLeaving(element) {
  element.addEventListener("pointerleave", ({ pointerType }) => {
    if (pointerType !== "touch") hideTooltip();
  });
  addEventListener("pointerdown", hideTooltip, true);
  addEventListener("scroll", hideTooltip, { passive: true });
}
