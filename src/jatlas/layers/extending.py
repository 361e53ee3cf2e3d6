"""Add journals to a finished corpus, as unmapped ones, so that they can be placed without a rebuild."""

from dataclasses import replace

import numpy as np
import polars as pl
from scipy import sparse

from jatlas.corpus.lookup import match_journals, match_names
from jatlas.corpus.shards.texts import Texts
from jatlas.corpus.tables import Corpus
from jatlas.identity.spelling import squash
from jatlas.layers.embeddings.journal_meanings import with_articles
from jatlas.layers.embeddings.model_files import ModelFiles
from jatlas.layers.layer import LayeredCorpus, Terms
from jatlas.layers.registry import fused_kinds
from jatlas.layers.text.profiles import term_profiles
from jatlas.layers.text.terms import merge_terms
from jatlas.text.counting import TERM


def extend(
    layered: LayeredCorpus, other: Corpus, texts: Texts, model: ModelFiles | None
) -> tuple[LayeredCorpus, list[int]]:
    """The layered corpus with the other corpus's articles and references, and the ids that its journals have there.

    An article that the corpus has already, in the same journal, counts once.
    Only the layers that need nothing but the atlas are made again. In the rest the new journals are missing.
    """
    named = other.journals.with_columns(abbreviations=pl.concat_list("abbreviation").list.drop_nulls())
    ids = _or_next(match_journals(layered.corpus, named), len(layered.corpus.journals))
    is_new = _is_new(layered.corpus.articles, other.articles.with_columns(journal_id=pl.lit(ids).gather("journal_id")))
    added = merge_terms(*texts.counted(), len(texts))
    added = replace(added, counts=added.counts[is_new.to_numpy()])
    corpus, terms = _joined(layered.corpus, other, ids, is_new), _with_terms(layered.terms, added)
    meanings = layered.meanings
    if meanings:
        journal_ids = ids.gather(other.articles["journal_id"]).set(~is_new, None)
        meanings = with_articles(meanings, model, texts, journal_ids, len(corpus.journals))
    layered = replace(layered, corpus=corpus, terms=terms, profiles=term_profiles(corpus, terms), meanings=meanings)
    remade = {name: kind.remake(layered) for name, kind in fused_kinds(layered).items() if kind.remake}
    return replace(layered, layers=layered.layers | remade), ids.to_list()


def _is_new(known: pl.DataFrame, articles: pl.DataFrame) -> pl.Series:
    """Whether its journal lacks each article, by its PMID, its DOI, or its year and title."""
    known = known.filter(pl.col("journal_id").is_in(articles["journal_id"].implode()))
    known, articles = (
        table.with_columns(work=pl.concat_str(pl.col("year").fill_null(0), squash(pl.col("title")), separator=" "))
        for table in (known, articles)
    )
    agree = [(pl.col(key) == pl.col(f"{key}_right")).fill_null(True) for key in ("pmid", "doi")]
    rules = {"pmid": agree[:1], "doi": agree[:1], "work": agree}
    pairs = {key: articles.join(known, ["journal_id", key], coalesce=False) for key in rules}
    repeats = pl.concat(pairs[key].filter(rule)["article_id"] for key, rule in rules.items())
    return ~articles["article_id"].is_in(repeats.implode())


def _with_terms(terms: Terms, added: Terms) -> Terms:
    """Words that the corpus never used are kept, since they show that a journal is foreign to it."""
    if not terms.counts.nnz:
        none = sparse.csr_array((added.counts.shape[0], len(terms.vocabulary)), dtype=terms.counts.dtype)
        return Terms(terms.vocabulary, sparse.vstack([terms.counts, none], "csr"))
    vocabulary = pl.concat([terms.vocabulary, added.vocabulary]).unique(TERM, keep="first", maintain_order=True)
    columns = added.vocabulary.join(vocabulary.with_row_index(), TERM, maintain_order="left")["index"].cast(pl.Int32)
    parts = (terms.counts, terms.counts.indices), (added.counts, columns.to_numpy()[added.counts.indices])
    blocks = [sparse.csr_array((old.data, at, old.indptr), (old.shape[0], len(vocabulary))) for old, at in parts]
    return Terms(vocabulary, sparse.vstack(blocks, "csr").sorted_indices())


def _joined(corpus: Corpus, other: Corpus, ids: pl.Series, is_new: pl.Series) -> Corpus:
    known = len(corpus.journals)
    added = other.journals.with_columns(journal_id=ids, mapped=False).filter(pl.col("journal_id") >= known)
    # A subject list must find the new journals, or their own rows would vote for them. Old ones keep their names.
    aliases = other.aliases.with_columns(journal_id=pl.lit(ids).gather("journal_id"))
    aliases = aliases.filter(pl.col("journal_id") >= known).join(corpus.aliases, on="alias", how="anti")
    taken = pl.col("journal").is_in(corpus.journals["journal"].implode())
    added = added.with_columns(pl.when(taken).then(pl.col("journal") + " (new)").otherwise("journal").alias("journal"))
    journals = pl.concat([corpus.journals, added])

    # The journals come first among the sources, so the new ones push the rest back.
    rest = corpus.sources["name"][known:]
    cited = other.sources["name"][len(ids) :].to_frame("journal")
    among_rest = match_names(cited["journal"], rest.to_frame("journal")) + len(journals)
    cited_ids = _or_next(match_journals(corpus, cited).fill_null(among_rest), len(journals) + len(rest))
    source_names = pl.concat(
        [journals["journal"], rest, cited["journal"].filter(cited_ids >= len(journals) + len(rest))]
    )
    source_id, journal_id = pl.col("source_id"), pl.lit(ids).gather("journal_id")
    citations = [
        corpus.citations.with_columns(source_id + (source_id >= known).cast(pl.UInt32) * len(added)),
        other.citations.filter(~pl.col("document_id").is_in((~is_new).arg_true().implode())).with_columns(
            journal_id=journal_id, source_id=pl.lit(pl.concat([ids, cited_ids])).gather(source_id)
        ),
    ]
    articles = other.articles.filter(is_new).drop("article_id").with_row_index("article_id", len(corpus.articles))
    articles = pl.concat([corpus.articles, articles.with_columns(journal_id=journal_id)])
    sizes = np.bincount(articles["journal_id"], minlength=len(journals))
    return replace(
        corpus,
        journals=journals.with_columns(articles=pl.Series(sizes, dtype=pl.UInt32)),
        aliases=pl.concat([corpus.aliases, aliases]),
        articles=articles,
        sources=source_names.to_frame("name").with_row_index("source_id"),
        citations=pl.concat(citations),
    )


def _or_next(ids: pl.Series, first_free: int) -> pl.Series:
    return ids.fill_null(ids.is_null().cum_sum() + first_free - 1).cast(pl.UInt32)
