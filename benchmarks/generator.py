"""Write PubMed XML of any size that is fitted to the real files, and show that it is no easier to search than they are.

The data is a series of disguised copies of the real records. In each copy every stem, heading and surname trades places
with another that is about as frequent, the rarest become new ones as Heaps' law predicts, and some words are drawn at
random. So lengths, frequencies, markup, authors and references are those of the real files, and so is the way in which
terms go together. An article has no closer relatives in a large set than in the real one, only more rivals.

The files hold words of the real records, and may not be redistributed either.
"""

import re
import shutil
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from pathlib import Path

import numpy as np
import polars as pl
from isal import igzip
from numpy.random import Generator

from benchmarks import templates as piece
from benchmarks.harness import STORE, print_table, pubmed_files
from benchmarks.templates import Templates, cut_up
from jatlas.layers.text import pmra, pruning, search
from jatlas.layers.text.neighbours import NEIGHBOURS
from jatlas.layers.text.terms import count_terms
from jatlas.matrices.rows import column_uses
from jatlas.readers.reading import read
from jatlas.text.counting import TEXTS

YEAR = 740_870, 3_265
"""The articles and journals that Mao and Lu related."""

ALL_OF_PUBMED = 38_000_000

DENSE = 600_000, 5_000
RECENT = "pubmed21n1298"
"""Its records are as dense as today's: most have an abstract, and many their references."""

RECORDS_PER_FILE = 30_000  # As in PubMed's baseline.
NOISE = 0.05
"""The share of the words that are drawn at random."""
PMIDS_PER_COPY = 40_000_000


def generated(articles: int, journals: int, seed: int = 0, share: float = 1.0, source: str = "pubmed") -> Path:
    """A folder of files, fitted to a share of the real records in the files whose names begin with `source`.

    It is written once and kept.
    """
    folder = STORE / f"{source}-{articles}-{journals}-{seed}-{share:g}"
    if not folder.exists():
        unfinished = folder.with_name(f"{folder.name}-unfinished")
        shutil.rmtree(unfinished, ignore_errors=True)
        generate(_real(share, source), articles, journals, seed, unfinished)
        unfinished.rename(folder)
    return folder


def split(folder: Path, n: int) -> tuple[Path, Path]:
    """A folder like this one but for each nth record, and one file with those. Both are kept."""
    home = folder.with_name(f"{folder.name}-split-{n}")
    if not (later := home / "later.xml.gz").exists():
        (home / "earlier").mkdir(parents=True, exist_ok=True)
        withheld = []
        for file in sorted(folder.iterdir()):
            records = re.findall(rb"(?s)<PubmedArticle>.*?</PubmedArticle>", igzip.decompress(file.read_bytes()))
            withheld += records[::n]
            del records[::n]
            _write(records, home / "earlier" / file.name)
        _write(withheld, later)
    return home / "earlier", later


@lru_cache(maxsize=1)
def _real(share: float, source: str) -> Templates:
    return cut_up([file for file in pubmed_files() if file.name.startswith(source)], share)


def generate(real: Templates, articles: int, journals: int, seed: int, folder: Path) -> None:
    folder.mkdir(parents=True)
    for number, records in enumerate(_batches(real, articles, journals, np.random.default_rng(seed)), 1):
        _write(records, folder / f"pubmed00n{number:04}.xml.gz")


def _write(records: Iterable[bytes], path: Path) -> None:
    with igzip.open(path, "wb", compresslevel=2) as file:
        file.write(b'<?xml version="1.0" encoding="utf-8"?>\n<PubmedArticleSet>\n')
        file.writelines(records)
        file.write(b"</PubmedArticleSet>\n")


def _batches(real: Templates, articles: int, journals: int, rng: Generator) -> Iterator[Iterator[bytes]]:
    """The XML of each file, in parts."""
    size = len(real.records)
    journal_of = real.records["abbreviation"].rank("dense").to_numpy() - 1
    # A real journal's articles stay together, so that the new journals have topics too.
    orders = [np.argsort(rng.permutation(size)[journal_of], kind="stable") for _ in range(0, articles, size)]
    models = np.concatenate(orders)[:articles]
    sizes = journal_sizes(np.bincount(journal_of), articles, journals, rng)
    names = _journal_names(real.records[models[sizes.cumsum() - sizes]])
    homes = np.repeat(np.arange(journals), sizes)
    growth = heaps_exponent(real)
    for copy, start in enumerate(range(0, articles, size)):
        records, home = real.records[models[start : start + size]], homes[start : start + size]
        renamed = dict(zip(records["abbreviation"], names[piece.ABBREVIATION][home], strict=True))
        lexicon = pl.concat([_disguised(real.lexicon, copy, growth, renamed, rng), *names])
        for first in range(0, len(records), RECORDS_PER_FILE):
            rows = slice(first, first + RECORDS_PER_FILE)
            yield _spelt(records["pieces"][rows], home[rows], real.lexicon["kind"], lexicon, names, rng)


