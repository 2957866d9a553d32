// The controls that change how a route is chosen, or try a change on the map.
import { find, html, refill } from "../shared/common.js";
import { fill } from "../shared/fields.js";
import { sound } from "./screen.js";
import { entryOf, originOf, placeOf, questionOf, scenesOf, showing, withQuestion, withTrial, workOn } from "./state.js";

/** @typedef {import("./state.js").State} State */

/**
 * @param {import("./store.js").Store} store
 * @param {import("../viewer/viewer.js").Viewer} viewer
 */
export function whatIf(store, viewer) {
  find(".ends", HTMLElement).after(find("#scene-choice", HTMLElement));
  onNumber(store, "#gap", "the new gap", (state, gap) => withTrial(state, { gap }));
  onNumber(store, "#min-width", "the least width", (state, minWidth) => withQuestion(state, { minWidth }));
  onNumber(store, "#stair-length", "the length of stairs", (state, stairLength) => withQuestion(state, { stairLength }));
  const by = find("#by", HTMLSelectElement);
  by.addEventListener("change", () => {
    const change = { by: /** @type {"doors" | "distance"} */ (by.value) };
    store.change("the kind of route", (state) => withQuestion(state, change));
  });
  find("#kinds", HTMLElement).addEventListener("change", ({ target }) => {
    const { value, checked } = /** @type {HTMLInputElement} */ (target);
    store.change(`the change to every “${value}”`, (state) => {
      const others = questionOf(state).kinds.filter((kind) => kind !== value);
      return withQuestion(state, { kinds: checked ? [...others, value] : others });
    });
  });
  find("#join", HTMLElement).addEventListener("click", () => store.change("the new stairs", joined));
  find("#unjoin", HTMLElement).addEventListener("click", () => store.change("removing the stairs", (state) => withTrial(state, { stairs: [] })));
  const scene = find("#to-map", HTMLSelectElement);
  scene.addEventListener("change", async () => {
    const toMap = scene.value ? Number(scene.value) : null;
    await store.change("the scene to go to", (state) => aimedAt(state, toMap));
    viewer.awaitPick("to");
  });
  store.watch(({ state, screen }) => {
    const map = sound(screen.map);
    if (map) draw(state, map);
  });
}

/**
 * An empty field gives `null`.
 * @type {(store: import("./store.js").Store, id: string, name: string, update: (state: State, value: number | null) => State) => void}
 */
export function onNumber(store, id, name, update) {
  const field = find(id, HTMLInputElement);
  field.addEventListener("change", () => {
    const value = field.value ? field.valueAsNumber : null;
    const fault = field.validity.valid ? null : `${find("span", HTMLElement, field.labels?.[0]).textContent}: ${field.validationMessage}`;
    store.change(name, (state) => (fault ? Promise.reject(new Error(fault)) : update(state, value)));
  });
}

/** @type {import("./store.js").Update} */
function joined(state, screen) {
  const answer = sound(screen.map)?.answer.reply;
  if (!answer?.to) return null;
  /** @type {import("./protocol.js").Trial["stairs"][0]} */
  const pair = [placeOf(answer.from), placeOf(answer.to)];
  const others = workOn(state).trial.stairs.filter((other) => JSON.stringify(other) !== JSON.stringify(pair));
  return withTrial(state, { stairs: [...others, pair] });
}

/**
 * Shows the scene that the destination is to be picked in. If the route already ends in that scene, it keeps its destination.
 * @type {(state: State, toMap: number | null) => State}
 */
function aimedAt(state, toMap) {
  const { first } = entryOf(state);
  const origin = originOf(state);
  const before = questionOf(state);
  const goal = toMap ?? origin - first;
  const to = goal === (before.toMap ?? origin - first) ? before.to : null;
  return showing(withQuestion(state, { to, toMap }), first + goal, origin);
}

/** @type {(state: State, map: import("./screen.js").MapScreen) => void} */
function draw(state, { shown, question }) {
  const origin = originOf(state);
  const { trial } = workOn(state, origin);
  const isOwn = origin === state.index;
  fill(find("#gap", HTMLInputElement), trial.gap ?? Number(shown.gap.toPrecision(6)));
  find("#gap-unit", HTMLElement).textContent = shown.drawing.unit + (question.toMap === null ? "" : ", in each scene of the route");
  fill(find("#min-width", HTMLInputElement), question.minWidth);
  fill(find("#stair-length", HTMLInputElement), question.stairLength);
  for (const unit of document.querySelectorAll("#what-if .unit")) unit.textContent = isOwn ? (shown.unit ?? "") : "";
  find("#stairs-row", HTMLElement).hidden = !shown.kinds.includes("stairs") && question.stairLength === null;
  find("#by", HTMLSelectElement).value = question.by;
  find("#join", HTMLButtonElement).disabled = !question.to || !isOwn || question.toMap !== null;
  find("#unjoin", HTMLElement).hidden = trial.stairs.length === 0;

  // A route between scenes may meet any kind.
  const kinds = [...new Set([...(question.toMap === null ? shown.kinds : Object.keys(shown.drawing.shapes)), ...question.kinds])].sort();
  refillIfNew(find("#kinds", HTMLElement), String(kinds), () => kinds.map((value) => html("label", { className: "chip" }, html("input", { type: "checkbox", value }), value)));
  for (const box of find("#kinds", HTMLElement).querySelectorAll("input")) box.checked = question.kinds.includes(box.value);

  const { first } = entryOf(state);
  const scenes = scenesOf(state);
  const menu = find("#to-map", HTMLSelectElement);
  find("#scene-choice", HTMLElement).hidden = scenes.length < 2;
  refillIfNew(menu, `${state.input.key} ${origin}`, () => [
    new Option("the start’s scene only", ""),
    ...scenes.map((index) => new Option(entryOf(state, index).title + (index === origin ? ", by way of any scene" : ""), String(index - first))),
  ]);
  menu.value = String(question.toMap ?? "");
}

/**
 * Controls that are made anew lose the focus, so they are made only when their `key` changes.
 * @type {(parent: HTMLElement, key: string, make: () => Node[]) => void}
 */
function refillIfNew(parent, key, make) {
  if (parent.dataset.key !== key) refill(parent, make());
  parent.dataset.key = key;
}
