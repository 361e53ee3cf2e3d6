"""Libraries that load more than a command needs."""

import sys
from importlib import import_module

_ONLY_FOR_DRAWING = ("matplotlib", "wcwidth")


def load_igraph_alone() -> None:
    """igraph loads what its own plots and printed tables need, which takes longer than all the rest of it.

    A command uses neither. A program might, so only commands may call this.
    """
    hidden = [name for name in _ONLY_FOR_DRAWING if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        import_module("igraph")
    finally:
        for name in hidden:
            del sys.modules[name]
