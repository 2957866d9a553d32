// The player of searches: two boards, what waits in each, and the controls.
import { clamp, counted, darkTheme, find, html } from "../shared/common.js";
import { paint, sizeOf, spotOf, ticks } from "./board.js";
import { replay } from "./replay.js";

/** @typedef {import("./replay.js").Trace} Played */
/** @typedef {import("./replay.js").Moment} Now */

/** How many of those that wait are listed, from the front and from the back. */
const [FIRST_LISTED, LAST_LISTED] = [9, 2];
/** Visits a second. */
const SPEEDS = [1, 3, 10, 30, 100, 1000, 10000];
/** At first, the shorter of the two searches plays for at least this many seconds, if the slowest speed allows. */
const LEAST_SECONDS = 5;
/** @type {Record<string, string>} */
const CONTAINERS = { dfs: "Stack, top first", deque: "Deque, front first" };

export class Player {
  #time = find("#time", HTMLInputElement);
  #play = find("#play", HTMLButtonElement);
  #speed = find("#speed", HTMLSelectElement);
  #panes = [...document.querySelectorAll(".panes section")].map((section) => ({
    choice: find("select", HTMLSelectElement, section),
    status: find("p", HTMLElement, section),
    canvas: find("canvas", HTMLCanvasElement, section),
    axes: [".axis.x", ".axis.y"].map((axis) => find(axis, HTMLElement, section)),
    container: find(".waiting", HTMLElement, section),
    list: find("ol", HTMLElement, section),
    view: { x: 0, y: 0, zoom: 1 },
  }));
  /** @type {import("./replay.js").Searches | null} */
  #data = null;
  /**
   * Each trace, played to its end.
   * @type {Now[]}
   */
  #wholes = [];
  #timer = 0;

  constructor() {
    this.#play.addEventListener("click", () => (this.#timer ? this.pause() : this.#start()));
    for (const [id, visits] of Object.entries({ "#back": -1, "#step": 1 })) {
      find(id, HTMLElement).addEventListener("click", () => {
        this.pause();
        this.#advance(visits);
      });
    }
    this.#time.addEventListener("input", () => this.#render(true));
    // A board has no size while it is hidden, so this also paints it when it comes back.
    const resizes = new ResizeObserver(() => this.#render());
    for (const { canvas } of this.#panes) resizes.observe(canvas);
    darkTheme.addEventListener("change", () => this.#render());
    find("#closer", HTMLElement).addEventListener("click", () => this.#zoom(2));
    find("#farther", HTMLElement).addEventListener("click", () => this.#zoom(0.5));
    this.#speed.append(...SPEEDS.map((visits) => new Option(visits.toLocaleString("en"), String(visits))));
    for (const { choice, canvas, view } of this.#panes) {
      choice.addEventListener("change", () => this.#render(true));
      canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
      canvas.addEventListener("pointermove", (event) => {
        if (!this.#data || !canvas.hasPointerCapture(event.pointerId)) return;
        const [columns, rows] = sizeOf(this.#data);
        const size = Math.min(canvas.clientWidth / columns, canvas.clientHeight / rows) * view.zoom;
        view.x = clamp(view.x - event.movementX / size, 0, columns);
        view.y = clamp(view.y - event.movementY / size, 0, rows);
        this.#render();
      });
    }
  }

  /** @param {import("./replay.js").Searches} data */
  open(data) {
    const [{ traces, answer }, [columns, rows], [x, y]] = [data, sizeOf(data), spotOf(data, data.target)];
    this.pause();
    [this.#data, this.#wholes, this.#time.value] = [data, traces.map((trace) => replay(data, trace, Infinity)), "0"];
    // Where plain BFS is wrong, that is the thing to see first.
    const firstPair = traces[0].doors === answer ? ["dfs", "deque"] : ["bfs", "dfs"];
    this.#panes.forEach(({ choice, canvas, axes, view }, side) => {
      choice.replaceChildren(...traces.map(({ method }) => new Option(method)));
      choice.value = firstPair[side];
      axes[1].style.setProperty("--digits", String(Math.max(...[0, rows - 1].map((row) => String(data.corner[1] + row).length))));
      canvas.style.aspectRatio = String(clamp(columns / rows, 0.6, 3));
      Object.assign(view, { x: x + 0.5, y: y + 0.5, zoom: 1 });
    });
    const shortest = Math.min(...this.#chosenWholes().map(({ visits }) => visits));
    this.#speed.value = String(SPEEDS.findLast((visits) => visits * LEAST_SECONDS <= shortest) ?? SPEEDS[0]);
    const totals = traces.map(({ method, doors, visits, revisits }) => {
      const counts = [visits, revisits].map((count) => html("td", {}, count.toLocaleString("en")));
      return html("tr", {}, html("th", {}, method), html("td", {}, `${doors ?? -1} `, doors === answer ? "" : html("b", {}, "wrong")), ...counts);
    });
    find("#totals", HTMLElement).replaceChildren(...totals);
    find("#lesson", HTMLElement).textContent = data.lesson;
    this.#render();
  }

  /** @returns {Now[]} */
  #chosenWholes() {
    return this.#panes.map(({ choice }) => this.#wholes[choice.selectedIndex]);
  }

  /** @param {boolean} follows whether each board moves to its latest visit */
  #render(follows = false) {
    const [data, wholes] = [this.#data, this.#chosenWholes()];
    if (!data) return;
    const deepest = Math.max(...wholes.map((whole) => whole.deepest));
    this.#time.max = String(Math.max(...wholes.map((whole) => whole.visits)));
    find("#deepest", HTMLElement).textContent = String(deepest);
    this.#panes.forEach(({ choice, status, canvas, axes, container, list, view }, side) => {
      const trace = data.traces[choice.selectedIndex];
      const [now, byRoom] = [replay(data, trace, this.#time.valueAsNumber), trace.method === "rooms"];
      if (follows && now.latest >= 0) follow(data, view, byRoom ? data.rooms.indexOf(now.latest) : now.latest);
      status.textContent = describe(trace, now, wholes[side], data.answer);
      container.textContent = `${CONTAINERS[trace.method] ?? "Queue, front first"}: ${(now.waiting.length / 2).toLocaleString("en")} waiting`;
      list.replaceChildren(...waitingItems(data, trace, now));
      if (canvas.clientWidth === 0) return;
      paint(data, canvas, view, byRoom, now, deepest);
      ticks(data, canvas, view).forEach((own, axis) => axes[axis].replaceChildren(...own.map((tick) => tickLabel(tick, axis))));
    });
  }

  /** @param {number} visits */
  #advance(visits) {
    this.#time.valueAsNumber += visits;
    this.#render(true);
  }

  #start() {
    const time = this.#time;
    if (time.value === time.max) time.value = "0";
    this.#play.textContent = "Pause";
    let [before, due] = [performance.now(), 0];
    this.#timer = setInterval(() => {
      const now = performance.now();
      [before, due] = [now, (due % 1) + ((now - before) / 1000) * Number(this.#speed.value)];
      if (due >= 1) this.#advance(Math.floor(due));
      if (time.value === time.max) this.pause();
    }, 33);
  }

  pause() {
    clearInterval(this.#timer);
    this.#timer = 0;
    this.#play.textContent = "Play";
  }

  /** @param {number} factor */
  #zoom(factor) {
    // At the closest, some four cells are in view.
    const most = this.#data ? Math.max(...sizeOf(this.#data)) / 4 : 1;
    for (const { view } of this.#panes) view.zoom = clamp(view.zoom * factor, 1, most);
    this.#render(true);
  }
}

/** @type {(tick: {value: number, share: number}, axis: number) => HTMLElement} */
function tickLabel({ value, share }, axis) {
  const label = html("span", {}, String(value));
  label.style[axis === 0 ? "left" : "top"] = `${100 * share}%`;
  return label;
}

/** @type {(trace: Played, now: Now, whole: Now, right: number | null) => string} */
function describe(trace, { visits, revisited }, whole, right) {
  const counts = `${counted(visits, "visit")}, ${counted(revisited, "revisit")}`;
  if (visits < whole.visits) return counts;
  const answer = `answer ${trace.doors ?? -1}${trace.doors === right ? "" : " (wrong)"}`;
  if (visits === trace.visits) return `${counts}: ${answer}`;
  return `The trace is cut at ${counts}. It went on to ${counted(trace.visits, "visit")}: ${answer}`;
}

/** @type {(data: import("./replay.js").Searches, trace: Played, now: Now) => HTMLElement[]} */
function waitingItems({ columns, corner, roomOrder }, trace, { waiting, labels }) {
  const count = waiting.length / 2;
  /** @type {(place: number, label: number) => boolean} */
  const isBeaten = (place, label) => {
    if (labels[place] >= 0 && labels[place] <= label) return true;
    // On a stack, a cell has its label only from when it is entered.
    for (let at = 0; trace.method !== "dfs" && at < waiting.length; at += 2) {
      if (waiting[at] === place && waiting[at + 1] < label) return true;
    }
    return false;
  };
  /** @type {(index: number) => HTMLElement} */
  const item = (index) => {
    const [place, label] = waiting.subarray(2 * index);
    const name = trace.method === "rooms" ? `room ${roomOrder.indexOf(place) + 1}` : `${(place % columns) + corner[0]},${Math.floor(place / columns) + corner[1]}`;
    return html("li", { className: isBeaten(place, label) ? "beaten" : "" }, `${name} `, html("b", {}, String(label)));
  };
  /** @type {(from: number, count: number) => HTMLElement[]} */
  const items = (from, count) => Array.from({ length: count }, (_, index) => item(from + index));
  if (count <= FIRST_LISTED + LAST_LISTED + 1) return items(0, count);
  return [...items(0, FIRST_LISTED), html("li", { className: "rest" }, "…"), ...items(count - LAST_LISTED, LAST_LISTED)];
}

/**
 * Moves a view to a cell that is near its rim or beyond.
 * @type {(data: import("./replay.js").Searches, view: import("./board.js").View, cell: number) => void}
 */
function follow(data, view, cell) {
  const [[columns, rows], [x, y]] = [sizeOf(data), spotOf(data, cell).map((at) => at + 0.5)];
  const isFar = Math.max(Math.abs(x - view.x) / columns, Math.abs(y - view.y) / rows) > 0.4 / view.zoom;
  if (isFar) Object.assign(view, { x, y });
}
