import assert from "node:assert/strict";
import { serve } from "./support/server.js";
import { STORY, corpus, gap, open, pageTests } from "./support/site.js";

const test = pageTests();

test("neither the page nor its worker can reach another origin", async (_, site) => {
  // A visit of its own, as the browser logs each blocked request as an error.
  const { page } = await site.visit();
  await open(page, STORY);
  const other = await serve();
  const reaches = (url) => fetch(url, { mode: "no-cors" }).then(() => true, () => false);
  try {
    assert.equal(await page.evaluate(reaches, site.url), true);
    assert.equal(await page.evaluate(reaches, other.url), false);
    assert.equal(await page.workers()[0].evaluate(reaches, other.url), false);
  } finally {
    other.close();
  }
});

test("once the page has loaded, it opens a saved plan with the network off", async (page) => {
  await page.waitForLoadState("networkidle");
  await page.context().setOffline(true);
  await open(page, corpus("aws/asg-attachment-destroy-first", "plan.tfplan"));
  assert.equal(await gap(page), "certain");
});

test("opening a plan sends and stores nothing", async (page) => {
  await open(page, STORY);
  const requests = [];
  page.on("request", (request) => request.url().startsWith("blob:") || requests.push(request.url()));
  await open(page, STORY);
  assert.deepEqual(requests, []);
  assert.deepEqual(await page.context().storageState({ indexedDB: true }), { cookies: [], origins: [] });
});
