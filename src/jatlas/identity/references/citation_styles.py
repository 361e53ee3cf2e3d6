"""Find the name of the cited source in a reference, whatever its style.

Every style puts the source just before the numbers (volume, pages, often the year), so a reference is read from its
end. No pattern here captures a group, which lets all of them run as finite automata.

The line above a pattern is an example, in which «this» is what the pattern finds first. The tests run these examples.
"""

from collections.abc import Mapping

import polars as pl

from jatlas.identity.journals.conferences import MEETING_WORD, conference_titles, is_conference
from jatlas.identity.journals.imprints import CITY, COUNTRY, MONTH, PUBLISHER, STATE

_YEAR = r"(?:1[6-9]|20)[0-9]{2}"
_EDGE = r"(?-u:\b)"
_GAP = r"[\s.,;:()\[\]/+#_\-‐‑–—−]"
_GAP_BEFORE_NUMBERS = _GAP.replace(")", "")  # A closing bracket still belongs to the name.

# Two databases have rigid forms, which hold the name and nothing else in a known place.
# «Nat Genet. 2004 May;36(5):431-2»
_NLM = rf"^[^.,;]+\. {_YEAR}(?: [^;.]*)?;[^.]*(?:\.e[0-9]+)?$"
# «Varn T, 2004, NAT GENET, V36, P431»
_WEB_OF_SCIENCE = rf"^[^,]*, {_YEAR}, [^,]+(?:, (?:[VP]|p[A-Z]|DOI |ARTN |UNSP |PII ).*)?$"
# Varn T, 2004, NAT GENET«, V3»6, P431
_VOLUME_OR_DOI = ", (?:V[0-9IVXL]|DOI )"

# Past an identifier, an address, or a volume with its page, nothing is of use.
_DOI = "doi(?: ?[:.]| 10| http| org)"  # "Doi S." is an author.
# Nature. «doi:»10.1038/x
_ADDRESS = rf"{_EDGE}(?i-u:https?:|www\.|{_DOI}|epub |pmid|pubmed|available (?:from|at|online)|retrieved from)"
# Nature, «10.1038/»x
_BARE_DOI = rf"{_EDGE}10\.[0-9]{{4,5}}/"
# Nature«, , »London
_EMPTY_FIELD = ", , "
# Nature«, pp. 4»31-432
_PAGES = r", (?:pp?\. ?|pages )(?:[A-Za-z]{0,3}[0-9]|[ivxlcIVXLC]+[-–,.])"
_ISSUE = r"(?:[A-Z0-9][A-Z0-9 ./-]{0,15}|(?i-u:suppl|part|spec|issue)[^,]{0,16})"
# Nature«, 4, JUL, (2017)»
_VOLUME_AND_ISSUE = rf", [0-9]+(?: \([^()]+\), pp?\. |, {_ISSUE}, (?:pp?\. |\({_YEAR}\)$))"
# IEEE Trans. Magn.«, MAG-24, (1988)»
_CODED_VOLUME = (
    r", (?:[A-Z]{1,4}[-‐][0-9]+|[A-Z]?[0-9]+[- ]?[A-Z]|(?:Part|Pt\.) [0-9], [0-9]+)(?: \([0-9A-Z -]+\)|, [0-9]+)?"
    rf", (?:pp?\. |\({_YEAR}\))"
)
# Nature «[Internet»]
_REMARK = r"\[(?:[Ii]nternet|Online|[Aa]ccessed|cited|Cross[Rr]ef|Google)|, Version [0-9]|[.,] (?:Last a|A)ccessed"
# Nature« 36(5): 4»31
_VOLUME_AND_PAGE = r"[ .;,][0-9]+ ?(?:\([^()]{1,20}\) ?[:,]|:) ?[A-Za-z]{0,4}[0-9]"
# Nature« 36, 431-432 (»2004)
_VOLUME_AND_RANGE = r" [0-9]+, [A-Za-z]?[0-9]+[-–−][0-9]+(?:[.,;]| \()"
# Nature. «2004 May 3;3»6
_DATE_AND_VOLUME = rf"{_YEAR}(?: [A-Z][a-z]{{2}}[^;.]{{0,12}})?; ?[0-9]"
_ANY_VOLUME = "|".join([_VOLUME_AND_ISSUE, _CODED_VOLUME, _VOLUME_AND_PAGE, _VOLUME_AND_RANGE, _DATE_AND_VOLUME])
_AFTERWORD = "|".join([_ADDRESS, _BARE_DOI, _EMPTY_FIELD, _PAGES, _REMARK, _ANY_VOLUME])

