// Holds the state, and is the only way to change it.
//
// A change counts only once the library has answered for it. Until then the old state stands, so one that
// fails or is cancelled leaves all as it was, and its control is put back.
import { Cancelled } from "./library.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./screen.js").Screen} Screen */
/** @typedef {{state: State, screen: Screen}} Moment */
/** @typedef {(state: State, screen: Screen) => State | null | Promise<State | null>} Update It gives `null` to change nothing. */
/**
 * A change that can be undone. The changes of one `gesture`, such as a drag, are one step.
 * @typedef {{before: State, after: State, name: string, gesture?: object}} Step
 */

export class Store {
  /** @type {Moment | null} */
  now = null;
  /**
   * The last moment that was drawn, which is what the user's clicks are about.
   * @type {Moment | null}
   */
  #drawn = null;
  /** @type {{undo: Step[], redo: Step[]}} */
  history = { undo: [], redo: [] };
  /** @type {((moment: Moment) => void)[]} */
  #views = [];
  #queue = Promise.resolve();
  #pending = 0;
  #cancels = 0;
  /** Whether the job that is under way has been cancelled. */
  #isCancelled = false;
  /** While it is set, an event comes from a view and not from the user. */
  isDrawing = false;

  /**
   * @param {import("./screen.js").Screens} screens
   * @param {import("./notices.js").Notices} notices
   */
  constructor(screens, notices) {
    this.screens = screens;
    this.library = screens.library;
    this.notices = notices;
  }

  /**
   * The view is drawn whenever no more work waits, whether or not the state has changed. So a control whose change was refused is put back.
   * @param {(moment: Moment) => void} draw
   */
  watch(draw) {
    this.#views.push(draw);
  }

  /**
   * Does a job after all those before it, and shows why if it fails. It resolves once all is drawn.
   * Cancel drops the jobs that wait too, but not one that `isKept`.
   * @type {(job: () => Promise<unknown>, isKept?: boolean) => Promise<void>}
   */
  async run(job, isKept = false) {
    const cancels = this.#cancels;
    if (this.#pending++ === 0) this.notices.begin();
    this.#queue = this.#queue.then(async () => {
      this.#isCancelled = false;
      if (isKept || cancels === this.#cancels) await job().catch((error) => this.notices.fail(error));
      if (--this.#pending > 0) return;
      this.notices.end();
      this.#draw();
    });
    for (let awaited; awaited !== this.#queue; ) await (awaited = this.#queue);
  }

  #draw() {
    const moment = (this.#drawn = this.now);
    if (!moment) return;
    this.isDrawing = true;
    for (const draw of this.#views) {
      try {
        draw(moment);
      } catch (error) {
        // A view that fails must not stop the queue, or the user's work could not be downloaded.
        reportError(error);
      }
    }
    this.isDrawing = false;
  }

  cancel() {
    this.#cancels++;
    this.#isCancelled = true;
    this.library.cancel();
  }

  /** @type {(state: State) => Promise<Moment>} */
  async prepare(state) {
    const screen = await this.screens.of(state);
    if (this.#isCancelled) throw new Cancelled();
    return { state, screen };
  }

  /**
   * Makes a moment the present, as a step that can be undone.
   * @type {(moment: Moment, name: string, gesture?: object) => void}
   */
  commit(moment, name, gesture) {
    const { undo } = this.history;
    const earlier = gesture !== undefined && undo.at(-1)?.gesture === gesture ? undo.pop() : undefined;
    if (this.now) undo.push({ before: earlier?.before ?? this.now.state, after: moment.state, name, gesture });
    this.history.redo = [];
    this.now = moment;
  }

  /**
   * Changes the map that the user sees. The change is dropped if another map has taken its place meanwhile, and
   * refused if the map could no longer be shown.
   * @type {(name: string, update: Update, gesture?: object) => Promise<void>}
   */
  change(name, update, gesture) {
    const seen = this.#drawn?.state;
    return this.run(async () => {
      const { now } = this;
      const state = now && now.state.input === seen?.input && now.state.index === seen.index && (await update(now.state, now.screen));
      if (!state || isSame(state, now.state)) return;
      const moment = await this.prepare(state);
      if (moment.screen.map instanceof Error) throw moment.screen.map;
      this.commit(moment, name, gesture);
    }, gesture !== undefined);
  }

  /**
   * Goes to another map or tab. That is no step to undo.
   * @type {(update: (state: State) => State) => Promise<void>}
   */
  move(update) {
    const seen = this.#drawn?.state.input;
    return this.run(async () => {
      if (this.now && this.now.state.input === seen) this.now = await this.prepare(update(this.now.state));
    });
  }

  /** @type {(direction: "undo" | "redo") => Promise<void>} */
  step(direction) {
    return this.run(async () => {
      const step = this.history[direction].at(-1);
      if (!step) return;
      this.now = await this.prepare(direction === "undo" ? step.before : step.after);
      this.history[direction].pop();
      this.history[direction === "undo" ? "redo" : "undo"].push({ ...step, gesture: undefined });
    });
  }
}

/** @type {(a: State, b: State) => boolean} */
const isSame = (a, b) => JSON.stringify({ ...a, input: a.input.key }) === JSON.stringify({ ...b, input: b.input.key });
