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

/**
 * A new element. A child that is a string stays text, whatever it holds.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function html(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes?: Record<string, string | number>, ...children: (Node | string)[]) => SVGElement} */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * Replaces the children of an element with any number of others.
 * @type {(parent: Element, children: Iterable<Node>) => void}
 */
export function refill(parent, children) {
  const fragment = new DocumentFragment();
  for (const child of children) fragment.append(child);
  parent.replaceChildren(fragment);
}

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(value: number) => string} */
export const brief = (value) =>
  value.toLocaleString("en", Math.abs(value) < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });

/** @type {(error: unknown) => string} */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

export const darkTheme = matchMedia("(prefers-color-scheme: dark)");

/**
 * The red, green and blue of each `#rrggbb` in one of the theme's properties.
 * @type {(property: string) => number[][]}
 */
export function themeColours(property) {
  const codes = getComputedStyle(document.documentElement).getPropertyValue(property).match(/\w{6}/g) ?? [];
  return codes.map((code) => [0, 2, 4].map((at) => parseInt(code.slice(at, at + 2), 16)));
}

/**
 * The colour at some share, from 0 to 1, of the way along a ramp.
 * @type {(ramp: number[][], share: number) => number[]}
 */
export function shade(ramp, share) {
  const along = share * (ramp.length - 1);
  const stop = Math.min(Math.floor(along), ramp.length - 2);
  return ramp[stop].map((from, channel) => Math.round(from + (ramp[stop + 1][channel] - from) * (along - stop)));
}