# Nature, «vol. 36», no. 5
_FIRST_NUMBER = r"(?:(?i-u:vol|volume|pp?|no)\.? ?)?[A-Za-z]?[0-9]+[A-Za-z]?"
# («Spring»)
_AMONG_NUMBERS = (
    r"[A-Za-z]{0,8}[0-9][0-9A-Za-z]*"
    r"|(?i-u:vol|volume|no|issue|pp?|pages?|suppl?|supplement|pt|part|art|article|id|in press|online|ahead of print)"
    rf"|{MONTH}|Spring|Summer|Fall|Autumn|Winter"
)
# Nature«, vol. 36, no. 5 (May 2004).»
_NUMBERS = rf"(?:{_GAP_BEFORE_NUMBERS}+{_FIRST_NUMBER}(?:{_GAP}+(?:{_AMONG_NUMBERS}))*{_GAP}*|{_GAP_BEFORE_NUMBERS}*)$"
# What follows the name of a periodical: two numbers, a year after a full stop, a DOI, or a small number.
# (200«4) 3»6
_OF_AN_ARTICLE = rf"[0-9]{_GAP}+[A-Za-z. ]*[0-9]|^[.\s]+{_YEAR}|{_EDGE}10\.[0-9]{{4}}|^[., ]+[0-9]{{1,3}}{_EDGE}"
# Years, pages and addresses follow a city or a publisher too. A volume does not.
# «, 2004 May;36(»5):431
_VOLUME = (
    rf"^{_GAP}*(?:{_YEAR}[a-z]?(?: [A-Z][a-z]{{2}}[^;.]{{0,12}})?{_GAP}+)?(?:(?i-u:vol|volume|no|part|pt)\.? ?)?"
    r"(?:[A-Z]{1,4}[-‐]?)?(?:(?:[0-9]{1,3}|(?:1[0-5]|2[1-9]|[3-9][0-9])[0-9]{2})(?:$|[^0-9‐‑–—−-]|-[A-Z])"
    r"|[0-9][0-9–-]{2,8} ?[:,(] ?(?:pp?\. ?|\()?[A-Za-z]?[0-9])"
)

_LETTER = r'[^\s.,;?!"“”()]'
_CAPITAL = r'[^\s.,;:?!"“”()a-z]'
# The start of the text, the end of a sentence or a quoted title, or a year in brackets.
_BEFORE_NAME = rf"""(?:^|[.?!,;]['’"”]? |[.?]|["”] ?|{_YEAR}[a-z]?\)[.:,]? )"""
# Up to four words before a full stop may belong to the name.
# «Nat. »Rev. Cancer
_SHORT_RUN = rf"(?:{_CAPITAL}{_LETTER}*(?: {_LETTER}+){{0,3}}\.:? ?)"
# «Cancer (Basel)»
_LAST_RUN = rf'(?:{_CAPITAL}|[a-z]+[A-Z]|npj |elife)(?:[^.,;?!"“”()]|, [a-z&])*(?:\.? ?\([^()]*\)?)?$'
# How mosses grow in the shade«. Nat. Rev. Cancer»
_PHRASE = f"{_BEFORE_NAME}{_SHORT_RUN}*{_LAST_RUN}"

