"""Remove what publishers and databases add to titles and abstracts. It tells who printed a text, not its subject."""

import polars as pl

_EDGE = r"(?-u:\b)"  # The boundary of any script's words would make the search many times slower.
_YEAR = r"(?:19|20)[0-9]{2}"
_SENTENCE = r"(?:[^.:]|\.[a-z0-9]|:[^ ]|: [^A-Za-z])*\.?"
"""To the next full stop or heading."""
_NAME = (
    r"(?:[ ,.]*(?:[A-Z0-9&(][!-~À-ž–]*|(?:of|and|the|by|for|de|et al|on behalf|part|authors?|published"
    rf"|under(?: exclusive)? licen[cs]e(?: to)?){_EDGE})){{0,30}}\.?"
)
"""An owner's name ends at the first ordinary word, since a notice may also stand before the abstract."""
_JOURNAL = r"[.?!] [(\[]?[A-Z][A-Za-z]*(?:[.,]? (?:[A-Z][A-Za-z]*|of|and|&)){0,6}[.,]? "
_PAGES = r"[0-9Xx•Ee(),:;.\]– -]*"

_LICENCES = (
    r"(?:[Aa]ll|AU) [Rr]ights (?:are )?[Rr]eserved(?:, including those for text[^.]*)?",  # Scanners misread "ll".
    r"Tous droits r[ée]serv[ée]s|Todos los derechos reservados|Alle Rechte vorbehalten",
    rf"Cet article est publi. en Open Access{_SENTENCE}",
    r"This (?:article|work) is protected by copyright",
    rf"This is an [Oo]pen[ -][Aa]ccess article{_SENTENCE}",
    r"This (?:article|work|paper) is (?:an open access article )?(?:distributed|licen[cs]ed|published|available) "
    rf"under{_SENTENCE}",
    r"This (?:article )?(?:is a|has been contributed to by) U\.? ?S\.? Government[^.]*",
    rf"(?:No commercial re-use|See rights and permissions|Re-use permitted under|For [Pp]ermissions,){_SENTENCE}",
    r"\(?Psyc(?:INFO|Info) Database Record[^.]*",
)
_OWNERS = (
    rf"(?:(?:Crown )?(?:Copyright|COPYRIGHT):? ?)?(?:[©Ⓒⓒ]|&copy;|\([Cc]\) ?(?:{_YEAR}|The Author)){_NAME}",
    rf"(?:Crown )?(?:Copyright|COPYRIGHT):? (?:\([Cc]\)|{_YEAR}){_NAME}",
    rf"(?:Published|Hosting|Production and hosting) (?:{_YEAR}\.|(?:under licen[cs]e )?by){_NAME}",
    rf"(?:(?:Publi. )?par|Publicado por|{_YEAR}) Elsevier{_NAME}",
    r"\[(?:ABSTRACT FROM [A-Z]+|PUBLICATION ABSTRACT)\]|Copyright of [^.]+ is the property of (?s:.*)",
)
_NOTES = (
    r"\(?ABSTRACT TRUNCATED(?: AT [0-9]+ WORDS)?\)?",
    r"\[?(?:No [Aa]bstract(?: is)? [Aa]vailable|Abstract (?:not |un)available)\]?",
    r"\[(?:GRAPHICS?|(?:Figure|Formula|Image|Table)(?:: see text| not available[^\]]*))\]",
    r"[(\[]Figure presented\.?[)\]]",
    r"(?:Video|VIDEO|Graphical|GRAPHICAL|Graphic) (?:[Aa]bstract|ABSTRACT)[.:]",
    r"Communicated by(?: [A-Z][!-~]*){1,4}",
    rf"This article is part of (?:the|a) (?:[Tt]hemed?|[Ss]pecial|discussion meeting) [Ii]ssue{_SENTENCE}",
    r"(?:ELECTRONIC )?(?:SUPPLEMENTARY|SUPPLEMENTAL|Supplementary|Supplemental) "
    r"(?:INFORMATION|MATERIALS?|[Ii]nformation|[Mm]aterials?|[Dd]ata)"
    rf"(?::| (?:(?:is|are) available|for this article){_SENTENCE}| https?:[!-~]+)",
    rf"The online version (?:of this article )?(?:\([^ ]*\) )?contains supplementary{_SENTENCE}",
    rf"(?:(?:TYPE OF )?STUDY/)?(?:LEVELS? OF EVIDENCE|Levels? of [Ee]vidence)(?: [IV1-5]+)?[:.] ?{_SENTENCE}",
    r"Level of [Ee]vidence,? [IV1-5]+",
    r"This journal requires that authors assign a level of evidence(?s:.*)",
    r"See (?:the )?Instructions for Authors for a complete description of levels of evidence",
)
_TRIALS = (
    r"(?:(?:CLINICAL|TRIALS?|STUDY|SYSTEMATIC|REVIEW|PROSPERO|PROTOCOL) )*REGISTR(?:ATION|Y)(?: NUMBERS?)?: ?"
    + _SENTENCE,
    r"(?:Clinical [Tt]rials?|Trials?|Systematic [Rr]eview|PROSPERO) [Rr]egistration(?: [Nn]umber)?(?::| -) ?"
    + _SENTENCE,
    r"(?:This|The) (?:trial|study|review|protocol) (?:is|was) (?:[a-z]+ly )?registered (?:with|at|in|on) " + _SENTENCE,
    r"(?:Clinical[Tt]rials|clinicaltrials|CLINICALTRIALS)\. ?(?:gov|GOV)(?:,? (?:[Ii]dentifier|IDENTIFIER|number))?",
    r"(?:NCT|ISRCTN|CRD|ChiCTR|ACTRN|DRKS|UMIN|INPLASY) ?[0-9]{6,}|PROSPERO",
)
_ADDRESSES = (
    r"(?:https?://|www\.)[!-~]+",
    r"(?:(?:doi|DOI):? ?)?10\.[0-9]{4,5}/[!-~]+",
    r"Epub [0-9]+ [A-Z][a-z]+ [0-9]+",
)
_OWN_CITATION = rf"{_JOURNAL}(?:{_YEAR}; ?[0-9]+\([0-9]+\): ?[0-9-]+|(?:{_YEAR}|[0-9Xx]+[:,(] ?[0-9XxEe]){_PAGES}$)"
"""Such as "Laryngoscope, 131:E1-E9, 2021". Before the end, only its fullest form counts."""
_IN_TITLES = r"\(author's transl\)?|[(\[][Pp]roceedings[)\]]|\[No title available\]|^\[Not Available\]"


def bare_title(title: pl.Expr) -> pl.Expr:
    return title.str.replace_all(_IN_TITLES, "")


def bare_abstract(abstract: pl.Expr) -> pl.Expr:
    """Without notices of rights, notes of databases, registrations, addresses and the journal's citation of itself.

    Only set phrases go, so that a text about copyright or about the registration of trials keeps its words.
    """
    # The set phrases go first, or their opening words would pass for the end of an owner's name.
    for patterns in (*_LICENCES, *_NOTES, *_TRIALS, *_ADDRESSES), _OWNERS:
        abstract = abstract.str.replace_all("|".join(patterns), " ")
    return abstract.str.replace_all(_OWN_CITATION, ". ").str.strip_chars()
