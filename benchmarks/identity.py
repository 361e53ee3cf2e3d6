"""How well references and people are matched, against truth that the matcher is not shown."""

from collections.abc import Iterator, Sequence

import numpy as np
import polars as pl
from scipy.stats import binomtest

from benchmarks.harness import data_folder, print_table, pubmed_files
from jatlas.corpus.assemble import assemble
from jatlas.corpus.lookup import match_names
from jatlas.corpus.people import MOST_AUTHORS, kept_of_authors
from jatlas.corpus.stacking import stack, stack_details
from jatlas.identity.journals.directory import Directory
from jatlas.identity.people.person_groups import group_people
from jatlas.identity.people.person_names import split_names
from jatlas.identity.references.resolving import resolve_references
from jatlas.identity.spelling import fold, squash, title_key
from jatlas.identity.thesaurus import rules_for
from jatlas.readers import Records, read_all
from jatlas.readers.records import REFERENCES, SEATS, THESAURUS
from jatlas.settings import Settings

RESAMPLES = 1000
FEWEST_PAIRS = 30

NLM_FORM = r"^([^.,]+)\. [0-9]{4}(?: [^;.]*)?;[^ ]*(?: [^.]*)?$"

# The commonest Chinese, Korean and Vietnamese surnames in Latin letters.
EAST_ASIAN = """
    wang li zhang liu chen yang huang zhao wu zhou xu sun ma zhu hu guo he gao lin luo zheng liang xie song tang han
    feng deng cao peng zeng xiao tian dong yuan pan yu jiang cai du ye cheng su wei lu ding ren shen yao cui zhong
    tan fan jin shi liao jia xia fu fang bai zou meng xiong qin qiu yin xue yan duan lei hou long tao gu mao hao
    gong shao wan qian dai kim lee park choi jung jeong kang cho yoon jang lim oh seo shin kwon hwang ahn hong yoo
    chang chung wong chan ng ho tsai hsu hsieh kuo nguyen tran le pham
"""


def judge_references(files: Sequence[Records], source: str) -> pl.DataFrame:
    """text, group, truth, found, mapped: the references whose journal is known, resolved from their text alone.

    truth is null for a journal outside the corpus, to which any match is wrong.
    """
    corpus, _ = assemble(files, Settings())
    references = stack_details(files, "references").drop_nulls("text")
    text = pl.col("text").str.replace_all(r"10\.[0-9]{4,}/[^\s,\]]+", "10.0000/hidden")
    hidden = pl.concat([REFERENCES.to_frame(), references.select(text)], how="diagonal")
    directory, rules = Directory(corpus.aliases), rules_for(THESAURUS.to_frame(), "journal", title_key)
    found = resolve_references(hidden, corpus.articles, directory, rules, len(corpus.journals)).source_ids
    references = references.with_columns(found=pl.when(found < len(corpus.journals)).then(found), group=pl.lit(source))

    if source == "Web of Science":
        known = corpus.articles.select(cited_doi="doi", truth="journal_id").unique("cited_doi")
        judged = references.join(known, on="cited_doi")
    elif source == "Crossref":
        judged = references.join(_crossref_truth(files, corpus.articles), on="cited_journal")
    else:
        judged = _pubmed_truth(references, corpus.aliases)
    return judged.select(
        "text", "group", "truth", "found", mapped=(pl.col("truth") < len(corpus.mapped)).fill_null(False)
    )


def _pubmed_truth(references: pl.DataFrame, aliases: pl.DataFrame) -> pl.DataFrame:
    """NLM's own form gives NLM's abbreviation, letter for letter, and so the journal of that PMID."""
    references = references.drop_nulls("cited_pmid").with_columns(own=pl.col("text").str.extract(NLM_FORM))
    names = (
        references.drop_nulls("own").select("cited_pmid", name="own").unique().filter(pl.col("cited_pmid").is_unique())
    )
    journals = aliases.filter(kind="abbreviation").select(name="alias", truth="journal_id")
    judged = references.join(names, on="cited_pmid").join(
        journals.filter(pl.col("name").is_duplicated()), on="name", how="anti"
    )
    form = pl.when(pl.col("own").is_null()).then(pl.lit("free style")).otherwise(pl.lit("NLM's own form"))
    return judged.join(journals, on="name", how="left").with_columns(group=pl.col("group") + ", " + form)


