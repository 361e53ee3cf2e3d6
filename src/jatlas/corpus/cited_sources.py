"""Cited sources become journals of the corpus, so that they can be mapped."""

from dataclasses import replace

import numpy as np
import polars as pl

from jatlas.corpus.citations import Citing
from jatlas.corpus.register import Register
from jatlas.corpus.shards.texts import Texts
from jatlas.identity.journals.directory import aliases_of
from jatlas.identity.linking import components, lookup
from jatlas.identity.references.printed_names import cited_abbreviations, printed_abbreviations
from jatlas.identity.references.variants import ACRONYM, is_clipped, same_sources
from jatlas.identity.spelling import title_key

TEXTS_READ = 5_000
"""Enough to tell whole words from abbreviations."""


def without_rules(register: Register) -> Register:
    return replace(
        register, rules=register.rules.clear(), aliases=register.aliases.filter(pl.col("kind") != "thesaurus")
    )


def with_rules_for_spellings(register: Register, unruled: Citing) -> Register:
    """Users correct the name that they see on the map, and mean the source under all its spellings."""
    rules, key = register.rules, pl.col("key")
    changes = rules.filter(key.ne_missing(title_key(pl.col("replacement")))).select("replacement", source="key")
    spellings = unruled.spellings.filter(pl.col("source_id") >= len(register.journals)).select(
        "name", key=title_key(pl.col("name")), source=title_key(lookup(unruled.sources["name"], "source_id"))
    )
    derived = spellings.join(changes, on="source").select(rules.columns).sort("name")
    return replace(register, rules=pl.concat([rules, derived]).unique("key", keep="first", maintain_order=True))


def without_variants(citing: Citing, register: Register) -> Citing:
    """A source must not stand on the map twice. The thesaurus can keep a name apart."""
    source_id, name = pl.col("source_id"), pl.col("name")
    sources = citing.sources.with_columns(
        citations=citing.of_periodicals(), is_journal=source_id < len(register.journals)
    ).filter(pl.col("citations") > 0)
    pairs = _to_best_names(same_sources(sources, citing.citations, citing.texts), sources)
    pairs = pairs.filter(~title_key(name).is_in(register.rules["key"].implode()))

    joined = source_id.replace(pairs["source_id"], pairs["to"])
    citations = citing.citations.with_columns(joined).group_by(pl.exclude("count")).sum()
    totals = citations.group_by("source_id").agg(citations=pl.sum("count"))
    retitled = pairs.filter("is_journal").select("name", journal_id="to", count=pl.col("citations").cast(pl.UInt32))
    return replace(
        citing.without_texts(),
        citations=citations,
        spellings=citing.spellings.with_columns(joined),
        unmatched=citing.unmatched.drop("citations").join(totals, on="source_id"),
        inferred=pl.concat([citing.inferred, retitled]),
    )


def _to_best_names(pairs: pl.DataFrame, sources: pl.DataFrame) -> pl.DataFrame:
    """The sources that give way, each with `to`: the best of those that the pairs connect it with."""
    rows = int(sources["source_id"].to_numpy().max(initial=0)) + 1
    groups = components(rows, [pairs.select(row="source_id", other="to")])
    name = pl.col("name")
    ranked = sources.sort(
        ~pl.col("is_journal"), name.str.contains(ACRONYM), is_clipped(name), -pl.col("citations"), name
    )
    ranked = ranked.with_columns(to=pl.first("source_id").over(lookup(groups, "source_id")))
    return ranked.filter(pl.col("source_id") != pl.col("to"))


def with_sources(register: Register, citing: Citing, chosen: pl.Series, written: Texts) -> tuple[Register, pl.Series]:
    """The register with the chosen sources after its own journals, and each source_id's new one."""
    known, source_id = len(register.journals), pl.col("source_id")
    is_added = (source_id >= known) & source_id.is_in(chosen.implode())
    source_ids = citing.sources.sort(source_id >= known, ~is_added, source_id)["source_id"].arg_sort()
    journal_id = lookup(source_ids, "source_id").alias("journal_id")

    added, name = citing.sources.filter(is_added), pl.col("name")
    sample = written.take(np.arange(0, len(written), 1 + len(written) // TEXTS_READ))
    texts = pl.concat([sample["title"], sample["abstract"]])
    # A name that fits several journals of the input is none of them.
    is_taken = name.str.to_lowercase().is_in(register.journals["journal"].str.to_lowercase().implode())
    added = added.select(
        journal_id,
        journal=pl.when(is_taken).then(name + " (as cited)").otherwise(name),
        abbreviation=cited_abbreviations(added, citing.spellings).fill_null(
            printed_abbreviations(added["name"], texts)
        ),
        issns=pl.lit([], pl.List(pl.String)),
    )
    journals = pl.concat([register.journals, added], how="diagonal")

    spellings = citing.spellings.filter(is_added | (source_id < known)).select("name", journal_id, "count")
    titles = aliases_of(journals.select("journal", abbreviations=pl.concat_list("abbreviation")))
    titles = titles.filter(pl.col("journal_id") >= known)
    others = spellings.filter(title_key(name) != title_key(lookup(journals["journal"], "journal_id")), ~is_taken)
    aliases = [register.aliases, titles, others.select("journal_id", kind=pl.lit("abbreviation"), alias="name")]
    merged = pl.concat([register.merged, others])
    return replace(register, journals=journals, aliases=pl.concat(aliases), merged=merged), source_ids
