// Opens the app, and pages that the release build writes, in the Chromium on PATH or in $CHROMIUM.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) });
export const scratch = mkdtempSync(join(tmpdir(), "fewdoors-"));
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

export const SIZES = {
  desktop: { viewport: { width: 1280, height: 800 } },
  phone: { viewport: { width: 375, height: 720 }, hasTouch: true, isMobile: true },
};

export const run = (args, options) => spawnSync(process.env.FEWDOORS ?? `${process.cwd()}/target/release/fewdoors`, args, { encoding: "utf8", maxBuffer: 1 << 26, ...options });

export function fewdoors(args, input = "") {
  const { stdout, stderr, status } = run(args, { input });
  assert.ok(status === 0 || status === 1, stderr);
  return stdout;
}

export const json = (...args) => JSON.parse(fewdoors(args));

/** Runs `use` on a page from disk, which must log no error and fetch nothing. */
async function visit(file, options, use) {
  const [page, url, faults] = [await browser.newPage(options), pathToFileURL(file).href, []];
  page.setDefaultTimeout(20_000);
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url() === url || /^(blob|data):/.test(request.url()) || faults.push(request.url()));
  try {
    await page.goto(url);
    await use(page);
  } finally {
    await page.close();
    assert.deepEqual(faults, []);
  }
}

/** The page that a command writes. */
export function withPage({ args, input, ...options }, use) {
  const file = join(scratch, "page.html");
  fewdoors([...args, "-o", file], input);
  return visit(file, options, use);
}

export const withApp = (options, use) => visit("dist/fewdoors.html", options, use);

/** Waits until no work is under way and the view has come to rest. */
export async function rested(page) {
  for (let times = 0; times < 2; times++) {
    await page.waitForFunction(() => document.querySelector("#busy")?.hidden !== false && !document.querySelector("#sheet").style.transform);
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
}

export async function open(page, files) {
  await page.setInputFiles("#pick-file", files);
  await rested(page);
}

export async function tab(page, name) {
  await page.getByRole("tab", { name }).click();
  await rested(page);
}

/** Types a place into the field `from` or `to`. */
export async function type(page, end, text) {
  await page.fill(`#${end}`, text);
  await page.press(`#${end}`, "Enter");
  await rested(page);
}

export async function middleOf(page, selector) {
  const { x, y, width, height } = await page.locator(selector).first().boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Taps or clicks, whichever the page is set up for, some pixels to the right of something's middle. */
export async function pick(page, selector, aside = 0) {
  const [x, y] = await middleOf(page, selector);
  await ((await page.evaluate(() => navigator.maxTouchPoints)) ? page.touchscreen.tap(x + aside, y) : page.mouse.click(x + aside, y));
  await rested(page);
}

export const status = (page) => page.textContent("#status");

/** The number in each room of the floor that is shown, which must be what the command lists. */
export async function assertDepths(page, file, ...args) {
  const depths = new Map(json("rooms", file, "--format", "json", ...args).rooms.map(({ id, depth }) => [id, String(depth ?? "")]));
  const shown = await page.$$eval("[data-room]", (shapes) => shapes.map(({ dataset }) => [+dataset.room, dataset.number]));
  assert.ok(shown.length > 0);
  assert.deepEqual(shown, shown.map(([id]) => [id, depths.get(id) ?? ""]));
}

/** Where the drawing lies in the view: its left, its top and its zoom. */
export async function view(page) {
  await rested(page);
  return (await page.getAttribute("#world", "transform")).match(/-?[\d.]+(e-?\d+)?/g).map(Number);
}

export async function download(page, button) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  // Its own requests for styles would be blocked, and it needs none.
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize().width);
}
