"""PubMed's own tagged text (.nbib)."""

import polars as pl

from jatlas.errors import InputError
from jatlas.readers.databases import author_lists
from jatlas.readers.databases.article_tables import Layout, read_articles
from jatlas.readers.records import Records, Role
from jatlas.readers.tables import values
from jatlas.readers.tables.table import Table
from jatlas.readers.tables.tagged import check_once, check_starts, fields_of, numbered_lines, spread

_TAGS = ["PMID", "AID", "LID", "JT", "TA", "IS", "JID", "DP", "VI", "PG", "PT", "TI", "TT", "AB", "OAB", "OT", "MH"]


def read_medline(file: str, text: pl.Series, role: Role | None) -> Records:
    line = pl.col("text")
    tag = pl.when(line.str.contains(r"^[A-Z][A-Z0-9 ]{3}-(?: |$)")).then(line.str.head(4).str.strip_chars())
    # A note between two records is not indented, as the further lines of a field are.
    lines = numbered_lines(text).filter(tag.is_not_null() | line.str.starts_with(" "))
    fields = fields_of(lines, tag, line.str.slice(5), "PMID")
    _check_end(file, fields)
    check_starts(file, lines, line.str.starts_with("TI  - "), fields, "PMID")
    check_once(file, fields, "TI", "PMID")
    tags = spread(file, fields, _TAGS, apart=["FAU", "AU", "CN", "AUID", "AD"])
    column = tags.column
    table = tags.renamed(
        pmid=column("PMID"),
        doi=tags.columns("AID", "LID").str.extract(r"(10\.\S+) \[doi\]"),
        journal=column("JT"),
        abbreviation=column("TA"),
        issn=column("IS"),
        nlm_id=column("JID"),
        year=column("DP"),
        volume=column("VI"),
        page=column("PG"),
        type=column("PT"),
        title=pl.coalesce(column("TI"), column("TT")),
        abstract=pl.coalesce(column("AB"), column("OAB")),
        keywords=column("OT").str.replace_all(r"(?m)^\*", ""),
        mesh=column("MH"),
    )
    layout = Layout("PubMed", lambda _: _authors(fields), amend=_mesh)
    return read_articles(table, layout, "tagged text", role)


def _check_end(file: str, fields: pl.DataFrame) -> None:
    """No tag closes a record, but each has its source line (SO), or its book's title (BTI), after its start."""
    last = fields.filter(pl.col("record") == pl.col("record").max())
    is_whole = pl.col("tag").is_in(["SO", "BTI"]).any()
    if not last.select(is_whole).item() and (fields.select(is_whole).item() or last.filter(tag="JT").is_empty()):
        problem = "the last record breaks off before its SO line. The file is cut off; export it again."
        raise InputError(file, problem, f"line {last['line'][-1]}")


def _mesh(table: Table) -> dict[str, pl.Expr]:
    """From "*Heading/a/*b" to "Heading/a" and "Heading/b"."""
    headings = table.select(heading=values.items(table.column("mesh").str.replace_all("*", "", literal=True), "\n"))
    parts = pl.col("heading").str.split("/").list
    pairs = headings.explode("heading", empty_as_null=True).select(
        "record", heading=parts.first(), qualifier=parts.slice(1)
    )
    named = pairs.explode("qualifier", empty_as_null=True).select(
        "record", mesh=values.joined(pl.col("heading"), pl.col("qualifier"), separator="/")
    )
    return {"mesh": pl.lit(named.group_by("record", maintain_order=True).agg(pl.col("mesh").drop_nulls())["mesh"])}


def _authors(fields: pl.DataFrame) -> pl.DataFrame:
    """An author's fields follow the full name (FAU), or in old records the short one (AU)."""
    tag = pl.col("tag")
    whole = fields.group_by("record", "field", "tag", maintain_order=True).agg(pl.col("value").str.join(" "))
    begins = tag.is_in(["FAU", "CN"]) | ((tag == "AU") & tag.shift().ne_missing("FAU"))
    belongs = pl.when(begins).then(True).when(~tag.is_in(["AU", "AUID", "AD"])).then(False).forward_fill()

    value = pl.col("value")
    authors = (
        whole.with_columns(
            author=begins.cum_sum(),
            orcid=pl.when(tag == "AUID", value.str.starts_with("ORCID")).then(value),
            affiliation=pl.when(tag == "AD").then(value),
        )
        .filter(belongs)
        .group_by("record", "author", maintain_order=True)
        .agg(tag.first(), pl.col("orcid").first(ignore_nulls=True), "affiliation", name=value.first())
        .with_columns(
            pl.col("record") - 1,
            values.orcid(pl.col("orcid")),
            pl.col("affiliation").list.join("; "),
            is_group=tag == "CN",
        )
    )
    persons = author_lists.split_names(authors.filter(~pl.col("is_group")), surname_first=True)
    return pl.concat([persons, authors.filter("is_group")], how="diagonal").sort("author")
