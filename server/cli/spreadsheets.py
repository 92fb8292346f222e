"""The `--out` option of the commands that can write a spreadsheet."""

from collections.abc import Iterable
from pathlib import Path

import click

from toolbox.errors import TieoutError

out_option = click.option(
    "--out", type=click.Path(dir_okay=False, path_type=Path), help="Also write an .xlsx or .csv file."
)


def check_out(out: Path, inputs: Iterable[str | Path | None]) -> None:
    """Before the run, which may take minutes."""
    if form_of(out) not in ("xlsx", "csv"):
        raise click.UsageError(f"--out must end in .xlsx or .csv, and {out.name} does not.")
    if not out.parent.is_dir():
        raise click.UsageError(f"--out is in a folder that does not exist: {out.parent}.")
    if any(out.resolve() == Path(each).resolve() for each in inputs if each):
        raise click.UsageError(f"--out would overwrite {out.name}, which this command reads. Choose another name.")


def form_of(out: Path) -> str:
    return out.suffix.lower().removeprefix(".")


def write_out(out: Path, data: bytes) -> None:
    try:
        out.write_bytes(data)
    except OSError as error:
        message = f"{out} cannot be written: {error.strerror}. Close it if it is open, or choose another --out."
        raise TieoutError("cannot_write", message) from error
    click.echo(f"Wrote {out}.", err=True)
