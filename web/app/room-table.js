// The table of rooms with their measures, and the shading of the map by one of them.
import { brief, counted, find, html, refill } from "../shared/common.js";
import { fill } from "../shared/fields.js";
import { conditionsInWords } from "./conditions.js";
import { sound } from "./screen.js";
import { withQuestion } from "./state.js";
import { onNumber } from "./what-if.js";

/** @typedef {import("./protocol.js").Study} Study */
/** @typedef {import("./protocol.js").Listing} Listing */

/** How many more rows are shown at a time. */
const PAGE = 200;
/** The keys of a row that are not measures. The first two are shown, and the third if the map has several floors. */
const LABELS = ["id", "name", "floor", "at", "source_id", "farthest", "farthest_floor"];
/** These depend on neither the radius nor the outside. */
const PLAIN_COLUMNS = ["area", "doors", "depth"];
const EXIT_COLUMNS = ["exit_distance", "exit_door", "ways_out"];

export class RoomTable {
  /** @type {Listing | null} */
  #listing = null;
  /** @type {Map<string, string>} */
  #headings = new Map();
  #order = { column: "id", sign: 1 };
  #listed = PAGE;

  /**
   * @param {import("./store.js").Store} store
   * @param {import("../viewer/viewer.js").Viewer} viewer
   */
  constructor(store, viewer) {
    this.store = store;
    this.viewer = viewer;
    listenToStudy(store);
    find("#more-rooms", HTMLElement).addEventListener("click", () => {
      this.#listed += PAGE;
      this.#fillRows();
    });
    find("#show-way-out", HTMLElement).addEventListener("click", () => this.#showWayOut());
    store.watch(({ state, screen }) => {
      const map = sound(screen.map);
      if (map) this.#draw(state, map);
    });
  }

  /** @type {(state: import("./state.js").State, map: import("./screen.js").MapScreen) => void} */
  #draw(state, map) {
    const { study } = state;
    const table = state.panel === "rooms" ? sound(map.table) : null;
    const listing = table?.reply ?? null;
    fill(find("#radius", HTMLInputElement), study.analysis.radius);
    for (const [id, checked] of Object.entries({ "#choice": study.analysis.choice, "#no-outside": study.analysis.no_outside, "#exits": study.exits })) find(id, HTMLInputElement).checked = checked;
    find("#conditions", HTMLElement).textContent = listing ? conditionsInWords(state, map, this.viewer.shown?.words.spot(map.answer.reply.from) ?? "") : "";
    find("#summary", HTMLElement).textContent = listing ? summaryOf(listing) : map.table instanceof Error ? map.table.message : "";
    find("#show-way-out", HTMLElement).hidden = !listing || !worstOf(listing);
    const notes = (table?.notes ?? []).filter(({ message }) => map.answer.notes.every((known) => known.message !== message));
    refill(find("#table-notes", HTMLElement), notes.map(({ message }) => html("li", {}, message)));
    if (listing !== this.#listing) this.#open(listing, study);
    const menu = find("#shade", HTMLSelectElement);
    const isNewShade = menu.dataset.shade !== String(study.shade);
    menu.value = study.shade ?? "depth";
    menu.dataset.shade = listing ? String(study.shade) : "";
    if (isNewShade && study.shade) this.#scrollTo(study.shade);
  }

  /** @param {string} column */
  #scrollTo(column) {
    const [heading, frame] = [document.querySelector(`#rooms th.${column}`), find("#rooms .table", HTMLElement)];
    if (heading) frame.scrollLeft += heading.getBoundingClientRect().right - frame.getBoundingClientRect().left - frame.clientWidth;
  }

  /** @type {(listing: Listing | null, study: Study) => void} */
  #open(listing, study) {
    const measures = Object.keys(listing?.rooms[0] ?? {}).filter((key) => !LABELS.includes(key));
    const labels = listing ? LABELS.slice(0, Number(this.viewer.shown?.chart.floors.size) > 1 ? 3 : 2) : [];
    this.#listing = listing;
    this.#listed = PAGE;
    this.#headings = new Map([...labels.map((key) => /** @type {const} */ ([key, key])), ...measures.map((key) => /** @type {const} */ ([key, heading(key, study)]))]);
    const shades = new Set(["depth", ...measures, "choice", "exit_distance", "ways_out", study.shade ?? "depth"]);
    shades.delete("exit_door");
    refill(find("#shade", HTMLElement), [...shades].map((key) => new Option(key.replaceAll("_", " "), key)));
    const cells = [...this.#headings].map(([column, text]) => {
      const onclick = () => {
        this.#order = { column, sign: column === this.#order.column ? -this.#order.sign : LABELS.includes(column) ? 1 : -1 };
        this.#fillRows();
      };
      return html("th", { className: column }, html("button", { onclick }, text));
    });
    refill(find("#rooms thead tr", HTMLElement), cells);
    this.#fillRows();
  }

  #fillRows() {
    const { column, sign } = this.#order;
    const columns = [...this.#headings.keys()];
    document.querySelectorAll("#rooms thead th").forEach((cell, index) => {
      cell.setAttribute("aria-sort", columns[index] !== column ? "none" : sign > 0 ? "ascending" : "descending");
    });
    const { compare } = new Intl.Collator("en", { numeric: true });
    // A room with no value comes last, either way.
    const sorted = (this.#listing?.rooms ?? []).toSorted(({ [column]: a = null }, { [column]: b = null }) =>
      a === null || b === null ? Number(a === null) - Number(b === null) : sign * (typeof a === "string" ? compare(a, String(b)) : Number(a) - Number(b)),
    );
    const rows = sorted.slice(0, this.#listed).map((row) => {
      const name = String(row.name ?? `room ${row.id}`);
      const link = row.id === 0 ? name : html("button", { title: name, onclick: () => this.viewer.showRoom(row.id) }, name);
      return html("tr", {}, ...columns.map((key) => html("td", { className: key }, key === "name" ? link : key === "id" || key === "exit_door" ? String(row[key] ?? "–") : cellText(row[key]))));
    });
    refill(find("#rooms tbody", HTMLElement), rows);
    find("#more-rooms", HTMLElement).hidden = rows.length === sorted.length;
  }

  async #showWayOut() {
    const worst = this.#listing && worstOf(this.#listing);
    const floors = this.viewer.shown?.chart.drawing.floors ?? [];
    if (!worst?.farthest) return;
    const from = { floor: (floors.find(({ name }) => name === worst.farthest_floor) ?? floors[0]).id, point: worst.farthest };
    const to = await this.viewer.host.place("outside", "to");
    await this.store.change("showing the way out", (state) => ({ ...withQuestion(state, { from, to, toMap: null, by: "distance" }), panel: "route" }));
    this.viewer.view.reveal({ ...from, area: null, room: null });
  }
}

