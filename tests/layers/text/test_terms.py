from collections import Counter

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from jatlas.layers.text.terms import count_known, count_terms
from jatlas.readers.reading import read
from jatlas.text import counting
from jatlas.text.boilerplate import bare_abstract, bare_title
from jatlas.text.counting import TEXTS
from tests.layers.text import naive

PIECES = [
    "Cells",
    "cell",
    "the",
    "IL-2",
    "2020",
    "5HT",
    "Zürich",
    "β",
    "(liver),",
    "ﬁsh",
    " ",
    "  ",
    "\n",
    "-",
    "Liver",
]
TEXT = st.none() | st.lists(st.sampled_from(PIECES)).map(" ".join) | st.text("aBé1 .,-'/\t\xa0")
HEADINGS = st.none() | st.lists(st.sampled_from(["Liver", "Liver/surgery", "Liver/enzymology", "cell", "Mice, Nude"]))
ARTICLE = st.fixed_dictionaries(
    {"title": TEXT, "abstract": TEXT, "keywords": st.none() | st.lists(TEXT, max_size=3), "mesh": HEADINGS}
)


def table(*articles):
    return pl.DataFrame(list(articles), schema=TEXTS)


def counters(counts, vocabulary):
    names = vocabulary.select("is_mesh", "term").rows()
    rows = (slice(start, end) for start, end in zip(counts.indptr, counts.indptr[1:], strict=False))
    return [Counter(dict(zip((names[i] for i in counts.indices[row]), counts.data[row], strict=True))) for row in rows]


def counted(*articles):
    found = count_terms(table(*articles))
    return counters(found.counts, found.vocabulary)


def stems_of(text):
    return {term: count for (_, term), count in counted({"abstract": text})[0].items()}


def test_title_words_count_twice_and_keywords_once():
    (found,) = counted({"title": "The liver", "abstract": "Livers of rats.", "keywords": ["rat liver"]})
    assert found == {(False, "liver"): 4, (False, "rat"): 2}


def test_a_word_needs_a_letter():
    assert stems_of("IL-2 in 1,200 5HT2a 0.05") == {"il": 1, "5ht2a": 1}


def test_letters_beyond_ascii_are_letters_however_they_are_encoded():
    assert stems_of("Zürich Zu\u0308rich TNF-α Печень हिन्दी ﬁsh") == {
        "zürich": 2,
        "tnf": 1,
        "α": 1,
        "печень": 1,
        "हिन्दी": 1,
        "fish": 1,
    }


def test_a_heading_counts_once_bare_and_once_with_each_qualifier():
    (found,) = counted({"mesh": ["Liver/surgery", "Liver/enzymology", "Mice, Nude"]})
    assert found == {(True, name): 1 for name in ("Liver", "Liver/surgery", "Liver/enzymology", "Mice, Nude")}


def test_a_stem_is_shown_by_its_commonest_spelling_over_all_slices(monkeypatch):
    monkeypatch.setattr(counting, "ARTICLES_AT_ONCE", 1)
    texts = table({"abstract": "study study study"}, {"abstract": "Studies, studies"}, {"abstract": "studies studies."})
    assert count_terms(texts).vocabulary.rows() == [("studi", "studies", False)]


def test_a_huge_count_does_not_wrap_around():
    assert stems_of("gene " * 65_540) == {"gene": 65_535}


@pytest.mark.parametrize("articles", [[], [{}], [{"title": "the of", "mesh": []}]])
def test_no_words_give_no_columns(articles):
    found = count_terms(table(*articles))
    assert (found.counts.shape, len(found.vocabulary)) == ((len(articles), 0), 0)


@given(st.lists(ARTICLE, max_size=6), st.integers(1, 6))
def test_counts_equal_the_naive_ones_in_slices_of_any_size(articles, size):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(counting, "ARTICLES_AT_ONCE", size)
        found = count_terms(table(*articles))
    assert counters(found.counts, found.vocabulary) == [naive.count(**article) for article in articles]
    assert found.counts.has_canonical_format
    assert found.vocabulary.equals(found.vocabulary.unique(["is_mesh", "term"]).sort("is_mesh", "term"))
    assert found.vocabulary.equals(count_terms(table(*reversed(articles))).vocabulary)


def test_real_counts_equal_the_naive_ones(data):
    for file in data / "exports" / "wos" / "wos_plaintext.txt", *(data / "exports" / "pubmed").glob("*.nbib*"):
        file = next(file.parent.glob(file.name + "*"))
        articles = read(file)[0].articles.select(*TEXTS)
        bare = articles.with_columns(bare_title(pl.col("title")), bare_abstract(pl.col("abstract")))
        assert len(articles) >= 50
        assert counted(*articles.to_dicts()) == [naive.count(**article) for article in bare.to_dicts()]


def test_known_terms_land_in_the_saved_columns_and_others_are_dropped():
    vocabulary = count_terms(table({"abstract": "gene liver zebra", "mesh": ["Liver"]})).vocabulary
    counts = count_known(
        pl.DataFrame({"id": [1, 2, 3], "title": ["Zebras and a new gene", None, "unheard"]}), vocabulary
    )
    assert counts.toarray().tolist() == [[2, 0, 2, 0], [0, 0, 0, 0], [0, 0, 0, 0]]


def test_counts_are_compact():
    counts = count_terms(table({"title": "gene"})).counts
    assert (counts.dtype, counts.indices.dtype) == (np.uint16, np.int32)
