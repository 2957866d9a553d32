// The map page: depths from any room, locked doors, and panning and zooming.
import { counted, data, find, shade } from "./common.js";

/** @typedef {{id: number, name: string | null, area: number | null}} Room */
/** @typedef {{id: number, kind: string, name: string | null, rooms: number[]}} Door */
/** @typedef {{rooms: number[], oneWay: boolean}} Link */
/** @typedef {{next: number, door?: Door}} Exit */
/** @typedef {{depth: number, door?: Door, previous?: number}} Reach */

const map = find("#map", SVGSVGElement);
const tip = find("#tip", HTMLElement);
const rooms = new Map(/** @type {Room[]} */ (data.rooms).map((room) => [room.id, room]));
const doors = new Map(/** @type {Door[]} */ (data.doors).map((door) => [door.id, door]));
/** @type {Map<number, Exit[]>} */
const exits = new Map([...rooms.keys()].map((id) => [id, []]));
/** @type {(ends: number[], oneWay: boolean, door?: Door) => void} */
function addExits([from, to], oneWay, door) {
  exits.get(from)?.push({ next: to, door });
  if (!oneWay) exits.get(to)?.push({ next: from, door });
}
for (const door of doors.values()) addExits(door.rooms, false, door);
for (const link of /** @type {Link[]} */ (data.links)) addExits(link.rooms, link.oneWay);

/** @type {{from: number | null, to: number | null, awaitsTo: boolean, locked: Set<number>}} */
const state = { from: data.start, to: null, awaitsTo: false, locked: new Set() };
/** @type {Map<number, Reach>} */
let reached = new Map();

/** @type {(attribute: string) => [SVGElement, number][]} */
const marked = (attribute) =>
  [.../** @type {NodeListOf<SVGElement>} */ (map.querySelectorAll(`[${attribute}]`))].map((element) => [
    element,
    Number(element.getAttribute(attribute)),
  ]);
const [roomShapes, doorShapes, depthLabels] = ["data-room", "data-door", "data-depth-of"].map(marked);

/** @type {(id: number) => string} */
const title = (id) => rooms.get(id)?.name ?? `room ${id}`;

/**
 * 0-1 breadth-first search over rooms: each depth is finished, links and all, before any door.
 * @returns {Map<number, Reach>} in order of depth
 */
function search() {
  /** @type {Map<number, Reach>} */
  const found = new Map();
  /** @type {[number, Reach][]} */
  let level = state.from === null ? [] : [[state.from, { depth: 0 }]];
  while (level.length > 0) {
    /** @type {[number, Reach][]} */
    const deeper = [];
    for (const [previous, reach] of level) {
      if (found.has(previous)) continue;
      found.set(previous, reach);
      for (const { next, door } of exits.get(previous) ?? []) {
        if (!door) level.push([next, { depth: reach.depth, previous }]);
        else if (!state.locked.has(door.id)) deeper.push([next, { depth: reach.depth + 1, door, previous }]);
      }
    }
    level = deeper;
  }
  return found;
}

/** @type {(deepest: number) => string} */
function summary(deepest) {
  const { from, to, locked } = state;
  const locks = locked.size ? ` ${counted(locked.size, "door")} locked.` : "";
  if (from === null) return "Click a room to measure from it.";
  if (to === null) {
    const reach = `${reached.size} of ${counted(rooms.size, "room")} can be reached`;
    return `From ${title(from)}, ${reach}; the deepest is ${counted(deepest, "door")} away.${locks}`;
  }
  const depth = reached.get(to)?.depth;
  return `${depth === undefined ? "No route" : counted(depth, "door")} from ${title(from)} to ${title(to)}.${locks}`;
}