# In these forms all of the phrase is the name, whatever its commas and full stops.
# «Varn, T., Mosses (2004) N»ature
_SCOPUS_UNTIL_2022 = rf"^[^,]+, [A-Z][^, ]*\., (?:.*[^.] )?\({_YEAR}\) [^a-z]"
# Varn T., Mosses, Nature, 36«, (2004)»
_SCOPUS = rf", \({_YEAR}\)$"
_CAPITALISED = r"(?:[A-Z][^\s.,;:]*|of|on|in|the|for)"
# Mosses«, Journal of Moss, Lichen and Fern Studies»
_LIST_IN_TITLE = (
    rf"(?:^|[.,?”\"] )(?:[A-Z][A-Za-z]+ ){{0,2}}(?:Journal|Annals|Archives|Bulletin|Transactions|Reviews?) (?:of|on|in)"
    rf"(?:,? {_CAPITALISED})+, (?:{_CAPITALISED} )*(?:and|&)(?: {_CAPITALISED})+$"
)
# T. Varn«, Angew. Chem., Int. Ed»
_SECTION = r"(?:^|[,”\"] )(?:J\. |IEEE |[A-Z][a-z]+\. )(?:[A-Z][A-Za-z/]+\. ?)+[A-Z]?(?:, ?[A-Z][A-Za-z. ]{1,20}){1,2}$"

# A conference is not read from the end, where its place, dates and publisher are.
# Mosses. In «Proc. 3rd Wet Walls Conf»., Ghent
_ANNOUNCED = (
    rf"{_EDGE}(?:Proc(?:eedings)?{_EDGE}|[0-9]+(?:st|nd|rd|th) )[^;:\"“”]{{0,90}}?{_EDGE}(?i-u:{MEETING_WORD}){_EDGE}"
)
# Mosses, «IEEE Int. Conf». Wet Walls
_UNANNOUNCED = (
    rf"{_EDGE}(?:(?:[A-Z][A-Za-z/-]+|{_YEAR}|Int\.|Intl\.|Annu?\.|Eur\.) (?:and |& )?)*"
    rf"(?:(?:[A-Z][a-z]{{1,5}}\. )*(?:Conf|Symp)|{MEETING_WORD}){_EDGE}"
)
# Mosses. In «Proceedings of CHI '15»
_BY_ACRONYM = (
    rf"{_EDGE}Proc(?:eedings|\.)? (?:of )?(?:the )?[A-Z][a-z]*[A-Z][A-Za-z-]* ?(?:{_YEAR}|['’][0-9]{{2}}){_EDGE}"
)
# Conference on Wet Walls«. Harbour, 2004»
_NEXT_SENTENCE = r"(?s)\. .*"
# «New York, NY»
NO_NAME = (
    rf"^(?:(?i-u:{MONTH}|{COUNTRY}|{STATE}|{CITY}|{PUBLISHER}|Spring|Summer|Fall|Autumn|Winter|Version|Part|Chapter|ISBN"
    r"|Published|Accessed|Available|Retrieved|Abstract|Suppl|Vol|URL|See|(?:US )?Patent|[0-9]+)(?:$|[\s.,;:/()–-]+))+$"
    rf"|^(?:{CITY}|{STATE}|{COUNTRY}|{PUBLISHER}): |: [^:]*(?:Press|Publishers|Publishing)$"
    r"|\((?i:eds?|editors?)\.?\)?$|^(?i:edited by|eds?\.|editors?$)"
)

