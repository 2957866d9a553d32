// Says what a map's numbers are for: where they start, how far they reach, and what is shut or changed.
import { counted } from "../shared/common.js";
import { originOf, workOn } from "./state.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./screen.js").MapScreen} MapScreen */

/**
 * Some sentences. `start` is the name of the room that depths are counted from.
 * @type {(state: State, map: MapScreen, start: string) => string}
 */
export function conditionsInWords(state, { question, shown }, start) {
  const { radius, no_outside: hasNoOutside } = state.study.analysis;
  const { trial, mends } = workOn(state, originOf(state));
  const { kinds, shut, minWidth, stairLength } = question;
  /** @type {(length: number) => string} */
  const withUnit = (length) => `${length} ${originOf(state) === state.index ? (shown.unit ?? "") : ""}`.trim();
  const closed = [...kinds.map((kind) => `every “${kind}”`), ...shut.map((id) => `door ${id}`), ...(minWidth === null ? [] : [`doors narrower than ${withUnit(minWidth)}`])];
  const sentences = [
    `Depths are from ${start}.`,
    `Measures have ${radius === null ? "no radius" : `a radius of ${radius}`}${hasNoOutside ? ", and leave out the outside" : ""}.`,
    closed.length > 0 ? `Shut: ${closed.join(", ")}.` : "Nothing is shut.",
    trial.gap !== null && `Gaps are closed up to ${trial.gap}.`,
    trial.stairs.length > 0 && `Stairs are added in ${counted(trial.stairs.length, "place")}.`,
    stairLength !== null && `Stairs add ${withUnit(stairLength)}.`,
    mends.length > 0 && "The map is mended.",
  ];
  return sentences.filter(Boolean).join(" ");
}

/**
 * The same in short, for the name of a file, such as `-from-Hall-R3-2-shut`. Defaults are left out.
 * @type {(state: State, map: MapScreen, start: string) => string}
 */
export function conditionsInName(state, { question }, start) {
  const { radius, no_outside: hasNoOutside } = state.study.analysis;
  const { trial, mends, edit } = workOn(state, originOf(state));
  const parts = [
    mends.length > 0 && "mended",
    edit && "edited",
    question.from && `from-${start}`,
    radius !== null && `R${radius}`,
    hasNoOutside && "no-outside",
    ...question.kinds.map((kind) => `no-${kind}`),
    question.shut.length > 0 && `${question.shut.length}-shut`,
    question.minWidth !== null && `width-${question.minWidth}`,
    question.stairLength !== null && `stairs-${question.stairLength}`,
    trial.gap !== null && `gap-${trial.gap}`,
    trial.stairs.length > 0 && "joined",
  ];
  return parts.map((part) => (part ? `-${part}` : "")).join("");
}
