"""How often `compare` sees a change of scope where there is none, and how often it finds one that was planted.

python -m benchmarks.drift
"""

import logging
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.harness import data_folder, print_table, pubmed_files
from jatlas.analysis.change.compare import Period, compare
from jatlas.analysis.mapping.communities import find_communities
from jatlas.analysis.mapping.community_labels import community_table
from jatlas.analysis.mapping.label_phrases import find_phrases
from jatlas.corpus.assemble import assemble
from jatlas.fusion.methods import fuse_networks
from jatlas.layers.gathering import gather
from jatlas.layers.registry import votes_of
from jatlas.readers import Records, read_all
from jatlas.runtime.workers import LOCAL
from jatlas.settings import Settings

SETTINGS = Settings(layers=("vocabulary",))
SEEDS = range(3)
PLANTED, FEWEST_ARTICLES = 0.1, 20
"""The share of the journals with so many articles in a half that trade places there."""
LARGEST = 25
COLUMNS = (
    "Unchanged (target: under 5%)",
    "Given another journal's articles",
    f"Unchanged, the {LARGEST} largest without abstracts in one half",
    "The same, given another journal's articles",
)


def read(path: Path) -> list[Records]:
    """The test of scope needs only the text."""
    return [
        replace(each, authors=each.authors.clear(), references=each.references.clear()) for each in read_all([path])
    ]


def halves(files: list[Records], seed: int) -> list[list[Records]]:
    generator = np.random.default_rng(seed)
    sides = [generator.integers(2, size=len(each.articles)) for each in files]
    return [
        [replace(each, articles=each.articles.filter(side == half)) for each, side in zip(files, sides, strict=True)]
        for half in (0, 1)
    ]


def period_of(files: list[Records]) -> Period:
    layered = gather(*assemble(files, SETTINGS), SETTINGS, LOCAL)
    layers = {name: layer.network for name, layer in layered.layers.items()}
    network = fuse_networks(layers, layered.corpus.mapped, SETTINGS, votes_of(layered)).network
    found = find_communities(network, SETTINGS)
    return Period(
        layered,
        network,
        pl.DataFrame({"community": found.membership}),
        community_table(layered, network, found, find_phrases(layered)),
    )


def with_changes(period: Period, seed: int) -> tuple[Period, list[str]]:
    """Some journals pass their articles on to the next of them. Returns their titles too."""
    corpus = period.layered.corpus
    large = corpus.journals.filter(pl.col("articles") >= FEWEST_ARTICLES)
    chosen = large.sample(max(2, round(PLANTED * len(large))), seed=seed, shuffle=True)
    ids = chosen["journal_id"].to_list()
    articles = corpus.articles.with_columns(pl.col("journal_id").replace(ids, [*ids[1:], ids[0]]))
    layered = replace(period.layered, corpus=replace(corpus, articles=articles))
    return replace(period, layered=layered), chosen["journal"].to_list()


def with_other_coverage(files: list[Records], **texts: pl.Expr) -> list[Records]:
    """The largest journals get other abstracts or keywords, as if they came from another database."""
    journals = pl.concat(each.articles["journal"] for each in files).drop_nulls().value_counts()
    largest = journals.sort("count", "journal", descending=True)["journal"].head(LARGEST).to_list()
    changes = {name: pl.when(pl.col("journal").is_in(largest)).then(new).otherwise(name) for name, new in texts.items()}
    return [replace(each, articles=each.articles.with_columns(**changes)) for each in files]


def rows() -> Iterator[list[str]]:
    for path in *pubmed_files(), data_folder() / "archaeology":
        files, tables = read(path), []
        for seed in SEEDS:
            earlier, later = halves(files, seed)
            first = period_of(earlier)
            for records in later, with_other_coverage(later, abstract=pl.lit(None)):
                second = period_of(records)
                changed, titles = with_changes(second, seed)
                tables.append(compare(first, second).journals.drop_nulls("p_value"))
                tables.append(compare(first, changed).journals.filter(pl.col("journal").is_in(titles)))
        yield [path.name, *(_flagged(pl.concat(tables[column :: len(COLUMNS)])) for column in range(len(COLUMNS)))]


def _flagged(journals: pl.DataFrame) -> str:
    flagged = journals["status"] == "changed"
    return f"{flagged.sum():,} of {len(flagged):,} ({flagged.mean():.1%})"


def main() -> None:
    logging.getLogger("jatlas").setLevel(logging.ERROR)
    print(f"Journals flagged as changed between random halves of one corpus, over {len(SEEDS)} splits.\n")
    print_table(["Corpus", *COLUMNS], rows())


if __name__ == "__main__":
    main()
