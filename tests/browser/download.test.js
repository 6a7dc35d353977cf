// What the page says when one of its own files does not arrive.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DIST } from "./support/server.js";
import { STORY, gap, open, pageTests, press } from "./support/site.js";

const test = pageTests();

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
