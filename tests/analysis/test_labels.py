import polars as pl

import jatlas
from jatlas.analysis.mapping import community_labels, label_languages
from jatlas.analysis.mapping.label_spelling import Spelling
from jatlas.analysis.mapping.label_words import fields, title_words, varied, words_of
from jatlas.layers.text import journal_sums
from tests.analysis.writing import TOPICS, articles, atlas, titled
from tests.reference.matrices import FOLDER


def words(*titles):
    return words_of(pl.DataFrame({"title": titles, "community": 1}))


def test_labels_lead_with_the_field_in_the_titles_and_go_on_with_terms(tmp_path):
    cardiology = {title.replace("Heart", "Cardiology"): topic for title, topic in titled("heart", 6).items()}
    built = atlas(
        tmp_path, "a", articles(cardiology | titled("soil", 4), 2000, 0, extra="new evidence (author's transl)")
    )
    heart, soil = (label.lower().split(", ") for label in built.communities["label"])
    assert heart[0] == "cardiology"
    assert set(heart[1:]) < set(TOPICS["heart"].split())
    assert set(soil) < set(TOPICS["soil"].split())
    assert len(heart) == len(soil) == 3
    assert built.communities.select("journals", "articles", "linked").rows() == [(6, 150, True), (4, 100, True)]
    assert set(built.journals["terms"][0][:5]) <= set(TOPICS["heart"].split())


def test_terms_and_labels_do_not_depend_on_the_size_of_the_blocks(tmp_path, monkeypatch):
    table = articles(titled("heart", 6) | titled("soil", 4), 2000, 0)
    whole = atlas(tmp_path, "a", table)
    for module in label_languages, journal_sums:
        monkeypatch.setattr(module, "ARTICLES_AT_ONCE", 7)
    monkeypatch.setattr(community_labels, "JOURNALS_AT_ONCE", 4)
    in_blocks = atlas(tmp_path, "b", table)
    assert in_blocks.journals["terms"].to_list() == whole.journals["terms"].to_list()
    assert in_blocks.communities["label", "terms"].rows() == whole.communities["label", "terms"].rows()


def test_without_text_the_central_journal_names_a_community():
    built = jatlas.build(layer={"editors": FOLDER / "economics" / "editors.csv"})
    *linked, alone = built.communities.to_dicts()
    assert all(row["label"] == f"Around {row['central'][0]}" and row["terms"] == [] for row in linked)
    assert (alone["label"], alone["linked"], alone["journals"]) == (alone["central"][0], False, 1)


def test_communities_that_write_alike_still_get_different_labels(tmp_path):
    table = articles(titled("heart", 8) | titled("heart", 8, "Notes") | titled("eye", 8), 2000, 0)
    labels = atlas(tmp_path, "a", table, resolution=5).communities["label"]
    assert len(labels) > 4
    assert labels.is_unique().all()


def test_capitals_are_learnt_from_sentence_case_only():
    titles = "Ancient DNA from early Holocene graves", "Graves And Pottery Of The Valley", "Forts of the Iron Age coast"
    spelled = Spelling(words(*titles, "Smelting iron at an early age", "POTTERY FROM GRAVES"), words(""))
    given = "Dna", "HOLOCENE GRAVES", "Early iron age", "Iron", "MAPUNGUBWE", "mRNA Vaccines"
    written = ["DNA", "Holocene graves", "early Iron Age", "iron", "Mapungubwe", "mRNA vaccines"]
    assert [spelled(phrase) for phrase in given] == written


def test_grammar_and_keywords_tell_common_nouns_where_titles_are_in_title_case():
    titles = "Trade Networks in India", "The Promise of a Network", "America and the Americas", "The Horn in CMOS"
    spelled = Spelling(words(*titles), words("Natural resource"))
    given = "Networks", "Promise", "Resource", "India", "America", "HORN", "CMOS"
    assert [spelled(phrase) for phrase in given] == ["networks", "promise", "resource", *given[3:5], "Horn", "CMOS"]


