"""Which mentions are one journal. A mention is one way in which a file names a journal."""

from collections import defaultdict
from collections.abc import Iterable

import polars as pl

from jatlas.identity.journals.conferences import conference_names, without_edition
from jatlas.identity.journals.directory import IDENTIFIERS, Directory, Fit, aliases_of, keyed
from jatlas.identity.linking import lookup
from jatlas.identity.spelling import initials, is_mixed_case, title_key, title_words


class _Groups:
    """Mentions joined so far, each group with its identifiers by kind."""

    def __init__(self, mentions: int, identifiers: Iterable[tuple[int, str, str]]) -> None:
        self.parent = list(range(mentions))
        self.identifiers: list[dict[str, set[str]]] = [{} for _ in range(mentions)]
        for mention, kind, value in identifiers:
            self.identifiers[mention].setdefault(kind, set()).add(value)

    def root(self, mention: int) -> int:
        while self.parent[mention] != mention:
            self.parent[mention] = self.parent[self.parent[mention]]
            mention = self.parent[mention]
        return mention

    def roots(self) -> pl.Series:
        return pl.Series("group", [self.root(mention) for mention in range(len(self.parent))], pl.UInt32)

    def contradict(self, a: int, b: int, kinds: Iterable[str] | None = None) -> bool:
        ours, theirs = self.identifiers[self.root(a)], self.identifiers[self.root(b)]
        return any(kind in ours and kind in theirs and ours[kind].isdisjoint(theirs[kind]) for kind in kinds or ours)

    def join(self, a: int, b: int) -> None:
        kept, gone = sorted((self.root(a), self.root(b)))
        if kept != gone:
            self.parent[gone] = kept
            for kind, values in self.identifiers[gone].items():
                self.identifiers[kept].setdefault(kind, set()).update(values)

    def join_each(self, sets: Iterable[list[int]], unless: list[str]) -> None:
        """Join the mentions of each set, unless these kinds of identifier contradict it."""
        for first, *others in sets:
            for other in others:
                if not self.contradict(first, other, unless):
                    self.join(first, other)


def group_journals(mentions: pl.DataFrame, shared: Iterable[tuple[int, int]]) -> pl.Series:
    """A group number for each mention: identifiers decide first, then names that nothing contradicts.

    mentions has the JOURNAL columns and `layer`, which is set for the labels of a ready-made layer: two labels of
    one layer are two journals. shared holds pairs of mentions under which one and the same article was found.
    """
    aliases = aliases_of(mentions).rename({"journal_id": "mention"})
    is_identifier = pl.col("kind").is_in(IDENTIFIERS)
    identifiers = aliases.filter(is_identifier).sort("mention", "kind", "alias")
    labels = mentions.with_row_index().drop_nulls("layer").select("index", "layer " + pl.col("layer"), "journal")
    groups = _Groups(len(mentions), identifiers.rows() + labels.rows())
    for kind in IDENTIFIERS:
        # NLM may give a journal and its supplement, or its successor, one ISSN but two ids.
        holders = identifiers.filter(kind=kind).group_by("alias", maintain_order=True).agg("mention")
        groups.join_each(holders["mention"].to_list(), unless=["nlm_id"])

    # One database may know only the print ISSN and another only the electronic one.
    letters = mentions.select(initials(pl.col("journal"))).to_series().to_list()
    alike = ([a, b] for a, b in shared if letters[a] == letters[b] or None in (letters[a], letters[b]))
    groups.join_each(alike, unless=["nlm_id"])

    # A database that gives two ISSNs the same title and the same abbreviation follows one journal through a change.
    names = title_key(lookup(mentions["journal"], "mention")).alias("title"), title_key(pl.col("alias"))
    twins = aliases.filter(kind="abbreviation").sort("mention").group_by(names, maintain_order=True).agg("mention")
    groups.join_each(twins["mention"].to_list(), unless=["nlm_id", "openalex_id"])

    _join_editions(groups, mentions["journal"])
    _join_by_name(groups, aliases.filter(~is_identifier))
    return groups.roots()


def _join_editions(groups: _Groups, titles: pl.Series) -> None:
    """The editions of a conference are one venue. Two series do not become one by each printing an edition."""
    table = groups.roots().to_frame().with_row_index("row")
    table = table.join(conference_names(titles), on="row", how="left", maintain_order="left")
    alone = table.filter(pl.col("words").n_unique().over("group") == 1)
    for editions, unless in (alone, ["nlm_id"]), (table, ["nlm_id", "issn"]):
        sets = editions.drop_nulls("words").group_by("words", maintain_order=True).agg("row")
        groups.join_each(sets["row"].to_list(), unless)


def _join_by_name(groups: _Groups, names: pl.DataFrame) -> None:
    """From the best identified group down, each joins the one better group that its names fit best."""
    names = names.select("kind", "alias", journal_id=lookup(groups.roots(), "mention")).unique()
    length = dict(names.group_by("journal_id").agg(pl.col("alias").str.len_chars().max()).iter_rows())
    order = sorted(length, key=lambda g: ([kind not in groups.identifiers[g] for kind in IDENTIFIERS], -length[g], g))
    place = {group: position for position, group in enumerate(order)}

    found = Directory(names).candidates(keyed(names["alias"]))
    found = found.select("fit", "journal_id", seeker=pl.lit(names["journal_id"]).gather(pl.col("row")))
    found = found.filter(pl.col("journal_id") != pl.col("seeker"))
    found = found.with_columns(sole=pl.col("journal_id").n_unique().over("seeker", "fit") == 1)
    options: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for fit, group, seeker, sole in found.iter_rows():
        if place[group] < place[seeker]:
            options[seeker].append((fit, group))
        elif fit == Fit.SHORTENED and sole:  # The title with the place is the one without identifiers.
            options[group].append((fit, seeker))
    for seeker in sorted(options, key=place.__getitem__):
        identified = not groups.identifiers[seeker].keys().isdisjoint(IDENTIFIERS)
        fitting = [
            (fit, groups.root(group))
            for fit, group in options[seeker]
            if not groups.contradict(seeker, group) and not (identified and fit == Fit.INFERRED)
        ]
        if len(targets := {group for fit, group in fitting if fit == min(fitting)[0]}) == 1:
            groups.join(seeker, targets.pop())


def leading_titles(mentions: pl.DataFrame) -> pl.DataFrame:
    """group, journal: the spelling to show. A full title beats an abbreviation, mixed case beats capitals.

    mentions has the JOURNAL columns, `group`, and `weight`, the number of articles under each.
    """
    name = pl.col("journal")
    mentions = mentions.with_columns(without_edition(mentions["journal"]))
    spellings = mentions.group_by("group", "journal").agg(pl.col("weight").sum()).drop_nulls()
    letters_a_word = title_key(name).str.len_chars() / (title_words(name).str.count_matches(" ") + 1)
    ranked = spellings.with_columns(fullness=letters_a_word, start=initials(name).str.head(3)).sort(
        pl.col("fullness") < 0.8 * pl.col("fullness").max().over("group", "start"),
        ~is_mixed_case(name),
        -pl.col("weight").cast(pl.Int64),
        name,
    )
    return ranked.unique("group", keep="first").select("group", "journal")
