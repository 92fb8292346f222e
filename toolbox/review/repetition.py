"""Which bullets say the same. Code compares their figures, periods and names; the models compare their words."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from toolbox.figures import vocabulary
from toolbox.figures.amounts import find_amounts
from toolbox.figures.periods import Period, find_periods, without_periods
from toolbox.figures.quantity import Agreement, Quantity, compare
from toolbox.models.protocols import Lexicon, Models
from toolbox.review.results import Finding, Limits

_NEIGHBOURS = 3
"""The judge is the cost, so a bullet is compared with only so many of those before it."""
_ENTAILS = 0.5


@dataclass(frozen=True)
class _Particulars:
    """What tells parallel bullets apart, and what an embedder all but ignores."""

    amounts: tuple[Quantity, ...]
    periods: frozenset[Period]
    names: frozenset[str]
    terms: frozenset[str]

    def adds_to(self, other: "_Particulars") -> bool:
        new_amount = any(not any(_tie(own, theirs) for theirs in other.amounts) for own in self.amounts)
        return new_amount or bool(self.periods - other.periods or self.names - other.terms)


def repeats(
    bullets: Mapping[int, str], likeness: NDArray[np.float32], models: Models, limits: Limits
) -> Iterator[Finding]:
    items, texts = list(bullets), list(bullets.values())
    particulars = [_particulars(text, models.lexicon) for text in texts]
    for later in range(1, len(texts)):
        alike = (int(n) for n in np.argsort(-likeness[later, :later]) if likeness[later, n] >= limits.repetition - 1e-5)
        rivals = [
            n
            for n in alike
            if not (particulars[n].adds_to(particulars[later]) and particulars[later].adds_to(particulars[n]))
        ]
        for earlier in rivals[:_NEIGHBOURS]:
            if _say_the_same(texts[earlier], texts[later], models):
                message = "These two bullets say the same. Keep one, or merge them."
                yield Finding(kind="repetition", items=(items[earlier], items[later]), message=message)
                break


def _say_the_same(one: str, other: str, models: Models) -> bool:
    if one.casefold() == other.casefold():
        return True
    return any(each.entails >= _ENTAILS for each in models.judge.infer([(one, other), (other, one)]))


def _particulars(text: str, lexicon: Lexicon) -> _Particulars:
    undated = without_periods(text)
    words = vocabulary.words(undated)
    capitalised = (word for word in words if undated[word.start].isupper() and word.term[0] not in "@#")
    names = {word.term for word in capitalised if lexicon.is_name(undated[word.start : word.end])}
    terms = frozenset(word.term for word in words)
    return _Particulars(
        amounts=tuple(amount.quantity for amount in find_amounts(undated)),
        periods=frozenset(mention.period for mention in find_periods(text)) - {Period()},
        names=frozenset(names) | (terms & vocabulary.PLACES),
        terms=terms,
    )


def _tie(one: Quantity, other: Quantity) -> bool:
    return Agreement.TIES in (compare(abs(one), abs(other)), compare(abs(other), abs(one)))
