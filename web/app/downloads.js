// The files that the app gives back.
import { counted, find, html, refill } from "../shared/common.js";
import { conditionsInName, conditionsInWords } from "./conditions.js";
import { markSaved } from "./keeping.js";
import { sound } from "./screen.js";
import { entryOf, mendsOf, originOf, settingsOf, workOn } from "./state.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./store.js").Store} Store */

/** A PNG is twice the size of its SVG, as long as its longer side stays within what browsers can draw. */
const LONGEST_PNG = 8000;

/**
 * @param {Store} store
 * @param {import("../viewer/viewer.js").Viewer} viewer
 */
export function offerDownloads(store, viewer) {
  /** @type {(map: import("./screen.js").MapScreen) => string} */
  const startOf = ({ answer }) => viewer.shown?.words.spot(answer.reply.from) ?? "";
  for (const ending of ["csv", "geojson", "svg", "png"]) {
    find(`#download-${ending}`, HTMLElement).addEventListener("click", async () => {
      // A change that is under way counts too.
      await store.run(async () => {});
      const { state, screen } = /** @type {import("./store.js").Moment} */ (store.now);
      const map = sound(screen.map);
      if (!map) return;
      const name = `${entryOf(state, originOf(state)).stem}${ending === "geojson" ? "-rooms" : ""}${conditionsInName(state, map, startOf(map))}.${ending}`;
      store.run(async () => save(name, await result(store.library, state, map.question, ending)));
    });
  }
  for (const button of document.querySelectorAll(".download-edited")) button.addEventListener("click", () => store.run(() => saveEdited(store)));

  /** @type {unknown[]} */
  let drawn = [];
  store.watch(({ state, screen }) => {
    const map = sound(screen.map);
    const files = screen.mendedFiles ?? [];
    for (const button of document.querySelectorAll(".download-edited")) button.toggleAttribute("hidden", editedCases(state).length === 0);
    find("#your-files", HTMLElement).hidden = files.length + editedCases(state).length === 0;
    if (map) find("#download-conditions", HTMLElement).textContent = conditionsInWords(state, map, startOf(map));
    const isJourney = Boolean(map?.question.to) && map?.question.toMap !== null;
    const origin = originOf(state);
    find("#rooms-title", HTMLElement).textContent = origin === state.index ? "The rooms" : `The rooms of ${entryOf(state, origin).title}, where the route starts`;
    find("#picture-help", HTMLElement).textContent = isJourney ? "The route through its scenes, shaded by depth." : "Every floor, with the shading, the route and the shut doors.";
    find("#findings-choice", HTMLElement).hidden = isJourney;
    if (drawn[0] === files && drawn[1] === state.index) return;
    drawn = [files, state.index];
    /** @type {(file: import("./protocol.js").MendedFile) => HTMLElement} */
    const button = (file) => mendedButton(store, state, file, files.indexOf(file));
    refill(find("#mended-files", HTMLElement), files.map(button));
    refill(find("#own-mended-files", HTMLElement), files.filter(({ maps }) => maps.includes(state.index)).map(button));
  });
}

/** @type {(library: import("./library.js").Library, state: State, question: import("./protocol.js").Question, ending: string) => Promise<Blob>} */
async function result(library, state, question, ending) {
  const asked = { map: settingsOf(state, originOf(state)), question, study: state.study };
  if (ending === "csv" || ending === "geojson") return library.file(state.input, "rooms", { ...asked, format: ending }, "Measuring");
  const svg = await library.file(state.input, "picture", { ...asked, findings: find("#with-findings", HTMLInputElement).checked }, "Drawing");
  return ending === "png" ? rasterised(svg) : svg;
}

/** @type {(store: Store, state: State, file: import("./protocol.js").MendedFile, position: number) => HTMLElement} */
function mendedButton(store, state, { name, maps, isWhole }, position) {
  const onclick = () =>
    store.run(async () => {
      save(name, await store.library.file(state.input, "mendedFile", { mends: mendsOf(state), position }, "Writing"));
      for (const index of maps) markSaved(workOn(state, index));
    });
  const isOneOfMany = state.input.contents.maps.length > 1;
  const what = isWhole ? `The whole file${isOneOfMany ? `, with ${counted(maps.length, "mended map")}` : ""}` : "This map by itself";
  return html("button", { className: "file", onclick }, html("b", {}, `Download ${name}`), html("small", {}, what));
}

/**
 * The indices of the edited cases in the file that is shown.
 * @type {(state: State) => number[]}
 */
const editedCases = (state) => Object.keys(state.works).map(Number).filter((index) => workOn(state, index).edit && entryOf(state, index).first === entryOf(state).first);

/** @type {(store: Store) => Promise<void>} */
async function saveEdited({ library, now }) {
  if (!now) return;
  const { state } = now;
  const indices = editedCases(state);
  const texts = Object.fromEntries(indices.map((index) => [index, workOn(state, index).edit?.text ?? ""]));
  save(entryOf(state).editedName, await library.file(state.input, "editedFile", { index: state.index, texts }, "Writing"));
  for (const index of indices) markSaved(workOn(state, index));
}

/** @type {(name: string, content: Blob) => void} */
export function save(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {(svg: Blob) => Promise<Blob>} */
async function rasterised(svg) {
  const image = html("img", { src: URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = Math.min(2, LONGEST_PNG / Math.max(image.width, image.height));
  const canvas = html("canvas", { width: Math.ceil(image.width * scale), height: Math.ceil(image.height * scale) });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve, reject) => canvas.toBlob((png) => (png ? resolve(png) : reject(new Error("the picture is too large for this browser; take the SVG")))));
}
