"""Web of Science: the authors and references of all its exports."""

import polars as pl

from jatlas.readers.databases import author_lists, scopus
from jatlas.readers.databases.article_tables import Layout, exploded, free_references
from jatlas.readers.tables import headers, values
from jatlas.readers.tables.table import Table

_FULL_NAMES = ("AF", "Author Full Names")
_ORCID, _RESEARCHER_ID = r"(?:[0-9]{4}-){3}[0-9]{3}[0-9X]", r"[A-Z]{1,4}-[0-9]{4}-[0-9]{4}"
_NO_SOURCE = r"^(?:[Vv][0-9]|[Pp][0-9]|p[A-Z]|V[IVXL]+$|DOI |\[No title|\*\*|$)"


def _authors(table: Table) -> pl.DataFrame:
    cells = table.select(
        names=pl.coalesce(table.column(*_FULL_NAMES), table.column(*headers.AUTHORS)),
        groups=table.column("CA", "Group Authors"),
        profiles=table.columns("OI", "ORCIDs", "ORCID-Numbers", "RI", "Researcher Ids", "ResearcherID-Numbers"),
        addresses=table.column("C1", "Addresses"),
    )
    authors = author_lists.listed(cells, values.items(pl.col("names"), ";\n"))
    placed = authors.lazy().join(_addresses(cells.lazy()), on=["record", "name"], how="left", maintain_order="left")
    names = values.collected(pl.concat([placed, _profiles(cells.lazy())], how="diagonal"))
    people = _identified(author_lists.split_names(names, surname_first=True))
    if not cells["groups"].count():
        return people
    return author_lists.by_record(people, author_lists.groups(cells, values.items(pl.col("groups"), ";\n")))


def _addresses(cells: pl.LazyFrame) -> pl.LazyFrame:
    """Each address follows its authors, as in "[Ruiz, Ana; Li, Wei] Univ Granada, Spain"."""
    entries = cells.select("record", entry=pl.col("addresses").str.extract_all(r"\[[^\]]+\][^\[\n]+"))
    entries, halves = entries.explode("entry", empty_as_null=False), pl.col("entry").struct
    pairs = entries.with_columns(pl.col("entry").str.strip_prefix("[").str.splitn("]", 2)).select(
        "record", name=halves[0].str.split("; "), affiliation=halves[1].str.strip_chars(" .;")
    )
    gathered = pairs.explode("name", empty_as_null=False).group_by("record", "name").agg("affiliation")
    return gathered.with_columns(pl.col("affiliation").list.join("; "))


def _profiles(cells: pl.LazyFrame) -> pl.LazyFrame:
    """Each is "Name/identifier", with the name as in the person's profile and not as on the paper."""
    listed = values.one_line(pl.col("profiles")).str.extract_all(rf"[^;/]+/ ?(?:{_ORCID}|{_RESEARCHER_ID})")
    entries = cells.select("record", entry=listed).explode("entry", empty_as_null=False).drop_nulls()
    halves = pl.col("entry").str.splitn("/", 2).struct
    return entries.select("record", name=halves[0].str.strip_chars(), identifier=halves[1].str.strip_chars())


def _identified(names: pl.DataFrame) -> pl.DataFrame:
    """The authors among the names, with the identifiers of the profiles among them."""
    identifier, names = pl.col("identifier"), names.with_row_index("author")
    if not names["identifier"].count():
        return names
    keys = values.collected(_name_keys(names.lazy().filter(identifier.is_not_null().any().over("record")))).lazy()
    candidates = keys.filter(identifier.is_null()).group_by("key").agg(pl.col("author").min(), namesakes=pl.len())
    pairs = candidates.join(keys.drop("author").drop_nulls("identifier"), on="key")
    # The strictest rule that fits an identifier decides, and only if it fits one author.
    sure = pairs.sort("rule", "identifier", "author").unique(
        ["record", "identifier"], keep="first", maintain_order=True
    )
    is_orcid = identifier.str.contains("^[0-9]")
    found = sure.filter(namesakes=1).select(
        "author",
        orcid=pl.when(is_orcid).then(identifier),
        author_id=pl.when(~is_orcid).then("researcherid:" + identifier),
    )
    firsts = found.group_by("author").agg(pl.all().first(ignore_nulls=True))
    authors = names.lazy().filter(identifier.is_null())
    return values.collected(authors.join(firsts, on="author", how="left", maintain_order="left"))


