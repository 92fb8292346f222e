"""What the checker asks of a model. Models judge words; none of them is asked about an amount."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class Inference:
    """How a premise bears on a hypothesis, as probabilities. What is left over is "neither"."""

    entails: float
    contradicts: float


class Reranker(Protocol):
    def scores(self, query: str, passages: Sequence[str]) -> list[float]:
        """Higher is more relevant."""


class Judge(Protocol):
    def infer(self, pairs: Sequence[tuple[str, str]]) -> list[Inference]:
        """One result for each (premise, hypothesis)."""


class Lexicon(Protocol):
    def is_name(self, word: str) -> bool:
        """Whether a word is usually written with a capital, as "Siemens" is and "Findings" is not."""


@dataclass(frozen=True)
class Models:
    reranker: Reranker
    judge: Judge
    lexicon: Lexicon
    languages: tuple[str, ...] = ("en",)
    """The languages that these models read."""

    def warm(self) -> None:
        """Load every model now, so that the first claim does not wait for them."""
        self.reranker.scores("ready", ["ready"])
        self.judge.infer([("ready", "ready")])
