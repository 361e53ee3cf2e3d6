"""Which name of a record is its journal. A series or a conference is one; a book, a site or a cut title is none."""

import polars as pl

from jatlas.readers.databases.issuers import names_issuer
from jatlas.readers.records import JOURNAL
from jatlas.readers.tables import values

# Types in the words of RIS, BibTeX, EndNote, RefWorks, Zotero, CSL and the databases.
_STANDS_ALONE = (
    r"e?chap|ed?book|thes|rprt|elec|web|blog|encyc|dict|in(?:book|collection|reference)|techreport|online"
    r"|(?:edited |electronic |reference[ -])?book(?:, (?:whole|edited))?|monograph|book-part|chapter"
    r"|[^;]*book,?[ -]?(?:chapters?|section)|(?:phd|masters|dissertation/)?thesis|dissertation"
    r"|web ?page|(?:blog|forum) ?post|post-weblog|reference[ -]?(?:work ?)?entry|entry-[a-z]+"
    r"|encyclopedia(?: ?article)?|dictionary(?: ?entry)?"
)
_CONFERENCE = r"(?i-u)conf|proceedings|cpaper"
_CUT = r"…|^\.\.\.|\.\.\.$"
_DOMAIN = r"(?:[a-z0-9-]+\.)+(?:com|org|net|edu|gov|info|[a-z]{2})"
_SITE = rf"^(?:(?:https?://|www\.)\S+|{_DOMAIN}/\S*)$|^arXiv preprint|^Available at SSRN"
# Of Web of Science, Scopus, Dimensions, Lens and ERIC.
_DATABASE_ID = r"^(?:(?:WOS|ISI|BIOSIS|BCI|KJD|SCIELO|ZOOREC):|2-s2\.0-|pub\.|(?:[0-9]{3}-){4}|EJ[0-9])"
# Ovid and Embase give the whole citation as the source.
_CITATION = r" \([0-9]{4}\)[ .].*Date of Publication.*|\. (?:Vol\.)?[0-9]+ ?[(:].*, (?:[A-Za-z]+ )?[0-9]{4}.*"


def stands_alone(types: pl.Expr) -> pl.Expr:
    """Whether any of these types, parted by semicolons, is that of a book or a site, or of a part of one."""
    is_alone = types.str.to_lowercase().str.contains(rf"(?:^|;)(?:{_STANDS_ALONE})(?:;|$)")
    return (is_alone & ~types.str.contains(_CONFERENCE)).fill_null(False)


def without_citation(source: pl.Expr) -> pl.Expr:
    return source.str.replace(_CITATION, "")


def with_venues(articles: pl.DataFrame) -> pl.DataFrame:
    """Settle the journal columns from `types` and `series`. Where a name is rejected, `rejection` says why."""
    journal, series, rejection = pl.col("journal"), pl.col("series"), pl.col("rejection")
    kinds = pl.col("types").list.join(";")
    typed = (
        articles.lazy()
        .with_columns(
            kinds=kinds,
            # OpenAlex puts books under their publisher's platform.
            is_platform=(pl.col("openalex_id").is_not_null() & journal.str.ends_with(" eBooks")).fill_null(False),
        )
        .with_columns(is_book=stands_alone(pl.col("kinds")))
    )
    has_issn, is_catalogued = values.any_of("issns"), values.any_of("nlm_id", "openalex_id")
    # A journal's "series" is a special issue, and a conference's is its acronym unless an ISSN comes with it.
    in_series = series.is_not_null() & (pl.col("is_book") | (has_issn & pl.col("kinds").str.contains(_CONFERENCE)))
    is_book = pl.col("is_platform") | (pl.col("is_book") & series.is_null() & ~has_issn & ~is_catalogued)
    typed = typed.with_columns(journal=pl.when(in_series).then(series).otherwise(journal), is_book=is_book)
    # Some journals are named like a host. A host has no volumes, and no database indexes it.
    is_serial = values.any_of("volume", "pmid") | pl.col("id").str.contains(_DATABASE_ID).fill_null(False)
    is_unlisted = ~is_catalogued & ~has_issn
    articles = values.collected(typed.with_columns(is_unlisted=is_unlisted, is_bare=is_unlisted & ~is_serial))

    def fits(among: str, test: pl.Expr) -> pl.Expr:
        """Compiling the patterns takes longer than reading a small export, whose journals mostly have an ISSN."""
        names = articles["journal"].filter(articles[among]).unique()
        if names.is_empty():
            return pl.lit(False)
        return pl.col(among) & journal.is_in(names.to_frame().filter(test)["journal"].implode())

    is_host = fits("is_unlisted", journal.str.contains(_SITE)) | fits("is_bare", journal.str.contains(f"^{_DOMAIN}$"))
    judged = articles.lazy().with_columns(
        rejection=pl.when(pl.col("is_book") & journal.is_not_null())
        .then(pl.lit("names no journal, only a book or a site"))
        .when(~is_catalogued & journal.str.contains(_CUT))
        .then(pl.lit("has only a part of its journal's title"))
        .when(is_host)
        .then(pl.lit("names a web host in place of a journal"))
        .when(fits("is_bare", names_issuer(journal)))
        .then(pl.lit("names a university or a publisher in place of a journal"))
    )
    named = pl.when(~pl.col("is_book")).then(pl.col(name for name in JOURNAL if name != "journal"))
    return values.collected(judged.with_columns(pl.when(rejection.is_null()).then(journal), named))
