import { Inflate } from "pako";
import { LIMITS, MEGABYTE, checkUnpacked, damaged } from "./dataset.js";

/**
 * The file inside. `DecompressionStream` would refuse archives that were joined, as logs are.
 * @param {Blob & { name?: string }} file
 */
export async function unpackGzip(file) {
  const inflater = new Inflate({ chunkSize: MEGABYTE });
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const parts = [];
  let size = 0;
  inflater.onData = (part) => {
    checkUnpacked((size += part.length), LIMITS.fileBytes);
    parts.push(/** @type {Uint8Array<ArrayBuffer>} */ (part));
  };
  inflater.push(new Uint8Array(await file.arrayBuffer()), true);
  if (inflater.err || !inflater.ended) throw damaged("its gzip data is cut off or altered");
  return new File(parts, file.name?.replace(/\.gz$/i, "") ?? "");
}
