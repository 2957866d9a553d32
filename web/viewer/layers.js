// What grows with the zoom: a floor's art, rooms and lines.
import { refill, shade, svg, themeColours } from "../shared/common.js";

/** @typedef {{share: number, text: string}} Tint A place on the scale from 0 to 1, and its number. */

/**
 * Draws a floor, and gives the shapes of its areas in their order.
 * @type {(world: SVGElement, floor: import("./types.js").Floor) => SVGElement[]}
 */
export function drawFloor(world, { areas, art, lines, doors }) {
  const shapes = areas.map(({ id, room, outline }) => svg("path", { d: outline, "data-area": id, ...(room !== null && { "data-room": room }) }));
  const rooms = svg("g", { class: art ? "areas over-art" : "areas" });
  refill(rooms, shapes);
  /** @type {Map<string, string>} */
  const doorLines = new Map();
  for (const door of doors) doorLines.set(door.kind, (doorLines.get(door.kind) ?? "") + door.lines.map(([from, to]) => `M${from}L${to}`).join(""));
  world.replaceChildren(rooms, ...[...lines, ...doorLines].map(([name, d]) => svg("path", { class: `line ${name}`, d })));
  if (art) {
    const [x, y, right, bottom] = art.box;
    world.prepend(svg("image", { x, y, width: right - x, height: bottom - y, href: art.url, preserveAspectRatio: "none" }));
  }
  return shapes;
}

/**
 * `tints` has one for each shape: `null` where a room has no number, and `undefined` where it is solid.
 * @type {(shapes: SVGElement[], tints: (Tint | null | undefined)[]) => void}
 */
export function tintAreas(shapes, tints) {
  const ramp = themeColours("--ramp");
  shapes.forEach((shape, index) => {
    const tint = tints[index];
    shape.style.fill = tint ? `rgb(${shade(ramp, tint.share)})` : tint === null ? "url(#hatch)" : "";
    shape.dataset.number = tint?.text ?? "";
  });
}
