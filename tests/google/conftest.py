from tests.google.harness import docs_harness, google, script, slides_harness

__all__ = ["docs_harness", "google", "script", "slides_harness"]
