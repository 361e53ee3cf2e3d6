"""Tables that may be too large to hold whole."""

from collections.abc import Iterator
from typing import Protocol

import polars as pl


class Parts(Protocol):
    """Each call reads the table again, and yields these columns or all, a part at a time. There is at least one."""

    def __call__(self, *columns: str) -> Iterator[pl.DataFrame]: ...


def whole(table: pl.DataFrame) -> Parts:
    return lambda *columns: iter([table.select(columns or pl.all())])
