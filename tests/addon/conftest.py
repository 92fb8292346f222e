from tests.google.harness import script

__all__ = ["script"]
