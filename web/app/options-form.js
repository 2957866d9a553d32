// The form with the options for reading. What it holds counts for every input that is opened, until it is cleared.
import { counted, find } from "../shared/common.js";

/** @typedef {{options: import("./protocol.js").Options, layers: File[]}} Reading */

export class OptionsForm {
  #form = find("#options form", HTMLFormElement);

  constructor() {
    this.#form.addEventListener("change", () => this.#showCount());
    find("#clear-options", HTMLElement).addEventListener("click", () => {
      this.#form.reset();
      this.#showCount();
    });
    // A browser may bring back the fields of a page that is loaded again.
    this.#showCount();
  }

  /** @type {(name: string) => HTMLInputElement} */
  #field(name) {
    return /** @type {HTMLInputElement} */ (this.#form.elements.namedItem(name));
  }

  /**
   * An empty field leaves its option at the default.
   * @returns {Reading}
   */
  read() {
    /** @type {(name: string) => string | null} */
    const text = (name) => this.#field(name).value || null;
    const rules = (text("doors") ?? "").split(";").filter((rule) => rule.trim());
    const touching = this.#field("touching").checked ? "open" : null;
    return {
      options: { input_format: text("format"), wall_chars: text("wall-chars"), door_chars: text("door-chars"), doors: rules.map(keyAndValue), touching },
      layers: [...(this.#field("layers").files ?? [])],
    };
  }

  /** @type {(source: import("./protocol.js").Source) => boolean} */
  holds({ options, layers }) {
    const names = [...(this.#field("layers").files ?? [])].map(({ name }) => name);
    const hasTexts = Object.entries(textsOf(options)).every(([name, text]) => this.#field(name).value === (text ?? ""));
    return hasTexts && this.#field("touching").checked === (options.touching !== null) && String(names) === String(layers.map(({ path }) => path));
  }

  /**
   * Fills it with the options that an input was read with.
   * @param {import("./protocol.js").Parcel} parcel
   */
  fill({ source: { options, layers }, blobs }) {
    for (const [name, text] of Object.entries(textsOf(options))) this.#field(name).value = text ?? "";
    this.#field("touching").checked = options.touching !== null;
    const transfer = new DataTransfer();
    for (const { number } of layers) transfer.items.add(/** @type {File} */ (blobs[number]));
    this.#field("layers").files = transfer.files;
    this.#showCount();
  }

  #showCount() {
    const count = [...new FormData(this.#form).values()].filter((value) => (value instanceof File ? value.name : value)).length;
    const badge = find("#options-count", HTMLElement);
    Object.assign(badge, { hidden: count === 0, textContent: String(count), title: `${counted(count, "option")} set` });
  }
}

/** @type {(rule: string) => [string, string]} */
function keyAndValue(rule) {
  const [key, ...value] = rule.split("=");
  if (value.length === 0) throw new Error("“Doors in a building” takes KEY=VALUE, such as Layer=A-DOOR");
  return [key.trim(), value.join("=")];
}

/** @type {(options: import("./protocol.js").Options) => string} */
const rulesText = ({ doors }) => doors.map((rule) => rule.join("=")).join("; ");

/**
 * What the form's text fields hold for some options, by their names.
 * @type {(options: import("./protocol.js").Options) => Record<string, string | null>}
 */
const textsOf = (options) => ({ format: options.input_format, "wall-chars": options.wall_chars, "door-chars": options.door_chars, doors: rulesText(options) });

/**
 * The options that are not at their defaults, in words. It is empty if there are none.
 * @type {(source: import("./protocol.js").Source) => string}
 */
export function optionsInWords({ options, layers }) {
  const parts = [
    options.input_format && `the format ${options.input_format}`,
    options.wall_chars && `the walls “${options.wall_chars}”`,
    options.door_chars && `the doors “${options.door_chars}”`,
    options.doors.length > 0 && `the doors ${rulesText(options)}`,
    ...layers.map(({ path }) => `the layer ${path}`),
    options.touching && "no wall where outlines touch",
  ];
  return parts.filter(Boolean).join(", ");
}
