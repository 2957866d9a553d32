// How a page that stands alone answers: by a search of the graph that the library wrote into it.

/** @typedef {{way: import("./types.js").Way, from: number, to: number}} Exit A way, taken from one port to the other. */

/**
 * @typedef {object} GraphSearch
 * @property {(question: import("./types.js").Ends & {shut: number[]}) => import("./types.js").Answer} answer
 * @property {(text: string) => import("./types.js").Spot} place takes `outside` and `room:ID`
 */

/** @type {(graph: import("./types.js").Graph, areaCount: number) => GraphSearch} */
export function graphSearch({ ports, ways, bends, rough }, areaCount) {
  /** @type {Exit[][]} */
  const exits = Array.from({ length: areaCount }, () => []);
  /** @type {(port: number) => number} */
  const areaOf = (port) => Number(ports[port].area);
  for (const way of ways) {
    const [from, to] = way.ports;
    exits[areaOf(from)].push({ way, from, to });
    if (!way.isOneWay) exits[areaOf(to)].push({ way, from: to, to: from });
  }

  /**
   * A walk is known only between ports, so any other place is moved to the middle of its area.
   * @type {(spot: import("./types.js").Spot) => number}
   */
  function portOf({ area, point }) {
    const exact = ports.findIndex((port) => port.area === area && String(port.point) === String(point));
    return exact >= 0 ? exact : ports.findIndex((port) => port.area === area);
  }

  /**
   * 0-1 breadth-first search: each depth is finished, links and all, before any door.
   * @type {(start: number | null, shut: Set<number | null>) => {depths: (number | null)[], entries: (Exit | null)[]}}
   */
  function search(start, shut) {
    const [depths, entries] = [Array(areaCount).fill(null), Array(areaCount).fill(null)];
    /** @type {[number, Exit | null][]} */
    let level = start === null ? [] : [[start, null]];
    for (let depth = 0; level.length > 0; depth++) {
      /** @type {typeof level} */
      const deeper = [];
      for (const [area, entry] of level) {
        if (depths[area] !== null) continue;
        [depths[area], entries[area]] = [depth, entry];
        for (const exit of exits[area].filter(({ way }) => !shut.has(way.door))) (exit.way.door === null ? level : deeper).push([areaOf(exit.to), exit]);
      }
      level = deeper;
    }
    return { depths, entries };
  }

  /** @type {(start: number, taken: Exit[], end: number) => import("./types.js").Leg[]} */
  function legsOf(start, taken, end) {
    /** @type {import("./types.js").Leg[]} */
    const legs = [{ floor: ports[start].floor, path: [] }];
    [...taken, null].forEach((exit, index) => {
      const [from, to, leg] = [taken[index - 1]?.to ?? start, exit?.from ?? end, legs[legs.length - 1]];
      const corners = from < to ? bends[`${from},${to}`] : bends[`${to},${from}`]?.toReversed();
      leg.path.push(...[ports[from].point, ...(corners ?? []), ports[to].point].filter((point) => point !== null));
      leg.isRough ||= rough.includes(areaOf(from));
      if (exit?.way.isJump) legs.push({ floor: ports[exit.to].floor, path: [] });
    });
    return legs.filter(({ path }) => path.length > 0);
  }

  return {
    answer({ from, to, shut }) {
      const [start, end] = [portOf(from), to ? portOf(to) : -1];
      const { depths, entries } = search(from.area, new Set(shut));
      const answer = { from: ports[start] ?? from, to: ports[end]?.point ? ports[end] : to, shut, depths, route: null, obstacle: null };
      if (!to || (depths[to.area ?? -1] ?? null) === null) return answer;
      const taken = [];
      for (let exit = entries[Number(to.area)]; exit; exit = entries[areaOf(exit.from)]) taken.push(exit);
      taken.reverse();
      const steps = taken.flatMap(({ way: { door, link }, from, to }) => {
        const { floor, point } = ports[ports[from].point ? from : to];
        return point && (door !== null || link) ? [{ door, words: link, floor, point }] : [];
      });
      return { ...answer, route: { steps, legs: start < 0 ? [] : legsOf(start, taken, end), length: null } };
    },
    place(text) {
      const id = /^outside$/i.test(text) ? 0 : Number(text.match(/^room:(\d+)$/)?.[1]);
      const inRoom = ports.filter(({ room }) => room === id);
      if (inRoom.length === 0) throw new Error(Number.isNaN(id) ? `no room is named “${text}”` : `the map has no room ${id}`);
      return inRoom.find(({ point }) => !point) ?? inRoom[0];
    },
  };
}
