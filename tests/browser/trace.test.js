import assert from "node:assert/strict";
import { test } from "node:test";
import { fewdoors } from "./command.js";
import { withPage } from "./support.js";

const status = (page, side) => page.locator("section [role=status]").nth(side).innerText();
const numbers = (text) => text.replaceAll(",", "").match(/-?\d+/g).map(Number);

for (const file of ["examples/bfs-trap.in", "examples/finding-nemo.in"]) {
  test(`stepping to the end of ${file} shows the answers in the table`, () =>
    withPage({ args: ["explain", file] }, async (page) => {
      const { methods } = JSON.parse(fewdoors(["explain", file, "--json"]));
      await page.click("#step");
      assert.equal(await status(page, 1), "1 visit, 0 revisits");
      for (const [index, { method, doors, visits, revisits, wrong }] of methods.entries()) {
        await page.locator("section select").nth(index % 2).selectOption(method);
        await page.press("#time", "End");
        await page.click("#back");
        await page.click("#step");
        assert.deepEqual(numbers(await status(page, index % 2)), [visits, revisits, doors]);
        assert.equal((await status(page, index % 2)).includes("wrong"), wrong);
        assert.deepEqual(numbers(await page.locator("tr").nth(index + 1).innerText()), [doors, visits, revisits]);
      }
    }));
}

test("it plays to the end, and marks revisits in red", () =>
  withPage({ args: ["explain", "examples/bfs-trap.in"] }, async (page) => {
    await page.selectOption("#speed", "30");
    await page.click("#play");
    await page.locator("section [role=status]").nth(1).getByText("answer 0").waitFor();
    const hasRed = await page.$$eval("canvas", (canvases) =>
      canvases.map((canvas) => {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        return new Uint32Array(data.buffer).includes(0xff1d00c4);
      }),
    );
    assert.deepEqual(hasRed, [false, true]);
  }));

test("a long trace says that it is cut", () =>
  withPage({ args: ["explain", "-"], input: fewdoors(["gen", "lattice", "--size", "70"]) }, async (page) => {
    await page.locator("section select").first().selectOption("dfs");
    await page.press("#time", "End");
    assert.match(await status(page, 0), /^The trace is cut at 100,000 visits.*answer -?\d+$/);
  }));

test("it shows what waits, in the order in which it will be taken", () =>
  withPage({ args: ["explain", "examples/bfs-trap.in"] }, async (page) => {
    const waiting = () => page.locator("section").first().locator("li").allInnerTexts();
    const afterOneVisit = {
      bfs: ["Queue", "1,0 1", "2,1 0", "1,2 0"],
      dfs: ["Stack", "1,0 1", "2,1 0", "1,2 0"],
      deque: ["Deque", "1,2 0", "2,1 0", "1,0 1"],
    };
    assert.deepEqual(await waiting(), ["1,1 0"]);
    await page.click("#step");
    for (const [method, [container, ...cells]] of Object.entries(afterOneVisit)) {
      await page.locator("section select").first().selectOption(method);
      assert.deepEqual(await waiting(), cells);
      assert.match(await page.locator(".waiting").first().innerText(), new RegExp(`^${container}.*: 3 waiting$`));
    }
    // Two visits later, walking round has beaten the label that the door led to.
    await page.locator("section select").first().selectOption("queue");
    await page.click("#step");
    await page.click("#step");
    assert.deepEqual(await page.locator("section").first().locator(".beaten").allInnerTexts(), ["2,0 1"]);
  }));

test("it names its case, zooms, and plays at the speed that is chosen", () =>
  withPage({ args: ["explain", "-", "--select", "2"], input: fewdoors(["gen", "lattice", "--size", "30", "--cases", "3"]) }, async (page) => {
    assert.equal(await page.innerText("h1"), "Five searches on case 2 of 3");
    const picture = () => page.$eval("canvas", (canvas) => canvas.toDataURL());
    const whole = await picture();
    await page.click("#closer");
    assert.notEqual(await picture(), whole);
    await page.click("#farther");
    assert.equal(await picture(), whole);

    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    await page.selectOption("#speed", "100");
    await page.click("#play");
    await page.clock.runFor(2000);
    assert.ok(Math.abs(numbers(await status(page, 0))[0] - 200) < 10);
  }));

test("the page of a full lattice is under 3 MB", () =>
  withPage({ args: ["explain", "-"], input: fewdoors(["gen", "lattice"]) }, async (page) => {
    assert.ok((await page.content()).length < 3e6);
    await page.press("#time", "End");
    assert.match(await status(page, 1), /answer \d+$/);
  }));

test("each board has the x and the y of its cells along its sides", () =>
  withPage({ args: ["explain", "examples/bfs-trap.in"] }, async (page) => {
    const board = page.locator(".board").first();
    const { x, y, width, height } = await board.locator("canvas").boundingBox();
    for (const axis of ["x", "y"]) assert.deepEqual(await board.locator(`.${axis} span`).allTextContents(), ["-1", "0", "1", "2"]);
    const [first, lowest] = await Promise.all(["x", "y"].map((axis) => board.locator(`.${axis} span`).first().boundingBox()));
    assert.ok(Math.abs(first.x + first.width / 2 - (x + width / 8)) < 2 && Math.abs(lowest.y + lowest.height / 2 - (y + (7 * height) / 8)) < 2);
  }));

test("at first, the shorter search plays for some seconds", () =>
  withPage({ args: ["explain", "-"], input: fewdoors(["gen", "lattice", "--size", "30"]) }, async (page) => {
    await page.press("#time", "End");
    const shorter = Math.min(numbers(await status(page, 0))[0], numbers(await status(page, 1))[0]);
    const seconds = shorter / (await page.inputValue("#speed"));
    assert.ok(seconds >= 5 && seconds < 50, String(seconds));
  }));
