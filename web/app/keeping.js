// Keeps the user's work: undo, and a question before mends or edits would be lost.
import { counted, find } from "../shared/common.js";
import { isUnfinished } from "../shared/fields.js";

/**
 * The lists of mends, and the edits, that have been downloaded or copied.
 * @type {WeakSet<object>}
 */
const saved = new WeakSet();

/** @type {(work: import("./state.js").Work) => void} */
export function markSaved({ mends, edit }) {
  saved.add(edit ?? mends);
}

/**
 * What has been neither downloaded nor copied, in words. It is empty if there is nothing.
 * @type {(state: import("./state.js").State | undefined) => string}
 */
function unsaved(state) {
  const works = Object.values(state?.works ?? {}).filter(({ mends, edit }) => !saved.has(edit ?? mends));
  const mended = works.filter(({ mends }) => mends.length > 0).length;
  const edited = works.filter(({ edit }) => edit).length;
  return [mended > 0 && counted(mended, "mended map"), edited > 0 && counted(edited, "edited case")].filter(Boolean).join(" and ");
}

/**
 * Asks the user, if some work would be left behind.
 * @type {(state: import("./state.js").State | undefined, name: string) => boolean}
 */
export const mayReplace = (state, name) => !unsaved(state) || confirm(`You have ${unsaved(state)} that you have not downloaded. Open ${name} anyway?`);

/** @param {import("./store.js").Store} store */
export function keepWork(store) {
  addEventListener("beforeunload", (event) => unsaved(store.now?.state) && event.preventDefault());
  addEventListener("keydown", (event) => {
    const { target, shiftKey } = event;
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
    // Text that is not yet part of the state has the browser's own undo.
    if (target instanceof Element && (target.closest("dialog") || (target instanceof HTMLInputElement && isUnfinished(target)))) return;
    event.preventDefault();
    store.step(key === "y" || shiftKey ? "redo" : "undo");
  });
  for (const direction of /** @type {const} */ (["undo", "redo"])) {
    const button = find(`#${direction}`, HTMLButtonElement);
    button.addEventListener("click", () => store.step(direction));
    store.watch(() => {
      const step = store.history[direction].at(-1);
      button.hidden = store.history.undo.length + store.history.redo.length === 0;
      button.disabled = !step;
      button.title = step ? `${button.getAttribute("aria-label")} ${step.name}` : "";
    });
  }
}
