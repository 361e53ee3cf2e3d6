"""Tell the user of rows of the thesaurus that may hold a typing error."""

import polars as pl

from jatlas.corpus.register import Register
from jatlas.corpus.strays import notify_of
from jatlas.identity.people.name_rules import rule_key
from jatlas.identity.spelling import title_key


def report_corrections(thesaurus: pl.DataFrame, register: Register, cited: pl.Series, person_keys: pl.Series) -> None:
    """cited are the cited names, and person_keys the keys of people, that a rule spoke of."""
    name, replacement, kind = pl.col("name"), pl.col("replacement"), pl.col("kind")
    keeps_person = (name == replacement) & (kind == "person")
    changes = thesaurus.drop_nulls("name").filter(title_key(name).ne_missing(title_key(replacement)) | keeps_person)
    if changes.is_empty():
        return
    is_journal = _among(name, pl.concat([register.spellings, cited])) & kind.ne_missing("person")
    is_person = pl.lit(rule_key(changes["name"])).is_in(person_keys.implode()) & kind.ne_missing("journal")
    continues_chain = _among(name, changes.filter(name != replacement)["replacement"])
    notify_of(
        changes.filter(~(is_journal | is_person | continues_chain))["name"].unique().sort(),
        "idle_thesaurus_rows",
        "In the thesaurus, but found in no input",
        "These rows change nothing. Check their spelling.",
    )
    title = pl.col("journal")
    notify_of(
        register.journals.filter(_among(title, changes["replacement"]), ~_among(title, register.spellings))["journal"],
        "new_titles",
        "New titles from the thesaurus, which no input has",
        "If you meant to join two journals, check the spelling.",
    )


def _among(name: pl.Expr, names: pl.Series) -> pl.Expr:
    return title_key(name).is_in(pl.select(title_key(pl.lit(names))).to_series().implode())
