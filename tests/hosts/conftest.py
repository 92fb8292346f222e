import pytest

from tests.google.harness import docs_harness, google, script, slides_harness
from tests.hosts.office_harness import DocxHarness, PptxHarness

__all__ = ["docs_harness", "google", "script", "slides_harness"]


@pytest.fixture
def docx_harness():
    return DocxHarness()


@pytest.fixture
def pptx_harness():
    return PptxHarness()
