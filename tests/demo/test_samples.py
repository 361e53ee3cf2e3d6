from pathlib import Path

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import jatlas
from jatlas.demo.samples import PUBMED
from jatlas.readers import read
from scripts.make_demo_extract import extract


def test_the_extract_is_small_and_has_no_abstracts():
    assert sum(path.stat().st_size for path in PUBMED.parent.rglob("*")) < 3_000_000
    articles = read(PUBMED)[0].articles
    assert len(articles) == 30_000
    assert articles["abstract"].count() == 0


def test_the_extract_reads_like_its_source(data):
    (source,), (found,) = read(data / "pubmed" / "pubmed20n0014.xml.gz"), read(PUBMED)
    assert_frame_equal(extract(source), pl.read_parquet(PUBMED))
    facts = "pmid", "journal", "abbreviations", "issns", "nlm_id", "year", "types", "mesh"
    assert_frame_equal(found.articles.select(facts).sort("pmid"), source.articles.select(facts).sort("pmid"))
    assert len(found.references) == len(source.references) == 48_598
    names = pl.coalesce("surname", "name").sort()
    assert_frame_equal(found.authors.select(names), source.authors.select(names))


def test_the_pubmed_demo_relates_journals_of_one_subject():
    atlas = jatlas.build_demo()
    assert len(atlas.journals) == 726
    assert {"content", "authors", "cocitation"} <= set(atlas.layers)
    assert "Virology" in atlas.related("J Virol", 3)["related"]


def test_the_economics_demo_is_the_fusion_that_snftool_gives():
    expected = pl.read_csv(Path(__file__).parents[1] / "reference" / "economics" / "snf-k5-t10.csv")
    found = jatlas.build_demo("economics").network.on(expected["journal"].to_list())
    np.testing.assert_allclose(found.matrix.toarray(), expected.drop("journal").to_numpy(), rtol=0, atol=1e-12)


def test_an_unknown_demo_names_the_known_ones():
    with pytest.raises(jatlas.JatlasError, match="pubmed, economics"):
        jatlas.build_demo("physics")


def test_the_written_sample_spares_an_edited_file(tmp_path):
    jatlas.write_sample("pubmed", tmp_path)
    subjects = tmp_path / "practice" / "subjects.csv"
    listed = dict(pl.read_csv(subjects, infer_schema=False)["journal", "subjects"].rows())
    assert listed["Journal of pediatric surgery"] == "Paediatrics; Surgery"
    assert listed["Neurology"] == "Neurology"
    subjects.write_text("my own")
    with pytest.raises(jatlas.InputError, match=r"subjects\.csv"):
        jatlas.write_sample("pubmed", tmp_path)
    assert subjects.read_text() == "my own"
