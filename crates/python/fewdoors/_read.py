"""The ways to come by a plan, and the judge's problem."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypeAlias

from . import _arguments, _native
from ._errors import warn
from ._inputs import Geo, Place, Reading, Source, bytes_of, path_of, spelled_links
from ._plan import Plan

Shape: TypeAlias = Geo | Sequence[Sequence[float]] | Sequence[float]


def read(
    source: Source,
    *,
    select: str | int | None = None,
    gap: float | None = None,
    input_format: str | None = None,
    wall_chars: str | None = None,
    door_chars: str | None = None,
    doors: Mapping[str, str | Iterable[str]] | None = None,
    add: Source | list[Source] | None = None,
    touching: Literal["wall", "open"] = "wall",
    link: Iterable[tuple[Place, Place]] = (),
) -> Plan:
    """Reads a map in any format, and finds its rooms.

    `source` is the path of a file, a zip or a folder; or bytes; or GeoJSON as a dict; or anything
    with `__geo_interface__`, such as a GeoDataFrame. The options are the command's:

    select: one of several maps, by its name or its number from 1.
    gap: openings narrower than this count as closed.
    input_format: its format, if that is not to be told by its content.
    wall_chars, door_chars: those of a text grid.
    doors: the properties that make a door of a feature, such as `{"Layer": "A-DOOR"}`.
    add: a layer to add to a building, or a list of them, each given as `source` is.
    touching: what is between rooms whose outlines touch.
    link: pairs of places to join, as stairs that the map does not mark.

    Raises `Error` for bad input, and `OSError` for a file that cannot be read. What was assumed
    comes as a warning of the class `Note`.
    """
    layers = [] if add is None else add if isinstance(add, list | tuple) else [add]
    options = {
        "select": None if select is None else str(select),
        "gap": _arguments.length("gap", gap),
        "input_format": _arguments.one_of("input_format", input_format, _native.FORMATS),
        "wall_chars": _arguments.text("wall_chars", wall_chars),
        "door_chars": _arguments.text("door_chars", door_chars),
        "doors": _arguments.door_properties(doors),
        "touching": _arguments.one_of("touching", touching, ("wall", "open")),
        "link": spelled_links(link),
    }
    named_layers = [(_name(layer), bytes_of(layer, "add")) for layer in layers]
    reading = Reading(_name(source), json.dumps(options), named_layers)
    path = path_of(source)
    found, notes = _native.open(bytes_of(source, "source") if path is None else path, reading)
    reading = reading._replace(name=found.name)
    # Most text grids have no door to the outside, and are asked only about their marked places.
    # So the note on their start waits until that start is used.
    start_notes = found.start_notes()
    if found.format == "text":
        warn(reading.name, notes)
        return Plan(found, reading, start_notes)
    warn(reading.name, notes + start_notes)
    return Plan(found, reading, [])


def from_geometry(
    *,
    walls: Iterable[Shape],
    doors: Iterable[Shape] = (),
    names: Mapping[str, Shape] | None = None,
    gap: float | None = None,
) -> Plan:
    """Makes a plan of Shapely geometries, or of lists of points.

    A wall is a line, or the outline of a polygon. A door may also be a point or a rectangle on a
    wall. `names` has a point in each room that is to have a name.
    """
    if names and not hasattr(names, "items"):
        raise _arguments.refusal("names", "a dict with a point for each name", names)
    features = [
        *(_feature(_outline(wall), kind="wall") for wall in _geometries("walls", walls)),
        *(_feature(door, kind="door") for door in _geometries("doors", doors)),
        *(_feature(_geometry("names", point), name=name) for name, point in (names or {}).items()),
    ]
    return read({"type": "FeatureCollection", "features": features}, gap=gap)


def solve(text: str | bytes | os.PathLike[str]) -> list[int | None]:
    """The fewest doors for each case of judge input (POJ 2049), or `None` where there is no way.

    A `str` is the input itself. For a file, give a `Path`.
    """
    data = text.encode() if isinstance(text, str) else text
    answers, notes = _native.solve(bytes_of(data, "text"), _name(data))
    warn(_name(data), notes)
    return answers


def _name(source: object) -> str:
    """What messages call a source. A path may hold bytes that are no text."""
    path = path_of(source)
    return "<input>" if path is None else path.encode(errors="replace").decode()


def _geometries(argument: str, shapes: Iterable[Shape]) -> list[Mapping[str, Any]]:
    takes = "a list of geometries, or of lists of points"
    return [_geometry(argument, shape) for shape in _arguments.items(argument, shapes, takes)]


def _geometry(argument: str, shape: Shape) -> Mapping[str, Any]:
    if isinstance(shape, Geo):
        return shape.__geo_interface__
    items = _arguments.items(argument, shape, "made of geometries, points or lists of points")
    points = [
        item.__geo_interface__["coordinates"] if isinstance(item, Geo) else item for item in items
    ]
    is_line = not points or hasattr(points[0], "__len__")
    return {"type": "LineString" if is_line else "Point", "coordinates": points}


def _outline(geometry: Mapping[str, Any]) -> Mapping[str, Any]:
    if not geometry["type"].endswith("Polygon"):
        return geometry
    rings = geometry["coordinates"]
    if geometry["type"] == "MultiPolygon":
        rings = [ring for polygon in rings for ring in polygon]
    return {"type": "MultiLineString", "coordinates": rings}


def _feature(geometry: Mapping[str, Any], **properties: str) -> dict[str, Any]:
    return {"type": "Feature", "geometry": geometry, "properties": properties}
