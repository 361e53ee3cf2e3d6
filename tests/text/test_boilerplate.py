import re

import polars as pl
import pytest

from jatlas.layers.embeddings.embedding import text_to_embed
from jatlas.layers.text.terms import count_known, count_terms
from jatlas.readers import read
from jatlas.text.boilerplate import bare_abstract

FINDING = "Moss grows on the north side."


def words(text):
    return re.findall(r"\w+", text)


def bare(text):
    return pl.select(bare_abstract(pl.lit(text))).item()


@pytest.mark.parametrize(
    "line",
    [
        "© 2021 Elsevier B.V. All rights reserved.",
        "(C) 2019 The Authors. Published by Elsevier Masson SAS. Tous droits reserves.",
        "Copyright (c) 2005 John Wiley & Sons, Ltd.",
        "Crown Copyright 2000 The Nautical Archaeology Society",
        "© 2021, The Author(s), under exclusive licence to Springer-Verlag GmbH Germany, part of Springer Nature.",
        "© 2020 The Authors. This is an open access article under the CC BY license (http://example.org/by/4.0/).",
        "(PsycInfo Database Record (c) 2021 APA, all rights reserved).",
        "This article is protected by copyright. All rights reserved.",
        "(ABSTRACT TRUNCATED AT 250 WORDS)",
        "[No abstract available]",
        "TRIAL REGISTRATION: ClinicalTrials.gov Identifier: NCT01234567.",
        "This trial is registered with ISRCTN, number 12345678.",
        "LEVEL OF EVIDENCE: Level III, retrospective comparative study.",
        "LEVEL OF EVIDENCE: 4 Laryngoscope, 131:E1-E9, 2021.",
        "Supplementary Information: The online version contains supplementary material available at 10.1007/s1-2.",
        "SUPPLEMENTARY INFORMATION: Supplementary data are available at Bioinformatics online.",
        "Communicated by Tilda H. Varn.",
        "https://example.org/moss",
        "Laryngoscope, 131:1020-1025, 2021.",
        "J Orthop Sports Phys Ther 2021;51(6):269-280. Epub 19 Apr 2021. doi:10.2519/jospt.2021.1",
        "Am J Ophthalmol 2021;221:•••-•••. © 2021 Elsevier Inc. All rights reserved.",
    ],
)
def test_boilerplate_leaves_no_word(line):
    assert words(bare(f"{FINDING} {line}")) == words(FINDING)


@pytest.mark.parametrize(
    "text",
    [
        "Copyright law protects authors. The Copyright Act of 1976 reserved all rights to publishers such as Elsevier.",
        "We ask whether software is protected by copyright, and who uses a Creative Commons licence.",
        "Trial registration reduces bias, but the level of evidence was low in papers published by societies.",
        "The supplementary motor area was scanned in Paris, France, 2019.",
        "We measured (a) height, (b) weight and (c) Vitamin D.",
    ],
)
def test_a_text_about_these_things_keeps_its_words(text):
    assert bare(text) == text


def test_a_notice_before_the_abstract_does_not_take_it_along():
    assert bare(f"© 2016 Elsevier B.V. {FINDING}").endswith("grows on the north side.")


def test_terms_manuscripts_and_embeddings_all_go_without():
    texts = pl.DataFrame({"title": ["[Moss (author's transl)]"], "abstract": ["Ferns. © 2021 Elsevier Ltd."]})
    assert count_terms(texts).vocabulary["term"].to_list() == ["fern", "moss"]
    assert count_known(texts, count_terms(pl.DataFrame({"title": ["Elsevier"]})).vocabulary).nnz == 0
    assert words(text_to_embed(texts).item()) == ["Moss", "Ferns"]


def test_real_abstracts_lose_their_publishers_and_little_else(data):
    abstracts = read(data / "exports" / "scopus" / "layout-2023.csv.gz")[0].articles["abstract"].drop_nulls()
    left = pl.select(bare_abstract(pl.lit(abstracts))).to_series()
    assert abstracts.str.contains("©").sum() > 100
    assert not left.str.contains("©|Elsevier|rights reserved").any()
    assert left.str.len_chars().sum() > 0.93 * abstracts.str.len_chars().sum()
