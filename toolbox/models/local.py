"""The small CPU models, run by ONNX Runtime."""

import json
import os
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path
from tokenizers import Tokenizer

from toolbox.errors import TieoutError
from toolbox.models.downloads import prepared
from toolbox.models.protocols import Inference, Models
from toolbox.progress import Progress, silent

_FIELDS = {"input_ids": "ids", "attention_mask": "attention_mask", "token_type_ids": "type_ids"}
_MAX_TOKENS = 512
_BATCH_TOKENS = 768
"""On a CPU, larger batches gain nothing and pad more."""


@dataclass(frozen=True)
class ModelNames:
    """Each is a Hugging Face name or a local folder."""

    reranker: str = "cross-encoder/ms-marco-MiniLM-L6-v2"
    nli: str = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"

    languages: tuple[str, ...] = ("en",)


def load_models(names: ModelNames | None = None, *, cache: Path | None = None, progress: Progress = silent) -> Models:
    """Each model is downloaded and loaded when it is first used."""
    names = names or ModelNames()
    cache = cache or user_cache_path("tieout") / "models"
    reranker, nli = (_Network(name, cache, progress) for name in (names.reranker, names.nli))
    return Models(_Reranker(reranker), _Judge(nli), _Lexicon(nli), names.languages)


class _Network:
    """A tokenizer and the ONNX graph of a classifier of pairs, each loaded when it is first needed."""

    def __init__(self, name: str, cache: Path, progress: Progress) -> None:
        self.name = name
        self._cache = cache
        self._progress = progress
        self._lock = threading.Lock()

    @cached_property
    def labels(self) -> dict[str, int]:
        return {label.lower(): int(index) for index, label in self._settings["labels"].items()}

    def pieces(self, text: str) -> list[int]:
        with self._lock:
            return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def logits(self, pairs: Sequence[tuple[str, str]]) -> list[NDArray[np.float32]]:
        if not pairs:
            return []
        with self._lock:
            session, encodings = self._session, self._tokenizer.encode_batch(list(pairs))
        lengths = [len(encoding.ids) for encoding in encodings]
        outputs: dict[int, NDArray[np.float32]] = {}
        for batch in _batches(lengths):
            for index in batch:
                encodings[index].pad(lengths[batch[-1]], pad_id=self._settings["pad_id"])
            feed = {
                wanted.name: np.array([getattr(encodings[i], _FIELDS[wanted.name]) for i in batch], dtype=np.int64)
                for wanted in session.get_inputs()
            }
            outputs.update(zip(batch, session.run(None, feed)[0], strict=True))
        return [outputs[index] for index in range(len(pairs))]

    @cached_property
    def _folder(self) -> Path:
        return prepared(self.name, self._cache, self._progress)

    @cached_property
    def _settings(self) -> Any:
        return json.loads((self._folder / "settings.json").read_text())

    @cached_property
    def _tokenizer(self) -> Any:
        tokenizer = Tokenizer.from_file(str(self._folder / "tokenizer.json"))
        tokenizer.no_padding()
        tokenizer.enable_truncation(_MAX_TOKENS)
        return tokenizer

    @cached_property
    def _session(self) -> Any:
        import onnxruntime  # here, so that a check which needs no model starts quickly

        options = onnxruntime.SessionOptions()
        options.log_severity_level = 3
        options.intra_op_num_threads = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else 0
        # The models take turns on the same cores, so one that is idle must not spin.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        return onnxruntime.InferenceSession(self._folder / "model.onnx", options, ["CPUExecutionProvider"])


def _batches(lengths: Sequence[int]) -> Iterator[list[int]]:
    """Indexes grouped by similar length, each group shortest first."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and lengths[index] * (len(batch) + 1) > _BATCH_TOKENS:
            yield batch
            batch = []
        batch.append(index)
    yield batch


@dataclass(frozen=True)
class _Reranker:
    network: _Network

    def scores(self, query: str, passages: Sequence[str]) -> list[float]:
        return [float(logits[-1]) for logits in self.network.logits([(query, passage) for passage in passages])]


@dataclass(frozen=True)
class _Judge:
    network: _Network

    def infer(self, pairs: Sequence[tuple[str, str]]) -> list[Inference]:
        return [self._inference(logits) for logits in self.network.logits(pairs)]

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

    network: _Network

    def is_name(self, word: str) -> bool:
        capital, lower = (self.network.pieces(f" {form}") for form in (word.capitalize(), word.lower()))
        if len(lower) > 1:  # too rare to be listed, so only its ending can tell
            return not word.endswith(("ing", "ance", "ence", "tion", "ity", "ness", "ment", "ed", "ly"))
        return (len(capital), capital) < (len(lower), lower)
