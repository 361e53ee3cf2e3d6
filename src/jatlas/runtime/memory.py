"""Memory that is free, but that the C library keeps."""

import ctypes
from contextlib import suppress


def release_memory() -> None:
    """glibc keeps what threads have freed in many small pieces, which a later stage's large arrays cannot use."""
    with suppress(AttributeError, OSError, TypeError):  # Other systems have no such call.
        ctypes.CDLL(None).malloc_trim(0)
