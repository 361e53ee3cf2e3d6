"""What a command may do to its process for speed, and a library may not."""

import atexit
import gc
import os
import sys
from importlib import import_module

from jatlas.runtime.memory import reuse_memory
from jatlas.runtime.workers import cores

_ONLY_FOR_DRAWING = ("matplotlib", "wcwidth")


def tune_process() -> None:
    """Before NumPy and Polars are loaded."""
    # jatlas shares its work among the cores, where the idle threads of BLAS would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Polars keeps freed memory in many pools and hands it back at once, so each stage must ask the system for it again.
    pools = f"narenas:{max(1, cores() // 2)},oversize_threshold:0"
    # Not as a default, since a parent process that has loaded Polars hands down Polars's own setting.
    os.environ["_RJEM_MALLOC_CONF"] = f"dirty_decay_ms:3000,muzzy_decay_ms:0,{pools}"
    if sys.platform == "linux":
        os.environ.setdefault("POLARS_THP", "1")  # Larger pages of memory, of which it needs fewer.
    # Loading the libraries makes many lasting objects, which the collector would go through again and again.
    gc.set_threshold(500_000)
    atexit.register(gc.freeze)
    sys.setswitchinterval(0.0003)  # A thread that makes many short calls waits so long after each.


def load_numpy_alone() -> None:
    """SciPy would load all that NumPy lists, even its tools for Fortran."""
    vars(import_module("numpy")).setdefault("f2py", None)


def prepare_to_build() -> None:
    reuse_memory()
    load_numpy_alone()
    _load_igraph_alone()


def _load_igraph_alone() -> None:
    """igraph loads what its own plots and printed tables need, which takes longer than all the rest of it."""
    hidden = [name for name in _ONLY_FOR_DRAWING if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        import_module("igraph")
    finally:
        for name in hidden:
            del sys.modules[name]
