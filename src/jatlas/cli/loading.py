"""What a command may do to its process for speed, and a library may not."""

import sys
from importlib import import_module

from jatlas.runtime.memory import reuse_memory

_ONLY_FOR_DRAWING = ("matplotlib", "wcwidth")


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
