// Opens an input in place of the one before, if it can be read and the user agrees.
import { counted, find, messageOf } from "../shared/common.js";
import { mayReplace } from "./keeping.js";
import { Cancelled } from "./library.js";
import { OptionsForm, optionsInWords } from "./options-form.js";
import { listenForFiles, pickingOfText } from "./picking.js";
import { firstState, isCase, placeOf, settingsOf, withQuestion } from "./state.js";

/** @typedef {import("./picking.js").Picking} Picking */
/** @typedef {import("./state.js").State} State */
/** @typedef {(state: State) => State | Promise<State>} Arrange It sets up the first state of an input. */

export class Opener {
  #form = new OptionsForm();
  #lastKey = 0;
  /**
   * The last files that could not be read. Other options may help.
   * @type {Picking | null}
   */
  #refused = null;

  /**
   * @param {import("./store.js").Store} store
   * @param {Record<string, string>} examples
   */
  constructor(store, examples) {
    this.store = store;
    listenForFiles((pick) => store.run(async () => this.#open(await pick())));
    for (const button of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-example]"))) {
      const name = button.dataset.example ?? "";
      button.addEventListener("click", () => store.run(() => this.#open(pickingOfText(name, examples[name]), (state) => this.#asPromised(state, button.dataset))));
    }
    for (const button of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-dialog]"))) {
      button.addEventListener("click", () => {
        this.#labelButtons();
        find(`#${button.dataset.dialog}`, HTMLDialogElement).showModal();
      });
    }
    find("#read-again", HTMLElement).addEventListener("click", () => store.run(() => this.#readAgain()));
    find("#read-refused", HTMLElement).addEventListener("click", () => store.run(async () => this.#refused && this.#open(this.#refused)));

    /** @type {import("./state.js").Input | null} */
    let drawn = null;
    store.watch(({ state: { input } }) => {
      // After an undo, the form follows the input, unless the user has since set something else.
      if (drawn && input !== drawn && this.#form.holds(drawn.source)) this.#form.fill(input);
      drawn = input;
    });
  }

  #labelButtons() {
    const names = { "#read-again": this.store.now?.state.input.source.name, "#read-refused": this.#refused?.name };
    for (const [id, name] of Object.entries(names)) {
      // Enter presses the first button that submits, even a hidden one.
      Object.assign(find(id, HTMLButtonElement), { hidden: name === undefined, type: name === undefined ? "button" : "submit" });
      find(`${id} span`, HTMLElement).textContent = name ?? "";
    }
  }

  /**
   * An example opens on what its button promises.
   * @type {(state: State, promise: DOMStringMap) => Promise<State>}
   */
  async #asPromised(first, { to, toMap, view = first.view, panel = first.panel, shade }) {
    const state = { ...first, view, panel, study: { ...first.study, shade: shade ?? null, exits: shade === "exit_distance" } };
    if (!to) return state;
    const goal = toMap ? state.input.contents.maps.findIndex(({ title }) => title === toMap) : state.index;
    const spot = await this.store.library.call(state.input, "place", { map: settingsOf(state, goal), text: to, isStart: false }, "Searching");
    return withQuestion(state, { to: placeOf(spot), toMap: toMap ? goal : null });
  }

  /** As long as the same maps are found, their mends and edits stay. Doors may have other ids, so none stays shut. */
  async #readAgain() {
    const before = this.store.now?.state;
    if (!before) return;
    const { source, blobs } = before.input;
    const files = source.files.map(({ path, number }) => /** @type {[string, Blob]} */ ([path, blobs[number]]));
    await this.#open({ ...source, files }, (state) => {
      if (JSON.stringify(state.input.contents.maps) !== JSON.stringify(before.input.contents.maps)) return state;
      const works = Object.entries(before.works).map(([index, work]) => [index, { ...work, question: { ...work.question, shut: [] } }]);
      return { ...before, input: state.input, works: Object.fromEntries(works) };
    });
  }

  /** @type {(picking: Picking, arrange?: Arrange) => Promise<void>} */
  async #open(picking, arrange) {
    const { store } = this;
    const before = store.now?.state;
    const isAgain = before?.input.blobs[0] === picking.files[0][1];
    if (!isAgain) this.#refused = picking;
    const moment = await this.#read(this.#parcelOf(picking), arrange);
    if (!isAgain) this.#refused = null;
    const keepsWork = isAgain && Object.keys(moment.state.works).length > 0;
    if (!keepsWork && !mayReplace(before, picking.name)) return;
    store.commit(moment, `opening ${picking.name}`);
    const { failures } = moment.state.input.contents;
    if (failures.length > 0) store.notices.fail(`No map was found in ${counted(failures.length, "file")}:\n${failures.join("\n")}`);
  }

  /** @type {(parcel: import("./protocol.js").Parcel, arrange?: Arrange) => Promise<import("./store.js").Moment>} */
  async #read(parcel, arrange) {
    const { store } = this;
    try {
      const contents = await store.library.call(parcel, "contents", null, `Reading ${parcel.source.name}`);
      const first = firstState({ ...parcel, contents });
      const moment = await store.prepare((await arrange?.(first)) ?? first);
      // A list of maps, or a case's other tabs, are of use even if the map cannot be drawn.
      if (moment.screen.map instanceof Error && contents.maps.length === 1 && !isCase(moment.state)) throw moment.screen.map;
      return moment;
    } catch (error) {
      const options = optionsInWords(parcel.source);
      throw options && !(error instanceof Cancelled) ? new Error(`${messageOf(error)}\nIt was read with what is set under Options: ${options}.`) : error;
    }
  }

  /** @type {(picking: Picking) => import("./protocol.js").Parcel} */
  #parcelOf({ name, kind, files }) {
    const { options, layers } = this.#form.read();
    const all = [...files, ...layers.map((file) => /** @type {const} */ ([file.name, file]))];
    const picked = all.map(([path, { size }], number) => ({ number, path, size }));
    const source = { name, kind, options, files: picked.slice(0, files.length), layers: picked.slice(files.length) };
    return { key: ++this.#lastKey, source, blobs: all.map(([, blob]) => blob) };
  }
}
