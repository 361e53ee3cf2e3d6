"""The data that several kinds of layer need: which journals have it, and what to say if none has."""

import polars as pl

from jatlas.corpus.tables import Corpus, PrivateData
from jatlas.layers.layer_kind import Coverage
from jatlas.notices import Notice

_NO_ARTICLES = Notice("no_articles", "there are no records of articles.", "Add exports from a database.")
_NO_TEXT = Notice("no_text", "the records have no titles or abstracts.", "Export them with these fields.")
_NO_REFERENCES = Notice(
    "no_references", "the records have no references.", "Export them with their cited references, or give <citations>."
)
_BARE_REFERENCES = Notice(
    "bare_references",
    "the references are bare ids of articles that are not among the records.",
    "Add those records, or use an export that spells references out.",
)
_NONE_CITED = Notice("none_cited", "no reference names a mapped journal.", "<inspect()> lists the unmatched names.")
_NONE_CITING = Notice(
    "none_citing",
    "no citing document is known to be from a mapped journal.",
    "Add a column citing_journal to the citations.",
)


def from_records(corpus: Corpus, journal_ids: pl.Series, lack: Notice) -> Coverage:
    """Without any records, it is no use to say which of their fields is absent."""
    return Coverage(journal_ids, _NO_ARTICLES if corpus.articles.is_empty() and corpus.citations.is_empty() else lack)


def with_text(corpus: Corpus, private: PrivateData) -> Coverage:
    return from_records(corpus, corpus.articles["journal_id"].filter(private.texts.has_text), _NO_TEXT)


def cited(corpus: Corpus, _: PrivateData) -> Coverage:
    return from_records(corpus, corpus.citations["source_id"], unusable_references(corpus) or _NONE_CITED)


def citing(corpus: Corpus, _: PrivateData) -> Coverage:
    journal_ids = corpus.citations["journal_id"].filter(corpus.citations["source_id"].is_not_null())
    return from_records(corpus, journal_ids, unusable_references(corpus) or _NONE_CITING)


def unusable_references(corpus: Corpus) -> Notice | None:
    if corpus.citations.is_empty():
        return _NO_REFERENCES
    return _BARE_REFERENCES if corpus.citations["source_id"].is_null().all() else None
