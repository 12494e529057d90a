import { find } from "./draw/dom.js";
import { hideTooltip } from "./draw/tooltip.js";
import { startExplore } from "./views/explore.js";

/** @type {Record<string, () => Promise<unknown>>} A view's module sets it up when first loaded. */
const LAZY_VIEWS = {
  playground: () => import("./views/playground.js"),
  race: () => import("./views/race.js"),
};

function showView() {
  const wanted = location.hash.slice(1);
  const name = Object.hasOwn(LAZY_VIEWS, wanted) ? wanted : "explore";
  for (const link of find("nav", HTMLElement).querySelectorAll("a")) {
    const isCurrent = link.hash === `#${name}`;
    link.ariaCurrent = isCurrent ? "page" : null;
    find(`${link.hash}-view`, HTMLElement).hidden = !isCurrent;
  }
  hideTooltip();
  LAZY_VIEWS[name]?.();
}

addEventListener("hashchange", showView);
showView();
startExplore(() => {
  if (location.hash) location.hash = "explore";
});
