// The marks of findings on the map.
import { distance } from "./camera.js";
import { BEYOND, MOST_MARKS, badge, pin } from "./marks.js";
import { svg } from "../shared/common.js";

export const RING_RADIUS = 12;
/** A gap of fewer pixels cannot be made out. */
const LEAST_GAP = 8;
/** Half the side of an inset, in pixels. */
const INSET_RADIUS = 48;

/**
 * The findings that have a mark, and so can be picked.
 * @type {(sight: import("./marks.js").Sight) => import("./types.js").Finding[]}
 */
export const markedFindings = ({ camera, chart, floor }) =>
  chart.drawing.findings.filter((finding) => finding.floor === floor.id && camera.sees(finding.at, BEYOND)).slice(0, MOST_MARKS);

/**
 * A ring for each. From close by, a ring would hide the very gap, so that is shown between its two ends.
 * If the gap of the `current` finding is too fine for that, it is magnified beside its ring.
 * @type {(sight: import("./marks.js").Sight, current: import("./types.js").Finding | null) => SVGElement[]}
 */
export function findingMarks(sight, current) {
  const { camera } = sight;
  /** @type {SVGElement[]} */
  const insets = [];
  const marks = markedFindings(sight).reverse().map((finding) => {
    const { number, severity, at, line, inset } = finding;
    const [x, y] = camera.pixel(at);
    const ends = (line ?? []).map((end) => camera.pixel(end));
    const isClose = ends.length > 0 && distance(ends[0], ends[1]) >= LEAST_GAP;
    const shapes = isClose ? gapShapes(ends) : [svg("circle", { class: "ring", cx: x, cy: y, r: RING_RADIUS })];
    if (!isClose && inset && finding === current) insets.push(pin([x + INSET_RADIUS + 24, y - INSET_RADIUS - 14], `finding inset ${severity}`, ...insetShapes(inset)));
    return svg("g", { class: `finding ${severity}`, "data-finding": number }, ...shapes, badge([x - 18, y - 19], "", number, { finding }));
  });
  return [...marks, ...insets];
}

/** @type {(ends: number[][]) => SVGElement[]} */
const gapShapes = (ends) => [
  ...["clearing", "band"].map((name) => svg("polyline", { class: name, points: ends.join(" ") })),
  ...ends.map(([cx, cy]) => svg("circle", { class: "tip", cx, cy, r: 3 })),
];

/** @type {(inset: NonNullable<import("./types.js").Finding["inset"]>) => SVGElement[]} */
function insetShapes({ reach, line, walls }) {
  const radius = INSET_RADIUS;
  /** @type {(line: import("./types.js").Line) => number[][]} */
  const pixels = (ends) => ends.map((end) => end.map((value) => (value * radius) / reach));
  return [
    svg("path", { class: "frame", d: `M${-radius} ${radius}l-15 6M${-radius} ${-radius - 16}H${radius}V${radius}H${-radius}Z` }),
    svg("text", { y: -radius - 3 }, "magnified"),
    ...walls.map((wall) => svg("polyline", { class: "line", points: pixels(wall).join(" ") })),
    ...gapShapes(pixels(line)),
  ];
}
