// A drawing, and the ways to look things up in it.

export class Chart {
  /** @param {import("./types.js").Drawing} drawing */
  constructor(drawing) {
    this.drawing = drawing;
    this.matrix = new DOMMatrix(drawing.matrix);
    this.floors = new Map(drawing.floors.map((floor) => [floor.id, floor]));
    this.rooms = new Map(drawing.rooms.map((room) => [room.id, room]));
    this.doors = new Map(drawing.floors.flatMap((floor) => floor.doors.map((door) => [door.id, { ...door, floor: floor.id }])));
    /** The parts of all the rooms that are not bare. */
    this.areas = drawing.floors
      .flatMap((floor) => floor.areas.map((area) => ({ ...area, floor: floor.id })))
      .filter(({ room }) => this.rooms.get(room ?? -1)?.isBare === false)
      .sort((a, b) => Number(a.room) - Number(b.room));
    /** Those, and the open ground. */
    this.parts = [...this.areas, ...drawing.floors.flatMap(({ ground }) => ground ?? []).filter(({ room }) => !this.rooms.get(room)?.isBare)];
  }

  /**
   * Where a point of the map is drawn.
   * @type {(point: import("./types.js").Pair) => import("./types.js").Pair}
   */
  at([x, y]) {
    const { a, d, e, f } = this.matrix;
    return [a * x + e, d * y + f];
  }

  /**
   * The point of the map that is drawn somewhere, in as few digits as keep it within a `tolerance` there.
   * @type {(at: import("./types.js").Pair, tolerance: number) => import("./types.js").Pair}
   */
  point([x, y], tolerance) {
    const { a, d, e, f } = this.matrix;
    /** @type {(offset: number, scale: number) => number} */
    const rounded = (offset, scale) => Number((offset / scale).toFixed(Math.max(0, Math.min(100, Math.ceil(Math.log10(Math.abs(scale) / tolerance))))));
    return [rounded(x - e, a), rounded(y - f, d)];
  }

  /** @type {(area: import("./types.js").Area & {floor: number}) => import("./types.js").Spot} */
  middleOf({ id, room, floor, at, clearance }) {
    return { floor, point: this.point(at, clearance / 20), area: id, room };
  }

  /** @type {(room: number | null) => string} */
  title(room) {
    return room === null ? "solid ground" : (this.rooms.get(room)?.name ?? `room ${room}`);
  }

  /** @type {(id: number) => string} */
  doorTitle(id) {
    return this.doors.get(id)?.words ?? `door ${id}`;
  }

  /**
   * The name of a floor, if the map has several.
   * @type {(id: number) => string | null}
   */
  floorTitle(id) {
    return this.floors.size > 1 ? (this.floors.get(id)?.name ?? null) : null;
  }
}

/**
 * Whether something is in the map that is shown.
 * @type {(thing: import("./types.js").OnFloor) => boolean}
 */
export const isHere = ({ map }) => typeof map !== "number";

/** @type {(thing: import("./types.js").OnFloor, floor: {id: number}) => boolean} */
export const isOn = (thing, { id }) => isHere(thing) && thing.floor === id;
