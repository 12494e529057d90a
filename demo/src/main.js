import { find } from "./draw/dom.js";
import { hideTooltip } from "./draw/tooltip.js";
import { startExplore } from "./views/explore.js";
import { startPlayground } from "./views/playground.js";
import { startRace } from "./views/race.js";

function showView() {
  const links = [...find("nav", HTMLElement).querySelectorAll("a")];
  const current = links.find((link) => link.hash === location.hash) ?? links[0];
  for (const link of links) {
    link.ariaCurrent = link === current ? "page" : null;
    find(`${link.hash}-view`, HTMLElement).hidden = link !== current;
  }
  hideTooltip();
}

addEventListener("hashchange", showView);
showView();
startExplore();
// Every view comes with the page, so that it still opens once the connection is gone.
startPlayground();
startRace();
find("#not-started", HTMLElement).remove();
