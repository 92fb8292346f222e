"""A command's changes to a document's sources and citation style, and how to put them back."""

from collections.abc import Iterator, Sequence

from addon.workspace import Workspace
from toolbox.command.plans import Setting
from toolbox.command.state import State


def change_settings(workspace: Workspace, settings: Sequence[Setting]) -> tuple[Setting, ...]:
    """Gives the settings that undo these."""
    undoing = [_changed(workspace, setting) for setting in settings]
    return tuple(each for each in reversed(undoing) if each)


def setting_losses(settings: Sequence[Setting], state: State) -> Iterator[str]:
    removed = {each.source for each in settings if each.kind == "remove_source"}
    for source in state.sources:
        if source.id in removed and source.address and not source.alias:
            yield f"Undo would fetch “{source.title}” again, and the page may have changed."
        elif source.id in removed:
            yield f"Undo cannot bring “{source.title}” back. You would have to add it again."


def _changed(workspace: Workspace, setting: Setting) -> Setting | None:
    sources = {each.id: each for each in workspace.sources()}
    if setting.kind == "style":
        earlier = workspace.style()
        workspace.set_style("full" if setting.value == "full" else "short")
        return Setting(kind="style", value=earlier)
    if setting.kind == "add_source":
        added = workspace.add_url(setting.value)
        return None if added.id in sources else Setting(kind="remove_source", source=added.id)
    if (source := sources.get(setting.source)) is None:
        return None
    if setting.kind == "alias":
        workspace.set_alias(source.id, setting.value or None)
        return Setting(kind="alias", source=source.id, value=source.alias or "")
    workspace.remove_source(source.id)
    # A confidential source would come back under its own title.
    return Setting(kind="add_source", value=source.address) if source.address and not source.alias else None
