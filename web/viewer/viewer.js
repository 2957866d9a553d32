// The map's view with its panels. It shows what its host gives it, and tells the host what the user asks.
import { Chart, isHere } from "./chart.js";
import { find, messageOf } from "../shared/common.js";
import { onEntered } from "../shared/fields.js";
import { listFindings, markInList } from "./finding-list.js";
import { Places, asRoomNumber } from "./places.js";
import { Pointer } from "./pointer.js";
import { RoutePanel } from "./route-panel.js";
import { Tabs } from "../shared/tabs.js";
import { Words } from "./words.js";

/** @typedef {import("./types.js").Spot} Spot */

export class Viewer {
  /** @type {{subject: import("./types.js").Subject, chart: Chart, places: Places, words: Words} | null} */
  shown = null;
  /**
   * The end that the next room to be picked becomes. A start that the user did not ask for begins a new route.
   * @type {{end: import("./types.js").End, isAskedFor: boolean}}
   */
  #next = { end: "from", isAskedFor: false };
  /** The number of the latest place that was typed. A fault in an earlier one is no longer shown. */
  #turn = 0;
  #panel = new RoutePanel((step) => this.#showStep(step));

  /** @param {import("./types.js").Host} host */
  constructor(host) {
    this.host = host;
    this.pointer = new Pointer({ pick: (thing) => this.#pick(thing), describe: (thing) => this.shown?.words.tooltip(thing) ?? "", escape: () => this.shown?.subject.answer.to && host.ask({ to: null }) });
    this.view = this.pointer.view;
    this.tabs = new Tabs(find("#panels", HTMLElement), [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".explorer aside > section"))]);
    this.tabs.addEventListener("change", () => {
      this.view.showsFindings = this.tabs.current === "findings";
      this.view.camera.settle();
    });
    for (const end of /** @type {const} */ (["from", "to"])) {
      const field = this.#panel.fields[end];
      onEntered(field, true, (text) => this.#type(end, text));
      for (const type of ["focus", "click"]) field.addEventListener(type, () => this.awaitPick(end, true));
    }
    find("#swap", HTMLElement).addEventListener("click", () => {
      const answer = this.shown?.subject.answer;
      if (answer?.to) host.ask({ from: answer.to, to: answer.from });
    });
    find("#open-all", HTMLElement).addEventListener("click", () => host.openAll());
    const search = find("#find", HTMLInputElement);
    search.addEventListener("input", () => search.setCustomValidity(""));
    onEntered(search, false, (text) => this.#search(search, text));
  }

  /**
   * Draws again only the parts that have changed.
   * @param {import("./types.js").Subject} subject
   */
  show(subject) {
    const before = this.shown;
    const { drawing, answer, shading } = subject;
    const kept = before?.subject.drawing === drawing ? before : null;
    const chart = kept?.chart ?? new Chart(drawing);
    const { places, words } = (this.shown = { subject, chart, places: kept?.places ?? new Places(chart), words: new Words(chart, subject, this.host.maps) });
    const isNewAnswer = kept?.subject.answer !== answer;
    const isNewMap = before?.subject.key !== subject.key;
    if (!isNewAnswer && kept?.subject.shading === shading) return this.pointer.refresh();

    Object.assign(this.view, { answer, shading });
    if (kept) this.view.paint();
    else {
      this.view.open(chart, isNewMap ? firstFloor(answer) : this.view.sight?.floor.id);
      this.#panel.offerNames(places);
      listFindings(subject, this.host, (finding) => this.showFinding(finding));
      if (isNewMap) this.pointer.goTo(null, drawing.box);
      else this.view.camera.settle();
    }
    if (isNewMap) this.awaitPick(isHere(answer.from) ? "from" : "to");
    // The steps of a route through several maps stay where they were, so that one can go on to the next.
    if (isNewMap && (answer.route?.legs ?? []).every(isHere)) for (const { panel } of this.tabs.tabs) panel.scrollTop = 0;
    if (!isNewAnswer) return;
    this.#panel.showEnds(words, places);
    this.#panel.showAnswer(words);
  }

  /** @type {(end: import("./types.js").End, isAskedFor?: boolean) => void} */
  awaitPick(end, isAskedFor = false) {
    this.#next = { end, isAskedFor };
    this.#panel.prompt(end);
  }

  /** @param {import("./map-view.js").Thing} thing */
  #pick({ door, spot, finding, jump }) {
    if (finding) this.showFinding(finding);
    if (jump) this.#follow(jump);
    if (door !== undefined) this.#toggle(door);
    if (!spot) return;
    const { end, isAskedFor } = this.#next;
    this.host.ask(end === "from" && !isAskedFor ? { from: spot, to: null } : { [end]: spot });
    this.awaitPick(end === "from" ? "to" : "from");
    this.#leaveFindings();
  }

  #leaveFindings() {
    if (this.tabs.current === "findings") this.tabs.show("route");
  }

