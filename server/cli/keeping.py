"""The commands that look after stored data."""

import re
from pathlib import Path

import click

from server.cli.running import settings
from toolbox.errors import TieoutError


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Write all stored data to a new FILE. The service can keep running."""
    from addon.wording import counted
    from server.store.backups import back_up, sources_in
    from server.store.database import Database

    database = Database(settings())
    # Run without the service's settings, as by cron, this would be a new and empty database.
    if not (count := sources_in(database)):
        click.echo(f"Warning: {database} holds no sources. Check TIEOUT_HOME and TIEOUT_DATABASE_URL.", err=True)
    back_up(database, file)
    click.echo(f"Wrote {file}, with {counted(count, 'source')} from {database}.")
    click.echo("It holds clients’ material and the secret, so keep it as safe as the database.")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Load a backup into an empty database, of either kind. Start the service afterwards."""
    from addon.wording import counted
    from server.store import backups
    from server.store.database import Database

    database = Database(settings())
    backups.restore(database, file)
    click.echo(f"Restored {file}, with {counted(backups.sources_in(database), 'source')}, into {database}.")


@click.command()
@click.argument("document", metavar="FILE_OR_GOOGLE_LINK")
@click.confirmation_option(prompt="Delete its sources, results and citation records for good?")
def forget(document: str) -> None:
    """Delete all that is kept for a .docx, a .pptx or a Google file. The file itself is not touched."""
    from addon.hosts.office import open_office
    from server.service import google_document, local_document
    from server.store import Store
    from server.store.erasing import erase_document
    from server.workbench.copies import document_id_of

    if Path(document).is_file():
        data = Path(document).read_bytes()
        name = local_document(document_id_of(open_office(data, document), data))
    else:
        name = google_document(found[1] if (found := re.search(r"/d/([\w-]+)", document)) else document)
    if not erase_document(Store(settings()), name):
        raise TieoutError("unknown_file", f"Nothing is kept for {document}. Give a file’s path, or its Google link.")
    click.echo("Deleted.")


COMMANDS = (backup, restore, forget)