def test_a_word_that_opens_names_has_no_capital_by_itself():
    titles = [f"Ancient graves beneath Castle {name} revisited" for name in ("Hill", "Rock", "Point")]
    spelled = Spelling(words(*titles, "Wounds of castle defenders"), words(""))
    assert [spelled("Castle"), spelled("castle hill")] == ["castle", "Castle Hill"]


def built_from(journals):
    """Each journal has six articles, which take its titles and keywords in turn."""
    rows = [
        (f"{journal} {n}", journal, 2000 + n, titles[n % len(titles)], keywords[n % len(keywords)])
        for journal, (titles, keywords) in journals.items()
        for n in range(6)
    ]
    table = pl.DataFrame(rows, ["id", "journal", "year", "title", "keywords"], orient="row")
    return jatlas.build(table, layers="vocabulary", shuffles=0)


MONEY = ["Monetary policy in booms", "We discovered the rules of monetary policy", "Measuring the costs of inflation"]
POTS = ["La cerámica del valle de los ríos", "Análisis de cerámica en las tumbas", "El estudio de tumbas en la puna"]
BANKS = {f"{name} Notes": (MONEY, ["CENTRAL BANKS", "Central bank"]) for name in ("Amber", "Birch", "Cedar", "Dune")}
DIGS = {f"Cuadernos {name}": (POTS, ["alfarería"]) for name in ("Norte", "Sur", "Este")}


def test_labels_are_phrases_and_keywords_and_name_a_language():
    built = built_from(BANKS | DIGS)
    banks, digs = built.communities["label"]
    assert set(banks.lower().replace("banks", "bank").split(", ")) > {"monetary policy", "central bank"}
    assert set(digs.removeprefix("In Spanish: ").split(", ")) <= {"alfarería", "cerámica", "tumbas", "puna"}
    assert digs.startswith("In Spanish: ")
    assert not {"discovered", "monetary", "del", "los"} & set(built.journals["terms"].explode(empty_as_null=False))


def test_the_language_of_the_whole_map_is_not_named():
    more = {f"Hojas {name}": (["Los precios de la moneda", "El banco y los precios"], ["dinero"]) for name in "ABC"}
    assert not built_from(DIGS | more).communities["label"].str.contains("Spanish").any()


def test_one_journal_does_not_speak_for_its_community():
    built = built_from(BANKS | {"Elder Notes": (MONEY, ["gold standard"])} | DIGS)
    assert "gold standard" in built.journals.filter(journal="Elder Notes")["terms"][0]
    assert "gold standard" not in built.communities["terms"][0]


def test_real_labels_name_subjects(data):
    built = jatlas.build(data / "archaeology", layers="vocabulary", shuffles=0)
    terms = set(pl.concat([built.communities["terms"], built.journals["terms"]]).explode(empty_as_null=False))
    assert {"rock art", "Iron Age", "shipwreck"} <= {term.replace("shipwrecks", "shipwreck") for term in terms}
    assert not {"del", "useable", "discovered", "archaeological", "elsevier", "Elsevier", "Bronze"} & terms


def test_fields_join_languages_and_keep_an_adjective_with_its_noun():
    titles = ["Acta cardiologica", "Cardiologia", "Journal of Cardiology", *(f"{n} Tropical Medicine" for n in "ABC")]
    journals = pl.DataFrame({"title": [*titles, "Journal of Soil"], "community": [1] * 6 + [2]})
    assert fields(title_words(journals), 7, pl.Series(["tropical"])) == {1: ["cardiology", "tropical medicine"]}


def test_a_root_is_not_repeated():
    assert varied(["surgery", "surgical", "Pregnancy", "pregnancy", "eye", "eyes", "lens", "iris"], 4) == [
        "surgery",
        "Pregnancy",
        "eye",
        "lens",
    ]
