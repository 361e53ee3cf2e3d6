"""Journals for the manuscripts in a text or in files."""

import os
from pathlib import PurePath

import numpy as np
import polars as pl

from jatlas.analysis.atlas_data import AtlasData
from jatlas.analysis.numbering import told_apart
from jatlas.analysis.recommending.suggest import Suggestions, suggest
from jatlas.analysis.recommending.suggest_fit import foreign_languages, judges_abstracts
from jatlas.analysis.recommending.suggest_signals import Manuscripts
from jatlas.analysis.recommending.suggest_ties import cited_sources, published_in
from jatlas.api.journal_choice import Choice
from jatlas.errors import JatlasError
from jatlas.layers.embeddings.embedding import embed, text_to_embed
from jatlas.layers.embeddings.journal_meanings import model_at_hand
from jatlas.layers.layer import LayeredCorpus, Portraits
from jatlas.layers.portraits.likeness import counted, gallery_of
from jatlas.layers.portraits.phrasing import whole_texts
from jatlas.layers.portraits.portraying import portray
from jatlas.layers.text.headings import headings_in
from jatlas.readers import read_all
from jatlas.readers.arguments import Tables
from jatlas.readers.plain_manuscripts import read_manuscript
from jatlas.readers.records import Records
from jatlas.runtime.remembering import remembered
from jatlas.runtime.watch import notify

FEW_TERMS = 3


def suggest_journals(atlas: AtlasData, text: str | None, file: Tables | None, n: int, choice: Choice) -> Suggestions:
    if (text is None) == (file is None):
        raise JatlasError("", "Give either <text>, or a <file> of manuscripts.")
    if not isinstance(text, str | None):
        raise JatlasError("The text must be one string. Give several manuscripts as a file or a table.", "Use <file>.")
    if text and "." in text and os.path.isfile(text):  # noqa: PTH113 (Path.is_file raises on a long text.)
        raise JatlasError(f'The text "{text}" is the name of a file.', "Give it with <file>.")
    layered = atlas.layered
    portraits = layered.portraits or _portrayed(layered)
    if not portraits.uses.nnz:
        raise JatlasError("The mapped journals have no texts to compare with. Build from records with titles.")
    has_text = portraits.journals["terms"].to_numpy() > 0
    if not has_text[choice.offered].any():
        raise JatlasError("No journal that meets the conditions has texts to compare with.", "Loosen <where>.")
    if lacking := atlas.journals["journal"][np.flatnonzero(choice.offered & ~has_text)].to_list():
        finding = "Never suggested, since the atlas has no texts of their own articles: {journals}."
        notify("without_texts", finding, journals=lacking)
    files = [read_manuscript("the text", "1", text or "")] if file is None else read_all(file, "manuscripts")
    manuscripts = _prepared(layered, portraits, files)
    languages = foreign_languages(portraits, manuscripts.texts)
    table = suggest(atlas, portraits, manuscripts, languages.is_not_null().to_numpy(), choice.offered, n)
    if table.is_empty():
        raise JatlasError("No word of the text occurs in the atlas. Give a title and an abstract in its language.")

    ids, titles = manuscripts.texts["id", "title"]
    fits = dict(zip(table["id"], table["fit"], strict=True))
    terms, fit = np.diff(manuscripts.asked.known.indptr), pl.Series("fit", map(fits.get, ids), pl.String)
    about = pl.DataFrame([ids, titles, languages, pl.Series("terms", terms), fit])
    _report(about, portraits)
    journal_ids = table.drop_in_place("journal_id")
    own = [
        cells.gather(journal_ids).alias(f"{cells.name} (listed)" if cells.name in table.columns else cells.name)
        for cells in choice.columns
    ]
    return Suggestions(table.hstack(own), about, [cells.name for cells in own], choice.conditions, len(choice.offered))


