"""`support`: how often a claim that was judged this way turned out to be true. docs/verdicts.md has the method."""

import math

CONTRADICTED = 0.08
NOT_FOUND = 0.25
NEARLY_TIED = 0.45
"""The amount is in the source, under words that may mean something else."""
UNCHECKED = 0.0


def tied(distance: float) -> float:
    return 0.95 if distance <= 0.65 else 0.85


def worded(entails: float, coverage: float) -> float:
    return 1 / (1 + math.exp(-(-4.0 + 2.2 * entails + 3.8 * coverage)))
