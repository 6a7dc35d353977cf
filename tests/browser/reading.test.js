// What happens between choosing a file and the worker having its bytes.

import assert from "node:assert/strict";
import { copyFileSync, mkdtempSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { STORY, corpus, gap, open, pageTests, press, settled } from "./support/site.js";

const test = pageTests();
const SAFE = corpus("aws/asg-inline-health-wait");
const folder = mkdtempSync(join(tmpdir(), "plangap-"));
after(() => rmSync(folder, { recursive: true }));

/** Chooses a file whose read waits, as on a slow disk. The returned function ends the wait, and gives the number of
 * bytes that were then left with the page and not moved to a worker. */
async function openSlowly(page, path) {
  const hold = await page.evaluateHandle(() => {
    const { promise, resolve } = Promise.withResolvers();
    const state = { release: resolve, read: null };
    File.prototype.arrayBuffer = function () {
      delete File.prototype.arrayBuffer;
      return (state.read = promise.then(() => this.arrayBuffer()));
    };
    return state;
  });
  await page.setInputFiles("input[type=file]", path);
  await page.waitForFunction((state) => state.read !== null, hold);
  return () =>
    hold.evaluate(async (state) => {
      state.release();
      const bytes = await state.read.catch(() => null);
      await new Promise(requestAnimationFrame);
      return bytes?.byteLength;
    });
}

test("a file over the limit is refused by name, and what was open stays", async (page) => {
  const path = join(folder, "huge.json");
  writeFileSync(path, "");
  truncateSync(path, (512 << 20) + 1);
  await open(page, STORY);
  await open(page, path);
  assert.match(await page.getByRole("alert").innerText(), /huge\.json: The file is larger than the limit of 512 MB/);
  assert.equal(await gap(page), "certain");
});

test("a file that is gone before it is read is named", async (page) => {
  const path = join(folder, "gone.json");
  copyFileSync(STORY, path);
  await open(page, SAFE);
  const release = await openSlowly(page, path);
  rmSync(path);
  await release();
  assert.match(await page.getByRole("alert").innerText(), /gone\.json could not be read/);
  assert.equal(await gap(page), "none");
});

test("the bytes of a file are moved to the worker", async (page) => {
  await open(page, SAFE);
  const release = await openSlowly(page, STORY);
  assert.equal(await release(), 0);
  await settled(page);
  assert.equal(await gap(page), "certain");
});

test("a file whose reading was cancelled never reaches a worker", async (page) => {
  await open(page, SAFE);
  const release = await openSlowly(page, STORY);
  await press(page, "Cancel");
  assert((await release()) > 0);
  assert.equal(await gap(page), "none");
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("a slow file does not replace one that was chosen after it", async (page) => {
  await open(page, STORY);
  const release = await openSlowly(page, SAFE);
  await open(page, corpus("aws/asg-attachment-destroy-first", "plan.tfplan"));
  assert((await release()) > 0);
  assert.equal(await page.locator("header .file").innerText(), "plan.tfplan");
  assert.equal(await gap(page), "certain");
});
