// Which part of a drawing is in view, and the gestures that move it.
//
// Drawing a large map takes too long for a frame. So while the view moves, what was drawn last is
// only slid and stretched, and it is drawn anew once the view rests.
import { clamp } from "../shared/common.js";

/** @typedef {import("./types.js").Pair} Pair */
/** @typedef {import("./types.js").Box} Box */

const REST_MILLISECONDS = 120;
/** A press that moves more pixels than this is a drag. */
const SLOP = 6;
/** At the closest, a door is this many pixels wide. */
const LARGEST_DOOR = 40_000;

export class Camera {
  /** The middle of the view, and the pixels to a unit of the drawing. */
  view = { x: 0, y: 0, zoom: 1 };
  #drawn = this.view;
  /** @type {Box} */
  #whole = [0, 0, 1, 1];
  #detail = 1;
  #isWhole = true;
  #rest = 0;
  /** @type {Map<number, Pair>} */
  #fingers = new Map();
  #dragged = 0;

  /**
   * @param {HTMLElement} stage
   * @param {HTMLElement} sheet holds what is drawn
   * @param {{draw(): void, moved(): void, tap(pixel: Pair, isTouch: boolean): void, hover(pixel: Pair | null): void}} on
   */
  constructor(stage, sheet, on) {
    this.stage = stage;
    this.sheet = sheet;
    this.on = on;
    /** @type {Pair} */
    this.size = [0, 0];
    new ResizeObserver(() => (this.#isWhole ? this.showWhole() : this.settle())).observe(stage);
    stage.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      this.#dragged = event.isPrimary ? 0 : Infinity;
      this.#fingers.set(event.pointerId, this.#pixelOf(event));
      stage.setPointerCapture(event.pointerId);
    });
    stage.addEventListener("pointermove", (event) => this.#follow(event));
    stage.addEventListener("pointerup", (event) => {
      if (this.#fingers.delete(event.pointerId) && this.#dragged <= SLOP) on.tap(this.#pixelOf(event), event.pointerType === "touch");
    });
    stage.addEventListener("pointercancel", (event) => this.#fingers.delete(event.pointerId));
    stage.addEventListener("pointerleave", (event) => event.pointerType === "touch" || on.hover(null));
    stage.addEventListener("wheel", (event) => {
      event.preventDefault();
      // A pinch on a touchpad comes as a wheel with Ctrl, in small steps.
      const notches = event.deltaY / (event.deltaMode ? 3 : event.ctrlKey ? 20 : 100);
      this.zoomBy(1.25 ** -clamp(notches, -3, 3), this.#pixelOf(event));
    });
  }

  /** @type {(event: MouseEvent) => Pair} */
  #pixelOf({ x, y }) {
    const { left, top } = this.stage.getBoundingClientRect();
    return [x - left, y - top];
  }

  /** @param {PointerEvent} event */
  #follow(event) {
    const [before, now] = [this.#fingers.get(event.pointerId), this.#pixelOf(event)];
    if (!before) return this.on.hover(now);
    const other = [...this.#fingers.values()].find((finger) => finger !== before);
    this.#dragged += distance(before, now);
    this.#fingers.set(event.pointerId, now);
    if (other) this.zoomBy(distance(now, other) / (distance(before, other) || 1), other);
    else if (this.#dragged > SLOP) this.pan(before[0] - now[0], before[1] - now[1]);
  }

  /** @returns {Pair} */
  get middle() {
    return [this.size[0] / 2, this.size[1] / 2];
  }

  /** @type {(at: Pair) => Pair} */
  pixel([x, y]) {
    const { view, middle } = this;
    return [(x - view.x) * view.zoom + middle[0], (y - view.y) * view.zoom + middle[1]];
  }

  /** @type {(pixel: Pair) => Pair} */
  under([x, y]) {
    const { view, middle } = this;
    return [(x - middle[0]) / view.zoom + view.x, (y - middle[1]) / view.zoom + view.y];
  }

  /** @type {(at: Pair, margin?: number) => boolean} */
  sees(at, margin = 0) {
    return this.pixel(at).every((pixel, axis) => pixel >= -margin && pixel <= this.size[axis] + margin);
  }

  /**
   * Takes the bounds of a drawing, and the width of its doors.
   * @type {(whole: Box, detail: number) => void}
   */
  frame(whole, detail) {
    [this.#whole, this.#detail] = [whole, detail];
  }

  /** @type {(box: Box) => number} */
  #zoomFor([left, top, right, bottom]) {
    const [wide, high] = [this.stage.clientWidth - 48, this.stage.clientHeight - 112];
    return Math.min(Math.max(wide, 50) / (right - left), Math.max(high, 50) / (bottom - top), LARGEST_DOOR / this.#detail);
  }

  /** @type {(box: Box, mostZoom?: number) => void} */
  show(box, mostZoom = Infinity) {
    this.view = { x: (box[0] + box[2]) / 2, y: (box[1] + box[3]) / 2, zoom: Math.min(this.#zoomFor(box), mostZoom) };
    this.#isWhole = box === this.#whole;
    this.settle();
  }

  /**
   * Brings some points into view, if they are not. It zooms out as far as that needs, and never in.
   * @param {Pair[]} points
   */
  include(points) {
    if (points.every((at) => this.sees(at))) return;
    const [xs, ys] = [0, 1].map((axis) => points.map((at) => at[axis]).sort((a, b) => a - b));
    this.show([xs[0], ys[0], xs[xs.length - 1], ys[ys.length - 1]], this.view.zoom);
  }

  showWhole() {
    this.show(this.#whole);
  }

  /** @type {(right: number, down: number) => void} */
  pan(right, down) {
    const { x, y, zoom } = this.view;
    this.#move({ x: x + right / zoom, y: y + down / zoom, zoom });
  }

  /**
   * Magnifies the view around a pixel, which stays where it is.
   * @type {(factor: number, around: Pair) => void}
   */
  zoomBy(factor, around) {
    const [[x, y], before] = [this.under(around), this.view];
    const zoom = clamp(before.zoom * factor, this.#zoomFor(this.#whole) / 4, LARGEST_DOOR / this.#detail);
    this.#move({ x: x + ((before.x - x) * before.zoom) / zoom, y: y + ((before.y - y) * before.zoom) / zoom, zoom });
  }

  /** @param {Camera["view"]} view */
  #move(view) {
    [this.view, this.#isWhole] = [view, false];
    const [right, down] = [(this.#drawn.x - view.x) * view.zoom, (this.#drawn.y - view.y) * view.zoom];
    this.sheet.style.transform = `translate(${right}px, ${down}px) scale(${view.zoom / this.#drawn.zoom})`;
    clearTimeout(this.#rest);
    this.#rest = setTimeout(() => this.settle(), REST_MILLISECONDS);
    this.on.moved();
  }

  /** Draws the view as it now is. */
  settle() {
    clearTimeout(this.#rest);
    [this.#drawn, this.size] = [this.view, [this.stage.clientWidth, this.stage.clientHeight]];
    this.sheet.style.transform = "";
    this.on.draw();
    this.on.moved();
  }
}

/** @type {(from: Pair, to: Pair) => number} */
export const distance = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);

/** @type {(point: Pair, from: Pair, to: Pair) => number} */
export function distanceToLine(point, from, to) {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const share = clamp(((point[0] - from[0]) * dx + (point[1] - from[1]) * dy) / (dx * dx + dy * dy || 1), 0, 1);
  return distance(point, [from[0] + share * dx, from[1] + share * dy]);
}
