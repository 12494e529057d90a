import { lengthOf, viewOf } from "../core/builtins.js";
import { typeOfArray } from "../core/dtype.js";
import { refuseDetached } from "../core/errors.js";
import { MAX_ELEMENTS } from "../core/limits.js";
import { checkedSize, Source } from "./source.js";
/** @import { Argument } from "../core/errors.js" */
/** @import { TypedArray } from "../types.js" */

/**
 * Undefined for anything but a typed array.
 * @type {(argument: Argument, value: any) => (Source & { reader: TypedArray }) | undefined}
 */
export function fromTypedArray(argument, value) {
  const type = typeOfArray(value);
  if (!type) return undefined;
  const length = lengthOf(value);
  if (length === 0) refuseDetached(argument.caller, argument.name, value);
  if (length > MAX_ELEMENTS) checkedSize(argument, [length]);
  const bits = type.half ? viewOf(Uint16Array, value, 0, length) : value;
  return /** @type {any} */ (new Source(argument, type, bits, length));
}
