"""Make every layer that the input supports, and say why the others are absent."""

from collections import ChainMap
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from scipy import sparse

from jatlas.corpus.shards.texts import Texts
from jatlas.corpus.tables import Corpus, PrivateData
from jatlas.errors import JatlasError
from jatlas.layers.coverage import Support, requested, support, too_thin
from jatlas.layers.earlier import Earlier
from jatlas.layers.embeddings.model_files import ModelFiles
from jatlas.layers.layer import FUSED, Layer, LayeredCorpus, Terms
from jatlas.layers.layer_kind import Ingredients
from jatlas.layers.portraits.portraying import portray
from jatlas.layers.registry import KINDS
from jatlas.layers.text.keywords import journal_keywords
from jatlas.layers.text.profiles import term_profiles
from jatlas.layers.text.terms import merge_terms
from jatlas.layers.text.word_vectors import word_vectors
from jatlas.matrices.network import Network
from jatlas.notices import Notice, introduced
from jatlas.runtime.deferring import Later, deferred
from jatlas.runtime.memory import release_memory
from jatlas.runtime.progress import progress
from jatlas.runtime.remembering import remembered
from jatlas.runtime.workers import Workers, together
from jatlas.settings import LayerSettings

FEW_ARTICLES = 100_000
"""Up to here, the portraits are made beside the findings, where a core is idle. Beyond, memory matters more."""
MANY_ARTICLES = 1_000_000
"""From here, what a layer has freed is worth handing back to the system."""


def gather(
    corpus: Corpus,
    private: PrivateData,
    settings: LayerSettings,
    workers: Workers,
    model: ModelFiles | None = None,
    earlier: Earlier | None = None,
) -> LayeredCorpus:
    if FUSED in private.networks:
        raise JatlasError(f'"{FUSED}" is the name of the fused network.', "Give that layer another name in <layer>.")
    wanted, left_out = _choose(support(corpus, private, settings), settings.layers)
    release_memory()
    terms = _terms_of(private.texts)
    profiles, keywords = together(
        partial(term_profiles, corpus, terms), partial(journal_keywords, corpus, private.texts)
    )
    ingredients = Ingredients(corpus, private, terms, profiles, settings, workers, model, earlier)
    # Portraits are of what a journal publishes.
    portraits = Later(lambda: portray(corpus, terms, private.texts, earlier) if corpus.map == "published" else None)
    made = _make_all(wanted, ingredients, portraits if len(corpus.articles) > FEW_ARTICLES else None)
    # Only now does it show how many journals share a term, or have a title that names a topic.
    covered = {name: layer.network.covered(corpus.mapped) for name, layer in made.items()}
    made = {name: layer for name, layer in made.items() if covered[name]}
    if not made and not settings.layers:  # A handful of titles may share no word. Then nothing links their journals.
        unlinked = Network(corpus.mapped, sparse.csr_array((len(corpus.mapped),) * 2))
        made, covered = {wanted[0]: Layer(unlinked)}, {wanted[0]: len(corpus.mapped)}
    if not made:
        raise JatlasError(f"No mapped journal has data in {', '.join(wanted)}. Add records, or choose other layers.")
    chosen = (requested(settings) | private.networks.keys()) & made.keys()
    thin = {name: too_thin(count, len(corpus.mapped)) for name, count in covered.items() if name not in chosen}
    # Thin layers are better than none.
    fused = {name: layer for name, layer in made.items() if not thin.get(name)} or made
    spare = {name: layer for name, layer in made.items() if name not in fused}
    left_out |= {name: reason for name, reason in thin.items() if reason and name not in fused}
    return deferred(
        LayeredCorpus,
        **vars(ingredients.layered(fused, spare, left_out)) | {"keywords": keywords, "portraits": portraits},
    )


def begin_on_texts(settings: LayerSettings, texts: Texts) -> None:
    """The work of `gather` that needs no people or references, for a core that would wait for those."""
    terms = _terms_of(texts)
    if not settings.layers:
        word_vectors(terms)


@remembered
def _terms_of(texts: Texts) -> Terms:
    return merge_terms(*texts.counted(), len(texts))


def weighted(layered: LayeredCorpus, weights: Mapping[str, float]) -> LayeredCorpus:
    """Check the user's weights, and set aside the layers whose weight is 0."""
    for name, weight in weights.items():
        if name not in layered.layers and (weight or name not in layered.left_out):
            causes = [introduced(layered.left_out[name], "{layer}:", layer=name)] if name in layered.left_out else []
            problem = f'There is a weight for "{name}", but the fused layers are {", ".join(layered.layers)}.'
            raise JatlasError(problem, causes=causes)
    silent = {name: layer for name, layer in layered.layers.items() if weights.get(name) == 0}
    if not silent:
        return layered
    fused = {name: layer for name, layer in layered.layers.items() if name not in silent}
    if not fused:
        raise JatlasError("Every layer has the weight 0.", "Give one a higher number in <weights>.")
    left_out = layered.left_out | dict.fromkeys(silent, Notice("no_weight", "its weight is 0."))
    return replace(layered, layers=fused, spare=layered.spare | silent, left_out=left_out)


def _make_all(names: list[str], ingredients: Ingredients, portraits: Later[Any] | None) -> dict[str, Layer]:
    """The layers of text take longest, and only they give notices. The others and the portraits are made beside."""
    of_text = [name for name in names if name in KINDS and KINDS[name].source == "text"]

    def make(some: Iterable[str]) -> dict[str, Layer]:
        return {name: _make(name, ingredients) for name in some}

    def the_rest() -> dict[str, Layer]:
        others = make(name for name in names if name not in of_text)
        if portraits:
            portraits.get()
        return others

    with progress("Making layers"):
        made = ChainMap(*together(partial(make, of_text), the_rest))
    return {name: made[name] for name in names}


def _make(name: str, ingredients: Ingredients) -> Layer:
    if name in ingredients.private.networks:
        return Layer(ingredients.private.networks[name], ready_made=True)
    layer = KINDS[name].make(ingredients)
    if len(ingredients.corpus.articles) >= MANY_ARTICLES:
        release_memory()
    return layer


def _choose(supported: dict[str, Support], asked_for: tuple[str, ...] | None) -> tuple[list[str], dict[str, Notice]]:
    """The layers to make, and the reasons for those that cannot be made."""
    possible = [name for name, found in supported.items() if found.journals]
    impossible = {name: found.problem for name, found in supported.items() if found.problem and not found.journals}
    if not possible or (asked_for and impossible):
        causes = [introduced(reason, "{layer}:", layer=name) for name, reason in impossible.items()]
        raise JatlasError(f"The input does not support {'these layers' if asked_for else 'any layer'}:", causes=causes)
    return possible, impossible
