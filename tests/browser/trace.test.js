import assert from "node:assert/strict";
import { test } from "node:test";
import { fewdoors, withPage } from "./support.js";

const status = (page, side) => page.locator("section p").nth(side).innerText();
const numbers = (text) => text.replaceAll(",", "").match(/-?\d+/g).map(Number);

for (const file of ["examples/bfs-trap.in", "examples/finding-nemo.in"]) {
  test(`stepping to the end of ${file} shows the answers in the table`, () =>
    withPage({ args: ["explain", file] }, async (page) => {
      const { methods } = JSON.parse(fewdoors(["explain", file, "--json"]));
      await page.click("#step");
      assert.equal(await status(page, 1), "1 visit, 0 revisits");
      for (const [index, { method, doors, visits, revisits, wrong }] of methods.entries()) {
        await page.locator("select").nth(index % 2).selectOption(method);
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
    await page.click("#play");
    await page.locator("section p").nth(1).getByText("answer 0").waitFor();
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
    await page.locator("select").first().selectOption("dfs");
    await page.press("#time", "End");
    assert.match(await status(page, 0), /^The trace is cut at 100,000 visits.*answer -?\d+$/);
  }));
