"""Count the terms of articles as PubMed does for its related articles."""

import numpy as np
import polars as pl
from scipy import sparse

from jatlas.corpus.tables import TEXTS
from jatlas.layers.layer import Terms
from jatlas.matrices.rows import Numbers, column_uses
from jatlas.runtime.remembering import remembered
from jatlas.runtime.workers import LOCAL, Workers
from jatlas.text.boilerplate import bare_abstract, bare_title
from jatlas.text.words import STOP_WORDS, stems, words_in

ARTICLES_AT_ONCE = 16_000
FEW_BYTES = 20_000
"""Python numbers so few strings before Polars has made its dictionary."""
TERM = ["is_mesh", "term"]


def count_terms(texts: pl.DataFrame, workers: Workers = LOCAL) -> Terms:
    """Count the stems in title (twice), abstract and keywords, and the MeSH headings, bare and with qualifiers.

    The vocabulary is sorted, with the stems before the headings.
    """
    parts = list(workers.map(_count, _slices(texts), "Counting terms"))
    vocabulary = _vocabulary(parts)
    return Terms(vocabulary, _stack(parts, vocabulary))


def count_known(texts: pl.DataFrame, vocabulary: pl.DataFrame) -> sparse.csr_array:
    """Count only the terms of a saved vocabulary, in its columns. Any column of texts may be absent."""
    return _stack(list(LOCAL.map(_count, _slices(texts), "Counting terms")), vocabulary)


def count_known_and_new(texts: pl.DataFrame, vocabulary: pl.DataFrame) -> tuple[sparse.csr_array, sparse.csr_array]:
    """As `count_known`, and apart from that the stems that the vocabulary lacks. It is made for few texts."""
    spellings, counts = _count(_conformed(texts))
    terms = spellings[np.flatnonzero(spellings["opens"].to_numpy())]
    columns = _looked_up(terms, vocabulary)
    return _in_columns(counts, columns, len(vocabulary)), counts[:, (columns < 0) & ~terms["is_mesh"].to_numpy()]


def _conformed(texts: pl.DataFrame) -> pl.DataFrame:
    given = texts.to_dict()
    return pl.DataFrame(
        given[name].cast(kind) if name in given else pl.Series(name, dtype=kind).clear(len(texts))
        for name, kind in TEXTS.items()
    )


def _slices(texts: pl.DataFrame) -> list[pl.DataFrame]:
    texts = _conformed(texts)
    return list(texts.iter_slices(ARTICLES_AT_ONCE)) or [texts]


def _opens_term() -> pl.Expr:
    """In a table sorted by term: is this the first row of its term?"""
    return pl.any_horizontal(pl.col(TERM).ne_missing(pl.col(TERM).shift()))


def _count(texts: pl.DataFrame) -> tuple[pl.DataFrame, sparse.csr_array]:
    """The spellings in a slice (is_mesh, term, word, uses, opens; by term), and its articles by those terms."""
    title, keywords = bare_title(pl.col("title")), pl.col("keywords").list.join(" ")
    text = pl.concat_str(title, title, bare_abstract(pl.col("abstract")), keywords, separator=" ", ignore_nulls=True)
    # Splitting at spaces is cheap. All the rest is done once for each distinct piece.
    pieces, by_piece = tally_strings(texts.select(text.str.split(" ")).to_series())
    words, words_of_piece = tally_strings(pl.select(words_in(pl.lit(pieces))).to_series())
    headings, by_heading = _headings(texts["mesh"])

    spelled, is_mesh = [*words.to_list(), *headings.to_list()], np.arange(len(words) + len(headings)) >= len(words)
    terms = [
        "" if word in STOP_WORDS else stem for word, stem in zip(spelled, stems(spelled[: len(words)]), strict=False)
    ]
    terms += spelled[len(words) :]
    uses = np.concatenate([column_uses(by_piece) @ words_of_piece, column_uses(by_heading)])
    columns = {"term": pl.Series(terms, dtype=pl.String), "word": pl.Series(spelled, dtype=pl.String)}
    spellings = (
        pl.LazyFrame(columns | {"uses": uses, "is_mesh": is_mesh, "index": np.arange(len(uses), dtype=np.int32)})
        .filter(pl.col("term") != "")
        .sort(TERM)
        .with_columns(opens=_opens_term())
        .collect()
    )
    opens = spellings["opens"].to_numpy()
    places = spellings["index"].to_numpy(), opens.cumsum(dtype=np.int32) - 1
    term_of = sparse.csr_array((np.ones(len(opens), np.int32), places), (len(words) + len(headings), opens.sum()))
    counts = by_piece @ (words_of_piece @ term_of[: len(words)]) + by_heading @ term_of[len(words) :]
    counts.data = counts.data.clip(max=np.iinfo(np.uint16).max).astype(np.uint16)
    return spellings, counts.tocsc().tocsr()  # The quickest way to sort the columns of each row.


