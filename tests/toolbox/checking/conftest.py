import pytest

from tests.toolbox.checking.reports import annual_report
from toolbox import Checker, load_models


@pytest.fixture(scope="session")
def checker():
    return Checker(load_models())


@pytest.fixture(scope="session")
def report():
    return annual_report()
