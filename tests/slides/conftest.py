from types import SimpleNamespace

import pytest

from tests.google.harness import google, script, slides_harness
from toolbox.progress import silent

__all__ = ["google", "script", "slides_harness"]


@pytest.fixture(scope="session")
def tools(models, checker):
    """What the action needs when its notes are in the request."""
    return SimpleNamespace(models=models, checker=checker, llm=None, progress=silent)
