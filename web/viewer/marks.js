// What keeps its size at any zoom: labels, doors and the route. Only those in view are made.
import { distance } from "./camera.js";
import { isHere, isOn } from "./chart.js";
import { clamp, svg } from "../shared/common.js";

/** @typedef {import("./types.js").Pair} Pixel */
/** @typedef {{camera: import("./camera.js").Camera, chart: import("./chart.js").Chart, floor: import("./types.js").Floor}} Sight */

/** More labels or doors than this would be slow to draw, and too small to tell apart. */
export const MOST_MARKS = 1200;
/** How many pixels beyond the view they are made, for a short pan. */
export const BEYOND = 100;

/**
 * What each badge stands for, when it is picked.
 * @type {WeakMap<Element, import("./map-view.js").Thing>}
 */
export const badgeThings = new WeakMap();

/** @type {(pixel: Pixel, name: string, ...children: SVGElement[]) => SVGElement} */
export const pin = ([x, y], name, ...children) => svg("g", { class: name, transform: `translate(${x} ${y})` }, ...children);

/** @type {(shapes: Record<string, string>, kind: string, radius: number, turn?: number) => SVGElement} */
export const doorShape = (shapes, kind, radius, turn = 0) => svg("path", { class: `leaf ${kind}`, d: shapes[kind], transform: `rotate(${kind === "plain" ? turn : 0}) scale(${radius})` });

/** @type {() => SVGElement[]} */
export const shutSign = () => [svg("circle", { r: 8 }), svg("path", { d: "M-4.5 0H4.5" })];

/** @type {(shapes: Record<string, string>, kind: string) => SVGElement[]} */
export const linkSign = (shapes, kind) => [svg("rect", { x: -9, y: -9, width: 18, height: 18, rx: 4 }), svg("path", { d: shapes[kind] })];

/** @type {(pixel: Pixel, name: string, text: string | number, thing?: import("./map-view.js").Thing) => SVGElement} */
export function badge(pixel, name, text, thing) {
  const width = 10 + 7 * String(text).length;
  const shape = svg("rect", { x: -width / 2, y: -8.5, width, height: 17, rx: 8.5 });
  if (thing) badgeThings.set(shape, thing);
  return pin(pixel, `badge ${name}`, shape, svg("text", { y: 4 }, String(text)));
}

/**
 * The doors that have a mark, and so can be picked.
 * @type {(sight: Sight, shut: Set<number>) => import("./types.js").Door[]}
 */
export function markedDoors({ camera, chart, floor }, shut) {
  const doors = floor.doors.filter(({ at }) => camera.sees(at, BEYOND));
  const areLegible = doors.length <= (chart.drawing.detail * camera.view.zoom < 4 ? MOST_MARKS / 4 : MOST_MARKS);
  return areLegible ? doors : doors.filter(({ id }) => shut.has(id)).slice(0, MOST_MARKS);
}

/** @type {(sight: Sight, shut: Set<number>) => SVGElement[]} */
export function doorMarks(sight, shut) {
  const [{ camera, floor }, { detail, shapes }] = [sight, sight.chart.drawing];
  const radius = clamp(0.32 * detail * camera.view.zoom, 3.5, 9);
  const doors = markedDoors(sight, shut).map(({ id, kind, at, turn }) => {
    const mark = shut.has(id) ? pin(camera.pixel(at), "shut", ...shutSign()) : pin(camera.pixel(at), "", doorShape(shapes, kind, radius, turn));
    mark.dataset.door = String(id);
    return mark;
  });
  const links = floor.links.filter(({ at }) => camera.sees(at, BEYOND)).slice(0, MOST_MARKS);
  return [...doors, ...links.map(({ kind, at }) => pin(camera.pixel(at), "link", ...linkSign(shapes, kind)))];
}

/**
 * Each room's number and name, as far as they fit. They step aside for what is `taken`.
 * @type {(sight: Sight, numbers: (string | undefined)[], taken: Pixel[], showsIds: boolean) => SVGElement[]}
 */
