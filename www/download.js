// Fetches the site's own files, and unpacks and compiles those that are wasm programs.

// @ts-expect-error: the build writes packing.js beside this file.
import loadUnpacker, { unpack } from "./packing.js";

/** @param {string} path */
export async function download(path) {
  const bytes = await fetch(path)
    .then((response) => (response.ok ? response.arrayBuffer() : null))
    .catch(() => null);
  if (!bytes) throw new Error(`${path} could not be loaded. Check the connection and try again.`);
  return new Uint8Array(bytes);
}

/** @param {string} path @param {Uint8Array<ArrayBuffer>} module */
function compileDownloaded(path, module) {
  return WebAssembly.compile(module).catch((/** @type {Error} */ refusal) => {
    throw new Error(`${path} arrived damaged, or this browser cannot run it: ${refusal.message}`);
  });
}

const UNPACKER = "packing_bg.wasm";
const unpacker = download(UNPACKER).then((bytes) => loadUnpacker({ module_or_path: compileDownloaded(UNPACKER, bytes) }));

/** @param {string} path @returns {Promise<WebAssembly.Module>} */
export async function compile(path) {
  const [packed] = await Promise.all([download(path), unpacker]);
  const module = unpack(packed);
  if (!module) throw new Error(`${path} arrived damaged. Reload the page to fetch it again.`);
  return compileDownloaded(path, module);
}
