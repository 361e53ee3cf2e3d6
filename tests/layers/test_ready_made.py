import polars as pl
import pytest

import jatlas
from jatlas.corpus.assemble import assemble
from jatlas.layers.extending import extend
from jatlas.readers import read
from jatlas.settings import DEFAULTS
from tests.field import JOURNALS


@pytest.fixture
def chain(tmp_path):
    pl.DataFrame({"source": JOURNALS[:-1], "target": JOURNALS[1:], "weight": 1.0}).write_csv(tmp_path / "chain.csv")
    return tmp_path / "chain.csv"


def test_no_layer_can_hide_behind_the_fused_network(chain):
    with pytest.raises(jatlas.JatlasError, match="name of the fused network"):
        jatlas.build(layer={"fused": chain})


def test_a_layer_under_a_built_in_name_is_neither_explained_nor_made_again(field, chain, tmp_path):
    jatlas.build(field / "articles.csv", layer={"vocabulary": chain}, shuffles=0).save(tmp_path / "out")
    atlas = jatlas.load(tmp_path / "out")
    columns = atlas.related("Pulse").columns
    assert "vocabulary_rank" in columns
    assert "vocabulary_evidence" not in columns
    corpus, private = assemble(read(field / "articles.csv"), DEFAULTS)
    extended, _ = extend(atlas._data.layered, corpus, private.texts, None)
    assert extended.layers["vocabulary"] is atlas._data.layered.layers["vocabulary"]
