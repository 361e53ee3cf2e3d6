"""The Atlas, and all that can be asked of it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import polars as pl

from jatlas.analysis.atlas_data import Unfinished
from jatlas.api import summary
from jatlas.api.methods.changes import Changes
from jatlas.api.methods.contents import Contents
from jatlas.api.methods.evaluations import Evaluations
from jatlas.api.methods.exports import Exports
from jatlas.api.methods.listings import Listings
from jatlas.api.methods.people import People
from jatlas.api.methods.questions import Questions
from jatlas.api.paging import File
from jatlas.errors import JatlasError
from jatlas.runtime.watch import tell
from jatlas.storage import store
from jatlas.storage.manifest import Manifest


def load(folder: File) -> Atlas:
    """Open an atlas that this or an earlier release saved.

    Args:
        folder: As `Atlas.save` or the command wrote it.

    Example:
        >>> import jatlas
        >>> report = jatlas.build_demo("economics").save("economics")
        >>> len(jatlas.load("economics").journals)
        36
    """
    return Atlas(store.load(folder))


def write(atlas: Unfinished, folder: File, expected: Manifest | None = None) -> None:
    from jatlas.report.atlas_page import render

    store.save(atlas, folder, lambda finished: render(finished).encode(), expected)


class Atlas(Contents, Listings, Questions, People, Evaluations, Changes, Exports):
    """A map of journals, from `build`, `build_demo` or `load`. Its tables are Polars DataFrames.

    Example:
        >>> import jatlas
        >>> atlas = jatlas.build_demo("economics")
        >>> atlas.layers
        ('cocitation', 'authors', 'editors')
    """

    @property
    def changes(self) -> pl.DataFrame:
        """journal, change ("new", "moved" or "gone"), community_before, community: what the last `update` did."""
        return self._data.changes

    def save(self, folder: File) -> Path:
        """Write the atlas with its tables and its report, and return the report's path.

        Args:
            folder: Made if need be. An atlas that is there is replaced, and all other files stay.

        Example:
            >>> import jatlas
            >>> jatlas.build_demo("economics").save("economics").name
            'report.html'
        """
        if notice := store.shrinking(self._data, folder):
            tell(notice)
        write(Unfinished(self._data.layered, lambda: self._data), folder)
        return Path(folder) / store.REPORT

    def rename(self, names: Mapping[int | str, str]) -> Atlas:
        """A copy whose communities have your names, in every table, page and figure. Save it to keep them.

        Args:
            names: The new name for each community that you give by its number or label.

        Example:
            >>> import jatlas
            >>> jatlas.build_demo("economics").rename({1: "The core"}).communities["label"].first()
            'The core'
        """
        from jatlas.analysis.mapping.community_names import find_community, renamed

        if not isinstance(names, Mapping):
            raise JatlasError('Give each community with its name, as in {1: "Archaeometry"}.')
        communities = self._data.communities
        numbered = {find_community(communities, community): name for community, name in names.items()}
        return Atlas(replace(self._data, communities=renamed(communities, numbered)))

    def with_names_from(self, folder: File) -> Atlas:
        """A copy with the names that you gave in another atlas, where a community has mostly the same journals.

        Args:
            folder: Of that atlas. If it holds none that can be read, nothing changes.

        Example:
            >>> import jatlas
            >>> report = jatlas.build_demo("economics").rename({1: "The core"}).save("economics")
            >>> jatlas.build_demo("economics").with_names_from("economics").communities["label"].first()
            'The core'
        """
        from jatlas.analysis.mapping.community_names import inherited

        earlier = store.grouping(folder)
        return self if earlier is None else self.rename(inherited(self._data.journals, *earlier))

    def __repr__(self) -> str:
        return summary.as_text(self)

    def _repr_html_(self) -> str:
        return summary.as_html(self)
