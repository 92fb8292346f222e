"""A PostgreSQL server of our own, in a temporary folder, reached only by a socket there."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import sqlalchemy as sa

from server.store.database import new_id


def programs():
    """The folder of PostgreSQL's programs, if it is installed. Debian keeps them off PATH."""
    if found := shutil.which("initdb"):
        return Path(found).resolve().parent
    installed = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    return max((each.parent for each in installed), key=lambda folder: float(folder.parent.name), default=None)


class Postgres:
    def __init__(self, *, durable=False):
        self._options = "" if durable else "-F"
        # PostgreSQL does not run as root.
        self._user = "nobody" if os.geteuid() == 0 else os.geteuid()

    def __enter__(self):
        self._folder = tempfile.mkdtemp(prefix="tieout-pg-")
        shutil.chown(self._folder, self._user)
        self._run("initdb", "--no-sync", "-A", "trust", "-U", "tieout", "-E", "UTF8")
        self.start()
        return self

    def __exit__(self, *exception):
        self.crash()
        shutil.rmtree(self._folder)

    def start(self):
        self._run("pg_ctl", "start", "-l", "log", "-o", f"{self._options} -h '' -k {self._folder}")

    def crash(self):
        self._run("pg_ctl", "stop", "-m", "immediate")

    def create(self):
        """The URL of a new, empty database."""
        name = f"test_{new_id()}"
        engine = sa.create_engine(f"postgresql+psycopg://tieout@/postgres?host={self._folder}", poolclass=sa.NullPool)
        with engine.execution_options(isolation_level="AUTOCOMMIT").connect() as connection:
            connection.exec_driver_sql(f"CREATE DATABASE {name}")
        return f"postgresql://tieout@/{name}?host={self._folder}"

    def _run(self, program, *arguments):
        command = [programs() / program, *arguments, "-D", self._folder]
        subprocess.run(command, check=True, user=self._user, cwd=self._folder, stdout=subprocess.DEVNULL)
