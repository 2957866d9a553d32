// Ticking findings, mending them, and looking at what changed.
import { counted, find, html, refill } from "../shared/common.js";
import { sound } from "./screen.js";
import { settingsOf, withWork, workOn } from "./state.js";

/** @typedef {import("../viewer/types.js").Finding} Finding */
/** @typedef {import("./state.js").State} State */

/**
 * A finding gets another number after a mend, or with another gap, but keeps this.
 * @type {(finding: Finding) => string}
 */
const keyOf = ({ kind, place }) => `${kind} at ${place}`;

/** @type {(shown: import("./protocol.js").Shown) => Finding[]} */
const fixable = ({ canFix, drawing }) => drawing.findings.filter(({ line }) => canFix && line);

/**
 * The errors are ticked at first, unless they may be meant.
 * @type {(state: State, shown: import("./protocol.js").Shown) => Finding[]}
 */
const ticked = (state, shown) => fixable(shown).filter((finding) => workOn(state).ticks[keyOf(finding)] ?? (finding.severity === "error" && !finding.mayBeMeant));

/** @type {(store: import("./store.js").Store, finding: Finding) => HTMLElement} */
export function tickBox(store, finding) {
  const box = html("input", { type: "checkbox", value: String(finding.number) });
  box.setAttribute("aria-label", `Mend finding ${finding.number}`);
  box.addEventListener("change", () => {
    const tick = { [keyOf(finding)]: box.checked };
    store.change("the tick", (state) => withWork(state, { ticks: { ...workOn(state).ticks, ...tick } }));
  });
  return finding.line ? html("label", { className: "tick" }, box) : html("span", { className: "tick" });
}

/**
 * @param {import("./store.js").Store} store
 * @param {import("../viewer/viewer.js").Viewer} viewer
 */
export function mending(store, viewer) {
  const button = find("#mend", HTMLButtonElement);
  button.addEventListener("click", async () => {
    await store.change("the mend", (state, screen) => mended(store.library, state, screen));
    // The button may have gone, with the last of the findings.
    /** @type {HTMLElement | null} */ (document.querySelector("#repair button"))?.focus();
  });
  /** @type {unknown} */
  let listed = null;
  store.watch(({ state, screen }) => {
    const shown = sound(screen.map)?.shown;
    if (!shown) return;
    const numbers = new Set(ticked(state, shown).map(({ number }) => String(number)));
    const list = find("#finding-list", HTMLElement);
    button.hidden = fixable(shown).length === 0;
    list.classList.toggle("has-ticks", !button.hidden);
    for (const box of list.querySelectorAll("input")) box.checked = numbers.has(box.value);
    button.disabled = numbers.size === 0;
    button.textContent = numbers.size > 0 ? `Mend ${counted(numbers.size, "finding")}` : "Tick the findings to mend";

    const { mends } = workOn(state);
    const done = mends.flatMap((mend) => mend.done);
    const made = done.filter(({ isMade }) => isMade);
    const errors = shown.drawing.findings.filter(({ severity }) => severity === "error").length;
    find("#repair", HTMLElement).hidden = mends.length === 0;
    const left = shown.drawing.seeksLeaks && !shown.unchecked ? `, with ${counted(errors, "error")} left` : "";
    find("#repair p", HTMLElement).textContent = `Mended ${counted(made.length, "finding")}${left}.`;
    if (mends === listed) return;
    listed = mends;
    // What an earlier mend left out may have been mended since.
    const leftOut = mends.at(-1)?.done.filter(({ isMade }) => !isMade) ?? [];
    refill(find("#changes", HTMLElement), [...made, ...leftOut].map((fix) => changeItem(viewer, fix)));
  });
}

/** @type {(library: import("./library.js").Library, state: State, screen: import("./screen.js").Screen) => Promise<State | null>} */
async function mended(library, state, screen) {
  const shown = sound(screen.map)?.shown;
  const findings = new Map((shown ? ticked(state, shown) : []).map((finding) => [finding.number, finding]));
  if (findings.size === 0) return null;
  const { trial, mends } = workOn(state);
  /** @type {(done: import("./state.js").Done[]) => State} */
  const withMend = (done) => withWork(state, { mends: [...mends, { trial, numbers: [...findings.keys()], done }] });
  const fixes = await library.call(state.input, "mend", settingsOf(withMend([]), state.index), "Mending");
  if (!fixes.some(({ isMade }) => isMade)) throw new Error(`Nothing could be mended:\n${fixes.map(({ text }) => text).join("\n")}`);
  return withMend(fixes.map((fix) => ({ ...fix, finding: /** @type {Finding} */ (findings.get(fix.number)) })));
}

/** @type {(viewer: import("../viewer/viewer.js").Viewer, fix: import("./state.js").Done) => HTMLElement} */
function changeItem(viewer, { isMade, text, finding: { floor, at, closeUp } }) {
  // The finding's number is now that of another.
  const note = (isMade ? "" : "Left out: ") + text.replace(/^\d+\. /, "");
  return html("li", {}, html("button", { onclick: () => viewer.pointer.goTo({ floor, at, note }, closeUp) }, note));
}
