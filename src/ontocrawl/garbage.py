"""Keeps Python's garbage collector from going through the same lasting objects again and again."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

#: Importing and settling make many objects that last; looking for cycles among them sooner is wasted.
YOUNG_OBJECTS = 200_000


@contextmanager
def rare_collections() -> Iterator[None]:
    """Raise the collector's threshold until the block ends, unless it is that high already, or off."""
    before = gc.get_threshold()
    if is_low := 0 < before[0] < YOUNG_OBJECTS:
        gc.set_threshold(YOUNG_OBJECTS)
    try:
        yield
    finally:
        if is_low:
            gc.set_threshold(*before)
