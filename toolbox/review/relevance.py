"""Which bullets stray from the list's topic, or from its question."""

from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from toolbox.models.protocols import Models
from toolbox.review.results import Finding, Limits

FEWEST_FOR_A_TOPIC = 3


def strays(
    bullets: Mapping[int, str], vectors: NDArray[np.float32], question: str, models: Models, limits: Limits
) -> Iterator[Finding]:
    likeness = vectors @ vectors.T
    np.fill_diagonal(likeness, -1)
    closeness = likeness.max(axis=1)
    if question:
        closeness = np.maximum(closeness, vectors @ models.embedder.embed([question])[0])
    for item, close in zip(bullets, closeness, strict=True):
        if close < limits.relevance:
            yield Finding(
                kind="relevance", items=(item,), message="This bullet seems off the topic. Move it or cut it."
            )
