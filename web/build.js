// Writes the app as one file: `node web/build.js FOLDER PAGE`, where wasm-bindgen has filled the folder.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const [bindings, output] = process.argv.slice(2);
const root = fileURLToPath(new URL("..", import.meta.url));
/** @type {(path: string) => string} */
const read = (path) => readFileSync(join(root, path), "utf8");

const page = read("web/app.html");
const examples = [...page.matchAll(/data-example="(.+?)"/g)].map(([, name]) => [name, read(`examples/${name}`)]);
/** @type {import("./protocol.js").Parts} */
const parts = {
  worker: readFileSync(join(bindings, "fewdoors_wasm.js"), "utf8") + read("web/worker.js"),
  wasm: gzipSync(readFileSync(join(bindings, "fewdoors_wasm_bg.wasm")), { level: 9 }).toString("base64"),
  examples: Object.fromEntries(examples),
};
/** @type {Record<string, string>} */
const fillings = {
  style: ["src/draw/web/page.css", "src/draw/web/viewer.css", "src/judge/web/player.css", "web/app.css"].map(read).join(""),
  viewer: read("src/draw/web/viewer.html"),
  player: read("src/judge/web/player.html"),
  // With no `<` in it, no text in the data can end its element.
  parts: JSON.stringify(parts).replaceAll("<", "\\u003c"),
  script: buildSync({ absWorkingDir: root, entryPoints: ["web/main.js"], bundle: true, format: "esm", write: false }).outputFiles[0].text,
};
writeFileSync(output, page.replace(/\{\{(\w+)\}\}/g, (_, name) => fillings[name]));