  /** @param {number} door */
  #toggle(door) {
    if (!this.shown) return;
    const { subject, chart } = this.shown;
    const drawn = chart.doors.get(door);
    if (subject.picked && (subject.picked.includes(door) || !subject.answer.shut.includes(door))) {
      this.host.toggle(door);
      this.#leaveFindings();
    } else if (drawn) this.pointer.goTo({ ...drawn, thing: { door } });
  }

  /** @param {import("./types.js").Jump} jump */
  async #follow(jump) {
    const { from, to } = jump;
    if (!("map" in to)) return this.pointer.goTo({ ...to, note: this.shown?.chart.floorTitle(to.floor) ?? "the other end" });
    if (!this.host.maps) return this.pointer.goTo({ ...from, thing: { jump } });
    const arrival = (await this.host.maps.visit(to.map)) && this.shown?.chart.drawing.arrivals[to.arrival];
    if (arrival) this.pointer.goTo({ ...arrival, note: "the other end" });
  }

  /** @param {import("./types.js").Step} step */
  async #showStep(step) {
    if (!isHere(step) && !(await this.host.maps?.visit(Number(step.map)))) return;
    const { door, words, floor, point } = step;
    if (this.shown) this.pointer.goTo({ floor, at: this.shown.chart.at(point), ...(door === null ? { note: words ?? "" } : { thing: { door } }) });
  }

  /** @param {import("./types.js").Finding} finding */
  showFinding(finding) {
    this.pointer.goTo({ ...finding, thing: { finding } }, finding.closeUp);
    markInList(finding);
  }

  /**
   * Goes to a room, on the given floor if it has a part there.
   * @type {(room: number | null, floor?: number) => void}
   */
  showRoom(room, floor) {
    const chart = this.shown?.chart;
    const parts = chart?.areas.filter((area) => area.room === room) ?? [];
    const area = parts.find((part) => part.floor === floor) ?? parts[0];
    if (!chart || !area) return;
    const [x, y] = area.at;
    const reach = Math.max(2 * area.span, 6 * chart.drawing.detail);
    const isLarge = reach * this.view.camera.view.zoom > 150;
    this.pointer.goTo({ ...area, thing: { spot: chart.middleOf(area) } }, isLarge ? undefined : [x - reach, y - reach, x + reach, y + reach]);
  }

  /** @type {(end: import("./types.js").End, text: string) => Promise<void>} */
  async #type(end, text) {
    if (!this.shown) return;
    if (!text) return this.#ask(end === "to" ? { to: null } : {});
    const own = this.shown.subject.answer[end];
    // Enter in a field that only shows its place must not move that place.
    if (own && text === this.#panel.textOf(own, this.shown.words, this.shown.places)) {
      this.#panel.complain("");
      if (isHere(own)) this.view.reveal(own);
      return;
    }
    /** @type {(spot: Spot) => Promise<void>} */
    const go = async (spot) => {
      await this.#ask({ [end]: spot });
      this.view.reveal(spot);
    };
    const name = await this.#showMapFor(end, text);
    if (end === "from" && !this.shown.subject.answer.to) this.awaitPick("to");
    await this.#settleOn(this.shown.places.named(name), { text: name, end }, go);
  }

  /**
   * On a route between maps, a name is looked up in the map that its end is in. But a start may move to a room of the map
   * that is shown. It gives the name without any ` in MAP`.
   * @type {(end: import("./types.js").End, text: string) => Promise<string>}
   */
  async #showMapFor(end, text) {
    const { maps } = this.host;
    const map = maps?.elsewhere(end) ?? null;
    if (!maps || map === null || (end === "from" && this.shown?.places.named(text).length)) return text;
    const ending = ` in ${maps.title(map)}`;
    await maps.visit(map);
    return text.endsWith(ending) ? text.slice(0, -ending.length) : text;
  }

  /** @type {(field: HTMLInputElement, text: string) => Promise<void>} */
  async #search(field, text) {
    if (!this.shown || !text) return;
    const { places } = this.shown;
    const named = places.named(text);
    const isOtherPlace = asRoomNumber(text) !== null || text === "outside";
    const rooms = named.length > 0 || isOtherPlace ? named : places.containing(text);
    if (rooms.length === 0 && !isOtherPlace) {
      field.setCustomValidity("No room has that in its name.");
      field.reportValidity();
      return;
    }
    this.tabs.show("route");
    this.awaitPick("to");
    await this.#settleOn(rooms, { text, end: "to" }, async (spot) => {
      await this.#ask({ to: spot });
      this.view.reveal(spot);
      this.showRoom(spot.room, spot.floor);
    });
  }

  /**
   * Goes on with the one room that some text means, or with the user's choice of several. If it means none, the host may know the place.
   * @type {(rooms: import("./places.js").Named[], typed: {text: string, end: import("./types.js").End}, go: (spot: Spot) => Promise<void>) => Promise<void>}
   */
  async #settleOn(rooms, typed, go) {
    const turn = ++this.#turn;
    if (this.shown && rooms.length > 1) return this.#panel.offerChoice(this.shown.chart, rooms, (room) => this.#settleOn([room], typed, go));
    try {
      await go(rooms[0]?.spot ?? (await this.host.place(rooms[0] ? `room:${rooms[0].room}` : (asRoomNumber(typed.text) ?? typed.text), typed.end)));
    } catch (error) {
      if (turn === this.#turn) this.#panel.complain(messageOf(error));
    }
  }

  /**
   * Afterwards the fields show the two places, even if the answer is the same or the work was cancelled.
   * @param {Partial<import("./types.js").Ends>} ends
   */
  async #ask(ends) {
    await this.host.ask(ends);
    if (this.shown) this.#panel.showEnds(this.shown.words, this.shown.places);
  }
}

/**
 * The floor that a map opens on: where the route first is in it, or else that of the start.
 * @type {(answer: import("./types.js").Answer) => number | undefined}
 */
const firstFloor = ({ from, to, route }) => [from, ...(route?.legs ?? []), ...(to ? [to] : [])].find(isHere)?.floor;
