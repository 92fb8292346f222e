"""What a citation calls a source."""

import re
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

from toolbox.sources.addresses import is_web_address
from toolbox.sources.blocks import Block, Content, Heading
from toolbox.text.sentences import tidy

_FORM = re.compile(r"\bFORM\s+(10-[KQ]|8-K|20-F|40-F|6-K|S-1)(?:/A)?\b", re.I)
_REGISTRANT = re.compile(r"^([^(\n]+)\s*\(\s*exact name of registrant", re.I | re.M)
_AFTER_FILE_NUMBER = re.compile(r"commission file (?:number|no\.)\W*[\d-]+\s+(.+)", re.I)
_PERIOD = re.compile(r"(?:year|period)\s+ended:?\s+(?:commission file\s+)?(\w+\s+\d\d?\s?,\s*(\d{4}))", re.I)
_JUNK = re.compile(
    r"^(?:untitled|document\d*$|microsoft |powerpoint |slide \d|presentation\d*$|print$|home$)"
    r"|^(?:\(anonymous\)|united states$|table of contents|part [IV]+\b|item \d)"
    r"|\.\w{3,4}$|_|\d{6}|\d{4}-\d\d-\d\d|\bexhibit \d|\bex-\d|securities and exchange commission",
    re.I,
)
_OF_A_FILE = re.compile(r"\.(?:xls[xmb]?|ods|[ct]sv|pdf|docx?|pptx?|txt|md|html?)$", re.I)
_VERSION = re.compile(r"(?:[ -]+(?:v ?\d+(?:\.\d+)*[a-z]?|final|copy|\(\d+\)))+$", re.I)
_LONGEST = 150


def title_of(content: Content, name: str) -> str:
    opening = [block for block in content.blocks[:60] if getattr(block, "page", None) in (None, 1, 2)]
    stated = tidy(content.stated_title)
    headings = [block for block in opening[:8] if isinstance(block, Heading) and block.page in (None, 1)]
    printed = max(headings, key=lambda heading: heading.rank).text if headings else ""
    if content.page_count is None and headings and headings[0] is not opening[0]:
        printed = ""
    for title in (_filing_title(opening), stated, printed):
        if len(title) > 3 and not _JUNK.search(title):
            return title if len(title) <= _LONGEST else title[:_LONGEST].rsplit(" ", 1)[0] + "…"
    return file_title(name)


def _filing_title(opening: list[Block]) -> str:
    """The cover of an SEC filing names the form, the period and the company in set words."""
    cover = "\n".join(block.text for block in opening)
    form, period = _FORM.search(cover), _PERIOD.search(cover)
    company = _REGISTRANT.search(cover) or _AFTER_FILE_NUMBER.search(cover)
    if not form or not company or not 2 < len(company[1]) < 80 or re.search(r"commission|\d{3}", company[1], re.I):
        return ""
    kind = form[1].upper()
    when = "" if not period else tidy(period[1]) if kind == "10-Q" else period[2]
    return f"{company[1].strip()} Form {kind} {when}".strip()


def file_title(name: str) -> str:
    """The title of a source that has no other."""
    if is_web_address(name):
        address = urlsplit(name)
        return unquote(f"{address.hostname}{address.path}").rstrip("/")
    return PurePosixPath(name.replace("\\", "/")).name.strip() or "Untitled source"


def without_filing(name: str) -> str:
    """For a Source line, "sales_plan_v7_FINAL.xlsx" is "Sales plan". A draft is still called one."""
    if "/" in name or not _OF_A_FILE.search(name):
        return name
    words = tidy(_OF_A_FILE.sub("", name).replace("_", " "))
    words = _VERSION.sub("", words if " " in words else re.sub(r"(?<!\d)-|-(?!\d)", " ", words))
    return (words.capitalize() if words.islower() else words) or name
