"""The fields of JSON and XML that were not read."""

import json

from tests.readers.helpers import one, parse


def test_json_lists_its_filled_fields_that_were_not_read():
    work = {"DOI": "10.1234/a", "container-title": ["Gut"], "publisher": "Moss Press", "funder": [], "a@b.org": 1}
    assert parse(json.dumps([work])).unused == ("publisher",)
    item = {"key": "K", "data": {"itemType": "journalArticle", "publicationTitle": "Gut", "issue": "2", "rights": ""}}
    assert parse(json.dumps([item])).unused == ("issue",)


def test_xml_lists_its_outermost_filled_elements_that_were_not_read():
    titles = "<titles><secondary-title><style>Gut</style></secondary-title><short-title>A</short-title></titles>"
    record = f"<record>{titles}<auth-address><style>Leeds</style></auth-address><label/></record>"
    assert parse(f"<xml><records>{record}</records></xml>").unused == ("short-title", "auth-address")


def test_pubmed_lists_what_it_leaves(data):
    unused = set(one(data / "exports/pubmed/update_excerpt_with_DeleteCitation.xml").unused)
    assert {"GrantList", "ChemicalList", "Language"} <= unused
    assert not unused & {"Abstract", "AuthorList", "MeshHeadingList", "Title"}


def test_a_field_that_only_later_records_have_is_listed():
    item = {"type": "article-journal", "container-title": "Moss", "title": "Spores"}
    assert parse(json.dumps([item] * 50 + [item | {"summary": "We count them."}] * 10)).unused == ("summary",)
