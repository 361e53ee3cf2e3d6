"""What ties a manuscript to journals besides its text: what it cites, and where its authors have published."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from scipy import sparse

from jatlas.corpus.lookup import directory_of
from jatlas.corpus.tables import Corpus
from jatlas.identity.linking import lookup
from jatlas.identity.people.person_names import split_names
from jatlas.identity.references.doi_stems import stem_of
from jatlas.identity.spelling import fold, squash, title_key
from jatlas.layers.similarity import tally
from jatlas.matrices.network import Floats
from jatlas.matrices.rows import column_uses, reciprocal, scale, unit_rows
from jatlas.readers.records import THESAURUS
from jatlas.runtime.remembering import remembered

COMMON_SOURCE = 0.02
"""A source with a larger share of all citations says little."""
_KEY = title_key(pl.col("name")).alias("key")


def cited_sources(corpus: Corpus, parts: Sequence[pl.DataFrame], manuscripts: int) -> sparse.csr_array:
    """Manuscripts by the sources of the corpus. The references, in `parts`, have `manuscript` and the CITED columns."""
    shape, journals = (manuscripts, len(corpus.sources)), len(corpus.journals)
    if not parts:
        return sparse.csr_array(shape)
    from jatlas.identity.references.resolving import resolve_references  # Slow to import, and seldom needed.

    references = pl.concat(parts)
    found = resolve_references(
        references, _telling_articles(corpus, references), directory_of(corpus), THESAURUS.to_frame(), journals
    )
    others = found.others.select(_KEY).join(_other_sources(corpus), "key", "left", maintain_order="left")["source_id"]
    ids = pl.concat([corpus.journals["journal_id"], others]).gather(found.source_ids)
    return tally(references.select("manuscript", source_id=ids), "manuscript", "source_id", shape)


def _telling_articles(corpus: Corpus, references: pl.DataFrame) -> pl.DataFrame:
    """The only ones that help to resolve the references: those that share an identifier or a DOI's stem with one."""
    cited = references.select(stem_of(pl.col("cited_doi")), pmid="cited_pmid", doi="cited_doi", id="cited_id")
    tests = [pl.col(keys.name).is_in(keys.drop_nulls().implode()) for keys in cited if keys.count()]
    return _identifiers(corpus).filter(pl.any_horizontal(False, *tests))


@remembered
def _identifiers(corpus: Corpus) -> pl.DataFrame:
    return corpus.articles.select("journal_id", "pmid", "doi", "id", stem_of(pl.col("doi")))


@remembered
def _other_sources(corpus: Corpus) -> pl.DataFrame:
    return corpus.sources.slice(len(corpus.journals)).select("source_id", _KEY).unique("key", keep="first")


def citing_alike(corpus: Corpus, cited: sparse.csr_array) -> Floats:
    """Manuscripts by mapped journals: the cosine of what both cite, less its mean. 0 without a journal's references."""
    if not cited.nnz:
        return np.zeros((cited.shape[0], len(corpus.mapped)))
    habits, rarities = _citing_habits(corpus)
    cosines = (unit_rows(scale(cited.log1p(), columns=rarities)) @ habits).toarray()
    cites = column_uses(habits) > 0
    return np.asarray((cosines - cosines.sum(axis=1, keepdims=True) / max(1, cites.sum())) * cites)


@remembered
def _citing_habits(corpus: Corpus) -> tuple[sparse.csr_array, Floats]:
    """Sources by mapped journals, in columns of length 1, and the rarity of each source."""
    citations = corpus.citations.filter(pl.col("journal_id") < len(corpus.mapped))
    uses = tally(citations, "journal_id", "source_id", (len(corpus.mapped), len(corpus.sources)))
    rarities = np.log1p(COMMON_SOURCE * uses.sum() * reciprocal(uses.sum(axis=0)))
    return unit_rows(scale(uses, columns=rarities)).T.tocsr(), rarities


def published_in(corpus: Corpus, parts: Sequence[pl.DataFrame], manuscripts: int) -> sparse.csr_array:
    """Manuscripts by mapped journals: the authors who have published there. A name counts the less, the more bear it.

    The authors, in `parts`, have `manuscript`, surname, given, name and is_group.
    """
    shape = manuscripts, len(corpus.mapped)
    if not parts or corpus.people.is_empty():
        return sparse.csr_array(shape)
    authors = pl.concat(parts).filter(~pl.col("is_group"))
    asked = _named(authors).hstack(authors.select("manuscript")).drop_nulls("surname").unique()
    nothing = pl.lit(None, pl.String)
    candidates = corpus.people[_perhaps_named(corpus, asked)]
    people = _named(candidates.with_columns(surname=nothing, given=nothing)).hstack(candidates.select("person_id"))
    given, other = pl.col("given"), pl.col("given_right")
    pairs = asked.with_row_index("author").join(people, ["surname", "initial"])
    pairs = pairs.filter(given.str.starts_with(other) | other.str.starts_with(given))
    theirs = corpus.authorships.filter(pl.col("person_id").is_in(pairs["person_id"].implode()))
    written = pairs.with_columns(weight=1 / pl.len().over("author")).join(theirs, "person_id")
    written = written.with_columns(journal_id=lookup(corpus.articles["journal_id"], "article_id"))
    written = written.filter(pl.col("journal_id") < shape[1]).unique(["author", "person_id", "journal_id"])
    return tally(written.sort("manuscript", "journal_id", "weight"), "manuscript", "journal_id", shape, "weight")


def _perhaps_named(corpus: Corpus, asked: pl.DataFrame) -> pl.Series:
    """The people whose names begin with an author's initial and end in the surname. Taking all apart is slow."""
    names, bearers = _name_index(corpus)
    found = [pl.Series(dtype=pl.UInt32)]
    for initial, surname in asked["initial", "surname"].unique().rows():
        if (ids := bearers.get((initial or surname)[0] + surname[-1])) is not None:
            found.append(ids.filter(names[ids].str.ends_with(surname)))
    return pl.concat(found).unique()


@remembered
def _name_index(corpus: Corpus) -> tuple[pl.Series, dict[str, pl.Series]]:
    """The letters of each name, and the people by the first and last of them."""
    name = pl.col("name")
    people = corpus.people.with_columns(squash(name))
    groups = people.group_by(name.str.head(1) + name.str.tail(1)).agg("person_id")
    return people["name"], dict(zip(*groups, strict=True))


def _named(names: pl.DataFrame) -> pl.DataFrame:
    """surname, initial and given: the first given name, or just its initial where it is written as initials."""
    first = pl.col("given").str.extract(r"^(\p{L}*)")
    given = fold(pl.when(first.str.contains(r"^\p{Lu}{1,3}$")).then(first.str.head(1)).otherwise(first))
    return split_names(names).select(
        squash(pl.col("surname")).replace("", None), initial=given.str.head(1), given=given
    )
