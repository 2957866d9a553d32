// The two things that may stand above any screen: that work is under way, and why some has failed.
import { find, messageOf } from "../shared/common.js";

export class Notices {
  #busy = find("#busy", HTMLElement);
  #progress = find("progress", HTMLProgressElement);
  #banner = find("#error", HTMLElement);

  constructor() {
    find("#dismiss", HTMLElement).addEventListener("click", () => (this.#banner.hidden = true));
  }

  begin() {
    this.#banner.hidden = true;
    this.#busy.hidden = false;
    this.started("Working");
  }

  /** @param {string} label */
  started(label) {
    find("span", HTMLElement, this.#busy).textContent = `${label}…`;
    this.#progress.removeAttribute("value");
  }

  /** @param {number} done */
  progressed(done) {
    this.#progress.value = done;
  }

  end() {
    this.#busy.hidden = true;
  }

  /** @param {unknown} error */
  fail(error) {
    this.#banner.hidden = false;
    find("pre", HTMLElement, this.#banner).textContent = messageOf(error);
  }
}
