// Makes the library run on the instrumented kernels named in BINRANK_KERNELS: node --import this.
import { createRequire } from "node:module";

const createModule = createRequire(import.meta.url)(process.env.BINRANK_KERNELS);
const { Instance } = WebAssembly;

// Emscripten's loader supplies what the sanitizers import, and the library supplies its own.
WebAssembly.Instance = function instrumented(_module, { env }) {
  // The instrumented module is whole, and stands in for the first part.
  if (env.memory) return { exports: {} };
  const own = Object.entries(env).filter(([name]) => name.startsWith("br_"));
  let exports;
  WebAssembly.Instance = function (module, imports) {
    WebAssembly.Instance = instrumented;
    return ({ exports } = new Instance(module, {
      ...imports,
      env: { ...imports.env, ...Object.fromEntries(own) },
    }));
  };
  // A stack trace for each malloc would take most of the time.
  createModule({ ASAN_OPTIONS: "malloc_context_size=0:quarantine_size_mb=16" });
  // Otherwise the library would replace so large an instance after each call.
  Object.defineProperty(exports.memory.buffer, "byteLength", { value: 0 });
  return { exports: { ...exports, _initialize() {} } };
};