/** @returns {void} */
function render() {
  reached = search();
  const deepest = [...reached.values()].at(-1)?.depth ?? 0;
  const [litRooms, litDoors] = [new Set(), new Set()];
  for (let id = state.to ?? undefined; id !== undefined; id = reached.get(id)?.previous) {
    litRooms.add(id);
    litDoors.add(reached.get(id)?.door?.id);
  }
  for (const [shape, id] of roomShapes) {
    const depth = reached.get(id)?.depth;
    if (shape instanceof SVGPathElement) shape.setAttribute("fill", depth === undefined ? "url(#hatch)" : shade(depth, deepest));
    shape.classList.toggle("lit", litRooms.has(id));
    shape.classList.toggle("from", id === state.from && (state.awaitsTo || state.to !== null));
    shape.classList.toggle("to", id === state.to);
  }
  for (const [shape, id] of doorShapes) {
    shape.classList.toggle("lit", litDoors.has(id));
    shape.classList.toggle("locked", state.locked.has(id));
    shape.setAttribute("aria-pressed", String(state.locked.has(id)));
  }
  for (const [label, id] of depthLabels) label.textContent = String(reached.get(id)?.depth ?? "");
  map.classList.toggle("tracing", state.to !== null);
  document.body.classList.toggle("changed", state.awaitsTo || state.to !== null || state.locked.size > 0);
  find("#deepest", HTMLElement).textContent = String(deepest);
  find("#status", HTMLElement).textContent = summary(deepest);
}

/** @type {(target: EventTarget | null) => {room?: Room, door?: Door}} */
function thingAt(target) {
  const shape = target instanceof Element ? target.closest("[data-room], [data-door]") : null;
  const [room, door] = ["data-room", "data-door"].map((name) => Number(shape?.getAttribute(name) ?? NaN));
  return { room: rooms.get(room), door: doors.get(door) };
}

/** @type {(target: EventTarget | null) => string} */
function describe(target) {
  const { room, door } = thingAt(target);
  if (door) {
    const action = state.locked.has(door.id) ? "unlock" : "lock";
    return `${door.kind} door ${door.id}${door.name ? ` (${door.name})` : ""}\nclick to ${action}`;
  }
  if (!room) return "";
  const depth = reached.get(room.id)?.depth;
  const size = room.area?.toLocaleString("en", { maximumSignificantDigits: 4 });
  const area = size ? `\narea ${size}${data.unit && ` square ${data.unit}`}` : "";
  return `${title(room.id)}\n${depth === undefined ? "unreachable" : `depth ${depth}`}${area}`;
}

/** @type {(target: EventTarget | null, x: number, y: number) => void} */
function showTip(target, x, y) {
  tip.textContent = describe(target);
  tip.hidden = !tip.textContent;
  const stage = map.getBoundingClientRect();
  tip.style.left = `${Math.max(0, Math.min(x - stage.left + 14, stage.width - tip.offsetWidth))}px`;
  tip.style.top = `${Math.max(0, Math.min(y - stage.top + 14, stage.height - tip.offsetHeight))}px`;
}

/** @type {(target: EventTarget | null) => void} */
function activate(target) {
  const { room, door } = thingAt(target);
  if (door && !state.locked.delete(door.id)) state.locked.add(door.id);
  if (room && state.awaitsTo) Object.assign(state, { to: room.id, awaitsTo: false });
  else if (room) Object.assign(state, { from: room.id, to: null, awaitsTo: true });
  render();
  tip.textContent = describe(target);
}

// Floors.

const floorChoice = find("#floor", HTMLSelectElement);
const floorLayers = marked("data-floor");

/** @type {(floor: number) => void} */
function showFloor(floor) {
  if (!floorLayers.some(([, id]) => id === floor)) return;
  floorChoice.value = String(floor);
  for (const [layer, id] of floorLayers) layer.style.display = id === floor ? "" : "none";
}
floorChoice.addEventListener("change", () => showFloor(Number(floorChoice.value)));
showFloor(data.floor);

// Panning and zooming.

const view = map.viewBox.baseVal;
const whole = { x: 0, y: 0, width: view.width, height: view.height };
const closest = Math.min(whole.width, 3 * data.detail);
/** @type {() => number} */
const unitsPerPixel = () => 1 / (map.getScreenCTM()?.a ?? 1);
/** @type {() => void} */
const resizePins = () => map.style.setProperty("--pin", String(unitsPerPixel()));

/** @type {(right: number, down: number) => void} */
function pan(right, down) {
  const units = unitsPerPixel();
  Object.assign(view, { x: view.x + right * units, y: view.y + down * units });
}

/**
 * Magnifies the view, around a point of the screen or else around its middle.
 * @type {(factor: number, around?: {x: number, y: number}) => void}
 */
