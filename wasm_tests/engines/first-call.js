// Run where wasm cannot: prints what each of two calls does once the import has succeeded.
import { DataType, nthElement } from "../../dist/index.js";

// Long enough that no shortcut for small inputs could answer it.
const values = Float32Array.from({ length: 5000 }, (_, i) => -i);

function outcome() {
  try {
    return { answer: nthElement(values, 1) };
  } catch (error) {
    return { isError: error instanceof Error, name: error.name, message: error.message };
  }
}

const report = { imported: DataType.FLOAT32.name, calls: [outcome(), outcome()] };
(globalThis.console?.log ?? globalThis.print)(JSON.stringify(report));
