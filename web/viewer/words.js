// What the viewer says of an answer, and of the things on a map.
import { isHere } from "./chart.js";
import { brief, counted } from "../shared/common.js";

export class Words {
  /**
   * @param {import("./chart.js").Chart} chart
   * @param {import("./types.js").Subject} subject
   * @param {import("./types.js").Host["maps"]} maps
   */
  constructor(chart, subject, maps) {
    this.chart = chart;
    this.subject = subject;
    this.maps = maps;
  }

  /** @type {(map: number | null | undefined) => string} */
  map(map) {
    return this.maps?.title(Number(map)) ?? "another scene";
  }

  /** @type {(spot: import("./types.js").Spot) => string} */
  spot(spot) {
    return isHere(spot) ? this.chart.title(spot.room) : `${spot.name ?? `room ${spot.room}`} in ${this.map(spot.map)}`;
  }

  /**
   * The headline of the answer, and the rest of its sentence.
   * @returns {string[]}
   */
  status() {
    const { from, to, route, obstacle, isByDistance } = this.subject.answer;
    if (!to) return [`From ${this.spot(from)}`, this.#reach()];
    const ends = `from ${this.spot(from)} to ${this.spot(to)}`;
    if (!route) return ["No route", `${ends}${obstacle ? `: ${obstacle}` : ""}.`];
    const doors = route.steps.filter(({ door }) => door !== null).length;
    const walk = isByDistance ? `, on the shortest walk, of ${route.length}` : route.length && `, on a walk of ${route.length}`;
    return [counted(doors, "door"), `${ends}${walk ?? ""}.`];
  }

  /** @returns {string} */
  #reach() {
    const { chart } = this;
    /** @type {(area: {id: number}) => number} */
    const depth = ({ id }) => this.subject.answer.depths[id] ?? -1;
    const reached = chart.parts.filter((area) => depth(area) >= 0).sort((a, b) => depth(b) - depth(a));
    const [some, all] = [reached, chart.parts].map((areas) => new Set(areas.map(({ room }) => room)).size);
    const deepest = reached.length > 0 && depth(reached[0]) > 0 ? ` The deepest is ${chart.title(reached[0].room)}, ${counted(depth(reached[0]), "door")} away.` : "";
    return `${some.toLocaleString("en")} of ${counted(all, "room")} can be reached.${deepest}`;
  }

  /** @type {(jump: import("./types.js").Jump) => string} */
  jump({ words, to }) {
    return "map" in to ? `${words} to ${this.map(to.map)}` : words;
  }

  /** @type {(finding: import("./types.js").Finding) => string} */
  finding({ number, kind, place }) {
    return `${number}. ${kind} at ${place}`;
  }

  /** @type {(thing: import("./map-view.js").Thing) => string} */
  tooltip({ door, spot, finding, jump }) {
    if (door !== undefined) return `${this.chart.doorTitle(door)}\n${this.#doorState(door)}`;
    if (finding) return this.finding(finding);
    if (jump) return "map" in jump.to && !this.maps ? this.jump(jump) : `${this.jump(jump)}\npick it to see the other end`;
    if (!spot) return "";
    const { answer, shading } = this.subject;
    const depth = answer.depths[spot.area ?? -1] ?? null;
    const value = shading?.values[spot.room ?? -1] ?? null;
    const size = this.chart.rooms.get(spot.room ?? -1)?.size;
    const lines = [this.chart.title(spot.room), depth === null ? "unreachable" : `depth ${depth}`, value !== null && `${shading?.title} ${brief(value)}`, size && `area ${size}`];
    return lines.filter(Boolean).join("\n");
  }

  /** @type {(door: number) => string} */
  #doorState(door) {
    const { answer, picked } = this.subject;
    if (picked?.includes(door)) return "shut; pick it to open it";
    if (answer.shut.includes(door)) return "shut for its kind or its width";
    return picked ? "pick it to shut it" : "only the doors of the start’s scene can be shut one by one";
  }
}
