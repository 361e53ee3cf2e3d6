"""What the thesaurus says of people."""

import numpy as np
import polars as pl

from jatlas.identity.people.coded_names import Names
from jatlas.identity.people.person_names import WRITTEN, read_names, split_names
from jatlas.identity.spelling import squash
from jatlas.identity.thesaurus import rules_for
from jatlas.runtime.schemas import columns

RULINGS = columns(
    key=pl.String,
    rule=pl.String,
    surname=pl.String,
    given=pl.String,
    pin=pl.String,
    apart=pl.Boolean,
    vouched=pl.Boolean,
)
"""For the key of each name that the thesaurus has on either side.

`rule` is the key again if the name is replaced, by `surname` and `given`. `pin` is equal for all that the user calls
one person. A name that is `apart` joins no other, and one that is `vouched` for keeps its seats.
"""


def rulings(thesaurus: pl.DataFrame) -> pl.DataFrame:
    if thesaurus.is_empty() or (rules := rules_for(thesaurus, "person", _rule_keys)).is_empty():
        return RULINGS.to_frame()
    new = split_names(_whole(rules["replacement"])).with_columns(surname=pl.coalesce("surname", rules["replacement"]))
    rules = rules.select("key", rule="key", pin=rule_key(rules["replacement"])).hstack(new)
    targets = rules.select("pin", key="pin").drop_nulls().unique().join(rules, on="key", how="anti")
    # The audit's rows may differ in an accent only, so it takes the very same text to vouch for a name.
    same = thesaurus.filter(pl.col("kind").ne_missing("journal"), pl.col("name") == pl.col("replacement"))
    key = pl.col("key")
    table = pl.concat([rules, targets], how="diagonal").with_columns(
        pin=pl.coalesce("pin", pl.when(key.is_in(rules["pin"].implode())).then(key)),
        apart=pl.col("rule").is_not_null() & key.eq_missing(pl.col("pin")),
        vouched=key.is_in(rule_key(same["name"]).implode()),
    )
    return table.select(RULINGS.names())


def ruled_rows(written: pl.DataFrame, names: Names, table: pl.DataFrame) -> pl.DataFrame:
    """The rulings on these names, each with its `row`."""
    if table.is_empty():
        return table.with_row_index("row")
    return _keys(written, names).to_frame().with_row_index("row").join(table, on="key", maintain_order="left")


def rule_key(names: pl.Series) -> pl.Series:
    written = _whole(names)
    return _keys(written, read_names(written))


def _rule_keys(names: pl.Expr) -> pl.Expr:
    return names.map_batches(rule_key, pl.String)


def _whole(names: pl.Series) -> pl.DataFrame:
    nothing = pl.lit(None, pl.String)
    return names.alias("name").to_frame().with_columns(surname=nothing, given=nothing)


def _keys(written: pl.DataFrame, names: Names) -> pl.Series:
    """Text that was not taken for a name has a key too, so that a rule can say otherwise."""
    keys = names.map(squash).decoded().select(key=pl.concat_str("given", "surname")).to_series()
    nameless = np.flatnonzero(keys.is_null())
    return keys.scatter(nameless, written[nameless].select(squash(WRITTEN)).to_series())
