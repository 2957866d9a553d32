// The maps that the tests open.
import { readFileSync } from "node:fs";
import { crc32 } from "node:zlib";

export const [KEEP, INN, HOUSE, CLINIC, LIBRARY, SMUGGLERS, NEMO] = [
  "keep.json",
  "leaky-inn.dd2vtt",
  "coach-house.json",
  "clinic.geojson",
  "library.geojson",
  "smugglers.json",
  "finding-nemo.in",
].map((name) => `examples/${name}`);

/** A file that is only in memory. */
export const file = (name, content) => ({ name, mimeType: "", buffer: Buffer.from(content) });

/** A zip of one file, stored as it is. */
export function zipOf(name, bytes) {
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const facts = Buffer.concat([Buffer.from([20, 0, 0, 0, 0, 0, 0, 0, 33, 0]), words(crc32(bytes), bytes.length, bytes.length, name.length)]);
  const body = Buffer.concat([words(0x04034b50), facts, Buffer.from(name), bytes]);
  const index = Buffer.concat([words(0x02014b50), Buffer.from([20, 0]), facts, Buffer.alloc(14), Buffer.from(name)]);
  return Buffer.concat([body, index, words(0x06054b50, 0, 0x10001, index.length, body.length), Buffer.alloc(2)]);
}

/** A scene of a row of rooms, each with a door to the next. The top left corner of each is open by one of the `gaps`. */
export function leakyScene(name, gaps) {
  const right = 100 + 400 * gaps.length;
  const walls = [{ c: [right, 100, right, 500] }];
  gaps.forEach((gap, room) => {
    const x = 100 + 400 * room;
    walls.push({ c: [x, 100, x + 400, 100] }, { c: [x, 500, x + 400, 500] });
    walls.push({ c: [x, 100 + gap, x, 250] }, { c: [x, 250, x, 350], door: 1 }, { c: [x, 350, x, 500] });
  });
  return { _id: name.padEnd(16, "0"), name, width: right + 100, height: 600, padding: 0, grid: { size: 100 }, walls: walls.map((wall, index) => ({ _id: `wall${index}`, ...wall })) };
}

/** A pack in Foundry's older form, with a scene on each line. */
export const pack = (...scenes) => scenes.map((scene) => `${JSON.stringify(scene)}\n`).join("");

/** The coach house, with two rooms named `Hall` and one named `hall`. */
export const namesakes = () => readFileSync(HOUSE, "utf8").replace(/"(Stable|Hayloft)"/g, '"Hall"').replace('"Strongroom"', '"hall"');
