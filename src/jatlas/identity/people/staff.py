"""Tell those who work for a journal's publisher from the scholars on its board."""

import polars as pl

from jatlas.identity.people.affiliations import ACADEMIC, in_parts, is_place
from jatlas.identity.people.countries import COUNTRY
from jatlas.identity.spelling import fold, on_distinct

_STAFF_ROLE = (
    r"\b(assistants?(\s*$|\s+to\b|\s*[,/(])|office\b|copy.?edit|proofread|administrator|webmaster|web editor|typeset"
    r"|production (edit|manag|coord|assist|team|contact|staff|special|superv|control)|^production$|layout|in.house"
    r"|language edit|journal development|publishers?\b|advertising (manag|sales|repres|contact)|^advertising$"
    r"|(commissioning|acquisitions?|publishing|desk|staff) editor"
    r"|administrative (assist|support|coord|staff|manag|edit)"
    r"|(editorial|journals?|review|publications?|publishing|development|business|project|marketing|content|portfolio"
    r"|account|product|operations) (manager|coordinator|specialist)|publishing (director|assistant|associate|executive)"
    r"|editorial secretar|se[ck]retariat|secretaire de redaction|secretari[ao] (tecnic|de redac)|segreteria"
    r"|redaktions(assist|sekret|buro)|assistante? (de redaction|editorial)|as+istente editorial|maquetacion|diagramac)"
)
# Scholars hold these roles at some journals, and employees at others.
_DOUBTFUL_ROLE = r"\b(managing|staff|secretar|(content|development(al)?) editor|editorial director)"
_SCHOLARLY_ROLE = r"(?i)board|advis|committee|council|consulting|chief|founding|honorary"
# A heading such as "Section Editors, Production Management" names a field.
_EDITOR_FOR_A_FIELD = r"^(section|area|associate|department|field) editors?\b[ ,:(–-]+\w"

_PUBLISHING = (
    r"\b(publish(ing|ers?)|publications|press|presses|\w*verlag|editions|ediciones|editora|editrice|uitgeverij|books"
    r"|editorial (office|services?|ltd|llc|inc)|(journal|production) office|typesetting|prepress"
    r"|elsevier|springer|springernature|wiley|taylor (and )?francis|routledge|informa|wolters kluwer|de gruyter|thieme"
    r"|karger|biomed ?central|mdpi|hindawi|plos|public library of science|frontiers media|emerald group|inderscience"
    r"|igi global|bentham|palgrave|nature (portfolio|research$)|mary ann liebert"
    r"|aptara|straive|spi global|cenveo|knowledgeworks|mps (ltd|limited)|newgen|editage|(origin|j j|kwf) editorial)\b"
    r"|^(sage|emerald|brill|frontiers|nature|the lancet)( journals)?(,|$)|^(c,)?bmc\b"
)
_UNIVERSITY_PRESS = r"\b(univ\w*|academic|college|institute)( of( \w+){1,3})? (press|publishing)\b|\bpresses univ\w*"
_LEGAL_FORM = r"\b(ltd|limited|inc|llc|gmbh|ag|bv|b v|pvt|plc|corp|co)\b"


def is_staff(role: pl.Expr) -> pl.Expr:
    role = fold(role)
    return (role.str.contains(_STAFF_ROLE) & ~role.str.contains(_EDITOR_FOR_A_FIELD)).fill_null(False)


def why_staff(seats: pl.DataFrame) -> pl.Series:
    """For each seat, what shows that an employee holds it; null for a scholar's.

    seats has person, role, publisher and affiliation, the last as `in_parts` gives it.
    """
    role, affiliation = pl.col("role"), pl.col("affiliation")
    seats = seats.with_columns(
        by_role=on_distinct(seats["role"], is_staff),
        doubtful=on_distinct(seats["role"], lambda role: fold(role).str.contains(_DOUBTFUL_ROLE)).fill_null(False),
        publisher=on_distinct(seats["publisher"], lambda name: _firm(in_parts(name))),
        placed=is_place(affiliation),
        academic=affiliation.str.replace(_UNIVERSITY_PRESS, "").str.contains(rf"(?-u:\b){ACADEMIC}"),
    )
    trade = pl.when("placed", ~pl.col("academic"), ~affiliation.str.starts_with("former")).then(affiliation)
    is_company = trade.str.contains(_LEGAL_FORM).fill_null(False)
    # A society or a research body that publishes a journal also seats its own scholars on the board.
    is_own = (_firm(trade) == pl.col("publisher")) & (is_company | ~role.str.contains(_SCHOLARLY_ROLE).fill_null(False))
    seats = seats.with_columns(office=(trade.str.contains(_PUBLISHING) | is_own).fill_null(False), company=is_company)
    by_role, doubtful, office, placed = (pl.col(name) for name in ("by_role", "doubtful", "office", "placed"))

    def in_any_seat(holds: pl.Expr) -> pl.Expr:
        return pl.col("person").is_in(pl.col("person").filter(holds).implode(), nulls_equal=True)

    works_elsewhere = in_any_seat(placed & ~office & ~pl.col("company") & ~by_role)
    edits_elsewhere = in_any_seat(role.is_not_null() & ~doubtful & ~by_role & ~office)
    is_employee = in_any_seat(office) | (role.is_null() & in_any_seat(by_role))
    reason = (
        pl.when(by_role)
        .then(pl.lit("staff, by role"))
        .when(office)
        .then(pl.lit("staff, by affiliation"))
        .when(~placed & is_employee & ~works_elsewhere)
        .then(pl.lit("staff, by their other seats"))
        .when(doubtful & ~works_elsewhere & ~edits_elsewhere)
        .then(pl.lit("staff, by role and lack of an institution"))
    )
    return seats.select(reason).to_series()


def _firm(address: pl.Expr) -> pl.Expr:
    """Equal for "The Harbour Group Ltd, UK" and "Harbour"."""
    name = address.str.extract("^(?:the )?([^,]+)")
    return name.str.replace_all(rf"{_LEGAL_FORM}|\b(group|{COUNTRY})$| ", "")