/**
 * A shading brings its column with it, and goes when its column does.
 * @param {import("./store.js").Store} store
 */
function listenToStudy(store) {
  /** @type {(name: string, update: (study: Study) => Partial<Study>) => void} */
  const change = (name, update) => void store.change(name, (state) => ({ ...state, study: { ...state.study, ...update(state.study) } }));
  /** @type {(id: string, update: (study: Study, isOn: boolean) => Partial<Study>) => void} */
  const onTick = (id, update) => {
    const box = find(id, HTMLInputElement);
    box.addEventListener("change", () => {
      const { checked } = box;
      change("the change of measures", (study) => update(study, checked));
    });
  };
  onTick("#choice", ({ analysis, shade }, choice) => ({ analysis: { ...analysis, choice }, shade: shade === "choice" ? null : shade }));
  onTick("#no-outside", ({ analysis }, isOn) => ({ analysis: { ...analysis, no_outside: isOn } }));
  onTick("#exits", ({ shade }, exits) => ({ exits, shade: EXIT_COLUMNS.includes(shade ?? "") ? null : shade }));
  onNumber(store, "#radius", "the radius", (state, radius) => ({ ...state, study: { ...state.study, analysis: { ...state.study.analysis, radius } } }));
  const menu = find("#shade", HTMLSelectElement);
  menu.addEventListener("change", () => {
    const column = menu.value;
    change("the shading", ({ analysis, exits }) => ({
      shade: column === "depth" ? null : column,
      analysis: { ...analysis, choice: analysis.choice || column === "choice" },
      exits: exits || EXIT_COLUMNS.includes(column),
    }));
  });
}

/** @type {WeakMap<Listing, import("../viewer/types.js").Shading>} */
const lastShadings = new WeakMap();

/**
 * It is the same object as long as nothing has changed, so that the map is not painted again.
 * @type {(study: Study, map: import("./screen.js").MapScreen) => import("../viewer/types.js").Shading | null}
 */
export function shadingOf(study, { table }) {
  const { shade } = study;
  const listing = sound(table)?.reply;
  if (!shade || !listing) return null;
  const title = heading(shade, study);
  if (lastShadings.get(listing)?.title !== title) {
    /** @type {(number | null)[]} */
    const values = [];
    for (const row of listing.rooms) values[row.id] = /** @type {number | null} */ (row[shade]);
    lastShadings.set(listing, { title, values, everywhere: EXIT_COLUMNS.includes(shade) });
  }
  return lastShadings.get(listing) ?? null;
}

/**
 * Such as `mean depth R3`.
 * @type {(column: string, study: Study) => string}
 */
function heading(column, { analysis: { radius } }) {
  const hasRadius = radius !== null && !PLAIN_COLUMNS.includes(column) && !EXIT_COLUMNS.includes(column);
  return column.replaceAll("_", " ") + (hasRadius ? ` R${radius}` : "");
}

/**
 * The room with the longest way out.
 * @type {(listing: Listing) => import("./protocol.js").Row | undefined}
 */
const worstOf = ({ rooms, summary }) => rooms.find(({ id }) => id === summary.worst_room);

/** @type {(listing: Listing) => string} */
function summaryOf(listing) {
  const { rooms, rings, mean_integration: mean, intelligibility, worst_room: worstId } = listing.summary;
  const measures = `${counted(rooms, "room")}, ${counted(rings, "ring")}. Mean integration ${cellText(mean)}, intelligibility ${cellText(intelligibility)}.`;
  const worst = worstOf(listing);
  if (!worst) return worstId === null ? `${measures} No room has a way out.` : measures;
  const distance = `${cellText(worst.exit_distance)} ${listing.unit ?? ""}`.trim();
  return `${measures} The longest way out is ${distance}, from ${worst.name ?? `room ${worst.id}`}.`;
}

/** @type {(value: unknown) => string} */
const cellText = (value) => (typeof value === "number" ? brief(value) : String(value ?? "–"));
