// The app loses no work.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fewdoors, scratch, written } from "./command.js";
import { CLINIC, INN, KEEP, NEMO, file, leakyScene, pack } from "./inputs.js";
import { appTest, assertDepths, choose, click, download, open, pick, press, rested, status, summaries, tab, texts, type } from "./support.js";

const SCENES = written("scenes.db", pack(leakyScene("Inn", [5, 5, 5]), leakyScene("Crypt", [0, 6])));
const SLOW = fewdoors(["gen", "lattice", "--size", "150"]);

/** What `fix -o` writes. */
function fixed(path, ...args) {
  fewdoors(["fix", path, ...args, "-o", join(scratch, "fixed")]);
  return readFileSync(join(scratch, "fixed"));
}

async function tickOnly(page, number) {
  await tab(page, "Findings");
  for (const box of await page.locator("#finding-list input").all()) {
    await box.setChecked((await box.inputValue()) === String(number));
    await rested(page);
  }
}

async function mend(page, number) {
  await tickOnly(page, number);
  await click(page, "#mend");
}

const ticks = (page) => page.$$eval("#finding-list input", (boxes) => boxes.map(({ checked }) => checked));

async function cancel(page) {
  await page.locator("#cancel").click();
  await rested(page);
}

appTest("two scenes of a pack are mended one after the other, and the download has both", async (page) => {
  await open(page, SCENES);
  await mend(page, 1);
  await choose(page, 1);
  await mend(page, 1);
  const expected = fixed(written("half.db", fixed(SCENES, "--select", "Inn", "--only", "1")), "--select", "Crypt", "--only", "1");
  await tab(page, "Download");
  assert.deepEqual(await texts(page, "#mended-files b"), ["scenes-mended.db", "Inn-mended.json", "Crypt-mended.json"].map((name) => `Download ${name}`));
  assert.deepEqual(await download(page, "#mended-files button"), { name: "scenes-mended.db", bytes: expected });
  assert.equal(String((await download(page, "#mended-files button:last-child")).bytes), `${String(expected).split("\n")[1]}\n`);
});

appTest("mends and ticks outlast a new gap, new stairs and another scene, and one more can be mended", async (page) => {
  await open(page, SCENES);
  const [before] = await summaries(page);
  await mend(page, 1);
  await tickOnly(page, 2);
  const once = written("once.db", fixed(SCENES, "--select", "Inn", "--only", "1"));
  const total = (summary) => summary.match(/\d+/g).reduce((sum, count) => sum + Number(count), 0);
  assert.deepEqual([total(before), total((await summaries(page))[0])], [3, 2]);
  for (const disturb of [
    () => type(page, "gap", "20"),
    () => type(page, "to", "1100,300").then(() => click(page, "#join")),
    () => choose(page, 1).then(() => choose(page, 0)),
  ]) {
    await tab(page, "Route");
    await disturb();
    await tab(page, "Findings");
    assert.deepEqual([await ticks(page), await page.locator("#changes li").count()], [[false, true], 1]);
  }
  await click(page, "#mend");
  assert.match(await page.innerText("#repair p"), /^Mended 2 findings/);
  assert.deepEqual((await download(page, "#own-mended-files button")).bytes, fixed(once, "--select", "Inn", "--gap", "20", "--only", "2"));
});

appTest("every tab shows the edited case, and another case does not take the edit away", async (page) => {
  await open(page, NEMO);
  await type(page, "to", "0.5,1.5");
  await tab(page, "Edit");
  await pick(page, '[data-edge="[1,1,1]"]');
  const text = await page.inputValue("#judge-text");
  const doors = Number(fewdoors([], text));
  assert.notEqual(doors, 5);
  await choose(page, 1);
  await choose(page, 0);
  assert.deepEqual([await page.inputValue("#judge-text"), (await summaries(page))[0]], [text, `${doors} door${doors === 1 ? "" : "s"}`]);
  await tab(page, "Searches");
  assert.deepEqual(await texts(page, "#totals td:nth-child(3)"), JSON.parse(fewdoors(["explain", "-", "--json"], text)).methods.map(({ visits }) => String(visits)));
  await tab(page, "Answer");
  assert.match(await status(page), new RegExp(`^${doors} door`));
  await tab(page, "Download");
  const { name, bytes } = await download(page, "#save .download-edited");
  assert.deepEqual([name, fewdoors([], bytes)], ["finding-nemo-edited.in", `${doors}\n-1\n`]);
});

