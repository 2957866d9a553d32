// Opens the app, and pages that the release build writes, in the Chromium on PATH or in $CHROMIUM.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { fewdoors, json, onPath, scratch } from "./command.js";

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium") });
after(() => browser.close());

export const SIZES = {
  desktop: { viewport: { width: 1280, height: 800 } },
  phone: { viewport: { width: 375, height: 720 }, hasTouch: true, isMobile: true },
};

/** Runs `use` on a page from disk, which must log no error and fetch nothing. */
async function visit(file, options, use) {
  const [page, url, faults] = [await browser.newPage(options), pathToFileURL(file).href, []];
  page.setDefaultTimeout(20_000);
  page.on("console", (message) => faults.push(message.text()));
  // A test that expects a question takes it out of this list.
  page.questions = [];
  page.agrees = true;
  page.on("dialog", (dialog) => {
    page.questions.push(dialog.message() || dialog.type());
    return page.agrees ? dialog.accept() : dialog.dismiss();
  });
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url() === url || /^(blob|data):/.test(request.url()) || faults.push(request.url()));
  try {
    await page.goto(url);
    await use(page);
    assert.deepEqual(page.questions, []);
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

export async function click(page, selector) {
  await page.click(selector);
  await rested(page);
}

/** Chooses the map at this position in the list, from 0. */
export const choose = (page, index) => click(page, `#maps li:nth-child(${index + 1}) button`);

export async function press(page, key) {
  await page.keyboard.press(key);
  await rested(page);
}

export const texts = (page, selector) => page.locator(selector).allTextContents();

/** What the list says under each map, once all are counted. */
export async function summaries(page) {
  await page.waitForFunction(() => document.querySelector("#maps small") && !document.querySelector("#maps small:empty"));
  return texts(page, "#maps small");
}

/** Defines a test of the app for each size. */
export function appTest(name, use, options = {}) {
  for (const [size, own] of Object.entries(SIZES)) test(`${size}: ${name}`, () => withApp({ ...own, ...options }, use));
}

/** Each shows a file in the viewer, with its findings, on the tab of routes. */
export const HOSTS = {
  page: (file, options, use) => withPage({ args: ["draw", file, "--findings"], ...options }, (page) => tab(page, "Route").then(() => use(page))),
  app: (file, options, use) => withApp(options, (page) => open(page, file).then(() => use(page))),
};

/** Defines a test of the viewer for each size, in the app and in a page. */
export function viewerTest(name, file, use) {
  for (const [host, withMap] of Object.entries(HOSTS)) {
    for (const [size, options] of Object.entries(SIZES)) test(`${host}, ${size}: ${name}`, () => withMap(file, options, use));
  }
}

export async function tab(page, name) {
  await page.getByRole("tab", { name }).click();
  await rested(page);
}

/** Types into the field of this id, such as `from` or `to`. */
export async function type(page, end, text) {
  await page.fill(`#${end}`, text);
  await page.press(`#${end}`, "Enter");
  await rested(page);
}

export async function middleOf(page, selector) {
  const { x, y, width, height } = await page.locator(selector).first().boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Taps or clicks, whichever the page is set up for. */
export async function pickAt(page, x, y) {
  await ((await page.evaluate(() => navigator.maxTouchPoints)) ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
  await rested(page);
}

/** Picks some pixels to the right of something's middle. */
export async function pick(page, selector, aside = 0) {
  const [x, y] = await middleOf(page, selector);
  await pickAt(page, x + aside, y);
}

/** The selector of the shape of a named room. */
export const room = (file, name) => `[data-room="${json("rooms", file, "--format", "json").rooms.find((room) => room.name === name).id}"]`;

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
  await rested(page);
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
