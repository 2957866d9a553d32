// The names of a map's places, as they are typed.

/**
 * A room as a name picks it out. One that has no name of its own has no `spot`.
 * @typedef {{name: string, room: number | null, floor: number, spot?: import("./types.js").Spot}} Named
 */

/** Such as `room 12`, `room:12` or `Hall (room 12)`. */
const ROOM_NUMBER = /^(?:room[ :]\s*(\d+)|.* \(room (\d+)\))$/i;

/** @type {(text: string) => string} */
const folded = (text) => text.normalize().toLowerCase().replace(/\s+/g, " ").trim();
/** @type {(text: string) => string} */
const unaccented = (text) => folded(text).normalize("NFD").replace(/\p{M}/gu, "");

/** @type {(places: Named[]) => Named[]} */
function onePerRoom(places) {
  const seen = new Set();
  return places.filter(({ room }) => !seen.has(room) && seen.add(room));
}

export class Places {
  /** @param {import("./chart.js").Chart} chart */
  constructor(chart) {
    const unnamed = chart.areas.filter(({ room }) => !chart.rooms.get(Number(room))?.name);
    this.chart = chart;
    /** @type {Named[]} */
    this.all = [
      ...chart.drawing.names.map(({ name, spot }) => ({ name, room: spot.room, floor: spot.floor, spot })),
      ...unnamed.map(({ room, floor }) => ({ name: chart.title(room), room, floor })),
    ];
  }

  /**
   * The rooms that have just this name, perhaps with `@FLOOR`. Letter case counts only if it picks out one room.
   * @type {(text: string) => Named[]}
   */
  named(text) {
    if (text === "outside") return [];
    /** @type {(form: (text: string) => string) => Named[]} */
    const matching = (form) => {
      const wanted = form(text);
      return onePerRoom(this.all.filter(({ name, floor }) => form(name) === wanted || (text.includes("@") && form(`${name}@${this.chart.floors.get(floor)?.name}`) === wanted)));
    };
    const exact = matching(String);
    return exact.length === 1 ? exact : matching(folded);
  }

  /**
   * The rooms that have some text in their name.
   * @type {(text: string) => Named[]}
   */
  containing(text) {
    const wanted = unaccented(text);
    return onePerRoom(this.all.filter(({ name }) => unaccented(name).includes(wanted)));
  }

  /**
   * What a field shows for a room. Typed in again, it means the same room.
   * @type {(room: number) => string}
   */
  handle(room) {
    const title = this.chart.title(room);
    const hasNamesake = room !== 0 && this.all.some((other) => other.name === title && other.room !== room);
    return hasNamesake ? `${title} (room ${room})` : title;
  }
}

/**
 * A room's number in the library's form, `room:12`, if that is what some text is.
 * @type {(text: string) => string | null}
 */
export function asRoomNumber(text) {
  const match = text.match(ROOM_NUMBER);
  return match && `room:${match[1] ?? match[2]}`;
}
