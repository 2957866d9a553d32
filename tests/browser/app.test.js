// What the app has beyond the viewer.
import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { fewdoors, json, run, scratch } from "./command.js";
import { CLINIC, HOUSE, INN, KEEP, file, zipOf } from "./inputs.js";
import { SIZES, assertAccessible, assertDepths, download, middleOf, open, pick, rested, status, summaries, tab, texts, type, withApp } from "./support.js";

/** A module of two scenes, one with a leak and a picture. */
const MODULE = join(scratch, "module");
const DOT = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==";
const walls = [[100, 100, 700, 100], [700, 100, 100, 700], [100, 700, 100, 105]].map((c) => ({ c }));
mkdirSync(MODULE);
writeFileSync(join(MODULE, "a.json"), JSON.stringify({ name: "Hut", width: 800, height: 800, padding: 0, background: { src: "modules/m/hut.png" }, walls }));
writeFileSync(join(MODULE, "hut.png"), DOT, "base64");
copyFileSync(HOUSE, join(MODULE, "b.json"));

test("it is one file of at most 3 MB", () => assert.ok(statSync("dist/fewdoors.html").size <= 3e6));

test("every example has the command's depths, findings and measures", () =>
  withApp(SIZES.desktop, async (page) => {
    const maps = readdirSync("examples").map((name) => `examples/${name}`).filter((path) => !/library-/.test(path));
    for (const path of maps) {
      await open(page, path);
      // That one has no closed room.
      if (!path.includes("bfs-trap")) await assertDepths(page, path);
      const findings = json("check", path, "--json").findings;
      assert.deepEqual(await texts(page, "#finding-list b"), findings.map(({ number, severity, kind }) => `${number}. ${severity}: ${kind}`));
      assert.deepEqual(await texts(page, "#finding-list small"), findings.map(({ message }) => message));
      await tab(page, "Download");
      for (const format of ["csv", "geojson"]) {
        assert.equal(String((await download(page, `#download-${format}`)).bytes), fewdoors(["rooms", path, "--measures", "--format", format]));
      }
    }
  }));

