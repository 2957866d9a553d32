"""Python's values, as the library takes them."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from pathlib import Path
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias, runtime_checkable

from . import _arguments
from ._errors import Error
from ._records import Door, Room


@runtime_checkable
class Geo(Protocol):
    """A Shapely geometry, a GeoDataFrame, or the like."""

    @property
    def __geo_interface__(self) -> Mapping[str, Any]: ...


Source: TypeAlias = str | os.PathLike[str] | bytes | Geo | Mapping[str, Any]
Place: TypeAlias = str | int | Room | Geo | Sequence[float] | tuple[float, float, str]
Avoid: TypeAlias = str | Iterable[str | int | Door]
RouteBy: TypeAlias = Literal["doors", "distance"]


class Reading(NamedTuple):
    """How a map is read. `options` is JSON, and `layers` has the name and the bytes of each."""

    name: str
    options: str
    layers: list[tuple[str, bytes]]


class Question(NamedTuple):
    start: str | None
    avoid: list[str]
    by_distance: bool
    stair_length: float | None
    min_width: float | None


class Destination(NamedTuple):
    place: str
    map: str | None


class Measures(NamedTuple):
    choice: bool
    radius: int | None
    no_outside: bool


def question(
    start: Place | None,
    avoid: Avoid,
    min_width: float | None = None,
    stair_length: float | None = None,
    by: RouteBy = "doors",
) -> Question:
    things = avoid.split(",") if isinstance(avoid, str) else avoid
    things = _arguments.items("avoid", things, "a kind, or a list of kinds, doors and their ids")
    words = [str(thing.id if isinstance(thing, Door) else thing) for thing in things]
    return Question(
        None if start is None else spelled(start),
        words,
        _arguments.one_of("by", by, ("doors", "distance")) == "distance",
        _arguments.length("stair_length", stair_length, "length"),
        _arguments.length("min_width", min_width),
    )


def destination(to: Place, to_map: str | int | None) -> Destination:
    if isinstance(to_map, bool) or not isinstance(to_map, str | Integral | None):
        raise _arguments.refusal("to_map", "a map's name, or its number from 1", to_map)
    return Destination(spelled(to), None if to_map is None else str(to_map))


def measures_for(
    measures: bool, choice: bool = False, radius: int | None = None, no_outside: bool = False
) -> Measures | None:
    """Any one of these arguments asks for the measures."""
    wanted = Measures(
        _arguments.flag("choice", choice),
        _arguments.radius(radius),
        _arguments.flag("no_outside", no_outside),
    )
    return wanted if measures or any(wanted) else None


def spelled_links(link: Iterable[tuple[Place, Place]]) -> list[list[str]]:
    takes = "a list of pairs of places"
    pairs = [
        _arguments.items("link", pair, takes) for pair in _arguments.items("link", link, takes)
    ]
    if any(len(pair) != 2 for pair in pairs):
        raise _arguments.refusal("link", takes, link, has_type=True)
    return [[spelled(place) for place in pair] for pair in pairs]


def spelled(place: Place) -> str:
    """A place as it is typed on the command line."""
    if isinstance(place, str):
        return place
    if isinstance(place, Room | Integral | int):
        return f"room:{place.id if isinstance(place, Room) else place}"
    try:
        # A third coordinate of a geometry is a height, and no floor.
        values: Any = (
            place.__geo_interface__["coordinates"][:2] if isinstance(place, Geo) else place
        )
        x, y, *floor = values
        return "@".join([f"{float(x)!r},{float(y)!r}", *map(str, floor)])
    except (KeyError, TypeError, ValueError):
        forms = "a name, a room or its id, a point, (x, y) or (x, y, floor)"
        raise Error(f"a place is {forms}, not {place!r:.60}") from None


def path_of(source: object) -> str | None:
    return os.fsdecode(source) if isinstance(source, str | os.PathLike) else None


def bytes_of(source: Source, argument: str) -> bytes:
    """A file's bytes, or else GeoJSON. An error calls the source by the name of its `argument`."""
    if isinstance(source, str | os.PathLike):
        return Path(source).read_bytes()
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    if not isinstance(source, Geo | Mapping):
        forms = "a path, bytes, GeoJSON as a dict, or anything with __geo_interface__"
        raise _arguments.refusal(argument, forms, source)
    document = dict(source.__geo_interface__ if isinstance(source, Geo) else source)
    # A frame leaves this out, and the library tells by it that lengths are in metres.
    if (crs := getattr(source, "crs", None)) is not None:
        document["crs"] = {"type": "name", "properties": {"name": str(crs)}}
    return json.dumps(document, default=_plain).encode()


def _plain(value: Any) -> Any:
    """NumPy's numbers and arrays stay numbers. Dates and the like become text."""
    return value.tolist() if hasattr(value, "tolist") else str(value)