def journal_sizes(real: np.ndarray, articles: int, journals: int, rng: Generator) -> np.ndarray:
    """Sizes with the shape of the real ones, above a floor of a quarter of the mean, that sum to articles."""
    floor = max(1, articles // journals // 4)
    shape = rng.permutation(np.quantile(real, (np.arange(journals) + 0.5) / journals))
    ends = np.rint(shape.cumsum() / shape.sum() * (articles - floor * journals)).astype(int)
    return floor + np.diff(ends, prepend=0)


def heaps_exponent(real: Templates) -> float:
    """The vocabulary grows as size to this power. By Good and Turing, that is the share of it in one record only."""
    stems = real.lexicon.filter(kind=piece.WORD).group_by("family").agg(pl.col("records").sum())
    return (stems["records"] == 1).mean()


def _invented(number: int) -> str:
    """A pronounceable ending, another for each number."""
    number, syllable = divmod(number, 36)
    return (_invented(number - 1) if number else "") + "bdfgkmnprtvz"[syllable // 3] + "aou"[syllable % 3]


def _check_digit(remainder: int) -> str:
    return "0123456789X"[remainder % 11]


def _issn(number: int) -> str:
    digits = f"{9_000_000 + number}"
    return f"{digits[:4]}-{digits[4:]}{_check_digit(-sum(int(d) * (8 - i) for i, d in enumerate(digits)))}"


def _orcid(number: int) -> str:
    digits = f"{20_000_000 + number:015}"
    digits += _check_digit(1 - sum(int(d) << (15 - i) for i, d in enumerate(digits)))
    return "-".join(digits[i : i + 4] for i in range(0, 16, 4))


def _journal_names(models: pl.DataFrame) -> pl.DataFrame:
    """A column for each kind of name. A journal is called after that of its first article, with a word if need be."""
    earlier = models.select(pl.int_range(pl.len()).over(pl.col("abbreviation"))).to_series()
    ending = pl.Series([f" {_invented(36 + n).title()}" if n else "" for n in earlier])
    return pl.DataFrame(
        {
            piece.TITLE: models["title"] + ending,
            piece.ABBREVIATION: models["abbreviation"] + ending,
            piece.ISSN: [_issn(number) for number in range(len(models))],
            piece.NLM_ID: [f"{900_000_000 + number}" for number in range(len(models))],
        }
    )


def _disguised(lexicon: pl.DataFrame, copy: int, growth: float, journals: dict[str, str], rng: Generator) -> pl.Series:
    """The text of each piece in one copy."""
    new = (copy + 1) ** growth - copy**growth if copy else 0
    growing = partial(_traded, new=new, ending=_invented(copy), rng=rng)
    changes = {
        piece.WORD: growing,
        piece.SURNAME: growing,
        piece.HEADING: lambda rows: _traded(rows, 0, "", rng),  # MeSH does not grow.
        piece.PMID: lambda rows: (rows["text"].cast(pl.Int64, strict=False) + copy * PMIDS_PER_COPY).cast(pl.String),
        piece.DOI: lambda rows: rows["text"] + f".{copy}",
        piece.ORCID: lambda rows: pl.Series([_orcid(copy * len(rows) + row) for row in range(len(rows))]),
        piece.CITED: lambda rows: rows["text"].replace(journals),
    }
    texts = lexicon["text"].clone()
    for kind, change in changes.items():
        if len(places := np.flatnonzero(lexicon["kind"] == kind)):
            texts.scatter(places, change(lexicon[places]).fill_null(""))
    return texts


def _traded(words: pl.DataFrame, new: float, ending: str, rng: Generator) -> pl.Series:
    """Each family takes the spellings of one about as frequent. The rarest families, a share `new`, get the ending."""
    words = words.with_row_index().sort("family", "records", "text", descending=[False, True, False])
    family = words["family"].rank("dense").to_numpy() - 1
    sizes, uses = np.bincount(family), np.log(np.bincount(family, words["records"]))
    giving, taking = (np.argsort(uses + rng.uniform(0, 0.2, len(uses))) for _ in range(2))
    place = np.argsort(taking)[family]
    partner, firsts = giving[place], sizes.cumsum() - sizes
    texts = words["text"][firsts[partner] + (np.arange(len(words)) - firsts[family]) % sizes[partner]]
    return (texts + pl.Series(["", ending])[(place < new * len(uses)).astype(int)])[words["index"].arg_sort()]


def _spelt(
    records: pl.Series, homes: np.ndarray, kinds: pl.Series, lexicon: pl.Series, names: pl.DataFrame, rng: Generator
) -> Iterator[bytes]:
    """The records as XML. The lexicon ends with the names of the journals, a kind at a time."""
    is_word = (kinds == piece.WORD).to_numpy()
    starts = {kind: len(kinds) + column * len(names) for column, kind in enumerate(names.columns)}
    first_name = kinds.replace_strict(starts, default=0).to_numpy()
    for start in range(0, len(records), 5_000):
        part = records[start : start + 5_000]
        pieces = part.explode(empty_as_null=False).to_numpy()
        home = np.repeat(homes[start : start + 5_000], part.list.len())
        words = np.flatnonzero(is_word[pieces])
        pieces = np.where(first_name[pieces], first_name[pieces] + home, pieces)
        drawn = rng.choice(words, (2, int(NOISE * len(words))))
        pieces[drawn[0]] = pieces[drawn[1]]
        yield lexicon[pieces].str.join().cast(pl.Binary).item()


def articles_in(files: Iterable[Path]) -> pl.DataFrame:
    """The texts in the files, by journal as in a corpus, with the numbers of their authors and references."""
    parts = []
    for (records,) in map(read, sorted(files)):
        articles = records.articles
        for name in "authors", "references":
            articles = articles.join(getattr(records, name).group_by("record").len(name), "record", "left")
        parts.append(articles.select("journal", "pmid", *TEXTS, pl.col("authors", "references").fill_null(0)))
    return pl.concat(parts).unique("pmid", keep="last").sort("journal", "pmid")


def describe(articles: pl.DataFrame) -> dict[str, str]:
    """What the data looks like, and how hard it is to search: at the same budget, a lower recall means harder."""
    counts = count_terms(articles).counts
    documents = search.in_shared_terms(pmra.weights(counts))
    sample = np.arange(0, len(articles), 5)
    truth = search.matches(search.exact_search(documents), sample, pruning.TOP)
    within = pruning.pruned_search(documents)
    recalls = {n: pruning.recall(search.matches(within(n), sample, NEIGHBOURS), truth) for n in (1_000, 2_000, 4_000)}
    return {
        "Articles": f"{len(articles):,}",
        "Articles in the largest journal": f"{articles['journal'].unique_counts().max():,}",
        "Share with an abstract": f"{articles['abstract'].is_not_null().mean():.2f}",
        "Characters in an abstract": f"{articles['abstract'].str.len_chars().mean():,.0f}",
        "Authors of an article": f"{articles['authors'].mean():.2f}",
        "References of an article": f"{articles['references'].mean():.2f}",
        "Distinct terms": f"{counts.shape[1]:,}",
        "Terms of an article": f"{counts.nnz / len(articles):.1f}",
        "Postings that an exact query reads": f"{(column_uses(documents) ** 2).sum() / len(articles):,.0f}",
        **{f"Top-5 recall from {budget:,} postings": f"{value:.3f}" for budget, value in recalls.items()},
    }


def main() -> None:
    real = articles_in(pubmed_files())
    size = len(real), real["journal"].n_unique()
    columns = {
        "Real": describe(real),
        "Generated": describe(articles_in(generated(*size).iterdir())),
        # Large sets go far beyond the records that they are fitted to. This column tests such a step against the truth.
        "Generated from a quarter of the real": describe(articles_in(generated(*size, share=0.25).iterdir())),
    }
    print_table(["", *columns], ([name, *(column[name] for column in columns.values())] for name in columns["Real"]))


if __name__ == "__main__":
    main()
