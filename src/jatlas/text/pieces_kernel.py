"""The compiled splitting of text at spaces, which numbers the pieces as it goes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from jatlas.runtime.compiling import kernel

Array = NDArray[Any]

SPACE = ord(" ")


@kernel()
def number_pieces(text: Array, ends: Array, slots: Array, codes: Array, counts: Array, spelled: Array) -> int:
    """Give each piece the number of the first that is spelled alike, and count the pieces before each of the ends.

    Every piece ends with a space. `slots` is an empty hash table. The distinct pieces go to `spelled`, each with
    its space. The result is their length, or -1 if the table is too small.
    """
    starts = np.zeros(len(slots) + 1, np.uint32)
    mask, distinct, pieces, start = np.uint64(len(slots) - 1), 0, 0, 0
    for row in range(len(ends)):
        while start < ends[row]:
            end, digest = start, np.uint64(0)
            while text[end] != SPACE:
                digest = (digest + np.uint64(text[end])) * np.uint64(0x9E3779B97F4A7C15)
                end += 1
            slot, size = (digest >> np.uint64(36)) & mask, end + 1 - start
            while slots[slot]:
                first, same = starts[slots[slot] - 1], 0
                while same < size and spelled[first + same] == text[start + same]:
                    same += 1
                if same == size:
                    break
                slot = (slot + np.uint64(1)) & mask
            if not slots[slot]:
                if 2 * distinct >= len(slots):
                    return -1
                spelled[starts[distinct] : starts[distinct] + size] = text[start : end + 1]
                distinct += 1
                slots[slot], starts[distinct] = distinct, starts[distinct - 1] + size
            codes[pieces] = slots[slot] - 1
            pieces, start = pieces + 1, end + 1
        counts[row] = pieces
    return int(starts[distinct])
