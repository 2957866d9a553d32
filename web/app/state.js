// The app's one state, and what follows from it. A state is never changed; each change makes a new one.

/** @typedef {import("./protocol.js").Question} Question */
/** @typedef {import("./protocol.js").Settings} Settings */
/** @typedef {import("./protocol.js").Parcel & {contents: import("./protocol.js").Contents}} Input Files that have been read with some options. */
/** @typedef {import("./protocol.js").Fix & {finding: import("../viewer/types.js").Finding}} Done */

/**
 * All that the user has done to one map.
 * @typedef {object} Work
 * @property {import("./protocol.js").Trial} trial
 * @property {Question} question
 * @property {(import("./protocol.js").Mend & {done: Done[]})[]} mends
 * @property {Record<string, boolean>} ticks the findings that were ticked or unticked, by kind and place
 * @property {{text: string} | null} edit the new text of a case
 */

/**
 * @typedef {object} State
 * @property {Input} input
 * @property {Record<number, Work>} works by index
 * @property {import("./protocol.js").Study} study
 * @property {number} index the map that is shown
 * @property {number} origin the map whose question is shown. It differs while a route is followed into another scene.
 * @property {string} view the id of the tab that is shown
 * @property {string} panel the same, for the tabs beside the map
 */

/** @type {Work} */
const NO_WORK = {
  trial: { gap: null, stairs: [] },
  question: { from: null, toMap: null, shut: [], kinds: [], by: "doors", minWidth: null, stairLength: null },
  mends: [],
  ticks: {},
  edit: null,
};

/** @type {(input: Input) => State} */
export function firstState(input) {
  const { start } = input.contents;
  const study = { analysis: { choice: false, radius: null, no_outside: false }, exits: false, shade: null };
  return { input, works: {}, study, index: start, origin: start, view: "map-view", panel: "route" };
}

/** @type {(state: State, index?: number) => import("./protocol.js").Entry} */
export const entryOf = (state, index = state.index) => state.input.contents.maps[index];

/** @type {(state: State) => boolean} */
export const isCase = (state) => entryOf(state).format === "judge";

/**
 * The indices of the scenes that the shown map may have links to, its own among them.
 * @type {(state: State) => number[]}
 */
export function scenesOf(state) {
  const own = entryOf(state);
  if (own.format !== "foundry") return [];
  return state.input.contents.maps.flatMap(({ first, format }, index) => (first === own.first && format === "foundry" ? [index] : []));
}

/**
 * The ids of the tabs that the shown map has.
 * @type {(state: State) => string[]}
 */
export const viewsOf = (state) => ["map-view", ...(isCase(state) ? ["searches-view", "edit-view"] : scenesOf(state).length > 1 ? ["graph-view"] : [])];

/** @type {(state: State, index: number, origin?: number) => State} */
export function showing(state, index, origin = index) {
  const next = { ...state, index, origin };
  return viewsOf(next).includes(state.view) ? next : { ...next, view: "map-view" };
}

/** @type {(state: State, index?: number) => Work} */
export const workOn = (state, index = state.index) => state.works[index] ?? NO_WORK;

/** @type {(state: State, change: Partial<Work>, index?: number) => State} */
export const withWork = (state, change, index = state.index) => ({ ...state, works: { ...state.works, [index]: { ...workOn(state, index), ...change } } });

/**
 * Findings and measures are always of one map by itself.
 * @type {(state: State) => boolean}
 */
const isAlone = ({ panel }) => panel === "findings" || panel === "rooms";

/** @type {(state: State) => number} */
export const originOf = (state) => (isAlone(state) ? state.index : state.origin);

/**
 * The question that the screen answers.
 * @type {(state: State) => Question}
 */
export function questionOf(state) {
  const { question } = workOn(state, originOf(state));
  return isAlone(state) && question.toMap !== null ? { ...question, to: null, toMap: null } : question;
}

/** @type {(state: State, change: Partial<Question>) => State} */
export function withQuestion(state, change) {
  const origin = originOf(state);
  return withWork({ ...state, origin }, { question: { ...workOn(state, origin).question, ...change } }, origin);
}

/** @type {(state: State, change: Partial<import("./protocol.js").Trial>) => State} */
export const withTrial = (state, change) => withWork(state, { trial: { ...workOn(state, originOf(state)).trial, ...change } }, originOf(state));

/**
 * Sets one end of the route, or both. A start in another scene takes the rest of the question there.
 * @type {(state: State, ends: Partial<import("../viewer/types.js").Ends>) => State}
 */
export function withEnds(state, { from, to }) {
  const { first } = entryOf(state);
  const before = questionOf(state);
  const oldStart = originOf(state) - first;
  const start = from ? (from.map ?? state.index - first) : oldStart;
  const goal = to ? (to.map ?? state.index - first) : (before.toMap ?? oldStart);
  const end = to === undefined ? before.to : to && placeOf(to);
  // A route within one scene may leave it only if that was asked for.
  const toMap = (end && goal !== start) || (before.toMap === start && start === oldStart) ? goal : null;
  const { shut } = workOn(state, first + start).question;
  const question = { ...before, from: from ? placeOf(from) : before.from, to: end, toMap, shut };
  return withWork({ ...state, origin: first + start }, { question }, first + start);
}

/** @type {(spot: import("./protocol.js").Place) => import("./protocol.js").Place} */
export const placeOf = ({ floor, point }) => ({ floor, point });

/** @type {(state: State, indices?: number[]) => import("./protocol.js").Mends} */
export function mendsOf(state, indices = Object.keys(state.works).map(Number)) {
  const mended = indices.filter((index) => workOn(state, index).mends.length > 0);
  return Object.fromEntries(mended.map((index) => [index, workOn(state, index).mends.map(({ trial, numbers }) => ({ trial, numbers }))]));
}

/**
 * A map as the user has changed it, with the mends of the others, through which a route may pass.
 * @type {(state: State, index: number, mends?: import("./protocol.js").Mends) => Settings}
 */
export function settingsOf(state, index, mends = mendsOf(state)) {
  const { trial, edit } = workOn(state, index);
  return { index, trial, text: edit?.text ?? null, mends };
}

/**
 * The map that is drawn. On a route from another scene, it has that scene's gap and no added stairs, as the library's search has it.
 * @type {(state: State) => Settings}
 */
export function shownSettings(state) {
  const settings = settingsOf(state, state.index);
  return originOf(state) === state.index ? settings : { ...settings, trial: { gap: workOn(state, state.origin).trial.gap, stairs: [] } };
}
