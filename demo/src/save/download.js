import { html } from "../draw/dom.js";

const PAINT =
  "fill fill-opacity stroke stroke-width stroke-dasharray font-family font-size font-weight";
const PIXEL_RATIO = 2;
const HEADING_HEIGHT = 56;
const MARGIN = 16;

/** @param {Blob} blob @param {string} name @param {string} extension */
function download(blob, name, extension) {
  const href = URL.createObjectURL(blob);
  const stem = name
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "")
    .slice(0, 60);
  html("a", { href, download: `${stem || "chart"}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} name @param {(writers: typeof import("./bins-csv.js")) => string} write */
export async function saveCsv(name, write) {
  const text = write(await import("./bins-csv.js"));
  // Excel needs the byte-order mark to read other than ASCII as UTF-8.
  const mark = /[^\0-~]/.test(text) ? "\ufeff" : "";
  download(new Blob([mark, text], { type: "text/csv" }), `${name} bins`, "csv");
}

/** Saves a plot as it looks, under a title and a line of figures. @param {SVGSVGElement} plot @param {string} title @param {string} subtitle */
export async function savePng(plot, title, subtitle) {
  const { width, height } = plot.getBoundingClientRect();
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(standalone(plot, width, height))}`;
  await image.decode();

  const canvas = html("canvas", {
    width: Math.round(PIXEL_RATIO * (width + 2 * MARGIN)),
    height: Math.round(PIXEL_RATIO * (height + HEADING_HEIGHT + MARGIN)),
  });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const card = getComputedStyle(plot.closest("figure") ?? plot);
  context.fillStyle = card.backgroundColor;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.scale(PIXEL_RATIO, PIXEL_RATIO);
  context.fillStyle = card.color;
  context.font = `600 16px ${card.fontFamily}`;
  context.fillText(title, MARGIN, 28, width);
  context.font = `11px ${card.fontFamily}`;
  context.fillText(subtitle, MARGIN, 47, width);
  context.drawImage(image, MARGIN, HEADING_HEIGHT, width, height);
  canvas.toBlob((blob) => blob && download(blob, title, "png"));
}

/** An image sees no style sheet, so each element takes its paint along. @param {SVGSVGElement} plot @param {number} width @param {number} height */
function standalone(plot, width, height) {
  const copy = /** @type {SVGSVGElement} */ (plot.cloneNode(true));
  const originals = plot.querySelectorAll("*");
  copy.querySelectorAll("*").forEach((element, i) => {
    const style = getComputedStyle(originals[i]);
    element.removeAttribute("style");
    for (const name of PAINT.split(" ")) element.setAttribute(name, style.getPropertyValue(name));
  });
  copy.setAttribute("width", String(width));
  copy.setAttribute("height", String(height));
  return new XMLSerializer().serializeToString(copy);
}
