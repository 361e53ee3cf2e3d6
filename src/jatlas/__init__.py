"""Maps of scholarly journals from bibliographic exports, editorial boards and usage logs."""

from importlib import import_module
from typing import TYPE_CHECKING

from jatlas.errors import CancelledError, InputError, JatlasError
from jatlas.notices import Notice, Wording
from jatlas.runtime.watch import Step, Watch

if TYPE_CHECKING:
    from jatlas.analysis.change.compare import Comparison
    from jatlas.analysis.change.portfolio import Portfolio
    from jatlas.analysis.evaluation.list_metrics import ListMetrics
    from jatlas.analysis.evaluation.subject_metrics import SubjectMetrics
    from jatlas.analysis.influence.correlation import distance_correlation, partial_distance_correlation
    from jatlas.analysis.interlocking.interlocks import Interlocks
    from jatlas.api.atlas import Atlas, load
    from jatlas.api.building import Inspection, build, inspect
    from jatlas.api.spreadsheets import write_table
    from jatlas.api.updating import update
    from jatlas.corpus.tables import Audit
    from jatlas.demo.samples import build_demo, write_sample
    from jatlas.fetch.crossref import fetch_crossref
    from jatlas.fetch.download import Download
    from jatlas.fetch.nlm_subjects import fetch_subjects
    from jatlas.fetch.openalex import fetch_openalex
    from jatlas.fetch.pubmed import fetch_pubmed
    from jatlas.fetch.related_articles import fetch_related
    from jatlas.fusion.any_matrices import fuse
    from jatlas.matrices.network import Network
    from jatlas.report.inline import InlineReport
    from jatlas.settings import Settings
    from jatlas.web.site.serving import serve
    from jatlas.web.workbench.opening import app

__all__ = [
    "Atlas",
    "Audit",
    "CancelledError",
    "Comparison",
    "Download",
    "InlineReport",
    "InputError",
    "Inspection",
    "Interlocks",
    "JatlasError",
    "ListMetrics",
    "Network",
    "Notice",
    "Portfolio",
    "Settings",
    "Step",
    "SubjectMetrics",
    "Watch",
    "Wording",
    "app",
    "build",
    "build_demo",
    "distance_correlation",
    "fetch_crossref",
    "fetch_openalex",
    "fetch_pubmed",
    "fetch_related",
    "fetch_subjects",
    "fuse",
    "inspect",
    "load",
    "partial_distance_correlation",
    "serve",
    "update",
    "write_sample",
    "write_table",
]

# Each name is imported on first use, so that the command's help waits for no numerical library.
_HOMES = {
    "Atlas": "api.atlas",
    "Audit": "corpus.tables",
    "Comparison": "analysis.change.compare",
    "Download": "fetch.download",
    "InlineReport": "report.inline",
    "Inspection": "api.building",
    "Interlocks": "analysis.interlocking.interlocks",
    "ListMetrics": "analysis.evaluation.list_metrics",
    "Network": "matrices.network",
    "Portfolio": "analysis.change.portfolio",
    "Settings": "settings",
    "SubjectMetrics": "analysis.evaluation.subject_metrics",
    "app": "web.workbench.opening",
    "build": "api.building",
    "build_demo": "demo.samples",
    "distance_correlation": "analysis.influence.correlation",
    "fetch_crossref": "fetch.crossref",
    "fetch_openalex": "fetch.openalex",
    "fetch_pubmed": "fetch.pubmed",
    "fetch_related": "fetch.related_articles",
    "fetch_subjects": "fetch.nlm_subjects",
    "fuse": "fusion.any_matrices",
    "inspect": "api.building",
    "load": "api.atlas",
    "partial_distance_correlation": "analysis.influence.correlation",
    "serve": "web.site.serving",
    "update": "api.updating",
    "write_sample": "demo.samples",
    "write_table": "api.spreadsheets",
}


def __getattr__(name: str) -> object:
    if name == "__version__":
        return import_module("importlib.metadata").version("jatlas")
    if name not in _HOMES:
        raise AttributeError(f"module 'jatlas' has no attribute {name!r}")
    return getattr(import_module(f"jatlas.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
