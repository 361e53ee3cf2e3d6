"""From what each journal has (a sparse row of people, terms or links) to a network of journals."""

import numpy as np
import polars as pl
from scipy import sparse

from jatlas.corpus.tables import Corpus
from jatlas.identity.codes import paired
from jatlas.matrices.entries import with_values
from jatlas.matrices.network import Floats, Network
from jatlas.matrices.ranking import off_diagonal, strongest
from jatlas.matrices.rows import Adjustment, balanced, row_products, scale, unit_rows

LINKS_OF_UNMAPPED = 50


def links_kept(mapped: int) -> int:
    """Entries that a row keeps: all of them up to 1,000 journals, never fewer than 100."""
    return max(100, 1_000_000 // mapped)


def tally(table: pl.DataFrame, rows: str, columns: str, shape: tuple[int, int], weight: str = "") -> sparse.csr_array:
    """Count the table's lines, or add up their weights, by two columns of ids. Lines with a null id are left out."""
    known = table.select(rows, columns, *filter(None, [weight])).drop_nulls([rows, columns])
    cells = [known[name].to_numpy().astype(np.int32) for name in (rows, columns)]
    if not weight:  # SciPy takes several times as long to put them in order.
        keys = np.sort(paired(*cells))
        cells = [(keys >> 32).astype(np.int32), keys.astype(np.int32)]
    values = known[weight].to_numpy().astype(np.float64) if weight else np.ones(len(known))
    return sparse.csr_array((values, tuple(cells)), shape)


def jaccard(corpus: Corpus, members: sparse.csr_array, weights: Floats | None = None) -> Network:
    """|A ∩ B| / |A ∪ B|, where each journal's set is the non-zero entries of its row. Each counts by its weight."""
    sets = scale(with_values(members, np.sign(members.data)), columns=None if weights is None else np.sqrt(weights))
    sizes = with_values(sets, sets.data**2).sum(axis=1)

    def over_union(shared: sparse.csr_array, first_row: int) -> sparse.csr_array:
        row_sizes = np.repeat(sizes[first_row : first_row + shared.shape[0]], np.diff(shared.indptr))
        shared.data /= row_sizes + sizes[shared.indices] - shared.data
        return shared

    return _compare(corpus, sets, over_union)


def cosine(corpus: Corpus, profiles: sparse.csr_array) -> Network:
    """The cosine of the journals' rows, which must not be negative."""
    return _compare(corpus, unit_rows(profiles))


def size_corrected(corpus: Corpus, links: sparse.csr_array) -> Network:
    """(H + Hᵀ)[A,B] / √(d_A · d_B) for directed counts H, with d the row sums of H + Hᵀ."""
    both = (links + links.T).tocsr()
    return symmetric(corpus, off_diagonal(balanced(both)), both.sum(axis=1) > 0)


def symmetric(corpus: Corpus, scores: sparse.csr_array, has_data: np.ndarray) -> Network:
    """Each journal's strongest links to mapped journals, and the same links seen from their other end."""
    mapped = len(corpus.mapped)
    to_mapped = scores[:, :mapped]
    kept = sparse.vstack(
        [strongest(to_mapped[:mapped], links_kept(mapped)), strongest(to_mapped[mapped:], LINKS_OF_UNMAPPED)], "csr"
    )
    kept.resize(len(has_data), len(has_data))
    return labelled(corpus, kept.maximum(kept.T).tocsr(), has_data)


def labelled(corpus: Corpus, scores: sparse.csr_array, has_data: np.ndarray) -> Network:
    """Journals without data become missing."""
    titles = corpus.titles
    return Network(titles, scores).on([titles[journal] for journal in np.flatnonzero(has_data)])


def period(years: pl.Series) -> tuple[int, int] | None:
    known = years.drop_nulls().to_numpy()
    return (int(known.min()), int(known.max())) if len(known) else None


def _compare(corpus: Corpus, rows: sparse.csr_array, adjust: Adjustment | None = None) -> Network:
    mapped = len(corpus.mapped)
    scores = row_products(rows, rows[:mapped], links_kept(mapped), adjust)
    return symmetric(corpus, scores, np.diff(rows.indptr) > 0)
