"""Cited sources that are no journals of the corpus. Only their names tell which of them are one.

The line above a pattern is an example, in which «this» is what the pattern finds first. The tests run these examples.
"""

import polars as pl

from jatlas.identity.journals.abbreviations import ABBREVIATED, WOS_WIDTH, abbreviated_pairs
from jatlas.identity.journals.conferences import conference_names
from jatlas.identity.journals.directory import DISPENSABLE_PLACE
from jatlas.identity.linking import lookup
from jatlas.identity.references.citation_styles import NO_NAME
from jatlas.identity.spelling import fold, is_mixed_case, title_key

DOMINANT_SHARE = 0.9
"""An abbreviation that fits several titles joins the one with this share of their citations."""
MANY_TITLES = 5
"""A clipped name with which so many cited titles begin stands for none of them."""

# «Ph.D. Thesis»
_UNPUBLISHED = (
    r"(?i)^\W*(no title captured|thesis(\W.*)?|(.*\W)?(diss(ertation)?|thesis|unpub)|unpub.*|in press"
    r"|(pers\S* |\w[ -])?comm(unication)?|ibid|et al|\w?)\W*$"
)
# «Bulletin»
_GENERIC = (
    r"(?i)^(the )?(bulletin|journal|proceedings|proc|report|ann(ual)? report|working paper|technical report"
    r"|monograph|review|ser(ies|\.) \w)\.?$"
)
# «Handbook» of Mosses
_NO_PERIODICAL = (
    r"(?i)\b(handbook|hdb|encyclop\w+|ency|user'?s guide|(working|discussion) papers?|preprint|arxiv|dataverse)\b"
    r"|^[^(]*\)"
)
# «moss.example.org»
_WEB_HOST = r"https?:|www\.|^[a-z0-9.-]+\.(com|org|net|edu|gov)(\.[a-z]{2})?$"
# Journal of Moss «…»
_CUT_OFF = r"^…|…$|\.\.\.$| (and|of|on|the|to|for|&)$"
# «ARCHAEOLOGICAL SURVE»
_TWO_CLIPPED_WORDS = r"^[A-Z]+ [A-Z]+$"


def names_a_source(phrases: pl.DataFrame) -> pl.Expr:
    """Whether an unknown name is a source's. Without a volume, what ends a line of prose is mostly a publisher."""
    name, form, numbered = pl.col("name"), pl.col("form"), pl.col("numbered")
    is_prose = form.is_in(["prose", "whole"])
    is_placed = ~is_prose | (numbered & (pl.col("volume") | (form == "whole")))
    is_imprint = pl.when(is_prose | ~numbered).then(name).str.contains(NO_NAME).fill_null(False)
    # Web of Science has room for two long words, with which many titles may begin.
    long = phrases["key"].filter(phrases["key"].str.len_bytes() >= WOS_WIDTH - 1)
    starts = long.unique().str.head(WOS_WIDTH - 1).value_counts().filter(pl.col("count") >= MANY_TITLES)["key"]
    is_clipped = pl.col("key").is_in(starts.implode()) & name.str.contains(_TWO_CLIPPED_WORDS)
    is_none = name.str.contains("|".join(f"(?:{kind})" for kind in (_UNPUBLISHED, _GENERIC, _WEB_HOST, _CUT_OFF)))
    return pl.col("final") | (is_placed & ~(is_imprint | is_clipped | is_none))


def are_periodicals(phrases: pl.DataFrame, names: pl.Series) -> pl.Series:
    """For each source, in order: whether most references give it a volume or a DOI, which a book seldom has."""
    count = pl.col("count")
    sources = phrases.group_by("source_id").agg(numbered=2 * count.filter("numbered").sum() > count.sum())
    is_periodical = sources.sort("source_id")["numbered"].alias("is_periodical")
    numbered = names.filter(is_periodical)
    is_other = numbered.str.contains(_NO_PERIODICAL) | numbered.str.contains(NO_NAME)
    return is_periodical.scatter(is_periodical.arg_true(), ~is_other)