def _crossref_truth(files: Sequence[Records], articles: pl.DataFrame) -> pl.DataFrame:
    """cited_journal, truth: a publisher's journal field means the journal whose DOIs it mostly comes with."""
    stem = r"^(10\.[0-9]+/(?:[a-z]{2,}|s[0-9]{5}|(?:j\.)?[0-9]{4}-[0-9]{3}[0-9x]))"
    stems = articles.select(stem=pl.col("doi").str.extract(stem), truth="journal_id").drop_nulls().unique()
    references = stack_details(files, "references").select("cited_journal", stem=pl.col("cited_doi").str.extract(stem))
    votes = references.drop_nulls().join(stems.filter(pl.col("stem").is_unique()), on="stem", how="left")
    by_doi = (
        votes.group_by("cited_journal", "truth")
        .len()
        .filter(pl.col("len") > pl.col("len").sum().over("cited_journal") / 2)
    )
    titles = (
        stack(files, "articles")
        .select("doi", "journal")
        .join(articles, on="doi")
        .select(key=_plain("journal"), truth="journal_id")
        .unique()
    )
    fields = references.select("cited_journal").unique().with_columns(key=_plain("cited_journal"))
    both = fields.join(titles, on="key", how="left").join(by_doi, on="cited_journal", how="left")
    return both.select("cited_journal", pl.coalesce("truth", "truth_right"))


def _plain(column: str) -> pl.Expr:
    return squash(pl.col(column).str.replace("(?i)^the ", ""))


