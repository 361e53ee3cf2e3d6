"""The evidence in an answer as text. Until here it is made of lists and numbers."""

import polars as pl

from jatlas.layers.registry import KINDS

FLAGS = {
    "title_conflict": "The title and the content disagree",
    "out_of_scope": "It is unlike the catalogued journals of this atlas",
}


def phrased_links(table: pl.DataFrame) -> pl.DataFrame:
    """Related journals, with the evidence of each layer as a phrase."""
    columns = table.to_dict()
    for name, kind in KINDS.items():
        if kind.reasons and (column := f"{name}_evidence") in columns:
            columns[column] = kind.reasons.phrase(columns[column].struct.unnest())
    return pl.DataFrame(columns)


def witness_lines(table: pl.DataFrame, column: str = "evidence") -> pl.Series:
    """For each proposed subject, a line for each kind of resemblance that speaks for it."""
    kinds = table[column].struct.unnest()
    lines = [f"{kind.name}: " + pl.lit(_joined(kind)) for kind in kinds]
    return pl.select(pl.concat_list(lines).list.drop_nulls().alias(column)).to_series()


def with_joined_subjects(table: pl.DataFrame) -> pl.DataFrame:
    return table.with_columns(_joined(table["assigned"]))


def phrased_proposals(table: pl.DataFrame) -> pl.DataFrame:
    """Proposed subjects, with one text in each cell."""
    evidence = (_joined(witness_lines(table, column), " | ") for column in ("evidence", "flag_evidence"))
    return with_joined_subjects(table).with_columns(*evidence, _joined(table["terms"]))


def phrased_suggestions(table: pl.DataFrame) -> pl.DataFrame:
    """Journals for manuscripts, with each supporting article as its title, year and identifier."""
    field = pl.element().struct.field
    identifier = pl.coalesce("doi:" + field("doi"), "PMID " + field("pmid").cast(pl.String))
    where = pl.concat_str(field("year"), identifier, separator=", ", ignore_nulls=True).replace("", None)
    cited = pl.concat_str(field("title"), "(" + where + ")", separator=" ", ignore_nulls=True)
    return table.with_columns(pl.col("articles").list.eval(cited))


def _joined(lists: pl.Series, separator: str = "; ") -> pl.Series:
    return lists.list.join(separator).replace("", None)
