// Asks the library for all that a state shows. Only the tabs that are open cost any work.
import { messageOf } from "../shared/common.js";
import { Cancelled } from "./library.js";
import { entryOf, isCase, mendsOf, originOf, questionOf, settingsOf, shownSettings, workOn } from "./state.js";

/** @typedef {import("./protocol.js").Calls} Calls */
/** @typedef {import("./state.js").State} State */

/**
 * @typedef {object} MapScreen
 * @property {import("./protocol.js").Shown} shown
 * @property {import("./protocol.js").Question} question as it was asked
 * @property {Calls["answer"][1]} answer
 * @property {Calls["table"][1] | Error | null} table
 */

/**
 * A part that is not in view is left out. One that the library cannot give is its error.
 * @typedef {object} Screen
 * @property {MapScreen | Error} [map]
 * @property {import("./protocol.js").Summary | Error} [judged]
 * @property {import("./protocol.js").MendedFile[]} [mendedFiles]
 * @property {Calls["searches"][1] | Error} [searches]
 * @property {{text: string | null, grid: import("./protocol.js").Grid | Error}} [editor]
 * @property {string | Error} [graph]
 */

export class Screens {
  /**
   * The last request of each name, with its reply. A reply that is the same object need not be drawn again.
   * @type {Map<string, {request: string, reply: unknown}>}
   */
  #last = new Map();

  /** @param {import("./library.js").Library} library */
  constructor(library) {
    this.library = library;
  }

  /**
   * @template {keyof Calls} Name
   * @param {State} state
   * @param {Name} name
   * @param {Calls[Name][0]} body
   * @param {string} label
   * @returns {Promise<Calls[Name][1]>}
   */
  async #ask({ input }, name, body, label) {
    const request = JSON.stringify([input.key, body]);
    if (this.#last.get(name)?.request !== request) this.#last.set(name, { request, reply: await this.library.call(input, name, body, label) });
    return /** @type {Calls[Name][1]} */ (this.#last.get(name)?.reply);
  }

  /** @type {(state: State) => Promise<Screen>} */
  async of(state) {
    const { view, index } = state;
    if (view === "edit-view") return { editor: await this.#editor(state) };
    if (view === "graph-view") return { graph: await orError(this.#ask(state, "graph", entryOf(state).first, "Drawing")) };
    if (view === "searches-view") return { searches: await orError(this.#ask(state, "searches", settingsOf(state, index), "Searching")) };
    const map = await orError(this.#map(state));
    if (isCase(state)) return { map, judged: await orError(this.#ask(state, "summary", settingsOf(state, index), "Solving")) };
    const mends = mendsOf(state);
    return { map, mendedFiles: Object.keys(mends).length > 0 ? await this.#ask(state, "mendedFiles", mends, "Mending") : [] };
  }

  /** @type {(state: State) => Promise<MapScreen>} */
  async #map(state) {
    const { study, panel, index } = state;
    const shown = await this.#ask(state, "show", shownSettings(state), "Finding the rooms");
    const map = settingsOf(state, originOf(state));
    const { to = shown.target, ...rest } = questionOf(state);
    const question = { ...rest, to };
    const answer = await this.#ask(state, "answer", { map, question, shown: map.index === index ? null : index - entryOf(state).first }, "Searching");
    const isShaded = study.shade !== null && question.toMap === null && map.index === index;
    if (panel !== "rooms" && !isShaded) return { shown, question, answer, table: null };
    // The table is the same for any destination and any shading.
    const request = { map, question: { ...question, to: null, by: /** @type {const} */ ("doors") }, study: { ...study, shade: null } };
    return { shown, question, answer, table: await orError(this.#ask(state, "table", request, "Measuring")) };
  }

  /** @type {(state: State) => Promise<Screen["editor"]>} */
  async #editor(state) {
    const text = workOn(state).edit?.text ?? (await this.#ask(state, "case", state.index, "Reading"));
    if (!text?.trim()) return { text, grid: new Error(text === null ? "this case is too large to edit" : "the text is empty") };
    return { text, grid: await orError(this.#ask(state, "grid", text, "Searching")) };
  }
}

/**
 * Work that is cancelled fails as a whole.
 * @type {<T>(work: Promise<T>) => Promise<T | Error>}
 */
const orError = (work) => work.catch((error) => (error instanceof Cancelled ? Promise.reject(error) : new Error(messageOf(error))));

/**
 * A part of a screen, if it is there and is no error.
 * @type {<T>(part: T | Error | null | undefined) => T | null}
 */
export const sound = (part) => (part instanceof Error ? null : (part ?? null));
