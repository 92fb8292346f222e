import pytest

from tests.google.standin import StandIn


@pytest.fixture(scope="session")
def google():
    with StandIn() as stand_in:
        yield stand_in
