"""The conference behind the title of one of its editions.

The line above a pattern is an example, in which «this» is what the pattern finds first. The tests run these examples.
"""

import polars as pl

from jatlas.identity.journals.imprints import CITY, COUNTRY, MONTH, PUBLISHER, STATE
from jatlas.identity.spelling import is_mixed_case, title_words

_EDGE = r"(?-u:\b)"
_YEAR = r"(?:(?:19|20)[0-9]{2}|['’] ?[0-9]{2})"
_ACRONYM = r"[A-Za-z][a-z]{0,4}[A-Z][A-Za-z&/+-]{1,10}"
_SPONSOR = "ieee|acm|cvf|rsj|ifip|asme|siam|aaai|usenix|sig[a-z]{2,5}"

MEETING_WORD = "Conference|Conf|Symposium|Symp|Workshops?|Congress|Meeting|Colloquium|Convention"
# P 12 «INT C» LICH DES
_CLIPPED = r"(?:INT|IEEE|ACM|EUR|ANN|NAT) (?:C|S|WORKSH)"
_MEETING = rf"{_EDGE}(?:(?i-u:{MEETING_WORD})|{_CLIPPED}){_EDGE}"
# Spore Counting«, SC 2019»
_DATED_ACRONYM = rf"(?:^|[,(–-] ?|^Proc\S* (?:of )?(?:the )?)(?:{_ACRONYM}|[A-Z]{{2}}) ?{_YEAR}\)?(?:$|[,:]| - )"
# IOP Conference «Series:» Mosses
_SERIAL = rf"{_EDGE}(?i-u:journal|transactions|bulletin|lecture notes|(?:^|, )j|ser|series$){_EDGE}|(?i-u:series:)"
# The «Twenty-First »Moss Meeting
_ORDINAL = (
    rf"{_EDGE}(?i-u:[0-9]+ ?(?:st|nd|rd|th)|(?:(?:twen|thir|for|fif|six|seven|eigh|nine)ty[ -]?)?"
    r"(?:first|second|third|(?:four|fif|six|seven|eigh|nin|ten|eleven|twelf|[a-z]+teen|[a-z]+tie)th))\.? "
    r"|^(?:[IVX]{2,}|[0-9]+\.?) "
)
# «Proceedings of the »Moss Meeting
_RECORD = (
    r"(?:^P|^(?i-u:(?:companion|adjunct|extended abstracts)(?: proceedings| publication)? of)"
    r"|(?i-u:(?:(?:^|[,:-] )(?:conference|technical|symposium|workshop) )?"
    rf"{_EDGE}(?:proceedings|proc|digests?(?: of(?: technical)? papers)?|record$|record of|program of|short papers))"
    rf"{_EDGE}\.?)(?i-u: of| from)?(?i-u: the)?(,?)(?: |$)"
)
# Moss Meeting«, Ghent, Belgium»
_PLACE = (
    rf"(?:, [^,&]{{2,16}})?, (?:(?i-u:{COUNTRY})|{STATE})\.?(?:$|[,.;]| [0-9(])"
    rf"|[,.] (?i-u:{CITY}|{PUBLISHER})(?:$|[,.:])"
)
# Moss Meeting«, June 2»009
_DATE = rf",? (?:[0-9][0-9–-]* )?(?i-u:{MONTH})\.?(?:$|,| ?[0-9/])"
# Moss Meeting«, MM 2019»
_TRAILING_ACRONYM = rf"(?:,| -) (?:(?:[^ ,]*[A-Z]{{2}}[^ ,]* )?[^ ,]+ ?{_YEAR}|(?:{_ACRONYM}|[A-Z]{{2}})(?:$| - ))"
# Moss Meeting«, edited by» T. Varn
_REMARK = (
    r"[:;(\[]|, [0-9,]| [0-9]+[-–][0-9]"
    rf"|[,.]? {_EDGE}(?i-u:vols?|volume|pts?|part|pp?|pages|eds?|edited by|held|https?|doi){_EDGE}"
)
_TAIL = rf"(?s)(?:{_PLACE}|{_DATE}|{_TRAILING_ACRONYM}|{_REMARK}).*"
# «12th European Conference»
_NAMELESS = (
    rf"(?i)^(?:(?:{MEETING_WORD}|{_SPONSOR}|the|an?|int|international|european|national|world|annual|ann|joint|[cs]"
    rf"|[0-9]+\w*)(?:\W+|$))*$"
)
# «In Proc. IEEE INFOCOM»
_ONLY_ACRONYM = rf"^(?:In:? )?(?:Proc\S* (?:of )?(?:the )?)?(?:IEEE |ACM )?({_ACRONYM})(?: ?{_YEAR})?$"
_SHORT_FORMS = {
    "international": "int|intl|internat",
    "conference": "conf|c",
    "symposium": "symp|s",
    "workshop": "worksh",
    "": "annual|annu|ann|biennial",
}


