"""Which forms of names are short for which."""

from functools import partial

import numpy as np
import polars as pl

from jatlas.identity.codes import Coded, in_batches
from jatlas.identity.linking import lookup
from jatlas.identity.people.name_forms import FIRST, MIDDLE, Forms
from jatlas.runtime.workers import LOCAL


def fuller_forms(forms: Forms, is_borne: np.ndarray) -> pl.DataFrame:
    """block, form, fuller, covered: the fullest forms that do not contradict each form that somebody bears.

    "John Adam" covers "J. A." and "John". "John" fits "J. A." without covering it.
    """
    givens = forms.givens.with_columns(first=FIRST, middle=MIDDLE).with_columns(
        detail=pl.col("first").str.len_chars() * 100 + pl.col("middle").str.len_chars(),
        is_initial=pl.col("first").str.len_chars() == 1,
        has_middle=pl.col("middle") != "",
        spelled_middle=pl.when(pl.col("middle").str.contains(r"\w\w"))
        .then(pl.col("middle") + " ")
        .otherwise(pl.lit("")),
        middle=pl.col("middle") + " ",
    )
    is_candidate = is_borne & (givens["first"] != "").to_numpy()[forms.given]
    is_candidate &= (np.bincount(forms.block, is_candidate) > 1)[forms.block]
    candidates = np.flatnonzero(is_candidate).astype(np.int32)
    givens = givens.with_columns(first=Coded.of(givens["first"]).codes)
    batches = [candidates[batch] for batch in in_batches(forms.block[candidates])]
    return pl.concat(LOCAL.map(partial(_pairs, forms, givens), batches, "Comparing names"))


def _pairs(forms: Forms, givens: pl.DataFrame, batch: np.ndarray) -> pl.DataFrame:
    table = pl.DataFrame({"form": batch, "block": forms.block[batch], "given": forms.given[batch]})
    table = table.hstack(givens.select("first", "detail", "is_initial", "has_middle")[table["given"]])
    ours = table.lazy().select("form", "block", "given", "first", "detail")
    is_initial = table["is_initial"]
    candidates = (
        ours.filter(is_initial).join(ours, on="block", suffix="_"),
        ours.filter(~is_initial).join(ours.filter(table["has_middle"]), on=["block", "first"], suffix="_"),
    )
    is_fuller = pl.col("detail_") > pl.col("detail")
    pairs = pl.concat(
        part.filter(is_fuller).select("block", "form", "given", "given_", fuller="form_") for part in candidates
    ).collect()

    initials, initials_ = (lookup(givens["initials"], side) for side in ("given", "given_"))
    covered = initials_.str.starts_with(initials)
    pairs = pairs.filter(covered | initials.str.starts_with(initials_))
    pairs = pairs.filter(lookup(givens["middle"], "given_").str.starts_with(lookup(givens["spelled_middle"], "given")))
    pairs = pairs.select("block", "form", "fuller", covered=covered)
    return pairs.filter(~pl.col("fuller").is_in(pairs.filter("covered")["form"].implode()))
