"""The local method: a category's weight is its share of the statements that are about any category."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from toolbox.generators.mapper.affinity import Vectors
from toolbox.generators.mapper.categories import Category
from toolbox.generators.notes import Note
from toolbox.generators.scorer.results import Weights, normalised
from toolbox.models.protocols import Embedder
from toolbox.sources.filters import by_keyword

_ON_TOPIC = 0.3
_NEARLY_AS_NEAR = 0.06
_MOST_OF_A_KIND = 300
_PHRASE_END = re.compile(r"[,;.](?:\s|$)")


@dataclass(frozen=True)
class Count:
    weights: Weights | None
    about: tuple[tuple[Note, ...], ...]
    """For each category, the statements that counted towards it, nearest first."""
    read: tuple[Note, ...]
    """The statements that were compared, those nearest to any category first."""


def count(statements: Sequence[Note], categories: Sequence[Category], embedder: Embedder) -> Count:
    """A statement that is about two categories counts half for each."""
    read, stands_for = _sample(statements, categories)
    vectors = embedder.embed([each.text for each in read])
    nearness = np.stack([_nearness(category, read, vectors, embedder) for category in categories], axis=1)
    nearest = nearness.max(axis=1)
    is_about = (nearness >= _ON_TOPIC) & (nearness >= nearest[:, None] - _NEARLY_AS_NEAR)
    shares = is_about / is_about.sum(axis=1, keepdims=True).clip(min=1)
    return Count(
        weights=normalised((np.array(stands_for) @ shares).tolist()),
        about=tuple(
            tuple(read[n] for n in np.argsort(-column, kind="stable") if counted[n])
            for column, counted in zip(nearness.T, is_about.T, strict=True)
        ),
        read=tuple(read[n] for n in np.argsort(-nearest, kind="stable")),
    )


def _nearness(category: Category, statements: Sequence[Note], vectors: Vectors, embedder: Embedder) -> Vectors:
    """To the whole category or to any phrase of it. A statement that uses such a phrase is on its topic."""
    phrases = _phrases(category)
    nearness: Vectors = (vectors @ embedder.embed([category.text, *phrases]).T).max(axis=1)
    naming = set(by_keyword(statements, phrases))
    return np.where([each in naming for each in statements], nearness.clip(min=_ON_TOPIC), nearness)


def _phrases(category: Category) -> list[str]:
    return [category.name, *filter(None, map(str.strip, _PHRASE_END.split(category.description)))]


def _sample(statements: Sequence[Note], categories: Sequence[Category]) -> tuple[list[Note], list[float]]:
    """What is compared, and how many statements each stands for. Embedding a whole report would take minutes.

    Those that use a category's words are sampled apart from the rest, so that a rare mention is not missed.
    """
    if len(statements) <= 2 * _MOST_OF_A_KIND:
        return list(statements), [1] * len(statements)
    naming = by_keyword(statements, [phrase for category in categories for phrase in _phrases(category)])
    named = set(naming)
    read: list[Note] = []
    stands_for: list[float] = []
    for kind in (naming, [each for each in statements if each not in named]):
        size = min(len(kind), _MOST_OF_A_KIND)
        read += (kind[number * len(kind) // size] for number in range(size))
        stands_for += (len(kind) / size for _ in range(size))
    return read, stands_for
