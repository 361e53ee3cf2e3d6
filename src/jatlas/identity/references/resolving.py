"""Which source each reference cites: by its identifiers, else by its journal field, else by its text."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

import numpy as np
import polars as pl
from rapidfuzz.distance import LCSseq

from jatlas.identity.journals.conferences import is_conference, without_edition
from jatlas.identity.journals.directory import Directory, Fit, best, keyed
from jatlas.identity.linking import lookup
from jatlas.identity.references.citation_styles import readings
from jatlas.identity.references.doi_stems import complete_by_doi
from jatlas.identity.references.other_sources import are_periodicals, names_a_source, number_sources
from jatlas.identity.references.phrases import Cited, hashed, numbered, with_phrases
from jatlas.identity.spelling import title_key
from jatlas.identity.thesaurus import corrected
from jatlas.runtime.schemas import CheckedTables, columns

_IS_MATCHED = pl.col("journal_id").is_not_null()
_PERIODICAL = r"(?i)\b(j|journal|z|zeitschrift|rev|revue|revista|bull|bulletin|ann|annals|lett|quarterly)\b"
_WITHOUT_VOLUMES = r"(?i)^(lecture notes|advances in neural)|\b(proceedings|series)\b"

LEAST_VOTES, LEAST_SHARE = 2, 0.9
"""An unknown name is learned when so many of its identified references, and such a share, lead to one journal."""

OTHER_SOURCES = columns(name=pl.String, candidates=pl.List(pl.UInt32), is_periodical=pl.Boolean)
SPELLINGS = columns(name=pl.String, source_id=pl.UInt32, count=pl.UInt32)
INFERRED_NAMES = columns(name=pl.String, journal_id=pl.UInt32, count=pl.UInt32)


@dataclass(frozen=True, eq=False)
class Resolution(CheckedTables):
    source_ids: pl.Series
    """For each reference: a journal's id, a higher number for another source, or null."""
    others: Annotated[pl.DataFrame, OTHER_SOURCES]
    """In the order of their numbers, each with the ids of the journals that it might be."""
    spellings: Annotated[pl.DataFrame, SPELLINGS]
    """The names under which those were cited."""
    inferred: Annotated[pl.DataFrame, INFERRED_NAMES]
    """The names that matched without being spelled like any alias."""
    ruled: pl.Series
    """The cited names that the thesaurus spoke of."""


def resolve_references(
    references: pl.DataFrame, articles: pl.DataFrame, directory: Directory, rules: pl.DataFrame, journals: int
) -> Resolution:
    """references has the CITED columns; articles has id, doi, pmid, journal_id; rules are the thesaurus's."""
    return resolve_parts([with_phrases(references)], articles, directory, rules, journals)


def resolve_parts(
    parts: Iterable[pl.DataFrame], articles: pl.DataFrame, directory: Directory, rules: pl.DataFrame, journals: int
) -> Resolution:
    """The same for references that come in parts, and with their phrases.

    Many references share a phrase, so the work is done on the distinct phrases. In `cited`, each reference has the
    `position` of its phrase, and the journal that is `known` from its identifiers.
    """
    references = numbered(parts, directory.aliases.filter(kind="title")["alias"])
    if references.positions.is_empty():  # Spares compiling the patterns.
        ids, names = pl.Series("source_id", dtype=pl.UInt32), pl.Series("spelled", dtype=pl.String)
        return Resolution(ids, OTHER_SOURCES.to_frame(), SPELLINGS.to_frame(), INFERRED_NAMES.to_frame(), names)
    phrases, identified = references.phrases, _identified(references, articles, directory)
    cited = pl.DataFrame({"position": references.positions, "known": _by_identifier(references, identified)})
    size = int(cited["position"].to_numpy().max()) + 1
    counts = (
        np.bincount(rows["position"], minlength=size) for rows in (cited.filter(pl.col("known").is_null()), cited)
    )
    unidentified = pl.DataFrame(dict(zip(["citations", "count"], counts, strict=True))).cast(pl.UInt32)
    unidentified = unidentified.with_row_index("position").filter(pl.col("count") > 0)
    phrases = _with_names(phrases.join(unidentified, on="position"), directory, rules)
    ruled = phrases.filter("final")["spelled"]
    phrases = _with_journals(phrases.drop_nulls("name"), cited, directory).filter(_names_periodical(directory))
    sources, others = _sources(phrases, first_other=journals)
    sources = sources.sort("position")
    of_phrases = pl.repeat(None, size, dtype=pl.UInt32, eager=True).scatter(sources["position"], sources["source_id"])
    source_ids = cited["known"].fill_null(of_phrases.gather(cited["position"])).alias("source_id")
    if "doi" in identified:
        source_ids = complete_by_doi(source_ids, references.identifiers["doi"], identified["doi"], journals)
    of_others = sources.filter(pl.col("source_id") >= journals)
    spellings = of_others.group_by("name", "source_id").agg(pl.sum("count"))
    others = others.with_columns(are_periodicals(of_others, others["name"]))
    return Resolution(source_ids, others, spellings, _inferred_names(phrases), ruled)


