// Routes between scenes, the shortest walk, widths and exits, in the app.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fewdoors, json, scratch, written } from "./command.js";
import { KEEP, LIBRARY, SMUGGLERS, file, leakyScene, pack, zipOf } from "./inputs.js";
import { appTest, choose, click, download, open, pick, rested, status, tab, texts, type } from "./support.js";

async function select(page, selector, label) {
  await page.selectOption(selector, { label });
  await rested(page);
}

/** The app has the doors and the distance of this route of the command's. */
async function assertRoute(page, path, ...args) {
  const { doors, distance } = json("route", path, "--json", ...args);
  assert.match(await status(page), doors === null ? /^No route/ : new RegExp(`^${doors} doors? from .* of ${+distance.toFixed(2)}\\b`));
}

appTest("a route goes from scene to scene, and can be followed there", async (page) => {
  const journey = ["--select", "Inn", "--to", "Hoard", "--to-map", "Cove"];
  // Behind another file, the module's scenes are not the first maps.
  await open(page, [file("a.json", readFileSync(KEEP)), file("module.zip", zipOf("scenes.json", readFileSync(SMUGGLERS)))]);
  await choose(page, 1);
  await type(page, "to", "Hoard");
  assert.match(await page.innerText("#complaint"), /there is one in `Cove`; “To is in”/);
  await select(page, "#to-map", "Cove");
  await type(page, "to", "Hoard");
  await assertRoute(page, SMUGGLERS, ...journey);
  assert.deepEqual(await page.$$eval("[data-room]", (shapes) => shapes.map(({ dataset }) => dataset.number).sort()), ["4", "5"]);

  await click(page, "#steps button:has-text('secret door')");
  assert.deepEqual([await page.innerText("h1"), await page.locator("#marks polyline.way").count()], ["Cellar", 1]);
  await type(page, "to", "Sea cave");
  await assertRoute(page, SMUGGLERS, ...journey.with(3, "Sea cave"));
  await type(page, "to", "Hoard");
  await page.getByLabel("secret").check();
  await rested(page);
  await assertRoute(page, SMUGGLERS, ...journey, "--avoid", "secret");
  await click(page, "#open-all");
  await tab(page, "Download");
  fewdoors(["draw", SMUGGLERS, ...journey, "-o", join(scratch, "journey.svg")]);
  assert.deepEqual(await download(page, "#download-svg"), { name: "Inn.svg", bytes: readFileSync(join(scratch, "journey.svg")) });
  await tab(page, "Route");
  await click(page, "#swap");
  await assertRoute(page, SMUGGLERS, "--select", "Cove", "--from", "Hoard", "--to", "outside", "--to-map", "Inn");
});

appTest("a teleport leads to its scene, and the graph to a scene with a broken one", async (page) => {
  await open(page, SMUGGLERS);
  await pick(page, "#marks .link");
  assert.deepEqual([await page.innerText("h1"), await page.innerText("#tip")], ["Cellar", "the other end"]);
  await tab(page, "Links");
  await click(page, "#graph [data-map]:has-text('broken teleport')");
  await tab(page, "Findings");
  assert.deepEqual(await texts(page, "#finding-list small"), json("check", SMUGGLERS, "--select", "Lighthouse", "--json").findings.map(({ message }) => message));
  assert.match(await page.innerText("#finding-list b"), /broken-teleport/);
});

appTest("a route through another scene sees that scene's mends", async (page) => {
  const stairway = (own, other) => ({ flags: { stairways: [{ _id: own, name: "down", scene: other.padEnd(16, "0"), x: 300, y: 300 }] } });
  const path = written("linked.db", pack({ ...leakyScene("Inn", [0]), ...stairway("a", "Crypt") }, { ...leakyScene("Crypt", [0, 40]), ...stairway("b", "Inn") }));
  const journey = ["--select", "Inn", "--to", "700,300", "--to-map", "Crypt"];
  await open(page, path);
  await select(page, "#to-map", "Crypt");
  await type(page, "to", "700,300");
  await assertRoute(page, path, ...journey);
  const before = await status(page);
  await tab(page, "Findings");
  await page.getByLabel("Mend finding 1").check();
  await click(page, "#mend");
  const { bytes } = await download(page, "#own-mended-files button");
  await tab(page, "Route");
  await assertRoute(page, written("linked-mended.db", bytes), ...journey);
  assert.notEqual(await status(page), before);
});

appTest("the shortest walk and the least width are the command's", async (page) => {
  const ends = ["--from", "Chapel", "--to", "Barracks"];
  await open(page, KEEP);
  await type(page, "from", "Chapel");
  await type(page, "to", "Barracks");
  await assertRoute(page, KEEP, ...ends);
  await select(page, "#by", "the shortest walk");
  await assertRoute(page, KEEP, ...ends, "--by", "distance");
  await type(page, "min-width", "6");
  await assertRoute(page, KEEP, ...ends, "--by", "distance", "--min-width", "6");
  assert.match(await page.innerText("#notes"), /corridors and openings are not measured/);
  await type(page, "min-width", "-1");
  assert.deepEqual([await page.isVisible("#error"), await page.inputValue("#min-width")], [true, "6"]);
});

appTest("exits are the command's, and the longest way out can be shown", async (page) => {
  const args = ["rooms", LIBRARY, "--measures", "--exits", "--stair-length", "7", "--format"];
  await open(page, LIBRARY);
  await type(page, "stair-length", "7");
  await tab(page, "Rooms");
  await select(page, "#shade", "exit distance");
  await tab(page, "Download");
  assert.equal(String((await download(page, "#download-csv")).bytes), fewdoors([...args, "csv"]));
  await tab(page, "Rooms");
  await click(page, "#show-way-out");
  const { rooms, summary } = json(...args, "json");
  const worst = rooms.find(({ id }) => id === summary.worst_room);
  assert.match(await status(page), new RegExp(`from ${worst.name} to outside, on the shortest walk`));
  await assertRoute(page, LIBRARY, "--from", `${worst.farthest}@${worst.farthest_floor}`, "--to", "outside", "--by", "distance", "--stair-length", "7");
});
