import { parse } from "npyjs";
import { ReadError, checkSize, damaged, quoted } from "./dataset.js";
import { timeType, typedField } from "./typed.js";

/** @import { Report } from "./report.js" */

const WIDEST_TABLE = 100;

/** A matrix of few columns is a table; any other array is one column. @param {Blob} file @param {Report} report */
export async function read(file, report) {
  if (file.size < 12) throw damaged("its end is cut off");
  const buffer = await file.arrayBuffer();
  const time = adaptForNpyjs(new Uint8Array(buffer));
  /** @type {{ data: any, shape: number[], fortranOrder: boolean }} */
  const { data, shape, fortranOrder } = parse(buffer);
  const size = shape.reduce((product, length) => product * length, 1);
  if (data.length !== size) throw damaged(`it has ${data.length} of its ${size} values`);
  const width = shape.length === 2 && shape[1] <= WIDEST_TABLE ? shape[1] : 1;
  const rowCount = size && size / width;
  checkSize(rowCount, width);
  if (shape.length > 1 && width !== shape[1]) {
    report.notes.push(`The ${shape.join(" × ")} array is shown as one column.`);
  }

  const type = time ?? { kind: "number", single: data instanceof Float32Array };
  const [rowStep, columnStep] = fortranOrder ? [1, rowCount] : [width, 1];
  const fields = Array.from({ length: width }, (_, i) => {
    const at = (/** @type {number} */ row) => data[row * rowStep + i * columnStep];
    return typedField(width === 1 ? "value" : "", type, { at }, rowCount);
  });
  return { fields, rowCount };
}

/**
 * npyjs reads neither big-endian data nor times, so both are rewritten in place as the
 * little-endian type of the same size.
 * @param {Uint8Array} bytes
 */
function adaptForNpyjs(bytes) {
  const view = new DataView(bytes.buffer);
  const start = bytes[6] > 1 ? 12 + view.getUint32(8, true) : 10 + view.getUint16(8, true);
  const header = String.fromCharCode(...bytes.subarray(0, Math.min(start, 4096)));
  const match = /'descr':\s*'([<>|])(\w)(\d*)(?:\[(\w+)\])?'/.exec(header);
  if (!match && !header.includes("'descr': [")) throw damaged("its header cannot be read");
  const [descr = "", order, code, size, unit = ""] = match ?? [];
  const time = /m/i.test(code) ? timeType(code === "M" ? "date" : "duration", unit) : undefined;
  if (!match || !(time || (/[biuf]/.test(code) && +size >= 1 && +size <= 8))) {
    const type = match ? `the type ${quoted(descr.split("'")[3])}` : "records";
    throw new ReadError(`It holds ${type}. Save an array of numbers, datetime64 or timedelta64.`);
  }
  if (start > bytes.length || (bytes.length - start) % +size) throw damaged("its end is cut off");
  const plain = `'descr':'<${time ? "i" : code}${size}'`.padEnd(descr.length);
  bytes.set(new TextEncoder().encode(plain), match.index);
  if (order === ">") {
    for (let at = start; at < bytes.length; at += +size) bytes.subarray(at, at + +size).reverse();
  }
  return time;
}
