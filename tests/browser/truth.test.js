// Nothing on the screen is false, and nothing that is needed is hidden.
import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fewdoors, json, scratch, written } from "./command.js";
import { CLINIC, INN, NEMO, file, leakyScene, pack } from "./inputs.js";
import { appTest, choose, click, download, open, rested, status, summaries, tab, texts, type, viewerTest, withPage } from "./support.js";

appTest("with a gap of 0, Findings says that no leak was looked for", async (page) => {
  await open(page, file("inn.json", JSON.stringify(leakyScene("Inn", [0, 0]))));
  assert.equal(await page.textContent("#tally"), "No findings.");
  await open(page, file("scenes.db", pack(leakyScene("Inn", [0, 5]), leakyScene("Crypt", [0]))));
  await type(page, "gap", "0");
  assert.match((await summaries(page))[0], /partly checked$/);
  await tab(page, "Findings");
  assert.match(await page.innerText("#findings"), /^No leak was looked for.*the gap is 0.*“Close gaps up to”/s);
});

test("so does a page", () =>
  withPage({ args: ["draw", "examples/keep.json", "--findings", "--gap", "0"] }, async (page) => assert.match(await page.innerText("#tally"), /No leak was looked for/)));

appTest("a case that is too large to edit has its own text, and no grid or verdict", async (page) => {
  const text = fewdoors(["gen", "lattice", "--size", "30"]);
  await open(page, file("large.in", text));
  await tab(page, "Edit");
  assert.deepEqual([await page.isVisible("#grid"), await page.textContent("#verdict")], [false, ""]);
  assert.match(await page.innerText("#text-fault"), /limit of 24 cells/);
  assert.equal(fewdoors([], await page.inputValue("#judge-text")), fewdoors([], text));
});

appTest("the Answer tab has the judge's own answer, whatever route is shown", async (page) => {
  await open(page, NEMO);
  await type(page, "to", "0.5,1.5");
  assert.equal(await page.innerText("#judged b"), "5");
  await choose(page, 1);
  assert.equal(await page.innerText("#judged b"), "-1");
});

const FOLDER = join(scratch, "maps");
mkdirSync(FOLDER);
copyFileSync(INN, join(FOLDER, "inn.df2vtt"));
writeFileSync(join(FOLDER, "scenes.db"), pack(leakyScene("Attic", [0, 5]), leakyScene("Crypt", [0, 6])));

appTest("a mended file keeps its ending, and each map's downloads have its name", async (page) => {
  await page.setInputFiles("#pick-folder", FOLDER);
  await page.waitForSelector("#maps li");
  for (const [index, name] of ["inn", "Attic"].entries()) {
    await choose(page, index);
    await tab(page, "Findings");
    await click(page, "#mend");
    await tab(page, "Download");
    assert.equal((await download(page, "#download-svg")).name, `${name}-mended.svg`);
  }
  assert.deepEqual(await texts(page, "#mended-files b"), ["scenes-mended.db", "inn-mended.df2vtt", "Attic-mended.json"].map((name) => `Download ${name}`));
});

const HAIRLINE = written("hairline.dd2vtt", JSON.stringify({
  resolution: { map_origin: { x: 0, y: 0 }, map_size: { x: 10, y: 6 }, pixels_per_grid: 100 },
  line_of_sight: [[[1, 1], [9, 1], [9, 5], [1, 5], [1, 1]], [[5, 1.0002], [5, 2.5]], [[5, 3.5], [5, 5]]].map((line) => line.map(([x, y]) => ({ x, y }))),
  portals: [{ position: { x: 5, y: 3 }, bounds: [{ x: 5, y: 2.5 }, { x: 5, y: 3.5 }], closed: true }],
}));

viewerTest("a finding names its walls, and its close-up shows even a hairline", HAIRLINE, async (page) => {
  const [leak] = json("check", HAIRLINE, "--json").findings;
  await tab(page, "Findings");
  assert.deepEqual([leak.width < 0.001, await page.innerText("#finding-1 code")], [true, leak.walls.join(", ")]);
  await click(page, "#finding-1 button");
  const [first, second] = await Promise.all([0, 1].map((end) => page.locator(".inset .tip").nth(end).boundingBox()));
  assert.ok(Math.abs(first.y - second.y) > 15);
  assert.equal(await page.locator(".inset .line").count(), 2);
});

appTest("the names of rooms stay in view when the table is scrolled", async (page) => {
  await open(page, CLINIC);
  await tab(page, "Rooms");
  await page.$eval("#rooms .table", (frame) => frame.scrollTo(1e4, 0));
  const [name, last, frame] = await Promise.all(["#rooms td.name", "#rooms td.node_count", "#rooms .table"].map((selector) => page.locator(selector).first().boundingBox()));
  assert.ok(Math.abs(name.x - frame.x) < 1 && name.x + name.width < last.x && last.x + last.width <= frame.x + frame.width + 1);
});

appTest("the boards survive a resize while they are hidden", async (page) => {
  await open(page, NEMO);
  await tab(page, "Searches");
  await tab(page, "Answer");
  const { width, height } = page.viewportSize();
  await page.setViewportSize({ width: width - 40, height: height - 40 });
  await tab(page, "Searches");
  const sizes = await page.$$eval("canvas", (boards) => boards.map((board) => [board.width, Math.round(board.clientWidth * devicePixelRatio)]));
  for (const [painted, shown] of sizes) assert.ok(painted === shown && shown > 100);
});

appTest("each example opens on what it promises", async (page) => {
  const route = (path, ...args) => async () => assert.match(await status(page), new RegExp(`^${json("route", path, "--json", ...args).doors} doors from .* to ${args[1]}`));
  const shows = (selector, text) => async () => assert.match(await page.innerText(`${selector}:visible`), text);
  const promises = {
    "keep.json": route("examples/keep.json", "--to", "Treasury"),
    "leaky-inn.dd2vtt": shows("#mend", /Mend 1 finding/),
    "smugglers.json": route("examples/smugglers.json", "--to", "Hoard", "--to-map", "Cove"),
    "clinic.geojson": shows("#most", /integration/),
    "library.geojson": shows("#summary", /longest way out/),
    "arts-centre.ifc": route("examples/arts-centre.ifc", "--to", "Darkroom"),
    "finding-nemo.in": shows("#judged", /5/),
    "bfs-trap.in": shows("#verdict", /wrong/),
    "cellar.txt": route("examples/cellar.txt", "--to", "T"),
  };
  assert.deepEqual(await page.$$eval("[data-example]", (buttons) => buttons.map(({ dataset }) => dataset.example)), Object.keys(promises));
  for (const [name, check] of Object.entries(promises)) {
    await click(page, `[data-example="${name}"]`);
    await check();
    await page.click("#home");
    await rested(page);
  }
});