def prepare_suggestions(atlas: AtlasData) -> None:
    """Work out all that `suggest_journals` remembers, by answering a manuscript that has every part."""
    layered = atlas.layered
    if layered.corpus.map != "published" or not (portraits := layered.portraits or _portrayed(layered)).uses.nnz:
        return
    gallery_of(layered.corpus, layered.terms, portraits).weigh_articles()
    words = " ".join(layered.terms.vocabulary["word"][np.argsort(-np.diff(portraits.uses.indptr))[:FEW_TERMS]])
    cited = f"1. Moss A. {words}. {layered.corpus.mapped[0]}. 2020;1:1-2."
    files = [read_manuscript("the text", "1", f"{words}\nAuthors: Ann Moss\nReferences\n{cited}")]
    suggest(
        atlas, portraits, _prepared(layered, portraits, files), np.zeros(1, bool), np.ones(len(atlas.journals), bool), 1
    )


def _prepared(layered: LayeredCorpus, portraits: Portraits, files: list[Records]) -> Manuscripts:
    """Without an identifier, a manuscript goes by its number in the file."""
    tables: list[pl.DataFrame] = []
    authors: list[pl.DataFrame] = []
    references: list[pl.DataFrame] = []
    first = 0
    for records in files:
        prefix = f"{PurePath(records.file).name}:" if len(files) > 1 else ""
        number = prefix + (pl.col("record") + 1).cast(pl.String)
        identifier = pl.coalesce("id", pl.col("pmid").cast(pl.String), "doi", number)
        tables.append(records.articles.select(identifier, "title", "abstract", "keywords", "mesh"))
        authors += _of_manuscripts(records.authors, records, first)
        references += _of_manuscripts(records.references, records, first)
        first += len(records.articles)
    texts = _told_apart(pl.concat(tables))
    if not judges_abstracts(portraits):  # Much of what an atlas of titles knows lies in its headings.
        spelled = headings_in(whole_texts(texts), layered.terms.vocabulary)
        texts = texts.with_columns(pl.col("mesh").fill_null([]).list.set_union(spelled))
    model = model_at_hand(layered.meanings) if first else None
    return Manuscripts(
        texts,
        counted(texts, layered.terms.vocabulary, portraits),
        cited_sources(layered.corpus, references, first),
        published_in(layered.corpus, authors, first),
        embed(model, text_to_embed(texts).fill_null("").to_list()) if model else None,
    )


def _of_manuscripts(table: pl.DataFrame, records: Records, first: int) -> list[pl.DataFrame]:
    """The table with the number of each row's manuscript, unless it is empty."""
    if table.is_empty():
        return []
    return [
        table.join(
            records.articles.select("record").with_row_index("manuscript", first), "record", maintain_order="left"
        )
    ]


@remembered
def _portrayed(layered: LayeredCorpus) -> Portraits:
    """An atlas of format 1 has no portraits."""
    return portray(layered.corpus, layered.terms, None)


def _report(about: pl.DataFrame, portraits: Portraits) -> None:
    rows = about["id", "language", "terms", "fit"].rows()
    if unanswered := [name for name, _, _, fit in rows if not fit]:
        notify("unknown_words", "No word of these manuscripts occurs in the atlas: {ids:all}.", ids=unanswered)
    if short := [name for name, _, terms, fit in rows if fit and terms < FEW_TERMS]:
        finding = "The answer rests on under {words} words for manuscript {ids:all}."
        notify("few_words", finding, "Add the abstract.", words=FEW_TERMS, ids=short)
    for foreign in dict.fromkeys(language for _, language, _, _ in rows if language):
        finding = "Manuscript {ids} seems to be in {language}, but the atlas is mostly in {usual}."
        remedy = "Give the title and the abstract in that language."
        ids, usual = [name for name, language, _, _ in rows if language == foreign], portraits.languages["language"][0]
        notify("foreign_language", finding, remedy, ids=ids, language=foreign, usual=usual)
    if misfits := [name for name, language, _, fit in rows if fit == "none" and not language]:
        remedy = "Add the abstract if it is missing, or use an atlas of the manuscript's field."
        notify("no_fit", "No journal of this atlas fits manuscript {ids}.", remedy, ids=misfits)


def _told_apart(manuscripts: pl.DataFrame) -> pl.DataFrame:
    """So that the answers to manuscripts of one id do not mingle."""
    ids = manuscripts["id"]
    if ids.n_unique() == len(ids):
        return manuscripts
    shared = ids.filter(ids.is_duplicated())
    notify("shared_id", 'Manuscripts share an id, such as "{id}", so a number is added to it.', id=shared[0])
    return manuscripts.with_columns(told_apart(ids))
