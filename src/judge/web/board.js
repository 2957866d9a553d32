// Paints a moment of a search. Only the cells in view are drawn, and the smallest as one pixel each.
import { data, shade } from "../../draw/web/common.js";

/** @typedef {import("./replay.js").Moment} Moment */

/**
 * The middle of the view, in cells from the board's top left, and how far it is zoomed in.
 * @typedef {{x: number, y: number, zoom: number}} View
 */

/** @type {number} */
export const columns = data.columns;
export const rows = data.sides.length / columns;

/** Pixels to a cell from which its marks, and then its label, can be seen. */
const [MARKED, LABELLED] = [7, 15];

/** @type {(cell: number) => number[]} */
export const spotOf = (cell) => [cell % columns, rows - 1 - Math.floor(cell / columns)];

/** @type {(colour: string) => number} */
function pixelOf(colour) {
  const [red, green, blue] = (colour.match(/\d+/g) ?? []).map(Number);
  return new Uint32Array(Uint8Array.of(red, green, blue, 255).buffer)[0];
}

const SHADES = Array.from({ length: 256 }, (_, share) => pixelOf(shade(share, 255)));
const [UNSEEN, WAITING, REVISITED] = ["238 240 242", "0 98 163", "196 0 29"].map(pixelOf);
const cellImage = new ImageData(columns, rows);
const cellCanvas = Object.assign(document.createElement("canvas"), { width: columns, height: rows });

/** @type {WeakMap<HTMLCanvasElement, {key: string, layer: HTMLCanvasElement}>} */
const wallLayers = new WeakMap();

/**
 * Where the board lies on a canvas.
 * @typedef {{size: number, left: number, top: number, cells: (visit: (cell: number, x: number, y: number) => void) => void}} Frame
 * @type {(canvas: HTMLCanvasElement, view: View) => Frame}
 */
function frameOf({ width, height }, view) {
  const size = Math.min(width / columns, height / rows) * view.zoom;
  /** @type {(middle: number, cells: number, pixels: number) => number} */
  const offset = (middle, cells, pixels) => Math.max(Math.min(0, pixels - cells * size), Math.min(0, pixels / 2 - middle * size));
  const [left, top] = [offset(view.x, columns, width), offset(view.y, rows, height)];
  /** @type {Frame["cells"]} */
  const cells = (visit) => {
    for (let row = Math.floor(-top / size); row < Math.min(rows, (height - top) / size); row++) {
      for (let column = Math.floor(-left / size); column < Math.min(columns, (width - left) / size); column++) {
        visit((rows - 1 - row) * columns + column, left + column * size, top + row * size);
      }
    }
  };
  return { size, left, top, cells };
}

/**
 * The walls and doors, which are drawn again only when the view moves.
 * @type {(canvas: HTMLCanvasElement, frame: Frame) => HTMLCanvasElement}
 */
function wallLayer(canvas, { size, left, top, cells }) {
  const [key, known] = [String([size, left, top, canvas.width]), wallLayers.get(canvas)];
  if (known?.key === key) return known.layer;
  const { width, height } = canvas;
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  const inks = [0, pixelOf("205 133 40"), pixelOf("31 41 51")];
  const thickness = Math.max(1, Math.min(Math.round(size / 11), 5 * devicePixelRatio));
  /** @type {(side: number, x: number, y: number, wide: number, high: number) => void} */
  const bar = (side, x, y, wide, high) => {
    const [from, to] = [x, x + wide].map((at) => Math.max(0, Math.min(width, Math.round(at))));
    for (let row = Math.max(0, Math.round(y)); side > 0 && row < Math.min(height, Math.round(y + high)); row++) {
      pixels.fill(inks[side], row * width + from, row * width + to);
    }
  };
  cells((cell, x, y) => {
    const digit = Number(data.sides[cell]);
    // The board's own rim is no wall of the case.
    if (cell % columns > 0) bar(digit % 3, x - thickness / 2, y, thickness, size);
    if (cell >= columns) bar(Math.floor(digit / 3), x, y + size - thickness / 2, size, thickness);
  });
  const layer = Object.assign(known?.layer ?? document.createElement("canvas"), { width, height });
  layer.getContext("2d")?.putImageData(image, 0, 0);
  wallLayers.set(canvas, { key, layer });
  return layer;
}

