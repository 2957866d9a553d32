// What is around every tab: the first screen, the heading, the row of tabs, and a fault in place of a tab's content.
import { find } from "../shared/common.js";
import { Tabs } from "../shared/tabs.js";
import { sound } from "./screen.js";
import { entryOf, isCase, viewsOf } from "./state.js";

/** @param {import("./store.js").Store} store */
export function frame(store) {
  const panels = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".views > [data-title]"))];
  const tabs = new Tabs(find("#views", HTMLElement), panels);
  tabs.addEventListener("change", () => {
    const view = tabs.current;
    if (!store.isDrawing) store.move((state) => ({ ...state, view }));
  });
  find("#home", HTMLElement).addEventListener("click", () => showWelcome(!store.now || find("#welcome", HTMLElement).hidden));

  /** @type {import("./state.js").State | null} */
  let drawn = null;
  store.watch(({ state, screen }) => {
    if (state !== drawn) showWelcome(false);
    drawn = state;
    const { title } = entryOf(state);
    find("h1", HTMLElement).textContent = title;
    document.title = `${title} · fewdoors`;

    const views = viewsOf(state);
    panels[0].dataset.title = isCase(state) ? "Answer" : "Map";
    tabs.show(state.view);
    find("#views", HTMLElement).hidden = views.length < 2;
    const content = screen.map ?? screen.searches ?? screen.graph ?? screen.editor;
    for (const panel of panels) {
      tabs.offer(panel.id, views.includes(panel.id));
      // What another tab last showed may be of another state.
      panel.classList.toggle("absent", panel.id !== state.view || content instanceof Error);
    }
    find("#fault", HTMLElement).textContent = content instanceof Error ? content.message : "";
    const judged = sound(screen.judged);
    find("#judged", HTMLElement).hidden = !judged;
    find("#judged b", HTMLElement).textContent = judged && "doors" in judged ? String(judged.doors ?? -1) : "";
  });
}

/** @param {boolean} isShown */
function showWelcome(isShown) {
  find("#welcome", HTMLElement).hidden = !isShown;
  find("#work", HTMLElement).hidden = isShown;
}
