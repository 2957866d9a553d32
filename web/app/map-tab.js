// The viewer, with the app's state behind it.
import { counted, find, html, refill } from "../shared/common.js";
import { Cancelled } from "./library.js";
import { optionsInWords } from "./options-form.js";
import { shadingOf } from "./room-table.js";
import { sound } from "./screen.js";
import { entryOf, originOf, questionOf, showing, shownSettings, withEnds, withQuestion } from "./state.js";
import { Viewer } from "../viewer/viewer.js";

/**
 * @param {import("./store.js").Store} store
 * @param {(finding: import("../viewer/types.js").Finding) => Node} besideFinding
 * @returns {Viewer}
 */
export function mapTab(store, besideFinding) {
  find("#next-pick", HTMLElement).after(find("#notes", HTMLElement), find("#what-if", HTMLElement));
  find("#status", HTMLElement).after(find("#no-walls", HTMLElement));
  find("#tally", HTMLElement).after(find("#check-notes", HTMLElement), find("#mending", HTMLElement));
  find("#findings", HTMLElement).after(find("#rooms", HTMLElement), find("#save", HTMLElement));
  const viewer = new Viewer({ ...hostOf(store), besideFinding });
  viewer.tabs.addEventListener("change", () => {
    const panel = viewer.tabs.current;
    if (!store.isDrawing) store.move((state) => ({ ...state, panel }));
  });
  store.watch(({ state, screen }) => {
    viewer.tabs.show(state.panel);
    const map = sound(screen.map);
    if (!map) return;
    const { shown, question, answer } = map;
    const { drawing, unchecked } = shown;
    const picked = originOf(state) === state.index ? question.shut : null;
    const shutsMore = question.kinds.length > 0 || (!picked && (question.shut.length > 0 || question.minWidth !== null));
    viewer.show({ key: `${state.input.key} ${state.index}`, drawing, answer: answer.reply, picked, shutsMore, shading: shadingOf(state.study, map), unchecked });
    viewer.tabs.offer("findings", true, drawing.findings.length);
    find("#no-walls", HTMLElement).hidden = shown.hasWalls;
    showNotes(state, map);
  });
  return viewer;
}

/** @type {(store: import("./store.js").Store) => import("../viewer/types.js").Host} */
function hostOf(store) {
  const current = () => /** @type {import("./store.js").Moment} */ (store.now).state;
  return {
    ask: (ends) => store.change("the new route", (state) => (Object.keys(ends).length > 0 ? withEnds(state, ends) : null)),
    toggle(door) {
      store.change(`the change to door ${door}`, (state) => {
        const { shut } = questionOf(state);
        return withQuestion(state, { shut: shut.includes(door) ? shut.filter((id) => id !== door) : [...shut, door] });
      });
    },
    openAll: () => store.change("opening all doors", (state) => withQuestion(state, { shut: [], kinds: [], minWidth: null })),
    async place(text, end) {
      const state = current();
      let spot = /** @type {Promise<import("../viewer/types.js").Spot> | null} */ (null);
      // The viewer shows any fault, beside the field.
      await store.run(() => (spot = store.library.call(state.input, "place", { map: shownSettings(state), text, isStart: end === "from" }, "Searching")).catch(() => null));
      return spot ?? Promise.reject(new Cancelled());
    },
    maps: {
      title: (map) => entryOf(current(), entryOf(current()).first + map).title,
      elsewhere(end) {
        const state = current();
        const { first } = entryOf(state);
        const map = (end === "to" ? questionOf(state).toMap : null) ?? originOf(state) - first;
        return first + map === state.index ? null : map;
      },
      async visit(map) {
        const index = entryOf(current()).first + map;
        await store.move((state) => showing(state, index, questionOf(state).toMap === null ? index : state.origin));
        return current().index === index && !(store.now?.screen.map instanceof Error);
      },
    },
  };
}

/** @type {(state: import("./state.js").State, map: import("./screen.js").MapScreen) => void} */
function showNotes({ input }, { shown, answer }) {
  const options = optionsInWords(input.source);
  const messages = [...input.contents.notes, ...shown.notes, ...answer.notes].map(({ message }) => message);
  const notes = [...new Set(options ? [`it was read with what is set under Options: ${options}`, ...messages] : messages)];
  find("#notes", HTMLElement).hidden = notes.length === 0;
  find("#notes summary", HTMLElement).textContent = counted(notes.length, "note");
  refill(find("#notes ul", HTMLElement), notes.map((note) => html("li", {}, note)));
  refill(find("#check-notes", HTMLElement), shown.notesOnCheck.map(({ message }) => html("li", {}, message)));
}
