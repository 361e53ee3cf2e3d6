"""Take people's names apart, and tell people from groups."""

import numpy as np
import polars as pl

from jatlas.identity.codes import Coded
from jatlas.identity.people.coded_names import Names
from jatlas.identity.spelling import fold

WRITTEN = pl.coalesce("name", pl.concat_str("given", "surname", separator=" ", ignore_nulls=True))
PARTICLES = r"(?:van|von|der|den|de|del|della|di|da|das|dos|du|la|le|ten|ter|zu|bin|al|el)"

_PARTS = "surname", "given"
_HONORIFICS = (
    r"^(?:(?:(?i:prof|professor|professeur|doctor|mrs|sir|dame|assoc|associate|assist|assistant|asst|em\.\s?prof|a/prof|emerit[au]s?"
    r"|univ|priv|doz|dott|dipl|habil)|Dr|dr|Mr|Ms|Rev)(?:\.[\s-]*|[\s-]+)"
    r"(?:(?i:med|phil|rer|nat|pol|ing|ir|dent|vet|h\.\s?c|mult)\.[\s-]*)*)+"
)
# Not MD, MA or MS, which after a surname are as often initials.
_DEGREES = (
    r"(?:(?i:ph\.?\s?d|d\.?\s?phil|m\.?phil|psy\.?d|pharm\.?d|ed\.d|dr\.?p\.?h|mbbs|mbchb|esq|emeritus)"
    r"|[MBD]\.?Sc|ScD|EdD|ABPP|FRC[A-Z]{1,3}|Jr|Sr|III|2nd|3rd)\.?"
)
_CREDENTIALS = (
    r"^(?:(?:M\.?[DSA]|B[SA]|RN|RD|PT|OT|DO|JD|Dr|Prof|Jr|Sr|II)\b|[A-Z]{3}|[MBD][A-Z][a-z]|[A-Z][a-z]{1,4}\.?[DS]\b"
    r"|[MD]\.[A-Z]\.[A-Z])|,.*\w"
)
_NOBODY = (
    r"(?i)^\W*(anonymous|anon|unknown|no authors?( names?)?( available| listed)?|et al|n/a|null|vacant|tb[ad]"
    r"|(the )?editors?|staff)?\W*$"
)
_GROUP = (
    r"(?i)\b(group|consortium|committee|collaborat(ion|ive|ors)|investigators|network|society|association|team|council"
    r"|organi[sz]ation|institute|university|department|commission|task force|working party|editorial|office|initiative"
    r"|foundation|project|hospital)\b"
)


def split_names(names: pl.DataFrame) -> pl.DataFrame:
    """surname and given for rows with surname, given, name. The surname is null where no person is named."""
    return read_names(names).decoded()


def read_names(table: pl.DataFrame) -> Names:
    """As `split_names`, but coded."""
    names = Names.of(table.select("surname", given=pl.when(pl.col("surname").is_not_null()).then("given")))
    names = names.map(_tidy)
    if len(rows := np.flatnonzero(table["surname"].is_null())):
        whole = Coded.of(table["name"].gather(rows))
        names = names.replaced(rows, Names.of(_take_apart(whole.values))[whole.codes])
    surname, given = names.surname, names.given.map(lambda given: given.fill_null(""))
    is_nobody = surname.measure(lambda surname: surname == "")
    if len(rows := np.flatnonzero(given.measure(lambda given: given == "") & surname.measure(pl.Expr.is_not_null))):
        is_nobody[rows] |= surname[rows].pruned().measure(lambda s: s.str.contains(_NOBODY) | s.str.contains(_GROUP))
    rows = np.flatnonzero(is_nobody)
    return Names(surname.replaced(rows, Coded.of(surname.values.clear(len(rows)))), given)


