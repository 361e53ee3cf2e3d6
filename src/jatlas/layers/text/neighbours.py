"""Each article's nearest articles."""

import numpy as np
import polars as pl

from jatlas.corpus.tables import Corpus
from jatlas.identity.linking import lookup
from jatlas.layers.earlier import Earlier
from jatlas.layers.layer import ARTICLE_LINKS, Neighbours, Terms
from jatlas.layers.portraits.rations import ration
from jatlas.layers.text import pmra
from jatlas.layers.text.earlier_links import surviving
from jatlas.layers.text.search import nearest
from jatlas.matrices.network import Integers
from jatlas.runtime.watch import notify
from jatlas.runtime.workers import LOCAL, Workers
from jatlas.settings import LayerSettings

NEIGHBOURS = 20
MOST_EXACT = 40_000
"""Up to this many articles the exact search takes seconds, and nothing is pruned."""
MOST_SEARCHED, LEAST_RATION = 150_000, 40
"""Beyond so many articles, the largest journals take part with a sample, but none with fewer than this."""


def find_neighbours(
    corpus: Corpus,
    terms: Terms,
    related: pl.DataFrame,
    settings: LayerSettings,
    workers: Workers = LOCAL,
    earlier: Earlier | None = None,
) -> Neighbours:
    """PubMed's own links where the input has them; otherwise the nearest articles of the corpus by pmra."""
    if not related.is_empty():
        return _pubmeds_own(related, len(corpus.articles))
    rates = pmra.estimate_rates(terms) if settings.estimate_pmra else pmra.PUBLISHED_RATES
    most = None if settings.exact else _ration(corpus)
    articles = _searched(corpus, most) if most else np.arange(len(corpus.articles))
    weights = pmra.weights(terms.counts, rates, articles)
    if settings.exact or weights.shape[0] <= MOST_EXACT:
        found, recall = nearest(weights, NEIGHBOURS, workers), None
    else:
        from jatlas.layers.text.pruning import nearest_pruned  # It loads Numba.

        pruned = nearest_pruned(weights, NEIGHBOURS, workers, surviving(earlier, corpus, articles) if earlier else None)
        found, recall = pruned.matches, pruned.recall
    ids = pl.Series(articles, dtype=pl.UInt32)
    links = found.with_columns(article_id=lookup(ids, "query"), neighbour_id=lookup(ids, "document"))
    links = links.with_columns(corpus.articles["journal_id"].gather(links["neighbour_id"]))
    return Neighbours(links.select(ARTICLE_LINKS.names()).cast(ARTICLE_LINKS), recall, rates, most)


def _ration(corpus: Corpus) -> int | None:
    sizes = np.bincount(corpus.articles["journal_id"].to_numpy())
    most = max(LEAST_RATION, ration(sizes, MOST_SEARCHED))
    return most if most < sizes.max(initial=0) else None


def _searched(corpus: Corpus, most: int) -> Integers:
    """Drawn by content, so that further records leave most of the sample as it is."""
    turn = pl.struct("pmid", "doi", "title").hash().rank("ordinal").over("journal_id")
    return corpus.articles.select((turn <= most).arg_true()).to_series().to_numpy().astype(np.int64)


def _pubmeds_own(related: pl.DataFrame, articles: int) -> Neighbours:
    links = related.filter(pl.col("rank") <= NEIGHBOURS).drop_nulls("journal_id").sort("article_id", "rank")
    if (linked := links["article_id"].n_unique()) < articles:
        notify(
            "partial_pubmed_links",
            "The content layer rests on PubMed's own links, which {linked:,} of the {articles:,} articles have.",
            "Without the files of links, jatlas finds the nearest articles for all.",
            linked=linked,
            articles=articles,
        )
    return Neighbours(links.select(ARTICLE_LINKS.names()).cast(ARTICLE_LINKS))
