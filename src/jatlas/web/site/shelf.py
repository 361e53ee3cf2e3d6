"""The atlas that a site shows. A newer one takes its place once it is ready to answer."""

import logging
import threading
from collections.abc import Sequence
from pathlib import Path

import polars as pl

import jatlas
from jatlas.web.browsing.open_atlas import OpenAtlas, stamp_of


class PublishedAtlas(OpenAtlas):
    """With all the work done for which a reader would wait."""

    def __init__(self, folder: Path, subjects: Sequence[Path], facts: Sequence[Path]) -> None:
        super().__init__(folder, subjects, facts)
        # Explaining all lists together takes a fifth of the time that they take one by one.
        with jatlas.Watch(lambda notice: None):
            self._links = self.atlas.related(explain=True)
        spans = self._links.with_row_index().group_by("journal").agg(pl.first("index"), pl.len())
        self._spans = {title: (first, length) for title, first, length in spans.rows()}
        self.atlas.prepare()
        _ = self.report, self.journals, self.proposals, self.subjects, self.facts

    def related(self, title: str, layer: str) -> pl.DataFrame:
        is_listed = title in self._spans and not layer
        return self._links.slice(*self._spans[title]) if is_listed else super().related(title, layer)


class Shelf:
    def __init__(self, folder: Path, subjects: Sequence[Path], facts: Sequence[Path]) -> None:
        self._folder, self._subjects, self._facts = folder, subjects, facts
        self._opened = PublishedAtlas(self._folder, self._subjects, self._facts)
        self._tried, self._loading = self._opened.stamp, threading.Lock()

    def current(self) -> OpenAtlas:
        stamp = stamp_of(self._folder, [*self._subjects, *self._facts])
        if stamp != self._tried and self._loading.acquire(blocking=False):
            self._tried = stamp
            threading.Thread(target=self._renew, daemon=True).start()
        return self._opened

    def _renew(self) -> None:
        try:
            self._opened = PublishedAtlas(self._folder, self._subjects, self._facts)
        except jatlas.JatlasError as error:
            logging.getLogger("jatlas").warning("Still showing the earlier atlas. %s", error)
        finally:
            self._loading.release()