# «2004). In: »Nature
_PUNCTUATION = rf"""^(?:{_YEAR}[a-z]?\))?[\s.?!,;:'’"”]*(?:In:? )?"""
# A sentence that ends like one of these two is the end of a title or an author, and no abbreviation.
# Mosses« in shade». Nature
_SENTENCE = r"[ :][a-z][^.]*"
# Bryo«logy». Nature
_NO_ABBREVIATION = (
    r"[A-Za-z][a-z]{2}(?:e|y|a|ion|ing|[eit]s|cs)|[0-9\]]|[a-z] [A-IK-Z]|[a-z] [A-Z]{2,}|^Et al|The [^.]*"
)
# Nature «Reviews. Cancer»
_SECTION_FOLLOWS = r"(?i-u:journal of|reviews)[^.]*\.[^.]*$"
# A lone "J." stands for "Journal".
# «T. A. »J. Bot
_INITIALS = r"^(?:[A-IK-Z]\.[ -]?|J\.[ -]?[A-Z]\.[ -]?)+"


def cited_phrases(texts: pl.Series, commas: Mapping[str, str]) -> pl.DataFrame:
    """For each reference: phrase, form, numbered and volume. commas is from `names_with_commas`.

    The phrase ends with the source's name. In the forms "nlm", "field" and "conference" it is the name, in "whole" it
    very likely is, and in "prose" it may begin earlier. numbered says that numbers or a DOI follow, as for an article,
    and volume, in prose, that they are more than a year and pages.
    """
    text, table = pl.col("text"), texts.alias("text").to_frame().with_row_index()
    form = pl.when(text.str.contains(_NLM)).then(pl.lit("nlm")).when(text.str.contains(_WEB_OF_SCIENCE))
    table = table.with_columns(form=form.then(pl.lit("field")))
    nlm, field = (pl.when(pl.col("form") == name).then(text) for name in ("nlm", "field"))
    name = pl.coalesce(nlm.str.splitn(". ", 2).struct[0], field.str.split_exact(", ", 2).struct[2])
    rigid = table.drop_nulls("form").select("index", phrase=name, form="form", numbered=~is_book(field), volume=True)
    if len(rigid) == len(table):  # Spares compiling the patterns.
        return rigid.drop("index")
    prose = _with_conferences(_read_prose(table.filter(pl.col("form").is_null()), commas))
    return pl.concat([rigid, prose.select(rigid.columns)]).sort("index").drop("index")


def is_book(text: pl.Expr) -> pl.Expr:
    """Whether a reference in Web of Science's form lacks a volume and a DOI. Its journal field holds books too."""
    return pl.when(~text.str.contains(_VOLUME_OR_DOI)).then(text).str.contains(_WEB_OF_SCIENCE).fill_null(False)


def _read_prose(table: pl.DataFrame, commas: Mapping[str, str]) -> pl.DataFrame:
    text, head, tail, whole = pl.col("text"), pl.col("head"), pl.col("tail"), pl.col("whole")
    if commas:
        table = table.with_columns(text.str.replace_many(commas, ascii_case_insensitive=True, leftmost=True))
    before_afterword = text.str.head(text.str.find(_AFTERWORD).fill_null(text.str.len_chars()))
    table = table.with_columns(head=before_afterword.str.replace(_NUMBERS, ""))
    table = table.with_columns(is_old_scopus=head.str.contains(_SCOPUS_UNTIL_2022))
    # Polars replaces under a null too, so the other rows are emptied.
    after_year = pl.when("is_old_scopus").then(head).otherwise(pl.lit("")).str.replace(rf"^.*\({_YEAR}\) ", "")
    table = table.with_columns(
        tail=text.str.strip_prefix(head),
        whole=pl.coalesce(
            pl.when("is_old_scopus").then(after_year), head.str.extract(f"{_LIST_IN_TITLE}|{_SECTION}", 0)
        ),
    )
    last_field = (
        pl.when(whole.is_null(), text.str.contains(_SCOPUS)).then(head).str.extract(r", (?:[^,]|, [a-z&])+$", 0)
    )
    table = table.with_columns(whole=pl.coalesce(whole, last_field))
    return table.with_columns(
        phrase=pl.coalesce(whole, pl.when(whole.is_null()).then(head).str.extract(_PHRASE, 0)),
        form=pl.when(whole.is_null()).then(pl.lit("prose")).otherwise(pl.lit("whole")),
        numbered=tail.str.contains(_OF_AN_ARTICLE).fill_null(True),
        volume=tail.str.contains(f"{_VOLUME}|{_BARE_DOI}").fill_null(True),
    )


