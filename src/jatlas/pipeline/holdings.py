"""Which inputs count after an update: what the atlas has already, what gives way, and in which order they apply."""

import re
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import count
from math import floor
from operator import attrgetter
from pathlib import PurePath

import polars as pl

from jatlas.corpus.shards.shard import Filed
from jatlas.pipeline.inputs import Inputs, names_of
from jatlas.readers.records import NOT_READ
from jatlas.runtime.deferring import Deferring
from jatlas.runtime.file_names import input_of
from jatlas.runtime.watch import notify

REPEATED_SHARE = 0.95
"""Of the articles from PubMed's files. A new baseline has them all again, but for the few that were deleted."""

_OF_NLM = re.compile(r"pubmed(\d\d)n\d{4}(?=\.xml(?:\.gz)?$)")
_REPLACING = {"journals": "list of journals", "thesaurus": "thesaurus"}
_TABLE_OF_ROLE = {"editors": "seats", "usage": "settled"}


@dataclass(frozen=True, eq=False)
class Holdings(Deferring):
    checksums: dict[str, str]
    """By the name of each input."""
    files: list[Filed]
    networks: dict[str, Filed]

    def input_of(self, records: Filed) -> str | None:
        return input_of(records.file, self.checksums)

    def checksum_of(self, records: Filed) -> str | None:
        return self.checksums.get(self.input_of(records) or "")

    def in_use(self) -> set[str | None]:
        return set(map(self.input_of, [*self.files, *self.networks.values()]))


def known_inputs(held: Holdings, inputs: Inputs, given: Mapping[str, str]) -> frozenset[str]:
    """Those that were read before, and in the role that they have now. `given` are their checksums."""
    before = {(checksum, _nlm_year(name)) for name, checksum in held.checksums.items()}
    known = {name for name, checksum in given.items() if (checksum, _nlm_year(name)) in before}
    for role, tables in inputs.tables.items():
        if role:
            rows = attrgetter(_TABLE_OF_ROLE.get(role, role))
            served = {held.checksum_of(each) for each in held.files if len(rows(each))}
            known -= {name for name in names_of(tables) if given[name] not in served}
    for layer, table in inputs.layers.items():
        names, earlier = set(names_of([table])), held.networks.get(layer)
        if not (earlier and names <= known and held.checksum_of(earlier) in {given[name] for name in names}):
            known -= names
    return frozenset(known)


def joined(held: Holdings, new: Holdings, pmids: pl.Series, passed: Container[str]) -> Holdings:
    """`pmids` are those of the atlas's articles, and `passed` the checksums of its inputs that were given again."""
    again = set(new.checksums.values())  # A table that could not be read may come again, with its role.
    files = [each for each in held.files if each.format != NOT_READ or held.checksum_of(each) not in again]
    given_again = {each for each in files if held.checksum_of(each) in passed}
    files = _without_replaced(files, new.files, given_again)
    files = _without_reissued(files, new.files, given_again)
    networks = {name: each for name, each in held.networks.items() if name not in new.networks}
    gone = held.in_use() - replace(held, files=files, networks=networks).in_use()
    # These keep their checksums. Given again, they would bring back the records that the new baseline lacks.
    files = _without_earlier_baselines(files, new.files, pmids)
    names = _names_apart([name for name in held.checksums if name not in gone], new.checksums)

    def renamed(records: Filed) -> Filed:
        whole = held.input_of(records)
        return records if whole is None else replace(records, file=names[whole] + records.file.removeprefix(whole))

    return Holdings(
        {name: held.checksums[before] for before, name in names.items()} | new.checksums,
        [*map(renamed, files), *(_in_turn(each, files) for each in new.files)],
        {name: renamed(each) for name, each in networks.items()} | new.networks,
    )


def pmids_in(files: Iterable[Filed]) -> pl.Series:
    parts = (each.shard.table("articles", "pmid")[each.rows.start : each.rows.stop] for each in files if each.shard)
    return pl.concat([pl.Series("pmid", dtype=pl.Int64), *(part["pmid"] for part in parts)]).drop_nulls()


