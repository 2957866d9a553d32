"""Checks of arguments. Each error names the argument, and says what it takes."""

import math
import operator
from collections.abc import Collection, Iterable, Mapping
from typing import Any, TypeVar

from ._errors import Error

T = TypeVar("T")

# No plan has so many rooms, and the library's radius has 32 bits.
_LARGEST_RADIUS = 2**32 - 1


class _WrongTypeError(Error, TypeError):
    """An `Error` that is also caught as the `TypeError` that Python's own functions raise."""


def refusal(name: str, takes: str, value: object, *, has_type: bool = False) -> Error:
    """`has_type` says that the value is of the right type, and is still no good."""
    return (Error if has_type else _WrongTypeError)(f"`{name}` is {takes}, not {value!r:.60}")


def text(name: str, value: object) -> str | None:
    if value is None or isinstance(value, str):
        return value
    raise refusal(name, "a str", value)


def one_of(name: str, value: object, words: Collection[str]) -> str | None:
    if value is None or (isinstance(value, str) and value in words):
        return value
    raise refusal(name, f"one of {', '.join(words)}", value, has_type=isinstance(value, str))


def flag(name: str, value: object) -> bool:
    """It accepts NumPy's booleans, which are not `bool` but equal True or False."""
    if isinstance(value, Collection) or value not in (None, False, True):
        raise refusal(name, "True or False", value)
    return bool(value)


def items(name: str, value: Iterable[T], takes: str) -> list[T]:
    if not isinstance(value, Iterable):
        raise refusal(name, takes, value)
    return list(value)


def length(name: str, value: Any, noun: str = "width") -> float | None:
    takes = f"a {noun} of 0 or more, as a number"
    if value is None:
        return None
    try:
        # Unlike `float`, this parses no text.
        is_finite = math.isfinite(value)
    except TypeError:
        raise refusal(name, takes, value) from None
    except OverflowError:
        is_finite = False
    if not is_finite or value < 0:
        raise refusal(name, takes, value, has_type=True)
    return float(value)


def radius(value: Any) -> int | None:
    takes = "a whole number of steps, at least 1"
    if value is None:
        return None
    try:
        steps = operator.index(value)
    except TypeError:
        raise refusal("radius", takes, value) from None
    if steps < 1:
        raise refusal("radius", takes, value, has_type=True)
    return min(steps, _LARGEST_RADIUS)


def door_properties(doors: Any) -> list[tuple[str, str]]:
    """Each key of `doors`, with each of its values."""
    takes = 'a dict of str, or of lists of str, such as {"Layer": "A-DOOR"}'
    if doors and not isinstance(doors, Mapping):
        raise refusal("doors", takes, doors)
    pairs = []
    for key, values in (doors or {}).items():
        is_one = isinstance(values, str) or not isinstance(values, Iterable)
        pairs += [(key, value) for value in ([values] if is_one else values)]
    if not all(isinstance(key, str) and isinstance(value, str) for key, value in pairs):
        raise refusal("doors", takes, doors)
    return pairs
