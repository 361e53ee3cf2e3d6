from pathlib import Path

import polars as pl

import jatlas
from jatlas.layers.text.terms import count_terms

CASES = Path(__file__).parents[1] / "cases"


def terms(text):
    return set(count_terms(pl.DataFrame({"abstract": [text]})).vocabulary["term"])


def test_chinese_and_japanese_fall_into_pairs_between_particles():
    assert terms("心脏瓣膜疾病的治疗与DNA研究。") == {"心脏", "瓣膜", "疾病", "治疗", "dna", "研究"}
    assert terms("糖尿病におけるインスリン治療のデータ") == {"糖尿", "病", "インスリン", "治療", "データ"}


def test_terms_do_not_tell_the_order_of_the_words():
    assert terms("心脏瓣膜疾病") == terms("疾病心脏瓣膜")


def test_chinese_records_give_a_map():
    atlas = jatlas.build(CASES / "tables" / "chinese.csv", shuffles=0)
    assert len(atlas.journals) == pl.read_csv(CASES / "tables" / "chinese.csv")["journal"].n_unique()
    assert atlas.related("心脏杂志")["score"][0] > 0