def _without_replaced(old: list[Filed], new: list[Filed], given_again: Container[Filed]) -> list[Filed]:
    """Records, boards and logs add up. But of two lists of journals, or two thesauri, the later one is meant."""
    for table, what in _REPLACING.items():
        replaced = [each for each in old if len(getattr(each, table)) and each not in given_again]
        if replaced and any(len(getattr(each, table)) for each in new):
            names = [each.file for each in replaced]
            notify("replaced_input", "The new {what} takes the place of {files}.", what=what, files=names)
            old = [each for each in old if each not in replaced]
    return old


def _without_reissued(old: list[Filed], new: list[Filed], given_again: Container[Filed]) -> list[Filed]:
    names = {_nlm_name(each.file) for each in new if each.format != NOT_READ} - {None}
    if replaced := [each for each in old if _nlm_name(each.file) in names and each not in given_again]:
        finding = "NLM's new files take the place of those with their names: {files}."
        notify("replaced_input", finding, files=[each.file for each in replaced])
    return [each for each in old if each not in replaced]


def _without_earlier_baselines(old: list[Filed], new: list[Filed], pmids: pl.Series) -> list[Filed]:
    """NLM's files of earlier years go once a later year's repeat them, since a baseline states no deletions.

    They leave behind their deletions of what other files have.
    """
    year = max((_nlm_year(each.file) for each in [*old, *new]), default=0)
    if not (replaced := [each for each in old if 0 < _nlm_year(each.file) < year]):
        return old
    later = pmids_in(each for each in [*old, *new] if _nlm_year(each.file) == year)
    is_repeated = pmids.filter(pmids.is_in(pmids_in(replaced).implode())).is_in(later.implode())
    if is_repeated.is_empty():
        return old
    if (share := is_repeated.sum() / len(is_repeated)) < REPEATED_SHARE:
        notify(
            "kept_baseline",
            "PubMed's files of 20{year} repeat only {share:.0%} of the articles from its earlier ones. So those stay, "
            "with any records that NLM has since deleted.",
            "Add the rest of the new baseline. For other years, give it to <build()>.",
            year=f"{year:02}",
            share=floor(100 * share) / 100,
        )
        return old
    notify(
        "replaced_baseline",
        "PubMed's baseline of 20{year} takes the place of {count:file|files} of earlier years, and lacks {lost:,} of "
        "their articles.",
        "NLM has deleted those, unless part of the baseline is still to be added." if share < 1 else "",
        year=f"{year:02}",
        count=len(replaced),
        lost=int((~is_repeated).sum()),
    )
    staying = [each for each in old if each not in replaced]
    others = pmids_in(each for each in staying if not _nlm_year(each.file))
    deleted = pl.Series([pmid for each in replaced for pmid in each.deleted_pmids], dtype=pl.Int64)
    needed = set(others.filter(others.is_in(deleted.implode())))
    return staying + [
        Filed(each.file, each.format, 0, deleted_pmids=own, turn=each.turn, is_new=False)
        for each in replaced
        if (own := tuple(pmid for pmid in each.deleted_pmids if pmid in needed))
    ]


def _names_apart(old: list[str], new: Iterable[str]) -> dict[str, str]:
    """A name for each earlier input that no new one has. Every month's export may be called savedrecs.txt."""
    taken = {*old, *new}

    def free(name: str) -> str:
        return next(other for number in count(1) if (other := f"{name} ({number})") not in taken)

    return {name: free(name) if name in new else name for name in old}


def _in_turn(records: Filed, old: list[Filed]) -> Filed:
    """After all earlier files. NLM's own apply in the order of their numbers, in whichever order they are given."""
    name, is_of_nlm = PurePath(records.file).name, _nlm_year(records.file)
    later = (each.turn for each in old if is_of_nlm and _nlm_year(each.file) and PurePath(each.file).name > name)
    return replace(records, turn=min(later, default=max((each.turn for each in old), default=0) + 1))


def _nlm_year(file: str) -> int:
    """0 for a file that is not one of NLM's."""
    return int(found[1]) if (found := _OF_NLM.match(PurePath(file).name)) else 0


def _nlm_name(file: str) -> str | None:
    return found[0] if (found := _OF_NLM.match(PurePath(file).name)) else None
