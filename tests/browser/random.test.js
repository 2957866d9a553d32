// Random actions in the app, beside a model that knows only the command. `SEED` picks other actions.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fewdoors, json, run, scratch, written } from "./command.js";
import { file, leakyScene, pack } from "./inputs.js";
import { SIZES, assertDepths, choose, click, download, open, pick, press, rested, status, summaries, tab, texts, type, withApp } from "./support.js";

const ACTIONS = 200;
const SCENES = [leakyScene("Inn", [5, 30, 5, 8, 40, 3]), leakyScene("Crypt", [0, 6, 25, 4, 35, 9])];
const CASES = ["2 1\n1 1 0 1\n1 1 1 1\n1 1 0\n1.5 1.5\n", "4 0\n2 2 0 1\n2 3 0 1\n2 2 1 1\n3 2 1 1\n2.5 2.5\n"];

/** Gives whole numbers below a limit. */
function generator(seed) {
  return (limit) => Math.floor(((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32) * limit);
}

/** What the app should hold: the text of each map, what is asked of it, and the states to go back to. */
class Model {
  now = { index: 0, radius: null, maps: [...SCENES.map((scene) => JSON.stringify(scene)), ...CASES.map((text) => `${text}-1 -1\n`)].map((text) => ({ text, flags: {} })) };
  undo = [];
  redo = [];

  get map() {
    return this.now.maps[this.now.index];
  }

  get isCase() {
    return this.now.index >= SCENES.length;
  }

  get path() {
    return written("model", this.map.text);
  }

  flags(...names) {
    return names.flatMap((name) => (this.map.flags[name] ? [`--${name}`, this.map.flags[name]] : []));
  }

  change(update = () => {}) {
    this.undo.push(structuredClone(this.now));
    this.redo = [];
    update();
  }

  step(from, to) {
    if (from.length === 0) return;
    to.push(this.now);
    this.now = from.pop();
  }
}

function actionsOn(page, model, random) {
  const other = (values, own) => values.filter((value) => value !== own)[random(values.length - 1)];
  async function set(field, value) {
    await tab(page, "Route");
    await type(page, field, value);
    model.change(() => (model.map.flags[field] = value));
  }
  const point = () => `${110 + 400 * random(6) + random(380)},${160 + random(330)}`;
  const anywhere = {
    choose: () => choose(page, (model.now.index = random(4))),
    undo: () => press(page, "Control+z").then(() => model.step(model.undo, model.redo)),
    redo: () => press(page, "Control+Shift+z").then(() => model.step(model.redo, model.undo)),
    badFile: () => open(page, file("bad.json", '{"walls": [{"c": [1]}]}')),
  };
  const onScenes = {
    gap: () => set("gap", other(["2", "10", "20", "45"], model.map.flags.gap)),
    from: () => set("from", point()),
    to: () => set("to", point()),
    async kind() {
      await tab(page, "Route");
      await click(page, "#kinds [value=plain]");
      model.change(() => (model.map.flags.avoid = model.map.flags.avoid ? null : "plain"));
    },
    async radius() {
      const radius = other(["1", "2", "3"], model.now.radius);
      await tab(page, "Rooms");
      await type(page, "radius", radius);
      model.change(() => (model.now.radius = radius));
    },
    async mend() {
      await tab(page, "Findings");
      const boxes = await page.locator("#finding-list input").all();
      if (boxes.length === 0) return;
      const number = await boxes[random(boxes.length)].inputValue();
      for (const box of boxes) {
        if ((await box.isChecked()) === ((await box.inputValue()) === number)) continue;
        await box.click();
        await rested(page);
        model.change();
      }
      await click(page, "#mend");
      fewdoors(["fix", model.path, "--only", number, ...model.flags("gap"), "-o", join(scratch, "fixed")]);
      const text = readFileSync(join(scratch, "fixed"), "utf8");
      if (text !== model.map.text) model.change(() => (model.map.text = text));
    },
  };
  const onCases = {
    async edge() {
      await tab(page, "Edit");
      if (await page.isHidden("#grid")) return;
      await pick(page, `[data-edge="[${1 + random(3)},${1 + random(3)},${random(2)}]"]`);
      const text = await page.inputValue("#judge-text");
      assert.notEqual(text, model.map.text);
      model.change(() => (model.map.text = text));
    },
    async type() {
      const text = other([...CASES, CASES.join(""), "1 0\n1 l 0 1\n"], model.map.text);
      await tab(page, "Edit");
      await page.fill("#judge-text", text);
      await rested(page);
      model.change(() => (model.map.text = text));
    },
  };
  return () => Object.entries({ ...anywhere, ...(model.isCase ? onCases : onScenes) });
}

/** Each looks at one tab. */
const SCENE_CHECKS = [
  async (page, model) => {
    await tab(page, "Route");
    const flags = model.flags("gap", "from", "avoid");
    await assertDepths(page, model.path, ...flags);
    if (!model.map.flags.to) return assert.match(await status(page), /^From/);
    const { doors, distance } = json("route", model.path, "--json", ...flags, ...model.flags("to"));
    assert.match(await status(page), doors === null ? /^No route/ : new RegExp(`^${doors} doors? .* ${+distance.toFixed(2)} pixels`));
  },
  async (page, model) => {
    await tab(page, "Findings");
    assert.deepEqual(await texts(page, "#finding-list small"), json("check", model.path, "--json", ...model.flags("gap")).findings.map(({ message }) => message));
  },
  async (page, model) => {
    await tab(page, "Rooms");
    const { rooms } = json("rooms", model.path, "--measures", "--format", "json", ...model.flags("gap", "from", "avoid"), ...(model.now.radius ? ["--radius", model.now.radius] : []));
    for (const column of ["depth", "total_depth"]) assert.deepEqual(await texts(page, `#rooms td.${column}`), rooms.map((room) => String(room[column] ?? "–")));
  },
];

const CASE_CHECKS = [
  async (page, model) => {
    await tab(page, "Answer");
    const { stdout, status: exit } = run([], { input: model.map.text });
    if (exit !== 0) return assert.deepEqual([await page.isVisible("#fault"), await page.isVisible("#status")], [true, false]);
    const [doors] = stdout.split("\n");
    assert.equal(await page.innerText("#judged b"), doors);
    assert.match(await status(page), doors === "-1" ? /^No route/ : new RegExp(`^${doors} door`));
  },
  async (page, model) => {
    await tab(page, "Searches");
    const { stdout } = run(["explain", "-", "--json"], { input: model.map.text });
    assert.deepEqual(await texts(page, "#totals td:nth-child(3):visible"), stdout ? JSON.parse(stdout).methods.map(({ visits }) => String(visits)) : []);
  },
];

/** Every edit and every mend is still there, and the list counts what the command does. */
async function assertNothingLost(page, model) {
  const { index, maps } = model.now;
  for (const [own, { text }] of maps.entries()) {
    if (own < SCENES.length) continue;
    await choose(page, own);
    await tab(page, "Edit");
    assert.equal(await page.inputValue("#judge-text"), text);
  }
  const scenes = maps.slice(0, SCENES.length);
  const counts = scenes.map(({ text, flags }) => json("check", written("model", text), "--json", "--gap", flags.gap ?? "15").findings.length);
  assert.deepEqual((await summaries(page)).slice(0, SCENES.length).map((words) => (words.match(/\d+/g) ?? []).reduce((sum, count) => sum + Number(count), 0)), counts);
  await choose(page, 0);
  await tab(page, "Download");
  const isMended = await page.isVisible("#mended-files button");
  assert.equal(isMended ? String((await download(page, "#mended-files button")).bytes) : pack(...SCENES), scenes.map(({ text }) => `${text}\n`).join(""));
  await choose(page, index);
}

test(`${ACTIONS} random actions lose no edit and no mend, and every number is the command's`, () =>
  withApp(SIZES.desktop, async (page) => {
    const random = generator(Number(process.env.SEED ?? 2049));
    const model = new Model();
    const actions = actionsOn(page, model, random);
    const taken = [];
    await open(page, [file("scenes.db", pack(...SCENES)), file("cases.in", CASES.join(""))]);
    try {
      while (taken.length < ACTIONS) {
        const [name, act] = actions()[random(actions().length)];
        taken.push(name);
        await act();
        const checks = model.isCase ? CASE_CHECKS : SCENE_CHECKS;
        await checks[random(checks.length)](page, model);
        if (taken.length % 20 === 0) await assertNothingLost(page, model);
      }
    } catch (error) {
      throw new Error(`${error.message}\nafter ${taken.join(", ")}\non ${model.map.text}`, { cause: error });
    }
    assert.equal(new Set(taken).size, 12);
  }));
