"""The small CPU models, run by ONNX Runtime."""

import json
import os
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

from toolbox.errors import TieoutError
from toolbox.models.downloads import Task, prepared
from toolbox.models.protocols import Inference, Models
from toolbox.progress import Progress, silent

_MAX_TOKENS = 512
_BATCH_TOKENS = 768
"""On a CPU, larger batches gain nothing and pad more."""


@dataclass(frozen=True)
class ModelNames:
    """Each is a Hugging Face name or a local folder."""

    reranker: str = "cross-encoder/ms-marco-MiniLM-L6-v2"
    nli: str = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
    embedder: str = "sentence-transformers/all-MiniLM-L6-v2"
    languages: tuple[str, ...] = ("en",)


def load_models(names: ModelNames | None = None, *, cache: Path | None = None, progress: Progress = silent) -> Models:
    """Each model is downloaded and loaded when it is first used."""
    names = names or ModelNames()
    cache = cache or user_cache_path("tieout") / "models"
    return Models(
        reranker=_Reranker(_Network(names.reranker, "classifier", cache, progress)),
        judge=_Judge(_Network(names.nli, "classifier", cache, progress)),
        embedder=_Embedder(_Network(names.embedder, "encoder", cache, progress)),
        languages=names.languages,
    )


class _Network:
    """A tokenizer and an ONNX graph."""

    def __init__(self, name: str, task: Task, cache: Path, progress: Progress) -> None:
        self.name = name
        self.labels: dict[str, int] = {}
        self._prepare = lambda: prepared(name, task, cache, progress)
        self._lock = threading.Lock()
        self._session: Any = None

    def run(self, inputs: Sequence[str | tuple[str, str]]) -> list[NDArray[np.float32]]:
        """The logits for each input, or from an encoder a vector for each of its tokens."""
        if not inputs:
            return []
        with self._lock:
            if self._session is None:
                self._load()
        encodings = self._tokenizer.encode_batch(list(inputs))
        lengths = [len(encoding.ids) for encoding in encodings]
        outputs = {}
        for batch in _batches(lengths):
            for index in batch:
                encodings[index].pad(lengths[batch[-1]], pad_id=self._pad_id)
            fields = {"input_ids": "ids", "attention_mask": "attention_mask", "token_type_ids": "type_ids"}
            feed = {
                wanted.name: np.array([getattr(encodings[i], fields[wanted.name]) for i in batch], dtype=np.int64)
                for wanted in self._session.get_inputs()
            }
            for index, output in zip(batch, self._session.run(None, feed)[0], strict=True):
                outputs[index] = output[: lengths[index]] if output.ndim == 2 else output
        return [outputs[index] for index in range(len(inputs))]

    def _load(self) -> None:
        # Imported here so that a command which needs no model starts quickly.
        import onnxruntime
        from tokenizers import Tokenizer

        folder = self._prepare()
        settings = json.loads((folder / "settings.json").read_text())
        self.labels = {label.lower(): int(index) for index, label in settings["labels"].items()}
        self._pad_id = settings["pad_id"]
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MAX_TOKENS)
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 3
        options.intra_op_num_threads = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else 0
        # Three models take turns on the same cores, so one that is idle must not spin.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(folder / "model.onnx", options, ["CPUExecutionProvider"])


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
        return [float(logits[-1]) for logits in self.network.run([(query, passage) for passage in passages])]


@dataclass(frozen=True)
class _Judge:
    network: _Network

    def infer(self, pairs: Sequence[tuple[str, str]]) -> list[Inference]:
        return [self._inference(logits) for logits in self.network.run(pairs)]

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
class _Embedder:
    network: _Network

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        vectors = np.array([tokens.mean(axis=0) for tokens in self.network.run(texts)], dtype=np.float32)
        vectors /= np.linalg.norm(vectors, axis=-1, keepdims=True)
        return vectors
