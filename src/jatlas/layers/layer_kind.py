"""All that jatlas knows of one kind of layer. Each module in built_in fills in one such record, as KIND."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import polars as pl
from scipy import sparse

from jatlas.corpus.tables import Corpus, PrivateData
from jatlas.layers.earlier import Earlier
from jatlas.layers.embeddings.journal_meanings import journal_meanings, with_articles
from jatlas.layers.embeddings.model_files import ModelFiles
from jatlas.layers.layer import Layer, LayeredCorpus, Meanings, Neighbours, Terms
from jatlas.layers.text.neighbours import find_neighbours
from jatlas.layers.text.topic_space import TopicSpace, topic_space
from jatlas.notices import Notice
from jatlas.runtime.workers import Workers
from jatlas.settings import LayerSettings, Mapped


@dataclass(frozen=True, eq=False)
class Ingredients:
    """What a layer can be made from."""

    corpus: Corpus
    private: PrivateData
    terms: Terms
    profiles: sparse.csr_array
    settings: LayerSettings
    workers: Workers
    model: ModelFiles | None = None
    earlier: Earlier | None = None

    @cached_property
    def neighbours(self) -> Neighbours:
        """The search is the longest step of a build, so it runs only if a layer asks for it."""
        return find_neighbours(self.corpus, self.terms, self.private.related, self.settings, self.workers, self.earlier)

    @cached_property
    def topic_space(self) -> TopicSpace:
        return topic_space(self.corpus, self.terms)

    @cached_property
    def meanings(self) -> Meanings:
        assert self.model is not None
        texts, ids, journals = self.private.texts, self.corpus.articles["journal_id"], len(self.corpus.journals)
        if known := self.earlier and self.earlier.meanings(journals):
            return with_articles(known, self.model, texts, ids.set(pl.Series(~texts.is_new), None), journals)
        return journal_meanings(self.model, texts, ids, journals)

    def layered(self, fused: dict[str, Layer], spare: dict[str, Layer], left_out: dict[str, Notice]) -> LayeredCorpus:
        """With the neighbours and the meanings, if some layer asked for them."""
        neighbours, meanings = vars(self).get("neighbours", Neighbours()), vars(self).get("meanings")
        return LayeredCorpus(
            self.corpus,
            self.terms,
            self.profiles,
            neighbours,
            fused,
            spare,
            left_out,
            meanings,
            kept=self.private.kept,
        )


@dataclass(frozen=True, eq=False)
class Coverage:
    journal_ids: pl.Series
    """The journals that have data for the layer. They may repeat."""
    lack: Notice
    """What to say if no mapped journal is among them."""


@dataclass(frozen=True)
class Reasons:
    """What lies behind the links of a layer."""

    find: Callable[[LayeredCorpus, pl.DataFrame], pl.DataFrame]
    """A row of facts for each pair of journal_id and related_id."""
    phrase: Callable[[pl.DataFrame], pl.Series]
    """Each row as a text for people, or null where there is nothing to show."""


@dataclass(frozen=True)
class Publication:
    cited_as: str
    reference: str
    doi: str | None = None


@dataclass(frozen=True)
class Method:
    """Sentences for the methods of a paper, and the works that they cite."""

    text: str
    publications: tuple[Publication, ...] = ()


@dataclass(frozen=True)
class LayerKind:
    meaning: str
    """Completes "links journals by …"."""
    source: str
    """The data that it is made from. Layers from one source repeat each other, and so share their votes."""
    coverage: Callable[[Corpus, PrivateData], Coverage]
    """Must be quick: users hear it before any long work."""
    make: Callable[[Ingredients], Layer]
    measure: Callable[[LayerSettings], str]
    """Its name in a few words, such as "Jaccard index"."""
    method: Callable[[LayeredCorpus, LayerSettings], Method]
    """Names the measure. The period is the layer's own."""
    reasons: Reasons | None = None
    maps: tuple[Mapped, ...] = ("published",)
    """The few articles that the input has of a cited source do not speak for it, so most layers do not apply there."""
    remake: Callable[[LayeredCorpus], Layer] | None = None
    """Makes the layer from what an atlas keeps, so that new journals get links."""
    on_request: Callable[[LayerSettings], bool] | None = None
    """For a layer that is not made by default: whether the settings ask for it, besides by its name."""
    votes: float = 1
    """More for a layer that is known to be better than the others from its source."""