def is_conference(name: pl.Expr) -> pl.Expr:
    return name.str.contains(f"{_MEETING}|{_DATED_ACRONYM}") & ~name.str.contains(_SERIAL)


def _conferences_among(names: pl.Series) -> pl.DataFrame:
    """row, name. Most names lack a word for a meeting and a year, and need no closer look."""
    table = names.alias("name").to_frame().with_row_index("row")
    table = table.filter(pl.col("name").str.contains(f"{_MEETING}|{_YEAR}"))
    return table.filter(is_conference(pl.col("name"))) if len(table) else table


def bare_acronyms(names: pl.Series) -> pl.DataFrame:
    """row, acronym: the names that say no more than that."""
    table = names.alias("name").to_frame().with_row_index("row").filter(pl.col("name").str.contains(_ONLY_ACRONYM))
    return table.select("row", acronym=pl.col("name").str.extract(_ONLY_ACRONYM).str.to_lowercase())


def without_edition(names: pl.Series) -> pl.Series:
    """The names, with the title of its conference in place of each that tells an edition."""
    name, dated = pl.col("name"), _conferences_among(names)
    if dated.is_empty():
        return names
    dated = dated.filter(name.str.contains(f"{_YEAR}|{_ORDINAL}|^P [0-9]|{_PLACE}"))
    return names.clone().scatter(dated["row"], conference_titles(dated["name"]).fill_null(dated["name"]))


def conference_titles(names: pl.Series) -> pl.Series:
    """Each name without year, ordinal, place, dates, acronym and "Proceedings of". Null if that leaves no name."""
    if names.is_empty():  # Spares compiling the patterns.
        return names
    name, lead, rest = pl.col("name"), pl.col("lead"), pl.col("rest")
    plain = name.str.replace_all(_RECORD, "$1 ").str.replace_all(r" ?\([^()]*\)( on | [^,:(]*?(?i-u:conf|symp))", "$1")
    table = (
        names.alias("name")
        .to_frame()
        .select(plain.str.replace_all(" +", " ").str.replace_all(" ,", ",").str.strip_chars(" ,:-"))
    )
    table = table.with_columns(rest=name.str.extract(f"(?s){_MEETING}.*", 0).fill_null(name))
    table = table.with_columns(lead=name.str.strip_suffix(rest), cut=rest.str.replace(_TAIL, ""))
    # What stands before a dash or a colon is the acronym or the theme of the year, unless the rest says too little.
    table = table.with_columns(own=_undated(lead.str.replace(r"^.*(?: [-–] |[:;] )", "") + pl.col("cut")))
    is_named = ~pl.col("own").str.contains(f"{_NAMELESS}|^An? ")
    table = table.with_columns(title=pl.when(is_named).then("own").otherwise(_undated(lead + pl.col("cut"))))
    return table.select(pl.when(~pl.col("title").str.contains(_NAMELESS)).then("title")).to_series().alias(names.name)


def _undated(name: pl.Expr) -> pl.Expr:
    bare = name.str.replace_all(rf"{_ORDINAL}|{_YEAR}(?:{_EDGE}|$)", "").str.replace_all(r"\s+", " ")
    return bare.str.strip_chars(" ,.:-–[]").str.replace("^(?i-u:the) ", "")


def conference_names(names: pl.Series) -> pl.DataFrame:
    """row, name, words, unsponsored, acronym: the forms under which those names that are conferences compare equal."""
    table = _conferences_among(names)
    if table.is_empty():
        return table.with_columns(words="name", unsponsored="name", acronym="name")
    words = title_words(pl.col("title"))
    for word, short in _SHORT_FORMS.items():
        words = words.str.replace_all(rf"{_EDGE}(?:{short}){_EDGE}", word)
    words = words.str.replace_all(rf"([a-z]{{4}})s{_EDGE}", "$1").str.replace_all(" +", " ").str.strip_chars()
    table = table.with_columns(title=conference_titles(table["name"])).drop_nulls().with_columns(words=words)
    # Among capitals, only a year or brackets tell an acronym from a word.
    name = pl.col("name")
    acronym = pl.coalesce(
        name.str.extract(rf"(?:^|[,(] ?| - )({_ACRONYM})(?: ?{_YEAR}(?:$|[),:]| - )|\))"),
        pl.when(is_mixed_case(name)).then(name).str.extract(f"(?:, | - )({_ACRONYM})$"),
    )
    return table.drop("title").with_columns(
        unsponsored=pl.col("words").str.replace_all(rf"{_EDGE}(?:{_SPONSOR}) ", ""), acronym=acronym.str.to_lowercase()
    )