for (const [size, options] of Object.entries(SIZES)) {
  describe(`on a ${size}`, () => {
    test("it opens an example, pasted text, a dropped file and a zip", () =>
      withApp(options, async (page) => {
        await page.getByRole("button", { name: "A keep" }).click();
        await rested(page);
        assert.equal(await page.innerText("h1"), "Thornwall Keep");
        await page.click("header [data-dialog=paste]");
        await page.fill("#pasted", readFileSync("examples/cellar.txt", "utf8"));
        await page.click("#open-pasted");
        await rested(page);
        await assertDepths(page, "examples/cellar.txt");
        await page.evaluate((text) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([text], "inn.dd2vtt"));
          document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }, readFileSync(INN, "utf8"));
        await rested(page);
        assert.equal(await page.innerText("h1"), "inn.dd2vtt");
        await open(page, file("module.zip", zipOf("packs/keep.json", readFileSync(KEEP))));
        await assertDepths(page, KEEP);
      }));

    test("a module lists its scenes with their errors, shows their art, and mends one", () =>
      withApp(options, async (page) => {
        await page.setInputFiles("#pick-folder", MODULE);
        assert.deepEqual([await summaries(page), await texts(page, "#maps span")], [["1 error", "no findings"], json("check", MODULE, "--json").maps.map(({ name }) => name)]);
        await rested(page);
        assert.ok((await page.getAttribute("#world image", "href")).endsWith(DOT));
        await tab(page, "Findings");
        await page.getByLabel("Mend finding 1").check();
        await page.click("#mend");
        fewdoors(["fix", MODULE, "--select", "Hut", "--only", "1", "-o", join(scratch, "hut.json")]);
        assert.deepEqual(await download(page, "#own-mended-files button"), { name: "Hut-mended.json", bytes: readFileSync(join(scratch, "hut.json")) });
        await page.click("#maps li:last-child button");
        await rested(page);
        await assertDepths(page, HOUSE);
      }));

    test("a bad file gets the command's message, and the page goes on", () =>
      withApp(options, async (page) => {
        await open(page, KEEP);
        for (const [name, text] of [["cut.json", '{"walls": [{"c": [0, 0, "x"'], ["empty.txt", ""], ["odd.json", '{"walls": [{"c": [1]}]}']]) {
          writeFileSync(join(scratch, name), text);
          await open(page, join(scratch, name));
          assert.equal(`error: ${await page.textContent("#error pre")}\n`, run(["rooms", name], { cwd: scratch }).stderr);
        }
        await open(page, file("grid.txt", "XXXXX\nXA+BX\nXXXXX"));
        await page.click("header [data-dialog=options]");
        await page.fill("[name=wall-chars]", "X");
        await page.click("#read-refused");
        await rested(page);
        await type(page, "from", "A");
        await type(page, "to", "B");
        assert.match(await status(page), /^1 door from A to B/);
        assert.ok(await page.isHidden("#error"));
      }));

    test("a kind of door, the gap and new stairs each change the answer", () =>
      withApp(options, async (page) => {
        await open(page, KEEP);
        await type(page, "to", "Treasury");
        await page.getByLabel("secret").check();
        await rested(page);
        const { doors, distance } = json("route", KEEP, "--to", "Treasury", "--avoid", "secret", "--json");
        assert.equal(await status(page), `${doors} doors from outside to Treasury, on a walk of ${+distance.toFixed(2)} feet.`);
        await page.click("#join");
        await rested(page);
        assert.match(await status(page), /^0 doors/);
        await assertDepths(page, KEEP, "--avoid", "secret", "--link", "outside", "Treasury");

        await open(page, INN);
        await type(page, "to", "12,8");
        assert.match(await status(page), /^1 door/);
        await page.fill("#gap", "0.5");
        await page.press("#gap", "Enter");
        await rested(page);
        await assertDepths(page, INN, "--gap", "0.5");
        assert.match(await status(page), /^2 doors/);
      }));

    test("the mended file is the command's, for the errors and for a choice", () =>
      withApp(options, async (page) => {
        await open(page, INN);
        await tab(page, "Findings");
        for (const only of [[], ["--only", "1,2"]]) {
          if (only.length > 0) await page.getByLabel("Mend finding 2").check();
          await page.click("#mend");
          const [mended, { bytes }] = [join(scratch, "mended.dd2vtt"), await download(page, "#own-mended-files button")];
          const lines = fewdoors(["fix", INN, ...only, "-o", mended]).split("\n\n")[0].replace(/^\d+\. /gm, "").split("\n");
          assert.deepEqual([bytes, await texts(page, "#changes li")], [readFileSync(mended), lines]);
          await assertDepths(page, mended);
          assert.equal(await page.locator("#finding-list li").count(), json("check", mended, "--json").findings.length);
          await page.click("#undo");
          await rested(page);
        }
      }));

    test("the table sorts, a measure shades the map, and the picture can be had", () =>
      withApp(options, async (page) => {
        await open(page, CLINIC);
        await tab(page, "Rooms");
        await page.getByRole("button", { name: "integration" }).click();
        const { rooms } = json("rooms", CLINIC, "--choice", "--format", "json");
        assert.deepEqual(await texts(page, "#rooms td.id"), rooms.toSorted((a, b) => b.integration - a.integration).map(({ id }) => String(id)));
        await page.selectOption("#shade", "choice");
        await rested(page);
        for (const { id, choice } of rooms.slice(1)) assert.ok(Math.abs((await page.getAttribute(`[data-room="${id}"]`, "data-number")) - choice) < 0.06);
        await tab(page, "Download");
        fewdoors(["draw", CLINIC, "--shade", "choice", "-o", join(scratch, "clinic.svg")]);
        const drawn = readFileSync(join(scratch, "clinic.svg"), "utf8");
        assert.equal(String((await download(page, "#download-svg")).bytes), drawn);
        const { name, bytes } = await download(page, "#download-png");
        assert.deepEqual([name, bytes.readUInt32BE(16)], ["clinic.png", 2 * drawn.match(/width="(\d+)/)[1]]);
        await tab(page, "Rooms");
        await page.selectOption("#shade", "integration");
        await type(page, "radius", "3");
        await tab(page, "Download");
        assert.match(String((await download(page, "#download-svg")).bytes), /integration R3/);
      }));

    test("judge input has each case's answer, its route and its searches", () =>
      withApp(options, async (page) => {
        await open(page, "examples/finding-nemo.in");
        assert.deepEqual(await summaries(page), ["5 doors", "no way: -1"]);
        assert.match(await status(page), /^5 doors/);
        await tab(page, "Searches");
        await page.click("#maps li:last-child button");
        await rested(page);
        const { methods } = json("explain", "examples/finding-nemo.in", "--select", "2", "--json");
        assert.deepEqual(await texts(page, "#totals td:nth-child(3)"), methods.map(({ visits }) => String(visits)));
      }));

    test("a case is edited until plain BFS goes wrong, and its text keeps in step", () =>
      withApp({ ...options, permissions: ["clipboard-read", "clipboard-write"] }, async (page) => {
        const agrees = async () => {
          await rested(page);
          const [bfs, right] = JSON.parse(fewdoors(["explain", "-", "--json"], await page.inputValue("#judge-text"))).methods;
          assert.match(await page.textContent("#verdict"), new RegExp(`^${right.doors} doors?Plain BFS says ${bfs.doors}, which is ${bfs.wrong ? "wrong" : "right"}`));
          return page.inputValue("#judge-text");
        };
        await open(page, file("empty.in", "0 0\n4.5 4.5\n-1 -1\n"));
        await tab(page, "Edit");
        await page.mouse.move(...(await middleOf(page, "#grid .T")));
        await page.mouse.down();
        const [[, y], [x]] = [await middleOf(page, '[data-edge="[1,1,1]"]'), await middleOf(page, '[data-edge="[1,1,0]"]')];
        await page.mouse.move(x, y, { steps: 5 });
        await page.mouse.up();
        await page.waitForFunction(() => document.querySelector("#judge-text").value.includes("1.5 1.5"));
        for (const edge of ["[1,1,0]", "[1,1,0]", "[1,1,1]"]) await pick(page, `[data-edge="${edge}"]`);
        assert.equal(await agrees(), "2 1\n1 1 0 1\n1 1 1 1\n1 1 0\n1.5 1.5\n-1 -1\n");
        assert.match(await page.textContent("#verdict"), /wrong/);
        await page.focus("#grid");
        for (const key of ["ArrowRight", "Enter", "ArrowRight", "Enter"]) await page.keyboard.press(key);
        await rested(page);
        assert.match(await agrees(), /^3 1\n.*2 1 1 1\n.*2.5 1.5\n/s);
        await page.click("#copy");
        assert.equal(await page.evaluate(() => navigator.clipboard.readText()), await page.inputValue("#judge-text"));
        await page.fill("#judge-text", "1 0\n1 1 2 1\n");
        await page.locator("#text-fault", { hasText: "2:5" }).waitFor();
        await page.fill("#judge-text", "1 0\n2 2 0 3\n1.5 1.5\n");
        await agrees();
        assert.equal(await page.locator("#grid .wall").count(), 3);
      }));

    for (const colorScheme of ["light", "dark"]) {
      test(`axe finds nothing serious in the ${colorScheme} theme`, () =>
        withApp({ ...options, colorScheme }, async (page) => {
          await assertAccessible(page);
          for (const [path, ...tabs] of [[INN, "Route", "Findings", "Rooms", "Download"], ["examples/smugglers.json", "Route", "Links"], ["examples/finding-nemo.in", "Route", "Searches", "Edit"]]) {
            await open(page, path);
            for (const name of tabs) await tab(page, name).then(() => assertAccessible(page));
          }
          await open(page, file("empty.txt", ""));
          await page.click("header [data-dialog=options]");
          await assertAccessible(page);
        }));
    }
  });
}

test("its notes name its own controls", () =>
  withApp(SIZES.desktop, async (page) => {
    await open(page, file("sealed.txt", "########\n#A+..B.#\n########"));
    assert.match(await page.innerText("#notes"), /no door leads outside.*“From” picks another/);
    await open(page, join(MODULE, "a.json"));
    assert.match(await page.innerText("#notes"), /no art is drawn: its picture, `modules\/m\/hut.png`/);
  }));

test("long work can be cancelled, and the map that was open still answers", () =>
  withApp(SIZES.desktop, async (page) => {
    await open(page, file("lattice.in", fewdoors(["gen", "lattice", "--size", "100"])));
    await tab(page, "Rooms");
    await page.check("#choice");
    await page.locator("progress[value]").waitFor();
    await page.click("#cancel");
    await rested(page);
    await tab(page, "Route");
    await type(page, "to", "0.5,1.5");
    assert.match(await status(page), /^0 doors/);
  }));

test("a name stays text everywhere", () =>
  withApp(SIZES.desktop, async (page) => {
    const name = "<img src=x onerror=alert(1)>";
    const scene = readFileSync(HOUSE, "utf8").replace(/Stable|Upstairs|Main stairs/g, name);
    await open(page, [file(`${name}.json`, scene), file("b.json", JSON.stringify({ ...JSON.parse(scene), name }))]);
    await type(page, "from", name);
    await type(page, "to", "Strongroom");
    for (const selector of ["#status", "#steps", "#maps", "#floor"]) assert.ok((await page.textContent(selector)).includes(name), selector);
    await tab(page, "Rooms");
    await open(page, file(name, name));
    assert.ok((await page.textContent("#error")).includes(name));
    assert.equal(await page.locator("img").count(), 0);
  }));
