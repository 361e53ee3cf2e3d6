"""95% intervals for scores, by a jackknife over the journals.

Journals stand in each other's lists, so their scores are not independent, and a bootstrap of those scores gives
intervals that are too narrow. Here a group of journals leaves the lists as well, and all is scored again.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

from jatlas.matrices.network import Floats

Kept = NDArray[np.bool_]

GROUPS = 30
FEWEST = 5
"""Journals that an interval needs."""
SEED = 0


def trials(score: Callable[[Kept], Floats], journals: int) -> Floats:
    """The scores with all journals, and then without each group in turn, along the last axis."""
    groups = np.random.default_rng(SEED).permutation(journals) % GROUPS
    return np.stack([score(groups != group) for group in range(-1, min(journals, GROUPS))], axis=-1)


def estimate(name: str, tried: Floats, journals: int, chance: float, least: int = 0) -> dict[str, float | None]:
    """A score that can lie between `least` and 1, its interval and its chance level, as the cells of a row."""
    score = None if np.isnan(tried[0]) else float(tried[0])
    low = high = None
    if score is not None and journals >= FEWEST:
        low, high = (least + (1 - least) * end for end in _wilson((tried - least) / (1 - least), journals))
    return {name: score, f"{name}_low": low, f"{name}_high": high, f"{name}_chance": None if score is None else chance}


def is_clear(difference: Floats, journals: int) -> bool:
    """Whether the trials of a difference between two scores put its interval above 0."""
    return bool(difference[0] > _quantile(journals) * np.sqrt(_variance(difference)))


def _wilson(tried: Floats, journals: int) -> tuple[float, float]:
    """Wilson's interval, for the size of sample that would have this variance. It stays between 0 and 1."""
    share, variance = min(max(tried[0], 0), 1), _variance(tried)
    widest = share * (1 - share)
    spread = _quantile(journals) ** 2 * (variance / widest if min(variance, widest) > 1e-15 else 1 / journals)
    middle, half = share + spread / 2, np.sqrt(spread * widest + spread**2 / 4)
    low, high = (middle - half) / (1 + spread), (middle + half) / (1 + spread)
    return float(np.clip(low, 0, share)), float(np.clip(high, share, 1))


def _variance(tried: Floats) -> float:
    without = tried[1:][~np.isnan(tried[1:])]
    return float((len(without) - 1) * without.var()) if len(without) else 0


def _quantile(journals: int) -> float:
    return float(stdtrit(min(journals, GROUPS) - 1, 0.975))
