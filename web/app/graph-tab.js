// The graph of a module's scenes, in which each scene can be picked.
import { find } from "../shared/common.js";
import { save } from "./downloads.js";
import { sound } from "./screen.js";
import { entryOf, showing } from "./state.js";

/** @param {import("./store.js").Store} store */
export function graphTab(store) {
  const frame = find("#graph", HTMLElement);
  /** @param {Event} event */
  const open = ({ target }) => {
    const map = target instanceof Element && target.closest("[data-map]")?.getAttribute("data-map");
    if (map) store.move((state) => showing({ ...state, view: "map-view" }, entryOf(state).first + Number(map)));
  };
  frame.addEventListener("click", open);
  find("#download-graph", HTMLElement).addEventListener("click", () => drawn && save("scenes.svg", new Blob([drawn])));

  /** @type {string | null} */
  let drawn = null;
  store.watch(({ state, screen }) => {
    const graph = sound(screen.graph);
    if (!graph) return;
    if (graph !== drawn) frame.replaceChildren(new DOMParser().parseFromString(graph, "image/svg+xml").documentElement);
    drawn = graph;
    for (const card of frame.querySelectorAll("[data-map]")) card.classList.toggle("current", entryOf(state).first + Number(card.getAttribute("data-map")) === state.index);
    frame.querySelector(".current")?.scrollIntoView({ block: "nearest", inline: "center" });
  });
}
