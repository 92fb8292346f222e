"""Turns evidence into what a citation says of it."""

from collections.abc import Iterable, Sequence

from addon.core.editing.edits import Reference
from addon.core.entries import SourceEntry, Style
from addon.core.wording import cell_of, day, imprint
from toolbox.errors import TieoutError
from toolbox.evidence.quotes import Evidence
from toolbox.sources.titles import file_title, without_filing

SOURCE_COLUMN = "Source"
PARTICULARS = ("Published", "Link", "Pages")
"""The columns of a References table that would give a confidential source away."""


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
    plain = Reference(
        title="",
        page=evidence.page,
        quote=evidence.quote,
        cell=cell_of(evidence),
        version=evidence.source_id,
        time=evidence.time,
        attachment=evidence.attachment,
    )
    return worded(plain, source)


def worded(reference: Reference, source: SourceEntry) -> Reference:
    """The same quote, with its source named as the document now wants."""
    short = source.short_name or (without_filing(source.title) if source.title == file_title(source.name) else "")
    titles = {"title": short or source.title, "full_title": source.title if short not in ("", source.title) else ""}
    named = {**titles, "url": source.url, "is_deck": source.kind == "pptx", "details": ""}
    if source.alias:
        return reference.model_copy(update={**named, "page": None, "attachment": None})
    if source.style == "full":
        accessed = f"accessed {day(source.fetched)}" if source.fetched else ""
        named["details"] = ", ".join(filter(None, (imprint(source.publisher, source.published), source.url, accessed)))
    return reference.model_copy(update=named)


def as_cited(source: SourceEntry, style: Style) -> SourceEntry:
    """With the alias of a confidential source as its title, so that no action can cite it by another."""
    title = source.renamed or source.title
    names = {"title": title, "own_title": title, "own_short_name": source.short_name, "found_title": source.title}
    names["own_publisher"] = source.publisher or ""
    secret = {"title": source.alias, "short_name": "", "url": None, "publisher": None, "published": None}
    return source.model_copy(update={"style": style, **names, **(secret if source.alias else {})})


def namesakes(sources: Sequence[SourceEntry]) -> dict[str, SourceEntry]:
    """By the id of each file that came with an earlier one's title, that one. Unrelated web pages share titles."""
    latest: dict[str, SourceEntry] = {}
    found = {}
    for source in (each for each in sources if each.found_title and not each.address):
        title = source.found_title.casefold()
        if title in latest and not source.is_distinct:
            found[source.id] = latest[title]
        latest[title] = source
    return found
