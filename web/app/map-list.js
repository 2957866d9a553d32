// The list of an input's maps, each with its findings; or of its cases, each with its answer.
import { counted, find, html, refill } from "../shared/common.js";
import { Cancelled } from "./library.js";
import { sound } from "./screen.js";
import { entryOf, mendsOf, settingsOf, showing, workOn } from "./state.js";

/** @typedef {import("./state.js").State} State */
/**
 * `counted` is the request that its summary is for.
 * @typedef {{button: HTMLElement, change: HTMLElement, summary: HTMLElement, counted: string}} Item
 */

/** How many more are listed at a time. */
const PAGE = 300;
/** A count that was cancelled may be slow, so it is tried again only once its map is chosen. */
const NOT_COUNTED = "not counted";

export class MapList {
  #more = find("#more-maps", HTMLElement);
  /** @type {Item[]} */
  #items = [];
  /** @type {State | null} */
  #state = null;
  #isCounting = false;

  /** @param {import("./store.js").Store} store */
  constructor(store) {
    this.store = store;
    this.#more.addEventListener("click", () => this.#state && this.#draw(this.#state, this.#items.length + PAGE));
    store.watch(({ state }) => this.#draw(state, Math.max(PAGE, state.index + 1)));
  }

  /** @type {(state: State, least: number) => void} */
  #draw(state, least) {
    const { maps } = state.input.contents;
    const before = this.#state;
    this.#state = state;
    find("#map-list", HTMLElement).hidden = maps.length < 2;
    if (before?.input !== state.input) {
      this.#items = [];
      refill(find("#maps", HTMLElement), []);
      find("#map-list h2", HTMLElement).textContent = counted(maps.length, maps.every(({ format }) => format === "judge") ? "case" : "map");
    }
    if (maps.length < 2) return;
    while (this.#items.length < Math.min(least, maps.length)) this.#add(state, this.#items.length);
    this.#more.hidden = this.#items.length === maps.length;
    this.#items.forEach((item, index) => {
      const { mends, edit } = workOn(state, index);
      item.button.setAttribute("aria-current", String(index === state.index));
      item.change.textContent = edit ? "edited" : mends.length > 0 ? "mended" : "";
      const isDue = item.counted !== requestFor(state, index) || (index === state.index && before?.index !== index && item.summary.textContent === NOT_COUNTED);
      if (isDue) item.summary.textContent = item.counted = "";
    });
    if (before?.input !== state.input || before.index !== state.index) this.#items[state.index].button.scrollIntoView({ block: "nearest", inline: "nearest" });
    this.#countAll();
  }

  /** @type {(state: State, index: number) => void} */
  #add(state, index) {
    const { title, path } = entryOf(state, index);
    const change = html("em", {});
    const summary = html("small", {});
    const button = html("button", { title: path ?? "", onclick: () => this.#choose(index) }, html("span", {}, title), change, summary);
    find("#maps", HTMLElement).append(html("li", {}, button));
    this.#items.push({ button, change, summary, counted: "" });
  }

  /**
   * A route that passes through the map stays in view.
   * @param {number} index
   */
  #choose(index) {
    const legs = sound(this.store.now?.screen.map)?.answer.reply.route?.legs ?? [];
    this.store.move((state) => showing(state, index, legs.some(({ map }) => map === index - entryOf(state).first) ? state.origin : index));
  }

  /** Counts for one map after another, so that other requests need not wait for all. */
  async #countAll() {
    if (this.#isCounting) return;
    this.#isCounting = true;
    for (let index; this.#state && (index = this.#items.findIndex(({ counted }) => !counted)) >= 0; ) {
      const state = this.#state;
      const item = this.#items[index];
      const { text, className } = await this.store.library.call(state.input, "summary", settingsFor(state, index), null).then(summaryWords, failureWords);
      if (this.#items[index] !== item || requestFor(this.#state, index) !== requestFor(state, index)) continue;
      Object.assign(item.summary, { textContent: text, className });
      item.counted = requestFor(state, index);
    }
    this.#isCounting = false;
  }
}

/** @type {(state: State, index: number) => import("./protocol.js").Settings} */
const settingsFor = (state, index) => settingsOf(state, index, mendsOf(state, [index]));

/** @type {(state: State, index: number) => string} */
const requestFor = (state, index) => JSON.stringify(settingsFor(state, index));

/** @type {(summary: import("./protocol.js").Summary) => {text: string, className: string}} */
function summaryWords(summary) {
  if ("doors" in summary) return { text: summary.doors === null ? "no way: -1" : counted(summary.doors, "door"), className: "" };
  const { errors, warnings, hasWalls, isPartial } = summary;
  const parts = [!hasWalls && "no walls", errors > 0 && counted(errors, "error"), warnings > 0 && counted(warnings, "warning"), isPartial && "partly checked"];
  return { text: parts.filter(Boolean).join(", ") || "no findings", className: errors > 0 ? "error" : warnings > 0 ? "warning" : "" };
}

/** @type {(error: unknown) => {text: string, className: string}} */
const failureWords = (error) => (error instanceof Cancelled ? { text: NOT_COUNTED, className: "" } : { text: "unreadable", className: "error" });