def _name_keys(names: pl.LazyFrame) -> pl.LazyFrame:
    """Ever looser forms of each name: all its words, and the initial with the surname or either end of it.

    `key` is equal for the names of one record that one rule gives the same form.
    """
    texts = names.with_columns(pl.coalesce("surname", "name"), pl.col("given").fill_null(""))
    plain = pl.col("surname", "given").str.normalize("NFKD").str.replace_all(r"[\u{300}-\u{36f}'’]", "")
    words = texts.with_columns(plain.str.to_lowercase().str.extract_all(r"[^ .,()‐-]+"))
    words = words.with_columns(initial=" " + pl.col("given").list.first().str.head(1))
    surname = pl.col("surname").list
    ends = (end + pl.col("initial") for end in (surname.join(""), surname.first(), surname.last()))
    in_any_order = pl.concat_list("surname", "given").list.eval(pl.element().hash() // 2**24).list.sum()
    forms = {
        str(rule): pl.when(form.is_not_null()).then(form.hash(rule)) for rule, form in enumerate([in_any_order, *ends])
    }
    keys = words.select("record", "author", "identifier", **forms).unpivot(
        list(forms), index=["record", "author", "identifier"], variable_name="rule"
    )
    return keys.drop_nulls("value").with_columns(key=pl.struct("record", "value").hash())


def _references(table: Table) -> pl.DataFrame:
    cells = table.column(*headers.REFERENCES)
    if table.unit == "line":
        return _listed(table, cells.str.split("\n"))
    spaced, every = (
        table.cells.select(cells.str.count_matches(sign, literal=True).sum()).item() for sign in ("; ", ";")
    )
    if not table.has("DB") and spaced > every / 2:
        return _listed(table, cells.str.split("; "))
    # bibliometrix keeps these tags for the records of any database, and drops the space after the semicolon.
    is_own = cells.str.contains(r"(?:^|[,;] ?)[0-9]{4}, [^,;]+, (?:[VP][0-9]|DOI )")
    is_scopus = ~is_own & cells.str.contains(r"\([0-9]{4}\)")
    are_ids = ~is_scopus & ~cells.str.contains(",", literal=True) & cells.str.contains(r"W[0-9]{4}|^10\.")
    own = _listed(table, values.references(pl.when(~is_scopus & ~are_ids).then(cells)))
    ids = exploded(table, "text", values.references(pl.when(are_ids).then(cells)))
    of_scopus = scopus.references_in(table, pl.when(is_scopus).then(cells).str.replace_all(r";(\p{L})", "; $1"))
    return author_lists.by_record(own, free_references(ids), of_scopus)


def _listed(table: Table, lists: pl.Expr) -> pl.DataFrame:
    return with_sources(exploded(table, "text", lists).with_columns(pl.col("text").str.strip_chars()))


def with_sources(references: pl.DataFrame) -> pl.DataFrame:
    """A reference is "author, year, source, volume, page, DOI", of which any part but the source may be absent."""
    references = references.filter(pl.col("text") != "")
    # Nearly all begin with the author and the year, and cutting at the commas is quicker than any pattern.
    parts, year = references["text"].str.split_exact(",", 2).struct.unnest(), pl.nth(1)
    is_dated = (year.str.len_bytes() == len(" 1990")) & year.is_between(pl.lit(" 1000"), pl.lit(" 2999"))
    sources = parts.select(pl.when(is_dated).then(pl.nth(2).str.strip_chars())).to_series()
    if len(others := sources.is_null().arg_true()):
        # With a comma in the author's name, without the author, without the year, and without both.
        forms = (
            r", [0-9]{4}, ([^,]+)",
            r"^[0-9]{4}, ([^,]+)",
            r"^[^,]*, ([^,]*[^,0-9][^,]*)",
            r"^([^,]+)(?:$|, [VP][0-9]|, DOI )",
        )
        found = (
            references[others]
            .lazy()
            .select(pl.col("text").str.extract(form).alias(str(at)) for at, form in enumerate(forms))
        )
        plausible = pl.when(~pl.all().str.contains(_NO_SOURCE)).then(pl.all())
        found = found.select(plausible).select(pl.coalesce(pl.all()).str.strip_chars())
        sources.scatter(others, values.collected(found).to_series())
    return references.with_columns(
        cited_journal=pl.when(~sources.str.contains(_NO_SOURCE)).then(sources), cited_doi=values.doi(pl.col("text"))
    )


def _amend(table: Table) -> dict[str, pl.Expr]:
    """Among the two-letter tags, ID means Keywords Plus."""
    own_id = table.column(*(header for header in headers.ID if header != "id"))
    return {"id": own_id, "keywords": values.items(table.columns(*headers.KEYWORDS, "ID"))}


WEB_OF_SCIENCE = Layout("Web of Science", _authors, _references, _amend, series_headers=("SE",))
