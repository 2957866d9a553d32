// Opens pages that the release build writes, in the Chromium on PATH or in $CHROMIUM.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) });
const folder = mkdtempSync(join(tmpdir(), "fewdoors-"));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export function fewdoors(args, input = "") {
  const { stdout, stderr, status } = spawnSync("target/release/fewdoors", args, { input, encoding: "utf8", maxBuffer: 1 << 26 });
  assert.ok(status === 0 || status === 1, stderr);
  return stdout;
}

/** Runs `use` on the page that a command writes. The page must log no error and fetch nothing. */
export async function withPage({ args, input, ...options }, use) {
  const file = join(folder, "page.html");
  fewdoors([...args, "-o", file], input);
  const [page, url, faults] = [await browser.newPage(options), pathToFileURL(file).href, []];
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url() === url || faults.push(request.url()));
  await page.goto(url);
  await use(page);
  await page.close();
  assert.deepEqual(faults, []);
}
