"""Where each journal stands on the map: ForceAtlas2 (Jacomy et al. 2014) on the strongest links."""

from collections.abc import Callable

import numpy as np
from scipy import sparse
from scipy.spatial import KDTree

from jatlas.analysis.mapping.layout_spacing import circle_radii, pushed_apart, spaced
from jatlas.analysis.mapping.layout_updating import among_neighbours, turned_towards
from jatlas.matrices.links import links_of, strongest_balanced
from jatlas.matrices.network import Floats, Integers, Network
from jatlas.matrices.ranking import off_diagonal
from jatlas.matrices.rows import scale, shares
from jatlas.runtime.progress import progress

Force = Callable[[Floats], Floats]

LINKS = 10
ACROSS = 0.25
"""How hard a link between communities pulls, against one within."""
COHESION = (700, 5_000), (0.25, 0.5)
"""By the size of the map: the pull of a community's centre on its members, which opens gaps between communities."""
GRAVITY = np.array([0.3, 0.5])
"""Weaker sideways, which makes the map as wide as a screen."""
STEPS = 250
THETA = 0.4
MOSTLY = 0.6
"""If a smaller share of the nodes has an earlier place, the map is drawn anew."""


def layout(
    network: Network,
    membership: Integers,
    seed: int,
    sizes: Floats | Integers | None = None,
    earlier: Floats | None = None,
) -> Floats:
    """x and y of each node, in units of the least distance between two. Nodes without a link form rows below.

    `sizes` are the values by which the circles will be drawn, so that large ones get more room. Without them, or
    where all are 0, the sum of a node's links stands in. `earlier` are the places to keep, or NaN.
    """
    springs = _springs(network.matrix, membership)
    linked = np.diff(springs.indptr) > 0
    points = np.zeros((len(network), 2))
    if linked.any():
        values = sizes if sizes is not None and sizes.any() else links_of(network.matrix).sum(axis=1)
        springs, radii = springs[linked][:, linked], circle_radii(values[linked].astype(np.float64))
        known = np.full((len(radii), 2), np.nan) if earlier is None else earlier[linked]
        random, is_known = np.random.default_rng(seed), ~np.isnan(known[:, 0])
        if is_known.mean() >= MOSTLY:
            points[linked] = pushed_apart(among_neighbours(known, springs, membership[linked], random), radii)
        else:
            placed = spaced(turned_towards(_arrange(springs, membership[linked], random), known), radii)
            points[linked] = placed - (placed.min(axis=0) + placed.max(axis=0)) / 2
    points[~linked] = _rows_below(points[linked], int(np.count_nonzero(~linked)))
    return points


def _springs(matrix: sparse.csr_array, membership: Integers) -> sparse.csr_array:
    """Each node's strongest links as shares of its pull, so that neither scale nor a flat background matters."""
    own = shares(strongest_balanced(matrix, LINKS))
    own = shares(own.power(2))
    springs = (own + own.T).tocoo()
    springs.data[membership[springs.row] != membership[springs.col]] *= ACROSS
    return springs.tocsr()


def _arrange(springs: sparse.csr_array, membership: Integers, random: np.random.Generator) -> Floats:
    """Place whole communities first and their members from there, so that no community is torn in two."""
    n = len(membership)
    _, community, sizes = np.unique(membership, return_inverse=True, return_counts=True)
    members = sparse.csr_array((np.ones(n), (community, np.arange(n))))
    mass = 1 + springs.sum(axis=1) / 2
    mass /= mass.sum()
    springs = springs / n
    with progress("Drawing the map", STEPS) as advance:
        centres = _centres(off_diagonal(members @ springs @ members.T), members @ mass, random)
        start = centres[community] + random.normal(size=(n, 2)) * np.sqrt(sizes[community, None] / n) / 4
        cohesion = float(np.interp(n, *COHESION))
        links, averages = _pull(springs), shares(scale(members, columns=mass))

        def attraction(points: Floats) -> Floats:
            to_centre: Floats = cohesion * mass[:, None] * ((averages @ points)[community] - points)
            return links(points) + to_centre

        return force_atlas(attraction, mass, start, advance)


def _centres(between: sparse.csr_array, mass: Floats, random: np.random.Generator) -> Floats:
    """The weak links between communities pull hard at first. Otherwise chance would decide which are neighbours."""
    centres, total = random.normal(size=(len(mass), 2)), between.sum() or 1
    for stiffness in 4 / total, 1.5 / total, 1:
        centres = force_atlas(_pull(between * stiffness), mass, centres, lambda _: None)
    return centres


def _pull(springs: sparse.csr_array) -> Force:
    total = springs.sum(axis=1)[:, None]
    return lambda points: springs @ points - total * points


def force_atlas(attraction: Force, mass: Floats, start: Floats, advance: Callable[[float], None]) -> Floats:
    """Attraction, repulsion by mass over distance, strong gravity, and a speed that falls when nodes swing."""
    points, before, speed = start.copy(), np.zeros(start.shape), 0.1
    for step in range(STEPS):
        if step % 5 == 0:
            order = KDTree(points, leafsize=1).indices
        force = (repulsion(points, mass, order) + attraction(points)) / mass[:, None] - GRAVITY * points
        swing, traction = np.hypot(*(force - before).T), np.hypot(*(force + before).T) / 2
        speed = min(1.5 * speed, (mass @ traction) / max(mass @ swing, 1e-12), 1.0)
        points += force * (speed / (1 + np.sqrt(speed * swing * np.sqrt(len(mass)))))[:, None]
        before = force
        advance(1)
    return points


def repulsion(points: Floats, mass: Floats, order: Integers, theta: float = THETA) -> Floats:
    """The push on each point from all the others. `order` lists the points so that near ones stand together."""
    from jatlas.analysis.mapping.layout_kernel import repel

    ordered, force = np.empty(points.shape), np.empty(points.shape)
    repel(points[order], mass[order], theta, np.zeros((2 << (len(points) - 1).bit_length(), 4)), ordered)
    force[order] = ordered
    return force


def _rows_below(points: Floats, count: int) -> Floats:
    """Centred rows under the map, and no wider than it unless it is tiny."""
    width, bottom = (np.ptp(points[:, 0]), points[:, 1].min()) if len(points) else (0, 0)
    across = max(1, min(count, int(max(width, 2 * np.sqrt(count)) / 1.5)))
    row, column = np.divmod(np.arange(count), across)
    return np.column_stack([1.5 * (column - (across - 1) / 2), bottom - 3 - 1.5 * row])
