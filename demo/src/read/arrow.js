import { decodeIPC } from "@uwdata/flechette/src/decode/decode-ipc.js";
import { createTable } from "@uwdata/flechette/src/decode/table-from-ipc.js";
import { CompressionType, Type, setCompressionCodec } from "@uwdata/flechette/src/index.js";
import { decompress as unpackZstd } from "fzstd";
import { LIMITS, ReadError, checkSize, checkUnpacked, damaged } from "./dataset.js";
import { unpackLz4 } from "./lz4.js";
import { intervalLength, timeType, typedField } from "./typed.js";

/** @import { Field } from "@uwdata/flechette" */
/** @import { OnProgress } from "./dataset.js" */
/** @import { Report } from "./report.js" */
/** @import { StatedType } from "./typed.js" */

/** By Arrow's `TimeUnit`. */
const UNITS = ["s", "ms", "us", "ns"];
/** @type {number[]} */
const TEXT_TYPES = [Type.Utf8, Type.LargeUtf8, Type.Utf8View, Type.Bool, Type.Null];
const PERIOD = /^\{"freq": "\d*(.+)"\}$/;
/** @type {StatedType} */
const INTERVAL = { kind: "duration", toTime: ([m, d, ns]) => intervalLength([m, d, ns / 1e6]) };
const AS_STORED = { useBigInt: true, useBigIntTimestamp: true, useDecimalInt: true };

/** Reads Arrow's file and stream formats. @param {Blob} file @param {Report} _report @param {OnProgress} onProgress */
export async function read(file, _report, onProgress) {
  onProgress(0);
  const [start, end] = [await file.slice(0, 6).text(), await file.slice(-6).text()];
  if (start === "ARROW1" && end !== start) throw damaged("its end is cut off");
  registerCodecs();
  const messages = decodeIPC(await file.arrayBuffer());
  // In a file, a dictionary may follow the rows that use it, as Polars's do. `tableFromIPC` fails then.
  if (start === "ARROW1") delete messages.dictsBeforeRecord;
  const table = createTable(messages, AS_STORED);
  if (table.schema.endianness) throw new ReadError("It is big-endian Arrow. Save it as Parquet.");
  const rowCount = table.numRows;
  checkSize(rowCount, table.numCols);
  /** @type {import("./column.js").Field[]} */
  const fields = table.schema.fields.map((field, i) => {
    onProgress(i / table.numCols);
    const [name, stated] = [field.name, statedType(field)];
    if (!stated && !TEXT_TYPES.includes(valueType(field.type).typeId)) return { name };
    const cells = /** @type {unknown[]} */ (table.getChildAt(i).toArray());
    if (cells.length !== rowCount) throw damaged("a column is shorter than its table");
    return stated ? typedField(name, stated, cells, rowCount) : { name, cells, typed: "all" };
  });
  return { fields, rowCount };
}

/** For one file, whose buffers share the limit on unpacked size. */
function registerCodecs() {
  let total = 0;
  /** @param {(packed: Uint8Array, out: Uint8Array) => Uint8Array} unpack @returns {any} */
  const codec = (unpack) => ({
    decode(/** @type {Uint8Array} */ packed, /** @type {number} */ length) {
      checkUnpacked((total += length), LIMITS.unpackedColumnBytes);
      return unpack(packed, new Uint8Array(length));
    },
  });
  setCompressionCodec(CompressionType.LZ4_FRAME, codec(unpackLz4));
  setCompressionCodec(CompressionType.ZSTD, codec(unpackZstd));
}

/** @param {Field["type"]} type @returns {Field["type"]} */
function valueType(type) {
  if (type.typeId === Type.RunEndEncoded) return type.children[1].type;
  return type.typeId === Type.Dictionary ? type.dictionary : type;
}

/** @param {Field} field @returns {StatedType | undefined} */
export function statedType(field) {
  const period = PERIOD.exec(field.metadata?.get("ARROW:extension:metadata") ?? "");
  if (period) return timeType("date", period[1]) ?? { kind: "number" };
  const type = valueType(field.type);
  if (type.typeId === Type.Timestamp) return timeType("date", UNITS[type.unit]);
  if (type.typeId === Type.Time) return timeType("time", UNITS[type.unit]);
  if (type.typeId === Type.Duration) return timeType("duration", UNITS[type.unit]);
  if (type.typeId === Type.Date) return { kind: "date" };
  if (type.typeId === Type.Float) return { kind: "number", single: type.precision < 2 };
  if (type.typeId === Type.Decimal) return { kind: "number", scale: type.scale };
  if (type.typeId === Type.Interval && type.unit === 2) return INTERVAL;
  return type.typeId === Type.Int ? { kind: "number" } : undefined;
}
