import pytest

from tests.hosts.office_harness import DocxHarness, PptxHarness


@pytest.fixture
def docx_harness():
    return DocxHarness()


@pytest.fixture
def pptx_harness():
    return PptxHarness()
