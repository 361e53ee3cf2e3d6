"""The pipeline, from files to the data of an atlas."""

from functools import partial
from importlib import import_module

from jatlas.analysis.atlas_data import AtlasData
from jatlas.corpus.assemble import assemble
from jatlas.corpus.shards.texts import Texts
from jatlas.corpus.tables import Corpus
from jatlas.fusion.diffusion import require_memory
from jatlas.layers.coverage import requested
from jatlas.layers.embeddings.model_files import DEFAULT_MODEL, find_model
from jatlas.layers.gathering import begin_on_texts, gather
from jatlas.layers.layer import MEANING, LayeredCorpus
from jatlas.pipeline.inputs import Inputs
from jatlas.pipeline.outcome import report_unfetched_years, require_journals
from jatlas.runtime.watch import Watch
from jatlas.runtime.workers import Workers
from jatlas.settings import LayerSettings, Settings, for_layers
from jatlas.storage.cache import cached


def build_atlas(inputs: Inputs, settings: Settings, workers: Workers) -> AtlasData:
    early = for_layers(settings)
    with Watch() as watch:
        checksums = inputs.checksums()
        report_unfetched_years(checksums, settings)
        # Found first, since the files behind its name may have changed, and a wrong name should be refused at once.
        needs_model = MEANING in requested(early) - inputs.layers.keys()
        model = find_model(early.model or DEFAULT_MODEL) if needs_model else None

        def make() -> LayeredCorpus:
            files, networks = inputs.records(early.map, workers)
            corpus, private = assemble(files, early, networks, meanwhile=partial(_prepare, early), inputs=checksums)
            require_mappable(corpus, settings)
            return gather(corpus, private, early, workers, model)

        def finish(layered: LayeredCorpus) -> AtlasData:
            from jatlas.pipeline.finishing import finish_atlas

            return finish_atlas(layered, settings, checksums, watch)

        # The key is all that can change the layers: the workers cannot, and the other settings can only refuse.
        key = repr((inputs, checksums, early, model))
        return cached(key, make, finish)


def _prepare(settings: LayerSettings, texts: Texts) -> None:
    """For a core that would wait. The libraries of the last stages take a good part of a small build's time to load."""
    begin_on_texts(settings, texts)
    import_module("jatlas.pipeline.finishing")


def require_mappable(corpus: Corpus, settings: Settings) -> None:
    """Refuse now what would be refused after the long search for neighbours."""
    require_journals(corpus, settings)
    if settings.fusion != "adaptive":
        require_memory(len(corpus.mapped), len(settings.layers or (None,)), settings.fusion)
