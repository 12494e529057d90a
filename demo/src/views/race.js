import { find, html } from "../draw/dom.js";
import { formatDuration } from "../draw/format.js";
import { showError } from "./opener.js";

/** @import { Outcome } from "../compute/race-worker.js" */

const button = find("#run-race", HTMLButtonElement);
const status = find("#race-status", HTMLElement);
const results = find("#race-results", HTMLElement);
/** @type {Worker | undefined} */
let worker;

/** @param {string} message */
function stop(message) {
  worker?.terminate();
  worker = undefined;
  button.textContent = "Run the race";
  status.textContent = message;
}

/** @param {Outcome} outcome */
function resultCard({ title, agree, times }) {
  const slowest = Math.max(...times.map(({ ms }) => ms));
  const lanes = times.map(({ name, ms }, i) => {
    const bar = html("div", { class: i === 0 ? "bar ours" : "bar" });
    bar.style.width = `${(100 * ms) / slowest}%`;
    const ratio = i === 0 ? "" : ` · ${(ms / times[0].ms).toFixed(1)}× the time`;
    return html(
      "li",
      {},
      html("b", {}, name),
      " ",
      html("span", {}, formatDuration(ms) + ratio),
      bar,
    );
  });
  const verdict = agree ? "All three gave the same answer." : "The answers differ.";
  return html(
    "article",
    { class: "card" },
    html("h3", {}, title),
    html("ul", { class: "lanes" }, ...lanes),
    html("p", { class: "note" }, verdict),
  );
}

button.onclick = () => {
  if (worker) return stop("Stopped.");
  results.replaceChildren();
  button.textContent = "Stop";
  status.textContent = "Running…";
  worker = new Worker(new URL("race-worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => (data ? results.append(resultCard(data)) : stop("Finished."));
  worker.onerror = ({ message }) => {
    stop("");
    showError(`The race stopped. ${message ?? "Its worker could not be loaded."}`);
  };
  worker.postMessage(Number(find("#race-size", HTMLSelectElement).value));
};
button.disabled = false;
