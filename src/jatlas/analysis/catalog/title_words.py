"""The part of a journal's title that can name a subject."""

import polars as pl

from jatlas.text.words import STOP_WORDS, words_in

_OF_ANY_JOURNAL = """
    acta advances anales annales annali annals annual archiv archives archivio archivos association beitrage bericht
    berichte boletin bollettino bulletin cahiers communications contemporary current das del della der des die digest
    edition electronic forum frontiers fur gazette giornale global international internationale jahrbuch jornal journal
    journals les letters magazine modern monthly national new news newsletter notes official online open organ
    periodical perspectives print proceedings publication quarterly recent review reviews revista revue rivista royal
    series sociedad societe society studies supplement supplementum tijdschrift today topics transactions trends und
    voor weekly world yearbook zeitschrift zhurnal
"""
_PLACES = """
    africa african america american americana arab argentina argentine asia asian australasian australia australian
    austria austrian balkan bangladesh belge belgian belgica belgium brasileira brasileiro brazil brazilian britain
    british bulgarian canada canadian canadienne caribbean chile chilena china chinese colombia colombiana croatian cuba
    cubana czech danish denmark deutsche deutsches dutch egypt egyptian england espanola ethiopian europe european
    finland finnish francais francaise france french german germany ghana greece greek hellenic helvetica hong hungarian
    hungarica hungary india indian indonesia indonesian iran iranian iraqi ireland irish israel italian italiana
    italiano italy japan japanese japonica kenya kingdom kong korea korean latin london malaysia malaysian mexican
    mexicana mexico nederlands nepal netherlands nigeria nigerian nihon nippon nordic norway norwegian pacific pakistan
    peruana philippine poland polish polonica polska polski portugal portuguesa portuguese romanian russia russian saudi
    scandinavian scandinavica schweizerische scotland scottish serbian singapore sinica slovak spain spanish sweden
    swedish swiss switzerland taiwan taiwanese thai thailand turkey turkish ukrainian usa vietnam york zealand zhongguo
    zhonghua
"""
MUTE_WORDS = STOP_WORDS | frozenset((_OF_ANY_JOURNAL + _PLACES).split())


def telling_part(titles: pl.Series) -> pl.Series:
    """Each title without the words for a periodical, a society or a place."""
    words = words_in(pl.lit(titles).str.normalize("NFKD").str.replace_all(r"\p{M}", ""))
    return pl.select(words.list.filter(~pl.element().is_in(MUTE_WORDS)).list.join(" ")).to_series()
