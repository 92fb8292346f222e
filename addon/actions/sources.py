"""Add, list and remove a document's sources."""

import re
from urllib.parse import urlsplit

from addon.actions.action import Click
from addon.cards import sources as cards
from addon.cards.widgets import shortened
from addon.protocol import Reply

_MOST_LINKS = 100
_BARE_ADDRESS = re.compile(r"[\w-]+(?:\.[\w-]+)*\.[^\W\d]{2,}(?::\d+)?(?:[/?].*)?")


def list_sources(click: Click, notice: str = "", notification: str | None = None) -> Reply:
    workspace, at = click.workspace, click.number("at")
    sources = workspace.sources()
    reading = any(source.state == "reading" for source in sources)
    return Reply(
        card=cards.source_list(sources, workspace.upload_link(), workspace.has_original(), at, notice),
        notification=notification,
        refresh={"action": "sources", "at": str(at)} if reading else None,
    )


def add_url(click: Click) -> Reply:
    typed = [word.strip("<>\"'“”").rstrip(",;") for word in click.typed("url").split()]
    urls = [f"https://{word}" if _BARE_ADDRESS.fullmatch(word) else word for word in typed if word]
    if not urls:
        return list_sources(click, notice="Paste a link into the box first.")
    if wrong := next((url for url in urls if not _is_web_address(url)), None):
        notice = f"“{shortened(wrong, 60)}” is not a web link, so nothing was added. For a file, use Upload files."
        return list_sources(click, notice=notice)
    if len(urls) > _MOST_LINKS:
        return list_sources(click, notice=f"Nothing was added. Add at most {_MOST_LINKS} links at a time.")
    for url in urls:
        click.workspace.add_url(url)
    return _once_read(click)


def paste(click: Click) -> Reply:
    return Reply(card=cards.paste())


def add_text(click: Click) -> Reply:
    text = click.typed("text")
    if not text:
        return Reply(card=cards.paste("Paste the source’s text into the box first."))
    click.workspace.add_text(shortened(click.typed("title"), 200) or shortened(text.splitlines()[0], 60), text)
    return _once_read(click)


def read_again(click: Click) -> Reply:
    click.workspace.read_again(click.parameter("source"))
    return _once_read(click)


def remove_source(click: Click) -> Reply:
    click.workspace.remove_source(click.parameter("source"))
    return list_sources(click, notification="Source removed. Citations already in the file stay.")


def take_over(click: Click) -> Reply:
    click.workspace.take_over()
    return list_sources(click, notification="Sources and citations taken over.")


def _once_read(click: Click) -> Reply:
    click.workspace.wait_for_sources()
    return list_sources(click)


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and bool(parts.hostname)
