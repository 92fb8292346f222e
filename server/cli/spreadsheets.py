"""The `--out` option of the commands that can write a spreadsheet."""

from collections.abc import Iterable
from pathlib import Path

import click

from server.cli import files

out_option = click.option(
    "--out", type=click.Path(dir_okay=False, path_type=Path), help="Also write an .xlsx or .csv file."
)


def check_out(out: Path, inputs: Iterable[str | Path | None]) -> None:
    files.check_out(out, (".xlsx", ".csv"), inputs)


def form_of(out: Path) -> str:
    return out.suffix.lower().removeprefix(".")


def write_out(out: Path, data: bytes) -> None:
    files.write_file(out, data)
    click.echo(f"Wrote {out}.", err=True)
