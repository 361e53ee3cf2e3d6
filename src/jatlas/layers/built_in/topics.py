"""Journals are alike when their articles are about the same things, even in other words."""

from jatlas.corpus.tables import Corpus
from jatlas.layers import needs
from jatlas.layers.layer import Layer
from jatlas.layers.layer_kind import LayerKind, Method, Publication
from jatlas.layers.similarity import period
from jatlas.layers.spaces import CLOSENESS, COMPARED, closeness
from jatlas.layers.text.topic_space import TopicSpace, topic_space
from jatlas.layers.text.word_vectors import DIMENSIONS

_LEVY = Publication(
    "Levy & Goldberg, 2014",
    "Levy, O., & Goldberg, Y. (2014). Neural word embedding as implicit matrix factorization. "
    "Advances in Neural Information Processing Systems, 27.",
)
_METHOD = Method(
    f"For topics, word vectors of {DIMENSIONS} dimensions were learned from the articles by factorising the pointwise "
    f"mutual information of their terms ({_LEVY.cited_as}), and {COMPARED}.",
    (_LEVY,),
)


def _topics(corpus: Corpus, space: TopicSpace) -> Layer:
    return Layer(closeness(corpus, space.points(corpus, space.own)), period=period(corpus.articles["year"]))


KIND = LayerKind(
    meaning="articles on the same topics",
    source="text",
    coverage=needs.with_text,
    make=lambda given: _topics(given.corpus, given.topic_space),
    measure=lambda _: CLOSENESS,
    method=lambda *_: _METHOD,
    remake=lambda layered: _topics(layered.corpus, topic_space(layered.corpus, layered.terms)),
)
