import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fewdoors, withPage } from "./support.js";

const KEEP = "examples/keep.json";
const listing = (...args) => JSON.parse(fewdoors(["rooms", KEEP, "--format", "json", ...args]));
const idOf = (name) => listing().rooms.find((room) => room.name === name).id;
const room = (page, name) => page.locator(`[data-room="${idOf(name)}"]`);
const view = (page) => page.$eval("#map", ({ viewBox: { baseVal: box } }) => [box.x, box.y, box.width, box.height]);

async function assertDepths(page, ...args) {
  const shown = await page.$$eval("[data-depth-of]", (labels) => labels.map((at) => [+at.dataset.depthOf, at.textContent]));
  const expected = listing(...args).rooms.slice(1);
  assert.deepEqual(new Map(shown), new Map(expected.map(({ id, depth }) => [id, String(depth ?? "")])));
}

test("clicks give the same counts as the command line", () =>
  withPage({ args: ["draw", KEEP] }, async (page) => {
    await assertDepths(page);
    await room(page, "Library").hover();
    assert.equal(await page.innerText("#tip"), "Library\ndepth 5\narea 206,700 square pixels");

    await room(page, "Library").click();
    await assertDepths(page, "--from", "Library");
    await room(page, "Treasury").click();
    const avoided = [];
    for (let route; route?.doors !== null; ) {
      const args = ["--from", "Library", ...avoided.flatMap((id) => ["--avoid", id])];
      route = JSON.parse(fewdoors(["route", KEEP, "--to", "Treasury", "--json", ...args]));
      await assertDepths(page, ...args);
      assert.match(await page.innerText("#status"), route.doors ? new RegExp(`^${route.doors} doors`) : /^No route/);
      assert.equal(await page.locator("[data-door].lit").count(), route.via.length);
      assert.equal(await page.locator("[data-room].lit").count(), route.via.length + 1);
      if (route.doors) {
        avoided.push(String(route.via[2].id));
        await page.click(`[data-door="${route.via[2].id}"] .mark`);
      }
    }
    assert.ok(avoided.length > 1);
    await page.click("#reset");
    await assertDepths(page);
  }));

test("it pans and zooms, and a drag is no click", () =>
  withPage({ args: ["draw", KEEP] }, async (page) => {
    const whole = await view(page);
    await room(page, "Courtyard").hover();
    await page.mouse.down();
    await page.mouse.move(300, 300, { steps: 4 });
    await page.mouse.up();
    assert.ok((await view(page))[0] > whole[0]);
    await assertDepths(page);
    await page.mouse.wheel(0, -300);
    await page.waitForFunction((width) => document.querySelector("#map").viewBox.baseVal.width < width, whole[2]);
  }));

test("it works by keyboard", () =>
  withPage({ args: ["draw", KEEP] }, async (page) => {
    const whole = await view(page);
    for (const key of ["Tab", "Tab", "Tab", "Enter", "+", "ArrowDown"]) await page.keyboard.press(key);
    await assertDepths(page, "--from", await page.evaluate(() => document.activeElement.ariaLabel));
    assert.ok((await view(page))[2] < whole[2]);
    await page.locator('[data-door="1"]').press(" ");
    assert.match(await page.innerText("#status"), /1 door locked/);
    await page.keyboard.press("Escape");
    assert.deepEqual(await view(page), whole);
  }));

test("a tap on a finding zooms to it, on a phone", () => {
  const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
  return withPage({ args: ["draw", "examples/leaky-inn.dd2vtt", "--findings"], ...phone }, async (page) => {
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    await page.tap('[data-room="1"]');
    assert.match(await page.innerText("#status"), /^From room 1/);
    const whole = await view(page);
    await page.locator("#findings button").first().tap();
    const [ring, map] = await Promise.all([".findings circle", "#map"].map((it) => page.locator(it).first().boundingBox()));
    assert.ok((await view(page))[2] <= whole[2] / 2 + 1);
    assert.ok(Math.abs(ring.x + ring.width / 2 - map.x - map.width / 2) < 2);
    assert.ok(Math.abs(ring.y + ring.height / 2 - map.y - map.height / 2) < 2);
  });
});

test("a name stays text", () => {
  const name = "</script><img src=x onerror=alert(1)><!--";
  const input = readFileSync(KEEP, "utf8").replace("Library", name).replace("Thornwall", name);
  return withPage({ args: ["draw", "-"], input }, async (page) => {
    await room(page, "Library").click();
    assert.ok((await page.innerText("#status")).includes(name));
    assert.equal(await page.locator("img").count(), 0);
  });
});

test("it switches floors, and its search follows links in their direction", () => {
  const house = "examples/coach-house.json";
  const rooms = (...args) => JSON.parse(fewdoors(["rooms", house, "--format", "json", ...args])).rooms.slice(1);
  return withPage({ args: ["draw", house] }, async (page) => {
    const shape = (name) => page.locator(`[data-room="${rooms().find((room) => room.name === name).id}"]`);
    const assertFrom = async (name) => {
      await shape(name).click({ position: { x: 15, y: 15 } });
      for (const { id, depth } of rooms("--from", name)) {
        assert.equal(await page.textContent(`[data-depth-of="${id}"]`), String(depth));
      }
      await page.click("#reset");
    };
    assert.deepEqual([await shape("Stable").isVisible(), await shape("Hayloft").isVisible()], [true, false]);
    await assertFrom("Stable");
    await page.selectOption("#floor", "Upstairs");
    assert.deepEqual([await shape("Stable").isVisible(), await shape("Hayloft").isVisible()], [false, true]);
    await assertFrom("Hayloft");
  });
});

test("a building's page has the command's depths, through open boundaries and a room on two floors", () =>
  withPage({ args: ["draw", "examples/library.geojson"] }, async (page) => {
    const from = (place) => JSON.parse(fewdoors(["rooms", "examples/library.geojson", "--format", "json", "--from", place]));
    const { start, rooms } = from("Cafe");
    await page.locator(`[data-room="${start}"]`).click();
    const shown = await page.$$eval("[data-depth-of]", (labels) => labels.map((at) => [+at.dataset.depthOf, at.textContent]));
    assert.deepEqual(new Map(shown), new Map(rooms.slice(1).map(({ id, depth }) => [id, String(depth)])));
  }));
