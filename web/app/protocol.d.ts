// What the page asks of the worker, and what it gets. `crates/wasm` is the other side.
//
// An `index` counts the maps through the whole input. Several files may make several projects, and
// `toMap`, `shown` and each `map` in an answer count only the maps of one project.
import type { Answer, Drawing, Pair, Spot } from "../viewer/types.js";
import type { Searches } from "../player/replay.js";

/** The worker finds the file itself by its number. */
export interface Picked { number: number; path: string; size: number }
/** The library's `Options`, as far as the app sets them. */
export interface Options { input_format: string | null; wall_chars: string | null; door_chars: string | null; doors: [string, string][]; touching: "open" | null }
export type Kind = "file" | "folder" | "several";
export interface Source { name: string; kind: Kind; files: Picked[]; options: Options; layers: Picked[] }
/** An input as the worker gets it. The same `key` always comes with the same files and options. */
export interface Parcel { key: number; source: Source; blobs: Blob[] }

export interface Note { kind: string; message: string }
export interface Noted<Reply> { reply: Reply; notes: Note[] }
export interface Entry {
  title: string;
  format: string;
  path: string | null;
  /** The index of the first map of its project. */
  first: number;
  /** How the names of its downloads start. */
  stem: string;
  /** For a case, what its file is called once it is edited. */
  editedName: string;
}
/** `start` is the first map that has walls. `failures` are for those of several files that gave no map. */
export interface Contents { maps: Entry[]; start: number; notes: Note[]; failures: string[] }

export type Place = Pick<Spot, "floor" | "point">;
/** What is tried on a map, and is never written to its file. */
export interface Trial { gap: number | null; stairs: [Place, Place][] }
/** Some findings that were mended at once. Their numbers are those of a check with its `trial`. */
export interface Mend { trial: Trial; numbers: number[] }
/** By index. */
export type Mends = Record<number, Mend[]>;
/** A map as the user has changed it. For a case that was edited, `text` is its new judge input. */
export interface Settings { index: number; trial: Trial; text: string | null; mends: Mends }

export interface Shown {
  drawing: Drawing;
  target: Spot | null;
  gap: number;
  unit: string | null;
  /** The kinds of its doors and links. */
  kinds: string[];
  notes: Note[];
  notesOnCheck: Note[];
  /** Why the check failed. */
  unchecked: string | null;
  hasWalls: boolean;
  canFix: boolean;
}
export type Summary = { doors: number | null } | { errors: number; warnings: number; hasWalls: boolean; isPartial: boolean };
/** What was done about the finding of this number. */
export interface Fix { number: number; isMade: boolean; text: string }
/** It is the whole of a file that was given, or else one map by itself. */
export interface MendedFile { name: string; maps: number[]; isWhole: boolean }

export interface Question {
  /** With none, it is the map's own start. */
  from: Place | null;
  /** If it is left out, it is the target of a judge case. */
  to?: Place | null;
  /** The map that `to` is in. With none, the route stays in its first map. */
  toMap: number | null;
  /** The doors that were shut one by one, and the kinds of door and link that were. */
  shut: number[];
  kinds: string[];
  by: "doors" | "distance";
  minWidth: number | null;
  stairLength: number | null;
}
export interface Study { analysis: { choice: boolean; radius: number | null; no_outside: boolean }; exits: boolean; shade: string | null }
export type Row = { id: number; farthest?: Pair | null; farthest_floor?: string | null } & Record<string, unknown>;
/** As `rooms --format json` has it. */
export interface Listing { rooms: Row[]; unit: string | null; summary: { rooms: number; rings: number; mean_integration: number | null; intelligibility: number | null; worst_room?: number | null } }

/** An x, a y and a direction, as the judge has them. */
export type Edge = [number, number, number];
export type Change = { edge: Edge } | { target: Pair };
export interface Way { doors: number; cells: Pair[] }
/** The first of a text's `cases`. */
export interface Grid { cases: number; corners: [Pair, Pair]; walls: Edge[]; doors: Edge[]; target: Pair; best: Way | null; bfs: Way | null }

interface Asked { map: Settings; question: Question }

/** Each request, with its reply in JSON. A request that is a number is a map's index. */
export interface Calls {
  contents: [null, Contents];
  summary: [Settings, Summary];
  graph: [number, string];
  case: [number, string | null];
  searches: [Settings, Searches];
  grid: [string, Grid];
  edit: [{ text: string; change: Change }, string];
  show: [Settings, Shown];
  place: [{ map: Settings; text: string; isStart: boolean }, Spot];
  /** `shown` is set if another map is shown than the one that is asked. */
  answer: [Asked & { shown: number | null }, Noted<Answer>];
  table: [Asked & { study: Study }, Noted<Listing>];
  mend: [Settings, Fix[]];
  mendedFiles: [Mends, MendedFile[]];
}

/** The requests whose reply is a file. */
export interface Files {
  rooms: Asked & { study: Study; format: string };
  picture: Asked & { study: Study; findings: boolean };
  mendedFile: { mends: Mends; position: number };
  editedFile: { index: number; texts: Record<number, string> };
}

/** What `build.js` puts in the page. */
export interface Parts { worker: string; wasm: string; examples: Record<string, string> }
