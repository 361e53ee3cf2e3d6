"""A full matrix is held as seldom as it can be. Only arrays are traced, so these bounds leave out text and tables."""

import tracemalloc

import numpy as np
import pytest

from jatlas.corpus.assemble import assemble
from jatlas.fusion.diffusion import diffuse
from jatlas.matrices import blocks
from jatlas.readers.networks.links import matrix_layer
from jatlas.settings import DEFAULTS, for_layers

SIDE = 600
TITLES = [f"{('eLife', 'Acta', 'Zoology')[number % 3]} Series {number}" for number in range(SIDE)]
VALUES = np.corrcoef(np.random.default_rng(0).random((SIDE, 8))) ** 2
COPY = 12 * SIDE**2
"""The bytes of a sparse matrix that has them all."""


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_ENTRIES", SIDE**2 // 40)


def peak_of(work):
    work()  # Loads and compiles.
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def layer():
    return matrix_layer("file", "matrix", TITLES, VALUES)


def test_making_it_symmetric_takes_one_copy():
    assert peak_of(layer) < 1.4 * COPY


def test_the_corpus_shares_it_and_an_update_opens_one_copy():
    private = assemble([], for_layers(DEFAULTS), {"mine": (read := layer())})[1]
    assert private.networks["mine"].matrix is read.network.matrix
    assert peak_of(private.kept.opened) < 1.2 * COPY
    kept = private.kept.opened().networks["mine"].network
    np.testing.assert_allclose(kept.on(TITLES).matrix.toarray(), VALUES, rtol=1e-12)


def test_diffusion_takes_one_matrix_more_than_it_has_layers():
    assert peak_of(lambda: diffuse([VALUES, VALUES], "snf", 3, 2)) < 3.3 * VALUES.nbytes
