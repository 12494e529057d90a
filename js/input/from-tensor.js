// { data, shape, dtype, stride, offset }, and other libraries' tensors.
import { readInteger } from "../core/arguments.js";
import { listLength, typedArrayName } from "../core/builtins.js";
import { findType, TYPES } from "../core/dtype.js";
import { describe, refusal, shapeText, wrongKind, wrongName, wrongValue } from "../core/errors.js";
import { MAX_RANK } from "../core/limits.js";
import { fromFlatArray } from "./from-array.js";
import { behind, readerThrough, rowMajorStride } from "./layout.js";
import { checkedSize, fromTypedArray, NULLS, Source } from "./source.js";
/** @import { Argument } from "../core/errors.js" */
/** @import { Layout } from "./reader.js" */

const BYTE_NAMES = ["uint8_clamped", "uint8c", "buffer", "binary"];

/** @type {unknown[]} */
const PLAIN_NAMES = ["array", "generic"];

/** @type {Record<string, string>} */
const NUMPY_KINDS = { i: "int", u: "uint", f: "float", c: "complex" };

/**
 * @param {unknown} dtype
 * @param {unknown} data
 */
function ownSpelling(dtype, data) {
  if (typeof dtype !== "string") return dtype;
  // npyjs has already decoded float16, unless it was told not to.
  if (dtype === "f2" && typedArrayName(data) === "Float32Array") return "float32";
  if (dtype === "b1") return "bool";
  if (/^[US]\d+$/.test(dtype)) return "string";
  if (BYTE_NAMES.includes(dtype)) return "uint8";
  const code = /^([iufc])(\d+)$/.exec(dtype);
  if (code) return `${NUMPY_KINDS[code[1]]}${8 * Number(code[2])}`;
  return dtype.replace(/^big(?=u?int64$)/, "");
}

/**
 * @param {Argument} argument
 * @param {unknown} dtype
 * @param {unknown} data
 */
function readType({ caller, name }, dtype, data) {
  if (dtype === undefined || (PLAIN_NAMES.includes(dtype) && Array.isArray(data))) return undefined;
  const named = findType(ownSpelling(dtype, data));
  const needed = 'a DataType or a name such as "float32"';
  if (!named) throw wrongName(caller, `${name}.dtype`, dtype, needed);
  if (TYPES[named.name]) return TYPES[named.name];
  const problem = `is ${named.name} data, but it must be of a real type: integer, float or bool`;
  throw refusal({ caller, name }, problem, TypeError);
}

/**
 * @param {Argument} argument
 * @param {any} data
 * @param {any} dtype
 */
function readData(argument, data, dtype) {
  const { caller, name } = argument;
  const type = readType(argument, dtype?.value ?? dtype, data);
  // A class that stands in for the typed array that JavaScript lacks.
  const imitated = (type === TYPES.bool || type?.half) && data?.BYTES_PER_ELEMENT === type.size;
  const source = Array.isArray(data)
    ? fromFlatArray({ caller, name: `${name}.data` }, data)
    : (fromTypedArray(argument, data) ??
      (imitated &&
        data.buffer?.byteLength >= data.byteOffset + data.length * type.size &&
        fromTypedArray(argument, new type.Array(data.buffer, data.byteOffset, data.length))));
  if (!source) throw wrongKind(caller, `${name}.data`, data, "a typed array or an array");
  if (!type || type === source.type) return source;
  const holdsBits = type.Array === source.type.Array && !source.type.half;
  const fits = Array.isArray(data) ? data.length === 0 : holdsBits;
  if (fits) return new Source(argument, type, source.reader, source.length);
  const cause = `${name}.dtype is ${type.name}, which does not fit data that is ${describe(data)}`;
  throw new TypeError(`${caller}: ${cause}; hold it in a ${type.Array.name}`);
}

/**
 * @param {Argument} argument
 * @param {string} field
 * @param {any} list
 * @param {number} least
 */
