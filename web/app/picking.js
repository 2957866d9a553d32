// Every way to give the app some files: dropping, choosing and pasting.
import { counted, find } from "../shared/common.js";

/** @typedef {{name: string, kind: import("./protocol.js").Kind, files: [string, Blob][]}} Picking Files with their paths, not yet read. */

/** One more than the library takes, so that it is the library that refuses. */
const MOST_FILES = 100_001;

/** @type {(name: string, text: string) => Picking} */
export const pickingOfText = (name, text) => ({ name, kind: "file", files: [[name, new Blob([text])]] });

/** @type {(files: [string, Blob][]) => Picking} */
function pickingOf(files) {
  if (files.length === 0) throw new Error("the folder is empty");
  const [top] = files[0][0].split("/");
  const some = files.slice(0, MOST_FILES);
  if (files.every(([path]) => path.startsWith(`${top}/`))) return { name: top, kind: "folder", files: some.map(([path, file]) => [path.slice(top.length + 1), file]) };
  return files.length > 1 ? { name: counted(files.length, "file"), kind: "several", files: some } : { name: top, kind: "file", files };
}

/**
 * `open` gets a function, since listing a folder takes time, and may fail.
 * @param {(pick: () => Promise<Picking>) => void} open
 */
export function listenForFiles(open) {
  /** @param {DataTransfer} transfer */
  function receive(transfer) {
    // A transfer is emptied once its event is over.
    const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
    const files = [...transfer.files];
    open(async () => pickingOf(entries.some((entry) => entry.isDirectory) ? await filesUnder(entries) : files.map((file) => [file.name, file])));
  }

  for (const input of /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll(".pick input"))) {
    input.addEventListener("change", () => {
      const files = [...(input.files ?? [])];
      input.value = "";
      if (files.length > 0) open(async () => pickingOf(files.map((file) => [file.webkitRelativePath || file.name, file])));
    });
  }
  find("#open-pasted", HTMLElement).addEventListener("click", () => {
    const { value } = find("#pasted", HTMLTextAreaElement);
    open(async () => pickingOfText("pasted", value));
  });
  addEventListener("paste", ({ target, clipboardData }) => {
    if (!clipboardData || (target instanceof Element && target.closest("input:is(:not([type]), [type=search], [type=number]), textarea"))) return;
    const text = clipboardData.getData("text");
    if (clipboardData.files.length > 0) receive(clipboardData);
    else if (text) open(async () => pickingOfText("pasted", text));
  });
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dragging", type === "dragover");
      if (type === "drop") receive(event.dataTransfer);
    });
  }
}

/** @type {(entries: FileSystemEntry[]) => Promise<[string, Blob][]>} */
async function filesUnder(entries) {
  /** @type {[string, Blob][]} */
  const files = [];
  try {
    for (const entry of entries) {
      if (files.length >= MOST_FILES) break;
      if (entry.isFile) files.push([entry.fullPath.slice(1), await new Promise((...ends) => /** @type {FileSystemFileEntry} */ (entry).file(...ends))]);
      else {
        const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
        for (let batch; (batch = await new Promise((...ends) => reader.readEntries(...ends))).length > 0; ) entries.push(...batch);
      }
    }
  } catch {
    throw new Error("this browser cannot read the folder that was dropped; pick it with the button for folders");
  }
  return files;
}
