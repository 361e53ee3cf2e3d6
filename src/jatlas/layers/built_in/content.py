"""Journals are alike when their articles are each other's nearest (Mao and Lu)."""

import polars as pl
from scipy import sparse

from jatlas.corpus.tables import Corpus
from jatlas.layers import needs
from jatlas.layers.closest_articles import closest_articles
from jatlas.layers.layer import Layer, LayeredCorpus
from jatlas.layers.layer_kind import Ingredients, LayerKind, Method, Publication, Reasons
from jatlas.layers.similarity import labelled, period, size_corrected, tally
from jatlas.matrices.rows import scale, shares
from jatlas.settings import LayerSettings

PUBLISHED_NEIGHBOURS = 5

_MAO = Publication(
    "Mao & Lu, 2016",
    "Mao, Y., & Lu, Z. (2016). Mining related articles for automatic journal cataloging. "
    "Journal of Data and Information Science.",
    "10.20309/jdis.201613",
)
_PMRA = Publication(
    "Lin & Wilbur, 2007",
    "Lin, J., & Wilbur, W. J. (2007). PubMed related articles: A probabilistic topic-based model for content "
    "similarity. BMC Bioinformatics, 8, 423.",
    "10.1186/1471-2105-8-423",
)


def _article_links(corpus: Corpus, links: pl.DataFrame) -> sparse.csr_array:
    """H[A,B]: the number of links from A's articles to their nearest articles in B."""
    origin = pl.lit(corpus.articles["journal_id"]).gather(pl.col("article_id"))
    return tally(links.with_columns(origin=origin), "origin", "journal_id", (len(corpus.journals),) * 2)


def _make(given: Ingredients) -> Layer:
    """As published: H[A,B] / ΣH[A,·], from those of each article's first five neighbours that are mapped."""
    corpus, links = given.corpus, given.neighbours.links
    first = links.filter(pl.col("rank") <= PUBLISHED_NEIGHBOURS, pl.col("journal_id") < len(corpus.mapped))
    sizes, searched = corpus.journals["articles"].to_numpy(), given.neighbours.ration
    # An article of a sample stands for several.
    stands_for = (sizes / searched).clip(1) if searched else None
    published = labelled(corpus, shares(scale(_article_links(corpus, first), columns=stands_for)), sizes > 0)
    return Layer(size_corrected(corpus, _article_links(corpus, links)), published, period(corpus.articles["year"]))


def _phrase(found: pl.DataFrame) -> pl.Series:
    return pl.Series([own and f"“{own}” and “{other}”" for own, other in found.rows()], dtype=pl.String)


def _method(layered: LayeredCorpus, settings: LayerSettings) -> Method:
    rates, recall = layered.neighbours.rates, layered.neighbours.recall
    sentences = [
        "For content, links from each article to its most similar articles were counted up to journals "
        f"({_MAO.cited_as}) and corrected for journal size."
    ]
    if rates:
        origin = ", estimated from MeSH headings" if settings.estimate_pmra else ""
        values = f"λ = {rates[0]:.3f}, μ = {rates[1]:.3f}{origin}"
        sentences.append(f"Articles were compared with the pmra model ({_PMRA.cited_as}; {values}).")
    else:
        sentences.append(f"The similar articles were PubMed’s own ({_PMRA.cited_as}).")
    if searched := layered.neighbours.ration:
        sentences.append(f"Journals with over {searched:,} articles took part with a random sample of that size.")
    if recall is not None:
        sentences.append(f"The search was pruned; in a sample it found {recall:.0%} of the true five nearest articles.")
    return Method(" ".join(sentences), (_MAO, _PMRA))


KIND = LayerKind(
    meaning="articles with similar text",
    source="text",
    coverage=needs.with_text,
    make=_make,
    measure=lambda _: "links to nearest articles corrected for size",
    method=_method,
    reasons=Reasons(closest_articles, _phrase),
)
