"""The journals of an atlas as a paper lists them, and as PubMed searches them."""

from __future__ import annotations

from copy import copy
from typing import TYPE_CHECKING, Self

import polars as pl

from jatlas.api.journal_choice import facts, with_tables
from jatlas.api.methods.checks import count, single_layer
from jatlas.api.methods.holder import Holder
from jatlas.api.subject_lists import assigned_subjects
from jatlas.corpus.lookup import named_journals, similar_journals
from jatlas.errors import JatlasError

if TYPE_CHECKING:
    from jatlas.readers.arguments import Tables


class Listings(Holder):
    def find(self, text: str, n: int = 10) -> pl.DataFrame:
        """The journals that a name may mean, the likeliest first: journal, issns, nlm_id, articles, mapped, exact.

        Args:
            text: A title or a part of one, an abbreviation, an ISSN or an NLM id. If it names one journal alone, as
                `related` would take it, that is the only row, and `exact`.
            n: How many to list.

        Example:
            >>> import jatlas
            >>> jatlas.build_demo("pubmed").find("Br Heart J")["journal", "exact"].row(0)
            ('British heart journal', True)
        """
        corpus = self._data.layered.corpus
        named = named_journals(corpus, text)
        ids = pl.Series(named or similar_journals(corpus, text, count(n)), dtype=pl.UInt32)
        table = corpus.journals.select("journal", "issns", "nlm_id", "articles", "mapped")
        return table[ids].with_columns(exact=len(named) == 1).head(count(n))

    def facts(self, journals: Tables | None = None) -> pl.DataFrame:
        """For each mapped journal, all that the conditions of `suggest` can name.

        Args:
            journals: A table of journals with columns of your own, such as fees.

        Example:
            >>> import jatlas
            >>> jatlas.build_demo("pubmed").facts()["last_year"].max()
            1979
        """
        return facts(self._data, with_tables(self._data.layered.corpus, self._given, journals))

    def with_facts(self, journals: Tables) -> Self:
        """A copy whose `suggest` and `facts` know your table, which is then read only once. It is not saved.

        Args:
            journals: A table of journals with columns of your own, such as fees.

        Example:
            >>> import jatlas, polars as pl
            >>> fees = pl.DataFrame({"journal": ["Circulation", "Am Heart J"], "fee": [3000, 900]})
            >>> atlas = jatlas.build_demo("pubmed").with_facts(fees)
            >>> atlas.suggest("Myocardial infarction and angina", where="fee < 1000")["journal"].to_list()
            ['American heart journal']
        """
        knowing = copy(self)
        knowing._given = with_tables(self._data.layered.corpus, self._given, journals)
        return knowing

    def subjects(self, subjects: Tables) -> pl.DataFrame:
        """What your list gives each journal of the atlas: journal, subjects. `catalog` proposes others.

        Args:
            subjects: A table of journals and their subjects.

        Example:
            >>> import jatlas, polars as pl
            >>> listed = pl.DataFrame({"journal": ["Am Heart J"], "subject": ["Cardiology"]})
            >>> jatlas.build_demo("pubmed").subjects(listed).filter(journal="American heart journal").row(0)
            ('American heart journal', ['Cardiology'])
        """
        return assigned_subjects(self._data.layered, subjects)

    def indicators(self, *, layer: str | None = None, community: int | str | None = None) -> pl.DataFrame:
        """A paper's table of the mapped journals, the largest first.

        journal, issns, nlm_id, community, label, articles, citations, local_citations, mean_year, h_index,
        link_strength, degree, betweenness, pagerank, mesh, title (as a figure prints it). What the input cannot tell
        is null.

        Args:
            layer: The layer in which to measure centrality. By default "fused". Journals without data have no row.
            community: List only this one, by its number or label.

        Example:
            >>> import jatlas
            >>> jatlas.build_demo("economics").indicators(layer="editors")["degree"].max() < 36
            True
        """
        from jatlas.api.journal_tables import indicator_table

        return indicator_table(self._data, single_layer(layer), community)

    def newcomers(self) -> pl.DataFrame:
        """The journals of each year, mapped or not: year, articles, journals, first_seen, new, titles (of the new).

        A journal that is first seen counts as new if it has too many articles for that to be chance.

        Example:
            >>> import jatlas
            >>> jatlas.build_demo("pubmed").newcomers()["new"].first()
            0
        """
        from jatlas.analysis.mapping.newcomers import newcomers

        return newcomers(self._data.layered.corpus)

    def pubmed_query(
        self, community: int | str | None = None, *, subject: str | None = None, subjects: Tables | None = None
    ) -> str:
        """A search to paste into PubMed, for all that the journals of a community or a subject publish.

        Args:
            community: Its number or label.
            subject: In place of a community: the name of a subject.
            subjects: With a subject: a table of journals and their subjects. All of them count, in the atlas or not.

        Example:
            >>> import jatlas
            >>> " OR " in jatlas.build_demo("pubmed").pubmed_query(1)
            True
        """
        from jatlas.api.journal_tables import query_of_community, query_of_subject

        if community is not None and subject is None and subjects is None:
            return query_of_community(self._data, community)
        if community is None and subject is not None and subjects is not None:
            return query_of_subject(self._data, subject, subjects)
        raise JatlasError("A search needs its journals.", "Give either <community>, or both <subject> and <subjects>.")
