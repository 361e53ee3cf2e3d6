"""An update is a build from the records that an atlas keeps and from those of further files."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import PurePath

from jatlas.analysis.atlas_data import AtlasData
from jatlas.analysis.mapping.continuity import Before
from jatlas.corpus.assemble import assemble
from jatlas.corpus.shards.shard import Filed
from jatlas.layers.earlier import as_earlier
from jatlas.layers.embeddings.model_files import find_again
from jatlas.layers.gathering import gather
from jatlas.pipeline.inputs import Inputs
from jatlas.pipeline.stages import finish_atlas, require_mappable
from jatlas.readers import Records
from jatlas.runtime.watch import Watch, notify
from jatlas.runtime.workers import Workers
from jatlas.settings import for_layers

_OF_NLM = re.compile(r"pubmed\d\dn\d{4}\.")
_REPLACING = {"journals": "list of journals", "thesaurus": "thesaurus"}


def update_atlas(atlas: AtlasData, inputs: Inputs, workers: Workers) -> AtlasData:
    """The very same atlas if it has all the files already."""
    assert atlas.layered.kept is not None
    settings, meanings = for_layers(atlas.settings), atlas.layered.meanings
    with Watch() as watch:
        given = inputs.checksums()
        inputs = inputs.without({name for name, checksum in given.items() if checksum in atlas.inputs.values()})
        checksums = {name: checksum for name, checksum in given.items() if name not in inputs.passed}
        if not checksums:
            notify("nothing_new", "The atlas has all these files already, and stays as it is.")
            return atlas
        model = find_again(meanings.model, meanings.model_checksum) if meanings else None
        files, networks = inputs.records(settings.map, workers)
        old_files, old_networks, usage = atlas.layered.kept.opened()
        old_files = _without_replaced(old_files, files)
        old_networks = {name: each for name, each in old_networks.items() if name not in networks}
        names = _names_apart(atlas.inputs, checksums, [*old_files, *old_networks.values()])
        files = [*(_renamed(each, names) for each in old_files), *(_in_turn(each, old_files) for each in files)]
        networks = {name: _renamed(each, names) for name, each in old_networks.items()} | networks

        corpus, private = assemble(files, settings, networks, usage)
        require_mappable(corpus, atlas.settings)
        earlier = as_earlier(atlas.layered, corpus)
        layered = gather(corpus, private, settings, workers, model, earlier)
        del private
        checksums = {names[name]: checksum for name, checksum in atlas.inputs.items() if name in names} | checksums
        before = Before(atlas.journals, atlas.communities, earlier.rows(len(corpus.mapped), len(atlas.journals)))
        finding = "The atlas has {now:article|articles}, and had {before:,}."
        if len(corpus.articles):
            notify(
                "updated",
                finding,
                now=len(corpus.articles),
                before=int(atlas.layered.corpus.journals["articles"].sum()),
            )
        return finish_atlas(layered, atlas.settings, checksums, watch, before)


def _without_replaced(old: list[Filed], new: list[Filed]) -> list[Filed]:
    """Records, boards and logs add up. But of two lists of journals, or two thesauri, the later one is meant."""
    for table, what in _REPLACING.items():
        replaced = [each.file for each in old if len(getattr(each, table))]
        if replaced and any(len(getattr(each, table)) for each in new):
            notify("replaced_input", "The new {what} takes the place of {files}.", what=what, files=replaced)
            old = [each for each in old if not len(getattr(each, table))]
    return old


def _names_apart(old: Iterable[str], new: Iterable[str], in_use: list[Filed]) -> dict[str, str]:
    """A name for each earlier input that is still in use. Every month's export may be called savedrecs.txt."""
    taken, names = {*old, *new}, {}
    for name in old:
        if name in new and not any(each.file.startswith(name) for each in in_use):
            continue
        number = next(number for number in range(1, len(taken) + 1) if f"{name} ({number})" not in taken)
        names[name] = f"{name} ({number})" if name in new else name
    return names


def _renamed(records: Filed, names: dict[str, str]) -> Filed:
    """A sheet or a member of an archive goes by the name of its file, and more."""
    whole = max((name for name in names if records.file.startswith(name)), key=len, default=None)
    return records if whole is None else replace(records, file=names[whole] + records.file.removeprefix(whole))


def _in_turn(records: Filed, old: list[Filed]) -> Filed:
    """After all earlier files. NLM's own apply in the order of their numbers, in whichever order they are given."""
    name = PurePath(records.file).name
    later = (each.turn for each in old if _is_of_nlm(records) and _is_of_nlm(each) and PurePath(each.file).name > name)
    return replace(records, turn=min(later, default=max((each.turn for each in old), default=0) + 1))


def _is_of_nlm(records: Records) -> bool:
    return bool(_OF_NLM.match(PurePath(records.file).name))
