// Runs the release build, or the command in $FEWDOORS, and has a folder for what tests write.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";

export const scratch = mkdtempSync(join(tmpdir(), "fewdoors-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** Writes a file there, and gives its path. */
export function written(name, content) {
  writeFileSync(join(scratch, name), content);
  return join(scratch, name);
}

export function onPath(...names) {
  const found = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name))).find(existsSync);
  assert.ok(found, `${names[0]} is not installed`);
  return found;
}

export const run = (args, options) => spawnSync(process.env.FEWDOORS ?? `${process.cwd()}/target/release/fewdoors`, args, { encoding: "utf8", maxBuffer: 1 << 26, ...options });

export function fewdoors(args, input = "") {
  const { stdout, stderr, status } = run(args, { input });
  assert.ok(status === 0 || status === 1, stderr);
  return stdout;
}

export const json = (...args) => JSON.parse(fewdoors(args));
