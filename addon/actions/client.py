"""Prepare for client: a copy of the file with nothing of Tieout's in it, and no confidential source given away."""

from collections.abc import Sequence

from addon.actions.action import Click, Clicks
from addon.cards import client as cards
from addon.citations import INLINE_CITATION, notes, one_line
from addon.confidences import Leak, leaks_in
from addon.edits import Cite
from addon.files import NewFile
from addon.findings import short_digest
from addon.hosts.anchoring import span_in
from addon.hosts.host import Host, TextChangedError
from addon.insertions import Inserted
from addon.living import as_written, citations_of, insertions_of, restyled, survey
from addon.marks import Rewording
from addon.protocol import Reply
from addon.workspace import Citation, SourceEntry
from toolbox.checking.blocks import Block
from toolbox.records import Record


class _Copy(Record):
    """Kept so that Continue, or a second click, carries on with the same copy."""

    file: NewFile
    of: str
    """A digest of all that it was made from."""
    is_reworded: bool = False
    is_stripped: bool = False


def preview(click: Click) -> Reply:
    workspace, host = click.workspace, click.host
    sources, citations = workspace.sources(), _ever_cited(click)
    if leaks := list(leaks_in(_authors_own(click, citations), sources, citations)):
        return Reply(card=cards.leaking(leaks))
    cited = survey(host, citations_of(workspace), [source.version or "" for source in sources])
    renamed = {change.old.key for change in _aliasing(citations, sources)}
    return Reply(
        card=cards.preview(
            host.traces([as_written(each) for each in citations], insertions_of(workspace)),
            aliases=[source.alias for source in sources if source.alias],
            hand_edited=sum(each.is_hand_edited and each.citation.cite.key in renamed for each in cited),
            stale=sum(each.is_stale for each in cited),
            unread=len(host.outline().unread),
        )
    )


def prepare(click: Click) -> Reply:
    workspace, files, name = click.workspace, click.files, f"client-copy/{short_digest(click.user)}"
    sources, citations, outline = workspace.sources(), _ever_cited(click), click.host.outline()
    if leaks := list(leaks_in(_authors_own(click, citations), sources, citations)):
        return Reply(card=cards.leaking(leaks))
    changes = _aliasing(citations, sources)
    cites = {each.cite.key: as_written(each) for each in citations} | {c.old.key: c.new or c.old for c in changes}
    made_from = short_digest(outline, changes, click.parameter("preview"))
    with workspace.writing():
        copy = workspace.kept(name, _Copy)
        if copy is None or copy.of != made_from:
            copy = _Copy(file=files.copy(f"{outline.title} (client)"), of=made_from)
            workspace.keep(name, copy)
        with files.editing(copy.file) as host:
            copy = _cleaned(click, copy, host, changes, list(cites.values()))
            left = _leaks(host, sources, citations) if copy.is_stripped else []
        workspace.keep(name, copy)
    if not copy.is_stripped:
        return Reply(card=cards.unfinished(click.parameter("preview")))
    if left:
        return Reply(card=cards.leaking(left, spoilt=copy.file))
    return Reply(card=cards.ready(copy.file, files.link(copy.file)))


def show_leak(click: Click) -> Reply:
    blocks = click.host.outline().blocks
    block = next(
        (
            each
            for each in blocks
            if click.parameter("text") in map(short_digest, (each.text, INLINE_CITATION.sub("", each.text)))
        ),
        None,
    )
    if block is None:
        raise TextChangedError
    return preview(click).model_copy(update={"select": click.host.locate(span_in(blocks, block))})


def _cleaned(click: Click, copy: _Copy, host: Host, changes: Sequence[Rewording], cites: Sequence[Cite]) -> _Copy:
    """Aliases go in first, since stripping removes the markers by which citations are found."""
    is_reworded = copy.is_reworded or not changes or host.reword(changes) != Inserted.PARTLY
    is_stripped = is_reworded and host.strip(cites, insertions_of(click.workspace)) != Inserted.PARTLY
    return copy.model_copy(update={"is_reworded": is_reworded, "is_stripped": is_stripped})


def _ever_cited(click: Click) -> list[Citation]:
    """A citation that the user has had Tieout forget may have come back with Undo."""
    known = {each.cite.key: each for each in (*click.workspace.citations(), *citations_of(click.workspace))}
    return list(known.values())


def _aliasing(citations: Sequence[Citation], sources: Sequence[SourceEntry]) -> list[Rewording]:
    secret = [source for source in sources if source.alias]
    versions = {version for source in secret for version in (*source.replaces, source.version)}
    return [
        Rewording(old=as_written(each), new=restyled(each, secret))
        for each in citations
        if any(reference.version in versions for reference in each.cite.references)
    ]


def _authors_own(click: Click, citations: Sequence[Citation]) -> list[Block]:
    """What the copy will keep as it is. The rest is looked at in the copy, once it has been rewritten."""
    remarks = (line for each in insertions_of(click.workspace) for section in each.sections for line in section.remarks)
    ours = {*map(one_line, remarks), *(line for each in citations for line in notes(each.edit))}
    outline = click.host.outline()
    return [
        block.model_copy(update={"text": INLINE_CITATION.sub("", block.text)})
        for block in (*outline.blocks, *outline.charts)
        if block.kind not in ("footnote", "source_line") and not (block.kind == "notes" and block.text in ours)
    ]


def _leaks(host: Host, sources: Sequence[SourceEntry], citations: Sequence[Citation]) -> list[Leak]:
    outline = host.outline()
    return list(leaks_in((*outline.blocks, *outline.charts), sources, citations))


CLICKS: Clicks = {"client": preview, "prepare_for_client": prepare, "show_leak": show_leak}
