"""Lists of editors are copied from web pages, so their column of names also holds headings and other stray text."""

import polars as pl

from jatlas.identity.people.affiliations import SUBJECTS, in_parts, is_place
from jatlas.identity.people.countries import COUNTRY
from jatlas.identity.spelling import on_distinct

LONGEST_NAME = 8
"""In words."""
SHARED_LABEL = 3
"""A role or a part of an address that this many editors have is nobody's name."""

_ROLE = r"(?i:\w*editor|chief|chair|president|director|secretary|herausgeber|r[ée]dact)"

# One of these words is enough: nobody is called so.
_NEVER_IN_A_NAME = (
    r"\w*editor\w*|editeurs?|editrice|\w*reda[ckz]+[tci]\w+|\w*herausgeber\w*|\w*beirat|schriftleit\w+|mitglieder"
    r"|members?|membres?|miembros|membr[io]s?|comit(?:e|ato)|committees?|consejo|conselho|conseil|advis[eo]r[sy]?"
    r"|reviewers?|reviews?|journals?|assistants?|managers?|coordinators?|secretar\w+|publish\w+|vacan(?:t|te|cy)"
    r"|univ|uni[vw]ers\w{3,}|[ie]n?stitut\w*|hospital|hopital|ospedale|\w*klinik\w*|clinic|college|school|faculty"
    r"|academy|laborator\w+|cent(?:er|re) (?:for|of)|\w*[cz]entrum|dept|depart[ae]?ment\w*|abteilung|division"
    rf"|ltd|gmbh|https?|www|is an?|you are|(?:of|for|with) (?:the|our)|редак\w+|редколлегия|{SUBJECTS}"
)
_NEVER_IN_A_CJK_NAME = "编委|編委|主编|主編|编辑|編輯|編集|委员|委員|顾问|大学|大學|学院|待定|未定|편집|위원|대학교"
# These say so only together: Simon Board is a person.
_NO_NAME_ALONE = (
    r"senior|junior|associates?|deputy|executive|managing|founding|founders?|honorary|former|past|emerit\w+|consulting"
    r"|consultants?|guest|regional|international|national|scientific|technical|academic|general|section|area|boards?"
    r"|panel|chief|co|vice|chair\w*|president\w*|direct[eo]\w+|direttore|staff|team|book|media|production|statistical"
    r"|ex officio|prof|professor\w*|dr|doctor|lecturer|fellows?|student|mr|mrs|ph ?d|m ?d|[mb] ?sc|mba|mph|rn|dphil|dds"
    r"|dvm|facs|facp|frcp\w*|jr|tb[acd]|t b [acd]|to be \w+|position|open|pending|coming soon|not \w+ble|none|nan"
    r"|n ?a$|n ?n$|nomen nominandum|vakant|unbesetzt|(?:poste )?a pourvoir|(?:por|a) (?:definir|designar|confirmar)"
    r"|da definire|name|affiliation|country|e ?mail|contact|tel|fax|address|website|orcid|view|full|profile|biography"
    r"|read more|(?:see|as) (?:above|below)|ditto|idem|others?|character|\d+|of|the|and|in|for"
)
_REGION = (
    rf"(?:the )?(?:{COUNTRY}|hong kong|middle east|rest of (?:the )?world"
    r"|(?:(?:north|south|east|west|central|latin)(?:ern)? )?(?:europe|asia|africa|americas?)|asia pacific|oceania)"
)
_PSEUDONYM = r"^\p{L}+ ?\d+(?: \d+)?$"


def without_trimmings(name: pl.Expr) -> pl.Expr:
    """Without markup, and without a role before a colon, or a role or institution after a comma or dash."""
    name = name.str.replace_all(r"</?[a-zA-Z][^<>@]*>|&nbsp;", " ").str.strip_chars()
    name = name.str.replace(rf"^[^:,]*\b{_ROLE}[^:,]*:\s*(\S)", "$1")
    return name.str.replace(
        rf"^(\S+ [^,]*\S)(?:,| [-–]) [^,]*\b(?:{_ROLE}|(?i:univers|institut|school|college|hospital)).*$", "$1"
    )


def is_placeholder(seats: pl.DataFrame) -> pl.Series:
    """Whether each seat's name is none. seats has name, role and affiliation, the last as `in_parts` gives it."""
    words = pl.col("words")
    seats = seats.with_columns(words=in_parts(pl.col("name")).str.replace_all(",", " "))
    is_one_word = words.str.contains("^[a-z]+$")
    is_odd = pl.col("name").str.ends_with(":") | (is_one_word & (is_one_word.mean() < 0.5))
    is_stray = is_odd & ~is_place(pl.col("affiliation"))
    is_label = words.is_in(_labels(seats).implode())
    return seats.select(is_stray | is_label | _says_no_name(words)).to_series()


def _says_no_name(words: pl.Expr) -> pl.Expr:
    has_such_words = (
        words.str.contains(rf"(?:^| )(?:{_NEVER_IN_A_NAME})(?: |$)".replace(r"\w", "[a-zа-я]"))
        | words.str.contains(rf"^(?:(?:{_NO_NAME_ALONE})(?: |$))*$".replace(r"\w", "[a-z]"))
        | words.str.contains(rf"^{_REGION}(?: and {_REGION})?$")
        | words.str.normalize("NFC").str.contains(_NEVER_IN_A_CJK_NAME)
    )
    is_too_long = (
        pl.when(words.str.len_bytes() > 3 * LONGEST_NAME).then(words).str.count_matches(r"\w\w+") > LONGEST_NAME
    )
    return (has_such_words & ~words.str.contains(_PSEUDONYM)) | is_too_long.fill_null(False)


def _labels(seats: pl.DataFrame) -> pl.Series:
    """This finds the towns, institutions and headings that no list of words could know."""
    roles = seats.select("words", label=on_distinct(seats["role"], in_parts))
    parts = seats.select("words", label=pl.col("affiliation").str.split(",")).explode("label")
    labels = pl.concat([roles, parts]).filter(pl.col("label").is_in(seats["words"].implode())).unique()
    return labels.filter(pl.len().over("label") >= SHARED_LABEL)["label"]
