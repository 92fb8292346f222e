"""The small CPU models."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

from toolbox.errors import TieoutError
from toolbox.models.downloads import Kind, folder_of
from toolbox.models.network import Network, Output
from toolbox.models.protocols import Excerpt, Inference, Models
from toolbox.progress import Progress, silent

_KINDS: dict[str, Kind] = {"reranker": "classifier", "nli": "classifier", "embedder": "encoder", "answerer": "answerer"}
_LONGEST_ANSWER = 60
"""In tokens."""


@dataclass(frozen=True)
class ModelNames:
    """Each is a Hugging Face name or a local folder."""

    reranker: str = "cross-encoder/ms-marco-MiniLM-L6-v2"
    nli: str = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
    embedder: str = "sentence-transformers/all-MiniLM-L6-v2"
    answerer: str = "deepset/roberta-base-squad2"
    languages: tuple[str, ...] = ("en",)


def load_models(names: ModelNames | None = None, *, cache: Path | None = None, progress: Progress = silent) -> Models:
    """Each model is downloaded and loaded when it is first used."""
    names = names or ModelNames()
    networks = {
        role: Network(getattr(names, role), kind, cache or _usual_cache(), progress) for role, kind in _KINDS.items()
    }
    return Models(
        reranker=_Reranker(networks["reranker"]),
        judge=_Judge(networks["nli"]),
        lexicon=_Lexicon(networks["nli"]),
        embedder=_Embedder(networks["embedder"]),
        answerer=_Answerer(networks["answerer"]),
        languages=names.languages,
    )


def missing_models(names: ModelNames, cache: Path | None = None) -> list[str]:
    """Those that first use would have to download or convert."""
    wanted = ((getattr(names, role), kind) for role, kind in _KINDS.items())
    return [name for name, kind in wanted if not folder_of(name, kind, cache or _usual_cache()).exists()]


def _usual_cache() -> Path:
    return user_cache_path("tieout") / "models"


@dataclass(frozen=True)
class _Reranker:
    network: Network

    def scores(self, query: str, passages: Sequence[str]) -> list[float]:
        return [float(each.values[-1]) for each in self.network.run([(query, passage) for passage in passages])]


@dataclass(frozen=True)
class _Judge:
    network: Network

    def infer(self, pairs: Sequence[tuple[str, str]]) -> list[Inference]:
        return [self._inference(each.values) for each in self.network.run(pairs)]

    def _inference(self, logits: NDArray[np.float32]) -> Inference:
        # NLI models order their labels differently, and some have no label for contradiction.
        labels = self.network.labels
        if "entailment" not in labels:
            raise TieoutError(
                "model_unusable", f"{self.network.name} has no 'entailment' label. Choose a model trained for NLI."
            )
        odds = np.exp(logits - logits.max())
        odds /= odds.sum()
        contradicts = float(odds[labels["contradiction"]]) if "contradiction" in labels else 0.0
        return Inference(entails=float(odds[labels["entailment"]]), contradicts=contradicts)


@dataclass(frozen=True)
class _Lexicon:
    """A tokenizer numbers its pieces from the most frequent, which makes it a dictionary of usage."""

    network: Network

    def is_name(self, word: str) -> bool:
        capital, lower = (self.network.pieces(f" {form}") for form in (word.capitalize(), word.lower()))
        if len(lower) > 1:  # too rare to be listed, so only its ending can tell
            return not word.endswith(("ing", "ance", "ence", "tion", "ity", "ness", "ment", "ed", "ly"))
        return (len(capital), capital) < (len(lower), lower)


@dataclass(frozen=True)
class _Embedder:
    """Takes the mean of a text's tokens, as the sentence-transformers models were trained to."""

    network: Network

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        if not texts:
            return self.embed([""])[:0]
        means = np.stack([each.values[each.real].mean(axis=0) for each in self.network.run(texts)])
        vectors: NDArray[np.float32] = means / np.linalg.norm(means, axis=1, keepdims=True)
        return vectors

    def count_tokens(self, texts: Sequence[str]) -> list[int]:
        return [len(self.network.pieces(text)) for text in texts]


@dataclass(frozen=True)
class _Answerer:
    network: Network

    def excerpts(self, question: str, passages: Sequence[str]) -> list[Excerpt]:
        return [_best_excerpt(each) for each in self.network.run([(question, passage) for passage in passages])]


def _best_excerpt(output: Output) -> Excerpt:
    """A model trained on SQuAD 2 points at its first token to say that the passage holds no answer."""
    (starts, ends), encoding = output.values, output.encoding
    inside = [position for position, part in enumerate(encoding.sequence_ids) if part == 1]
    if not inside:
        return Excerpt(0, 0, -np.inf)
    scores = starts[inside, None] + ends[None, inside]
    lengths = np.subtract.outer(inside, inside).T
    scores[(lengths < 0) | (lengths >= _LONGEST_ANSWER)] = -np.inf
    first, last = divmod(int(scores.argmax()), len(inside))
    margin = float(scores[first, last] - starts[0] - ends[0])
    return Excerpt(encoding.offsets[inside[first]][0], encoding.offsets[inside[last]][1], margin)
