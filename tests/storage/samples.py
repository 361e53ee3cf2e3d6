"""Small atlases made up without a build, and a way to compare two."""

import dataclasses
import zipfile

import numpy as np
import polars as pl
from scipy import sparse

from jatlas.analysis.atlas_data import AtlasData, Unfinished
from jatlas.corpus.shards.kept import Kept
from jatlas.corpus.tables import Audit, Corpus
from jatlas.layers.layer import Layer, LayeredCorpus, Neighbours, Terms
from jatlas.matrices.network import Network
from jatlas.notices import Notice
from jatlas.settings import Settings
from jatlas.storage import store
from jatlas.storage.current_format import TABLES

TITLES = ("Acta Botánica", "Brain", "Cell", "Dental Notes", "Ecology", "Forests", "Genes", "Hermit Quarterly")
HOSTILE = (
    "</script><img src=x onerror=alert(1)>",
    "=1+1",
    "@SUM(A1) & [bold]more",
    'Money, "Banks"; and $5 or $\\alpha$',
    "Tab\there\nand a line",
    "Zeitschrift für Ökologie\x01.",
    "中华医学杂志",
    "http://example.org/",
)


def network(titles, random, density):
    """The last journal has no link."""
    upper = np.triu(random.random((len(titles),) * 2) * (random.random((len(titles),) * 2) < density), 1)
    upper[0, 1:2] = 1e-9
    upper[:, -1] = 0
    return Network(tuple(titles), sparse.csr_array(upper + upper.T))


def filled(table, **columns):
    """A table of the format with these columns, and nulls in the others."""
    return pl.concat([TABLES[table].to_frame(), pl.DataFrame(columns)], how="diagonal_relaxed").cast(TABLES[table])


def sample(seed=0, titles=TITLES, layers=("authors", "editors")):
    random, n = np.random.default_rng(seed), len(titles)
    named = pl.DataFrame(
        {
            "journal": titles,
            "abbreviation": [None, *(title[:12] for title in titles[1:])],
            "issns": [[f"000{i % 10}-0019", "1234-5679"][: i % 3] for i in range(n)],
            "articles": random.integers(5, 90, n).astype(np.uint32),
        }
    )
    empty = {name: schema.to_frame() for name, schema in TABLES.items()}
    audit = Audit(
        *(empty[f"audit_{name}"] for name in ("files", "skipped")),
        filled("audit_counts", what=["articles, é"], count=[seed]),
        *(
            empty[f"audit_{name}"]
            for name in ("merged", "unmatched", "dropped", "balance", "unused", "types", "thresholds")
        ),
    )
    corpus = Corpus(
        journals=filled("all_journals", **named.with_row_index("journal_id").with_columns(mapped=True).to_dict()),
        articles=filled("articles", article_id=range(4), journal_id=random.integers(0, n, 4)),
        audit=audit,
        **{
            name: empty[name]
            for name in ("aliases", "attributes", "people", "authorships", "seats", "sources", "citations")
        },
    )
    layered = LayeredCorpus(
        corpus,
        Terms(filled("terms", term=["a", "b", "c"]), sparse.csr_array(random.integers(0, 3, (4, 3), dtype=np.uint16))),
        sparse.csr_array(random.random((n, 3))),
        Neighbours(empty["neighbours"], 0.97, (0.022, 0.013)),
        {name: Layer(network(titles[i % 2 :], random, 0.7), None, (2001, 2005)) for i, name in enumerate(layers)},
        {},
        {"usage": Notice("no_log", "there is no usage log.", "Give one with <usage>.")},
    )
    fused = network(titles, random, 1)
    community = np.append(1 + (np.arange(n - 1) >= n // 2), 3)
    x, y = (3 * random.normal(size=(2, n))).round(3)
    return AtlasData(
        version="0.1.0",
        settings=Settings(years=(2001, 2005), layers=tuple(layers), seed=seed),
        inputs={"exports/é.txt": "0" * 64},
        notices=(Notice("skipped", "{file}: {names}.", "", {"file": "exports/é.txt", "names": list(titles)}),),
        layered=layered,
        network=Network(fused.labels, fused.matrix + sparse.eye_array(n, format="csr") / 2),
        weights=pl.DataFrame({"journal": titles}).join(
            pl.DataFrame({"layer": layers, "weight": 1 / len(layers)}), how="cross"
        ),
        journals=named.with_columns(
            community=community,
            stability=random.random(n),
            x=x + 8 * community,
            y=y,
            terms=pl.lit(["gene", "cell"]),
            **{"impact factor": pl.Series([None, *(10 * random.random(n - 1))], dtype=pl.Float64)},
        ),
        communities=filled(
            "communities",
            community=[1, 2, 3],
            label=[titles[0], titles[1], titles[-1]],
            journals=np.bincount(community)[1:],
            linked=[True, True, False],
            central=[list(titles[:2]), [titles[-2]], [titles[-1]]],
        ),
        partitions=filled("partitions", method=["leiden"], modularity=[random.random()]),
        correlations=filled("correlations", layer=layers, dcor=random.random(len(layers))),
        contribution=filled("contribution", layer=layers),
        sensitivity=filled("sensitivity", setting=["k"], value=[3.0]),
    )


def assert_same(left, right):
    assert type(left) is type(right)
    if isinstance(left, pl.DataFrame):
        assert left.schema == right.schema
        assert left.equals(right)
    elif isinstance(left, sparse.csr_array):
        assert (left.shape, left.dtype) == (right.shape, right.dtype)
        for part in "indptr", "indices", "data":
            np.testing.assert_array_equal(getattr(left, part), getattr(right, part))
    elif isinstance(left, np.ndarray):
        np.testing.assert_array_equal(left, right, strict=True)
    elif isinstance(left, Kept):
        assert_same(*({name: blob.read() for name, blob in sorted(each.tables().items())} for each in (left, right)))
    elif dataclasses.is_dataclass(left):
        for field in dataclasses.fields(left):
            assert_same(getattr(left, field.name), getattr(right, field.name))
    elif isinstance(left, dict):
        assert list(left) == list(right)
        for key in left:
            assert_same(left[key], right[key])
    else:
        assert left == right


def snapshot(folder):
    """Every file under a folder, hidden ones too."""
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def written_text(folder):
    """All that can be read in a saved atlas, in its tables and its kept records too."""
    files = snapshot(folder)
    with zipfile.ZipFile(folder / "atlas-data" / "records.zip") as kept:
        files |= {name: kept.read(name) for name in kept.namelist()}
    return " ".join(
        pl.read_parquet(content).write_json() if name.endswith(".parquet") else content.decode(errors="replace")
        for name, content in files.items()
    )


def put(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def save(atlas, folder, report=b"<p>report</p>"):
    store.save(Unfinished(atlas.layered, lambda: atlas), folder, lambda _: report)