appTest("a second case or a typo in the text is kept when an edge is picked", async (page) => {
  await open(page, "examples/bfs-trap.in");
  await tab(page, "Edit");
  const second = "0 0\n2.25  7.75\n-1 -1\n";
  await page.fill("#judge-text", `0 0\n1.5 1.5\n${second}`);
  await rested(page);
  assert.match(await page.innerText("#more-cases"), /has 2 cases/);
  const edge = await page.locator('[data-edge="[2,2,0]"]').boundingBox();
  await pick(page, '[data-edge="[2,2,0]"]');
  assert.equal(await page.inputValue("#judge-text"), `1 0\n2 2 0 1\n1.5 1.5\n${second}`);

  await page.fill("#judge-text", "1 0\n2 2 O 1\n1.5 1.5\n");
  await rested(page);
  await page.mouse.click(edge.x + edge.width / 2, edge.y + edge.height / 2);
  await tab(page, "Answer");
  assert.deepEqual([await page.isVisible("#status"), await page.isVisible("#judged")], [false, false]);
  assert.match(await page.innerText("#fault"), /2:5/);
  await tab(page, "Edit");
  assert.deepEqual([await page.inputValue("#judge-text"), await page.textContent("#verdict")], ["1 0\n2 2 O 1\n1.5 1.5\n", ""]);
});

appTest("the map stays when a scene has a bad wall, and when reading is cancelled", async (page) => {
  await open(page, KEEP);
  await type(page, "to", "Treasury");
  const before = await status(page);
  await open(page, file("bad.json", '{"name": "Bad", "walls": [{"c": [1]}]}'));
  assert.match(await page.innerText("#error"), /^bad.json:1:/);
  await page.setInputFiles("#pick-file", file("slow.in", fewdoors(["gen", "lattice"])));
  await cancel(page);
  assert.deepEqual([await page.innerText("h1"), await page.isVisible("#map"), await status(page)], ["Thornwall Keep", true, before]);
  await type(page, "from", "Library");
  await assertDepths(page, KEEP, "--from", "Library");
});

appTest("options hold for what is opened next, and each button says which file it reads", async (page) => {
  await page.click("header [data-dialog=options]");
  await page.fill("[name=wall-chars]", "X");
  await page.getByRole("button", { name: "Close" }).click();
  for (const [grid, doors] of [["XXXXX\nXA+BX\nXXXXX", 1], ["XXXXXXX\nXA+.+BX\nXXXXXXX", 2]]) {
    await page.click("header [data-dialog=paste]");
    await page.fill("#pasted", grid);
    await click(page, "#open-pasted");
    await type(page, "from", "A");
    await type(page, "to", "B");
    assert.match(await status(page), new RegExp(`^${doors} doors? from A to B`));
  }
  assert.deepEqual([await page.innerText("#options-count"), /the walls “X”/.test(await page.innerText("#notes"))], ["1", true]);

  await open(page, file("bad.json", "{"));
  await page.click("header [data-dialog=options]");
  assert.deepEqual(await texts(page, "#read-refused, #read-again"), ["Try bad.json again", "Read pasted again"]);
  await page.fill("[name=door-chars]", "+.");
  await click(page, "#read-again");
  assert.deepEqual([await page.isHidden("#error"), await page.innerText("h1")], [true, "pasted"]);
  assert.match(await page.innerText("#notes"), /the doors “\+\.”/);
});

