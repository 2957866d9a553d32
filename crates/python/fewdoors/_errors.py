"""What is raised, and what is warned of."""

import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class Error(ValueError):
    """The input or an argument cannot be used. The message is the one that the command gives."""

    __module__ = "fewdoors"


class Note(UserWarning):
    """Something was assumed or left out, which could change an answer."""

    __module__ = "fewdoors"


def warn(name: str, notes: Iterable[str], depth: int = 1) -> None:
    """Blames the user's own line, which is `depth` calls above the one that calls this."""
    for note in notes:
        warnings.warn(f"{name}: {note}", Note, stacklevel=2 + depth)


@contextmanager
def extra(name: str) -> Iterator[None]:
    """Goes round the import of a package that may not be installed."""
    try:
        yield
    except ModuleNotFoundError as error:
        message = f"this needs {name}; install it with: pip install {name}"
        raise ModuleNotFoundError(message, name=name) from error
