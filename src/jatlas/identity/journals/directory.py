"""Find journals by their identifiers and names. What fits several journals equally well matches none."""

from collections.abc import Iterator
from enum import IntEnum
from functools import cached_property

import polars as pl

from jatlas.identity.journals.abbreviations import abbreviated_pairs
from jatlas.identity.journals.conferences import bare_acronyms, conference_names
from jatlas.identity.spelling import title_key, title_words
from jatlas.readers.records import JOURNAL

IDENTIFIERS = ("nlm_id", "issn", "openalex_id")
"""The kinds of alias that are no names, the most trusted first."""

_KINDS = {"journal": "title", "abbreviations": "abbreviation", "issns": "issn"}
# "American Economic Review: Insights" is a journal of its own, so only a subtitle that describes the journal goes.
_SUBTITLE = r"(?i)( : | = | ?/ |; |(: |-| - )(\S+ ){0,3}(journal|official|magazine|organ)\b).*"
_QUALIFIER = r"(?i)\s*(\([^()]*\)|\[[^\[\]]*\]|\b(u\.? ?s\.? ?a|of the united states of america|engl))\.?$"
# Other places in a cited name mostly tell two journals apart, but physicists cite "Nature (London)", and
# Scopus has "Sensors (Switzerland)".
DISPENSABLE_PLACE = r" \((Lond(on|\.)?|Switzerland|Washington,? D\.?C\.?)\)$"
DISPENSABLE = f"{_SUBTITLE}|{DISPENSABLE_PLACE}"


class Fit(IntEnum):
    """How a name fits a journal. Lower is better."""

    VERBATIM = 0
    """An abbreviation, letter for letter. "BRYOL THER" and "Bryol. Ther." may belong to different journals."""
    ABBREVIATION = 1
    TITLE = 2
    SHORTENED = 3
    """Equal once a subtitle, a place or a conference's edition is left out."""
    INFERRED = 4
    """Word for word an abbreviation of the title."""


def aliases_of(table: pl.DataFrame) -> pl.DataFrame:
    """journal_id, kind, alias: the names and identifiers in a table with the JOURNAL columns. The id is the row."""
    rows = table.with_columns(journal_id=pl.int_range(pl.len(), dtype=pl.UInt32))
    parts = [
        (rows.select("journal_id", column).explode(column) if dtype == pl.List else rows).select(
            "journal_id", kind=pl.lit(_KINDS.get(column, column)), alias=pl.col(column).cast(pl.String)
        )
        for column, dtype in JOURNAL.items()
        if column in table.columns
    ]
    return pl.concat(parts).filter(pl.col("alias") != "")


def distinct_journals(table: pl.DataFrame) -> tuple[pl.DataFrame, pl.Series]:
    """The distinct ways in which a table names journals, and for each row the position of its own."""
    columns = [column for column in JOURNAL if column in table.columns]
    texts = [pl.col(c).list.join("\t") if JOURNAL[c] == pl.List else pl.col(c) for c in columns]
    spelled = table.select(pl.concat_str([text.fill_null("") for text in texts], separator="\n")).to_series()
    first = spelled.arg_unique()
    first = first.sort().gather(spelled.gather(first.sort()).arg_sort())
    positions = spelled.replace_strict(spelled.gather(first), range(len(first)), return_dtype=pl.UInt32)
    return table.select(columns)[first], positions.cast(pl.UInt32)


