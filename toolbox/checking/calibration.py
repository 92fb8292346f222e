"""`support`: how often a claim that was judged this way turned out to be true. docs/verdicts.md has the method."""

import math

CONTRADICTED = 0.08
NOT_FOUND = 0.25
NEARLY_TIED = 0.45
"""The amount is in the source, under words that may mean something else."""
OBJECTED = 0.4
"""What is left of the model's support once code has found a figure, date or name wanting."""
UNCHECKED = 0.0


def tied(distance: float) -> float:
    return 0.95 if distance <= 0.65 else 0.85


def worded(entails: float, relevance: float, coverage: float, unknown_names: int) -> float:
    """A logistic fit, for the default models.

    `relevance` is the reranker's score for the evidence, `coverage` the share of the claim's terms that the evidence
    has, and `unknown_names` the number of its names that are nowhere in the source.
    """
    entails = min(max(entails, 1e-4), 1 - 1e-4)
    odds = -0.49 + 0.17 * math.log(entails / (1 - entails)) + 0.17 * relevance + 0.32 * coverage - min(unknown_names, 2)
    return 1 / (1 + math.exp(-odds))