appTest("numbers are labelled with their radius, their start and what is shut, which another file does not inherit", async (page) => {
  await open(page, KEEP);
  await type(page, "from", "Library");
  await page.getByLabel("secret").check();
  await tab(page, "Rooms");
  await type(page, "radius", "3");
  const label = "Depths are from Library. Measures have a radius of 3. Shut: every “secret”.";
  assert.deepEqual([await page.innerText("#conditions"), await page.textContent("th.integration")], [label, "integration R3"]);
  await tab(page, "Download");
  assert.equal(await page.innerText("#download-conditions"), label);
  const csv = fewdoors(["rooms", KEEP, "--measures", "--format", "csv", "--from", "Library", "--radius", "3", "--avoid", "secret"]);
  assert.deepEqual(await download(page, "#download-csv"), { name: "keep-from-Library-R3-no-secret.csv", bytes: Buffer.from(csv) });

  await open(page, CLINIC);
  await tab(page, "Download");
  assert.equal(await page.innerText("#download-conditions"), "Depths are from outside. Measures have no radius. Nothing is shut.");
  assert.deepEqual(await download(page, "#download-csv"), { name: "clinic.csv", bytes: Buffer.from(fewdoors(["rooms", CLINIC, "--measures", "--format", "csv"])) });
});

appTest("a measure that is cancelled puts its control back", async (page) => {
  await open(page, file("slow.in", SLOW));
  await tab(page, "Rooms");
  const before = await page.innerText("#rooms");
  await page.check("#choice");
  await page.check("#no-outside");
  await cancel(page);
  assert.equal(await page.isChecked("#no-outside"), false);
  assert.deepEqual([await page.isChecked("#choice"), await page.innerText("#rooms")], [false, before]);
});

appTest("Ctrl+Z goes back to where each change was made, and the buttons do the same", async (page) => {
  await open(page, SCENES);
  await type(page, "gap", "2");
  await press(page, "Control+z");
  assert.equal(await page.inputValue("#gap"), "15");
  await tickOnly(page, 1);
  await click(page, "#mend");
  await choose(page, 1);
  await press(page, "Control+z");
  assert.deepEqual([await page.innerText("h1"), await ticks(page), await page.isHidden("#repair")], ["Inn", [true, false, false], true]);
  await click(page, "#redo");
  assert.equal(await page.innerText("h1"), "Inn");
  assert.deepEqual(await texts(page, "#maps em"), ["mended", ""]);
  await click(page, "#undo");
  assert.deepEqual(await texts(page, "#maps em"), ["", ""]);

  await open(page, NEMO);
  await tab(page, "Edit");
  const text = await page.inputValue("#judge-text");
  await page.locator("#judge-text").pressSequentially("12 x");
  await press(page, "Control+z");
  assert.equal(await page.inputValue("#judge-text"), text);
});

appTest("it asks before it leaves work behind that was not downloaded", async (page) => {
  await open(page, INN);
  await mend(page, 1);
  page.agrees = false;
  await open(page, KEEP);
  await Promise.all([page.waitForEvent("dialog"), page.evaluate(() => void setTimeout(() => location.reload()))]);
  await rested(page);
  assert.deepEqual(page.questions.splice(0), ["You have 1 mended map that you have not downloaded. Open keep.json anyway?", "beforeunload"]);
  assert.ok(await page.isVisible("#repair"));

  page.agrees = true;
  await open(page, KEEP);
  assert.deepEqual([page.questions.splice(0).length, await page.innerText("h1")], [1, "Thornwall Keep"]);
  await click(page, "#undo");
  await download(page, "#own-mended-files button");
  await open(page, KEEP);
  await page.reload();
});

appTest("Enter in the options reads the map again, and an undo leaves alone what has been set since", async (page) => {
  await open(page, "examples/cellar.txt");
  await page.click("header [data-dialog=options]");
  await page.fill("[name=door-chars]", "+");
  await press(page, "Enter");
  await assertDepths(page, "examples/cellar.txt", "--door-chars", "+");
  await click(page, "#undo");
  assert.equal(await page.inputValue("[name=door-chars]"), "");
  await page.click("header [data-dialog=options]");
  await page.fill("[name=wall-chars]", "#X");
  await page.getByRole("button", { name: "Close" }).click();
  await click(page, "#redo");
  assert.equal(await page.inputValue("[name=wall-chars]"), "#X");
});