function zoom(factor, around) {
  const middle = { x: view.x + view.width / 2, y: view.y + view.height / 2 };
  const { x, y } = around ? DOMPoint.fromPoint(around).matrixTransform(map.getScreenCTM()?.inverse()) : middle;
  const width = Math.min(Math.max(view.width / factor, closest), 3 * whole.width);
  const share = width / view.width;
  Object.assign(view, { x: x + (view.x - x) * share, y: y + (view.y - y) * share, width, height: view.height * share });
  resizePins();
}

/** @type {(x: number, y: number) => void} */
function centreOn(x, y) {
  Object.assign(view, { x: x - view.width / 2, y: y - view.height / 2 });
}

/** @returns {void} */
function reset() {
  Object.assign(state, { from: data.start, to: null, awaitsTo: false, locked: new Set() });
  Object.assign(view, whole);
  resizePins();
  render();
}

/** @type {Map<number, {x: number, y: number}>} */
const fingers = new Map();
let dragged = 0;

map.addEventListener("pointerdown", (event) => {
  if (event.isPrimary) dragged = 0;
  fingers.set(event.pointerId, { x: event.x, y: event.y });
});
addEventListener("pointermove", (event) => {
  const [before, now] = [fingers.get(event.pointerId), { x: event.x, y: event.y }];
  if (!before) return showTip(event.target, now.x, now.y);
  const other = [...fingers.values()].find((finger) => finger !== before);
  /** @type {(from: {x: number, y: number}, to: {x: number, y: number}) => number} */
  const distance = (from, to) => Math.hypot(to.x - from.x, to.y - from.y);
  if (other) zoom(distance(now, other) / (distance(before, other) || 1), other);
  else pan(before.x - now.x, before.y - now.y);
  dragged += distance(before, now);
  fingers.set(event.pointerId, now);
});
for (const ending of /** @type {const} */ (["pointerup", "pointercancel"])) {
  addEventListener(ending, (event) => fingers.delete(event.pointerId));
}
map.addEventListener("click", (event) => {
  if (dragged > 6) return;
  activate(event.target);
  showTip(event.target, event.x, event.y);
});
map.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoom(1.2 ** (-event.deltaY / (event.deltaMode ? 3 : 100)), { x: event.x, y: event.y });
});
document.addEventListener("focusin", ({ target }) => {
  if (!(target instanceof SVGElement) || !target.matches(":focus-visible")) return;
  const [box, stage] = [target.getBoundingClientRect(), map.getBoundingClientRect()];
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const isInView = x > stage.left && x < stage.right && y > stage.top && y < stage.bottom;
  const [middleX, middleY] = [stage.x + stage.width / 2, stage.y + stage.height / 2];
  if (!isInView) pan(x - middleX, y - middleY);
  showTip(target, isInView ? x : middleX, isInView ? y : middleY);
});

/** @type {Record<string, (target: EventTarget | null) => void>} */
const keys = {
  Enter: activate,
  " ": activate,
  Escape: reset,
  "+": () => zoom(1.5),
  "=": () => zoom(1.5),
  "-": () => zoom(1 / 1.5),
  ArrowLeft: () => pan(-60, 0),
  ArrowRight: () => pan(60, 0),
  ArrowUp: () => pan(0, -60),
  ArrowDown: () => pan(0, 60),
};
map.addEventListener("keydown", (event) => {
  if (!Object.hasOwn(keys, event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  keys[event.key](event.target);
});
find("#zoom-in", HTMLElement).addEventListener("click", () => zoom(1.5));
find("#zoom-out", HTMLElement).addEventListener("click", () => zoom(1 / 1.5));
find("#reset", HTMLElement).addEventListener("click", reset);
for (const button of find("#findings", HTMLElement).querySelectorAll("button")) {
  button.addEventListener("click", () => {
    showFloor(Number(button.value));
    zoom(view.width / Math.min(8 * data.detail, whole.width / 2));
    centreOn(Number(button.dataset.x), Number(button.dataset.y));
  });
}
addEventListener("resize", resizePins);

for (const [shape, id] of [...roomShapes, ...doorShapes]) {
  shape.setAttribute("tabindex", "0");
  shape.setAttribute("role", "button");
  shape.setAttribute("aria-label", shape.hasAttribute("data-room") ? title(id) : `door ${id}`);
}
reset();
