"""`tieout slides`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from server.cli.running import json_option, run
from toolbox.errors import TieoutError

if TYPE_CHECKING:
    from addon.storyline import Storyline
    from server.cli.report import Line

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("notes")
@click.option("--template", type=_FILE, help="A .pptx or .potx whose layouts to use. Its slides are left out.")
@click.option("--out", type=_FILE, help="The .pptx to write.")
@click.option("--storyline", "titles_only", is_flag=True, help="Print the titles alone, one a line, and write no deck.")
@click.option("--titles", type=_FILE, help="A text file of your own titles, as --storyline prints them.")
@click.option("--count", "-n", type=int, help="The number of themes. By default the notes decide.")
@json_option
def slides(
    notes: str,
    template: Path | None,
    out: Path | None,
    titles_only: bool,
    titles: Path | None,
    count: int | None,
    as_json: bool,
) -> None:
    """Build a deck from NOTES: any readable file, with a note in each line, bullet or row."""
    from addon.actions.slides import deck_of
    from addon.hosts.office import blank_deck
    from addon.storyline import Storyline
    from server.cli.report import print_lines, printable

    click.get_current_context().meta["as_json"] = as_json
    if bool(out) == titles_only and (out or not as_json):
        raise click.UsageError("Give either --out NEW.pptx, or --storyline to see the titles alone.")
    if out:
        _check_out(out, [Path(notes), template, titles])
    layouts, name = (_read(template), template.name) if template else (None, "")
    if layouts is not None:
        blank_deck(layouts, name)  # A bad template should show before the run.
    request: dict[str, Any] = {"file": notes, "count": count, "titles": _titles_in(titles) if titles else None}
    storyline = Storyline.model_validate(run("slides", request, as_json=False))
    if out:
        _write(out, deck_of(storyline, layouts, name))
    if as_json:
        click.echo(json.dumps(storyline.model_dump(mode="json"), indent=2))
    elif titles_only:
        click.echo("\n".join(printable(title).plain for title in storyline.storyline))
    else:
        print_lines(_report(storyline))
    if out:
        click.echo(f"Wrote {out}.", err=True)


COMMANDS = (slides,)


def _check_out(out: Path, inputs: list[Path | None]) -> None:
    if out.suffix.lower() != ".pptx":
        raise click.UsageError(f"--out must end in .pptx, and {out.name} does not.")
    if not out.parent.is_dir():
        raise click.UsageError(f"--out is in a folder that does not exist: {out.parent}.")
    if out.exists() and any(each and each.exists() and out.samefile(each) for each in inputs):
        raise click.UsageError(f"--out would overwrite {out.name}, which this command reads. Choose another name.")


def _read(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError as error:
        raise TieoutError("file_cannot_open", f"{file} cannot be opened: {error.strerror}. Check its path.") from error


def _titles_in(file: Path) -> list[str]:
    from toolbox.sources.detecting import decode

    return [line for line in decode(_read(file), file.name).splitlines() if line.strip()]


def _write(out: Path, deck: bytes) -> None:
    try:
        out.write_bytes(deck)
    except OSError as error:
        message = f"{out} cannot be written: {error.strerror}. Close it if it is open, or choose another --out."
        raise TieoutError("cannot_write", message) from error


def _report(storyline: "Storyline") -> Iterator["Line"]:
    from addon.cards.slides import contents
    from server.cli.report import printable

    yield 0, printable(storyline.summary, "bold")
    for slide in storyline.slides:
        yield from ((0, printable(slide.title, "bold")), (2, printable(contents(slide), "dim")))
        yield from ((2, printable(caution, "yellow")) for caution in slide.cautions)
    if storyline.unplaced:
        yield 0, printable(f"In the first slide’s speaker notes, since they fit no theme: {len(storyline.unplaced)}.")
    yield from ((0, printable(remark, "yellow")) for remark in storyline.remarks)