function readIntegers({ caller, name }, field, list, least) {
  const [path, length] = [`${name}.${field}`, listLength(list)];
  if (length === undefined) throw wrongKind(caller, path, list, "an array of integers");
  if (length > MAX_RANK) throw wrongValue(caller, path, list, `of a rank of at most ${MAX_RANK}`);
  /** @param {number} i */
  const read = (i) => readInteger(caller, `${path}[${i}]`, list[i], least, 2 ** 53 - 1);
  return [...new Array(length).keys()].map(read);
}

/**
 * @param {Argument} argument
 * @param {Layout} layout Not empty.
 * @param {number} available
 */
function checkWithin(argument, { shape, stride, offset }, available) {
  const first = shape.reduce((place, length, i) => place - behind(length, stride[i]), offset);
  const last = shape.reduce((place, length, i) => place + behind(length, -stride[i]), offset);
  if (first >= 0 && last < available) return;
  const layout = `shape ${shapeText(shape)}, stride ${shapeText(stride)} and offset ${offset}`;
  const cause = `reach element ${first < 0 ? first : last}, but its data has ${available} elements`;
  throw refusal(argument, `has ${layout}, which ${cause}; they must stay within it`);
}

/**
 * The tensor's stride in elements, or undefined if it states none.
 * @param {Argument} argument
 * @param {Record<string, any>} tensor
 */
function readStride(argument, { stride, strides, order, shape, dataSync }) {
  // A method only works out the row-major stride.
  if (typeof stride === "function") return undefined;
  if (stride !== undefined) return readIntegers(argument, "stride", stride, 1 - 2 ** 53);
  // TensorFlow.js's data is always row-major, and a scalar's strides mean nothing.
  if (strides === undefined || dataSync || shape?.length === 0) return undefined;
  // Beside an `order` they count elements. Alone, they might be NumPy's bytes.
  const countsElements = order === "row-major" || order === "column-major";
  if (countsElements) return readIntegers(argument, "strides", strides, 1 - 2 ** 53);
  throw refusal(argument, "has strides, but the field is called stride", TypeError);
}

/**
 * @param {Argument} argument
 * @param {Record<string, any>} tensor
 */
export function fromTensor(argument, tensor) {
  const { caller, name } = argument;
  const isOnnx = tensor.shape === undefined && tensor.dims !== undefined;
  const data = typeof tensor.dataSync === "function" ? tensor.dataSync() : tensor.data;
  const all = readData(argument, data, isOnnx ? tensor.type : tensor.dtype);
  const givenShape = isOnnx ? tensor.dims : tensor.shape;
  const flat = givenShape === undefined;
  const { offset: givenOffset = 0 } = tensor;
  // An empty view that runs backwards starts before its data.
  const least = flat ? 0 : 1 - 2 ** 53;
  const offset = readInteger(caller, `${name}.offset`, givenOffset, least, 2 ** 53 - 1);
  let stride = readStride(argument, tensor);
  const shape = flat
    ? [flatLength(argument, all.length, offset, stride?.[0] ?? 1)]
    : readIntegers(argument, "shape", givenShape, 0);
  const length = checkedSize(argument, shape);
  stride ??= tensor.fortranOrder
    ? rowMajorStride([...shape].reverse()).reverse()
    : rowMajorStride(shape);
  if (stride.length !== shape.length) {
    const needed = `one for each of ${shape.length} dimensions`;
    throw wrongValue(caller, `${name}.stride`, stride, needed);
  }
  const layout = { shape, stride, offset };
  if (length > 0) checkWithin(argument, layout, all.length);
  const reader = length > 0 ? readerThrough(all, layout) : NULLS;
  return new Source(argument, all.type, reader, length, flat ? undefined : shape);
}

/**
 * Without a shape, data runs from its offset to whichever end its stride leads to.
 * @param {Argument} argument
 * @param {number} available
 * @param {number} offset
 * @param {number} stride
 */
function flatLength({ caller, name }, available, offset, stride) {
  if (!stride) throw wrongValue(caller, `${name}.stride[0]`, 0, "other than 0 without a shape");
  readInteger(caller, `${name}.offset`, offset, 0, available);
  const ahead = stride > 0 ? available - offset : Math.min(offset + 1, available);
  return Math.ceil(ahead / Math.abs(stride));
}
