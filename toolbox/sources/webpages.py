"""HTML: the main text of a web page, or the whole of a filing or report."""

import re
from copy import deepcopy

import lxml.html
from lxml.etree import ParserError, strip_elements
from lxml.etree import _Element as Element

from toolbox.sources.blocks import Block, Content, Grid, Heading, Paragraph
from toolbox.sources.markup import blocks_of, is_footnote_mark, text_of
from toolbox.sources.source import Reach, UnreadableError
from toolbox.sources.tables import wording
from toolbox.text import tidy

_WALL = re.compile(
    r"\b(?:sign|log)[ -]?(?:in|on)\b|subscribe to (?:read|continue)|subscribers only|subscription required", re.I
)
_ROBOT_CHECK = re.compile(
    r"just a moment|are you a (?:robot|human)|verify(?:ing)? (?:that )?you are (?:a )?human"
    r"|access denied|attention required",
    re.I,
)
_NEEDS_SCRIPTS = re.compile(r"enable javascript|javascript is (?:required|disabled)|requires javascript", re.I)
_SHORTEST_ARTICLE = 600


def read_html(text: str, name: str, *, reach: Reach = Reach()) -> Content:
    try:
        parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
        # Browsers show what follows a stray closing tag, and libxml2 would drop it.
        root = lxml.html.document_fromstring(re.sub(r"(?i)</(?:html|body)\s*>", "", text).encode(), parser)
    except ParserError:
        return Content([])
    title = _title(root)
    blocks = blocks_of(root)
    if _is_web_page(root):
        blocks = _without_menus(root) if _is_report(blocks) else _main_text(root, blocks) or blocks
    _refuse_walls(root, title, blocks, name)
    return Content(blocks, title)


def _title(root: Element) -> str:
    shared = root.find(".//meta[@property='og:title']")
    return tidy((shared.get("content") if shared is not None else "") or root.findtext(".//title") or "")


def _is_web_page(root: Element) -> bool:
    """A page of a site has menus and links to its other pages. A document has next to none for its length."""
    if next(root.iter("nav", "aside", "footer"), None) is not None:
        return True
    links = sum(not link.get("href", "#").startswith("#") for link in root.iter("a"))
    return links >= 3 and links > len(text_of(root)) / 1500


def _is_report(blocks: list[Block]) -> bool:
    """Results published as a page of a site. Main-text extraction would keep only some of the statements."""
    cells = [[cell for row in block.rows for cell in row.cells] for block in blocks if isinstance(block, Grid)]
    dated = [
        sum(wording.is_figure(c.text) and wording.has_date(" ".join(c.headings)) for c in table) for table in cells
    ]
    return sum(count >= 4 for count in dated) >= 3


def _without_menus(root: Element) -> list[Block]:
    page = deepcopy(root)
    strip_elements(page, "nav", "aside", "footer", with_tail=False)
    return blocks_of(page)


def _main_text(root: Element, whole: list[Block]) -> list[Block]:
    """Trafilatura chooses the text. Its tables lose their spans, so they are taken from the whole page instead."""
    import trafilatura  # Slow to import, and most sources never need it.

    page = deepcopy(root)
    for raised in list(page.iter("sup")):
        if is_footnote_mark(raised):
            raised.text, raised[:] = "", []
    found = trafilatura.bare_extraction(page, include_comments=False, include_tables=True)
    if not isinstance(found, trafilatura.settings.Document):
        return []
    grids = [(set(re.findall(r"\w+", block.text)), block) for block in whole if isinstance(block, Grid)]
    blocks: list[Block] = []
    for element in found.body:
        words = set(re.findall(r"\w+", " ".join(map(str, element.itertext())))) if element.tag == "table" else set()
        matching = [pair for pair in grids if words and len(pair[0] & words) >= 0.8 * len(pair[0])]
        if matching:
            blocks += [grid for _, grid in matching]
            grids = [pair for pair in grids if pair not in matching]
        else:
            blocks += _extracted_blocks(element)
    return blocks


def _extracted_blocks(element: Element) -> list[Block]:
    if element.tag == "head":
        level = element.get("rend", "h2")[-1]
        text = tidy(text_of(element))
        return [Heading(text, -int(level) if level.isdigit() else -2)] if text else []
    for part in element.iter("p", "item", "lb", "row", "head", "quote", "cell"):
        gap = " " if part.tag == "cell" else "\u2029"
        part.text, part.tail = gap + (part.text or ""), gap + (part.tail or "")
    return [
        Paragraph(text) for line in (text_of(element) + (element.tail or "")).split("\u2029") if (text := tidy(line))
    ]


def _refuse_walls(root: Element, title: str, blocks: list[Block], name: str) -> None:
    """A page that stands in front of the content would otherwise turn every claim into "not found"."""
    text = " ".join(block.text for block in blocks)
    if len(text) > _SHORTEST_ARTICLE:
        return
    remedy = "Open it in your browser, save it as a PDF and upload that."
    has_password = root.find(".//input[@type='password']") is not None
    has_form = root.find(".//form") is not None
    says_so = _WALL.search(title) or re.search(r"(?:in|subscribe) to (?:read|continue|view)", text, re.I)
    if says_so or (has_password and len(text) < 300) or (has_form and len(text) < 120 and _WALL.search(text)):
        raise UnreadableError("source_sign_in", f"{name} asks for a sign-in or a subscription. {remedy}")
    if _ROBOT_CHECK.match(title) or _ROBOT_CHECK.match(text):
        raise UnreadableError("source_forbidden", f"{name} turns away automatic readers. {remedy}")
    if (len(text) < 200 and _NEEDS_SCRIPTS.search(text)) or (not text and root.find(".//script") is not None):
        raise UnreadableError("source_textless", f"{name} shows its text only by running scripts. {remedy}")
