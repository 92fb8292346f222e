"""Where a file is at odds with itself. This needs no sources and no models."""

from toolbox.checking.audit.findings import Finding
from toolbox.checking.blocks import Outline


def inconsistencies(outline: Outline) -> list[Finding]:
    """Findings of the kinds `conflict`, `arithmetic` and `title`."""
    return []
