// A click does what it seems to do, in the app and in the pages of `draw`.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { json, written } from "./command.js";
import { HOUSE, INN, KEEP, NEMO, file, leakyScene, namesakes, pack, zipOf } from "./inputs.js";
import { SIZES, appTest, assertDepths, choose, click, middleOf, open, pick, pickAt, room, status, summaries, tab, texts, type, view, viewerTest, withPage } from "./support.js";

const doors = (path, ...args) => json("route", path, "--json", ...args).doors;
const floor = (page) => page.locator("#floor option:checked").textContent();

viewerTest("a room that is picked after a click in To, or found by name, is where the route goes", KEEP, async (page) => {
  await page.click("#to");
  await pick(page, room(KEEP, "Library"));
  assert.match(await status(page), new RegExp(`^${doors(KEEP, "--to", "Library")} doors from outside to Library`));
  await page.click("#from");
  await pick(page, room(KEEP, "Armoury"));
  assert.match(await status(page), /doors from Armoury to Library/);
  await type(page, "find", "chap");
  await pick(page, "#cursor");
  assert.match(await status(page), new RegExp(`^${doors(KEEP, "--from", "Armoury", "--to", "Chapel")} doors from Armoury to Chapel`));
});

viewerTest("a room is typed as the page calls it", INN, async (page) => {
  await type(page, "from", "room 2");
  await type(page, "to", "Room 9");
  assert.match(await status(page), new RegExp(`^${doors(INN, "--from", "room:2", "--to", "room:9")} doors from room 2 to room 9`));
  assert.deepEqual([await page.inputValue("#from"), await page.inputValue("#to")], ["room 2", "room 9"]);
  await type(page, "to", "room 99");
  assert.match(await page.innerText("#complaint"), /has no room 99/);
});

const NAMESAKES = written("namesakes.json", namesakes());
viewerTest("a name that several rooms have gives a choice, with their floors", NAMESAKES, async (page) => {
  const halls = json("rooms", NAMESAKES, "--format", "json").rooms.filter(({ name }) => /^hall$/i.test(name));
  for (const field of ["to", "find"]) {
    await type(page, field, "Hall");
    assert.deepEqual((await texts(page, "#choices li")).sort(), halls.map(({ name, id, floor }) => `${name}room ${id}, floor ${floor}`).sort());
  }
  assert.match(await status(page), /^From outside/);
  const { id } = halls.find(({ name, floor }) => name === "Hall" && floor === "Upstairs");
  await click(page, `#choices button:has-text("room ${id},")`);
  assert.match(await status(page), new RegExp(`^${doors(NAMESAKES, "--to", `room:${id}`)} doors`));
  assert.deepEqual([await page.inputValue("#to"), await floor(page), await texts(page, "#choices li")], [`Hall (room ${id})`, "Upstairs", []]);
  await type(page, "to", "hall");
  assert.match(await status(page), /to hall/);
  await type(page, "from", "HALL@ground");
  assert.match(await status(page), /from Hall to hall/);
});

viewerTest("a finding's ring gives its close-up, and the route stays", INN, async (page) => {
  await type(page, "to", "room 4");
  const before = await status(page);
  await tab(page, "Findings");
  const [, , zoom] = await view(page);
  await pick(page, '[data-finding="1"] .ring', 10);
  assert.ok((await view(page))[2] > 3 * zoom);
  assert.deepEqual([await status(page), await page.innerText("#tip"), await page.getAttribute("#finding-list .current", "id")], [before, "1. leak at 3.5,3.45", "finding-1"]);
});

viewerTest("stairs show their other end, and thin air is no place", HOUSE, async (page) => {
  await type(page, "to", "Strongroom");
  const before = await status(page);
  const [x, y] = await middleOf(page, "#marks .start, #marks .badge:has-text('a') >> nth=0");
  await pickAt(page, x, y + 19);
  assert.equal(await floor(page), "Ground");
  await pick(page, "#cursor");
  assert.equal(await floor(page), "Upstairs");
  const map = await page.locator("#map").boundingBox();
  await pickAt(page, map.x + map.width - 8, map.y + 8);
  assert.deepEqual([await status(page), await page.innerText("#tip")], [before, "no room here"]);
});

viewerTest("a door shuts when it is picked beside its mark, and rock is no place", KEEP, async (page) => {
  await type(page, "to", "Treasury");
  const before = await status(page);
  await pick(page, '.areas [data-number=""]');
  assert.equal(await status(page), before);
  await click(page, "#steps button");
  for (let times = 0; times < 4; times++) await click(page, "#zoom-in");
  await pick(page, '[data-door="1"]', -32);
  assert.equal(await page.innerText("#shut-count"), "1 door shut");
  await assertDepths(page, KEEP, "--avoid", "1");
});

