"""Journals are alike when the articles that cite them are about the same things."""

import numpy as np
import polars as pl

from jatlas.corpus.tables import Corpus, PrivateData
from jatlas.layers import needs
from jatlas.layers.layer import Layer, LayeredCorpus
from jatlas.layers.layer_kind import Coverage, Ingredients, LayerKind, Method
from jatlas.layers.similarity import period
from jatlas.layers.spaces import CLOSENESS, COMPARED, closeness
from jatlas.notices import Notice
from jatlas.settings import LayerSettings

_NO_CITING_TEXT = Notice(
    "no_citing_text", "no article with a title cites a mapped journal.", "Export the citing articles with their titles."
)


def _by_articles(corpus: Corpus) -> pl.DataFrame:
    """The citations from articles of the corpus to its journals."""
    return corpus.citations.filter(
        pl.col("document_id") < len(corpus.articles), pl.col("source_id") < len(corpus.journals)
    )


def _coverage(corpus: Corpus, private: PrivateData) -> Coverage:
    cited = needs.cited(corpus, private)
    citations = _by_articles(corpus)
    journal_ids = citations["source_id"].filter(private.texts.has_text.gather(citations["document_id"]))
    return Coverage(journal_ids, _NO_CITING_TEXT if (cited.journal_ids < len(corpus.mapped)).any() else cited.lack)


def _make(given: Ingredients) -> Layer:
    corpus, citations = given.corpus, _by_articles(given.corpus)
    space, is_cited = given.topic_space, np.bincount(citations["source_id"], minlength=len(corpus.journals)) > 0
    # Its own articles steady a journal that is seldom cited. Of the sources on a map of cited ones, few have any.
    with_own = is_cited if corpus.map == "published" else ~corpus.journals["mapped"].to_numpy()
    points = space.points(corpus, space.citing + space.own * with_own[:, None])
    return Layer(closeness(corpus, points), period=period(citations["year"]))


def _method(layered: LayeredCorpus, _: LayerSettings) -> Method:
    noun, own = ("journal", ", together with its own") if layered.corpus.map == "published" else ("source", "")
    return Method(
        f"For audience, each cited {noun} was represented by the articles that cite it{own}. Articles were placed "
        f"among word vectors learned from the corpus, and {COMPARED.replace('journal', noun)}."
    )


# Half a vote, since it repeats both topics and cocitation.
KIND = LayerKind(
    meaning="being cited by articles on the same topics",
    source="text",
    coverage=_coverage,
    make=_make,
    measure=lambda _: CLOSENESS,
    method=_method,
    votes=0.5,
    maps=("published", "cited"),
)
