"""The commands that run and deploy the service."""

from pathlib import Path

import click

from server.cli.running import settings
from toolbox.errors import TieoutError


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8765, show_default=True, help="0 picks a free one.")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
def serve(port: int, host: str) -> None:
    """Run the service and the workbench, with one worker."""
    from server import processes

    def announce(link: str) -> None:
        click.echo(f"Tieout is running. Open this link, and keep it to yourself:\n\n  {link}\n\nCtrl-C stops it.")

    processes.serve(settings(), host, port, announce)


@click.command()
def worker() -> None:
    """Run one more worker for a service that uses the same database."""
    from server import processes
    from server.store.database import new_id

    processes.work(settings(), new_id())


@click.command("export-addon")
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


COMMANDS = (serve, worker, export_addon)
