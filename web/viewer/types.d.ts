// What the library tells a viewer. `src/draw/viewer_data` writes it.

/** A `point` is in the map's own coordinates. Anything `at` a pair is in the drawing's, with y downward. */
export type Pair = [number, number];
/** Left, top, right and bottom. */
export type Box = [number, number, number, number];

export interface Room { id: number; name: string | null; size: string | null; isBare: boolean }
/** One floor's part of a room. `clearance` and `span` lead from `at` to the nearest wall, and to the nearer side. */
export interface Area { id: number; room: number | null; outline: string; at: Pair; clearance: number; span: number }
export type Line = [Pair, Pair];
export interface Door { id: number; kind: string; words: string; rooms: Pair; at: Pair; lines: Line[]; turn: number }
export interface Pin { floor: number; at: Pair }
/** Where a mark of stairs, a lift or a teleport leads. In another map, that is one of its `arrivals`. */
export interface Jump { from: Pin; to: Pin | { map: number; arrival: number }; words: string }

export interface Floor {
  id: number;
  name: string | null;
  /** The open ground around it, unless that is rock. */
  ground: { id: number; room: number } | null;
  art: { box: Box; url: string } | null;
  areas: Area[];
  /** A class and its path, from the bottom up. */
  lines: [string, string][];
  doors: Door[];
  links: { kind: string; at: Pair }[];
}

export interface Finding {
  number: number;
  severity: string;
  kind: string;
  message: string;
  place: string;
  /** Their ids in the file. */
  walls: string[];
  floor: number;
  at: Pair;
  mayBeMeant: boolean;
  /** Across a leak, or along a blocked door. Only these can be mended. */
  line: Line | null;
  closeUp: Box;
  /** A leak and its walls, from its middle, in units of its width. They go as far as `reach` to each side. */
  inset: { reach: number; line: Line; walls: Line[] } | null;
}

export interface Drawing {
  /** From the map's coordinates to the drawing's. */
  matrix: number[];
  box: Box;
  /** That of the map's coordinates and its gap. It may be empty. */
  unit: string;
  /** The width of a usual door. */
  detail: number;
  floors: Floor[];
  rooms: Room[];
  names: { name: string; spot: Spot }[];
  jumps: Jump[];
  arrivals: (Pin | null)[];
  findings: Finding[];
  /** With a gap of 0, a check looks for none. */
  seeksLeaks: boolean;
  /** The path of each kind of door and link. */
  shapes: Record<string, string>;
}

/** `map` is set only for what lies in another map than the one that is shown. */
export interface OnFloor { floor: number; map?: number | null }
/** A place. With no point, it is anywhere on the open ground. In another map, it comes with its room's `name`. */
export interface Spot extends OnFloor { point: Pair | null; area: number | null; room: number | null; name?: string | null }
export type End = "from" | "to";
export interface Ends { from: Spot; to: Spot | null }

/** A door, or else a link. A door of this map needs no `words`. */
export interface Step extends OnFloor { door: number | null; words: string | null; point: Pair }
/** A `rough` one goes straight from door to door, whatever is in the way. */
export interface Leg extends OnFloor { path: Pair[]; isRough?: boolean }

export interface Answer extends Ends {
  /** Every door that may not be used, for whatever reason. */
  shut: number[];
  /** By area. */
  depths: (number | null)[];
  route: { steps: Step[]; legs: Leg[]; length: string | null } | null;
  obstacle: string | null;
  isByDistance?: boolean;
}

/** All that a viewer shows. */
export interface Subject {
  /** While this stays the same, a new drawing is of the same map, and the view does not move. */
  key: string;
  drawing: Drawing;
  answer: Answer;
  /** The doors that were shut one by one, or `null` where that cannot be done. */
  picked: number[] | null;
  /** It is set if more may be shut than doors of this map, such as stairs, or doors in other maps. */
  shutsMore?: boolean;
  shading: Shading | null;
  /** Why the findings are not to be had. */
  unchecked: string | null;
}

/** What holds a viewer's state. A promise is kept once the viewer has been shown the outcome. */
export interface Host {
  ask(ends: Partial<Ends>): Promise<void>;
  toggle(door: number): void;
  openAll(): void;
  /** The place that some text stands for, if it is not a name in the drawing. */
  place(text: string, end: End): Promise<Spot>;
  /** A host that has only one map lacks these. */
  maps?: {
    title(map: number): string;
    /** The map that an end of the route is in, unless that is the one that is shown. */
    elsewhere(end: End): number | null;
    /** Shows another map, and tells whether it could. */
    visit(map: number): Promise<boolean>;
  };
  besideFinding?(finding: Finding): Node;
}

/** A door or a link between two ports. A `jump` is not walked. */
export interface Way { ports: Pair; door: number | null; link: string | null; isOneWay: boolean; isJump: boolean }

/** All that a page needs to answer by itself. */
export interface Graph {
  /** Where a walk through an area may start or end. An area's first is its middle. */
  ports: Spot[];
  ways: Way[];
  /** The corners between two ports of an area, as `low,high`, unless the way is straight. */
  bends: Record<string, Pair[]>;
  /** The areas whose bends were too many to work out. */
  rough: number[];
}

/** Numbers to shade the rooms by, indexed by room id. Unless they count `everywhere`, rooms that are cut off from the start get none. */
export interface Shading { title: string; values: (number | null)[]; everywhere: boolean }
