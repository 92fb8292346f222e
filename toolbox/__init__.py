"""Text in, typed results out. No web framework, no Google, no database.

The names in `__all__` are public and stay as they are from one release to the next. All else is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from toolbox.checking.checker import Checker
    from toolbox.checking.results import Check, Context, Verdict
    from toolbox.errors import TieoutError
    from toolbox.models.local import load_models
    from toolbox.sources.reading import read_source

__all__ = ["Check", "Checker", "Context", "TieoutError", "Verdict", "load_models", "read_source"]

_HOMES = {
    "Check": "checking.results",
    "Checker": "checking.checker",
    "Context": "checking.results",
    "TieoutError": "errors",
    "Verdict": "checking.results",
    "load_models": "models.local",
    "read_source": "sources.reading",
}


def __getattr__(name: str) -> Any:
    """Imports on first use, because web processes and parsers import this package and need no model."""
    if name not in _HOMES:
        raise AttributeError(f"module 'toolbox' has no attribute {name!r}")
    return getattr(import_module(f"toolbox.{_HOMES[name]}"), name)
