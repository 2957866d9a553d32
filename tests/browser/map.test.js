// The viewer: in the page that `draw` writes, and in the app.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { json } from "./command.js";
import { HOUSE, INN, KEEP } from "./inputs.js";
import { HOSTS, SIZES, assertAccessible, assertDepths, middleOf, pick, rested, room, status, tab, type, view, withPage } from "./support.js";

const roomsOf = (file, ...args) => json("rooms", file, "--format", "json", ...args).rooms;
const doorsListed = async (page) => (await page.locator("#steps li").allTextContents()).flatMap((text) => text.match(/(?<=door )\d+/) ?? []).map(Number);

for (const [host, withMap] of Object.entries(HOSTS)) {
  for (const [size, options] of Object.entries(SIZES)) {
    describe(`${host} on a ${size}`, () => {
      test("picks give the command's counts, and each door that is shut gives a new route", () =>
        withMap(KEEP, options, async (page) => {
          await assertDepths(page, KEEP);
          const deepest = Math.max(...roomsOf(KEEP).map(({ depth }) => depth));
          assert.match(await status(page), new RegExp(`deepest is (${roomsOf(KEEP).filter(({ depth }) => depth === deepest).map(({ name }) => name).join("|")}), ${deepest} doors away`));
          await pick(page, room(KEEP, "Library"));
          await pick(page, room(KEEP, "Treasury"));
          const args = ["--from", "Library"];
          for (let doors; doors !== null; ) {
            ({ doors } = json("route", KEEP, "--to", "Treasury", "--json", ...args));
            await assertDepths(page, KEEP, ...args);
            assert.match(await status(page), doors ? new RegExp(`^${doors} doors from Library to Treasury`) : /^No route/);
            const listed = await doorsListed(page);
            assert.deepEqual([listed.length, await page.locator("#marks polyline.way").count(), await page.locator("#marks .cut-off").count()], doors ? [doors, 1, 0] : [0, 0, 1]);
            if (doors) {
              args.push("--avoid", String(listed[2]));
              await pick(page, `[data-door="${listed[2]}"]`);
            }
          }
          assert.ok(args.length > 4);
          await page.click("#zoom-in");
          await page.click("#reset");
          await assertDepths(page, KEEP, ...args);
          assert.equal(await page.locator("#marks .shut").count(), args.length / 2 - 1);
          await page.click("#open-all");
          await rested(page);
          await assertDepths(page, KEEP, "--from", "Library");
        }));

      test("a finding zooms until its gap can be seen, and the keys then move the map", () =>
        withMap(INN, options, async (page) => {
          await tab(page, "Findings");
          await page.locator("#finding-list button").first().click();
          const [gap, map] = await Promise.all(['[data-finding="1"] .band', "#map"].map((it) => middleOf(page, it)));
          assert.ok(Math.hypot(gap[0] - map[0], gap[1] - map[1]) < 2);
          assert.equal(await page.innerText("#tip"), "1. leak at 3.5,3.45");
          for (const key of "++++") await page.keyboard.press(key);
          const before = await view(page);
          assert.equal(await page.$eval("#world .wall", (wall) => getComputedStyle(wall).strokeWidth), "3px");
          await page.keyboard.press("ArrowLeft");
          assert.equal(Math.round((await view(page))[0] - before[0]), 70);
        }));

      test("it switches floors, finds a room, and follows links in their direction", () =>
        withMap(HOUSE, options, async (page) => {
          const isShown = async (name) => (await page.locator(room(HOUSE, name)).count()) > 0;
          assert.deepEqual([await isShown("Stable"), await isShown("Hayloft")], [true, false]);
          await type(page, "find", "hayl");
          assert.deepEqual([await isShown("Stable"), await isShown("Hayloft")], [false, true]);
          assert.match(await page.innerText("#tip"), /^Hayloft\ndepth \d/);
          for (const name of ["Stable", "Hayloft"]) {
            await type(page, "from", name);
            for (const floor of ["Ground", "Upstairs"]) {
              await page.selectOption("#floor", floor);
              await assertDepths(page, HOUSE, "--from", name);
            }
          }
          await type(page, "to", "Nowhere");
          assert.match(await page.innerText("#complaint"), /is named .Nowhere/);
        }));
    });
  }

  test(`${host}: a mouse hovers, pans and zooms, and a drag is no click`, () =>
    withMap(KEEP, SIZES.desktop, async (page) => {
      const whole = await view(page);
      await page.mouse.move(...(await middleOf(page, room(KEEP, "Library"))));
      assert.equal(await page.innerText("#tip"), "Library\ndepth 5\narea 206,676 square pixels");
      const { start } = json("rooms", KEEP, "--format", "json", "--from", await page.innerText("#coordinates"));
      assert.equal(`[data-room="${start}"]`, room(KEEP, "Library"));
      await page.mouse.down();
      await page.mouse.move(100, 300, { steps: 4 });
      await page.mouse.up();
      assert.ok((await view(page))[0] < whole[0]);
      await assertDepths(page, KEEP);
      await page.mouse.wheel(0, -300);
      await page.waitForFunction((zoom) => document.querySelector("#world").getCTM().a > 1.5 * zoom, whole[2]);
    }));

  test(`${host}: a finger hits a door from afar, and two fingers zoom`, () =>
    withMap(KEEP, SIZES.phone, async (page) => {
      await pick(page, '[data-door="1"]', 18);
      assert.equal(await page.innerText("#shut-count"), "1 door shut");
      const [whole, touch] = [await view(page), await page.context().newCDPSession(page)];
      for (const [type, spread] of [["touchStart", 30], ["touchMove", 60], ["touchMove", 90], ["touchEnd"]]) {
        await touch.send("Input.dispatchTouchEvent", { type, touchPoints: spread ? [-1, 1].map((side) => ({ x: 180 + side * spread, y: 250, id: side + 1 })) : [] });
      }
      assert.ok(Math.abs((await view(page))[2] / whole[2] - 3) < 0.1);
      assert.equal(await page.innerText("#shut-count"), "1 door shut");
    }));

  test(`${host}: it works by keyboard, and the focus and its tooltip stay in view`, () =>
    withMap(KEEP, SIZES.desktop, async (page) => {
      await page.focus("#map");
      for (const key of ["r", "r", "r", "Shift+R", "Enter", ..."+++++"]) await page.keyboard.press(key);
      await rested(page);
      const { id, name } = roomsOf(KEEP)[2];
      await assertDepths(page, KEEP, "--from", name);
      const [cursor, tip] = [await middleOf(page, "#cursor"), await page.locator("#tip").boundingBox()];
      assert.ok(Math.abs(tip.x + tip.width / 2 - cursor[0]) < tip.width / 2 + 20 && Math.abs(tip.y + tip.height / 2 - cursor[1]) < tip.height / 2 + 20 && (await page.innerText("#tip")).startsWith(name));
      assert.equal(await page.evaluate(([x, y]) => document.elementFromPoint(x, y).dataset.room, cursor), String(id));
      for (const key of ["d", " ", "0"]) await page.keyboard.press(key);
      await rested(page);
      assert.equal(await page.innerText("#shut-count"), "1 door shut");
      for (let stops = 0; (await page.evaluate(() => document.activeElement.role)) !== "tab"; stops++) {
        assert.ok(stops < 7);
        await page.keyboard.press("Tab");
      }
    }));

  test(`${host}: a building has the command's depths, through open boundaries and a room on two floors`, () =>
    withMap("examples/library.geojson", SIZES.desktop, async (page) => {
      await type(page, "from", "Cafe");
      for (const index of [0, 1]) {
        await page.selectOption("#floor", { index });
        await assertDepths(page, "examples/library.geojson", "--from", "Cafe");
      }
    }));
}

