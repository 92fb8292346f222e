from tests.server.conftest import site
from tests.workbench.conftest import browser, visitor

__all__ = ["browser", "site", "visitor"]
