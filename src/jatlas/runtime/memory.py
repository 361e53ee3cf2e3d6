"""Memory that is free, but that the C library keeps. Only glibc has these calls."""

import ctypes
from contextlib import suppress

_ELSEWHERE = AttributeError, OSError, TypeError
_TRIM_THRESHOLD, _MMAP_THRESHOLD, _MMAP_MAX, _ARENA_MAX = -1, -3, -4, -8
LARGE = 128_000_000
"""Bytes. So large a piece goes back to the system at once: the next would seldom fit its gap."""


def reuse_memory() -> None:
    """Keep freed memory in one pool until `release_memory`, since the system must clear all that it hands out anew.

    This holds for the whole process, so only one that jatlas has started for a build may call it.
    """
    with suppress(*_ELSEWHERE):
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_ARENA_MAX, 1)
        mallopt(_TRIM_THRESHOLD, 2**31 - 1)
        if not mallopt(_MMAP_THRESHOLD, LARGE):  # glibc before 2.35 takes no threshold this high.
            mallopt(_MMAP_MAX, 0)


def release_memory() -> None:
    """What was freed in many small pieces is of no use to a later stage's large arrays."""
    with suppress(*_ELSEWHERE):
        ctypes.CDLL(None).malloc_trim(0)
