"""The search for nearest articles against bm25s, and what pruning costs in quality."""

import logging
import math
import os
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import polars as pl

import jatlas
from benchmarks.generator import ALL_OF_PUBMED, YEAR, articles_in, generated
from benchmarks.harness import (
    COMPARISON,
    CORES,
    Measurement,
    comparison,
    data_folder,
    measure,
    print_table,
    pubmed_files,
    seconds,
)
from jatlas.layers.text import neighbours
from jatlas.text.words import STOP_WORDS

SAMPLED_QUERIES = 5_000


def bm25s_search(lines, stop_words, queries, cores):
    import time

    import bm25s
    import Stemmer

    def indexed(texts):
        # Its fastest settings. Our longer list of stop words, and no bare numbers, leave it fewer postings to read.
        rules = {"stopwords": stop_words, "token_pattern": r"\b\d*[^\W\d]\w*", "stemmer": Stemmer.Stemmer("english")}
        tokens = bm25s.tokenize(texts, show_progress=False, **rules)
        model = bm25s.BM25(backend="numba", csc_backend="scipy")
        model.index(tokens, show_progress=False)
        return model, tokens.ids

    with open(lines, encoding="utf-8") as file:  # noqa: PTH123
        texts = list(file)
    indexed(texts[:100])  # Compiles.
    start = time.perf_counter()
    model, ids = indexed(texts)
    indexing = time.perf_counter() - start
    asked = [list(set(ids[i * len(ids) // queries])) for i in range(queries)]  # Each term once, which is quicker.

    def run():
        model.retrieve(asked, k=6, n_threads=cores, show_progress=False)  # The article itself, and five others.
        return indexing

    return run


def jatlas_search(table):
    import time

    import polars as pl

    from jatlas.layers.text import neighbours, pmra, pruning, terms

    texts = pl.read_parquet(table)
    pruning.nearest_pruned(pmra.weights(terms.count_terms(texts[:100]).counts), 1)  # Compiles.
    start = time.perf_counter()
    counts = terms.count_terms(texts).counts
    counting = time.perf_counter() - start

    def run():
        found = pruning.nearest_pruned(pmra.weights(counts), neighbours.NEIGHBOURS)
        return counting, found.recall, found.budget

    return run


def first_search():
    import numpy as np
    from scipy import sparse

    from jatlas.layers.text import pruning

    return lambda: pruning.nearest_pruned(sparse.csr_array(np.ones((3, 3))), 1)


def time_bm25s(articles: pl.DataFrame, queries: int) -> Measurement:
    """The time for all queries, scaled up from that many. The value is the time to tokenise and index."""
    mesh = pl.col("mesh").list.eval(pl.element().append(pl.element().str.split("/").list.first()))
    headings = mesh.list.unique().list.eval("mesh_" + pl.element().str.replace_all(r"\W", "_")).list.join(" ")
    line = pl.concat_str(
        "title", "abstract", pl.col("keywords").list.join(" "), headings, separator=" ", ignore_nulls=True
    )
    with tempfile.TemporaryDirectory() as folder:
        lines = Path(folder, "texts.txt")
        articles.select(line.str.replace_all(r"[\r\n]", " ")).write_csv(
            lines, include_header=False, quote_style="never"
        )
        timed = measure(bm25s_search, lines, sorted(STOP_WORDS), queries, CORES, peer=True)
    scale = len(articles) / queries
    return replace(timed, seconds=timed.seconds * scale, cpu_seconds=timed.cpu_seconds * scale)


def time_jatlas(articles: pl.DataFrame, runs: int) -> Measurement:
    with tempfile.TemporaryDirectory() as folder:
        articles.write_parquet(table := Path(folder, "texts.parquet"))
        return measure(jatlas_search, table, runs=runs, warm_up=False)


def speed(articles: pl.DataFrame, ours: Measurement, data: str, queries: int, target: str) -> Iterator[Sequence[str]]:
    theirs = time_bm25s(articles, queries)
    counting, recall, budget = ours.value
    work = f"{len(articles):,} {data} articles"
    peer = "bm25s" if queries == len(articles) else f"bm25s, scaled from {queries:,} queries"
    yield *comparison(f"Search, {work}", peer, theirs, ours, target), f"{recall:.3f}", f"{budget:,}"
    from_text = replace(theirs, seconds=theirs.seconds + theirs.value), replace(ours, seconds=ours.seconds + counting)
    yield *comparison("The same from raw text", peer, *from_text, ""), "", ""


def pruning_effect(file: Path) -> list[str]:
    """Either file alone is too small to be pruned by default, so the limit is lifted here."""
    no_limit = patch.object(neighbours, "MOST_EXACT", 0)
    with tempfile.TemporaryDirectory() as cache, patch.dict(os.environ, JATLAS_CACHE_DIR=cache), no_limit:
        atlases = [jatlas.build(file, min_articles=10, exact=exact, shuffles=0) for exact in (True, False)]
    subjects, cells = data_folder() / "subjects" / "nlm-broad-subjects.tsv", []
    for choice in {"layer": "content"}, {"layer": "content", "as_published": True}, {"layer": "fused"}:
        exact, pruned = (atlas.evaluate(subjects, **choice)["p_at_5"][0] for atlas in atlases)
        cells.append(f"{exact:.4f} → {pruned:.4f} ({pruned - exact:+.4f})")
    return [file.name, f"{atlases[1].sampled_recall:.3f}", *cells]


def main() -> None:
    logging.getLogger("jatlas").setLevel(logging.ERROR)
    header = "File", "Recall", "P@5 of `content`, exact → pruned", "As published", "Fused"
    print_table(header, map(pruning_effect, pubmed_files()))

    real, large = articles_in(pubmed_files()), articles_in(generated(*YEAR).iterdir())
    on_real, on_large = time_jatlas(real, runs=3), time_jatlas(large, runs=1)
    rows = [
        *speed(real, on_real, "real", len(real), "4×"),
        *speed(large, on_large, "generated", SAMPLED_QUERIES, "10×"),
    ]
    print_table([*COMPARISON, "Top-5 recall", "Postings per query"], rows)
    print("In a search, bm25s only answers queries for five articles; jatlas also weighs and indexes, and finds 20.\n")

    power = math.log(on_large.cpu_seconds / on_real.cpu_seconds, len(large) / len(real))
    likely, worst = (on_large.cpu_seconds * (ALL_OF_PUBMED / len(large)) ** p / 3600 for p in (power, 2))
    print(
        f"Between these sizes the search grows with the articles to the power {power:.2f}. An estimate, not a "
        f"measurement: {ALL_OF_PUBMED:,} would take {likely:.0f} CPU hours at that rate, {worst:.0f} at the square.\n"
    )

    with tempfile.TemporaryDirectory() as empty, patch.dict(os.environ, NUMBA_CACHE_DIR=empty):
        compiling = measure(first_search, runs=1, warm_up=False)
    print(f"Compiling the exact and the pruned search takes {seconds(compiling.seconds)}, once.\n")


if __name__ == "__main__":
    main()
