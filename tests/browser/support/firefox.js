// Headless Firefox, through geckodriver and the few WebDriver commands that a smoke test needs.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { findProgram } from "./site.js";

/** How long a command waits for its element, in milliseconds. */
const PATIENCE = 60_000;

export async function launchFirefox() {
  const driver = spawn(findProgram("GECKODRIVER", ["geckodriver"]), ["--port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
  let origin = "";
  for await (const line of createInterface(driver.stdout)) {
    origin = line.match(/Listening on (\S+)/)?.[1] ?? "";
    if (origin) break;
  }
  driver.stdout.resume();

  /** @param {string} path @param {object} [body] @returns {Promise<any>} */
  async function send(path, body, method = body ? "POST" : "GET") {
    const content = body && { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
    const response = await fetch(`http://${origin}/session${path}`, { method, ...content });
    const { value } = await response.json();
    assert(response.ok, value?.message);
    return value;
  }

  const options = { args: ["-headless", "--width=1440", "--height=900"], binary: process.env.FIREFOX };
  const alwaysMatch = { "moz:firefoxOptions": options, timeouts: { implicit: PATIENCE } };
  const { sessionId } = await send("", { capabilities: { alwaysMatch } }).catch((error) => {
    driver.kill();
    throw error;
  });
  return {
    /** @param {string} url */
    visit: (url) => send(`/${sessionId}/url`, { url }),
    /** Waits for an element. @param {string} selector */
    async find(selector) {
      const [id] = Object.values(await send(`/${sessionId}/element`, { using: "css selector", value: selector }));
      const element = `/${sessionId}/element/${id}`;
      return {
        click: () => send(`${element}/click`, {}),
        /** @param {string} text */
        type: (text) => send(`${element}/value`, { text }),
        text: () => send(`${element}/text`),
        box: () => send(`${element}/rect`),
      };
    },
    close: () => send(`/${sessionId}`, undefined, "DELETE").finally(() => driver.kill()),
  };
}