viewerTest("a route that is typed comes into view", KEEP, async (page) => {
  await type(page, "find", "Granary");
  for (let times = 0; times < 5; times++) await click(page, "#zoom-in");
  await type(page, "to", "Treasury");
  const [way, map] = await Promise.all(["#marks polyline.way", "#map"].map((selector) => page.locator(selector).boundingBox()));
  assert.ok(way.x > map.x && way.y > map.y && way.x + way.width < map.x + map.width && way.y + way.height < map.y + map.height);
});

appTest("a module opens on a scene that has walls, and its list counts warnings too", async (page) => {
  const path = written("module.db", pack({ _id: "title", name: "Title", grid: { size: 100 }, walls: [] }, leakyScene("Inn", [5, 5, 40]), { name: "Torn", walls: [{ c: [1] }] }));
  await open(page, path);
  const { findings } = json("check", path, "--select", "Inn", "--json");
  assert.deepEqual(findings.map(({ severity }) => severity), ["error", "error", "warning", "warning"]);
  assert.deepEqual([await page.innerText("h1"), await summaries(page)], ["Inn", ["no walls", "2 errors, 2 warnings", "unreadable"]]);
  await choose(page, 0);
  assert.ok(await page.isVisible("#no-walls"));
  await choose(page, 2);
  assert.deepEqual([await page.isVisible("#map"), /^module.db:3:/.test(await page.innerText("#fault"))], [false, true]);
});

appTest("each of several files is opened or reported", async (page) => {
  const own = (path) => file(path.split("/")[1], readFileSync(path));
  const twin = file("leaky-inn.dd2vtt", readFileSync(HOUSE));
  await open(page, [own(INN), file("keep.zip", zipOf("keep.json", readFileSync(KEEP))), own("examples/cellar.txt"), file("notes.md", "Buy milk"), own(NEMO), twin, file("a.json", "{}")]);
  const maps = [["The Coach House", HOUSE], ["leaky-inn.dd2vtt", INN], ["Thornwall Keep", KEEP], ["cellar.txt", "examples/cellar.txt"], ["finding-nemo.in: Case 1", NEMO]];
  assert.deepEqual(await texts(page, "#maps span"), [...maps.map(([title]) => title), "finding-nemo.in: Case 2"]);
  assert.match(await page.innerText("#error pre"), /^No map was found in 2 files:\nnotes.md: .*\na.json: /);
  for (const [index, [, path]] of maps.entries()) {
    await choose(page, index);
    await assertDepths(page, path);
  }
  assert.equal(await page.innerText("#judged b"), "5");
});

/** A leak upstairs, and one on the ground floor. */
const TWO_FLOORS = (() => {
  const [ground, upper] = [[0, 5], [0, 0, 5]].map((gaps, level) => leakyScene("Tower", gaps).walls.map((wall) => ({ ...wall, _id: `${wall._id}-${level}`, levels: [`level${level}`] })));
  const levels = ["Ground", "Upstairs"].map((name, level) => ({ _id: `level${level}`, name, elevation: { bottom: 10 * level, top: 10 * level + 10 } }));
  return written("tower.json", JSON.stringify({ ...leakyScene("Tower", [0, 0, 0]), levels, walls: [...ground, ...upper] }));
})();

for (const [size, options] of Object.entries(SIZES)) {
  test(`${size}: the page of a finding or a floor has the whole map, and opens there`, async () => {
    const { findings } = json("check", TWO_FLOORS, "--json");
    const leak = findings.find(({ kind, floor }) => kind === "leak" && floor === "Upstairs");
    const whole = (page) => Promise.all([status(page), page.textContent("#tally"), texts(page, "#floor option"), page.getAttribute("#world .wall", "d")]);
    let expected;
    await withPage({ args: ["draw", TWO_FLOORS, "--findings"], ...options }, async (page) => {
      await page.selectOption("#floor", "Upstairs");
      expected = await whole(page);
    });
    await withPage({ args: ["draw", TWO_FLOORS, "--finding", String(leak.number)], ...options }, async (page) => {
      assert.deepEqual([await whole(page), await floor(page)], [expected, "Upstairs"]);
      const [gap, map] = await Promise.all([`[data-finding="${leak.number}"] .band`, "#map"].map((selector) => middleOf(page, selector)));
      assert.ok(Math.hypot(gap[0] - map[0], gap[1] - map[1]) < 2);
    });
    await withPage({ args: ["draw", TWO_FLOORS, "--findings", "--floor", "Upstairs"], ...options }, async (page) => {
      assert.deepEqual(await whole(page), expected);
      const marked = await page.$$eval("[data-finding]", (marks) => marks.map(({ dataset }) => Number(dataset.finding)).sort());
      assert.deepEqual(marked, findings.filter(({ floor }) => floor === "Upstairs").map(({ number }) => number));
    });
  });
}
