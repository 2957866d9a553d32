// The grid on which a small judge case is edited, with its text beside it. The library makes each change.
import { clamp, counted, find, html, refill, svg } from "../shared/common.js";
import { isEditable, lattice, stateOf, ways } from "./grid-shapes.js";
import { markSaved } from "./keeping.js";
import { sound } from "./screen.js";
import { withWork, workOn } from "./state.js";

/** @typedef {import("../viewer/types.js").Pair} Pair */
/** @typedef {import("./protocol.js").Grid} Grid */

/** @type {Record<string, Pair>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class Editor {
  #board = find("#grid", SVGSVGElement);
  #text = find("#judge-text", HTMLTextAreaElement);
  /**
   * `null` while the text has a fault, or its case is too large.
   * @type {Grid | null}
   */
  #grid = null;
  /**
   * Where the keys are, in half cells: on a cell if both are odd, and on an edge if one is.
   * @type {Pair}
   */
  #cursor = [3, 3];
  /**
   * While the target is dragged, the cell that it was last dragged to.
   * @type {{cell: Pair} | null}
   */
  #drag = null;

  /** @param {import("./store.js").Store} store */
  constructor(store) {
    this.store = store;
    const board = this.#board;
    board.addEventListener("pointerdown", (event) => {
      const { edge, isTarget } = event.target instanceof SVGElement ? event.target.dataset : {};
      if (edge) this.#change({ edge: JSON.parse(edge) });
      if (!isTarget || !this.#grid) return;
      this.#drag = { cell: this.#grid.target };
      board.setPointerCapture(event.pointerId);
    });
    board.addEventListener("pointermove", (event) => this.#follow(event));
    board.addEventListener("lostpointercapture", () => (this.#drag = null));
    board.addEventListener("keydown", (event) => this.#press(event));
    // All that is typed at one go is undone at once.
    let typing = {};
    this.#text.addEventListener("focus", () => (typing = {}));
    this.#text.addEventListener("input", () => {
      const text = this.#text.value;
      store.change("the typing", (state) => withText(state, text), typing);
    });
    find("#copy", HTMLElement).addEventListener("click", () => this.#copy());
    find("#play-edited", HTMLElement).addEventListener("click", () => store.move((state) => ({ ...state, view: "searches-view" })));
    store.watch(({ screen }) => screen.editor && this.#draw(screen.editor));
  }

  async #copy() {
    const button = find("#copy", HTMLElement);
    const state = this.store.now?.state;
    this.#text.select();
    // Where a page may not write to the clipboard, the text is at least selected.
    const isCopied = await navigator.clipboard?.writeText(this.#text.value).then(() => true, () => false);
    if (isCopied && state) markSaved(workOn(state));
    button.textContent = isCopied ? "Copied" : "Press Ctrl+C";
    setTimeout(() => (button.textContent = "Copy"), 1500);
  }

  /** @type {(change: import("./protocol.js").Change, gesture?: object) => void} */
  #change(change, gesture) {
    /** @type {import("./store.js").Update} */
    const update = async (state, { editor }) => {
      if (!editor?.text || editor.grid instanceof Error) return null;
      return withText(state, await this.store.library.call(state.input, "edit", { text: editor.text, change }, "Searching"));
    };
    this.store.change("edge" in change ? "the change to an edge" : "moving the target", update, gesture);
  }

  /** @param {PointerEvent} event */
  #follow(event) {
    if (!this.#drag || !this.#grid) return;
    const { x, y } = new DOMPoint(event.x, event.y).matrixTransform(this.#board.getScreenCTM()?.inverse());
    const [low, high] = this.#grid.corners;
    const target = /** @type {Pair} */ ([x, -y].map((value, axis) => clamp(Math.floor(value), low[axis], high[axis] - 1)));
    if (String(target) !== String(this.#drag.cell)) this.#change({ target }, this.#drag);
    this.#drag.cell = target;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const [step, grid] = [ARROWS[event.key], this.#grid];
    if (!grid || !(step || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    const [[x, y], edge] = [this.#cursor, edgeAt(this.#cursor)];
    if (step) {
      // A corner is neither a cell nor an edge, so it is stepped over.
      const stride = (x + step[0]) % 2 === 0 && (y + step[1]) % 2 === 0 ? 2 : 1;
      const next = /** @type {Pair} */ ([x + stride * step[0], y + stride * step[1]]);
      if (next.every((value, axis) => value > 2 * grid.corners[0][axis] && value < 2 * grid.corners[1][axis])) this.#cursor = next;
      this.#showCursor(grid);
    } else if (!edge) this.#change({ target: [(x - 1) / 2, (y - 1) / 2] });
    else if (isEditable(grid, edge)) this.#change({ edge });
  }

  /** @param {Grid} grid */
  #showCursor(grid) {
    const [[x, y], edge] = [this.#cursor, edgeAt(this.#cursor)];
    find("#grid-cursor", SVGElement).setAttribute("transform", `translate(${x / 2} ${-y / 2})`);
    find("#grid-says", HTMLElement).textContent = edge ? `edge ${edge.join(" ")}: ${stateOf(grid, edge)}` : `cell ${(x - 1) / 2}, ${(y - 1) / 2}`;
  }

  /** @param {NonNullable<import("./screen.js").Screen["editor"]>} editor */
  #draw({ text, grid: outcome }) {
    const grid = sound(outcome);
    // Setting the field moves its caret, even if the text is the same.
    if (this.#text.value !== (text ?? "")) this.#text.value = text ?? "";
    this.#text.disabled = find("#copy", HTMLButtonElement).disabled = text === null;
    find("#text-fault", HTMLElement).textContent = outcome instanceof Error ? outcome.message : "";
    find("#more-cases", HTMLElement).textContent = grid && grid.cases > 1 ? `The text has ${grid.cases} cases. The grid and the other tabs show the first.` : "";
    find(".editor", HTMLElement).classList.toggle("without-grid", !grid);
    if (grid === this.#grid) return;
    this.#grid = grid;
    refill(this.#board, grid ? [...lattice(grid), ...ways(grid), svg("circle", { id: "grid-cursor", r: 0.24 })] : []);
    refill(find("#verdict", HTMLElement), grid ? verdict(grid) : []);
    if (!grid) return;
    const [[left, bottom], [right, top]] = grid.corners;
    this.#board.setAttribute("viewBox", `${left - 0.6} ${-top - 0.2} ${right - left + 0.8} ${top - bottom + 0.8}`);
    this.#showCursor(grid);
  }
}

/**
 * The new case has other rooms and doors, so its route is again from its start to its target, with every door open.
 * @type {(state: import("./state.js").State, text: string) => import("./state.js").State}
 */
const withText = (state, text) => withWork(state, { edit: { text }, question: { ...workOn(state).question, from: null, to: undefined, shut: [] } });

/** @type {(grid: Grid) => HTMLElement[]} */
function verdict({ best, bfs }) {
  const isWrong = bfs?.doors !== best?.doors;
  const words = `Plain BFS says ${bfs?.doors ?? -1}, which is ${isWrong ? "wrong: it took the fewest steps, not the fewest doors" : "right here"}.`;
  return [html("strong", {}, best ? counted(best.doors, "door") : "No way in: -1"), html("span", { className: isWrong ? "wrong" : "" }, words)];
}

/** @type {(cursor: Pair) => import("./protocol.js").Edge | null} */
const edgeAt = ([x, y]) => (x % 2 && y % 2 ? null : [Math.floor(x / 2), Math.floor(y / 2), x % 2 ? 0 : 1]);
