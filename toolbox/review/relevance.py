"""Which bullets stray from the list's topic, or from its question."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from toolbox.models.protocols import Models
from toolbox.review.results import Finding, Limits

_ANSWERING = 0.015
"""What a point of the answerer's margin counts for, beside a cosine."""
_NO_ANSWER, _PLAIN_ANSWER = -16.0, -4.0
"""The answerer was trained on passages, and is so doubtful of a lone bullet that even a plain answer is below 0."""
_USUAL_COHESION, _COHESION = 0.25, 0.15
"""More is asked of a bullet in a list that is tighter than usual, and less in a looser one."""


def strays(
    bullets: Mapping[int, str], vectors: NDArray[np.float32], question: str, models: Models, limits: Limits
) -> Iterator[Finding]:
    """A good answer often shares nothing with the question, so being close to another bullet is enough."""
    texts = list(bullets.values())
    likeness = vectors @ vectors.T
    np.fill_diagonal(likeness, -1)
    closeness = likeness.max(axis=1)
    message = "This bullet seems off the list's topic. Move it or cut it."
    if question:
        message = "This bullet does not seem to answer the question. Move it or cut it."
        to_question = vectors @ models.embedder.embed([question])[0]
        answering = _ANSWERING * _answering(texts, question, models)
        if len(texts) > 1 and (to_question + answering).max() < limits.relevance:
            yield Finding(kind="relevance", items=tuple(bullets), message="No bullet seems to answer the question.")
            return
        closeness = np.maximum(closeness, to_question) + answering
    for place, item in enumerate(bullets):
        cohesion = min(np.delete(closeness, place), default=_USUAL_COHESION)
        if closeness[place] < limits.relevance + _COHESION * (cohesion - _USUAL_COHESION):
            yield Finding(kind="relevance", items=(item,), message=message)


def _answering(texts: Sequence[str], question: str, models: Models) -> NDArray[np.float64]:
    """Above 0 for a bullet that reads as an answer, and below for one that does not."""
    excerpts = models.answerer.excerpts(question, [f"{text.rstrip('.')}." for text in texts])
    margins = np.clip([each.margin for each in excerpts], _NO_ANSWER, _PLAIN_ANSWER)
    return np.asarray(margins - (_NO_ANSWER + _PLAIN_ANSWER) / 2)
