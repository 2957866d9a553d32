// What every page's script starts with.

/**
 * The first element that a selector finds, which must be of this type.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 * @returns {T}
 */
export function find(selector, type, within = document) {
  const element = within.querySelector(selector);
  if (element instanceof type) return element;
  throw new Error(`the page has no ${selector}`);
}

export const data = JSON.parse(find("#data", HTMLScriptElement).text);

/** @type {number[][]} */
const ramp = data.ramp;

/**
 * The colour of a depth, on the scale that the pictures use.
 * @param {number} depth
 * @param {number} deepest
 * @returns {string}
 */
export function shade(depth, deepest) {
  const along = Math.min(1, depth / Math.max(1, deepest)) * (ramp.length - 1);
  const stop = Math.min(Math.floor(along), ramp.length - 2);
  return `rgb(${ramp[stop].map((from, i) => Math.round(from + (ramp[stop + 1][i] - from) * (along - stop)))})`;
}

/**
 * @param {number} count
 * @param {string} noun
 * @returns {string}
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

find("#ramp", HTMLElement).style.background = `linear-gradient(90deg, ${ramp.map((stop) => `rgb(${stop})`)})`;
