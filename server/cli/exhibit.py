"""`tieout exhibit`."""

import json
from pathlib import Path

import click

from server.cli.files import FILE, check_out, read_file, write_file
from server.cli.running import json_option, settings, show

FORMS = ("columns", "bars", "stacked", "shares", "lines", "bridge", "table", "tiles")


@click.command()
@click.argument("request")
@click.option("--source", "-s", "names", multiple=True, required=True, metavar="FILE_OR_URL", help="Repeatable.")
@click.option("--template", type=FILE, help="A .pptx or .potx whose layouts to use. Its slides are left out.")
@click.option("--form", type=click.Choice(FORMS), help="By default, the one that fits best.")
@click.option("--nearest", type=int, default=0, metavar="N", help="Take the Nth nearest figures, fitting or not.")
@click.option("--out", type=FILE, help="The .pptx to write. Without it, preview.")
@json_option
def exhibit(
    request: str,
    names: tuple[str, ...],
    template: Path | None,
    form: str | None,
    nearest: int,
    out: Path | None,
    as_json: bool,
) -> None:
    """Build one slide from the sources, for a REQUEST such as "Revenue by segment, 2020 to 2022", or for a claim."""
    if not request.strip():
        raise click.UsageError("REQUEST is empty. Say what the exhibit should show.")
    if out:
        check_out(out, [".pptx"], [template, *names])

    from addon.core.feature import parsed
    from addon.features.exhibit.action import ExhibitRequest, deck_of, made_from
    from addon.features.exhibit.cards import as_text
    from addon.hosts.office.opening import blank_deck
    from server.cli.tools import local_tools
    from toolbox.errors import TieoutError
    from toolbox.sources.source import Source

    click.get_current_context().meta["as_json"] = as_json
    fields = {"text": request, "sources": tuple(dict.fromkeys(names)), "form": form, "nearest": nearest}
    asked = parsed(ExhibitRequest, fields)
    layouts, template_name = (read_file(template), template.name) if template else (None, "")
    if layouts is not None:
        blank_deck(layouts, template_name)  # A bad template should show before the run.
    with local_tools(settings(), Path()) as tools:
        opened = list(tools.open_all(asked.sources))
        made = made_from(asked, opened, tools)
    if out and not made.exhibits:
        raise TieoutError("missing_data", "The sources have too few figures on this for an exhibit.")
    if out:
        sources = [each for each in opened if isinstance(each, Source)]
        write_file(out, deck_of(made.exhibits[0], sources, layouts, template_name))
    if as_json:
        click.echo(json.dumps(made.model_dump(mode="json"), indent=2))
    else:
        show(as_text(made, request))
    click.echo(f"Wrote {out}." if out else "Nothing was written. Add --out to build the slide.", err=True)
