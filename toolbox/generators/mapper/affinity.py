"""How well each text fits each category.

A category's scores depend on that category and on the texts, never on another category. So when one is edited, added
or removed, a text can move into it or out of it, and nothing else moves.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from toolbox.models.protocols import Embedder
from toolbox.progress import Progress

Vectors = NDArray[np.float32]

_PLATITUDES = (
    "Plan and carry out the work of the department.",
    "Provide services to customers and clients.",
    "Review information and prepare reports.",
    "Develop and maintain systems, products and processes.",
    "Work with staff, partners and other organisations.",
    "Manage projects, programmes and resources.",
    "The company offers a range of products and services.",
    "We think that this could be done better.",
    "Business operations",
    "Professional services",
    "Other activities",
    "General issues",
)
"""What any business text resembles. A vague category would attract everything, if that resemblance counted."""
_SHORT_LIST = 8
"""The mean of a list this long counts for half, since it says more about its few texts than about their kind."""
_NEIGHBOURS, _NEIGHBOURS_PULL = 5, 0.7
_EXAMPLES = 4
_UNRELATED = 0.1
_BATCH = 128


def affinities(texts: Sequence[str], categories: Sequence[str], embedder: Embedder, progress: Progress) -> Vectors:
    """A row for each text and a column for each category, from 0 to 1. No two texts should be the same."""
    plain = _embedded(texts, embedder, progress)
    # One at a time, because padding in a batch would let one category change another's last digits.
    named = np.concatenate([embedder.embed([category]) for category in categories])
    common = (plain.sum(axis=0) / (len(plain) + _SHORT_LIST) + commonplace(embedder)) / 2
    items = unit(plain - common)
    settled = _drawn_to_neighbours(items)
    scores = np.stack([settled @ _with_examples(each, items, settled) for each in unit(named - common)], axis=1)
    # Two texts are not alike merely because both are unlike business prose.
    directly = plain @ named.T
    clipped: Vectors = np.where(directly < _UNRELATED, np.minimum(scores, directly), scores).clip(0, 1)
    return clipped


def commonplace(embedder: Embedder) -> Vectors:
    mean: Vectors = embedder.embed(_PLATITUDES).mean(axis=0)
    return mean


def _embedded(texts: Sequence[str], embedder: Embedder, progress: Progress) -> Vectors:
    batches = []
    for done in range(0, len(texts), _BATCH):
        progress("Comparing the items", done, len(texts))
        batches.append(embedder.embed(texts[done : done + _BATCH]))
    return np.concatenate(batches)


def _drawn_to_neighbours(items: Vectors) -> Vectors:
    """Like items belong together, so a vaguely worded one borrows from those nearest to it."""
    likeness = items @ items.T
    np.fill_diagonal(likeness, 0)
    pull = _largest(likeness, _NEIGHBOURS)
    borrowed: Vectors = pull @ items + pull.T @ items
    return unit(items + np.float32(_NEIGHBOURS_PULL / 2) * borrowed)


def _with_examples(category: Vectors, items: Vectors, settled: Vectors) -> Vectors:
    """The items that fit a category best show what its name means in this list."""
    return unit(category + _largest(settled @ category, _EXAMPLES) @ items)


def _largest(values: Vectors, count: int) -> Vectors:
    """Zero but for the `count` largest positive values of each row."""
    least = np.sort(values)[..., -count:][..., :1].clip(min=0)
    return np.where(values >= least, values, np.float32(0))


def unit(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
    return scaled
