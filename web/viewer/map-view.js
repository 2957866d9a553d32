// The picture of one floor, with an answer drawn on it.
import { Camera, distance, distanceToLine } from "./camera.js";
import { isOn } from "./chart.js";
import { brief, clamp, darkTheme, find, refill } from "../shared/common.js";
import { RING_RADIUS, findingMarks, markedFindings } from "./finding-marks.js";
import { drawFloor, tintAreas } from "./layers.js";
import { legendItems } from "./legend.js";
import { badgeThings, doorMarks, labelMarks, markedDoors, routeMarks } from "./marks.js";

/** @typedef {import("./types.js").Pair} OnScreen */
/**
 * What can be picked. Just one of its parts is set.
 * @typedef {{door?: number, spot?: import("./types.js").Spot, finding?: import("./types.js").Finding, jump?: import("./types.js").Jump}} Thing
 */

/** How many pixels from the middle of its mark, or from its line, something is still hit. */
const REACH = { mouse: { mark: 11, line: 7 }, touch: { mark: 24, line: 12 } };

export class MapView {
  #world = find("#world", SVGElement);
  #menu = find("#floor", HTMLSelectElement);
  /** @type {SVGElement[]} */
  #shapes = [];
  /** @type {(import("./layers.js").Tint | null | undefined)[]} */
  #tints = [];
  /** @type {import("./marks.js").Sight | null} */
  sight = null;
  /** @type {import("./types.js").Answer | null} */
  answer = null;
  /** @type {import("./types.js").Shading | null} */
  shading = null;
  /**
   * The one whose close-up was last asked for.
   * @type {import("./types.js").Finding | null}
   */
  finding = null;
  showsFindings = false;
  showsIds = false;

