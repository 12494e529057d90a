import { LIMITS, ReadError, checkBytes } from "./dataset.js";
import { NotUtf8, checkIsText, detectEncoding, textChunks } from "./text.js";

/** @import { Dataset, ReadOptions } from "./dataset.js" */

/** Each reader, with its library, is loaded when a file needs it. */
const BINARY_FORMATS = [
  {
    name: "Parquet",
    signatures: ["PAR1\x15"],
    extension: /\.(?:parquet|pq)$/i,
    load: async () => (await import("./parquet.js")).readParquet,
  },
  {
    name: "Arrow",
    signatures: ["ARROW1\0", "\xff\xff\xff\xff"],
    extension: /\.(?:arrows?|feather|ipc)$/i,
    load: async () => (await import("./arrow.js")).readArrow,
  },
  {
    name: "NumPy",
    signatures: ["\x93NUMPY"],
    extension: /\.npy$/i,
    load: async () => (await import("./npy.js")).readNpy,
  },
];

const OTHER_FORMATS = [
  ["PK\x03\x04", "It is a ZIP archive or an Excel workbook. Unpack it, or save the sheet as CSV."],
  ["\xd0\xcf\x11\xe0", "It is an Excel workbook. Save the sheet as CSV."],
  ["\x1f\x8b", "It is compressed with gzip. Unpack it first."],
  ["%PDF", "It is a PDF document, not a table of data."],
  ["\x89PNG", "It is an image, not a table of data."],
  ["\xff\xd8\xff", "It is an image, not a table of data."],
];

const JSON_START = /^\s*(?:```\w*\s+)?(?:\{\s*["}]|\[\s*(?:[-\d[{"\]]|null|true|false|NaN))/;
const MARKUP_START = /^\s*<(?:!doctype|html|\?xml)/i;

/**
 * Reads a file of any supported format, told by its content before its name.
 * @param {Blob & { name?: string }} file
 * @param {Partial<ReadOptions>} [options]
 * @returns {Promise<Dataset>} Rejects with a `ReadError` for a fault of the file.
 */
export async function readFile(file, { choices = {}, onProgress = () => {} } = {}) {
  if (file.size === 0) throw new ReadError("It is empty.");
  checkBytes(file.size, LIMITS.fileBytes, "Open a part of it, or save it as Parquet.");
  const head = new Uint8Array(await file.slice(0, 4096).arrayBuffer());
  const start = String.fromCharCode(...head.subarray(0, 8));
  const name = file.name ?? "";

  const other = OTHER_FORMATS.find(([signature]) => start.startsWith(signature));
  if (other) throw new ReadError(other[1]);
  const format =
    BINARY_FORMATS.find(({ signatures }) => signatures.some((s) => start.startsWith(s))) ??
    BINARY_FORMATS.find(({ extension }) => extension.test(name));
  if (!format) return readText(file, name, head, { choices, onProgress });

  const read = await format.load();
  onProgress(0);
  try {
    if (!format.signatures.some((signature) => start.startsWith(signature.slice(0, 4)))) {
      throw new Error("it does not start as one");
    }
    return await read(file, { choices, onProgress });
  } catch (error) {
    if (error instanceof ReadError) throw error;
    const cause = error instanceof Error ? error.message : error;
    throw new ReadError(`It is damaged, or not a valid ${format.name} file (${cause}).`);
  }
}

/** @param {Blob} file @param {string} name @param {Uint8Array} head @param {ReadOptions} options */
async function readText(file, name, head, { choices, onProgress }) {
  const encoding = detectEncoding(head);
  const start = new TextDecoder(encoding).decode(head);
  checkIsText(start);
  if (file.size === head.length && !start.trim()) throw new ReadError("It is empty.");
  if (MARKUP_START.test(start))
    throw new ReadError("It is a web page or XML, not a table of data.");
  const isJson = JSON_START.test(start) || /\.(?:json|jsonl|ndjson)$/i.test(name);

  /** @param {string} label */
  async function readAs(label) {
    const chunks = textChunks(file, label, onProgress);
    if (isJson) return (await import("./json.js")).readJson(chunks, file.size, choices);
    return (await import("./csv.js")).readCsv(chunks, choices);
  }

  try {
    return await readAs(encoding);
  } catch (error) {
    if (error instanceof NotUtf8) return readAs("windows-1252");
    throw error;
  }
}
