"""A map, and all that can be asked of it."""

import json
import math
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from . import _arguments, _native
from ._errors import Error, extra, warn
from ._inputs import (
    Avoid,
    Destination,
    Place,
    Question,
    Reading,
    RouteBy,
    destination,
    measures_for,
    question,
)
from ._records import Door, Finding, Leg, Link, Picture, Room, Route, Summary, record

if TYPE_CHECKING:
    import geopandas
    import networkx
    import numpy
    import numpy.typing

T = TypeVar("T")

# A notebook would be slow to show a picture of more rooms than this.
_MOST_ROOMS_SHOWN = 5000


class Plan:
    """A map with its rooms found, from `read` or `from_geometry`. It never changes.

    It can be pickled, to be sent to a process pool.

    A place is a name, `"outside"`, a `Room` or its id, `(x, y)`, `(x, y, floor)` or a Shapely
    point. `start` is where depths are counted from; by default the map's own, or else the outside.
    `avoid` has doors, their ids, and kinds of door or link, such as `"locked"` or `"stairs"`.
    `to_map` is the map that `to` is in, given as `select` is. The way may then pass through any
    scene of the input.

    `min_width` shuts the doors that are narrower; corridors are not measured. `stair_length` is the
    distance that stairs add for each floor. Both are in the map's `unit`.
    """

    def __init__(self, found: _native.Map, reading: Reading, start_notes: list[str]) -> None:
        self._map = found
        self._reading = reading
        # These are given once, when the map's own start is first used.
        self._start_notes = start_notes

    def __getstate__(self) -> dict[str, Any]:
        """A pickle holds the text of this map, or of its whole module, and finds rooms anew."""
        return {**self.__dict__, "_map": self._map.snapshot()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state, _map=_native.restore(state["_map"], state["_reading"]))

    def _asking(self, asked: Question) -> Question:
        """Warns of the notes on the map's own start, if the question is the first to use it."""
        if asked.start is None:
            notes, self._start_notes = self._start_notes, []
            warn(self._reading.name, notes, depth=2)
        return asked

    def _noted(self, answer: tuple[T, list[str]]) -> T:
        """Warns of the notes that came with a result."""
        result, notes = answer
        warn(self._reading.name, notes, depth=2)
        return result

    @property
    def floors(self) -> list[str]:
        """The names of its floors, the lowest first. A sole floor may have none."""
        return self._map.floors

    @property
    def gap(self) -> float:
        """The width below which an opening counts as closed."""
        return self._map.gap

    @property
    def unit(self) -> str | None:
        """The unit of distances and widths, such as `"feet"`, if it is known."""
        return self._map.unit

    def fewest_doors(
        self,
        start: Place,
        to: Place,
        *,
        avoid: Avoid = (),
        to_map: str | int | None = None,
        min_width: float | None = None,
    ) -> int | None:
        """The fewest doors from one place to another, or `None` if there is no way."""
        return self._noted(
            self._map.fewest_doors(
                self._asking(question(start, avoid, min_width)), destination(to, to_map)
            )
        )

    def route(
        self,
        start: Place,
        to: Place,
        *,
        avoid: Avoid = (),
        to_map: str | int | None = None,
        by: RouteBy = "doors",
        stair_length: float | None = None,
        min_width: float | None = None,
    ) -> Route | None:
        """The shortest walk through the fewest doors, or `None` if there is no way.

        With `by="distance"`, it is the shortest walk whatever its doors.
        """
        asked = self._asking(question(start, avoid, min_width, stair_length, by))
        end = destination(to, to_map)
        found = json.loads(self._noted(self._map.route(asked, end)))
        if found["doors"] is None:
            return None
        for key, kind in ("via", Door), ("links", Link), ("legs", Leg):
            found[key] = [record(kind, values) for values in found[key]]
        route = record(Route, found)
        route.__dict__["_draw"] = partial(self._shown, asked, end)
        return route

    def rooms(
        self,
        *,
        start: Place | None = None,
        avoid: Avoid = (),
        measures: bool = False,
        choice: bool = False,
        radius: int | None = None,
        no_outside: bool = False,
        exits: bool = False,
        stair_length: float | None = None,
        min_width: float | None = None,
    ) -> list[Room]:
        """The rooms that have a door, a link or a name, with their depths.

        `measures` adds those of space syntax. So does each of: `choice`, which adds that too;
        `radius`, within which they are taken; and `no_outside`, which leaves the outside out.
        `exits` adds each room's way out.
        """
        asked = self._asking(question(start, avoid, min_width, stair_length))
        exits = _arguments.flag("exits", exits)
        wanted = measures_for(measures, choice, radius, no_outside)
        report = json.loads(self._noted(self._map.rooms(asked, wanted, exits, False)))
        return [record(Room, room) for room in report["rooms"]]

    def summary(
        self, *, avoid: Avoid = (), radius: int | None = None, no_outside: bool = False
    ) -> Summary:
        """The rings, the mean integration and the intelligibility, to compare two designs."""
        wanted = measures_for(True, radius=radius, no_outside=no_outside)
        report, _ = self._map.rooms(question(None, avoid), wanted, False, False)
        return record(Summary, json.loads(report)["summary"])

    def doors(
        self, *, start: Place | None = None, avoid: Avoid = (), min_width: float | None = None
    ) -> list[Door]:
        """The doors. A chokepoint has the number of rooms that it cuts off from the start."""
        report = json.loads(
            self._noted(self._map.doors(self._asking(question(start, avoid, min_width))))
        )
        return [record(Door, door) for door in report["doors"]]

    def links(
        self, *, start: Place | None = None, avoid: Avoid = (), min_width: float | None = None
    ) -> list[Link]:
        """The stairs, lifts, teleports, one-way walls and open boundaries."""
        report = json.loads(
            self._noted(self._map.doors(self._asking(question(start, avoid, min_width))))
        )
        return [record(Link, link) for link in report["links"]]

    def check(self, *, start: Place | None = None, avoid: Avoid = ()) -> list[Finding]:
        """The leaks, faulty doors, broken teleports and unreachable rooms, the errors first."""
        report = self._noted(self._map.check(self._asking(question(start, avoid))))
        return [record(Finding, finding) for finding in json.loads(report)["findings"]]

    def draw(
        self,
        *,
        start: Place | None = None,
        to: Place | None = None,
        avoid: Avoid = (),
        shade: str | None = None,
        findings: bool = False,
        to_map: str | int | None = None,
        by: RouteBy = "doors",
        stair_length: float | None = None,
        min_width: float | None = None,
    ) -> Picture:
        """A picture, shaded by depth or by the field of `Room` that `shade` names."""
        end = None if to is None else destination(to, to_map)
        shade = _arguments.one_of("shade", shade, _native.COLUMNS)
        findings = _arguments.flag("findings", findings)
        if to_map is not None and (end is None or shade is not None or findings):
            raise Error("to_map= needs to=, and goes with neither shade= nor findings=")
        return Picture(
            self._noted(
                self._map.svg(
                    self._asking(question(start, avoid, min_width, stair_length, by)),
                    end,
                    shade,
                    findings,
                )
            )
        )

    def to_geopandas(
        self,
        *,
        start: Place | None = None,
        avoid: Avoid = (),
        measures: bool = False,
        choice: bool = False,
        radius: int | None = None,
        no_outside: bool = False,
        exits: bool = False,
        stair_length: float | None = None,
        min_width: float | None = None,
    ) -> "geopandas.GeoDataFrame":
        """A row for each of the `rooms`, by id, with its outline and its source's properties.

        Open ground has no geometry.
        """
        with extra("geopandas"):
            import geopandas
        asked = self._asking(question(start, avoid, min_width, stair_length))
        exits = _arguments.flag("exits", exits)
        wanted = measures_for(measures, choice, radius, no_outside)
        report = self._noted(self._map.rooms(asked, wanted, exits, True))
        features = json.loads(report)["features"]
        frame = geopandas.GeoDataFrame.from_features(features, crs=self._map.crs)
        frame.index = frame["id"].to_list()
        return frame

    def to_networkx(
        self,
        *,
        start: Place | None = None,
        avoid: Avoid = (),
        measures: bool = False,
        exits: bool = False,
        stair_length: float | None = None,
        min_width: float | None = None,
    ) -> "networkx.MultiGraph[int]":
        """A node for each room's id, and an edge for each door (`cost` 1) and link (`cost` 0).

        Where any of those is one-way, it is a `MultiDiGraph`, with the others in both directions.
        """
        with extra("networkx"):
            import networkx
        asked = self._asking(question(start, avoid, min_width, stair_length))
        exits = _arguments.flag("exits", exits)
        wanted = measures_for(measures)
        report = json.loads(self._noted(self._map.rooms(asked, wanted, exits, False)))
        is_directed = any(edge["one_way"] for edge in report["doors"] + report["links"])
        graph: networkx.MultiGraph[int] = (
            networkx.MultiDiGraph() if is_directed else networkx.MultiGraph()
        )
        graph.add_nodes_from((room.pop("id"), room) for room in report["rooms"])
        for cost, edges in (1, report["doors"]), (0, report["links"]):
            for edge in edges:
                source, target = edge.pop("rooms")
                graph.add_edge(source, target, cost=cost, **edge)
                if is_directed and source != target and not edge["one_way"]:
                    graph.add_edge(target, source, cost=cost, **edge)
        return graph

    def door_counts(
        self, *, avoid: Avoid = (), min_width: float | None = None
    ) -> "numpy.typing.NDArray[numpy.float64]":
        """The fewest doors as `counts[from, to]`, by room id; `inf` where there is no way."""
        with extra("numpy"):
            import numpy
        counts = numpy.frombuffer(
            self._map.door_counts(question(None, avoid, min_width)), numpy.float64
        )
        return counts.reshape(2 * (math.isqrt(counts.size),))

    def __repr__(self) -> str:
        sizes = zip(
            (*self._map.size, len(self.floors) or 1), ("room", "door", "floor"), strict=True
        )
        words = ", ".join(f"{count:,} {noun}{'s' * (count != 1)}" for count, noun in sizes)
        return f"<Plan {self._map.title or self._reading.name!r}: {words}>"

    def _repr_svg_(self) -> str | None:
        return self._shown(question(None, ()), None)

    def _shown(self, asked: Question, to: Destination | None) -> str | None:
        """With `None`, a notebook falls back on the text."""
        try:
            is_small = self._map.size[0] <= _MOST_ROOMS_SHOWN
            return self._map.svg(asked, to, None, False)[0] if is_small else None
        except Error:
            return None
