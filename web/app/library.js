// The page's end of the worker: requests, their progress, and cancelling them.

/** @typedef {import("./protocol.js").Calls} Calls */
/** @typedef {import("./protocol.js").Files} Files */
/** @typedef {import("./protocol.js").Parcel} Parcel */
/** @typedef {{reply?: Uint8Array<ArrayBuffer>, error?: string, lacksInput?: true, unread?: number[]}} Outcome */

export class Cancelled extends Error {
  message = "The work was cancelled, so nothing has changed.";
}

export class Library {
  /** @type {Map<number, {resolve(outcome: Outcome): void, reject(error: Error): void}>} */
  #waiting = new Map();
  #lastId = 0;
  #script;
  #module;
  #worker;

  /**
   * @param {import("./protocol.js").Parts} parts
   * @param {{started(label: string): void, progressed(done: number): void}} on
   */
  constructor({ worker, wasm }, on) {
    this.on = on;
    this.#script = URL.createObjectURL(new Blob([worker], { type: "text/javascript" }));
    const packed = new Blob([Uint8Array.from(atob(wasm), (byte) => byte.charCodeAt(0))]);
    this.#module = new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
    this.#worker = this.#start();
  }

  /** @returns {Promise<Worker>} */
  async #start() {
    const worker = new Worker(this.#script);
    worker.onerror = ({ message }) => this.#abandon(new Error(`this browser cannot run fewdoors (${message ?? "its worker does not start"})`));
    worker.onmessage = ({ data: { id, done, crash, ...outcome } }) => {
      if (done !== undefined) this.on.progressed(done);
      else if (crash) this.#restart(new Error(`the work stopped (${crash}); this is too large for the browser, or a bug in fewdoors`));
      else {
        this.#waiting.get(id)?.resolve(outcome);
        this.#waiting.delete(id);
      }
    };
    worker.postMessage({ module: await this.#module });
    return worker;
  }

  cancel() {
    this.#restart(new Cancelled());
  }

  /**
   * Only a new worker stops work that is under way.
   * @param {Error} cause
   */
  #restart(cause) {
    this.#worker.then((worker) => worker.terminate());
    this.#worker = this.#start();
    this.#abandon(cause);
  }

  /** @param {Error} cause */
  #abandon(cause) {
    for (const { reject } of this.#waiting.values()) reject(cause);
    this.#waiting.clear();
  }

  /**
   * Posts one message, with the bytes of the `unread` files.
   * @type {(parcel: Parcel, message: object, unread: number[]) => Promise<Outcome>}
   */
  #exchange(parcel, message, unread) {
    return new Promise((resolve, reject) => {
      const id = ++this.#lastId;
      this.#waiting.set(id, { resolve, reject });
      Promise.all([this.#worker, Promise.all(unread.map((number) => bytesOf(parcel, number)))])
        .then(([worker, contents]) => worker.postMessage({ ...message, id, bytes: unread.map((number, at) => [number, contents[at]]) }, contents))
        .catch(reject);
    });
  }

  /**
   * Asks until the worker has all that it needs.
   * @type {(parcel: Parcel, name: string, body: unknown, label: string | null) => Promise<Uint8Array<ArrayBuffer>>}
   */
  async #send(parcel, name, body, label) {
    const { key, source, blobs } = parcel;
    const request = JSON.stringify({ [name]: body });
    if (label) this.on.started(label);
    for (let outcome = /** @type {Outcome} */ ({}); ; ) {
      const input = outcome.lacksInput && { key, source: JSON.stringify(source), files: blobs };
      outcome = await this.#exchange(parcel, { key, request, input }, outcome.unread ?? []);
      if (outcome.reply) return outcome.reply;
      if (outcome.error !== undefined) throw new Error(outcome.error);
    }
  }

  /**
   * The `label` says what is being done, unless the request is one that no one waits for.
   * @template {keyof Calls} Name
   * @param {Parcel} parcel
   * @param {Name} name
   * @param {Calls[Name][0]} body
   * @param {string | null} label
   * @returns {Promise<Calls[Name][1]>}
   */
  async call(parcel, name, body, label) {
    return JSON.parse(new TextDecoder().decode(await this.#send(parcel, name, body, label)));
  }

  /**
   * @template {keyof Files} Name
   * @param {Parcel} parcel
   * @param {Name} name
   * @param {Files[Name]} body
   * @param {string} label
   * @returns {Promise<Blob>}
   */
  async file(parcel, name, body, label) {
    return new Blob([await this.#send(parcel, name, body, label)]);
  }
}

/** @type {(parcel: Parcel, number: number) => Promise<ArrayBuffer>} */
async function bytesOf({ source, blobs }, number) {
  try {
    return await blobs[number].arrayBuffer();
  } catch {
    const { path } = [...source.files, ...source.layers][number];
    throw new Error(`${path}: it can no longer be read; if it has changed, open it again`);
  }
}
