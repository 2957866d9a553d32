"""The fewest doors from here to there, on any map of walls and doors.

>>> import fewdoors
>>> plan = fewdoors.read(b"#######\\n#A+.+B#\\n#######")
>>> plan.fewest_doors("A", "B")
2
"""

from ._errors import Error, Note
from ._native import __version__
from ._plan import Plan
from ._read import from_geometry, read, solve
from ._records import Door, Finding, Leg, Link, Picture, Room, Route, Summary

__all__ = [
    "Door",
    "Error",
    "Finding",
    "Leg",
    "Link",
    "Note",
    "Picture",
    "Plan",
    "Room",
    "Route",
    "Summary",
    "__version__",
    "from_geometry",
    "read",
    "solve",
]