def _headings(mesh: pl.Series) -> tuple[pl.Series, sparse.csr_array]:
    """The headings, as given and without their qualifiers, and which articles have them."""
    if mesh.null_count() == len(mesh):
        return pl.Series(dtype=pl.String), sparse.csr_array((len(mesh), 0), dtype=np.int32)
    given, by_given = tally_strings(mesh)
    headings, forms = tally_strings(pl.select(pl.concat_list(given, given.str.split("/").list.first())).to_series())
    return headings, (by_given @ forms).astype(bool).astype(np.int32)


def tally_strings(lists: pl.Series) -> tuple[pl.Series, sparse.csr_array]:
    """The distinct strings in the lists, and a matrix of lists by strings with an entry for each occurrence."""
    strings, codes, lengths = (_numbered if lists.estimated_size() > FEW_BYTES else _few_numbered)(lists)
    entries = np.ones(len(codes), np.int32), codes, np.append(0, lengths.cumsum()).astype(np.int32)
    return strings, sparse.csr_array(entries, (len(lists), len(strings)))


def _numbered(lists: pl.Series) -> tuple[pl.Series, Numbers, Numbers]:
    """The distinct strings, the number of each occurrence among them, and the length of each list."""
    strings = lists.explode(empty_as_null=False, keep_nulls=False).fill_null("")
    codes = strings.cast(pl.Categorical(pl.Categories.random())).to_physical().to_numpy().astype(np.int32)
    examples = np.zeros(codes.max(initial=-1) + 1, np.uint32)
    examples[codes] = np.arange(len(codes), dtype=np.uint32)
    return strings[examples], codes, lists.list.len().fill_null(0).to_numpy()


def _few_numbered(lists: pl.Series) -> tuple[pl.Series, Numbers, Numbers]:
    rows, numbers = [row or () for row in lists.to_list()], dict[str, int]()
    codes = [numbers.setdefault(string or "", len(numbers)) for row in rows for string in row]
    return pl.Series(lists.name, list(numbers), pl.String), np.array(codes, np.int32), np.fromiter(map(len, rows), int)


def _vocabulary(parts: list[tuple[pl.DataFrame, sparse.csr_array]]) -> pl.DataFrame:
    return (
        pl.concat(spellings for spellings, _ in parts)
        .group_by(*TERM, "word")
        .agg(pl.col("uses").sum())
        .sort(*TERM, "uses", "word", descending=[False, False, True, False])
        .filter(_opens_term())
        .select("term", "word", "is_mesh")
    )


def _stack(parts: list[tuple[pl.DataFrame, sparse.csr_array]], vocabulary: pl.DataFrame) -> sparse.csr_array:
    """The counts of all slices in the columns of the vocabulary."""
    terms = pl.concat(spellings.filter("opens").select(TERM) for spellings, _ in parts)
    found = terms.join(vocabulary.select(TERM).with_row_index(), TERM, "left", maintain_order="left")["index"]
    ends = np.cumsum([counts.shape[1] for _, counts in parts])
    columns = np.split(found.cast(pl.Int32).fill_null(-1).to_numpy(), ends)
    blocks = [_in_columns(counts, own, len(vocabulary)) for (_, counts), own in zip(parts, columns, strict=False)]
    return sparse.vstack(blocks, "csr")


def _in_columns(counts: sparse.csr_array, columns: Numbers, width: int) -> sparse.csr_array:
    """Each column goes to its new place, and those with -1 are dropped."""
    known = counts if (columns >= 0).all() else counts[:, columns >= 0]
    return sparse.csr_array((known.data, columns[columns >= 0][known.indices], known.indptr), (counts.shape[0], width))


def _looked_up(terms: pl.DataFrame, vocabulary: pl.DataFrame) -> Numbers:
    """The column of each term, or -1. A join would read the whole vocabulary, and this search needs it sorted."""
    columns, is_mesh, stems = np.full(len(terms), -1, np.int32), terms["is_mesh"].to_numpy(), _stems_in(vocabulary)
    for rows, first, end in (np.flatnonzero(~is_mesh), 0, stems), (np.flatnonzero(is_mesh), stems, len(vocabulary)):
        if len(rows) and end > first:
            asked, known = terms["term"][rows], vocabulary["term"][first:end]
            places = known.search_sorted(asked).to_numpy().clip(max=len(known) - 1)
            columns[rows] = np.where((known[places] == asked).to_numpy(), first + places.astype(np.int32), -1)
    return columns


@remembered
def _stems_in(vocabulary: pl.DataFrame) -> int:
    return len(vocabulary) - int(vocabulary["is_mesh"].sum())
