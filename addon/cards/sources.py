"""Listing a document's sources, and adding to them."""

from collections.abc import Sequence

from addon.cards.home import FOOTER, take_over_section
from addon.cards.widgets import (
    AMBER,
    GREEN,
    RED,
    Html,
    Json,
    bold,
    button,
    buttons,
    card,
    choice,
    coloured,
    described,
    field,
    joined,
    link,
    page_of,
    paragraph,
    quiet,
    section,
    shortened,
)
from addon.hosts.host import HostName
from addon.wording import counted, doing, imprint, recognised, unread
from addon.workspace import SourceEntry

LEVELS = {"main": "Main text", "all": "All text", "elements": "Chosen elements", "paragraphs": "Paragraphs only"}
_KINDS = {
    "pdf": "PDF",
    "html": "Web page",
    "text": "Text",
    "markdown": "Markdown",
    "csv": "Table",
    "docx": "Document",
    "pptx": "Deck",
    "xlsx": "Workbook",
}


def source_list(
    sources: Sequence[SourceEntry], upload_link: str, has_original: bool, at: int = 0, notice: str = ""
) -> Json:
    """The newest source comes first, where the user who has just added it can see it."""
    adding = section(
        *([paragraph(coloured(notice, AMBER))] if notice else []),
        field("url", "Link to a report or web page", "Or paste a whole list of links"),
        buttons(button("Add link", "add_url", "FILLED")),
        buttons(link("Upload files", upload_link, "OUTLINED", reload=True), button("Paste text", "paste")),
        header="Add a source",
    )
    listed = [[_entry(source, number)] for number, source in enumerate(reversed(sources))]
    count = paragraph(bold(counted(len(sources), "source") if sources else "No sources yet"))
    return card(
        *([take_over_section()] if has_original else []),
        adding,
        _levels(),
        section(count, buttons(button("Refresh", "sources", "BORDERLESS", at=at))),
        *page_of(listed, at, "Sources", "sources"),
        section(buttons(button("Delete all data…", "erase", "BORDERLESS"))),
        footer=(FOOTER[0], button("Home", "home")),
    )


def _levels() -> Json:
    return section(
        choice("level", "Read", LEVELS),
        field("elements", "Chosen elements", "A CSS selector, such as “h2, li” or “#services”"),
        paragraph(quiet("To read a page at another level, add its link again.")),
        header="How much of a web page",
        folded=True,
    )


def paste(notice: str = "") -> Json:
    return card(
        section(
            *([paragraph(coloured(notice, AMBER))] if notice else []),
            field("title", "Title", "What citations will call it"),
            field("text", "Text", multiline=True),
            buttons(button("Add text", "add_text", "FILLED"), button("Cancel", "sources", "BORDERLESS")),
            header="Paste a source",
        )
    )


def options(source: SourceEntry, replace_link: str) -> Json:
    choices = [button("Save alias" if source.alias else "Mark confidential", "set_alias", source=source.id)]
    if source.alias:
        choices.append(button("Not confidential", "set_alias", "BORDERLESS", source=source.id, lift="yes"))
    newer = [link("Upload new version", replace_link, "OUTLINED", reload=True)]
    if source.address:
        newer.insert(0, button("Fetch again", "read_again", source=source.id))
    return card(
        section(paragraph(bold(source.own_title), _state(source))),
        section(
            paragraph("A confidential source is cited only by its alias, and its quotes never reach a client’s copy."),
            field("alias", "Alias", value=source.alias or "Expert interview"),
            buttons(*choices),
            header="Confidential",
        ),
        section(paragraph("If it has changed, claims that cite it go stale."), buttons(*newer), header="Replace"),
        section(buttons(button("Delete for good…", "erase", "BORDERLESS", source=source.id))),
        footer=(button("Sources", "sources"), button("Home", "home")),
    )


def erasing(source_id: str, host: HostName) -> Json:
    what = (
        "This deletes the source, and every result, theme, preview and citation record of this file that quotes it."
        if source_id
        else "This deletes this file’s sources, results, dismissals and citation records, for all its editors."
    )
    copy_goes = not source_id and host in ("docx", "pptx")
    return card(
        section(
            paragraph(coloured(bold("Delete for good?"), RED), what, "It cannot be undone."),
            paragraph(
                "Text and quotes that are already in the file stay there. Make the client’s copy first, since Tieout "
                "will no longer know which they are.",
                bold("The workbench’s copy of the file goes too, so download it first.") if copy_goes else "",
            ),
            buttons(
                button("Delete for good", "erase", source=source_id, sure="yes"), button("Cancel", "sources", "FILLED")
            ),
        )
    )


def erased() -> Json:
    return card(
        section(paragraph(bold("Deleted"), "Tieout keeps nothing of this file now.")), footer=[button("Home", "home")]
    )


def still_reading(sources: Sequence[SourceEntry]) -> Json:
    reading = [source for source in sources if source.state == "reading"]
    choices = [button("Check when ready", "check", "FILLED")]
    if any(source.state == "ready" for source in sources):
        choices.append(button("Check without", "check", wait="no"))
    return card(
        section(
            paragraph(bold(f"Still reading {counted(len(reading), 'source')}"), "Each is read only once."),
            *(paragraph(_title(source), _state(source)) for source in reading[:5]),
            buttons(*choices),
        ),
        footer=FOOTER,
    )


def _entry(source: SourceEntry, number: int) -> Json:
    remove = button("Remove", "remove_source", "BORDERLESS", source=source.id, at=number)
    choices = [described(remove, f"Remove {source.title or source.name}")]
    if source.state == "ready":
        options = button("Options", "source_options", "BORDERLESS", source=source.id)
        choices.insert(0, described(options, f"Options for {source.title}"))
    if source.state == "unreadable" and (source.address or source.digest):
        choices.insert(0, button("Try again", "read_again", "BORDERLESS", source=source.id))
    also_called = quiet(shortened(source.name, 60)) if source.title not in ("", source.name) else ""
    return section(paragraph(_title(source), also_called, _state(source)), buttons(*choices))


def _title(source: SourceEntry) -> Html:
    return bold(shortened(source.title or source.name, 120))


def _state(source: SourceEntry) -> Html:
    if source.failure:
        return joined(coloured("✕ Unreadable", RED), source.failure.message, by="<br>")
    if source.state == "reading":
        return joined(coloured("Reading…", AMBER), quiet(doing(source.activity)), by="<br>")
    facts = (
        "confidential" if source.alias else "",
        _KINDS.get(source.kind, source.kind),
        counted(source.page_count, "slide" if source.kind == "pptx" else "page") if source.page_count else "",
        LEVELS[source.reach.level].lower() if source.kind == "html" and source.reach.level != "main" else "",
        imprint(source.publisher, source.published),
    )
    ready = joined(coloured("✓ Ready", GREEN), quiet(f"· {', '.join(filter(None, facts))}"))
    warnings = (unread(source.textless_pages), recognised(source.ocr_pages), *source.gaps[:3])
    return joined(ready, *(coloured(warning, AMBER) for warning in warnings), by="<br>")
