import assert from "node:assert/strict";
import { STORY, corpus, gap, open, pageTests } from "./support/site.js";

const test = pageTests();

test("the example that warms the page up is never seen, and leaves nothing behind", async (page) => {
  await page.addInitScript(() => {
    const seen = (window.seen = { staged: false, shown: false });
    const hasVerdict = (root) => root.querySelector("[data-gap]") !== null;
    const { appendChild } = Node.prototype;
    HTMLBodyElement.prototype.appendChild = function (child) {
      seen.staged ||= child instanceof Element && hasVerdict(child);
      return appendChild.call(this, child);
    };
    new MutationObserver(() => (seen.shown ||= hasVerdict(document))).observe(document, { childList: true, subtree: true });
  });
  await page.reload();
  await page.waitForFunction(() => window.seen.staged);
  for (const key of ["Space", "j", "n", "2"]) await page.keyboard.press(key);
  assert.equal(await page.evaluate(() => window.seen.shown), false);

  await open(page, corpus("aws/asg-inline-health-wait"));
  assert.equal(await gap(page), "none");
  assert.equal(await page.getByRole("tab", { selected: true }).innerText(), "Traffic");
});

test("a plan opens although that example is unusable", async (page) => {
  await page.route("**/examples/*", (route) => route.fulfill({ body: "not a plan" }));
  await page.reload({ waitUntil: "networkidle" });
  assert.equal(await page.getByRole("alert").count(), 0);
  await open(page, STORY);
  assert.equal(await gap(page), "certain");
});
