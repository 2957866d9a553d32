// What the user points at, with a mouse, a finger or the keys, and the tooltip on it.
import { find } from "../shared/common.js";
import { MapView } from "./map-view.js";

/**
 * What the keys have gone to. Without a `thing` it is only a note at a place.
 * @typedef {{floor: number, at: import("./types.js").Pair, thing?: import("./map-view.js").Thing, note?: string}} Focus
 */

const PAN_PIXELS = 70;
/** How far the tooltip keeps from what it tells of. */
const TIP_PIXELS = 18;
const ZOOM_FACTOR = 1.6;

export class Pointer {
  #tip = find("#tip", HTMLElement);
  /** @type {Focus | null} */
  #focus = null;
  /** @type {import("./types.js").Pair | null} */
  #mouse = null;

  /** @param {{pick(thing: import("./map-view.js").Thing): void, describe(thing: import("./map-view.js").Thing): string, escape(): void}} on */
  constructor(on) {
    this.on = on;
    this.view = new MapView({
      moved: () => {
        this.#mouse = null;
        this.refresh();
      },
      hover: (pixel) => {
        this.#mouse = pixel;
        this.refresh();
      },
      tap: (pixel, isTouch) => {
        this.#focus = null;
        const thing = this.view.thingAt(pixel, isTouch);
        if (thing) on.pick(thing);
        else this.#noteAt(pixel, "no room here");
      },
    });
    const { camera } = this.view;
    find("#zoom-in", HTMLElement).addEventListener("click", () => this.#zoom(ZOOM_FACTOR));
    find("#zoom-out", HTMLElement).addEventListener("click", () => this.#zoom(1 / ZOOM_FACTOR));
    find("#reset", HTMLElement).addEventListener("click", () => camera.showWhole());
    document.addEventListener("keydown", (event) => this.#press(event));
    for (const change of ["focus", "blur"]) camera.stage.addEventListener(change, () => this.refresh());
  }

  /** @type {(pixel: import("./types.js").Pair, note: string) => void} */
  #noteAt(pixel, note) {
    const { sight, camera } = this.view;
    this.#mouse = null;
    this.#focus = sight && { floor: sight.floor.id, at: camera.under(pixel), note };
    this.refresh();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const [{ camera }, { target, key }] = [this.view, event];
    const hasOwnKeys = target instanceof Element && target.closest("input:not([type=checkbox]), select, textarea, [role=tab], table, dialog");
    if (hasOwnKeys || !camera.stage.offsetParent || event.ctrlKey || event.metaKey || event.altKey) return;
    /** @type {Record<string, () => void>} */
    const anywhere = {
      "+": () => this.#zoom(ZOOM_FACTOR),
      "=": () => this.#zoom(ZOOM_FACTOR),
      "-": () => this.#zoom(1 / ZOOM_FACTOR),
      ArrowLeft: () => camera.pan(-PAN_PIXELS, 0),
      ArrowRight: () => camera.pan(PAN_PIXELS, 0),
      ArrowUp: () => camera.pan(0, -PAN_PIXELS),
      ArrowDown: () => camera.pan(0, PAN_PIXELS),
    };
    /** @type {Record<string, () => void>} */
    const onTheMap = {
      0: () => camera.showWhole(),
      r: () => this.#nextRoom(event.shiftKey),
      d: () => this.#nextDoor(event.shiftKey),
      Enter: () => this.#enter(),
      " ": () => this.#enter(),
      Escape: () => (this.#focus ? this.goTo(null) : this.on.escape()),
    };
    const action = anywhere[key] ?? (target === camera.stage ? (onTheMap[key] ?? onTheMap[key.toLowerCase()]) : undefined);
    if (!action) return;
    event.preventDefault();
    action();
  }

  #enter() {
    const thing = this.#focus?.thing ?? this.view.thingAt(this.view.camera.middle, false);
    if (thing) this.on.pick(thing);
  }

  /** @param {number} factor */
  #zoom(factor) {
    const { camera } = this.view;
    camera.zoomBy(factor, this.#focus ? camera.pixel(this.#focus.at) : camera.middle);
  }

  /** @param {boolean} isBackward */
  #nextRoom(isBackward) {
    const chart = this.view.sight?.chart;
    const area = after(chart?.areas ?? [], ({ id }) => id === this.#focus?.thing?.spot?.area, isBackward);
    if (chart && area) this.goTo({ ...area, thing: { spot: chart.middleOf(area) } });
  }

  /**
   * From a room, it goes to a door of that room.
   * @param {boolean} isBackward
   */
  #nextDoor(isBackward) {
    const [doors, thing] = [[...(this.view.sight?.chart.doors.values() ?? [])], this.#focus?.thing];
    const door = doors.find(({ rooms }) => rooms.includes(thing?.spot?.room ?? -1)) ?? after(doors, ({ id }) => id === thing?.door, isBackward);
    if (door) this.goTo({ ...door, thing: { door: door.id } });
  }

  /**
   * Brings something into view, or the whole `box` around it, and puts the tooltip on it.
   * @type {(focus: Focus | null, box?: import("./types.js").Box) => void}
   */
  goTo(focus, box) {
    const { camera } = this.view;
    if (focus) this.view.showFloor(focus.floor);
    this.#focus = focus;
    this.view.finding = focus?.thing?.finding ?? null;
    if (box) return camera.show(box);
    if (focus && !camera.sees(focus.at, -60)) camera.pan(camera.pixel(focus.at)[0] - camera.middle[0], camera.pixel(focus.at)[1] - camera.middle[1]);
    camera.settle();
  }

  /** Brings the tooltip and the coordinates up to date. */
  refresh() {
    const [{ view }, { camera }, tip] = [this, this.view, this.#tip];
    if (this.#focus && (this.#focus.floor !== view.sight?.floor.id || !camera.sees(this.#focus.at))) this.#focus = null;
    const focus = this.#focus && camera.pixel(this.#focus.at);
    const pixel = this.#mouse ?? focus ?? camera.middle;
    const thing = this.#mouse ? view.thingAt(this.#mouse, false) : this.#focus?.thing;
    const text = thing ? this.on.describe(thing) : this.#mouse ? "" : (this.#focus?.note ?? "");
    if (tip.textContent !== text) tip.textContent = text;
    /** @type {(size: number, axis: number) => string} */
    const beside = (size, axis) => `${Math.max(0, pixel[axis] + TIP_PIXELS + size > camera.size[axis] ? pixel[axis] - TIP_PIXELS - size : pixel[axis] + TIP_PIXELS)}px`;
    if (text) tip.style.translate = [tip.offsetWidth, tip.offsetHeight].map(beside).join(" ");
    const cursor = find("#cursor", HTMLElement);
    cursor.style.translate = (focus ?? camera.middle).map((offset) => `${offset}px`).join(" ");
    // A finding has a ring of its own.
    cursor.className = this.#focus ? (this.#focus.thing?.finding ? "on-finding" : "on-thing") : "";
    camera.stage.classList.toggle("over-mark", Boolean(thing && !thing.spot));
    find("#coordinates", HTMLElement).textContent = view.pointAt(pixel)?.join(", ") ?? "";
  }
}

/**
 * The item after the current one, round and round.
 * @type {<T>(items: T[], isCurrent: (item: T) => boolean, isBackward: boolean) => T | undefined}
 */
function after(items, isCurrent, isBackward) {
  const index = items.findIndex(isCurrent);
  return items.at(isBackward ? Math.max(index, 0) - 1 : (index + 1) % items.length);
}
