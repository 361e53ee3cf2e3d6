"""An atlas that stays loaded, with what every reader of it would ask for."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Annotated

import polars as pl
from fastapi import Depends, Request

import jatlas

Stamp = tuple[tuple[int, int] | None, ...]


def stamp_of(folder: Path, files: Sequence[Path]) -> Stamp:
    """Changes when the atlas or one of the files does. A new atlas is whole by the time its atlas.json is replaced."""
    found = (path.stat() if path.exists() else None for path in (folder / "atlas.json", *files))
    return tuple(each and (each.st_mtime_ns, each.st_size) for each in found)


class OpenAtlas:
    def __init__(self, folder: Path, subjects: Sequence[Path], facts: Sequence[Path]) -> None:
        """`subjects` and `facts` are tables of journals: with their subjects, and with columns such as fees."""
        self.stamp = stamp_of(folder, [*subjects, *facts])
        self.atlas = jatlas.load(folder)
        self._subjects, self._facts = subjects, facts

    @cached_property
    def report(self) -> bytes:
        return self.atlas.show().page.encode()

    @cached_property
    def journals(self) -> pl.DataFrame:
        """The mapped journals with their indicators and terms."""
        return self.atlas.indicators().join(self.atlas.journals["journal", "terms"], "journal", maintain_order="left")

    @cached_property
    def has_articles(self) -> bool:
        return bool(self.journals["articles"].sum())

    def related(self, title: str, layer: str) -> pl.DataFrame:
        return self.atlas.related(title, layer=layer or None)

    @cached_property
    def subjects(self) -> pl.DataFrame | None:
        with jatlas.Watch(lambda notice: None):  # The proposals tell how the list matched.
            return self.atlas.subjects(self._subjects) if self._subjects else None

    @cached_property
    def proposals(self) -> pl.DataFrame | None:
        return self.atlas.catalog(self._subjects, structured=True) if self._subjects else None

    @cached_property
    def with_facts(self) -> jatlas.Atlas:
        return self.atlas.with_facts(self._facts) if self._facts else self.atlas

    @cached_property
    def facts(self) -> pl.DataFrame:
        """All by which the journals for a manuscript can be chosen."""
        return self.with_facts.facts()


async def _opened(request: Request) -> OpenAtlas:
    opened: OpenAtlas = await request.app.state.open_atlas(request)
    request.state.opened = opened
    return opened


Opened = Annotated[OpenAtlas, Depends(_opened)]
