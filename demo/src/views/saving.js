import { find } from "../draw/dom.js";
import { download } from "../save/download.js";
import { pngOf } from "../save/png.js";
import { track } from "../save/running.js";
import { describeCount, describeFilter } from "./captions.js";
import { showError } from "./opener.js";

/** @import { Explorer } from "../state/explorer.js" */
/** @import { Host } from "./explore.js" */

/** An image has no other charts beside it to show what is selected. @param {Explorer} explorer */
function describeSelection(explorer) {
  const filters = explorer.charts.flatMap((chart) => {
    const filter = describeFilter(chart);
    return filter ? [`${chart.profile.name}: ${filter}`] : [];
  });
  return [describeCount(explorer.selectedCount ?? NaN, explorer), ...filters];
}

/**
 * Connects a card's buttons. A save waits for whatever is still being counted.
 * @param {HTMLElement} card
 * @param {Host} host
 * @param {object} contents
 * @param {() => { name: string, blob: Promise<Blob> }} contents.csv
 * @param {() => { title: string, notes: string[], plot: HTMLElement }} [contents.png]
 */
export function enableSaving(card, { explorer, upToDate }, { csv, png }) {
  /** @param {string} extension @param {typeof csv} make */
  function connect(extension, make) {
    const button = find(`.${extension}`, HTMLButtonElement, card);
    button.onclick = () => button.ariaBusy || track(save());

    async function save() {
      button.ariaBusy = "true";
      try {
        await upToDate();
        const { name, blob } = make();
        download(await blob, name, extension);
      } catch (error) {
        showError(`Could not save the file. ${/** @type {Error} */ (error).message}`);
      } finally {
        button.ariaBusy = null;
      }
    }
  }

  connect("csv", csv);
  if (!png) return;
  connect("png", () => {
    const { title, notes, plot } = png();
    return { name: title, blob: pngOf(plot, title, [...notes, ...describeSelection(explorer)]) };
  });
}
