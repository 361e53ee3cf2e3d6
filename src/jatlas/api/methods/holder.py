"""What all methods of an atlas start from."""

from collections.abc import Sequence

from jatlas.analysis.atlas_data import AtlasData
from jatlas.api.journal_choice import Given
from jatlas.corpus.lookup import find_journal


class Holder:
    def __init__(self, data: AtlasData) -> None:
        self._data, self._given = data, Given()

    def _titles(self, journals: str | Sequence[str]) -> list[str]:
        corpus = self._data.layered.corpus
        names = [journals] if isinstance(journals, str) else journals
        return [corpus.titles[find_journal(corpus, name)] for name in names]
