"""The evidence view: the source's own page, or its text or table, with the quote marked."""

from base64 import b64encode

from flask import render_template

from server.pages.excerpts import excerpt
from server.service import Exhibit, current
from toolbox.sources.highlighting import render_page
from toolbox.sources.source import UnreadableError


def show_evidence(token: str) -> str:
    exhibit = current().open_evidence(token)
    source, evidence = exhibit.source, exhibit.evidence
    return render_template(
        "evidence.html",
        source=source,
        evidence=evidence,
        excerpt=excerpt(source, evidence),
        picture=_picture(exhibit),
        original=source.url if source.url and source.url.lower().startswith(("http://", "https://")) else None,
    )


def _picture(exhibit: Exhibit) -> str | None:
    """None when there is no page to draw or it cannot be drawn; the view then shows the text, and says why."""
    evidence = exhibit.evidence
    if exhibit.source.kind != "pdf" or evidence.page is None:
        return None
    try:
        return b64encode(render_page(exhibit.data, evidence.page, evidence.quote, evidence.cell)).decode()
    except UnreadableError:
        return None
