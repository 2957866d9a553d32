// Runs the library off the page's thread. The script that wasm-bindgen writes comes before this one.
//
// A file is read a part at a time, so that a module's pictures cost nothing until they are drawn. But in WebKit,
// the worker of a page from disk can read no Blob. So a request in which a read fails gets no reply: the
// worker names the files, and the page sends their bytes and asks again.
/* global wasm_bindgen */

/** @typedef {{key: number, source: string, files: (Blob | ArrayBuffer)[]}} Held */

/**
 * The inputs of the last requests, the latest first. The library keeps as many.
 * @type {Held[]}
 */
let held = [];
const MOST_HELD = 2;
/** @type {Set<number>} */
const unread = new Set();
/** @type {Session} */
let session;

// The library calls these.
Object.assign(self, {
  /** @type {(number: number, offset: number, buffer: Uint8Array) => void} */
  readPart(number, offset, buffer) {
    const part = held[0].files[number].slice(offset, offset + buffer.length);
    try {
      buffer.set(new Uint8Array(part instanceof Blob ? new FileReaderSync().readAsArrayBuffer(part) : part));
    } catch (error) {
      unread.add(number);
      throw error;
    }
  },
  lacksFiles: () => unread.size > 0,
  /** @type {(done: number) => void} */
  reportProgress: (done) => postMessage({ done }),
});

/** @type {(input: Held, request: string) => {reply?: Uint8Array, error?: string, crash?: string}} */
function outcomeOf({ key, source }, request) {
  try {
    return { reply: session.reply(key, source, request) };
  } catch (error) {
    // The library's own errors are strings. Anything else has left it in no known state.
    return typeof error === "string" ? { error } : { crash: String(error) };
  }
}

onmessage = ({ data: { module, id, key, request, input: given, bytes = [] } }) => {
  if (module) {
    wasm_bindgen.initSync({ module });
    session = new wasm_bindgen.Session();
    return;
  }
  const input = held.find((own) => own.key === key) ?? given;
  if (!input) return postMessage({ id, lacksInput: true });
  held = [input, ...held.filter((other) => other !== input)].slice(0, MOST_HELD);
  for (const [number, content] of bytes) input.files[number] = content;
  unread.clear();
  const outcome = outcomeOf(input, request);
  if (unread.size > 0 && !outcome.crash) postMessage({ id, unread: [...unread] });
  else postMessage({ id, ...outcome }, { transfer: outcome.reply ? [outcome.reply.buffer] : [] });
};
