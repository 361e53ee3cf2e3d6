"""A layer, and all that a build keeps of its inputs."""

from dataclasses import dataclass, field
from typing import Annotated

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from jatlas.corpus.shards.kept import Kept
from jatlas.corpus.tables import Corpus
from jatlas.errors import JatlasError
from jatlas.matrices.network import Floats, Integers, Network
from jatlas.notices import Notice, introduced
from jatlas.runtime.deferring import Deferring
from jatlas.runtime.schemas import CheckedTables, columns

FUSED = "fused"
"""Names the fused network wherever a layer can be named."""
MEANING = "meaning"
"""The layer that a language model makes."""


@dataclass(frozen=True, eq=False)
class Layer:
    network: Network
    """Symmetric similarities of all journals that have data here, mapped or not."""
    published: Network | None = None
    """Scores by the published formula, where that is another one. Row A holds A's list."""
    period: tuple[int, int] | None = None
    ready_made: bool = False
    """The user's own matrix. Whatever its name, the corpus can neither explain it nor make it again."""


VOCABULARY = columns(
    term=pl.String,  # A stem, or a MeSH heading.
    word=pl.String,  # Its commonest spelling.
    is_mesh=pl.Boolean,
)


@dataclass(frozen=True, eq=False)
class Terms(CheckedTables, Deferring):
    vocabulary: Annotated[pl.DataFrame, VOCABULARY]
    """A row for each column of counts."""
    counts: sparse.csr_array
    """Articles by terms, in 16 bits. A word of the title counts twice."""


ARTICLE_LINKS = columns(
    article_id=pl.UInt32,
    rank=pl.UInt32,  # From 1.
    neighbour_id=pl.UInt32,  # Null outside the corpus.
    journal_id=pl.UInt32,  # The neighbour's.
    score=pl.Float32,
)


@dataclass(frozen=True, eq=False)
class Neighbours(CheckedTables, Deferring):
    links: Annotated[pl.DataFrame, ARTICLE_LINKS] = field(default_factory=ARTICLE_LINKS.to_frame)
    recall: float | None = None
    """The share of the true five nearest that a pruned search found in a sample; None if nothing was pruned."""
    rates: tuple[float, float] | None = None
    """pmra's λ and μ; None where the links are PubMed's own."""
    ration: int | None = None
    """The most articles with which a journal took part in the search; None if all did."""


@dataclass(frozen=True, eq=False)
class Meanings:
    """The journals as a language model sees them."""

    model: str
    model_checksum: str
    means: NDArray[np.float32]
    """For each journal, the mean vector of its sampled articles; 0 without any."""
    sizes: Integers
    """The number of those articles."""
    spread: Floats
    """Their covariance within journals."""


KEYWORDS = columns(journal_id=pl.UInt32, keyword=pl.String, articles=pl.UInt32)
PORTRAYED_TERMS = columns(rarity=pl.Float32)
PORTRAYED_JOURNALS = columns(
    terms=pl.Float64,  # The sum of its uses.
    norm=pl.Float64,  # Their length as a vector, weighted by rarity.
    length=pl.Float64,  # The mean logarithm of the number of terms in an abstract.
    length_variance=pl.Float64,
    distance=pl.Float64,  # Of its phrasing from the mean article's.
    phrasing=pl.List(pl.Float32),  # A weight for each phrase.
)
PHRASES = columns(phrase=pl.String, rarity=pl.Float32, usual=pl.Float32)
SIGNS_OF_FIT = columns(
    terms=pl.Float64,  # How many different ones the text has.
    closeness=pl.Float64,  # Of the nearest articles.
    agreement=pl.Float64,  # How many of those share a journal.
    hallmarks=pl.Float64,  # How far its common terms are the field's own.
    stress=pl.Float64,  # How far its terms are those that articles repeat or put in a title.
    phrases=pl.Float64,  # How many of the common ones it uses, for its length.
    likelihood=pl.Float64,  # Of its terms, in the likeliest journal of the nearest articles.
    novelty=pl.Float64,  # How many of its terms the atlas has hardly seen.
)
LANGUAGES = columns(language=pl.String, share=pl.Float64)
MOST_SAMPLED = 20_000


@dataclass(frozen=True, eq=False)
class Portraits(CheckedTables, Deferring):
    """What tells the mapped journals apart. It holds no wording of any article."""

    uses: sparse.csr_array
    """Terms by journals: the number of articles."""
    sample: sparse.csr_array
    """The term counts of evenly spread articles, kept apart so that a question need not read all."""
    terms: Annotated[pl.DataFrame, PORTRAYED_TERMS]
    journals: Annotated[pl.DataFrame, PORTRAYED_JOURNALS]
    phrases: Annotated[pl.DataFrame, PHRASES]
    trials: Annotated[pl.DataFrame, SIGNS_OF_FIT]
    """How well the atlas's own articles fit when they are held out, with and without their abstracts."""
    languages: Annotated[pl.DataFrame, LANGUAGES]


@dataclass(frozen=True, eq=False)
class LayeredCorpus(Deferring):
    """A corpus with its layers: all that does not depend on the settings for fusion and communities."""

    corpus: Corpus
    terms: Terms
    profiles: sparse.csr_array
    """Journals by terms: what sets each journal apart, in rows of length 1."""
    neighbours: Neighbours
    layers: dict[str, Layer]
    """The layers to fuse."""
    spare: dict[str, Layer]
    """Those that are too thin to fuse. They can still be listed and scored against."""
    left_out: dict[str, Notice]
    """Why each other layer is not fused, the spare ones among them."""
    meanings: Meanings | None = None
    keywords: pl.DataFrame = field(default_factory=KEYWORDS.to_frame)
    portraits: Portraits | None = field(default_factory=lambda: None)
    """None on a map of cited sources, and in an atlas of format 1."""
    kept: Kept | None = None
    """None in an atlas of format 1."""

    def layer(self, name: str) -> Layer:
        made = self.layers | self.spare
        if name not in made:
            causes = [introduced(self.left_out[name], "{layer}:", layer=name)] if name in self.left_out else []
            raise JatlasError(f'The atlas has no layer "{name}". Its layers are {", ".join(made)}.', causes=causes)
        return made[name]
