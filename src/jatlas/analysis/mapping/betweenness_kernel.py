"""Brandes's count of shortest paths, from many sources at once. Only equal lengths tie, as in NetworkX.

The arrays have a row for each node and a column for each source, so that one instruction serves several sources.
There is no queue: each figure is corrected in sweeps over the nodes until it stays. Few are needed if the nodes come
roughly in the order of their distance. A graph holds strengths, since a dense one is too large to copy as lengths.
"""

import numpy as np

from jatlas.matrices.entries import Numbers
from jatlas.matrices.kernel_rows import Rows
from jatlas.matrices.network import Floats
from jatlas.runtime.compiling import kernel

SOURCES = 64
CLEARLY = 1 + 1e-9
"""A link is followed where only rounding tells it from another way."""


@kernel(error_model="numpy")
def mark_needed(graph: Rows, nearest: Rows, needed: Numbers) -> None:
    """Mark the links that no way through one of a node's nearest beats."""
    (starts, ends, strengths), (near_starts, near_ends, near_strengths) = graph, nearest
    detours = np.empty(len(starts) - 1)
    for node in range(len(detours)):
        for link in range(starts[node], starts[node + 1]):
            detours[ends[link]] = np.inf
        for near in range(near_starts[node], near_starts[node + 1]):
            via, first_step = near_ends[near], 1 / near_strengths[near]
            for link in range(starts[via], starts[via + 1]):
                detours[ends[link]] = min(detours[ends[link]], first_step + 1 / strengths[link])
        for link in range(starts[node], starts[node + 1]):
            is_beaten = CLEARLY * detours[ends[link]] < 1 / strengths[link]
            needed[link] = ends[link] != node and strengths[link] > 0 and not is_beaten


@kernel()
def measure(graph: Rows, needed: Numbers, order: Numbers, distances: Floats, closest: Floats) -> None:
    """Lower the distances to those of the shortest paths. `closest` has the least of each row, and keeps up."""
    starts, ends, strengths = graph
    lowered, seen, clock = np.zeros(len(order), np.int64), np.zeros(len(order), np.int64), 0
    least, origins, last_sweep = np.empty(SOURCES), np.empty(len(order), np.uint32), -1
    while clock > last_sweep:
        last_sweep = clock
        for node in order:
            farthest, count = _farthest(distances, node), 0
            for link in range(starts[node], starts[node + 1]):
                origins[count] = link
                is_short = strengths[link] * (farthest - closest[ends[link]]) > 1
                count += needed[link] & (lowered[ends[link]] >= seen[node]) & is_short
            seen[node] = clock + 1
            if not count:
                continue
            for source in range(SOURCES):
                least[source] = distances[node, source]
            for link in origins[:count]:
                end, length = ends[link], 1 / strengths[link]
                for source in range(SOURCES):
                    further = distances[end, source] + length
                    least[source] = further if further < least[source] else least[source]
            changes = 0
            for source in range(SOURCES):
                changes += least[source] != distances[node, source]
                distances[node, source] = least[source]
            if changes:
                clock += 1
                lowered[node], nearest = clock, closest[node]
                for source in range(SOURCES):
                    nearest = min(nearest, least[source])
                closest[node] = nearest


@kernel()
def _farthest(distances: Floats, node: int) -> float:
    """A link cannot help a node if even the closest source would come over it from farther than this."""
    farthest = 0.0
    for source in range(SOURCES):
        farthest = max(farthest, distances[node, source])
    return CLEARLY * farthest


@kernel()
def last_steps(graph: Rows, needed: Numbers, order: Numbers, distances: Floats, closest: Floats, steps: Numbers) -> int:
    """Fill `steps` with the links that end a shortest path, as far as they fit, and return their number.

    Each is a row: from where, to where, and a bit for each source whose path it ends.
    """
    starts, ends, strengths = graph
    found, origins = 0, np.empty(len(order), np.uint32)
    for node in order:
        farthest, count = _farthest(distances, node), 0
        for link in range(starts[node], starts[node + 1]):
            origins[count] = link
            count += needed[link] & (strengths[link] * (farthest - closest[ends[link]]) > 1)
        for link in origins[:count]:
            end, length, bits = ends[link], 1 / strengths[link], 0
            for source in range(SOURCES):
                before, after = distances[end, source], distances[node, source]
                bits |= int((before + length == after) & (before < after)) << source
            if bits and found < len(steps):
                steps[found, 0], steps[found, 1], steps[found, 2] = end, node, bits
            found += bits != 0
    return found


@kernel()
def flow(steps: Numbers, given: Floats, totals: Floats) -> None:
    """Fill `totals` with what each node is given, plus the totals of the nodes that step to it.

    The steps to one node stand together, and `totals` starts as a copy of `given`.
    """
    total, changes = np.empty(SOURCES), 1
    while changes:
        step = changes = 0
        while step < len(steps):
            node = steps[step, 1]
            for source in range(SOURCES):
                total[source] = given[node, source]
            while step < len(steps) and steps[step, 1] == node:
                origin, bits = steps[step, 0], steps[step, 2]
                for source in range(SOURCES):
                    arriving = totals[origin, source]
                    total[source] += arriving if bits >> source & 1 else 0.0
                step += 1
            for source in range(SOURCES):
                changes += total[source] > totals[node, source]
                totals[node, source] = total[source]


@kernel()
def flow_back(steps: Numbers, waiting: Floats, totals: Floats) -> None:
    """Hand what waits at each node back along the steps, all the way, and add to `totals` what leaves each node."""
    amounts, is_moving = np.empty(SOURCES), True
    while is_moving:
        step, is_moving = len(steps) - 1, False
        while step >= 0:
            node, any_waits = steps[step, 1], False
            for source in range(SOURCES):
                amounts[source], waiting[node, source] = waiting[node, source], 0
                totals[node, source] += amounts[source]
                any_waits |= amounts[source] > 0
            is_moving |= any_waits
            while step >= 0 and steps[step, 1] == node:
                origin, bits = steps[step, 0], steps[step, 2]
                if any_waits:
                    for source in range(SOURCES):
                        waiting[origin, source] += amounts[source] if bits >> source & 1 else 0.0
                step -= 1
