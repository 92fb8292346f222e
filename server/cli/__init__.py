"""The `tieout` command. Each subcommand imports what it needs, since start-up time is part of every check."""

import io
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import click

from toolbox.errors import TieoutError

if TYPE_CHECKING:
    from server.settings import Settings

_as_json = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON, as `tieout batch` does.")


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except TieoutError as error:
            if ctx.meta.get("as_json"):
                click.echo(json.dumps({"error": {"code": error.code, "message": error.message}}))
            raise click.ClickException(error.message) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tieout")
def main() -> None:
    """Check claims and figures against their sources, and cite them."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A terminal that cannot show a character of a quote must not lose the whole result.
        sys.stdout.reconfigure(errors="replace")


@main.command()
@click.argument("claim")
@click.option("--source", "-s", "sources", multiple=True, required=True, metavar="FILE_OR_URL", help="Repeatable.")
@click.option("--heading", default="", help="The slide title or heading that the claim stands under.")
@_as_json
def check(claim: str, sources: tuple[str, ...], heading: str, as_json: bool) -> None:
    """Check CLAIM, of one sentence or many, against the sources."""
    result = _run("check", {"text": claim, "sources": sources, "context": {"heading": heading}}, as_json)
    if not as_json:
        from server.cli.report import print_check

        print_check(result)


@main.command()
@click.argument("source", metavar="FILE_OR_URL")
@_as_json
def read(source: str, as_json: bool) -> None:
    """Print the main text of a source, as Tieout reads it."""
    result = _run("read", {"sources": [source]}, as_json)
    if not as_json:
        from addon.wording import unread

        click.echo(result["text"])
        if warning := unread(result["textless_pages"]):
            click.echo(f"Warning: {warning}", err=True)


@main.command()
@click.argument("file", type=click.File("rb"), metavar="FILE.jsonl")
def batch(file: BinaryIO) -> None:
    """Run a JSON request from each line, and print a JSON result for each, in order.

    Paths are relative to the file; `-` reads standard input. The exit status is 1 if any line gave an error.
    """
    from server.cli.batch import run_batch
    from server.cli.tools import local_tools

    folder = Path() if file is sys.stdin.buffer else Path(file.name).parent
    with local_tools(_settings(), folder) as tools:
        failures = run_batch(file.read(), tools)
    sys.exit(1 if failures else 0)


@main.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8765, show_default=True, help="0 picks a free one.")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
def serve(port: int, host: str) -> None:
    """Run the service and the workbench, with one worker."""
    from server import processes

    def announce(link: str) -> None:
        click.echo(f"Tieout is running. Open this link, and keep it to yourself:\n\n  {link}\n\nCtrl-C stops it.")

    processes.serve(_settings(), host, port, announce)


@main.command()
def worker() -> None:
    """Run one more worker for a service that uses the same database."""
    from server import processes
    from server.store.database import new_id

    processes.work(_settings(), new_id())


@main.command("export-addon")
@click.argument("service_url")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), required=True, help="The folder to write.")
def export_addon(service_url: str, out: Path) -> None:
    """Write the Apps Script project for the service at SERVICE_URL, ready for `clasp push`."""
    from appsscript.export import export

    try:
        export(service_url, out)
    except OSError as error:
        raise TieoutError(
            "cannot_write", f"{out} cannot be written: {error.strerror}. Choose another --out."
        ) from error
    click.echo(f"Wrote the Apps Script project to {out}. Run `clasp push` there.")


def _settings() -> "Settings":
    from server.failures import start_logging
    from server.settings import load_settings, misspelt_settings

    start_logging()
    for warning in misspelt_settings():
        click.echo(f"Warning: {warning}", err=True)
    return load_settings()


def _run(action: str, request: dict[str, Any], as_json: bool) -> dict[str, Any]:
    from addon.actions.registry import action_named
    from server.cli.tools import local_tools

    click.get_current_context().meta["as_json"] = as_json
    with local_tools(_settings(), Path()) as tools:
        result = action_named(action).run(request, tools)
    if as_json:
        click.echo(json.dumps(result, indent=2))
    return result
