import { parse } from "npyjs";
import { ReadError, checkSize, quoted } from "./dataset.js";
import { copyNumbers, roundingNote, toDataset, typedColumn } from "./table.js";

/** @import { ReadOptions } from "./dataset.js" */

const WIDEST_TABLE = 100;
/** @type {Record<string, number>} */
const NANOSECONDS = { D: 864e11, h: 36e11, m: 6e10, s: 1e9, ms: 1e6, us: 1e3, ns: 1 };
const NOT_A_TIME = -(2 ** 63);

/** A matrix of few columns is a table; any other array is one column. @param {Blob} file @param {ReadOptions} options */
export async function readNpy(file, { choices }) {
  const buffer = await file.arrayBuffer();
  const { timeUnit } = adaptForNpyjs(new Uint8Array(buffer));
  const array = parse(buffer);
  const data = /** @type {ArrayLike<unknown>} */ (/** @type {unknown} */ (array.data));
  const size = array.shape.reduce((product, length) => product * length, 1);
  if (data.length !== size) throw new Error(`it has ${data.length} of its ${size} values`);
  const width = array.shape.length === 2 && array.shape[1] <= WIDEST_TABLE ? array.shape[1] : 1;
  const rowCount = size && size / width;
  checkSize(rowCount, width);

  const Values = data instanceof Float32Array ? Float32Array : Float64Array;
  const all = new Values(size);
  const notes = copyNumbers(all, data, 0) && !timeUnit ? [roundingNote("value")] : [];
  if (array.shape.length > 1 && width !== array.shape[1]) {
    notes.push(`The ${array.shape.join(" × ")} array is shown as one column.`);
  }
  const [rowStep, columnStep] = array.fortranOrder ? [1, rowCount] : [width, 1];
  const fields = Array.from({ length: width }, (_, column) => {
    const values = new Values(rowCount).map((_, row) => all[row * rowStep + column * columnStep]);
    const name = width === 1 ? "value" : "";
    if (!timeUnit) return typedColumn(name, "number", values);
    const times = values.map((time) => (time === NOT_A_TIME ? NaN : (time * timeUnit) / 1e6));
    return typedColumn(name, "date", times);
  });
  return toDataset(fields, rowCount, { choices, notes });
}

/**
 * npyjs reads neither big-endian data nor datetime64, so both are rewritten in place as the
 * little-endian type of the same size.
 * @param {Uint8Array} bytes
 */
function adaptForNpyjs(bytes) {
  const view = new DataView(bytes.buffer);
  const start = bytes[6] > 1 ? 12 + view.getUint32(8, true) : 10 + view.getUint16(8, true);
  const header = String.fromCharCode(...bytes.subarray(0, Math.min(start, 4096)));
  const match = /'descr':\s*'([<>|])(\w)(\d*)(?:\[(\w+)\])?'/.exec(header);
  if (!match && !header.includes("'descr': [")) throw new Error("its header cannot be read");
  const [descr = "", order, code, size, unit = ""] = match ?? [];
  const timeUnit = code === "M" && Object.hasOwn(NANOSECONDS, unit) ? NANOSECONDS[unit] : undefined;
  if (!match || !(timeUnit || (/[biuf]/.test(code) && +size >= 1 && +size <= 8))) {
    const type = match ? `the type ${quoted(descr.split("'")[3])}` : "records";
    throw new ReadError(`It holds ${type}. Save an array of integers, floats or datetime64.`);
  }
  if ((bytes.length - start) % +size !== 0) throw new Error("its end is cut off");
  const plain = `'descr':'<${timeUnit ? "i" : code}${size}'`.padEnd(descr.length);
  bytes.set(new TextEncoder().encode(plain), match.index);
  if (order === ">") {
    for (let at = start; at < bytes.length; at += +size) bytes.subarray(at, at + +size).reverse();
  }
  return { timeUnit };
}
