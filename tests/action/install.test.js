// `cargo install`, as a user and the action run it. Debug builds in the checkout's target directory reuse its dependencies.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { ROOT, recorded } from "../report/plangap.js";

const folder = mkdtempSync(join(tmpdir(), "plangap-"));
after(() => rmSync(folder, { recursive: true }));

const run = (program, words, cwd = folder) => execFileSync(program, words, { cwd, encoding: "utf8", stdio: "pipe" });
const { packages, target_directory } = JSON.parse(run("cargo", ["metadata", "--no-deps", "--format-version=1"], ROOT));
const { version } = packages.find(({ name }) => name === "plangap");

/** Cargo takes any copy of this package for the same one, and would reuse the build of another. */
const forgetBuild = () => run("cargo", ["clean", "--package=plangap", "--profile=dev"], ROOT);
after(forgetBuild);

function installs(name, source) {
  forgetBuild();
  run("cargo", ["install", "--locked", "--debug", `--target-dir=${target_directory}`, `--root=${name}`, ...source]);
  const plangap = (...words) => run(join(folder, name, "bin/plangap"), words);
  assert.equal(plangap("--version"), `plangap ${version}\n`);
  assert.match(plangap("check", recorded("asg-inline-health-wait", "plan.tfplan")), /^clear/);
}

test("from a git URL", { skip: !existsSync(join(ROOT, ".git")) && "this copy is no git checkout" }, () => {
  installs("git", ["--git", pathToFileURL(ROOT).href, "plangap"]);
});

test("from a packaged archive", () => {
  run("cargo", ["package", "--locked", "--no-verify", "--allow-dirty"], ROOT);
  run("tar", ["-xf", join(target_directory, `package/plangap-${version}.crate`)]);
  installs("archive", ["--path", `plangap-${version}`]);
});