def _with_journals(phrases: pl.DataFrame, cited: pl.DataFrame, directory: Directory) -> pl.DataFrame:
    """Add journal_id: a name's only candidate, or else the journal that its identified references lead to."""
    unknown = phrases.filter(pl.col("candidates").is_null(), ~pl.col("final"))
    learned = _learn(cited.drop_nulls().join(unknown, on="position"), directory)
    sole = pl.when(pl.col("candidates").list.len() == 1).then(pl.col("candidates").list.first())
    return phrases.join(learned, on="key", how="left").with_columns(journal_id=pl.coalesce(sole, "learned"))


def _names_periodical(directory: Directory) -> pl.Expr:
    """Without a volume, "Environmental Archaeology" is the textbook. Conferences and series are cited without one."""
    title = pl.col("alias")
    series = directory.aliases.filter(is_conference(title) | title.str.contains(_WITHOUT_VOLUMES), kind="title")
    is_series = pl.col("journal_id").is_in(series["journal_id"].implode())
    return ~_IS_MATCHED | pl.col("numbered") | is_series | pl.col("name").str.contains(_PERIODICAL)


def _sources(phrases: pl.DataFrame, first_other: int) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The phrases that name a source, with its source_id, and the sources that are no journals of the input."""
    phrases = phrases.filter(_IS_MATCHED | names_a_source(phrases))
    numbers, others = number_sources(phrases.filter(~_IS_MATCHED, pl.col("citations") > 0))
    source_id = pl.coalesce("journal_id", pl.col("number") + first_other)
    return phrases.join(numbers, on="key", how="left").with_columns(source_id=source_id), others


def _inferred_names(phrases: pl.DataFrame) -> pl.DataFrame:
    inferred = phrases.filter(_IS_MATCHED, pl.col("fit").fill_null(Fit.INFERRED) >= Fit.SHORTENED).sort("name")
    return inferred.group_by("key", "journal_id").agg(pl.first("name"), pl.sum("count")).select(INFERRED_NAMES.names())


def _by_identifier(cited: Cited, known: dict[str, pl.DataFrame]) -> pl.Series:
    """The journal of each reference that is known by an identifier. The earlier kinds have the last word."""
    found = pl.repeat(None, len(cited.positions), dtype=pl.UInt32, eager=True)
    for kind, table in reversed(known.items()):
        sole = table.select("key", "journal_id").drop_nulls().unique().filter(pl.col("key").is_unique())
        matches = cited.identifiers[kind].join(sole, on="key").sort("index")
        found.scatter(matches["index"], matches["journal_id"])
    return found


def _identified(cited: Cited, articles: pl.DataFrame, directory: Directory) -> dict[str, pl.DataFrame]:
    """For each kind of identifier that a reference has, the journal_id of its keys."""
    issns = directory.aliases.filter(kind="issn").select("journal_id", issn="alias")
    tables = {kind: issns if kind == "issn" else articles for kind, asked in cited.identifiers.items() if len(asked)}
    return {kind: hashed(table.select("journal_id", key=kind).drop_nulls(), kind) for kind, table in tables.items()}


def _with_names(phrases: pl.DataFrame, directory: Directory, rules: pl.DataFrame) -> pl.DataFrame:
    """Add a reading of each phrase: the longest that fits a journal, or else the likeliest. In a tie, the first.

    It has spelled (as cited), name (after the thesaurus), key, final (whether a rule spoke), fit and candidates.
    """
    is_prose = pl.col("form").is_in(["whole", "prose"])
    prose, rigid = phrases.filter(is_prose), phrases.filter(~is_prose)
    found = [(rigid, rigid["phrase"]), *((prose, reading) for reading in readings(prose["phrase"]))]
    options = pl.concat(
        rows.select("position", "form", spelled=reading, turn=turn) for turn, (rows, reading) in enumerate(found)
    ).unique(["position", "spelled"], keep="first")
    names = options.select("spelled").unique()
    ruled = corrected(without_edition(names["spelled"]), rules)
    names = names.hstack(ruled).with_columns(keyed(ruled["name"]))
    nlm_keys = names.join(rigid.filter(form="nlm"), left_on="spelled", right_on="phrase", how="semi")["key"]
    options = options.join(_with_candidates(names, nlm_keys, directory), on="spelled")
    length = pl.col("spelled").str.len_bytes().cast(pl.Int64)
    is_shortest = pl.col("fit").is_null() & (pl.col("form") == "prose")
    rank = pl.col("fit").is_null() * 2**32 + pl.when(is_shortest).then(length).otherwise(-length)
    chosen = options.sort(rank, "turn").unique("position", keep="first")
    return phrases.join(chosen.drop("form", "turn"), on="position")


def _with_candidates(names: pl.DataFrame, nlm_keys: pl.Series, directory: Directory) -> pl.DataFrame:
    """Add the journals that fit each name best, and how well.

    The user's word is taken literally. So is NLM's, which gives each of its journals one abbreviation of its own.
    """
    nlm_journals = directory.aliases.filter(kind="nlm_id")["journal_id"]
    by_user = lookup(names["final"], "row")
    by_nlm = lookup(names["key"], "row").is_in(nlm_keys.implode()) & pl.col("journal_id").is_in(nlm_journals.implode())
    is_literal = pl.col("fit") < Fit.SHORTENED
    found = directory.candidates(names).filter(is_literal | ~(by_user | by_nlm))
    found = best(found).group_by("row").agg(pl.col("fit").min(), candidates=pl.col("journal_id").sort())
    return names.with_row_index("row").join(found, on="row", how="left").drop("row", "words")


def _learn(taught: pl.DataFrame, directory: Directory) -> pl.DataFrame:
    """key, learned: unknown names, such as "PNAS", whose references keep leading to articles of one journal."""
    votes = taught.group_by("key", "known").len()
    votes = votes.filter(pl.col("len") >= LEAST_VOTES, pl.col("len") >= LEAST_SHARE * pl.col("len").sum().over("key"))
    titles = directory.aliases.filter(kind="title").select(known="journal_id", title=title_key(pl.col("alias")))
    pairs = votes.join(titles, on="known")
    fits = pl.Series([_resembles(*pair) for pair in pairs.select("key", "title").iter_rows()], dtype=pl.Boolean)
    return pairs.filter(fits).select("key", learned="known").unique()


def _resembles(key: str, title: str) -> bool:
    # A mere beginning of the title is likely the parent journal, as "Nature" is of "Nature Communications".
    shared = LCSseq.similarity(key, title)
    return key[:1] == title[:1] and not title.startswith(key) and shared >= 0.8 * min(len(key), len(title))
