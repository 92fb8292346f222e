import os
import shutil
import subprocess
import tempfile

import pytest
import sqlalchemy as sa

from server.settings import Settings
from server.store import Store
from server.store.database import new_id
from tests.support.site import Site


@pytest.fixture(scope="session")
def site():
    with Site() as running:
        yield running


@pytest.fixture(scope="session")
def postgres():
    """Makes an empty database, on a server of this test run's own, and gives its URL."""
    if not (shutil.which("initdb") and shutil.which("pg_ctl")):
        pytest.skip("PostgreSQL's initdb and pg_ctl are not on PATH")
    # PostgreSQL does not run as root.
    user = "nobody" if os.geteuid() == 0 else os.geteuid()
    with tempfile.TemporaryDirectory() as folder:
        shutil.chown(folder, user)

        def run(*command):
            subprocess.run([*command, "-D", folder], check=True, user=user, cwd=folder)

        def create():
            name = f"test_{new_id()}"
            engine = sa.create_engine(f"postgresql+psycopg://tieout@/postgres?host={folder}", poolclass=sa.NullPool)
            with engine.execution_options(isolation_level="AUTOCOMMIT").connect() as connection:
                connection.exec_driver_sql(f"CREATE DATABASE {name}")
            return f"postgresql://tieout@/{name}?host={folder}"

        run("initdb", "--no-sync", "-A", "trust", "-U", "tieout", "-E", "UTF8")
        run("pg_ctl", "start", "-l", "log", "-o", f"-F -h '' -k {folder}")
        yield create
        run("pg_ctl", "stop", "-m", "immediate")


@pytest.fixture(params=["sqlite", "postgres"])
def place(request, tmp_path):
    """The settings of an empty database."""
    url = {"database_url": request.getfixturevalue("postgres")()} if request.param == "postgres" else {}
    return {"home": tmp_path / "home", **url}


@pytest.fixture
def store(place):
    opened = Store(Settings(**place))
    yield opened
    opened.database.engine.dispose()
