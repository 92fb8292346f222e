"""`tieout do`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from server.cli.running import json_option, run
from toolbox.errors import TieoutError

if TYPE_CHECKING:
    from addon.commands import Done

_NOTHING_WRITTEN = 3
_HEADLINES = {"impossible": "Not possible.", "ambiguous": "Ambiguous.", "no_change": "No change."}


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.argument("request")
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="The new file. Without it, preview.")
@click.option("--samples", type=click.IntRange(1, 10), default=1, help="How many proposals an LLM may make.")
@json_option
def do(file: Path, request: str, out: Path | None, samples: int, as_json: bool) -> None:
    """Change a .pptx or .docx as REQUEST says, in a copy. Exits with 3 if it is impossible, ambiguous or no change."""
    from addon.commands import Done, edited

    if out:
        _check_out(out, file)
    result = Done.model_validate(run("do", {"file": str(file), "request": request, "samples": samples}, as_json))
    if out and result.outcome == "ready":
        try:
            out.write_bytes(edited(result, file.expanduser().read_bytes(), file.name))
        except OSError as error:
            message = f"{out} cannot be written: {error.strerror}. Close it if it is open, or choose another --out."
            raise TieoutError("cannot_write", message) from error
    if not as_json:
        _report(result)
    if result.outcome != "ready":
        raise click.exceptions.Exit(_NOTHING_WRITTEN)
    click.echo(f"Wrote {out}." if out else "Nothing was written. Add --out to apply it.", err=True)


COMMANDS = (do,)


def _check_out(out: Path, file: Path) -> None:
    kinds = (file.suffix.lower(),) if file.suffix.lower() in (".pptx", ".docx") else (".pptx", ".docx")
    if out.suffix.lower() not in kinds:
        raise click.UsageError(f"--out must end in {' or '.join(kinds)}, and {out.name} does not.")
    if not out.parent.is_dir():
        raise click.UsageError(f"--out is in a folder that does not exist: {out.parent}.")
    if out.exists() and file.exists() and out.samefile(file):
        raise click.UsageError(f"--out would overwrite {out.name}, which this command reads. Choose another name.")


def _report(result: "Done") -> None:
    from server.cli.report import print_lines, printable

    lines = [(0, printable(line)) for line in result.preview]
    if result.outcome != "ready":
        lines.append((0, printable(f"{_HEADLINES[result.outcome]} {result.reason}", "bold")))
        lines += ((2, printable(" ".join(candidate))) for candidate in result.candidates)
        lines += [(0, printable(result.nearest))] if result.nearest else []
    print_lines([*lines, *((0, printable(note, "yellow")) for note in result.notes)])
