// The shapes of the grid on which a case is edited.
import { svg } from "../shared/common.js";

/** @typedef {import("../viewer/types.js").Pair} Pair */
/** @typedef {import("./protocol.js").Grid} Grid */

/**
 * An edge that reached the rim would leave no way round.
 * @type {(grid: Grid, edge: import("./protocol.js").Edge) => boolean}
 */
export const isEditable = ({ corners: [low, high] }, [x, y, up]) => x > low[0] && y > low[1] && x + 1 - up < high[0] && y + up < high[1];

/** @type {(grid: Grid, edge: import("./protocol.js").Edge) => string} */
export function stateOf({ doors, walls }, edge) {
  /** @type {(edges: number[][]) => boolean} */
  const isAmong = (edges) => edges.some((other) => other.every((value, index) => value === edge[index]));
  return isAmong(doors) ? "door" : isAmong(walls) ? "wall" : "open";
}

/**
 * The numbers on the axes, and each edge with the diamond that picks it. In SVG, y runs downward.
 * @type {(grid: Grid) => SVGElement[]}
 */
export function lattice(grid) {
  const [[left, bottom], [right, top]] = grid.corners;
  const parts = [svg("rect", { class: "ground", x: left, y: -top, width: right - left, height: top - bottom, rx: 0.1 })];
  /** @type {(x: number, y: number, value: number) => SVGElement} */
  const number = (x, y, value) => svg("text", { class: "axis", transform: `translate(${x} ${y}) scale(0.02)` }, String(value));
  for (let x = left; x <= right; x++) parts.push(number(x, 0.42 - bottom, x));
  for (let y = bottom; y <= top; y++) parts.push(number(left - 0.3, 0.09 - y, y));
  /** @type {import("./protocol.js").Edge[]} */
  const edges = [];
  for (let x = left; x < right; x++) for (let y = bottom; y < top; y++) edges.push([x, y, 0], [x, y, 1]);
  /** @type {(edge: import("./protocol.js").Edge) => number} */
  const isSolid = (edge) => Number(stateOf(grid, edge) !== "open");
  for (const edge of edges.filter((own) => isEditable(grid, own)).sort((a, b) => isSolid(a) - isSolid(b))) {
    const hit = svg("path", { class: "hit", d: "M0 0L.5 .5 1 0 .5-.5Z", "data-edge": JSON.stringify(edge) });
    const door = svg("rect", { x: 0.22, y: -0.1, width: 0.56, height: 0.2, rx: 0.03 });
    parts.push(svg("g", { class: `edge ${stateOf(grid, edge)}`, transform: `translate(${edge[0]} ${-edge[1]}) rotate(${-90 * edge[2]})` }, hit, svg("path", { class: "side", d: "M0 0H1" }), door));
  }
  return parts;
}

/** @type {(grid: Grid) => SVGElement[]} */
export function ways({ best, bfs, target }) {
  /** @type {(way: Grid["best"], name: string, shift: number) => SVGElement} */
  const line = (way, name, shift) => svg("polyline", { class: name, points: (way?.cells ?? []).map(([x, y]) => [x + 0.5 + shift, shift - y - 0.5]).join(" ") });
  /** @type {(cell: Pair, letter: string, more?: Record<string, string>) => SVGElement} */
  const token = ([x, y], letter, more = {}) =>
    svg("g", { class: `token ${letter}`, transform: `translate(${x + 0.5} ${-y - 0.5})` }, svg("circle", { r: 0.3, ...more }), svg("text", { transform: "translate(0 .11) scale(.02)" }, letter));
  return [line(bfs, "bfs-way", 0.1), line(best, "best-way", -0.05), token([0, 0], "S"), token(target, "T", { "data-is-target": "yes" })];
}
