// Fields that show the state of a page, and must not be overwritten under the user's hands.

/** @type {WeakSet<EventTarget>} */
const unfinished = new WeakSet();
addEventListener("input", ({ target }) => target && unfinished.add(target), { capture: true });
for (const type of ["change", "focusout"]) addEventListener(type, ({ target }) => target && unfinished.delete(target), { capture: true });

/**
 * Whether a field has text that was typed and not yet entered.
 * @type {(field: EventTarget) => boolean}
 */
export const isUnfinished = (field) => unfinished.has(field);

/** @type {(field: HTMLInputElement, value: string | number | null) => void} */
export function fill(field, value) {
  if (!isUnfinished(field)) field.value = String(value ?? "");
}

/**
 * Calls back when a field with a list of suggestions is done with: on Enter, or when a suggestion is chosen; and if
 * it `countsLeaving`, when it is left with new text. The event `change` will not do, since in WebKit an open list swallows it.
 * @type {(field: HTMLInputElement, countsLeaving: boolean, use: (text: string) => void) => void}
 */
export function onEntered(field, countsLeaving, use) {
  const enter = () => {
    unfinished.delete(field);
    hasNewText = false;
    use(field.value.trim());
  };
  let hasNewText = false;
  field.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && enter());
  field.addEventListener("input", (event) => {
    hasNewText = true;
    if (!(event instanceof InputEvent) || event.inputType === "insertReplacementText") enter();
  });
  field.addEventListener("change", () => countsLeaving && hasNewText && enter());
}
