"""Add, list and remove a document's sources."""

from addon import confidences
from addon.actions.action import Click, Clicks
from addon.cards import sources as cards
from addon.cards.widgets import shortened
from addon.findings import short_digest
from addon.protocol import Reply
from toolbox import limits
from toolbox.sources.addresses import is_web_address, links_in
from toolbox.sources.source import Reach


def list_sources(click: Click, notice: str = "", notification: str | None = None) -> Reply:
    workspace, at = click.workspace, click.number("at")
    sources = workspace.sources()
    reading = any(source.state == "reading" for source in sources)
    return Reply(
        card=cards.source_list(
            sources, workspace.link("upload", short_digest(click.user)), workspace.has_original(), at, notice
        ),
        notification=notification,
        refresh={"action": "sources", "at": str(at)} if reading else None,
    )


def add_url(click: Click) -> Reply:
    urls = links_in(click.typed("url"))
    if not urls:
        return list_sources(click, notice="Paste a link into the box first.")
    if wrong := next((url for url in urls if not is_web_address(url)), None):
        notice = f"“{shortened(wrong, 60)}” is not a web link, so nothing was added. For a file, use Upload files."
        return list_sources(click, notice=notice)
    if len(urls) > limits.LINKS_AT_ONCE.most:
        return list_sources(click, notice=limits.LINKS_AT_ONCE.refusal("The box", len(urls)).message)
    level, elements = click.typed("level"), click.typed("elements")
    if level == "elements" and not elements:
        return list_sources(click, notice="Nothing was added. Say which elements to read, such as “h2, li”.")
    reach = Reach.model_validate(
        {"level": "elements" if elements else level if level in cards.LEVELS else "main", "elements": elements}
    )
    click.workspace.add_urls(urls, reach)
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


def source_options(click: Click) -> Reply:
    source = next((each for each in click.workspace.sources() if each.id == click.parameter("source")), None)
    if source is None:
        return list_sources(click, notice="That source has been removed.")
    confidences.remember(click.workspace)
    return Reply(card=cards.options(source, click.workspace.link("upload", short_digest(click.user), source.id)))


def set_alias(click: Click) -> Reply:
    alias = None if click.parameter("lift") else shortened(click.typed("alias"), 80) or "Confidential source"
    confidences.set_alias(click.workspace, click.parameter("source"), alias)
    return list_sources(click, notification="Saved. To change earlier citations, rebuild them under Citations.")


def remove_source(click: Click) -> Reply:
    confidences.remember(click.workspace)
    click.workspace.remove_source(click.parameter("source"))
    return list_sources(click, notification="Source removed. Citations already in the file stay.")


def erase(click: Click) -> Reply:
    """One source if one is named, and otherwise all of the document's data. It always asks first."""
    source_id = click.parameter("source")
    if click.parameter("sure") != "yes":
        return Reply(card=cards.erasing(source_id, click.callback.host))
    if source_id:
        click.workspace.erase_source(source_id)
        return list_sources(click, notification="The source is deleted for good.")
    click.workspace.erase()
    return Reply(card=cards.erased())


def take_over(click: Click) -> Reply:
    click.workspace.take_over()
    return list_sources(click, notification="Sources and citations taken over.")


def _once_read(click: Click) -> Reply:
    click.workspace.wait_for_sources()
    return list_sources(click)


CLICKS: Clicks = {
    "sources": list_sources,
    "add_url": add_url,
    "paste": paste,
    "add_text": add_text,
    "read_again": read_again,
    "source_options": source_options,
    "set_alias": set_alias,
    "remove_source": remove_source,
    "erase": erase,
    "take_over": take_over,
}
