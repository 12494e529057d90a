import { TableClient } from "../compute/table-client.js";
import { find } from "../draw/dom.js";
import { quoted } from "../read/dataset.js";
import { savesFinished } from "../save/running.js";

/** @import { Outline } from "../compute/table-worker.js" */
/** @import { Choices } from "../read/dataset.js" */
/** @typedef {{ client: TableClient, outline: Outline, file: File, choices: Choices, sample?: string }} Opened */

/** @param {string} message Empty to clear the region. */
export function showError(message) {
  const region = find("#error", HTMLElement);
  region.textContent = message;
  if (message) region.scrollIntoView({ block: "nearest" });
}

/** Takes files by picker, drop, paste or button, one at a time, with progress and cancel. */
export class Opener {
  #panel = find("#loading", HTMLElement);
  #progress = find("progress", HTMLProgressElement, this.#panel);
  /** @type {{ client: TableClient, download: AbortController } | undefined} */
  #current;
  #onOpen;
  #onGiveUp;

  /** @param {(opened: Opened) => void} onOpen @param {() => void} onGiveUp After a failure or a cancel. */
  constructor(onOpen, onGiveUp) {
    this.#onOpen = onOpen;
    this.#onGiveUp = onGiveUp;
    find("#cancel", HTMLElement).onclick = () => {
      this.#stop();
      onGiveUp();
    };
    const picker = find("#file", HTMLInputElement);
    picker.onchange = () => {
      if (picker.files?.[0]) this.openFile(picker.files[0]);
      // So that the same file, saved again, can be picked again.
      picker.value = "";
    };
    for (const button of document.querySelectorAll("[data-sample]")) {
      button.addEventListener("click", () =>
        this.openSample(button.getAttribute("data-sample") ?? ""),
      );
    }
    this.#acceptDrops();
    addEventListener("paste", ({ target, clipboardData }) => {
      if (find("#explore-view", HTMLElement).hidden) return;
      if (
        target instanceof Element &&
        target.matches("textarea, [type=text], [type=number], [type=search]")
      )
        return;
      const [text, file] = [clipboardData?.getData("text/plain"), clipboardData?.files[0]];
      // A spreadsheet puts a picture of its cells beside their text.
      if (file && !(text && file.type.startsWith("image/"))) this.openFile(file);
      else if (text) this.openFile(new File([text], "Pasted text"));
    });
  }

  /** @param {File} file */
  openFile(file) {
    return this.#open(file.name, async () => file, { choices: {} });
  }

  /** @param {Opened} opened @param {Choices} choices */
  reopen({ file, sample }, choices) {
    return this.#open(file.name, async () => file, { choices, sample });
  }

  /** @param {string} sample A file under data/. */
  openSample(sample) {
    /** @param {AbortSignal} signal */
    async function fetchFile(signal) {
      const response = await fetch(`data/${sample}`, { signal }).catch(() => undefined);
      if (!response) throw new Error("The server could not be reached. Check the connection.");
      if (!response.ok) throw new Error(`The server answered ${response.status}.`);
      return new File([await response.arrayBuffer()], sample);
    }
    return this.#open(sample, fetchFile, { choices: {}, sample });
  }

  /** @param {string} name @param {(signal: AbortSignal) => Promise<File>} getFile @param {Pick<Opened, "choices" | "sample">} details */
  async #open(name, getFile, details) {
    this.#stop();
    showError("");
    const client = new TableClient();
    const attempt = (this.#current = { client, download: new AbortController() });
    const status = find("#loading-name", HTMLElement);
    status.textContent = `Reading ${name}`;
    this.#progress.removeAttribute("value");
    this.#panel.hidden = false;
    try {
      const file = await getFile(attempt.download.signal);
      const outline = await client.open(file, details.choices, (fraction) => {
        this.#progress.value = fraction;
      });
      status.textContent = `Finishing a save before showing ${name}`;
      await savesFinished();
      if (attempt.download.signal.aborted) return;
      this.#current = undefined;
      this.#stop();
      this.#onOpen({ client, outline, file, ...details });
    } catch (error) {
      if (attempt.download.signal.aborted) return;
      this.#stop();
      showError(`Could not open ${quoted(name)}. ${/** @type {Error} */ (error).message}`);
      this.#onGiveUp();
    }
  }

  #stop() {
    this.#current?.download.abort();
    this.#current?.client.close();
    this.#current = undefined;
    this.#panel.hidden = true;
  }

  #acceptDrops() {
    const hint = find("#drop-hint", HTMLElement);
    addEventListener("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      hint.hidden = false;
    });
    addEventListener("dragleave", ({ relatedTarget }) => {
      if (!relatedTarget) hint.hidden = true;
    });
    addEventListener("drop", (event) => {
      hint.hidden = true;
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      if (location.hash) location.hash = "explore";
      this.openFile(file);
    });
  }
}
