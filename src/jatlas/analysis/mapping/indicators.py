"""What a paper's first table says of each mapped journal."""

import polars as pl
from scipy import sparse

from jatlas.analysis.atlas_data import INDICATORS
from jatlas.analysis.mapping.centrality import centralities
from jatlas.corpus.tables import Corpus
from jatlas.layers.layer import LayeredCorpus
from jatlas.layers.text.journal_sums import journal_blocks, term_uses
from jatlas.layers.text.profiles import articles_of
from jatlas.matrices.network import Integers, Network
from jatlas.matrices.ranking import strongest, strongest_names
from jatlas.runtime.workers import LOCAL
from jatlas.settings import Mapped

HEADINGS = 10
_MESH_CHECK_TAGS = (
    *("Humans", "Animals", "Male", "Female", "Pregnancy", "Infant, Newborn", "Infant", "Child, Preschool", "Child"),
    *("Adolescent", "Young Adult", "Adult", "Middle Aged", "Aged", "Aged, 80 and over"),
    *("Cats", "Cattle", "Chick Embryo", "Cricetinae", "Dogs", "Guinea Pigs", "Mice", "Rabbits", "Rats"),
)
"""Indexers tick these for every article to which they apply, so they would head nearly every journal's list."""


def indicators(layered: LayeredCorpus, network: Network, mapped: Mapped) -> pl.DataFrame:
    """The columns `INDICATORS` for the journals of the network, in its order. What the input cannot tell is null."""
    corpus = layered.corpus
    table = corpus.journals.filter("mapped").select("journal_id", "journal", mesh=_headings(layered))
    table = pl.Series("journal", network.labels).to_frame().join(table, "journal", maintain_order="left")
    for figures in _of_articles(corpus), _of_references(corpus):
        table = table.join(figures, "journal_id", "left", maintain_order="left")
    unknown = pl.lit(None, pl.Int64)
    has_references = corpus.citations["source_id"].count() > 0
    table = table.with_columns(local_citations=pl.col("local_citations").fill_null(0) if has_references else unknown)
    if mapped == "cited":  # The few articles that the input has of a cited source do not speak for it.
        table = table.with_columns(citations="local_citations", mean_year="citing_year", h_index=unknown)
    return table.hstack(centralities(network)).select(INDICATORS)


def _headings(layered: LayeredCorpus) -> pl.Series:
    """For each mapped journal, the MeSH headings that most of its articles have."""
    vocabulary, members = layered.terms.vocabulary, articles_of(layered.corpus)[: len(layered.corpus.mapped)]
    term = pl.col("term")
    headings = vocabulary.with_row_index().filter("is_mesh", ~term.str.contains("/"), ~term.is_in(_MESH_CHECK_TAGS))
    terms = headings["index"].to_numpy()

    def commonest(journals: Integers) -> sparse.csr_array:
        return strongest(term_uses(members[journals], layered.terms.counts, terms), HEADINGS)

    blocks = LOCAL.map(commonest, journal_blocks(members), "Counting headings")
    return strongest_names(sparse.vstack(list(blocks), "csr"), headings["word"], HEADINGS)


def _of_articles(corpus: Corpus) -> pl.DataFrame:
    counts = pl.col("times_cited").drop_nulls()
    h_index = (counts.sort(descending=True) > pl.int_range(counts.len())).sum()
    return corpus.articles.group_by("journal_id").agg(
        citations=pl.when(counts.len() > 0).then(counts.cast(pl.Int64).sum()),
        mean_year=pl.mean("year"),
        h_index=pl.when(counts.len() > 0).then(h_index.cast(pl.Int64)),
    )


def _of_references(corpus: Corpus) -> pl.DataFrame:
    count = pl.col("count").cast(pl.Int64)
    year = (count * pl.col("year")).sum() / (count * pl.col("year").is_not_null()).sum()
    cited = corpus.citations.lazy().filter(pl.col("source_id") < len(corpus.mapped))
    figures = cited.group_by(journal_id="source_id").agg(local_citations=count.sum(), citing_year=year.fill_nan(None))
    return figures.collect(engine="streaming")
