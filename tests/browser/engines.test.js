// The app's main jobs in Firefox and in WebKit, from disk and from a server.
import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { fewdoors, json, scratch, written } from "./command.js";
import { firefox, until, webkit } from "./engines.js";
import { INN, KEEP, zipOf } from "./inputs.js";

const server = createServer((_, response) => response.writeHead(200, { "content-type": "text/html" }).end(readFileSync("dist/fewdoors.html")));
await once(server.listen(0, "127.0.0.1"), "listening");
after(() => server.close().closeAllConnections());
const URLS = { disk: pathToFileURL("dist/fewdoors.html").href, "a server": `http://127.0.0.1:${server.address().port}/` };

for (const launch of [firefox, webkit]) {
  for (const [origin, url] of Object.entries(URLS)) {
    test(`${launch.name}, from ${origin}: it reads maps, routes, mends and downloads`, async (context) => {
      const downloads = mkdtempSync(join(scratch, "downloads-"));
      const page = await launch(downloads);
      context.after(() => page.close());
      const shows = (selector, text) => until(async () => assert.match(await page.evaluate(`document.querySelector("${selector}").textContent`), text) ?? true);
      await page.goto(url);

      await page.choose("#pick-file", [resolve("examples/cellar.txt"), written("keep.zip", zipOf("keep.json", readFileSync(KEEP))), resolve(INN)]);
      await shows("#maps", /^leaky-inn1 error.*cellar.txt.*Thornwall Keepno findings$/);
      await page.click("#maps li:last-child button");
      await shows("h1", /Thornwall/);
      await page.enter("#to", "Treasury");
      await shows("#status", new RegExp(`^${json("route", KEEP, "--to", "Treasury", "--json").doors} doors from outside to Treasury`));

      await page.choose("#pick-file", [resolve(INN)]);
      await shows("h1", /leaky-inn.dd2vtt/);
      await page.click("#findings-tab");
      await page.click("#mend");
      await shows("#repair p", /^Mended 1 finding, with 0 errors left/);
      await page.click("#own-mended-files button");
      const expected = join(scratch, "mended.dd2vtt");
      fewdoors(["fix", INN, "-o", expected]);
      await until(() => readFileSync(join(downloads, "leaky-inn-mended.dd2vtt")).equals(readFileSync(expected)));
    });
  }
}
