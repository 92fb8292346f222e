"""Gets a model onto this machine, in the form that ONNX Runtime loads."""

import hashlib
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import Literal

from filelock import FileLock

from toolbox.errors import TieoutError
from toolbox.progress import Progress

Kind = Literal["classifier", "encoder", "answerer"]

_FORMAT = 1
_FILES = ["*.json", "*.txt", "*.model", "model.safetensors"]


def folder_of(name: str, kind: Kind, cache: Path) -> Path:
    digest = hashlib.sha256(f"{_FORMAT} {kind} {name}".encode()).hexdigest()[:8]
    return cache / f"{re.sub(r'[^A-Za-z0-9.-]', '_', Path(name).name)}-{digest}"


def prepared(name: str, kind: Kind, cache: Path, progress: Progress) -> Path:
    """The folder of the converted model. `name` is a Hugging Face name or a local folder."""
    folder = folder_of(name, kind, cache)
    if not folder.exists():
        cache.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not folder.exists():
                original = Path(name) if Path(name).is_dir() else _download(name, progress)
                progress(f"Preparing the model {name}, once only")
                _convert(name, kind, original, folder)
    return folder


def _download(name: str, progress: Progress) -> Path:
    # Imported here because it takes most of a second, and is needed on the first run only.
    from huggingface_hub import constants, snapshot_download
    from huggingface_hub.utils.tqdm import disable_progress_bars

    disable_progress_bars()
    arriving = Path(constants.HF_HUB_CACHE, f"models--{name.replace('/', '--')}", "blobs")
    with ThreadPoolExecutor(1) as pool:
        download = pool.submit(snapshot_download, name, allow_patterns=_FILES, ignore_patterns=["*/*"])
        while wait([download], timeout=2).not_done:
            progress(f"Downloading the model {name}, once only ({_megabytes(arriving)} MB so far)")
    if error := download.exception():
        raise TieoutError(
            "model_unavailable",
            f"The model {name} could not be downloaded ({type(error).__name__}). Check its name and this machine's "
            "connection to huggingface.co, or set the model to a local folder.",
        ) from error
    return Path(str(download.result()))


def _megabytes(folder: Path) -> int:
    try:
        return sum(file.stat().st_size for file in folder.iterdir()) // 1_000_000
    except FileNotFoundError:  # the download has not begun, or has just renamed a file
        return 0


def _convert(name: str, kind: Kind, original: Path, folder: Path) -> None:
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        output = Path(scratch, "model")
        output.mkdir()
        command = [sys.executable, "-P", "-m", "toolbox.models.export", kind, str(original), str(output)]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        if result.returncode:
            cause = (result.stderr.strip().splitlines() or [f"exit status {result.returncode}"])[-1]
            raise TieoutError(
                "model_unusable",
                f"The model {name} could not be converted to ONNX: {cause}. Check the free disk space and memory, "
                "or choose a Transformers model with safetensors weights.",
            )
        output.rename(folder)
