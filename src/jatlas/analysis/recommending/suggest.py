"""Journals for a manuscript, with the articles that speak for each."""

from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np
import polars as pl
from numpy.typing import NDArray

from jatlas.analysis.atlas_data import AtlasData
from jatlas.analysis.recommending.suggest_fit import fit_of, judges_abstracts
from jatlas.analysis.recommending.suggest_signals import Manuscripts, log_odds
from jatlas.corpus.article_order import covering, rows_with
from jatlas.corpus.tables import Corpus
from jatlas.layers.layer import LayeredCorpus, Portraits
from jatlas.layers.portraits.belonging import sample_of, signs_of_fit
from jatlas.layers.portraits.likeness import Likeness, counted, gallery_of
from jatlas.matrices.network import Floats, Integers
from jatlas.matrices.ranking import leading
from jatlas.matrices.rows import rows_of, runs
from jatlas.runtime.deferring import field_of
from jatlas.runtime.progress import track
from jatlas.runtime.remembering import remembered

SUPPORTING_ARTICLES = 3
MANUSCRIPTS_AT_ONCE, SCORES_AT_ONCE = 600, 2_000_000
LEAD_WITHOUT_FIT = 1.5
"""Where nothing fits, the first journal leads the middling one by no more than this in log odds."""
DOUBT = 0.02
"""The share of the score that is spread evenly, since no model is ever sure where a text will appear."""
_ESCAPES = {ord(mark): f"%{ord(mark):X}" for mark in '%#?"<> '}
"""A DOI may hold characters that end an address or start a query."""


@dataclass(frozen=True, eq=False)
class Suggestions:
    table: pl.DataFrame
    manuscripts: pl.DataFrame
    """id, title, language (if it is foreign), terms, fit (null without any known term)."""
    own_columns: list[str]
    """Those of the table that come from the user's lists of journals."""
    conditions: list[str]
    journals: int


def suggest(
    atlas: AtlasData,
    portraits: Portraits,
    manuscripts: Manuscripts,
    is_foreign: NDArray[np.bool_],
    offered: NDArray[np.bool_],
    n: int,
) -> pl.DataFrame:
    """id, rank, journal_id, journal, score, articles (structs), fit, issns, nlm_id, first_year, last_year, links.

    One manuscript's scores sum to 1 over the mapped journals with texts, whether or not they are `offered`. One that
    shares no term with them has no rows.
    """
    layered = atlas.layered
    gallery = gallery_of(layered.corpus, layered.terms, portraits)
    answerable = np.flatnonzero([gallery.is_portrayed[terms].any() for terms, _ in rows_of(manuscripts.asked.known)])
    if not len(answerable):
        return pl.DataFrame()
    step = min(MANUSCRIPTS_AT_ONCE, 1 + SCORES_AT_ONCE // len(offered))
    blocks, tables = np.split(answerable, range(step, len(answerable), step)), []
    for rows in track(blocks, "Comparing manuscripts", len(blocks)):
        block = manuscripts.part(rows)
        fit = np.where(is_foreign[rows], "none", _fit(layered, portraits, block))
        scores = _scores(atlas, portraits, block, gallery.likeness(block.asked), fit) * offered
        lists = [leading(own, n) for own in scores]
        closest = [
            articles
            for (terms, counts), journals in zip(rows_of(block.asked.known), lists, strict=True)
            for articles in gallery.closest_articles(terms, counts, journals, SUPPORTING_ARTICLES)
        ]
        text, rank = runs(np.ones(len(lists), int), 1 + np.array([len(journals) for journals in lists]))
        journal = np.concatenate(lists)
        known = covering(layered.corpus, field_of(layered.corpus, "articles"), journal)
        articles, links = _described(known, closest)
        title, *facts = _facts(layered.corpus, known)[journal]
        listed = {
            "id": block.texts["id"][text],
            "rank": rank,
            "journal_id": journal.astype(np.uint32),
            "journal": title,
        }
        judged = {"score": scores[text, journal], "articles": articles, "fit": fit[text]}
        tables.append(pl.DataFrame(listed | judged).hstack([*facts, links]))
    return pl.concat(tables)


def _fit(layered: LayeredCorpus, portraits: Portraits, manuscripts: Manuscripts) -> NDArray[np.str_]:
    asked = manuscripts.asked
    if not judges_abstracts(portraits):  # An atlas of titles can only judge a title.
        opening = pl.coalesce(
            "title",
            pl.col("abstract").str.extract(r"^(.{30,200}?)(?:[.?!] |$)"),
            "abstract",
            pl.col("keywords").list.join(" "),
        )
        asked = counted(manuscripts.texts.select(title=opening), layered.terms.vocabulary, portraits)
    return fit_of(portraits, signs_of_fit(sample_of(layered.corpus, portraits), asked))


def _scores(
    atlas: AtlasData, portraits: Portraits, manuscripts: Manuscripts, alike: Likeness, fit: NDArray[np.str_]
) -> Floats:
    """Manuscripts by mapped journals."""
    has_text = portraits.journals["terms"].to_numpy() > 0
    odds = log_odds(atlas.layered, atlas.network, portraits, manuscripts, alike)[:, has_text]
    lead = (odds.max(axis=1) - np.median(odds, axis=1)).clip(LEAD_WITHOUT_FIT)
    odds *= np.where(fit == "none", LEAD_WITHOUT_FIT / lead, 1)[:, None]
    scores = np.zeros(alike.scope.shape)
    chances = np.exp(odds - odds.max(axis=1, keepdims=True))  # SciPy's softmax takes longer to import than all this.
    scores[:, has_text] = (1 - DOUBT) * chances / chances.sum(axis=1, keepdims=True) + DOUBT / has_text.sum()
    return scores


def _described(known: pl.DataFrame, lists: list[Integers]) -> tuple[pl.Series, pl.Series]:
    """The lists of articles as structs, and as links."""
    articles = known["title", "year", "doi", "pmid"][rows_with(known, np.concatenate(lists))]
    links = list(map(_link, articles["doi"].to_list(), articles["pmid"].to_list()))
    structs = articles.hstack([pl.Series("link", links, pl.String)]).to_struct()
    spans = list(pairwise(accumulate(map(len, lists), initial=0)))
    return (
        pl.Series("articles", [structs[start:end] for start, end in spans]),
        pl.Series("links", [list(filter(None, links[start:end])) for start, end in spans], pl.List(pl.String)),
    )


def _link(doi: str | None, pmid: int | None) -> str | None:
    if doi is not None:
        return f"https://doi.org/{doi.translate(_ESCAPES)}"
    return None if pmid is None else f"https://pubmed.ncbi.nlm.nih.gov/{pmid}/"


@remembered
def _facts(corpus: Corpus, articles: pl.DataFrame) -> pl.DataFrame:
    """journal, issns, nlm_id, first_year, last_year."""
    years = articles.group_by("journal_id").agg(first_year=pl.min("year"), last_year=pl.max("year"))
    journals = corpus.journals.select("journal_id", "journal", "issns", "nlm_id")
    return journals.join(years, "journal_id", "left", maintain_order="left").drop("journal_id").rechunk()
