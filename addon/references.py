"""Turns evidence into what a citation says of it."""

from collections.abc import Iterable, Sequence

from addon.edits import Reference
from addon.wording import cell_of
from addon.workspace import SourceEntry
from toolbox.checking.results import Evidence
from toolbox.errors import TieoutError


def source_of(evidence: Evidence, sources: Sequence[SourceEntry]) -> SourceEntry | None:
    """None once the source has been removed."""
    same = [source for source in sources if source.version == evidence.source_id]
    return next((source for source in same if source.name == evidence.source), same[0] if same else None)


def references_of(evidence: Iterable[Evidence], sources: Sequence[SourceEntry]) -> tuple[Reference, ...]:
    return tuple(dict.fromkeys(_reference(item, sources) for item in evidence))


def _reference(evidence: Evidence, sources: Sequence[SourceEntry]) -> Reference:
    source = source_of(evidence, sources)
    if source is None:
        raise TieoutError(
            "source_removed", f"{evidence.source} is no longer one of the sources. Add it again, then run this again."
        )
    return Reference(
        title=source.title,
        page=evidence.page,
        url=source.url,
        quote=evidence.quote,
        cell=cell_of(evidence),
        version=evidence.source_id,
    )
