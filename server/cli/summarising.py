"""`tieout summarise`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from server.cli.running import json_option, run

if TYPE_CHECKING:
    from toolbox.generators.summary_results import Summary


@click.command()
@click.argument("sources", nargs=-1, metavar="[FILE_OR_URL]...")
@click.option("--text", default="", help="Summarise this text instead.")
@click.option("--count", "-n", type=int, help="The most points to give for each source, from 1 to 20.  [default: 5]")
@json_option
def summarise(sources: tuple[str, ...], text: str, count: int | None, as_json: bool) -> None:
    """Give the key points of each source, with their quotes. Exits with 1 if a source cannot be read."""
    from addon.actions.summarise import Summaries

    if bool(sources) == bool(text.strip()):
        raise click.UsageError("Give either files and URLs, or --text.")
    request = {"sources": sources, "text": text} | ({} if count is None else {"count": count})
    summaries = Summaries.model_validate(run("summarise", request, as_json)).summaries
    if not as_json:
        # Leaving out what is not printable keeps a source's escape codes from the terminal.
        blocks = ("\n".join("".join(filter(str.isprintable, line)) for line in _lines(each)) for each in summaries)
        click.echo("\n\n".join(blocks))
    if any(summary.state == "unreadable" for summary in summaries):
        raise click.exceptions.Exit(1)


def _lines(summary: "Summary") -> Iterator[str]:
    from addon.cards.summary import how_made
    from addon.wording import cell_of, in_quotes, place_of

    yield summary.title
    yield how_made(summary) or summary.reason
    for point in summary.points:
        yield ""
        yield f"• {point.text}"
        for item in point.evidence:
            if not point.text.endswith(item.quote):
                yield f"  {in_quotes(item.quote)}"
            under = point.section and f"under “{point.section}”"
            yield "  " + ", ".join(filter(None, (cell_of(item), place_of(item, item.source), under)))
    for remark in (*(f"Dropped: {in_quotes(each.text)} {each.reason}" for each in summary.dropped), *summary.notes):
        yield ""
        yield remark


COMMANDS = (summarise,)
