// The panel with the two places, the answer and the steps of the route.
import { isHere } from "./chart.js";
import { brief, counted, find, html, refill } from "../shared/common.js";
import { fill } from "../shared/fields.js";

/** @typedef {import("./types.js").End} End */

/** A list in a panel has at most this many items. */
export const MOST_ITEMS = 1000;
const MOST_CHOICES = 100;

/** @type {Record<End, string>} */
const PROMPTS = {
  from: "Pick a room to measure from it, then a second place for the route. Pick a door to shut it.",
  to: "Now pick where to go. To pick another start, first pick the field “From”.",
};

export class RoutePanel {
  fields = { from: find("#from", HTMLInputElement), to: find("#to", HTMLInputElement) };

  /** @param {(step: import("./types.js").Step) => void} showStep */
  constructor(showStep) {
    this.showStep = showStep;
  }

  /** @param {import("./places.js").Places} places */
  offerNames({ chart }) {
    const names = new Set(chart.drawing.names.map(({ name }) => name));
    refill(find("#names", HTMLElement), [...names].map((name) => new Option("", name)));
  }

  /** @type {(words: import("./words.js").Words, places: import("./places.js").Places) => void} */
  showEnds(words, places) {
    const { from, to } = words.subject.answer;
    fill(this.fields.from, this.textOf(from, words, places));
    fill(this.fields.to, to && this.textOf(to, words, places));
    this.complain("");
  }

  /**
   * What a field shows for a place.
   * @type {(spot: import("./types.js").Spot, words: import("./words.js").Words, places: import("./places.js").Places) => string}
   */
  textOf(spot, words, places) {
    if (!isHere(spot)) return words.spot(spot);
    return spot.room === null ? String(spot.point) : places.handle(spot.room);
  }

  /** @param {import("./words.js").Words} words */
  showAnswer(words) {
    const { to, shut } = words.subject.answer;
    const [headline, detail] = words.status();
    find("#status", HTMLElement).replaceChildren(html("strong", {}, headline), ` ${detail}`);
    refill(find("#steps", HTMLElement), this.#steps(words));
    find("#swap", HTMLButtonElement).disabled = !to;
    find("#shut", HTMLElement).hidden = shut.length === 0 && !words.subject.shutsMore;
    find("#shut-count", HTMLElement).textContent = shut.length > 0 ? `${counted(shut.length, "door")} shut` : "No door here is shut";
  }

  /** @type {(words: import("./words.js").Words) => HTMLElement[]} */
  #steps(words) {
    const { chart } = words;
    const { route, depths, isByDistance } = words.subject.answer;
    const roomDepths = new Map(chart.parts.map(({ id, room }) => [room, depths[id]]));
    let doors = 0;
    /** @type {(step: import("./types.js").Step) => string} */
    const where = (step) => {
      if (!isHere(step)) return `in ${words.map(step.map)}`;
      // With the fewest doors, each door leads one deeper.
      const entered = chart.doors.get(step.door ?? -1)?.rooms.find((room) => roomDepths.get(room) === doors);
      return entered === undefined || isByDistance ? "" : `to ${chart.title(entered)}`;
    };
    return (route?.steps ?? []).slice(0, MOST_ITEMS).map((step) => {
      const number = step.door === null ? html("span", { className: "step free" }) : html("span", { className: "step" }, String(++doors));
      const title = html("span", {}, step.words ?? chart.doorTitle(Number(step.door)));
      return html("li", {}, html("button", { onclick: () => this.showStep(step) }, number, title, html("small", {}, where(step))));
    });
  }

  /**
   * Marks the field that the next room to be picked will fill.
   * @param {End} end
   */
  prompt(end) {
    for (const [own, field] of Object.entries(this.fields)) field.classList.toggle("awaited", own === end);
    find("#next-pick", HTMLElement).textContent = PROMPTS[end];
  }

  /** @param {string} message */
  complain(message) {
    find("#complaint", HTMLElement).textContent = message;
    refill(find("#choices", HTMLElement), []);
  }

  /**
   * Lets the user say which of several rooms is meant.
   * @type {(chart: import("./chart.js").Chart, rooms: import("./places.js").Named[], choose: (room: import("./places.js").Named) => void) => void}
   */
  offerChoice(chart, rooms, choose) {
    const cut = rooms.length > MOST_CHOICES ? ` The first ${brief(MOST_CHOICES)} are listed.` : "";
    this.complain(`${counted(rooms.length, "room")} fit. Which is meant?${cut}`);
    const items = rooms.slice(0, MOST_CHOICES).map((named) => {
      const floor = chart.floorTitle(named.floor);
      const detail = `${named.room === null ? "solid ground" : `room ${named.room}`}${floor === null ? "" : `, floor ${floor}`}`;
      return html("li", {}, html("button", { onclick: () => choose(named) }, html("span", {}, named.name), html("small", {}, detail)));
    });
    refill(find("#choices", HTMLElement), items);
    find("#complaint", HTMLElement).scrollIntoView({ block: "nearest" });
  }
}