  /** @param {Omit<Camera["on"], "draw">} on */
  constructor(on) {
    this.camera = new Camera(find("#map", HTMLElement), find("#sheet", HTMLElement), { ...on, draw: () => this.#draw() });
    this.#menu.addEventListener("change", () => {
      this.showFloor(Number(this.#menu.value));
      this.camera.settle();
    });
    darkTheme.addEventListener("change", () => this.paint());
  }

  /** @type {(chart: import("./chart.js").Chart, floor?: number) => void} */
  open(chart, floor = -1) {
    const { floors, box, detail } = chart.drawing;
    this.#menu.replaceChildren(...floors.map(({ id, name }) => new Option(name ?? "", String(id))));
    this.#menu.hidden = floors.length < 2;
    this.camera.frame(box, detail);
    this.#enter(chart, chart.floors.get(floor) ?? floors[0]);
  }

  /** @param {number} id */
  showFloor(id) {
    const floor = this.sight?.chart.floors.get(id);
    if (this.sight && floor && floor !== this.sight.floor) this.#enter(this.sight.chart, floor);
  }

  /** @type {(chart: import("./chart.js").Chart, floor: import("./types.js").Floor) => void} */
  #enter(chart, floor) {
    this.sight = { camera: this.camera, chart, floor };
    this.#menu.value = String(floor.id);
    this.camera.stage.classList.toggle("buried", !floor.ground);
    this.#shapes = drawFloor(this.#world, floor);
    this.#tint();
  }

  /**
   * Goes to the floor of a place, and brings it into view with all of the route there.
   * @param {import("./types.js").Spot} spot
   */
  reveal(spot) {
    const legs = this.answer?.route?.legs ?? [];
    if (!this.sight) return;
    if (spot.floor !== this.sight.floor.id) {
      this.showFloor(spot.floor);
      this.camera.settle();
    }
    const { chart, floor } = this.sight;
    const points = [...legs.filter((leg) => isOn(leg, floor)).flatMap(({ path }) => path), ...(spot.point ? [spot.point] : [])];
    this.camera.include(points.map((point) => chart.at(point)));
  }

  /** Shows a change in the answer, the shading or the theme. */
  paint() {
    this.#tint();
    this.camera.settle();
  }

  #tint() {
    if (!this.sight || !this.answer) return;
    const [{ chart, floor }, { depths, shut }, { shading }] = [this.sight, this.answer, this];
    /** @type {(area: import("./types.js").Area) => number | null} */
    const valueOf = ({ id, room }) => (shading ? shading.values[room ?? -1] : depths[id]) ?? null;
    // The measures of a room that is cut off are of another graph, and must not stretch the scale.
    const reached = chart.areas.filter((area) => (shading?.everywhere || (depths[area.id] ?? null) !== null) && valueOf(area) !== null);
    const values = (reached.length > 0 ? reached : chart.areas).flatMap((area) => valueOf(area) ?? []).sort((a, b) => a - b);
    const [least, most] = [shading ? (values[0] ?? 0) : 0, values.at(-1) ?? 0];
    this.#tints = floor.areas.map((area) => {
      const value = valueOf(area);
      if (value === null || value < least || value > most) return chart.rooms.get(area.room ?? -1)?.isBare === false ? null : undefined;
      return { share: clamp((value - least) / (most - least || 1), 0, 1), text: shading ? brief(value) : String(value) };
    });
    tintAreas(this.#shapes, this.#tints);

    find("#least", HTMLElement).textContent = brief(least);
    find("#most", HTMLElement).textContent = `${brief(most)} ${shading?.title ?? (most === 1 ? "door" : "doors")}`;
    const blank = values.length < chart.areas.length ? (shading ? "unreachable, or no value" : "unreachable") : null;
    refill(find("#legend", HTMLElement), legendItems(chart.drawing, { shut: shut.length > 0, solid: !floor.ground || this.#tints.includes(undefined), blank }));
  }

  #draw() {
    const { sight, answer, camera } = this;
    if (!sight || !answer || camera.size[0] === 0) return;
    const [[wide, high], { zoom }, { chart, floor }] = [camera.size, camera.view, sight];
    // The picture reaches half a view beyond each side, so that a pan has something to show.
    find("#picture", SVGElement).setAttribute("viewBox", `${-wide / 2} ${-high / 2} ${2 * wide} ${2 * high}`);
    this.#world.setAttribute("transform", `translate(${camera.pixel([0, 0])}) scale(${zoom})`);
    find("#hatch", SVGElement).setAttribute("patternTransform", `rotate(45) scale(${1 / zoom})`);
    const thickness = clamp(0.11 * chart.drawing.detail * zoom, 0.6, 3).toFixed(1);
    for (const line of this.#world.querySelectorAll(":scope > path")) line.setAttribute("style", `--thickness: ${thickness}px`);

    const ends = [answer.from, answer.to].flatMap((end) => (end?.point && isOn(end, floor) ? [camera.pixel(chart.at(end.point))] : []));
    refill(find("#marks", SVGElement), [
      ...doorMarks(sight, new Set(answer.shut)),
      ...routeMarks(sight, answer),
      ...labelMarks(sight, this.#tints.map((tint) => (tint === null ? "" : tint?.text)), ends, this.showsIds || this.showsFindings),
      ...(this.showsFindings ? findingMarks(sight, this.finding) : []),
    ]);
  }

  /**
   * What lies at a pixel: a finding, a badge, a door or stairs, or else a room. Rock and thin air are nothing.
   * @type {(pixel: OnScreen, isTouch: boolean) => Thing | null}
   */
  thingAt(pixel, isTouch) {
    const { sight, camera } = this;
    if (!sight) return null;
    const { left, top } = camera.stage.getBoundingClientRect();
    const elements = document.elementsFromPoint(left + pixel[0], top + pixel[1]);
    const area = sight.floor.areas[this.#shapes.findIndex((shape) => elements.includes(shape))];
    const reach = REACH[isTouch ? "touch" : "mouse"];
    /** @type {(at: OnScreen) => number} */
    const away = (at) => distance(camera.pixel(at), pixel);
    /** @type {(line: import("./types.js").Line) => number} */
    const awayFromLine = ([from, to]) => distanceToLine(pixel, camera.pixel(from), camera.pixel(to));

    // A distance is a share of its reach, so that marks and lines can be compared.
    const findings = this.showsFindings ? markedFindings(sight) : [];
    const finding = nearest(findings, ({ at, line }) => Math.min(away(at) / (RING_RADIUS + reach.line), line ? awayFromLine(line) / reach.mark : 1));
    if (finding) return { finding };
    const [badge] = elements.flatMap((element) => badgeThings.get(element) ?? []);
    if (badge) return badge;
    const jump = nearest(this.#jumps(sight), ({ from }) => away(from.at) / (reach.line + 5));
    if (jump) return { jump };
    // In a small room, its middle must still be the room's.
    const toMiddle = area ? away(area.at) : Infinity;
    const doors = markedDoors(sight, new Set(this.answer?.shut));
    const door = nearest(doors, ({ at, lines }) => Math.min(away(at) / Math.min(reach.mark, toMiddle), ...lines.map((line) => awayFromLine(line) / Math.min(reach.line, toMiddle))));
    if (door) return { door: door.id };

    const { id = null, room = null } = area ?? sight.floor.ground ?? {};
    const isRoom = room === 0 || sight.chart.rooms.get(room ?? -1)?.isBare === false || typeof this.answer?.depths[id ?? -1] === "number";
    return isRoom ? { spot: { floor: sight.floor.id, point: this.pointAt(pixel), area: id, room } } : null;
  }

  /**
   * Those of this floor. Where a mark has several, as a lift has, the one to the next floor comes first.
   * @type {(sight: import("./marks.js").Sight) => import("./types.js").Jump[]}
   */
  #jumps({ chart, floor }) {
    const count = chart.floors.size;
    /** @type {(jump: import("./types.js").Jump) => number} */
    const floorsOn = ({ to }) => ("map" in to ? count : (to.floor - floor.id - 1 + count) % count);
    return chart.drawing.jumps.filter(({ from }) => from.floor === floor.id).sort((a, b) => floorsOn(a) - floorsOn(b));
  }

  /** @type {(pixel: OnScreen) => OnScreen | null} */
  pointAt(pixel) {
    return this.sight?.chart.point(this.camera.under(pixel), 1 / this.camera.view.zoom) ?? null;
  }
}

/**
 * The first of the items at the least distance, if that is less than 1.
 * @type {<T>(items: T[], distanceOf: (item: T) => number) => T | undefined}
 */
function nearest(items, distanceOf) {
  let least = 1;
  let found;
  for (const item of items) {
    const own = distanceOf(item);
    if (own < least) [least, found] = [own, item];
  }
  return found;
}
