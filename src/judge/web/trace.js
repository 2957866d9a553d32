// The page of searches: replays two traces, cell by cell.
import { counted, data, find, shade } from "../../draw/web/common.js";

/** @typedef {{method: string, doors: number | null, visits: number, revisits: number, steps: number[]}} Trace */
/** @typedef {{labels: Map<number, number>, revisits: Map<number, number>, latest: number | undefined}} Moment */

/** @type {Trace[]} */
const traces = data.traces;
/** @type {{width: number, height: number, left: number, bottom: number, cell: number}} */
const sheet = data.sheet;
/** @type {number[]} */
const roomOf = data.rooms;

const time = find("#time", HTMLInputElement);
const play = find("#play", HTMLButtonElement);
const panes = [...document.querySelectorAll("section")].map((section) => ({
  choice: find("select", HTMLSelectElement, section),
  status: find("p", HTMLElement, section),
  canvas: find("canvas", HTMLCanvasElement, section),
}));

/** @type {(trace: Trace) => number} */
const length = (trace) => trace.steps.length / 2;
/** @type {(trace: Trace) => number} */
const highestLabel = (trace) => trace.steps.reduce((most, value, index) => (index % 2 ? Math.max(most, value) : most), 0);
const chosen = () => panes.map(({ choice }) => traces[choice.selectedIndex]);

/**
 * The labels after so many visits. For `rooms` they belong to rooms, and otherwise to cells.
 * @type {(trace: Trace, visits: number) => Moment}
 */
function replay({ steps }, visits) {
  /** @type {Moment} */
  const moment = { labels: new Map(), revisits: new Map(), latest: steps[2 * visits - 2] };
  for (let visit = 0; visit < visits; visit++) {
    const place = steps[2 * visit];
    if (moment.labels.has(place)) moment.revisits.set(place, (moment.revisits.get(place) ?? 0) + 1);
    moment.labels.set(place, steps[2 * visit + 1]);
  }
  return moment;
}

/** @type {(trace: Trace, visits: number, moment: Moment) => string} */
function describe(trace, visits, moment) {
  const counts = `${counted(visits, "visit")}, ${counted(visits - moment.labels.size, "revisit")}`;
  if (visits < length(trace)) return counts;
  const answer = `answer ${trace.doors ?? -1}${trace.doors === data.answer ? "" : " (wrong)"}`;
  if (visits === trace.visits) return `${counts}: ${answer}`;
  return `The trace is cut at ${counts}. It went on to ${counted(trace.visits, "visit")}: ${answer}`;
}

/** @type {(canvas: HTMLCanvasElement, byRoom: boolean, moment: Moment, deepest: number) => void} */
function paint(canvas, byRoom, moment, deepest) {
  const scale = (canvas.clientWidth * devicePixelRatio) / sheet.width;
  Object.assign(canvas, { width: sheet.width * scale, height: sheet.height * scale });
  const pen = canvas.getContext("2d");
  if (!pen) return;
  const size = sheet.cell * scale;
  const hasText = size >= 13 * devicePixelRatio;
  const colours = Array.from({ length: deepest + 1 }, (_, depth) => shade(depth, deepest));
  /** @type {(cell: number) => number[]} */
  const corner = (cell) => [
    sheet.left * scale + (cell % data.columns) * size,
    sheet.bottom * scale - (Math.floor(cell / data.columns) + 1) * size,
  ];
  /** @type {(text: string, x: number, y: number, height: number, colour: string) => void} */
  const write = (text, x, y, height, colour) => {
    Object.assign(pen, { font: `bold ${height}px system-ui`, fillStyle: colour, textAlign: "center", textBaseline: "middle" });
    pen.fillText(text, x, y);
  };

  roomOf.forEach((room, cell) => {
    const [place, [x, y]] = [byRoom ? room : cell, corner(cell)];
    const [label, revisits] = [moment.labels.get(place), moment.revisits.get(place)];
    pen.fillStyle = label === undefined ? "#eef0f2" : colours[label];
    pen.fillRect(x, y, hasText ? size - 1 : Math.ceil(size), hasText ? size - 1 : Math.ceil(size));
    if (revisits) {
      const reach = size * Math.min(0.62, 0.26 + 0.06 * revisits);
      pen.fillStyle = "#c4001d";
      pen.fill(new Path2D(`M${x + size - 1} ${y}v${reach}l${-reach} ${-reach}z`));
    }
    if (hasText && label !== undefined) write(String(label), x + size / 2, y + size * 0.54, size * 0.42, "#1f2933");
    if (place === moment.latest && !byRoom) {
      Object.assign(pen, { strokeStyle: "#d55e00", lineWidth: Math.max(3, size / 20) });
      pen.strokeRect(x + size * 0.06, y + size * 0.06, size * 0.88, size * 0.88);
    }
  });
  for (const [cell, letter, across] of [[data.start, "S", 0.22], [data.target, "T", 0.78]]) {
    const [x, y] = corner(cell);
    write(letter, x + size * across, y + size * 0.76, Math.max(size * 0.26, 13 * devicePixelRatio), "#7a1500");
  }
}

/** @returns {void} */
function render() {
  const pair = chosen();
  const deepest = Math.max(...pair.map(highestLabel));
  time.max = String(Math.max(...pair.map(length)));
  find("#deepest", HTMLElement).textContent = String(deepest);
  pair.forEach((trace, side) => {
    const visits = Math.min(time.valueAsNumber, length(trace));
    const moment = replay(trace, visits);
    panes[side].status.textContent = describe(trace, visits, moment);
    paint(panes[side].canvas, trace.method === "rooms", moment, deepest);
  });
}

/** @type {(visits: number) => void} */
function advance(visits) {
  time.valueAsNumber += visits;
  render();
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
  // Any trace plays in about twenty seconds or less.
  timer = setInterval(() => {
    advance(Math.ceil(Number(time.max) / 200));
    if (time.value === time.max) pause();
  }, 100);
});
for (const [id, visits] of Object.entries({ "#back": -1, "#step": 1 })) {
  find(id, HTMLElement).addEventListener("click", () => {
    pause();
    advance(visits);
  });
}
time.addEventListener("input", render);
addEventListener("resize", render);

// Where plain BFS is wrong, that is the thing to see first.
const firstPair = traces[0].doors === data.answer ? ["dfs", "deque"] : ["bfs", "dfs"];
panes.forEach(({ choice }, side) => {
  choice.append(...traces.map(({ method }) => new Option(method)));
  choice.value = firstPair[side];
  choice.addEventListener("change", render);
});
render();