test("a page starts with the route and the shut doors that it was drawn with", () =>
  withPage({ args: ["draw", KEEP, "--to", "Treasury", "--avoid", "secret"] }, async (page) => {
    assert.deepEqual(await doorsListed(page), json("route", KEEP, "--to", "Treasury", "--avoid", "secret", "--json").via.map(({ id }) => id));
    const secret = json("doors", KEEP, "--format", "json").doors.filter(({ kind }) => kind === "secret");
    assert.deepEqual(await page.$$eval("#marks .shut", (marks) => marks.map(({ dataset }) => +dataset.door)), secret.map(({ id }) => id));
    await page.click("#open-all");
    await assertDepths(page, KEEP);
  }));

test("a route that a page finds by itself goes round walls", () =>
  withPage({ args: ["draw", "-"], input: "#########\n#A+.#.+B#\n###.#.###\n###...###\n#########" }, async (page) => {
    await type(page, "from", "A");
    await type(page, "to", "B");
    const strays = await page.$eval("#marks polyline.way", (way) => {
      const points = Array.from({ length: 200 }, (_, step) => way.getPointAtLength((way.getTotalLength() * step) / 200).matrixTransform(way.getScreenCTM()));
      return points.filter(({ x, y }) => !document.elementFromPoint(x, y).dataset.number).length;
    });
    assert.deepEqual([await status(page), strays], ["2 doors from A to B.", 0]);
  }));

test("a page is headed by the map's name, or else by its file's", async () => {
  await withPage({ args: ["draw", KEEP] }, async (page) => assert.equal(await page.innerText("h1"), "Thornwall Keep"));
  await withPage({ args: ["draw", INN] }, async (page) => assert.equal(await page.innerText("h1"), "leaky-inn.dd2vtt"));
});

test("a name stays text in a page", () => {
  const name = "</script><img src=x onerror=alert(1)><!--";
  const input = readFileSync(KEEP, "utf8").replace("Library", name).replace("Thornwall", name);
  return withPage({ args: ["draw", "-"], input }, async (page) => {
    await pick(page, room(KEEP, "Library"));
    assert.ok((await status(page)).includes(name));
    assert.equal(await page.locator("img").count(), 0);
  });
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing serious in the pages, in the ${colorScheme} theme`, async () => {
    await withPage({ args: ["draw", INN, "--findings"], colorScheme }, assertAccessible);
    await withPage({ args: ["draw", HOUSE, "--to", "Strongroom"], colorScheme, ...SIZES.phone }, assertAccessible);
    await withPage({ args: ["explain", "examples/bfs-trap.in"], colorScheme }, assertAccessible);
  });
}
