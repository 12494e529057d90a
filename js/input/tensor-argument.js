import { refusal, shapeText } from "../core/errors.js";
import { keepApart } from "../core/results.js";
import { valueAt } from "./element.js";
import { arraysOf } from "./source.js";
import { toSource } from "./to-source.js";

/**
 * TensorFlow's ops take counts and ranges as tensors. This gives the number in one of shape [], or
 * the two ends in one of shape [2], and any other argument as it is.
 * @type {(caller: string, name: string, argument: any, shape: "[]" | "[2]", out?: unknown) => unknown}
 */
export function unlessTensor(caller, name, argument, shape, out) {
  if (typeof argument !== "object" || !(argument?.shape ?? argument?.dims)) return argument;
  const tensor = toSource(caller, name, argument);
  for (const array of arraysOf(tensor.reader)) keepApart(caller, out, name, array);
  const given = shapeText(tensor.shape);
  const problem = `is a tensor of shape ${given}, but it must have the shape ${shape}`;
  if (given !== shape) throw refusal(tensor, problem);
  if (shape === "[]") return Number(valueAt(tensor, 0) ?? NaN);
  const ends = [0, 1].map((i) => valueAt(tensor, i));
  if (!tensor.type.narrow) return ends;
  // TensorFlow.js holds the ends [0, 0.4] as float32, but they still mean what was written.
  const written = ends.map((end) => Number(Number(end ?? NaN).toPrecision(6)));
  return written.every((end, i) => Math.fround(end) === ends[i]) ? written : ends;
}
