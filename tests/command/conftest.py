from tests.hosts.conftest import docs_harness, docx_harness, google, pptx_harness, script, slides_harness

__all__ = ["docs_harness", "docx_harness", "google", "pptx_harness", "script", "slides_harness"]
