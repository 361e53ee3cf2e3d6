"""The two articles that tie a pair of journals most closely."""

import numpy as np
import polars as pl
from scipy import sparse

from jatlas.corpus.article_order import covering, first_articles, journals_of, rows_with
from jatlas.corpus.tables import Corpus
from jatlas.layers.layer import LayeredCorpus
from jatlas.matrices.entries import Numbers
from jatlas.matrices.network import Integers
from jatlas.matrices.ranking import first_with
from jatlas.runtime.deferring import field_of
from jatlas.runtime.remembering import remembered


def closest_articles(layered: LayeredCorpus, pairs: pl.DataFrame) -> pl.DataFrame:
    """The strongest link between an article of the one and an article of the other, whichever way it points."""
    corpus, width = layered.corpus, np.int64(len(layered.corpus.journals))
    journal, related = (ids.to_numpy() for ids in pairs)
    both_ways = np.append(journal, related), np.append(related, journal)
    starts, ends, scores = _strongest_links(layered, sparse.csr_array((np.ones(2 * len(pairs)), both_ways)))
    own, other = np.append(starts, ends), np.append(ends, starts)
    order = np.lexsort((other, own, -np.tile(scores, 2)))
    own, other = own[order], other[order]
    best = first_with(journals_of(corpus, own) * width + journals_of(corpus, other), journal * width + related)
    articles = covering(corpus, field_of(corpus, "articles"), both_ways[0])
    titles = [title or "untitled" for title in articles["title"][rows_with(articles, np.append(own, other))].to_list()]
    rows = [(None, None) if link < 0 else (titles[link], titles[link + len(own)]) for link in best.tolist()]
    return pl.DataFrame(rows, dict.fromkeys(["article", "related_article"], pl.String), orient="row")


def _strongest_links(layered: LayeredCorpus, wanted: sparse.csr_array) -> list[Numbers]:
    """article_id, neighbour_id and score of the strongest links, with their ties, from each journal to those wanted."""
    origins = np.flatnonzero(np.diff(wanted.indptr))
    links = covering(layered.corpus, field_of(layered.neighbours, "links"), origins)
    bounds, (articles, neighbours, journals, scores) = _columns(layered.corpus, links)
    places = []
    for origin in origins:
        is_wanted, best = np.zeros(len(bounds), bool), np.full(len(bounds), -np.inf, scores.dtype)
        is_wanted[wanted.indices[wanted.indptr[origin] : wanted.indptr[origin + 1]]] = True
        found = bounds[origin] + np.flatnonzero(is_wanted.take(journals[bounds[origin] : bounds[origin + 1]]))
        np.maximum.at(best, journals[found], scores[found])
        places.append(found[scores[found] == best[journals[found]]])
    return [column[np.concatenate(places)] for column in (articles, neighbours, scores)]


@remembered
def _columns(corpus: Corpus, links: pl.DataFrame) -> tuple[Integers, list[Numbers]]:
    """Where the links from each journal begin, and their columns. Links go by article, and articles by journal."""
    links = links.drop_nulls("neighbour_id")
    columns = [links[name].to_numpy() for name in ("article_id", "neighbour_id", "journal_id", "score")]
    return np.searchsorted(columns[0], first_articles(corpus).astype(np.uint32)), columns
