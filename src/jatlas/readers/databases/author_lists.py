"""Lists of authors as databases and people write them."""

import polars as pl

from jatlas.readers.tables import values

_INITIALS = r"(?:\p{Lu}\p{Ll}?\.[ -]*)+|\p{Lu}(?:[ -]?\p{Lu}){0,3}\.?"
_SUFFIX = r"(?:Jr|Sr|II|III|IV|2nd|3rd|Ph\.?D)\.?"
_AND = r",? (?:and|AND|&) "
_ET_AL = r"(?:[,;]? |^)(?:et al\.?|and others|…|\.\.\.)(;|$)|…"
_AFFILIATION = r" ?\([^()]*[,;][^()]*\)"
GROUP = (
    r"(?i-u)(?:^| )(?:group|team|committee|consortium|collaborat\w+|society|association|institutes?"
    r"|department|ministry|council|universit\w+|cent(?:er|re)s?|administration|organi[sz]ation|network"
    r"|investigators|academy|agency|of|for|on)(?:[ ,.]|$)"
)
_WORDS = r"[^,;\t ]+ [^,;\t]+"
PARTICLE = r"(?i:van|von|de[nrl]?|della|d[aiou]s?|l[ae]|te[nr]|el|al) "
# Web of Science takes the initials I and V for numerals, and puts them where BibTeX has "Jr".
_NUMERAL = r"^([^,]+), ([IV])\.?, ([^,]+)$"


def listed(table: pl.DataFrame, names: pl.Expr, **beside: pl.Expr) -> pl.DataFrame:
    """A row for each name in a column of lists. Lists `beside` it count only where they are just as long."""
    table = table.select("record", name=names, **beside)
    flat = table[["record", "name"]].explode("name", empty_as_null=False, keep_nulls=False)
    for key in beside:
        count = pl.col("name").list.len()
        entries = pl.when(pl.col(key).list.len() == count).then(key).otherwise(values.NOTHING.repeat_by(count))
        flat = flat.hstack(table.filter(count > 0).select(entries).explode(key, empty_as_null=False))
    return flat.with_columns(values.present(pl.col("name", *beside)))


def name_lists(cells: pl.Series) -> pl.Expr:
    """Split a column of lists of names. Semicolons, bars and lines part names; "and" and commas may do so too."""
    cells = cells.alias("text")
    doubtful = rf"{_AND}|{_AFFILIATION}|,[^;|\n]*,|(?:^|[;|\n] *){_WORDS}, {_WORDS}|\., |et al|…|\.\.\."
    if len(places := cells.str.contains(doubtful).arg_true()):
        cells = cells.clone().scatter(places, _parted(cells.gather(places), cells))
    return values.items(pl.lit(cells))


def _parted(cells: pl.Series, column: pl.Series) -> pl.Series:
    """The cells with a semicolon between any two names."""
    text, is_loose = pl.col("text"), pl.col("is_loose")

    def in_pieces(table: pl.DataFrame) -> pl.DataFrame:
        return table.with_columns(values.items(text)).explode("text", empty_as_null=True)

    plain = text.str.replace_all(f"{_ET_AL}|{_AFFILIATION}", "$1").str.replace_all(
        rf"(?:, {_SUFFIX}| [JS]r\.?)(,|;|$| and | & )", "$1"
    )
    table = cells.to_frame().with_row_index("cell").with_columns(plain, is_loose=~text.str.contains("[;|\n]"))
    # Beside semicolons, "and" may well be part of the name of a group.
    is_pair = is_loose | (text.str.contains(rf"\S[ ,]+\S.*{_AND}\S+[ ,]+\S") & ~text.str.contains(GROUP))
    last_of_three = text.str.replace(rf"^({_WORDS}, {_WORDS}){_AND}({_WORDS})$", "$1, $2")
    table = in_pieces(table.with_columns(text=pl.when(is_loose).then(last_of_three).otherwise(text)))
    table = table.with_columns(text.str.replace("^(?:and|&) ", ""))
    table = in_pieces(table.with_columns(text=pl.when(is_pair).then(text.str.replace_all(_AND, ";")).otherwise(text)))
    # A tab ties initials to the surname before them.
    table = table.with_columns(tied=text.str.replace_all(rf", ?({_INITIALS})(,|$)", "\t${1}${2}"))
    has_commas = table["tied"].str.contains(",", literal=True).any()
    table = table.with_columns(is_list=_is_list(pl.col("tied")) if has_commas else False)
    tied, commas = pl.col("tied"), pl.col("tied").str.count_matches(",", literal=True)
    is_tied = tied.str.contains("\t", literal=True)
    in_pairs = ~is_tied & (commas > 1) & (commas % 2 == 1) & ~text.str.contains(GROUP)
    if table["is_loose"].any() and _commas_part_names(column, table["is_list"].any()):
        is_list = is_loose & ((commas > 1) | is_tied | tied.str.contains(f"^{_WORDS},"))
    else:
        is_list = is_loose & ~in_pairs & ((commas > 1) | is_tied)
    # Between semicolons, "Varn O., Tilda K." is one person, with a second surname cut to its initial.
    is_one = text.str.contains(_NUMERAL) | (~is_loose & text.str.contains(r"^[^,]+,[^,]+\.$"))
    parted = (
        pl.when(is_one)
        .then(text)
        .when(pl.col("is_list") | is_list)
        .then(tied.str.replace_many([",", "\t"], [";", ", "]))
        .when(in_pairs)
        .then(text.str.replace_all("([^,]+,[^,]+),", "$1;"))
        .otherwise(text)
    )
    table = table.select("cell", text=parted).group_by("cell", maintain_order=True).agg("text")
    return table["text"].list.join(";")


