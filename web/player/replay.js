// Plays the script of a search. `src/judge/search/script.rs` gives its letters.

/** @typedef {{method: string, doors: number | null, visits: number, revisits: number, script: string}} Trace */

/**
 * Five searches on one board, as `src/draw/searches.rs` writes them. Cells are numbered row by row, from the bottom.
 * @typedef {object} Searches
 * @property {Trace[]} traces
 * @property {number | null} answer
 * @property {string} lesson
 * @property {number[]} rooms by cell
 * @property {number[]} roomOrder
 * @property {string} sides a digit for each cell
 * @property {number} columns
 * @property {number[]} corner the x and y of the first cell
 * @property {number} start
 * @property {number} target
 */

/**
 * A search after some visits. A place is a cell, or for `rooms` a room.
 * @typedef {object} Moment
 * @property {Int32Array} labels by place; -1 where none was entered
 * @property {Int32Array} revisits by place
 * @property {number} visits
 * @property {number} revisited how many of the visits were revisits
 * @property {number} latest the place last entered, or -1
 * @property {Int32Array} waiting a place and its label, and so on, the front first
 * @property {number} deepest the highest label so far
 */

/** @type {WeakMap<Trace, Int32Array>} */
const deques = new WeakMap();

/** @type {(data: Searches, trace: Trace, visits: number) => Moment} */
export function replay(data, trace, visits) {
  const [{ script }, cellCount, strides] = [trace, data.sides.length, [-1, -data.columns, 1, data.columns]];
  // Each letter adds at most one pair, at either end.
  const deque = deques.get(trace) ?? new Int32Array(4 * script.length + 4);
  deques.set(trace, deque);
  const [labels, revisits] = [new Int32Array(cellCount).fill(-1), new Int32Array(cellCount)];
  let [front, back] = [2 * script.length, 2 * script.length + 2];
  let [latest, label] = [-1, 0];
  let [done, revisited, deepest, roomsFound] = [0, 0, 0, 1];
  deque.set([trace.method === "rooms" ? data.roomOrder[0] : data.target, 0], front);
  for (let at = 0; at < script.length; at++) {
    const letter = script[at];
    if (letter === "v" || letter === "x") {
      if (done === visits) break;
      front += 2;
      if (letter === "x") continue;
      latest = deque[front - 2];
      label = deque[front - 1];
      if (labels[latest] >= 0) {
        revisits[latest]++;
        revisited++;
      }
      labels[latest] = label;
      deepest = Math.max(deepest, label);
      done++;
    } else {
      const code = (script.charCodeAt(at) & 31) - 1;
      const slot = letter < "a" ? (front -= 2) : (back += 2) - 2;
      deque[slot] = letter === "r" ? data.roomOrder[roomsFound++] : latest + strides[code % 4];
      deque[slot + 1] = code < 4 ? label : label + 1;
    }
  }
  return { labels, revisits, visits: done, revisited, latest, waiting: deque.slice(front, back), deepest };
}
