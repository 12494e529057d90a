// Shapes and strides.
import { viewOf } from "../core/builtins.js";
import { sizeOf, Source } from "./source.js";
/** @import { Layout, Reader } from "./reader.js" */

/** @type {(layout: Layout, rowMajorIndex: number) => number} */
export function placeOf({ shape, stride, offset }, index) {
  let place = offset;
  let rest = index;
  for (let axis = shape.length - 1; axis > 0; axis--) {
    const outer = Math.floor(rest / shape[axis]);
    place += (rest - outer * shape[axis]) * stride[axis];
    rest = outer;
  }
  return place + rest * stride[0];
}

/**
 * How far before the first of some elements the lowest lies.
 * @type {(count: number, step: number) => number}
 */
export const behind = (count, step) => Math.max(0, (1 - count) * step);

/** @param {readonly number[]} shape */
export function rowMajorStride(shape) {
  const stride = shape.map(() => 1);
  for (let axis = shape.length - 1; axis > 0; axis--) stride[axis - 1] = stride[axis] * shape[axis];
  return stride;
}

/**
 * Joins the dimensions that follow on from each other, so that runs are as long as they can be.
 * @type {(layout: Layout) => Layout}
 */
function simplify(layout) {
  const shape = [1];
  const stride = [1];
  layout.shape.forEach((length, axis) => {
    if (length === 1) return;
    if (shape.at(-1) !== 1 && stride.at(-1) !== layout.stride[axis] * length) shape.push(1);
    shape[shape.length - 1] *= length;
    stride[shape.length - 1] = layout.stride[axis];
  });
  return { shape, stride, offset: layout.offset };
}

/**
 * Whether other elements lie between a layout's.
 * @param {Layout} layout
 */
export function hasGaps({ shape, stride, offset }) {
  const steps = stride.map(Math.abs);
  const axes = [...shape.keys()].sort((a, b) => steps[b] - steps[a]);
  const inOrder = { shape: axes.map((i) => shape[i]), stride: axes.map((i) => steps[i]), offset };
  return `${simplify(inOrder).stride}` !== "1";
}

/**
 * The fastest reader of a source through a layout that stays within it.
 * @type {(source: Pick<Source, "reader" | "type">, given: Layout) => Reader}
 */
export function readerThrough({ reader, type }, given) {
  const layout = simplify(given);
  const [length] = layout.shape;
  const consecutive = `${layout.stride}` === "1";
  if (consecutive && layout.offset === 0) return reader;
  if (consecutive && ArrayBuffer.isView(reader)) {
    return viewOf(type.Array, reader, layout.offset, length);
  }
  return { kind: "strided", base: reader, layout, given };
}

/**
 * The same elements, read as having this shape, with one axis moved to the end.
 * @type {(source: Source, shape: readonly number[], axis: number) => Source}
 */
export function withAxisLast(source, shape, axis) {
  const { reader, type } = source;
  const strided = "given" in reader && `${reader.given.shape}` === `${shape}`;
  const { stride, offset } = strided ? reader.given : { stride: rowMajorStride(shape), offset: 0 };
  /** @param {readonly number[]} list */
  const moved = (list) => [...list.filter((_, i) => i !== axis), list[axis]];
  const layout = { shape: moved(shape), stride: moved(stride), offset };
  const turned = readerThrough({ reader: strided ? reader.base : reader, type }, layout);
  return new Source(source, type, turned, sizeOf(shape));
}
