// Paints a moment of a search. Only the cells in view are drawn, and the smallest as one pixel each.
import { shade, themeColours } from "../shared/common.js";

/** @typedef {import("./replay.js").Searches} Board */
/** @typedef {import("./replay.js").Moment} Moment */

/**
 * The middle of the view, in cells from the board's top left, and how far it is zoomed in.
 * @typedef {{x: number, y: number, zoom: number}} View
 */

/** @type {(data: Board) => number[]} */
export const sizeOf = ({ columns, sides }) => [columns, sides.length / columns];

/** Pixels to a cell from which its marks, and then its label, can be seen. */
const [MARKED, LABELLED] = [7, 15];

/** @type {(data: Board, cell: number) => number[]} */
export const spotOf = (data, cell) => [cell % data.columns, sizeOf(data)[1] - 1 - Math.floor(cell / data.columns)];

/** @type {(colour: number[]) => number} */
const pixelOf = (colour) => new Uint32Array(Uint8Array.of(...colour, 255).buffer)[0];
/** @type {(property: string) => number} */
const themePixel = (property) => pixelOf(themeColours(property)[0]);
/** @type {(property: string) => string} */
const themeInk = (property) => `rgb(${themeColours(property)[0]})`;

const cellCanvas = document.createElement("canvas");

/** @type {WeakMap<HTMLCanvasElement, {data: Board, key: string, layer: HTMLCanvasElement}>} */
const wallLayers = new WeakMap();

/**
 * Where the board lies on a canvas.
 * @typedef {{size: number, left: number, top: number, cells: (visit: (cell: number, x: number, y: number) => void) => void}} Frame
 * @type {(data: Board, canvas: HTMLCanvasElement, view: View) => Frame}
 */
function frameOf(data, { width, height }, view) {
  const [columns, rows] = sizeOf(data);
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
 * The numbers for the two axes of a board that has been painted. Each is a cell's x or y, with the share of the canvas that lies before that cell's middle.
 * @type {(data: Board, canvas: HTMLCanvasElement, view: View) => {value: number, share: number}[][]}
 */
export function ticks(data, canvas, view) {
  const { size, left, top } = frameOf(data, canvas, view);
  const counts = sizeOf(data);
  const digits = Math.max(...data.corner.flatMap((first, axis) => [first, first + counts[axis]]).map((value) => String(value).length));
  const leastStep = ((10 + 7 * digits) * devicePixelRatio) / size;
  const power = 10 ** Math.max(0, Math.floor(Math.log10(leastStep)));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= leastStep) ?? 10);
  return counts.map((count, axis) => {
    const found = [];
    for (let value = Math.ceil(data.corner[axis] / step) * step; value < data.corner[axis] + count; value += step) {
      const middle = value - data.corner[axis] + 0.5;
      const share = axis === 0 ? (left + middle * size) / canvas.width : (top + (count - middle) * size) / canvas.height;
      if (share > 0 && share < 1) found.push({ value, share });
    }
    return found;
  });
}

/**
 * The walls and doors, which are drawn again only when the view moves.
 * @type {(data: Board, canvas: HTMLCanvasElement, frame: Frame) => HTMLCanvasElement}
 */
function wallLayer(data, canvas, { size, left, top, cells }) {
  const [{ columns }, { width, height }, inks] = [data, canvas, [0, themePixel("--door"), themePixel("--ink")]];
  const [key, known] = [String([size, left, top, width, height, inks]), wallLayers.get(canvas)];
  if (known?.key === key && known.data === data) return known.layer;
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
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
  wallLayers.set(canvas, { data, key, layer });
  return layer;
}

/** @type {(data: Board, canvas: HTMLCanvasElement, view: View, byRoom: boolean, moment: Moment, deepest: number) => void} */
export function paint(data, canvas, view, byRoom, moment, deepest) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.max(1, Math.round(side * devicePixelRatio)));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const [pen, frame] = [canvas.getContext("2d"), frameOf(data, canvas, view)];
  if (!pen) return;
  const { size, left, top } = frame;
  const isMarked = size >= MARKED * devicePixelRatio;
  const isWaiting = new Uint8Array(moment.labels.length);
  for (let at = 0; at < moment.waiting.length; at += 2) isWaiting[moment.waiting[at]] = 1;
  /** @type {(cell: number) => number} */
  const placeOf = byRoom ? (cell) => data.rooms[cell] : (cell) => cell;

  const [[columns, rows], ramp] = [sizeOf(data), themeColours("--ramp")];
  const shades = Array.from({ length: 256 }, (_, share) => pixelOf(shade(ramp, share / 255)));
  const [unseen, waiting, revisited] = ["--hover", "--accent", "--alarm"].map(themePixel);
  const cellImage = new ImageData(columns, rows);
  const pixels = new Uint32Array(cellImage.data.buffer);
  for (let cell = 0; cell < pixels.length; cell++) {
    const [place, pixel] = [placeOf(cell), (rows - 1 - Math.floor(cell / columns)) * columns + (cell % columns)];
    const label = moment.labels[place];
    pixels[pixel] = label < 0 ? unseen : shades[Math.round((255 * label) / Math.max(1, deepest))];
    if (!isMarked && moment.revisits[place] > 0) pixels[pixel] = revisited;
    if (!isMarked && isWaiting[place]) pixels[pixel] = waiting;
  }
  Object.assign(cellCanvas, { width: columns, height: rows }).getContext("2d")?.putImageData(cellImage, 0, 0);
  pen.clearRect(0, 0, width, height);
  pen.imageSmoothingEnabled = false;
  pen.drawImage(cellCanvas, left, top, columns * size, rows * size);
  if (isMarked) markCells(pen, frame, (cell) => [moment.labels, moment.revisits, isWaiting].map((list) => list[placeOf(cell)]));
  // Lines that are nearly as wide as their cells would hide them.
  pen.globalAlpha = Math.min(1, size / (MARKED * devicePixelRatio)) ** 1.5;
  pen.drawImage(wallLayer(data, canvas, frame), 0, 0);
  pen.globalAlpha = 1;

  /** @type {(cell: number) => number[]} */
  const corner = (cell) => spotOf(data, cell).map((at, axis) => (axis ? top : left) + at * size);
  if (!byRoom && moment.latest >= 0) {
    const [x, y] = corner(moment.latest);
    Object.assign(pen, { strokeStyle: themeInk("--route"), lineWidth: Math.max(3, size / 20) });
    pen.strokeRect(x + size * 0.1, y + size * 0.1, size * 0.8, size * 0.8);
  }
  Object.assign(pen, { font: `bold ${Math.max(size * 0.26, 13 * devicePixelRatio)}px system-ui`, fillStyle: themeInk("--route"), textAlign: "center", textBaseline: "middle" });
  for (const [cell, letter, across] of /** @type {const} */ ([[data.start, "S", 0.24], [data.target, "T", 0.76]])) {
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
  Object.assign(pen, { font: `bold ${size * 0.42}px system-ui`, fillStyle: themeInk("--ink"), textAlign: "center", textBaseline: "middle" });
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
  pen.fillStyle = themeInk("--alarm");
  pen.fill(corners);
  pen.fillStyle = themeInk("--accent");
  pen.fill(dots);
}
