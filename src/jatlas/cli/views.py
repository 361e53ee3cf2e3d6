"""The answers about journals, arranged for reading on a screen. CSV and JSON keep every column."""

import shutil
import textwrap
from typing import TYPE_CHECKING

from jatlas.cli.output import say, show

if TYPE_CHECKING:
    import polars as pl

LINKS_EXPLAINED = 3
JOURNALS_SUPPORTED = 3
FITS = {
    "good": "good",
    "weak": "weak. Better journals may lie outside this atlas.",
    "none": "none. These journals are only the least distant.",
}
JOURNALS_CATALOGUED = 20


def related(table: "pl.DataFrame", explained: "pl.DataFrame") -> None:
    """`explained` has the first links of the table, or all, with any evidence."""
    import polars as pl

    if table.is_empty():
        return
    if table["layer"].n_unique() > 1:
        show(_side_by_side(table), "table")
        return
    layers = [column.removesuffix("_rank") for column in explained.columns if column.endswith("_rank")]
    one_journal = table["journal"].n_unique() == 1
    if one_journal:
        say(f"Related to {table['journal'][0]}, by {table['layer'][0]} score\n")
    listed = table.select(pl.col("^(journal|rank|related|score|subjects|terms)$"))
    show(listed.drop("journal") if one_journal else listed.drop("terms", strict=False), "table")
    if not layers:
        return
    for link in explained.iter_rows(named=True):
        say(f"\n{link['rank']}. {link['related']}" + ("" if one_journal else f", for {link['journal']}"))
        ranks = {name: link[f"{name}_rank"] for name in layers}
        rows = [
            (name, rank, link.get(f"{name}_evidence") or ("" if rank else "no link")) for name, rank in ranks.items()
        ]
        schema = {"layer": pl.String, "rank": pl.Int64, "evidence": pl.String}
        show(pl.DataFrame(rows, schema, orient="row").sort("rank", nulls_last=True, maintain_order=True), "table")
    if len(explained) < len(table):
        say("\nAdd --explain to see the evidence for every link.")


def _side_by_side(table: "pl.DataFrame") -> "pl.DataFrame":
    import polars as pl

    cell = pl.col("related")
    for column, form in ("subjects", "{} [{}]"), ("terms", "{} ({})"):
        if column in table.columns:
            cell = pl.coalesce(
                pl.format(form, cell, pl.col(column).list.head(3).list.join("; ").replace("", None)), cell
            )
    wide = table.with_columns(cell=cell, layer="by " + pl.col("layer")).pivot(
        "layer", index=["journal", "rank"], values="cell"
    )
    return wide.drop("journal") if wide["journal"].n_unique() == 1 else wide.sort("journal", "rank")


def catalog(table: "pl.DataFrame") -> None:
    from jatlas.display.evidence import witness_lines

    is_asked = table["from_new"].any()
    table = table.filter("from_new") if is_asked else table
    for heading, column in ("Journals", "status"), ("Flagged", "flag"):
        counts = table.filter(rank=1).drop_nulls(column).group_by(column, maintain_order=True).len()
        if len(counts):
            say(f"{heading}: {', '.join(f'{count:,} {name}' for name, count in counts.rows())}.")
    shown = table if is_asked else table.filter(table["journal"].rle_id() < JOURNALS_CATALOGUED)
    for proposals in shown.with_columns(witness_lines(shown), witness_lines(shown, "flag_evidence")).partition_by(
        "journal"
    ):
        _proposals(proposals)
    if is_asked:
        say("\nFor the atlas's other journals too, add --html FILE or -o FILE.xlsx.")
    elif len(shown) < len(table):
        say(f"\nThese are the first {JOURNALS_CATALOGUED}. For all, add --html FILE or -o FILE.xlsx.")


def _proposals(proposals: "pl.DataFrame") -> None:
    from jatlas.display.evidence import FLAGS

    first = proposals.row(0, named=True)
    remarks = [
        first["status"],
        f"articles: {first['articles']:,}"
        if first["status"] == "new"
        else first["little_evidence"] and "little evidence",
        first["assigned"] and f"assigned: {'; '.join(first['assigned'])}",
        first["content_suggests"] and f"content suggests: {first['content_suggests']}",
    ]
    say(f"\n{first['journal']} ({', '.join(filter(None, remarks))})")
    if first["flag"]:
        terms = f" Its terms: {', '.join(first['terms'])}." if first["terms"] else ""
        say(_indented(f"! {FLAGS[first['flag']]}.{terms}", 2))
    say(_indented(f"By content: {first['by_content'] or 'nothing'}. By title: {first['by_title'] or 'nothing'}.", 2))
    rows = [
        (f"{chance:.2f}  {subject}", lines)
        for subject, chance, lines in proposals["subject", "confidence", "evidence"].rows()
    ]
    if first["flag_evidence"] and first["by_content"] not in proposals["subject"]:
        rows.append((f"      {first['by_content']}", first["flag_evidence"]))
    for proposal, lines in rows:
        say(f"  {proposal}")
        for line in lines:
            say(_indented(line, 8))


def _indented(text: str, columns: int) -> str:
    margin = " " * columns
    return textwrap.fill(
        text, shutil.get_terminal_size().columns, initial_indent=margin, subsequent_indent=margin + "  "
    )


def suggestions(table: "pl.DataFrame") -> None:
    import polars as pl

    manuscripts = table.partition_by("id")
    for position, journals in enumerate(manuscripts):
        if len(manuscripts) > 1:
            say("\n" * (position > 0) + f"Manuscript {journals['id'][0]}\n")
        say(f"Fit: {FITS[journals['fit'][0]]}\n")
        first, last = pl.col("first_year"), pl.col("last_year")
        years = pl.when(first == last).then(first.cast(pl.String)).otherwise(pl.format("{}-{}", first, last))
        own = journals[:, journals.get_column_index("links") + 1 :]
        listed = journals.select("rank", "journal", "score", "issns", years=years)
        show(listed.hstack(own.rename({"years": "years (listed)"}, strict=False)), "table")
        for journal, articles in journals.select("journal", "articles").head(JOURNALS_SUPPORTED).iter_rows():
            if articles:
                say(
                    f"\nClosest articles in {journal}:"
                    + "".join(f"\n{_indented(f'- {article}', 2)}" for article in articles)
                )