def _is_list(tied: pl.Expr) -> pl.Expr:
    """Whether the commas can only part names, whatever the other cells look like."""
    word = r"[^,\t]*[a-zа-яα-ω][^,\t]*"
    with_initials = (
        r"\t.*,.*\t",  # Varn, T., Olm, P.
        rf"^{word} (?:{_INITIALS}), ?{word} (?:{_INITIALS})(?:,|$)",  # Varn T, Olm P
        r"^[^,\t]+ \p{Lu}\.(?:-?\p{L}\.)*, [^,\t]+ \p{Lu}\.",  # VARN T., OLM P.
        rf"^(?:{_INITIALS}) {word}, (?:{_INITIALS}) {word}(?:,|$)",  # T Varn, P Olm
    )
    in_full = tied.str.contains(rf"^(?:{_WORDS}, ){{2,}}{_WORDS}$") & ~tied.str.contains(GROUP)
    return tied.str.contains("|".join(with_initials)) | in_full


def _commas_part_names(column: pl.Series, has_lists: bool) -> bool:
    """Whether "Ann Alpha, Cy Beta" is two people in this column, and not a double surname with two given names."""
    texts = column.filter(column.str.contains(",", literal=True))
    alike = (texts.str.contains(rf"^{_WORDS}, {_WORDS}(?:,|$)") & ~texts.str.contains(f"^{PARTICLE}")).sum()
    return alike > len(texts) / 2 and (has_lists or alike > 2)


def unglued(text: pl.Expr) -> pl.Expr:
    """Springer leaves out the separator, as in "Ann AlphaCy McBeta"."""
    prefix = r"( Ma?c)(\p{Lu})|( (?:D[aeiu]|L[aeo]|V[ao]n|[AE]l|Fitz))(\p{Lu}\p{Ll}+(?:\p{Lu}|$))"
    marked = text.str.replace_all(prefix, "${1}${3}\t${2}${4}").str.replace_all(
        r"( \S*?(?:\t\S*?)?\p{Ll})(\p{Lu})", "$1;$2"
    )
    return pl.when(text.str.contains("[,;]")).then(text).otherwise(marked.str.replace_all("\t", ""))


def split_names(authors: pl.DataFrame, surname_first: bool = False) -> pl.DataFrame:
    """Fill `surname` and `given` from "Surname, Given", and where the surname comes first from "Surname AB"."""
    name = values.one_line(pl.col("name")).str.replace(r",? (?:Jr|Sr|2nd|3rd)\.?(,|$)|, (?:II|III)\.?(,)", "${1}${2}")
    has_comma = pl.col("name").str.contains(f"^[^,]+,[^,]*[{values.LETTERS}]")
    if not surname_first:
        has_comma &= ~pl.col("name").str.contains(r"^[^,]+ [^,]+, (?:Ph\.?D|M\.?D|II|III|IV)\b")
    authors = authors.with_columns(name=name)
    if authors["name"].str.contains(", [IV]\\.?,").any():
        authors = authors.with_columns(pl.col("name").str.replace(_NUMERAL, "$1, $3 $2"))
    names = authors.select("name", has_comma=has_comma, parts=pl.when(has_comma).then("name").str.splitn(",", 3))
    parts = [names["parts"]]
    if surname_first and not names["has_comma"].all():
        bare = names.select(pl.when(~pl.col("has_comma")).then("name")).to_series()
        parts.append(bare.str.extract_groups(rf"^(.*?\p{{Ll}}.*?|\S+) ({_INITIALS})$"))
    surname, given = (values.present(pl.coalesce(part.struct[at] for part in parts)) for at in (0, 1))
    split = authors.with_columns(surname=surname, given=given)
    return split.with_columns(name=pl.when(pl.col("surname").is_null()).then(pl.col("name").str.strip_chars_end(", ")))


def groups(table: pl.DataFrame, names: pl.Expr) -> pl.DataFrame:
    return listed(table, names).with_columns(is_group=True)


def by_record(*parts: pl.DataFrame) -> pl.DataFrame:
    return pl.concat(parts, how="diagonal").sort("record", maintain_order=True)
