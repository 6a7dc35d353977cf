// The built command line, and plans to give it.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));
export const PLANGAP = process.env.PLANGAP ?? join(ROOT, "target/release/plangap");

/** @param {string} name @param {string} [file] */
export const recorded = (name, file = "plan.json") => join(ROOT, "tests/corpus/aws", name, file);
export const STORY = recorded("asg-attachment-destroy-first");

/**
 * What plangap prints, whatever its verdict.
 * @param {string[]} words
 * @param {string} [input]
 */
export function plangap(words, input = "") {
  const run = spawnSync(PLANGAP, words, { input, encoding: "utf8", maxBuffer: Infinity });
  assert(run.status === 0 || run.status === 1, run.error?.message ?? run.stderr);
  return run.stdout;
}

/**
 * The story, with this instance key on the attachment that causes its outage.
 * @param {string} key
 */
export function storyWithKey(key) {
  const plan = JSON.parse(readFileSync(STORY, "utf8"));
  const oldKey = plan.resource_changes.find((/** @type {any} */ change) => change.type.endsWith("attachment")).index;
  return JSON.stringify(plan, (_, value) => {
    if (!value?.address || !value.type?.endsWith("attachment") || value.index !== oldKey) return value;
    return { ...value, index: key, address: value.address.replace(/\[[^[]*$/, () => `[${JSON.stringify(key)}]`) };
  });
}
