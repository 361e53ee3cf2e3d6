"""Journals are alike when a pretrained language model finds that their articles mean the same."""

from pathlib import PurePath

from jatlas.corpus.tables import Corpus
from jatlas.layers import needs
from jatlas.layers.embeddings.embedding import TOKENS
from jatlas.layers.embeddings.journal_meanings import SAMPLE
from jatlas.layers.layer import Layer, LayeredCorpus, Meanings
from jatlas.layers.layer_kind import LayerKind, Method, Publication
from jatlas.layers.similarity import period
from jatlas.layers.spaces import CLOSENESS, COMPARED, closeness, journal_points, whitening
from jatlas.settings import LayerSettings

SHRINKAGE = 2

_SENTENCE_BERT = Publication(
    "Reimers & Gurevych, 2019",
    "Reimers, N., & Gurevych, I. (2019). Sentence-BERT: Sentence embeddings using Siamese BERT-networks. "
    "Proceedings of EMNLP-IJCNLP 2019.",
    "10.18653/v1/D19-1410",
)


def _meaning(corpus: Corpus, meanings: Meanings | None) -> Layer:
    assert meanings is not None
    points = journal_points(corpus, meanings.means, whitening(meanings.spread, SHRINKAGE))
    return Layer(closeness(corpus, points), period=period(corpus.articles["year"]))


def _method(layered: LayeredCorpus, _: LayerSettings) -> Method:
    assert layered.meanings is not None
    return Method(
        f"For meaning, the first {TOKENS} tokens of the titles and abstracts of up to {SAMPLE} articles of each "
        f"journal were embedded with the model {PurePath(layered.meanings.model).name} ({_SENTENCE_BERT.cited_as}), "
        f"and {COMPARED}.",
        (_SENTENCE_BERT,),
    )


KIND = LayerKind(
    meaning="articles that mean the same to a language model",
    source="text",
    coverage=needs.with_text,
    make=lambda given: _meaning(given.corpus, given.meanings),
    measure=lambda _: CLOSENESS,
    method=_method,
    remake=lambda layered: _meaning(layered.corpus, layered.meanings),
    on_request=lambda settings: settings.model is not None,
    votes=2,
)
