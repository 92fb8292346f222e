"""`tieout check`."""

import click

from server.cli.running import json_option, run


@click.command()
@click.argument("claim")
@click.option("--source", "-s", "sources", multiple=True, required=True, metavar="FILE_OR_URL", help="Repeatable.")
@click.option("--heading", default="", help="The slide title or heading that the claim stands under.")
@json_option
def check(claim: str, sources: tuple[str, ...], heading: str, as_json: bool) -> None:
    """Check CLAIM, of one sentence or many, against the sources."""
    result = run("check", {"text": claim, "sources": sources, "context": {"heading": heading}}, as_json)
    if not as_json:
        from server.cli.report import print_check

        print_check(result)


COMMANDS = (check,)
