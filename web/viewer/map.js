// The page that `draw` writes. All its state is the two places and the doors that are shut.
import { find } from "../shared/common.js";
import { graphSearch } from "./search.js";
import { Viewer } from "./viewer.js";

/**
 * @typedef {object} PageData
 * @property {import("./types.js").Drawing} drawing
 * @property {import("./types.js").Answer} answer
 * @property {import("./types.js").Graph} graph
 * @property {boolean} showsIds
 * @property {boolean} isChecked
 * @property {number | null} floor the one to open on
 * @property {number | null} closeUp the number of the finding to open on
 */

/** @type {PageData} */
const data = JSON.parse(find("#data", HTMLScriptElement).text);
const searcher = graphSearch(data.graph, data.answer.depths.length);
let latest = data.answer;

const viewer = new Viewer({
  ask: async (ends) => showAnswer(searcher.answer({ ...latest, ...ends })),
  toggle: (door) => showAnswer(searcher.answer({ ...latest, shut: latest.shut.includes(door) ? latest.shut.filter((id) => id !== door) : [...latest.shut, door] })),
  openAll: () => showAnswer(searcher.answer({ ...latest, shut: [] })),
  place: async (text) => searcher.place(text),
});

/** @type {(answer: import("./types.js").Answer) => void} */
function showAnswer(answer) {
  latest = answer;
  viewer.show({ key: "", drawing: data.drawing, answer, picked: answer.shut, shading: null, unchecked: null });
}

viewer.view.showsIds = data.showsIds;
showAnswer(data.answer);
viewer.tabs.offer("findings", data.isChecked, data.drawing.findings.length);
const opening = data.drawing.findings.find(({ number }) => number === data.closeUp);
if (opening || (data.isChecked && !latest.to)) viewer.tabs.show("findings");
if (data.floor !== null) viewer.view.showFloor(data.floor);
if (opening) viewer.showFinding(opening);
else viewer.view.camera.settle();
