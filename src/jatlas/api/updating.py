"""Add records to a saved atlas."""

from contextlib import suppress

from jatlas.api.atlas import Atlas, write
from jatlas.api.building import Layers, given_inputs
from jatlas.api.paging import File
from jatlas.errors import InputError
from jatlas.readers.arguments import Tables
from jatlas.runtime.watch import notify
from jatlas.runtime.workers import Workers
from jatlas.storage import store


def update(
    folder: File,
    inputs: Tables = (),
    *,
    editors: Tables | None = None,
    citations: Tables | None = None,
    usage: Tables | None = None,
    layer: Layers | None = None,
    journals: Tables | None = None,
    thesaurus: Tables | None = None,
    scheduler: str | None = None,
) -> Atlas:
    """Add, revise and delete records in a saved atlas, with its own settings, and save it again.

    None of the earlier files is needed, and those that it has already are passed over. Communities keep their
    numbers, names and places. `Atlas.changes` lists the journals that are new or have moved.

    Args:
        folder: The atlas.
        inputs: Further exports and tables. PubMed's update files also revise and delete records.
        editors: Further editorial boards.
        citations: A further table of citations.
        usage: A further usage log. Its views add to the earlier ones, so it must not repeat them.
        layer: Ready-made layers by name. Each takes the place of an earlier one with that name.
        journals: A list of the journals to map, in the place of an earlier one.
        thesaurus: Corrections to the matching of names, in the place of earlier ones.
        scheduler: The address of a Dask scheduler, whose workers then do the heavy work.

    Example:
        >>> import jatlas, polars as pl
        >>> boards = pl.DataFrame({"journal": ["Moss Studies", "Fern Review"], "editor": "Tilda Varn"})
        >>> report = jatlas.build(editors=boards).save("boards")
        >>> more = pl.DataFrame({"journal": ["Palm Letters"], "editor": "Tilda Varn"})
        >>> jatlas.update("boards", editors=more).changes.select("journal", "change").rows()
        [('Palm Letters', 'new')]
    """
    from jatlas.pipeline.updating import update_atlas

    files = given_inputs(inputs, editors, citations, usage, journals, thesaurus, layer)
    earlier, manifest = store.load_with_manifest(folder)
    if earlier.layered.kept is None:
        raise InputError(
            str(folder),
            "this atlas was built by a release that kept no records, so none can be added.",
            remedy="Build it once more from all its files with <build()>. From then on it can be updated.",
        )
    store.check_target(folder)
    try:
        if (updated := update_atlas(earlier, files, Workers(scheduler))) is None:
            return Atlas(earlier)
        del earlier
        write(updated, folder, manifest)
    except BaseException:  # The notices so far may have told of changes.
        with suppress(InputError, OSError):
            if store.manifest_of(folder) == manifest:
                notify("not_updated", "The update has stopped, and the atlas stays as it was.")
        raise
    return Atlas(updated.finished())
