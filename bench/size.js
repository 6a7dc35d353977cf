// Prints a Markdown table of what the page fetches, gzipped.

import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { DIST, gzipped } from "../tests/browser/support/server.js";
import { row } from "./support.js";

/** @param {string} folder */
const filesIn = (folder) =>
  readdirSync(folder, { withFileTypes: true }).flatMap((entry) => (entry.isFile() ? [join(folder, entry.name)] : []));
/** @param {string} name @param {string[]} paths */
const print = (name, paths) => row(name, `${Math.round(gzipped(paths) / 1000)} KB`);

const site = filesIn(DIST);
const examples = filesIn(join(DIST, "examples"));
const rehearsed = join(DIST, "examples", "attachment-destroyed-first.json");
console.log("| Files | Gzipped |\n|---|--:|");
print("The page's wasm", [join(DIST, "page_bg.wasm.lzma")]);
print("The worker's wasm", [join(DIST, "worker_bg.wasm.lzma")]);
print("The wasm that unpacks them", [join(DIST, "packing_bg.wasm")]);
print("HTML, scripts, styles, icon", site.filter((path) => !basename(path).includes(".wasm")));
print("The example that warms the page up", [rehearsed]);
print("**All that a visit fetches**", [...site, rehearsed]);
print("With every example opened", [...site, ...examples]);