export function labelMarks({ camera, chart, floor }, numbers, taken, showsIds) {
  const { zoom } = camera.view;
  const legible = floor.areas
    .map((area, index) => ({ ...area, number: numbers[index] }))
    .filter(({ at, clearance, number }) => number !== undefined && clearance * zoom >= 6 && camera.sees(at, BEYOND))
    .sort((a, b) => b.clearance - a.clearance);
  return legible.slice(0, MOST_MARKS).map(({ room, at, clearance, span, number = "" }) => {
    const [reach, pixel] = [clearance * zoom, camera.pixel(at)];
    const own = chart.rooms.get(room ?? -1)?.name ?? "";
    const name = showsIds ? (own ? `${own} (${room})` : `room ${room}`) : own;
    const shown = name.length > 40 ? `${name.slice(0, 40)}…` : name;
    const nameSize = Math.min(13, (1.8 * span * zoom) / (0.56 * shown.length), 0.75 * reach);
    const hasName = shown !== "" && nameSize >= 8;
    const size = Math.min(15, (1.7 * reach) / Math.hypot(0.6 * number.length, 0.8), hasName ? 0.9 * reach : Infinity);
    const aside = taken.some((other) => distance(other, pixel) < 16) ? Math.min(hasName ? 25 : 18, reach) : 0;
    const label = pin([pixel[0], pixel[1] - aside], "label", svg("text", { class: "number", y: hasName ? -1 : 0.35 * size, "font-size": size }, number));
    if (hasName) label.append(svg("text", { y: number ? nameSize : 0.35 * nameSize, "font-size": nameSize }, shown));
    return label;
  });
}

/** @type {(sight: Sight, answer: import("./types.js").Answer) => SVGElement[]} */
export function routeMarks({ camera, chart, floor }, { from, to, route }) {
  /** @type {(point: Pixel) => Pixel} */
  const pixel = (point) => camera.pixel(chart.at(point));
  const [legs, lines, pins] = [route?.legs ?? [], /** @type {SVGElement[]} */ ([]), /** @type {SVGElement[]} */ ([])];
  /** @type {(own: number, other: number, point: Pixel) => SVGElement} */
  const hop = (own, other, point) => {
    const far = legs[other];
    const from = { floor: floor.id, at: chart.at(point) };
    const to = isHere(far) ? { floor: far.floor, at: chart.at(far.path[other > own ? 0 : far.path.length - 1]) } : { map: Number(far.map), arrival: -1 };
    const [x, y] = pixel(point);
    const letter = String.fromCharCode(97 + (Math.min(own, other) % 26));
    return badge([x, y - 19], "stop", letter, { jump: { from, to, words: other > own ? "onward" : "back" } });
  };
  legs.forEach((leg, index) => {
    if (!isOn(leg, floor)) return;
    const { path, isRough } = leg;
    const pixels = path.map(pixel);
    lines.push(...["casing", isRough ? "way rough" : "way"].map((name) => svg("polyline", { class: name, points: pixels.join(" ") })));
    const [last, before = last] = pixels.slice(-2).reverse();
    if (index > 0) pins.push(hop(index, index - 1, path[0]));
    if (index < legs.length - 1) pins.push(hop(index, index + 1, path[path.length - 1]));
    else pins.push(pin(last, "end", svg("path", { d: "M5 0L-11-8-8 0-11 8Z", transform: `rotate(${(Math.atan2(last[1] - before[1], last[0] - before[0]) * 180) / Math.PI})` })));
  });
  const start = legs.length > 0 ? { ...legs[0], point: legs[0].path[0] } : from;
  if (start.point && isOn(start, floor)) pins.push(pin(pixel(start.point), "start", svg("circle", { r: 6 })));
  if (!route && to?.point && isOn(to, floor)) pins.push(pin(pixel(to.point), "cut-off", ...["casing", "way"].map((name) => svg("path", { class: name, d: "M-7-7L7 7M7-7L-7 7" }))));

  /** @type {Pixel[]} */
  const numbered = [];
  (route?.steps ?? []).filter(({ door }) => door !== null).forEach((step, index) => {
    const [x, y] = pixel(step.point);
    if (!isOn(step, floor) || !camera.sees(chart.at(step.point), BEYOND) || numbered.some((other) => distance(other, [x, y]) < 22)) return;
    numbered.push([x, y]);
    pins.push(badge([x + 13, y - 14], "stop", index + 1, { door: Number(step.door) }));
  });
  return [...lines, ...pins];
}