def _with_conferences(prose: pl.DataFrame) -> pl.DataFrame:
    """Take the conference that a reference names, unless it is only the subject of an article in a periodical."""
    text, tail, found = pl.col("text"), pl.col("tail"), pl.col("found")
    table = prose.filter(text.str.contains(f"{MEETING_WORD}|Proc|(?:th|nal|ual) (?:conf|symp|work)"))
    if table.is_empty():
        return prose
    last = pl.col("phrase").str.replace(_PUNCTUATION, "")
    is_introduced = text.str.contains(r"[ ,.][Ii]n:? |Proceedings of")
    has_volume = pl.when(is_introduced).then(tail.str.contains(_VOLUME)).otherwise("volume")
    is_article = has_volume & ~last.str.contains(NO_NAME)
    is_cut = is_conference(last) & ~(tail.str.contains(_VOLUME) & pl.col("numbered")) | last.str.contains("Proc.*[0-9]")
    table = table.filter(~is_article.fill_null(False) | is_cut)
    # Scopus says where the source begins.
    start = pl.when("is_old_scopus").then(pl.col("whole") + tail).otherwise(text)
    table = table.select("index", text=start).with_columns(
        found=pl.coalesce(text.str.extract(form, 0) for form in (_ANNOUNCED, _UNANNOUNCED, _BY_ACRONYM))
    )
    rest = text.str.slice(text.str.split(found).list.first().str.len_chars() + found.str.len_chars())
    # After "Conf." the words have full stops of their own.
    is_abbreviated = found.str.contains("(?:Conf|Symp)$|Proc\\.") & ~rest.str.contains(r"^\.? on [^.]{14}")
    sentence = rest.str.replace(r"^\. on ", " on ").str.replace(_NEXT_SENTENCE, "")
    rest = pl.when(found.str.contains("[0-9]$")).then(pl.lit("")).when(is_abbreviated).then(rest).otherwise(sentence)
    table = table.drop_nulls().select("index", phrase=found.str.replace("^In ", "") + rest)
    table = table.filter(is_conference(pl.col("phrase").str.replace("[,(].*", "")))
    table = table.with_columns(conference_titles(table["phrase"]), form=pl.lit("conference"), numbered=True)
    return prose.update(table.drop_nulls(), on="index")


def readings(phrases: pl.Series) -> list[pl.Series]:
    """What the name in each phrase of prose may be, the longest reading first."""
    found = [phrases.str.replace(_PUNCTUATION, "").str.replace(r"\.? ?\([^)]*$", "")]
    is_one_name = found[0].str.contains(_SECTION_FOLLOWS)
    for ending in _SENTENCE, _NO_ABBREVIATION:
        found.append(found[0].zip_with(is_one_name, found[-1].str.replace(rf"^.*(?:{ending})\. ?", "")))
    without_section = (
        found[0].str.replace(r"( [A-Z]), .*|\., [A-Z]{2,4}$", "$1").str.replace(r"^[A-Za-z]+, IEEE", "IEEE")
    )
    return [*found, found[-1].str.replace(_INITIALS, ""), without_section]


def names_with_commas(titles: pl.Series) -> dict[str, str]:
    """The beginnings of titles in which a comma would be taken for the end of a field, each without its commas."""
    starts = titles.str.replace(r"(?i)^the | (:|=|\().*", "").str.extract(r"(?i)^([^(]*, (?:[^a&]|a[^n]|an[^d])\w*)")
    return {start: start.replace(",", "") for start in starts.drop_nulls().unique().sort(descending=True)}
