"""snf against snfpy, and the table of correlations against R's energy, at the size of a year of PubMed.

python -m benchmarks.fusion [JOURNALS]
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.harness import COMPARISON, Measurement, comparison, measure, print_table
from jatlas import fuse

JOURNALS, LAYERS, K, ITERATIONS = 3_265, 3, 5, 10
SUBJECTS = 60

# The fastest way that energy offers: each matrix is centred once. Calling dcor, bcdcor and pdcor takes far longer.
ENERGY = """
    library(energy)
    arguments <- commandArgs(TRUE)
    n <- as.integer(arguments[2])
    file <- file(arguments[1], "rb")
    similarities <- lapply(1:4, function(i) matrix(readBin(file, "double", n * n), n))
    time <- system.time({
        layers <- 2:4
        distances <- lapply(similarities, function(s) { d <- 1 - s; diag(d) <- 0; d })
        cosines <- function(centred, product) {
            products <- matrix(0, 4, 4)
            for (i in 1:4) for (j in 1:i) products[i, j] <- products[j, i] <- product(centred[[i]], centred[[j]])
            cov2cor(products)
        }
        classical <- cosines(lapply(distances, D_center), function(a, b) sum(a * b))
        r <- cosines(lapply(distances, U_center), U_product)
        values <- c(sqrt(classical[1, layers]), r[1, layers])
        for (g in layers) for (i in setdiff(layers, g))
            values <- c(values, (r[1, i] - r[1, g] * r[i, g]) / sqrt((1 - r[1, g]^2) * (1 - r[i, g]^2)))
    })
    cat(time[["elapsed"]], time[["user.self"]] + time[["sys.self"]], sum(gc()[, 6]) / 1000, format(values, digits = 15))
"""


def generate(journals: int) -> np.ndarray:
    """Noisy views of the same subjects, in random order. No entry is zero, so no method gains from sparsity."""
    generator = np.random.default_rng(0)
    subjects = generator.dirichlet(np.full(SUBJECTS, 0.03), journals)
    layers = []
    for _ in range(LAYERS):
        profiles = subjects + generator.exponential(0.02, subjects.shape)
        profiles /= np.linalg.norm(profiles, axis=1, keepdims=True)
        layers.append((profiles @ profiles.T) ** 3)
    return np.stack(layers)


def our_snf(path, k, iterations):
    import numpy as np

    from jatlas import fuse

    layers = list(np.load(path))
    return lambda: len(fuse(layers, "snf", k, iterations))


def their_snf(path, k, iterations):
    import numpy as np
    import snf

    layers = list(np.load(path))
    return lambda: len(snf.snf(layers, K=k, t=iterations))


def our_table(path, journals):
    import numpy as np

    from jatlas.analysis.influence.contribution import correlation_table
    from jatlas.fusion.methods import Fusion
    from jatlas.matrices.entries import as_sparse
    from jatlas.matrices.network import Network
    from jatlas.settings import Settings

    labels = tuple(map(str, range(journals)))
    fused, *layers = (Network(labels, as_sparse(each)) for each in np.fromfile(path).reshape(-1, journals, journals))
    fusion = Fusion(fused, np.full((journals, len(layers)), 1 / len(layers)), {})

    def run():
        table = correlation_table(dict(zip("abc", layers, strict=True)), fusion, Settings(fusion="snf"))
        return [value for column in ("dcor", "bcdcor", "pdcor") for value in table[column].drop_nulls()]

    return run


def their_table(path: Path, journals: int) -> Measurement:
    script = path.with_suffix(".R")
    script.write_text(ENERGY)
    output = subprocess.run(["Rscript", script, path, str(journals)], check=True, stdout=subprocess.PIPE, text=True)
    seconds, cpu_seconds, peak_gb, *values = map(float, output.stdout.split())
    return Measurement(seconds, cpu_seconds, peak_gb, values)


def rows(folder: Path, journals: int):
    layers, path = generate(journals), folder / "layers.npy"
    np.save(path, layers)
    theirs = measure(their_snf, path, K, ITERATIONS, peer=True, warm_up=False)
    work = f"`snf`, {journals:,} journals, {LAYERS} layers, k={K}, T={ITERATIONS}"
    yield comparison(work, "snfpy", theirs, measure(our_snf, path, K, ITERATIONS, runs=5), "40×")

    if not shutil.which("Rscript"):
        print("The table of correlations needs R with the package energy.", file=sys.stderr)
        return
    path = folder / "matrices.bin"
    np.stack([fuse(list(layers), "snf", K, ITERATIONS), *layers]).tofile(path)
    theirs, ours = their_table(path, journals), measure(our_table, path, journals, runs=5)
    np.testing.assert_allclose(ours.value, theirs.value, rtol=0, atol=1e-9)
    yield comparison(f"Table of correlations, {journals:,} journals", "R's energy", theirs, ours, "30×")


def main(journals: int = JOURNALS) -> None:
    with tempfile.TemporaryDirectory() as folder:
        print_table(COMPARISON, rows(Path(folder), journals))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
