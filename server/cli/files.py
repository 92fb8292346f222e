"""The files that a command reads and writes itself, and the errors that name them."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import click

from toolbox.errors import TieoutError


def check_out(out: Path, suffixes: Sequence[str], inputs: Iterable[str | Path | None]) -> None:
    """Before the run, which may take minutes."""
    if out.suffix.lower() not in suffixes:
        raise click.UsageError(f"--out must end in {' or '.join(suffixes)}, and {out.name} does not.")
    if not out.parent.is_dir():
        raise click.UsageError(f"--out is in a folder that does not exist: {out.parent}.")
    if any(is_same_file(out, Path(each)) for each in inputs if each):
        raise click.UsageError(f"--out would overwrite {out.name}, which this command reads. Choose another name.")


def is_same_file(one: Path, other: Path) -> bool:
    return one.resolve() == other.resolve() or (one.exists() and other.exists() and one.samefile(other))


def read_file(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError as error:
        raise TieoutError("file_cannot_open", f"{file} cannot be opened: {error.strerror}. Check its path.") from error


def write_file(out: Path, data: bytes) -> None:
    try:
        out.write_bytes(data)
    except OSError as error:
        message = f"{out} cannot be written: {error.strerror}. Close it if it is open, or choose another place."
        raise TieoutError("cannot_write", message) from error
