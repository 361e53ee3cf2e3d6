"""Two real samples that come with jatlas, with their sources and their limits."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from jatlas.errors import JatlasError

if TYPE_CHECKING:
    from jatlas.api.atlas import Atlas

Sample = Literal["pubmed", "economics"]

PUBMED = Path(__file__).parent / "data" / "pubmed.parquet"
ECONOMICS = {name: PUBMED.parent / "economics" / f"{name}.csv" for name in ("cocitation", "authors", "editors")}

CREDITS = {
    "pubmed": (
        "Data: 30,000 PubMed records of 1976–1980, courtesy of the US National Library of Medicine (file "
        "pubmed20n0014 of the 2020 baseline). They do not reflect NLM's current data, and NLM does not endorse jatlas."
        "\nLimits: this is a slice of PubMed, not a sample of any field, and most journals have only a few issues in "
        "it. It has titles, authors and MeSH headings but no abstracts, and only one article in nine has references. "
        "Journals with ten articles or more are mapped."
    ),
    "economics": (
        "Data: Jaccard similarities of 36 economics journals. Editors: boards of 2020, collected by Newton and Angus "
        "(specialistgeneralist/geodiverse). Authors: articles of 2023–2026 (academic-door/journals). Co-citation: "
        "Crossref references of 2000–2026 (ledwindra/replication-code-economics)."
        "\nLimits: the layers cover different years, the citing papers come from only ten journals, and people were "
        "matched by first name and surname. These are not the data of Baccini et al., though the settings are theirs. "
        "With matrices alone there are no articles, terms or names to show as evidence."
    ),
}


def build_demo(name: Sample = "pubmed") -> "Atlas":
    """Build the atlas of a sample, offline.

    Args:
        name: "pubmed" is 30,000 records of 1976–1980, courtesy of the US National Library of Medicine. "economics"
            is three ready-made layers of 36 journals. The manual's page on the demo has their credits and limits.

    Example:
        >>> import jatlas
        >>> len(jatlas.build_demo("economics").journals)
        36
    """
    from jatlas.api.building import build

    options = _options(name)
    return build([PUBMED], **options) if name == "pubmed" else build(layer=ECONOMICS, **options)


def write_sample(name: Sample, folder: str | PathLike[str]) -> dict[str, Any]:
    """Copy a sample's input files into a folder, and return the options with which `build_demo` maps them.

    Args:
        name: As for `build_demo`. The matrices of "economics" go into "layer". The records of "pubmed" go into
            "records", with a list of subjects and a portfolio in "practice".
        folder: It is made if need be. Files that are there stay.

    Example:
        >>> import jatlas
        >>> jatlas.write_sample("pubmed", "sample")
        {'min_articles': 10}
    """
    from jatlas.demo.practice_files import practice_files
    from jatlas.export.own_files import write_files

    options = _options(name)
    if name == "pubmed":
        files = {f"practice/{file}": text.encode() for file, text in practice_files(PUBMED).items()}
        files[f"records/{PUBMED.name}"] = PUBMED.read_bytes()
    else:
        files = {f"layer/{file.name}": file.read_bytes() for file in ECONOMICS.values()}
    write_files({Path(folder, path).expanduser(): [content] for path, content in files.items()})
    return options


def _options(name: Sample) -> dict[str, Any]:
    if name not in CREDITS:
        raise JatlasError(f'There is no demo "{name}". Choose from {", ".join(CREDITS)}.')
    return {"min_articles": 10} if name == "pubmed" else {"fusion": "snf", "communities": "louvain"}
