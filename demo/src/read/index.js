import { LIMITS, ReadError, checkBytes, loaded } from "./dataset.js";
import { Report } from "./report.js";
import { toDataset } from "./table.js";

/** @import { Choices, Dataset, OnProgress } from "./dataset.js" */
/** @import { Table } from "./table.js" */
/** @typedef {(file: Blob, report: Report, onProgress: OnProgress) => Promise<Table>} Reader */
/** @typedef {{ name: string, start: RegExp, load: () => Promise<{ read: Reader }> }} Format */

/** Each reader, with its libraries, is loaded when a file needs it. @type {Format[]} */
const BINARY_FORMATS = [
  { name: "Parquet", start: /^PAR1\p{Cc}/u, load: () => import("./parquet.js") },
  { name: "Arrow", start: /^(?:ARROW1\0|\xff{4})/, load: () => import("./arrow.js") },
  { name: "NumPy", start: /^\x93NUMPY/, load: () => import("./npy.js") },
  { name: "Excel", start: /^(?:PK|\xd0\xcf)[^\P{Cc}\t\r\n]/u, load: () => import("./workbook.js") },
];
/** @type {Omit<Format, "start">} */
const TEXT = { name: "text", load: () => import("./text.js") };
const BINARY_EXTENSION = /\.(?:parquet|pq|arrows?|feather|ipc|npy)$/i;
const GZIP = "\x1f\x8b";

/** @type {[RegExp, string][]} */
const OTHER_FORMATS = [
  [/^(?:\p{Cc}\x8b|\x28\xb5\x2f\xfd|BZh91AY|\xfd7zXZ)/u, "It is compressed. Unpack it first."],
  [/^FEA1/, "It is in the first version of Feather. Save it again as Arrow or Parquet."],
  [/^PARE[^\P{Cc}\t\r\n]/u, "It is encrypted Parquet. Save it without encryption."],
  [/^SQLite format/, "It is an SQLite database. Export a table as CSV."],
  [/^(?:%PDF|%!PS|\{\\rtf)/, "It is a PDF, PostScript or RTF document, not a table of data."],
  [/^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a)/, "It is an image, not a table of data."],
];

/** The share of the progress bar for finding the cells; the rest is for reading their values. */
const FINDING = 0.6;

/**
 * Reads a file of any supported format, told by its content before its name.
 * @param {Blob & { name?: string }} file
 * @param {{ choices?: Choices, onProgress?: OnProgress }} [options]
 * @returns {Promise<Dataset>} Rejects only with a `ReadError`.
 */
export async function readFile(file, { choices = {}, onProgress = () => {} } = {}) {
  checkBytes(file.size, LIMITS.fileBytes, "Open a part of it, or save it as Parquet.");
  let format = TEXT;
  try {
    const isPacked = (await startOf(file)).startsWith(GZIP);
    const unpacked = isPacked ? await (await loaded(import("./gzip.js"))).unpackGzip(file) : file;
    format = await formatOf(unpacked);
    const { read } = await loaded(format.load());
    const report = new Report(choices);
    const table = await read(unpacked, report, (fraction) => onProgress(FINDING * fraction));
    return await toDataset(table, report, (share) => onProgress(FINDING + (1 - FINDING) * share));
  } catch (cause) {
    throw cause instanceof ReadError ? cause : new ReadError(explain(cause, format), { cause });
  }
}

/** @param {Blob} file */
async function startOf(file) {
  return String.fromCharCode(...new Uint8Array(await file.slice(0, 16).arrayBuffer()));
}

/** @param {Blob & { name?: string }} file */
async function formatOf(file) {
  if (file.size === 0) throw new ReadError("It is empty.");
  const start = await startOf(file);
  const other = OTHER_FORMATS.find(([signature]) => signature.test(start));
  if (other) throw new ReadError(other[1]);
  const format = BINARY_FORMATS.find((each) => each.start.test(start));
  const extension = BINARY_EXTENSION.exec(file.name ?? "");
  if (format || !extension) return format ?? TEXT;
  throw new ReadError(`It is named as ${extension[0]}, but does not start as such a file.`);
}

/** A library's exception means nothing to the user, and does not prove the file damaged. @param {unknown} error @param {{ name: string }} format */
function explain(error, format) {
  if (error instanceof DOMException && /^Not(?:Readable|Found)Error$/.test(error.name)) {
    return "The browser could not read it: it is a folder, or has been moved or changed. Pick it again.";
  }
  if (error instanceof RangeError && /allocation|string length|memory/i.test(error.message)) {
    return "There is not enough memory for it. Open a part of it.";
  }
  if (/password/i.test(String(error))) return "It is protected by a password. Save it without one.";
  return `It could not be read as ${format.name}: it is incomplete, or uses a feature that this page does not know. Save it again, or as CSV.`;
}