def number_sources(names: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """From name, key, form, citations, candidates and final: each key's number, and the sources in that order."""
    # A name has no candidates where the thesaurus gave it, and may have some where it was cited so.
    summary = pl.col("citations").sum(), pl.col("candidates").first(ignore_nulls=True), pl.col("final", "nlm").any()
    spellings = names.with_columns(nlm=pl.col("form") == "nlm").group_by("name").agg(pl.col("key").first(), *summary)
    keys = _one_for_each(spellings, "key", is_mixed_case(pl.col("name")), pl.col("name").first(), *summary)

    free = keys.filter(pl.col("candidates").is_null())
    joined = pl.concat([_abbreviations(free), _editions(free), _placed(free), _with_lost_letter(spellings, free)])
    joined = joined.unique("key", keep="first")
    joined = joined.join(keys.filter("final"), on="key", how="anti")
    keys = keys.with_columns(source=pl.col("key"))
    for _ in range(2):  # An edition may join an abbreviation, and that its title.
        keys = keys.with_columns(pl.col("source").replace(joined["key"], joined["to"]))
    # A source goes by its full title, or else by the abbreviation that is cited most.
    is_title = (pl.col("key") == pl.col("source")) & ~pl.col("name").str.contains(ABBREVIATED)
    sources = _one_for_each(keys, "source", is_title, pl.col("name", "candidates").first())
    sources = sources.sort(pl.struct("name"))  # Twice as quick as by the bare column.
    numbers = keys.join(sources.select("source").with_row_index("number"), on="source")
    return numbers.select("key", "number"), sources.select("name", "candidates")


def _abbreviations(keys: pl.DataFrame) -> pl.DataFrame:
    """key, to: an abbreviation joins the title that it fits. A name cited once is too often a slip to be that title."""
    common = keys.filter(pl.col("citations") > 1)
    pairs = _among_themselves(common["name"])
    # NLM gives each of its journals one abbreviation.
    pairs = pairs.with_columns(short=lookup(common["name"], "title").str.contains(ABBREVIATED))
    pairs = pairs.filter(~(pl.col("short") & lookup(common["nlm"], "name") & lookup(common["nlm"], "title")))
    pairs = pairs.filter(~pl.col("title").is_in(pairs["name"].implode()))
    pairs = pairs.filter(~pl.col("short") | pl.col("short").all().over("name"))
    uses = lookup(common["citations"], "title")
    pairs = pairs.with_columns(uses=uses).filter(pl.col("uses") >= DOMINANT_SHARE * pl.col("uses").sum().over("name"))
    return pairs.select(key=lookup(common["key"], "name"), to=lookup(common["key"], "title"))


def _editions(keys: pl.DataFrame) -> pl.DataFrame:
    """key, to: the spellings of a conference, abbreviated or not, join its most cited full one."""
    found = conference_names(keys["name"])
    found = found.hstack(keys.select("key", "citations")[found["row"]])
    leading = _one_for_each(found, "words", is_mixed_case(pl.col("name")), pl.col("key").first()).rename({"key": "to"})
    pairs = _among_themselves(leading["words"])
    pairs = pairs.filter(~pl.col("title").is_in(pairs["name"].implode())).filter(pl.col("name").is_unique())
    leading = leading.with_columns(leading["to"].scatter(pairs["name"], leading["to"][pairs["title"]]))
    return found.join(leading, on="words").select("key", "to").filter(pl.col("key") != pl.col("to"))


def _among_themselves(names: pl.Series) -> pl.DataFrame:
    return abbreviated_pairs(names).filter(pl.col("name") != pl.col("title"))


def _placed(keys: pl.DataFrame) -> pl.DataFrame:
    """key, to: "Nature (London)" joins "Nature"."""
    name = pl.col("name")
    placed = keys.filter(~pl.col("nlm"), name.str.contains(DISPENSABLE_PLACE))
    placed = placed.select("key", to=title_key(name.str.replace(DISPENSABLE_PLACE, "")))
    return placed.join(keys, left_on="to", right_on="key", how="semi")


def _with_lost_letter(spellings: pl.DataFrame, keys: pl.DataFrame) -> pl.DataFrame:
    """key, to: "PAL ORIENT" joins "Paléorient". Web of Science may put a space for a letter with an accent."""
    name, gap = pl.col("name"), pl.col("gap")
    gapped = spellings.filter(pl.col("citations") > 1).filter(name.str.contains("^[A-Z]+( [A-Z]+)+$"))
    gapped = gapped.join(keys, on="key", how="semi").select("key", name.str.to_lowercase())
    whole = keys.filter(pl.col("citations") > 1).select(to="key", word=fold(name))
    # Few names have another with the same consonants.
    alike = gapped.join(whole, left_on=_consonants(name), right_on=_consonants(pl.col("word")))
    gapped = alike.filter(pl.col("key") != pl.col("to")).select("key", "name").unique()
    gapped = gapped.with_columns(gap=name.str.find_many([" "])).explode("gap", empty_as_null=False)
    filled = pl.concat(
        gapped.select("key", word=name.str.head(gap) + vowel + name.str.slice(gap + 1)) for vowel in "aeiou"
    )
    return filled.join(whole, on="word").filter(pl.col("key").is_unique()).select("key", "to")


def _consonants(name: pl.Expr) -> pl.Expr:
    return name.str.replace_many([*"aeiou "], [""])


def _one_for_each(names: pl.DataFrame, group: str, is_preferred: pl.Expr, *summary: pl.Expr) -> pl.DataFrame:
    """The summary of each group, in which the preferred names come first, and then the most cited.

    Most groups have one row, which is its own summary.
    """
    is_shared = names[group].hash().is_duplicated()
    ranked = names.filter(is_shared).sort(~is_preferred, -pl.col("citations").cast(pl.Int64), "name")
    merged = ranked.group_by(group).agg(*summary)
    return pl.concat([merged, names.select(merged.columns).filter(~is_shared)], rechunk=True)
