"""A document's themes, as they are kept with it."""

from addon.workspace import Workspace
from toolbox.generators.architect.results import Structure

KEPT_AS = "themes/structure"


def kept_themes(workspace: Workspace) -> Structure | None:
    """The latest, with the user's changes."""
    return workspace.kept(KEPT_AS, Structure)
