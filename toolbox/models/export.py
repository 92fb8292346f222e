"""Converts a Hugging Face model to ONNX. It runs once a model, as its own process, so that PyTorch's memory and
start-up time are never paid by a process that checks claims.

usage: python -m toolbox.models.export KIND MODEL_FOLDER OUTPUT_FOLDER
"""

import json
import sys
import tempfile
from pathlib import Path

import onnx
import torch
from transformers import AutoModel, AutoModelForQuestionAnswering, AutoModelForSequenceClassification, AutoTokenizer

_LOADERS = {
    "classifier": AutoModelForSequenceClassification,
    "encoder": AutoModel,
    "answerer": AutoModelForQuestionAnswering,
}


def export(kind: str, model_folder: Path, output: Path) -> None:
    tokenizer = AutoTokenizer.from_pretrained(model_folder)

    # Some checkpoints are stored as float16, which a CPU runs slowly.
    model = _LOADERS[kind].from_pretrained(model_folder, dtype=torch.float32, attn_implementation="eager").eval()
    # Uneven lengths, so that the trace includes the padding mask.
    sample = dict(
        tokenizer(["One sentence.", "A longer one, to pad."], ["Yes."] * 2, padding=True, return_tensors="pt")
    )

    with tempfile.TemporaryDirectory(dir=output) as scratch:
        traced = Path(scratch, "model.onnx")
        torch.onnx.export(
            _OneOutput(model, list(sample)).eval(),
            tuple(sample.values()),
            traced,
            input_names=list(sample),
            output_names=["output"],
            dynamic_axes={name: {0: "batch", 1: "tokens"} for name in sample},
            opset_version=17,
            dynamo=False,
        )
        settings = {"labels": model.config.id2label, "pad_id": tokenizer.pad_token_id}
        del model
        # Weights kept beside the graph are memory-mapped at load, which is several times quicker.
        onnx.save(onnx.load(traced), output / "model.onnx", save_as_external_data=True, location="weights")

    tokenizer.backend_tokenizer.save(str(output / "tokenizer.json"))
    (output / "settings.json").write_text(json.dumps(settings))


class _OneOutput(torch.nn.Module):  # type: ignore[misc]
    def __init__(self, model: torch.nn.Module, input_names: list[str]) -> None:
        super().__init__()
        self.model = model
        self.input_names = input_names

    def forward(self, *inputs: torch.Tensor) -> torch.Tensor:
        outputs = self.model(**dict(zip(self.input_names, inputs, strict=True)))
        return torch.stack([outputs.start_logits, outputs.end_logits], 1) if "start_logits" in outputs else outputs[0]


if __name__ == "__main__":
    export(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
