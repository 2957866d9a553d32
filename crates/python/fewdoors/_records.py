"""The library's reports, as records. Their fields are those of the command's JSON."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, TypeAlias, TypeVar

Point: TypeAlias = tuple[float, float]
R = TypeVar("R", bound="Record")


@dataclass(frozen=True, repr=False)
class Record:
    def __repr__(self) -> str:
        pairs = ((own.name, getattr(self, own.name)) for own in fields(self) if own.repr)
        shown = (f"{name}={_brief(value)}" for name, value in pairs if value is not None)
        return f"{type(self).__name__}({', '.join(shown)})"


def _brief(value: object) -> str:
    return f"{value:.6g}" if isinstance(value, float) else repr(value)


def record(kind: type[R], values: Mapping[str, Any]) -> R:
    known = kind.__dataclass_fields__
    return kind(**{name: _frozen(value) for name, value in values.items() if name in known})


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


@dataclass(frozen=True, repr=False)
class Room(Record):
    """A room. The outside is room 0. The measures and exits are `None` unless asked for."""

    id: int
    name: str | None
    at: Point
    area: float | None
    doors: int
    depth: int | None
    floor: str | None
    source_id: str | int | None = None
    total_depth: int | None = None
    mean_depth: float | None = None
    relative_asymmetry: float | None = None
    integration: float | None = None
    control: float | None = None
    connectivity: int | None = None
    node_count: int | None = None
    choice: float | None = None
    exit_distance: float | None = None
    exit_door: int | None = None
    ways_out: int | None = None
    farthest: Point | None = None
    farthest_floor: str | None = None


@dataclass(frozen=True, repr=False)
class Door(Record):
    """A door. On a route, it has no `rooms`, `chokepoint` or `cuts_off`."""

    id: int
    kind: str
    at: Point
    floor: str | None
    name: str | None = None
    rooms: tuple[int, int] | None = None
    chokepoint: bool | None = None
    cuts_off: int | None = None
    map: str | None = None
    one_way: bool = False
    source_id: str | int | None = None
    width: float | None = None


@dataclass(frozen=True, repr=False)
class Link(Record):
    """Stairs, or any other way that costs no door. Each of its pairs is from, and then to."""

    kind: str
    rooms: tuple[int, int]
    floors: tuple[str | None, str | None]
    ends: tuple[Point, Point]
    one_way: bool
    name: str | None = None
    chokepoint: bool | None = None
    cuts_off: int | None = None
    doors_before: int | None = None
    map: str | None = None
    to_map: str | None = None


@dataclass(frozen=True, repr=False)
class Finding(Record):
    """A fault in a map."""

    number: int
    severity: str
    kind: str
    at: Point
    floor: str | None
    message: str
    rooms: tuple[int, ...]
    walls: tuple[str, ...]
    door: int | None = None
    width: float | None = None
    closed: bool | None = None


@dataclass(frozen=True, repr=False)
class Summary(Record):
    """A whole plan in a few numbers."""

    rooms: int
    doors: int
    rings: int
    mean_integration: float | None
    intelligibility: float | None


@dataclass(frozen=True, repr=False)
class Leg(Record):
    """A part of a route that is walked on one floor."""

    floor: str | None
    path: tuple[Point, ...]
    map: str | None = None


@dataclass(frozen=True, repr=False)
class Route(Record):
    """The best way between two places. A notebook shows its picture.

    `distance` is how far it is to walk, in `unit`. `length` is the length of `path`.
    With `to_map`, each door, link and leg names its `map`, and a link the map that it leads to.
    """

    doors: int
    length: float
    via: tuple[Door, ...] = field(repr=False)
    links: tuple[Link, ...] = field(repr=False)
    legs: tuple[Leg, ...] = field(repr=False)
    path: tuple[Point, ...] = field(repr=False)
    distance: float | None = None
    unit: str | None = None

    def _repr_svg_(self) -> str | None:
        draw: Callable[[], str | None] | None = self.__dict__.get("_draw")
        return draw() if draw else None

    def __getstate__(self) -> dict[str, Any]:
        """A copy leaves the plan behind, and so has no picture."""
        return {name: value for name, value in self.__dict__.items() if name != "_draw"}


@dataclass(frozen=True, repr=False)
class Picture(Record):
    """A picture, which a notebook shows. `svg` is a whole document."""

    svg: str = field(repr=False)

    def _repr_svg_(self) -> str:
        return self.svg
