// The page's own files: what they weigh, and what it says when one does not arrive.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DIST, gzipped } from "./support/server.js";
import { STORY, gap, open, pageTests, press } from "./support/site.js";

const test = pageTests();

// Room for another compiler's output, but not for the tables that packing/ leaves out.
const MAX_GZIPPED_BYTES = 920_000;

test("a visit that opens a plan stays within the download limit", async (page, site) => {
  const fetched = new Set();
  page.on("request", (request) => request.url().startsWith(site.url) && fetched.add(request.url().slice(site.url.length)));
  await page.reload({ waitUntil: "networkidle" });
  await open(page, STORY);
  assert(fetched.has("worker_bg.wasm.lzma"));
  const total = gzipped([...fetched].map((file) => join(DIST, file || "index.html")));
  assert(total <= MAX_GZIPPED_BYTES, `${total} bytes`);
});

const MISHAPS = [
  ["is not reached", (route) => route.abort(), "could not be loaded"],
  ["is not on the host", (route) => route.fulfill({ status: 404 }), "could not be loaded"],
  ["is cut off", (route, file) => route.fulfill({ body: readFileSync(join(DIST, file)).subarray(0, 9000) }), "arrived damaged"],
  ["is a sign-in page", (route) => route.fulfill({ body: "<!doctype html><title>Sign in</title>" }), "arrived damaged"],
];

/** A visit of its own, as the browser logs a failed request as an error. */
async function visitWith(site, file, mishap) {
  const { page } = await site.visit();
  await page.route(`**/${file}`, (route) => mishap(route, file));
  await page.reload();
  return page;
}

for (const [name, mishap, words] of MISHAPS) {
  test(`an engine that ${name} is named, and fetched again`, async (_, site) => {
    const page = await visitWith(site, "worker_bg.wasm.lzma", mishap);
    await open(page, STORY);
    assert.match(await page.getByRole("alert").innerText(), new RegExp(`worker_bg.wasm.lzma ${words}`));
    await press(page, "Dismiss");
    await page.unrouteAll();
    await open(page, STORY);
    assert.equal(await gap(page), "certain");
    await page.context().close();
  });

  for (const file of ["page_bg.wasm.lzma", "packing_bg.wasm"]) {
    test(`the page says why it cannot start if ${file} ${name}`, async (_, site) => {
      const page = await visitWith(site, file, mishap);
      assert.match(await page.getByRole("alert").innerText(), new RegExp(`could not start: ${file} ${words}`));
      await page.context().close();
    });
  }
}
