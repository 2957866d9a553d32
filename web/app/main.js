// Puts the app together.
//
//     a control -> store.change -> a new state -> screens.of, which asks the library -> every view draws
//
// A view keeps only how it is being looked at, such as the zoom or the order of a table.
import { find } from "../shared/common.js";
import { Player } from "../player/player.js";
import { offerDownloads } from "./downloads.js";
import { Editor } from "./editor.js";
import { frame } from "./frame.js";
import { graphTab } from "./graph-tab.js";
import { keepWork } from "./keeping.js";
import { Library } from "./library.js";
import { MapList } from "./map-list.js";
import { mapTab } from "./map-tab.js";
import { mending, tickBox } from "./mending.js";
import { Notices } from "./notices.js";
import { Opener } from "./opener.js";
import { RoomTable } from "./room-table.js";
import { Screens, sound } from "./screen.js";
import { Store } from "./store.js";
import { whatIf } from "./what-if.js";

/** @type {import("./protocol.js").Parts} */
const parts = JSON.parse(find("#parts", HTMLScriptElement).text);
const notices = new Notices();
const store = new Store(new Screens(new Library(parts, notices)), notices);
find("#cancel", HTMLElement).addEventListener("click", () => store.cancel());

// Views draw in this order. The frame and the list come first, since they settle how much room the map has.
frame(store);
new MapList(store);
new Opener(store, parts.examples);
keepWork(store);
const viewer = mapTab(store, (finding) => tickBox(store, finding));
whatIf(store, viewer);
mending(store, viewer);
new RoomTable(store, viewer);
offerDownloads(store, viewer);
graphTab(store);
new Editor(store);

const player = new Player();
/** @type {unknown} */
let played = null;
store.watch(({ screen }) => {
  const searches = sound(screen.searches);
  if (!searches) player.pause();
  else if (searches !== played) player.open((played = searches));
});
