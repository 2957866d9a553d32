// Times the app in Chromium: `node benches/app/measure.js MAP...`. `docs/performance.md` has the method.
import { existsSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const ROUNDS = 5;
const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1].toFixed(0);

/** Has the page keep the time from an event until the status has changed and been painted. */
const startClock = (page, event) =>
  page.evaluate((event) => {
    window.took = new Promise((resolve) => {
      let start;
      addEventListener(event, () => (start = performance.now()), { capture: true, once: true });
      new MutationObserver(() => requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)))).observe(document.querySelector("#status"), { childList: true });
    });
  }, event);

async function timed(page, event, act) {
  await startClock(page, event);
  await act();
  return page.evaluate(() => window.took);
}

/** The times between frames, while the map is panned in a circle at each. */
const panFrames = (page) =>
  page.evaluate(async () => {
    const [map, times] = [document.querySelector("#map"), []];
    for (let frame = 0, before = await new Promise(requestAnimationFrame); frame < 240; frame++) {
      const [clientX, clientY] = [400 + 150 * Math.sin(frame / 15), 250 + 150 * Math.cos(frame / 15)];
      map.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, clientX, clientY }));
      const now = await new Promise(requestAnimationFrame);
      times.push(now - before);
      before = now;
    }
    return times.sort((a, b) => a - b);
  });

const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) });
console.log("| Map | Opens in | A new route | A frame of a pan | The slowest frame in 20 |");
for (const path of process.argv.slice(2)) {
  const [opens, routes] = [[], []];
  let page;
  for (let round = 0; round < ROUNDS; round++) {
    await page?.close();
    page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    await page.goto(pathToFileURL("dist/fewdoors.html").href);
    opens.push(await timed(page, "change", () => page.setInputFiles("#pick-file", path)));
  }
  const rooms = await page.$$eval("[data-room]", (shapes) => shapes.map(({ dataset }) => dataset.room));
  for (let round = 0; round < ROUNDS; round++) {
    await page.fill("#to", `room:${rooms[Math.floor((round * rooms.length) / ROUNDS)]}`);
    routes.push(await timed(page, "keydown", () => page.press("#to", "Enter")));
  }
  await page.mouse.move(400, 400);
  await page.mouse.down();
  const frames = await panFrames(page);
  console.log(`| \`${basename(path)}\` | ${median(opens)} ms | ${median(routes)} ms | ${median(frames)} ms | ${frames[frames.length * 0.95].toFixed(0)} ms |`);
  await page.close();
}
await browser.close();