def in_attested_order(names: Names, is_guessed: np.ndarray) -> Names:
    """ "Varn Tilda" is Tilda Varn if a record that marks the surname knows her, and none knows a Varn Tilda."""
    if is_guessed.all() or not is_guessed.any():
        return names

    def written(*parts: str) -> pl.Expr:
        return fold(pl.concat_str(parts, separator=" "))

    rows = names.map(fold).rearranged(is_guessed if is_guessed.mean() < 0.5 else ~is_guessed)
    table = names[rows].decoded().with_columns(key=written("given", "surname"), row=rows)
    marked = table.filter(~is_guessed[rows], pl.col("given").str.contains(r"\p{Ll}"))
    turned = marked.select(*_PARTS, key=written("surname", "given")).join(marked, on="key", how="anti")
    turned = turned.sort(*_PARTS).unique("key", keep="first")
    found = table.filter(is_guessed[rows]).select("row", "key").join(turned, on="key")
    return names.replaced(found["row"].to_numpy(), Names.of(found))


def _take_apart(names: pl.Series) -> pl.DataFrame:
    name = pl.col("name")
    table = names.alias("name").to_frame().select(name=_without_credentials(name)).select(_tidy(name))
    table = table.select(pl.when(~name.str.contains(_GROUP), ~name.str.contains(_NOBODY)).then(name))
    # "Smith JA", but not "Jun LI" or "JOHN SMITH": capitals are initials only where they could hardly be a surname.
    initials = (
        r"(?:\p{Lu}\.[ -]?)+\p{Lu}?|\p{Lu}(?:[ -]\p{Lu})*|\p{Lu}{2}|[B-DF-HJ-NP-TV-Z]{3,4}|[AEIOU][B-DF-HJ-NP-TV-Z]{2}"
    )
    orders = [
        r"^(?<surname>[^,]*?) ?, ?(?<given>[^,]*)",
        r"^(?<given>.*\p{Ll}) (?<surname>LI|WU|XU|YU|MA|HU|LU|HE|NG)$",
        rf"^(?<surname>.*\p{{L}}{{2}}) (?<given>{initials})$",
        # "DUPONT Marie", but not "JMG Perry".
        r"^(?<surname>\p{Lu}[\p{Lu}'-]*[AEIOU][\p{Lu}'-]{2,}(?: \p{Lu}{3,})?) (?<given>\p{Lu}\p{Ll}.*)$",
        rf"^(?:(?<given>.+?) )?(?<surname>(?:(?i:{PARTICLES}) )*\S+)$",
    ]
    readings = [pl.when(name.str.contains(order)).then(name).str.extract_groups(order) for order in orders]
    found = table.select(reading.alias(str(n)) for n, reading in enumerate(readings))
    parts = (pl.coalesce(pl.col(column).struct.field(part) for column in found.columns).alias(part) for part in _PARTS)
    return found.select(parts)


def _tidy(text: pl.Expr) -> pl.Expr:
    """Without addresses, notes, honorifics and degrees."""
    text = text.str.replace_all(r"\S*@\S*|\([^()]*(?:\)|$)|[*†‡§®ⓡⓇ]", " ").str.replace_all(r"\s{2,}|[^\S ]", " ")
    return text.str.strip_chars(" ,;").str.replace(_HONORIFICS, "").str.replace(rf"[, ]+{_DEGREES}(?:[, ].*)?$", "")


def _without_credentials(name: pl.Expr) -> pl.Expr:
    """What follows a full name and a comma may be credentials or an address. After "van Dam," it is initials."""
    head, tail = (name.str.splitn(",", 2).struct[part].str.strip_chars() for part in (0, 1))
    is_full_name = head.str.contains(r"\S \S") & ~head.str.contains(rf"(?i)^(?:{PARTICLES} )+\S+$")
    is_extra = tail.str.contains(_CREDENTIALS) & head.str.contains(r"\p{Ll}") | tail.str.contains(_GROUP)
    name = pl.when(is_full_name & is_extra).then(head).otherwise(name)
    return name.str.replace(r"^(\S+ [^,]*\p{Ll}) M\.?D\.?$", "$1")
