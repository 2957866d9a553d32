// Runs the app's library with no browser, for `test_front_ends.py`. It takes the path of the one file
// that is picked, and answers each line of JSON on standard input with a line of JSON.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { runInThisContext } from "node:vm";

const BINDINGS = "target/wasm/bindings/fewdoors_wasm";
const path = process.argv[2];
const picked = readFileSync(path);
const files = [{ number: 0, path, size: picked.length }];
const source = JSON.stringify({ name: path, files, kind: "file", options: {}, layers: [] });
Object.assign(globalThis, {
  readPart: (_file, offset, buffer) => buffer.set(picked.subarray(offset, offset + buffer.length)),
  lacksFiles: () => false,
  reportProgress() {},
});
const library = runInThisContext(`${readFileSync(`${BINDINGS}.js`)}; wasm_bindgen`);
library.initSync({ module: readFileSync(`${BINDINGS}_bg.wasm`) });
const session = new library.Session();

for await (const request of createInterface({ input: process.stdin })) {
  try {
    console.log(JSON.stringify({ reply: new TextDecoder().decode(session.reply(0, source, request)) }));
  } catch (error) {
    console.log(JSON.stringify({ error: String(error) }));
  }
}