class Directory:
    def __init__(self, aliases: pl.DataFrame) -> None:
        """aliases has the columns journal_id, kind, alias."""
        self.aliases = aliases.select(pl.col("journal_id").cast(pl.UInt32), "kind", "alias")

    def match(self, table: pl.DataFrame) -> pl.Series:
        """The journal of each row of a table with JOURNAL columns, or null."""
        distinct, positions = distinct_journals(table)
        asked = aliases_of(distinct).rename({"journal_id": "row"})
        is_identifier = pl.col("kind").is_in(IDENTIFIERS)
        identifiers, names = asked.filter(is_identifier), asked.filter(~is_identifier)
        by_identifier = identifiers.join(self.aliases, on=["kind", "alias"])
        by_name = self.candidates(keyed(names["alias"])).with_columns(row=pl.lit(names["row"]).gather(pl.col("row")))
        votes = pl.concat(
            [
                by_identifier.select("row", "journal_id", "kind", fit=pl.lit(None, pl.UInt8)),
                by_name.select("row", "journal_id", kind=pl.lit("name"), fit="fit"),
            ]
        )
        pairs = votes.group_by("row", "journal_id").agg(
            *((pl.col("kind") == kind).any().alias(kind) for kind in IDENTIFIERS), pl.col("fit").min()
        )
        # The most trusted kind of identifier that both sides have decides for or against a pair.
        verdict = pl.lit(None, pl.Int32)
        for trust, kind in enumerate(reversed(IDENTIFIERS), 1):
            row_has = pl.col("row").is_in(identifiers.filter(kind=kind)["row"].implode())
            journal_has = pl.col("journal_id").is_in(self.aliases.filter(kind=kind)["journal_id"].implode())
            verdict = pl.when(kind).then(trust).when(row_has & journal_has).then(-1).otherwise(verdict)
        pairs = pairs.with_columns(verdict=verdict.fill_null(0)).filter(pl.col("verdict") >= 0)
        ranked = pairs.with_columns(fit=pl.col("fit").fill_null(len(Fit)).cast(pl.Int32) - 10 * pl.col("verdict"))
        return _sole(ranked, len(distinct)).gather(positions)

    def match_names(self, names: pl.Series) -> pl.Series:
        """The journal of each bare name, or null."""
        return _sole(self.candidates(keyed(names)), len(names))

    def candidates(self, names: pl.DataFrame) -> pl.DataFrame:
        """row, journal_id, fit: every journal that each name could be. The names are from `keyed`."""
        name, asked = pl.col("name"), names.select("name", "words", "key").with_row_index("row").drop_nulls()
        without_subtitle = asked.filter(name.str.contains(DISPENSABLE)).select(
            "row", key=title_key(name.str.replace(DISPENSABLE, ""))
        )
        shortened = without_subtitle.join(self._keys, on="key").with_columns(_fit(Fit.SHORTENED))
        titles = self.names.filter(kind="title")
        pairs = abbreviated_pairs(asked["name"], titles["alias"], asked["words"])
        inferred = {"row": asked["row"][pairs["name"]], "journal_id": titles["journal_id"][pairs["title"]]}
        found = (
            self._spelled_alike(asked),
            shortened,
            pl.DataFrame(inferred).with_columns(_fit(Fit.INFERRED)),
            *self._as_conferences(names["name"]),
        )
        every = pl.concat(part.select("row", "journal_id", "fit") for part in found)
        return every.group_by("row", "journal_id").agg(pl.col("fit").min())

    def best_for(self, name: str) -> list[int]:
        """The journals that fit one name best. Nothing inferred can beat a known spelling, so that is tried first."""
        names = keyed(pl.Series([name]))
        found = self._spelled_alike(names.with_row_index("row")).filter(pl.col("fit") < Fit.SHORTENED)
        return best(self.candidates(names) if found.is_empty() else found)["journal_id"].to_list()

    def _spelled_alike(self, asked: pl.DataFrame) -> pl.DataFrame:
        is_verbatim = (pl.col("name") == pl.col("alias")) & (pl.col("fit") == Fit.ABBREVIATION)
        fit = pl.when(is_verbatim).then(_fit(Fit.VERBATIM)).otherwise("fit")
        return asked.join(self._keys, on="key").with_columns(fit)

    def _as_conferences(self, names: pl.Series) -> Iterator[pl.DataFrame]:
        """One side may lack the sponsor, but two sponsors are two conferences: IEEE's on data mining is not SIAM's."""
        known = self._conferences
        if known.is_empty():
            return
        asked = conference_names(names)
        yield asked.join(known, on="words").with_columns(_fit(Fit.SHORTENED))
        yield bare_acronyms(names).join(known, on="acronym").with_columns(_fit(Fit.INFERRED))
        for ours, theirs in ("words", "words"), ("words", "unsponsored"), ("unsponsored", "words"):
            pairs = abbreviated_pairs(asked[ours], known[theirs])
            found = {"row": asked["row"][pairs["name"]], "journal_id": known["journal_id"][pairs["title"]]}
            yield pl.DataFrame(found).with_columns(_fit(Fit.INFERRED))

    @cached_property
    def _conferences(self) -> pl.DataFrame:
        titles = self.aliases.filter(kind="title")
        known = conference_names(titles["alias"])
        return known.with_columns(titles["journal_id"][known["row"]]).drop("row", "name").unique()

    @cached_property
    def names(self) -> pl.DataFrame:
        """journal_id, kind, alias, fit: each name as it is known, and without its subtitle or place."""
        names = self.aliases.filter(~pl.col("kind").is_in(IDENTIFIERS)).unique()
        fit = pl.when(pl.col("kind") == "title").then(_fit(Fit.TITLE)).otherwise(_fit(Fit.ABBREVIATION))
        short = pl.col("alias").str.replace(_SUBTITLE, "").str.replace(_QUALIFIER, "")
        short = short.str.replace(r"(\. (?:Part |Series |Section )?[A-Z]), .*", "$1")
        shortened = names.filter(short != pl.col("alias"), short != "").with_columns(short, _fit(Fit.SHORTENED))
        return pl.concat([names.with_columns(fit), shortened])

    @cached_property
    def _keys(self) -> pl.DataFrame:
        return self.names.select("journal_id", "fit", "alias", key=title_key(pl.col("alias")))


def keyed(names: pl.Series) -> pl.DataFrame:
    """name, words, key: each with its `title_words` and its `title_key`."""
    name, table = pl.col("name"), names.cast(pl.String).to_frame("name")
    return table.with_columns(words=title_words(name)).with_columns(key=title_key(name, pl.col("words")))


def best(candidates: pl.DataFrame) -> pl.DataFrame:
    """Of each row's candidates, those that fit best."""
    return candidates.filter(pl.col("fit") == pl.col("fit").min().over("row"))


def _sole(candidates: pl.DataFrame, rows: int) -> pl.Series:
    sole = best(candidates).filter(pl.col("row").is_unique())
    return (
        pl.repeat(None, rows, dtype=pl.UInt32, eager=True).scatter(sole["row"], sole["journal_id"]).alias("journal_id")
    )


def _fit(fit: Fit) -> pl.Expr:
    return pl.lit(int(fit), pl.UInt8).alias("fit")
