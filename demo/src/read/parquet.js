import { tableFromIPC } from "@uwdata/flechette/src/index.js";
import { sum } from "d3-array";
import { parquetMetadata, parquetRead, parquetSchema } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { statedType as arrowType } from "./arrow.js";
import { LIMITS, checkSize, checkUnpacked, damaged } from "./dataset.js";
import { intervalLength, timeType, typedField } from "./typed.js";

/** @import { ColumnData, FileMetaData, SchemaElement } from "hyparquet" */
/** @import { Field } from "./column.js" */
/** @import { OnProgress } from "./dataset.js" */
/** @import { Report } from "./report.js" */
/** @import { StatedType } from "./typed.js" */

/** @type {Record<string, string>} */
const UNITS = { MILLIS: "ms", MICROS: "us", NANOS: "ns" };
const TEXT_TYPES = /^(?:BOOLEAN|BYTE_ARRAY (?:STRING|UTF8|ENUM|)|.* UUID) ?$/;

/** An INT96 stays in nanoseconds, without a `Date` for each row. */
const parsers = { timestampFromNanoseconds: (/** @type {bigint} */ time) => time };

/** Reads a column at a time. @param {Blob} blob @param {Report} _report @param {OnProgress} onProgress */
export async function read(blob, _report, onProgress) {
  onProgress(0);
  if ((await blob.slice(-4).text()) !== "PAR1") throw damaged("its end is cut off");
  const file = await blob.arrayBuffer();
  const metadata = parquetMetadata(file);
  const rowCount = Number(metadata.num_rows);
  const { children } = parquetSchema(metadata);
  checkSize(rowCount, children.length);
  const unpacked = sum(metadata.row_groups, (group) => Number(group.total_byte_size));
  checkUnpacked(unpacked, LIMITS.unpackedColumnBytes);
  const stored = arrowFields(metadata);
  /** @type {Field[]} */
  const fields = [];
  for (const [i, { element, count }] of children.entries()) {
    onProgress(i / children.length);
    const { name, type } = element;
    const meaning = element.converted_type ?? element.logical_type?.type ?? "";
    // Parquet has no durations or periods: they are plain integers, which the Arrow schema explains.
    const isExplained = type === "INT64" && !meaning && stored[i]?.name === name;
    const stated = isExplained ? arrowType(stored[i]) : statedType(element, meaning);
    const isNested = count > 1 || element.repetition_type === "REPEATED";
    const isRead = !isNested && (stated || TEXT_TYPES.test(`${type} ${meaning}`));
    const cells = isRead ? await readCells(file, metadata, element, meaning) : undefined;
    if (!cells) fields.push({ name });
    else if (cells.length !== rowCount) throw damaged("some rows are absent");
    else if (stated) fields.push(typedField(name, stated, cells, rowCount));
    else fields.push({ name, cells, typed: "all" });
  }
  return { fields, rowCount };
}

/**
 * hyparquet finds columns by name, which two may share, so it is shown one alone.
 * @param {ArrayBuffer} file @param {FileMetaData} whole @param {SchemaElement} element
 * @param {string} meaning Its logical type.
 */
async function readCells(file, whole, element, meaning) {
  // It rounds decimals and times and refuses intervals, but hands over what it is not told of.
  const isRaw = /^(?:DECIMAL|INTERVAL|DATE|TIME)/.test(meaning);
  const told = isRaw ? { ...element, converted_type: undefined, logical_type: undefined } : element;
  const schema = [{ name: "root", num_children: 1 }, told];
  const options = { file, compressors, parsers, utf8: !isRaw };
  /** @type {ArrayLike<unknown>[]} */
  const pages = [];
  /** @param {ColumnData} chunk */
  const onChunk = ({ columnData }) =>
    pages.push(meaning === "DECIMAL" ? Array.from(columnData, unscaled) : columnData);
  // A row group has a chunk for each leaf of the schema.
  const place = whole.schema.filter((each) => !each.num_children).indexOf(element);
  for (const group of whole.row_groups) {
    const row_groups = [{ ...group, columns: [group.columns[place]] }];
    await parquetRead({ ...options, metadata: { ...whole, schema, row_groups }, onChunk });
  }
  const cells = new Array(sum(pages, (page) => page.length));
  let row = 0;
  for (const page of pages) for (let i = 0; i < page.length; i++) cells[row++] = page[i];
  return cells;
}

/** The schema that pandas and Polars store beside Parquet's own. @param {FileMetaData} metadata */
function arrowFields({ key_value_metadata }) {
  const encoded = key_value_metadata?.find(({ key }) => key === "ARROW:schema")?.value ?? "";
  try {
    return tableFromIPC(Uint8Array.from(atob(encoded), (it) => it.charCodeAt(0))).schema.fields;
  } catch {
    // There is none, or it has a type that flechette does not know. The columns can still be read.
    return [];
  }
}

/** @param {SchemaElement} element @param {string} meaning @returns {StatedType | undefined} */
function statedType({ type, logical_type: logical, scale }, meaning) {
  if (type === "INT96") return timeType("date", "ns");
  if (meaning === "DATE") return timeType("date", "D");
  if (meaning === "INTERVAL") return { kind: "duration", toTime: readInterval };
  if (logical?.type === "DECIMAL") return { kind: "number", scale: logical.scale };
  if (meaning === "DECIMAL") return { kind: "number", scale };
  const unit = UNITS[logical && "unit" in logical ? logical.unit : meaning.split("_")[1]];
  if (unit) return timeType(meaning.startsWith("TIMESTAMP") ? "date" : "time", unit);
  if (type === "FLOAT" || meaning === "FLOAT16") return { kind: "number", single: true };
  return /^(?:INT|DOUBLE)/.test(type ?? "") ? { kind: "number" } : undefined;
}

/** A decimal's integer, which may be stored as big-endian bytes. @param {unknown} cell */
function unscaled(cell) {
  if (!(cell instanceof Uint8Array)) return cell;
  const unsigned = cell.reduce((all, byte) => (all << 8n) | BigInt(byte), 0n);
  return BigInt.asIntN(8 * cell.length, unsigned);
}

/** @param {Uint8Array} bytes Three little-endian counts. */
const readInterval = (bytes) => intervalLength(new Uint32Array(bytes.slice().buffer));
