import random
from dataclasses import fields, replace

import polars as pl
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from jatlas.corpus.assemble import assemble
from jatlas.layers.text.terms import merge_terms
from jatlas.readers import read_all
from jatlas.settings import Settings
from tests.corpus.builders import articles, table


def frames(holder):
    values = {field.name: getattr(holder, field.name) for field in fields(holder)}
    return {name: value for name, value in values.items() if isinstance(value, pl.DataFrame)}


def assert_same(files, others):
    (corpus, private), (other, theirs) = (assemble(given, Settings(min_articles=2)) for given in (files, others))
    ours, again = (merge_terms(*each.texts.counted(), len(each.texts)) for each in (private, theirs))
    assert ours.vocabulary.equals(again.vocabulary)
    assert (ours.counts != again.counts).nnz == 0
    expected = frames(corpus) | frames(private) | frames(corpus.audit)
    for name, found in (frames(other) | frames(theirs) | frames(other.audit)).items():
        assert name in ("files", "skipped", "balance", "unused") or found.equals(expected[name]), name


def shuffled(files, seed):
    """Under other file names and record numbers, with all rows in another order."""
    chance = random.Random(seed)

    def shuffle(records):
        numbers = records.articles["record"]
        renumber = pl.col("record").replace_strict(numbers, numbers.shuffle(seed))
        tables = {name: rows.sample(fraction=1, shuffle=True, seed=seed) for name, rows in frames(records).items()}
        tables |= {name: rows.with_columns(renumber) for name, rows in tables.items() if "record" in rows}
        return replace(records, file=str(chance.random()), **tables)

    return [shuffle(records) for records in chance.sample(files, len(files))]


def some(*values):
    return st.sampled_from([None, *values])


JOURNAL = {
    "journal": some("Cancer Research", "CANCER RESEARCH", "Cancer Res", "Gut", "The Gut"),
    "issns": some(["1111-1111"], ["2222-2222"]),
}
NAME = st.sampled_from(["Ann Lee", "Lee, A", "Amy Lee", "ANN LEE", "Bo Ek"])
PERSON = st.fixed_dictionaries({"name": NAME, "orcid": some(None, "1", "2")})
ARTICLE = st.fixed_dictionaries(
    JOURNAL
    | {
        "doi": some("10.1/a", "10.1/b"),
        "pmid": some(None, 1, 2),
        "id": some("1", "2"),
        "year": some(2000, 2001),
        "title": some("Sheep and goats in the early Neolithic", "Erratum", "Note"),
        "authors": st.lists(PERSON, max_size=3),
        "references": st.lists(
            st.sampled_from(["Gut. 2001;3:4", "A, 2001, LUNG, V1", "Lung. 2001;3:4", "?"]), max_size=3
        ),
    }
)
SEAT = st.fixed_dictionaries(JOURNAL | {"name": NAME})
VIEW = st.fixed_dictionaries(JOURNAL | {"session": some("s", "t"), "article": some("1")})
CITATION = st.fixed_dictionaries(
    {"citing_id": some("1", "9"), "citing_doi": some("10.1/a"), "cited_journal": st.sampled_from(["Gut", "Lung"])}
)


@settings(max_examples=12, phases=[Phase.generate])
@given(
    st.lists(ARTICLE, max_size=6),
    st.lists(ARTICLE, max_size=6),
    *(st.lists(s, max_size=4) for s in (SEAT, VIEW, CITATION)),
)
def test_the_order_of_rows_and_files_changes_nothing(first, second, seats, views, citations):
    tables = table("seats", *seats), table("views", *views), table("citations", *citations)
    files = [articles(*first, file="a"), articles(*second, file="b"), *tables]
    assert_same(files, shuffled(files, 1))


def test_the_order_of_real_records_changes_nothing(data):
    parts = "exports/wos", "exports/scopus/layout-2023.csv.gz", "exports/crossref", "economics", "usage"
    files = read_all([data / part for part in parts])
    assert_same(files, shuffled(files, 1))
