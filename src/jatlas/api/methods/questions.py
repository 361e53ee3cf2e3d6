"""Questions about journals: the related ones, their subjects, and those for a manuscript."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import polars as pl

from jatlas.api import related_journals
from jatlas.api.journal_choice import choose_journals, with_tables
from jatlas.api.methods.checks import count
from jatlas.api.methods.holder import Holder
from jatlas.api.paging import File, Paging
from jatlas.api.subject_lists import read_subjects
from jatlas.display.evidence import phrased_links, phrased_proposals, phrased_suggestions
from jatlas.runtime.deferring import complete
from jatlas.runtime.watch import notify
from jatlas.settings import PROPOSED, RELATED, SUGGESTED

if TYPE_CHECKING:
    from jatlas.readers.arguments import Tables


class Questions(Holder):
    def prepare(self) -> None:
        """Read all tables now, and do the work of the first `related` and `suggest`, as a server should.

        It changes no answer. With or without it, any number of threads may ask at once.

        Example:
            >>> import jatlas
            >>> atlas = jatlas.build_demo("economics")
            >>> atlas.prepare()
            >>> len(atlas.related(atlas.journals["journal"][0], n=3))
            3
        """
        from jatlas.api.manuscripts import prepare_suggestions

        complete(self._data)
        related_journals.prepare_related(self._data)
        prepare_suggestions(self._data)

    def related(
        self,
        journal: str | None = None,
        n: int = RELATED,
        *,
        layer: str | Sequence[str] | None = None,
        as_published: bool = False,
        subjects: Tables | None = None,
        explain: bool | None = None,
        structured: bool = False,
    ) -> pl.DataFrame:
        """The most related journals: journal, rank, related, score, layer, issns, nlm_id, and the evidence.

        Args:
            journal: A title, an abbreviation, an ISSN or an NLM id. By default, each mapped journal.
            n: The length of each list.
            layer: One or more layers to rank by. By default "fused".
            as_published: Rank by the layer's published formula. Without a layer, by that of "content".
            subjects: A table of journals and their subjects, to show beside each related journal.
            explain: Add each link's rank and evidence in every layer. By default, for one journal only.
            structured: Give the evidence as lists and numbers in place of text.

        Example:
            >>> import jatlas
            >>> atlas = jatlas.build_demo("pubmed")
            >>> atlas.related("Circulation", n=3)["rank"].to_list()
            [1, 2, 3]
        """
        scheme = None if subjects is None else read_subjects(self._data.layered.corpus, subjects)
        layers = [layer] if isinstance(layer, str) else [] if layer is None else list(layer)
        explained = journal is not None if explain is None else explain
        table = related_journals.related(self._data, journal, count(n), layers, as_published, scheme, explained)
        return table if structured else phrased_links(table)

    def catalog(
        self,
        subjects: Tables,
        n: int = PROPOSED,
        *,
        new: Tables | None = None,
        html: File | None = None,
        structured: bool = False,
    ) -> pl.DataFrame:
        """Subjects for every journal, judged without its own: journal, rank, subject, confidence, status, evidence.

        `by_content` and `by_title` give each one's first subject. `flag` is null, title_conflict or out_of_scope.

        Args:
            subjects: A table of journals and their subjects. With the layer meaning, a list of their names will do.
            n: How many subjects to propose for each journal.
            new: Articles of journals outside the atlas, which get proposals too.
            html: A file to write the result to, as a page that works offline.
            structured: Give the evidence and the assigned subjects as lists in place of text.

        Example:
            >>> import jatlas, polars as pl
            >>> subjects = pl.DataFrame({
            ...     "journal": ["Circulation", "Am Heart J", "Cancer", "Cancer Res"],
            ...     "subject": ["Cardiology", "Cardiology", "Neoplasms", "Neoplasms"],
            ... })
            >>> proposals = jatlas.build_demo("pubmed").catalog(subjects, n=1)
            >>> proposals.filter(journal="British heart journal")["subject"].item()
            'Cardiology'
        """
        from jatlas.api.cataloguing import catalog
        from jatlas.report.pages import catalog_page

        with Paging(html, self._data) as page:
            if self._data.settings.map == "cited":
                notify("judged_by_citing", "A cited source is judged by the articles that cite it, not by its own.")
            subjects, new = page.reads("Subjects", subjects), page.reads("New journals", new)
            table = page.write(catalog_page, catalog(self._data, subjects, new, count(n)))
        return table if structured else phrased_proposals(table)

    def suggest(
        self,
        text: str | None = None,
        n: int = SUGGESTED,
        *,
        file: Tables | None = None,
        journals: Tables | None = None,
        where: str | Sequence[str] = (),
        html: File | None = None,
        structured: bool = False,
    ) -> pl.DataFrame:
        """Journals for manuscripts: id, rank, journal, score, articles, fit, issns, nlm_id, its years, links.

        Args:
            text: One manuscript's title and abstract, and any references under a heading.
            n: How many journals to list for each manuscript.
            file: In place of a text: a text file, an export, or a table with title, abstract and id.
            journals: A table of journals with columns of your own, such as fees.
            where: Conditions on those columns or on the atlas's, such as "fee <= 2000" or "open access = yes".
            html: A file to write the result to, as a page that works offline.
            structured: Give each article as its title, year, doi, pmid and link in place of one text.

        Example:
            >>> import jatlas
            >>> jatlas.build_demo("pubmed").suggest("Dental caries and fluoride in children", n=3)["fit"].to_list()
            ['good', 'good', 'good']
        """
        from jatlas.api.manuscripts import suggest_journals

        with Paging(html, self._data) as page:
            given = with_tables(self._data.layered.corpus, self._given, page.reads("Journals", journals))
            choice = choose_journals(self._data, given, where)
            answer = suggest_journals(self._data, text, page.reads("Manuscripts", file), count(n), choice)
            if html is not None:  # The templates take time to import.
                from jatlas.report.pages import suggestions_page

                page.write(suggestions_page, answer)
        return answer.table if structured else phrased_suggestions(answer.table)
