import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { STORY, open, pageTests } from "./support/site.js";

const test = pageTests();
const HASH = createHash("sha256").update(readFileSync(STORY)).digest("hex").slice(0, 12);

test("the page shows the plan's SHA-256, also without the Web Crypto that plain HTTP lacks", async (page) => {
  await open(page, STORY);
  await page.getByText(HASH).first().waitFor();

  await page.route("**/worker.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `delete Crypto.prototype.subtle;\n${await response.text()}` });
  });
  await page.reload();
  await open(page, STORY);
  await page.getByText(HASH).first().waitFor();
});