def judge_abbreviations(subjects: pl.DataFrame) -> pl.DataFrame:
    """NLM's abbreviations against the bare titles of every second journal, so that half of them must not match."""
    journals = subjects.sort("nlm_id").with_row_index().with_columns(mapped=pl.col("index") % 2 == 0)
    found = match_names(journals["abbreviations"].list.first(), journals.filter("mapped").select("journal"))
    truth = pl.when("mapped").then(pl.col("index") // 2)
    return journals.select("mapped", truth=truth, found=found, group=pl.lit("NLM's abbreviations, from titles alone"))


def reference_rows(judged: pl.DataFrame) -> Iterator[list[object]]:
    for (group,), part in sorted(judged.partition_by("group", as_dict=True).items()):
        right = pl.col("found").eq_missing(pl.col("truth"))
        matched, due = part.drop_nulls("found"), part.filter("mapped")
        yield [group, f"{len(part):,}", *(_share(len(rows.filter(right)), len(rows)) for rows in (matched, due))]


def _share(hits: int, trials: int) -> str:
    low, high = binomtest(hits, trials).proportion_ci(method="wilson")
    return f"{hits / trials:.3f} ({low:.3f}–{high:.3f}) of {trials:,}"


def judge_people(files: Sequence[Records], identifier: str) -> pl.DataFrame:
    """The authorships that carry the identifier, each with its truth and its person under each method."""
    authors = (
        stack_details(files, "authors").filter(~pl.col("is_group").fill_null(False)).rename({"copy": "article_id"})
    )
    authors = authors.filter(pl.len().over("article_id") <= MOST_AUTHORS)
    journals = stack(files, "articles")["journal"].rank("dense").fill_null(0)
    authors = authors.with_columns(journal_id=journals.gather(authors["article_id"]))
    nothing = pl.lit(None, pl.String)
    hidden = kept_of_authors(authors).with_columns(orcid=nothing, author_id=nothing)
    no_seats = SEATS.to_frame().with_columns(journal_id=pl.lit(None, pl.UInt32))
    ours = group_people(lambda *names: iter([hidden.select(names)]), journals, no_seats, THESAURUS.to_frame())
    surname, given = fold(pl.col("surname")), fold(pl.col("given"))
    judged = split_names(authors).select(
        (surname + "|" + given.str.head(1)).alias("surname + initial"),
        (surname + "|" + given).alias("exact name"),
        jatlas=pl.Series(ours.person).replace(-1, None),
        truth=authors[identifier],
        journal=authors["journal_id"],
        article=authors["article_id"],
        east_asian=surname.is_in(EAST_ASIAN.split()),
        block=squash(pl.col("surname")),
    )
    return judged.drop_nulls()


def pair_counts(judged: pl.DataFrame, method: str, across_journals: bool) -> np.ndarray:
    """For each surname, the pairs that are right, found and true. A pair belongs to its group's first surname."""

    def pairs(*keys: str) -> pl.DataFrame:
        rows = judged.with_columns(pl.col("block").min().over(keys))
        within = "journal" if across_journals else "article"
        sizes = rows.group_by("block", *keys, within).len().group_by("block", *keys)
        counts = sizes.agg(pairs=(pl.col("len").sum() ** 2 - (pl.col("len") ** 2).sum()) // 2)
        return counts.group_by("block").agg(pl.col("pairs").sum().alias("+".join(keys)))

    table = judged.select("block").unique().sort("block")
    for keys in (method, "truth"), (method,), ("truth",):
        table = table.join(pairs(*keys), on="block", how="left", maintain_order="left")
    return table.drop("block").fill_null(0).to_numpy().astype(float)


def f1(counts: np.ndarray) -> np.ndarray:
    return 2 * counts[..., 0] / (counts[..., 1] + counts[..., 2])


def people_rows(judged: pl.DataFrame, source: str) -> Iterator[list[object]]:
    subsets = {
        "all": (judged, False),
        "across journals": (judged, True),
        "East Asian": (judged.filter("east_asian"), False),
    }
    for name, (part, across) in subsets.items():
        counts = {method: pair_counts(part, method, across) for method in ("jatlas", "surname + initial", "exact name")}
        right, found, true = counts["jatlas"].sum(axis=0)
        if true < FEWEST_PAIRS:
            continue
        # Pairs of one surname depend on each other, so whole surnames are resampled.
        surnames = len(counts["jatlas"])
        draws = np.random.default_rng(0).poisson(1, (RESAMPLES, surnames))
        scores = []
        for table in counts.values():
            low, high = np.percentile(f1(draws @ table), [2.5, 97.5])
            scores.append(f"{f1(table.sum(axis=0)):.3f} ({low:.3f}–{high:.3f})")
        yield [source, name, f"{len(part):,}", f"{true:,.0f}", f"{right / found:.3f}", f"{right / true:.3f}", *scores]


def main() -> None:
    data = data_folder()
    pubmed = read_all([pubmed_files()[-1]])
    cited = {
        "Web of Science": read_all([data / "archaeology"]),
        "Crossref": read_all([data / "exports/crossref"]),
        "PubMed": pubmed,
    }
    judged = [judge_references(files, source) for source, files in cited.items()]
    judged.append(judge_abbreviations(read_all([data / "subjects/nlm-broad-subjects.tsv"])[0].subjects))
    print("References resolved from their text alone, with 95% Wilson intervals.\n")
    print_table(
        ["Source", "References with truth", "Precision", "Recall on mapped journals"],
        (row for table in judged for row in reference_rows(table)),
    )
    signed = [
        ("PubMed (ORCID)", pubmed, "orcid"),
        ("Scopus (author id)", read_all([data / "exports/scopus/layout-2023.csv.gz"]), "author_id"),
        ("Web of Science (ORCID)", cited["Web of Science"], "orcid"),
    ]
    print("People matched without their identifiers: pairwise F1, with 95% bootstrap intervals.\n")
    print_table(
        [
            "Source",
            "Pairs",
            "Authorships",
            "True pairs",
            "Precision",
            "Recall",
            "jatlas",
            "Surname + initial",
            "Exact name",
        ],
        (row for source, files, identifier in signed for row in people_rows(judge_people(files, identifier), source)),
    )


if __name__ == "__main__":
    main()