/** @type {(canvas: HTMLCanvasElement, view: View, byRoom: boolean, moment: Moment, deepest: number) => void} */
export function paint(canvas, view, byRoom, moment, deepest) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.max(1, Math.round(side * devicePixelRatio)));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const [pen, frame] = [canvas.getContext("2d"), frameOf(canvas, view)];
  if (!pen) return;
  const { size, left, top } = frame;
  const isMarked = size >= MARKED * devicePixelRatio;
  const isWaiting = new Uint8Array(moment.labels.length);
  for (let at = 0; at < moment.waiting.length; at += 2) isWaiting[moment.waiting[at]] = 1;
  /** @type {(cell: number) => number} */
  const placeOf = byRoom ? (cell) => data.rooms[cell] : (cell) => cell;

  const pixels = new Uint32Array(cellImage.data.buffer);
  for (let cell = 0; cell < pixels.length; cell++) {
    const [place, pixel] = [placeOf(cell), (rows - 1 - Math.floor(cell / columns)) * columns + (cell % columns)];
    const label = moment.labels[place];
    pixels[pixel] = label < 0 ? UNSEEN : SHADES[Math.round((255 * label) / Math.max(1, deepest))];
    if (!isMarked && moment.revisits[place] > 0) pixels[pixel] = REVISITED;
    if (!isMarked && isWaiting[place]) pixels[pixel] = WAITING;
  }
  cellCanvas.getContext("2d")?.putImageData(cellImage, 0, 0);
  pen.clearRect(0, 0, width, height);
  pen.imageSmoothingEnabled = false;
  pen.drawImage(cellCanvas, left, top, columns * size, rows * size);
  if (isMarked) markCells(pen, frame, (cell) => [moment.labels, moment.revisits, isWaiting].map((list) => list[placeOf(cell)]));
  // Lines that are nearly as wide as their cells would hide them.
  pen.globalAlpha = Math.min(1, size / (MARKED * devicePixelRatio)) ** 1.5;
  pen.drawImage(wallLayer(canvas, frame), 0, 0);
  pen.globalAlpha = 1;

  /** @type {(cell: number) => number[]} */
  const corner = (cell) => spotOf(cell).map((at, axis) => (axis ? top : left) + at * size);
  if (!byRoom && moment.latest >= 0) {
    const [x, y] = corner(moment.latest);
    Object.assign(pen, { strokeStyle: "#d55e00", lineWidth: Math.max(3, size / 20) });
    pen.strokeRect(x + size * 0.1, y + size * 0.1, size * 0.8, size * 0.8);
  }
  Object.assign(pen, { font: `bold ${Math.max(size * 0.26, 13 * devicePixelRatio)}px system-ui`, fillStyle: "#7a1500", textAlign: "center", textBaseline: "middle" });
  for (const [cell, letter, across] of [[data.start, "S", 0.24], [data.target, "T", 0.76]]) {
    const [x, y] = corner(cell);
    pen.fillText(letter, x + size * across, y + size * 0.76);
  }
}

/**
 * Each cell's label, revisits and dot. `factsOf` gives those three.
 * @type {(pen: CanvasRenderingContext2D, frame: Frame, factsOf: (cell: number) => number[]) => void}
 */
function markCells(pen, { size, cells }, factsOf) {
  const [corners, dots, hasText] = [new Path2D(), new Path2D(), size >= LABELLED * devicePixelRatio];
  Object.assign(pen, { font: `bold ${size * 0.42}px system-ui`, fillStyle: "#1f2933", textAlign: "center", textBaseline: "middle" });
  cells((cell, x, y) => {
    const [label, revisits, isWaiting] = factsOf(cell);
    if (hasText) {
      pen.clearRect(x, y, 1, size);
      pen.clearRect(x, y, size, 1);
    }
    if (hasText && label >= 0) pen.fillText(String(label), x + size / 2, y + size * 0.54, size * 0.85);
    if (revisits > 0) {
      const reach = size * Math.min(0.62, 0.26 + 0.06 * revisits);
      corners.moveTo(x + size, y);
      corners.lineTo(x + size, y + reach);
      corners.lineTo(x + size - reach, y);
    }
    if (isWaiting) {
      dots.moveTo(x + size * 0.24, y + size * 0.24);
      dots.arc(x + size * 0.24, y + size * 0.24, Math.max(size * 0.1, 2), 0, 2 * Math.PI);
    }
  });
  pen.fillStyle = "#c4001d";
  pen.fill(corners);
  pen.fillStyle = "#0062a3";
  pen.fill(dots);
}
