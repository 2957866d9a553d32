// The page of searches: two boards, what waits in each, and the controls.
import { counted, data, find } from "../../draw/web/common.js";
import { columns, paint, rows, spotOf } from "./board.js";
import { replay } from "./replay.js";

/** @typedef {import("./replay.js").Trace} Played */
/** @typedef {import("./replay.js").Moment} Now */

/** How many of those that wait are listed, from the front and from the back. */
const [FIRST_LISTED, LAST_LISTED] = [9, 2];
/** Visits a second. */
const SPEEDS = [1, 3, 10, 30, 100, 1000, 10000];
/** @type {Record<string, string>} */
const CONTAINERS = { dfs: "Stack, top first", deque: "Deque, front first" };

/** @type {Played[]} */
const traces = data.traces;
const wholes = new Map(traces.map((trace) => [trace, replay(trace, Infinity)]));
/** @type {(trace: Played) => number} */
const length = (trace) => wholes.get(trace)?.visits ?? 0;
/** @type {Map<number, number>} */
const roomNumbers = new Map(/** @type {number[]} */ (data.roomOrder).map((room, index) => [room, index + 1]));

const time = find("#time", HTMLInputElement);
const play = find("#play", HTMLButtonElement);
const speed = find("#speed", HTMLSelectElement);
const [targetX, targetY] = spotOf(data.target);
const panes = [...document.querySelectorAll("section")].map((section) => ({
  choice: find("select", HTMLSelectElement, section),
  status: find("p", HTMLElement, section),
  canvas: find("canvas", HTMLCanvasElement, section),
  container: find(".waiting", HTMLElement, section),
  list: find("ol", HTMLElement, section),
  view: { x: targetX + 0.5, y: targetY + 0.5, zoom: 1 },
}));
const chosen = () => panes.map(({ choice }) => traces[choice.selectedIndex]);

/** @type {(trace: Played, now: Now) => string} */
function describe(trace, { visits, revisited }) {
  const counts = `${counted(visits, "visit")}, ${counted(revisited, "revisit")}`;
  if (visits < length(trace)) return counts;
  const answer = `answer ${trace.doors ?? -1}${trace.doors === data.answer ? "" : " (wrong)"}`;
  if (visits === trace.visits) return `${counts}: ${answer}`;
  return `The trace is cut at ${counts}. It went on to ${counted(trace.visits, "visit")}: ${answer}`;
}

/** @type {(trace: Played, now: Now) => HTMLElement[]} */
function waitingItems(trace, { waiting, labels }) {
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
    const name = trace.method === "rooms" ? `room ${roomNumbers.get(place)}` : `${(place % columns) + data.corner[0]},${Math.floor(place / columns) + data.corner[1]}`;
    const element = Object.assign(document.createElement("li"), { className: isBeaten(place, label) ? "beaten" : "" });
    element.append(`${name} `, Object.assign(document.createElement("b"), { textContent: String(label) }));
    return element;
  };
  /** @type {(from: number, count: number) => HTMLElement[]} */
  const items = (from, count) => Array.from({ length: count }, (_, index) => item(from + index));
  if (count <= FIRST_LISTED + LAST_LISTED + 1) return items(0, count);
  const rest = Object.assign(document.createElement("li"), { className: "rest", textContent: "…" });
  return [...items(0, FIRST_LISTED), rest, ...items(count - LAST_LISTED, LAST_LISTED)];
}

/**
 * Moves a view to a cell that is near its rim or beyond.
 * @type {(view: import("./board.js").View, cell: number) => void}
 */
function follow(view, cell) {
  const [x, y] = spotOf(cell).map((at) => at + 0.5);
  const isFar = Math.max(Math.abs(x - view.x) / columns, Math.abs(y - view.y) / rows) > 0.4 / view.zoom;
  if (isFar) Object.assign(view, { x, y });
}

/** @type {(follows?: boolean) => void} */
function render(follows = false) {
  const pair = chosen();
  const deepest = Math.max(...pair.map((trace) => wholes.get(trace)?.deepest ?? 0));
  time.max = String(Math.max(...pair.map(length)));
  find("#deepest", HTMLElement).textContent = String(deepest);
  pair.forEach((trace, side) => {
    const [now, { status, canvas, container, list, view }] = [replay(trace, time.valueAsNumber), panes[side]];
    const byRoom = trace.method === "rooms";
    if (follows && now.latest >= 0) follow(view, byRoom ? data.rooms.indexOf(now.latest) : now.latest);
    status.textContent = describe(trace, now);
    container.textContent = `${CONTAINERS[trace.method] ?? "Queue, front first"}: ${(now.waiting.length / 2).toLocaleString("en")} waiting`;
    list.replaceChildren(...waitingItems(trace, now));
    paint(canvas, view, byRoom, now, deepest);
  });
}

/** @type {(visits: number) => void} */
function advance(visits) {
  time.valueAsNumber += visits;
  render(true);
}

/** @type {number | undefined} */
let timer;

/** @returns {void} */
function pause() {
  clearInterval(timer);
  timer = undefined;
  play.textContent = "Play";
}

play.addEventListener("click", () => {
  if (timer) return pause();
  if (time.value === time.max) time.value = "0";
  play.textContent = "Pause";
  let [before, due] = [performance.now(), 0];
  timer = setInterval(() => {
    const now = performance.now();
    [before, due] = [now, (due % 1) + ((now - before) / 1000) * Number(speed.value)];
    if (due >= 1) advance(Math.floor(due));
    if (time.value === time.max) pause();
  }, 33);
});
for (const [id, visits] of Object.entries({ "#back": -1, "#step": 1 })) {
  find(id, HTMLElement).addEventListener("click", () => {
    pause();
    advance(visits);
  });
}
time.addEventListener("input", () => render(true));
addEventListener("resize", () => render());

/** @type {(factor: number) => void} */
function zoom(factor) {
  // At the closest, some four cells are in view.
  for (const { view } of panes) view.zoom = Math.max(1, Math.min(view.zoom * factor, Math.max(columns, rows) / 4));
  render(true);
}
find("#zoom-in", HTMLElement).addEventListener("click", () => zoom(2));
find("#zoom-out", HTMLElement).addEventListener("click", () => zoom(0.5));
for (const { canvas, view } of panes) {
  canvas.style.aspectRatio = String(Math.max(0.6, Math.min(columns / rows, 3)));
  canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
  canvas.addEventListener("pointermove", (event) => {
    if (!canvas.hasPointerCapture(event.pointerId)) return;
    const size = Math.min(canvas.clientWidth / columns, canvas.clientHeight / rows) * view.zoom;
    view.x = Math.max(0, Math.min(view.x - event.movementX / size, columns));
    view.y = Math.max(0, Math.min(view.y - event.movementY / size, rows));
    render();
  });
}

// Where plain BFS is wrong, that is the thing to see first.
const firstPair = traces[0].doors === data.answer ? ["dfs", "deque"] : ["bfs", "dfs"];
panes.forEach(({ choice }, side) => {
  choice.append(...traces.map(({ method }) => new Option(method)));
  choice.value = firstPair[side];
  choice.addEventListener("change", () => render(true));
});
// At first, the pair plays in half a minute or less.
speed.append(...SPEEDS.map((visits) => new Option(`${counted(visits, "visit")} a second`, String(visits))));
speed.value = String(SPEEDS.find((visits) => 30 * visits >= Math.max(...chosen().map(length)) && visits > 1));
render();
