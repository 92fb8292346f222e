"""`support`: how often a claim that was judged this way turned out to be true. docs/verdicts.md has the method."""

import math

from toolbox.models.protocols import Inference

CONTRADICTED = 0.08
NOT_FOUND = 0.25
NEARLY_TIED = 0.45
"""The amount is in the source, under words that may mean something else."""
OBJECTED = 0.4
"""What is left of the model's support once code has found a figure, date or name wanting."""
UNCHECKED = 0.0


def tied(distance: float) -> float:
    return 0.95 if distance <= 0.65 else 0.85


def worded(inference: Inference, coverage: float) -> float:
    """A logistic fit. `coverage` is the share of the claim's terms that the evidence has."""
    entails = min(max(inference.entails, 1e-4), 1 - 1e-4)
    odds = -1.26 + 0.24 * math.log(entails / (1 - entails)) + 2.36 * coverage - 0.31 * inference.contradicts
    return 1 / (1 + math.exp(-odds))
