"""Which mentions are one person: identifiers first, then names, and for common names some further evidence."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import polars as pl

from jatlas.identity.codes import Coded, examples, in_mixed_group, marked, numbered, paired
from jatlas.identity.linking import connected
from jatlas.identity.people.board_namesakes import by_workplace, expected_bearers
from jatlas.identity.people.coded_names import Names
from jatlas.identity.people.institutions import institutions_of
from jatlas.identity.people.juniors import IS_JUNIOR, juniors_apart
from jatlas.identity.people.mentions import Mentions, read_mentions
from jatlas.identity.people.name_forms import Forms, name_forms
from jatlas.identity.people.namesakes import Evidence, group_by_name
from jatlas.identity.people.person_names import in_attested_order
from jatlas.runtime.parts import Parts


@dataclass(frozen=True, eq=False)
class Grouped:
    """For the authors and then the seats."""

    names: Names
    """After the thesaurus."""
    person: np.ndarray
    """-1 where nobody is named."""
    work: np.ndarray
    """The article. The seats are numbered on from the last."""
    ruled: pl.DataFrame
    """row, rule (the key of its rule) and vouched (whether to keep it), where the thesaurus speaks of a mention."""
    alike: pl.DataFrame
    """Of each seat with a name: row, form, group (by name, before a look at the workplace), expected bearers, and
    moved (whether that is only assumed of its holder)."""


def group_people(authors: Parts, journal_ids: pl.Series, seats: pl.DataFrame, thesaurus: pl.DataFrame) -> Grouped:
    """Both have surname, given, name, orcid and affiliation. journal_ids are the articles'.

    The authors also have author_id and article_id, and the seats journal_id and term: its years, or one null.
    """
    mentions = read_mentions(authors, len(journal_ids), seats, thesaurus)
    names, forms, form = _named(mentions)
    size, is_named = len(names), names.surname.measure(pl.Expr.is_not_null)
    ruled = mentions.ruled.filter(is_named[mentions.ruled["row"].to_numpy()])
    is_apart = marked(size, ruled.filter("apart")["row"])

    schemes = _trusted(mentions, form, is_named & ~is_apart)
    pinned = ruled.drop_nulls("pin")
    keyed = [*schemes, (pinned["row"].to_numpy(), Coded.of(pinned["pin"]).codes)]
    by_identifier = [_links(rows, keys) for rows, keys in keyed]
    identified = connected(size, by_identifier)
    holders = [(rows, identified[rows]) for rows, _ in schemes]
    del schemes, keyed, identified

    evidence = Evidence(
        mentions.work,
        pl.concat([journal_ids, seats["journal_id"]]).to_numpy(),
        partial(institutions_of, authors, seats["affiliation"]),
    )
    by_name = group_by_name(form, forms, evidence, is_torn=_torn(holders, form), is_apart=is_apart)
    rows = size - len(seats) + np.flatnonzero(is_named[size - len(seats) :])
    sitting = seats.select("affiliation", "term", is_junior=IS_JUNIOR).filter(is_named[size - len(seats) :])
    sitting = sitting.with_columns(row=rows.astype(np.uint32), form=form[rows], group=by_name[rows])
    sitting = sitting.hstack(expected_bearers(mentions.as_written[rows].pruned()))
    del form, forms
    moved = np.zeros(0, bool)
    if len(sitting):
        by_name, moved = by_workplace(by_name, evidence.journal[mentions.work], sitting)
        by_name = juniors_apart(by_name, sitting)

    # Where names would join two identified people, the identifiers win.
    is_exempt = _torn(holders, by_name) & marked(size, *(rows for rows, _ in holders))
    unchallenged = np.flatnonzero(~is_exempt).astype(np.int32)
    person = connected(size, [*by_identifier, _links(unchallenged, by_name[unchallenged])])
    person[~is_named] = -1
    alike = sitting.select("row", "form", "group", bearers="bearers_in_field", moved=moved)
    return Grouped(names, person, mentions.work, mentions.ruled.select("row", "rule", "vouched"), alike)


def _named(mentions: Mentions) -> tuple[Names, Forms, np.ndarray]:
    """The names after the thesaurus, their forms, and the form of each."""
    replacing = mentions.ruled.drop_nulls("rule")
    rows = replacing["row"].to_numpy()
    names = mentions.as_written.replaced(rows, Names.of(replacing))
    read = in_attested_order(names, mentions.is_whole & ~marked(len(names), rows))
    # Replaced names still count towards how common a name is, or a rule about one person would change others.
    forms, form = name_forms(Names.concat([read, mentions.as_written[rows]]) if len(rows) else read)
    return names, forms, form[: len(names)]


def _trusted(mentions: Mentions, form: np.ndarray, may_count: np.ndarray) -> list[tuple[np.ndarray, np.ndarray]]:
    """The rows and identifiers of each scheme. One counts unless an article gives it to several of its authors."""
    schemes = []
    for scheme in mentions.identifiers["scheme"].unique():
        uses = mentions.identifiers.filter(scheme=scheme)
        rows, identifier = uses["row"].to_numpy(), numbered(uses["identifier"].to_numpy())
        is_shared = in_mixed_group(numbered(paired(identifier, mentions.work[rows])), form[rows])
        counts = may_count[rows] & ~marked(len(rows), identifier[is_shared])[identifier]
        schemes.append((rows[counts], identifier[counts]))
    return schemes


def _links(rows: np.ndarray, groups: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Enough pairs to connect the rows of each group."""
    others = rows[examples(groups)[groups]]
    return rows[rows != others], others[rows != others]


def _torn(holders: list[tuple[np.ndarray, np.ndarray]], groups: np.ndarray) -> np.ndarray:
    """For each mention, whether one scheme of identifiers sees several people in its group."""
    torn = (groups[rows[in_mixed_group(groups[rows], people)]] for rows, people in holders)
    return np.asarray(marked(int(groups.max(initial=0)) + 1, *torn)[groups])
