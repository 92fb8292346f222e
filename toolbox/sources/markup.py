"""The headings, paragraphs and tables of an HTML tree, with nothing left out."""

import re
from dataclasses import dataclass, field

from lxml.etree import _Element as Element

from toolbox.sources.blocks import Block, Heading, Paragraph
from toolbox.sources.delimited import TITLE_RANK, exact_table
from toolbox.sources.plaintext import read_text
from toolbox.sources.tables import wording
from toolbox.sources.tables.lines import Line, cell_at
from toolbox.text import tidy

_BLOCKS = frozenset(
    """address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer form
    h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section summary table td th tr ul""".split()  # noqa: SIM905
)
_UNSEEN = frozenset({"head", "title", "script", "style", "template", "svg", "select", "button", "ix:header"})
_HIDDEN = re.compile(r"display\s*:\s*none", re.I)
_BOLD = re.compile(r"font(?:-weight)?\s*:\s*(?:bold|[6-9]00)", re.I)
_ITALIC = re.compile(r"font-style\s*:\s*italic", re.I)
_RAISED = re.compile(r"vertical-align\s*:\s*super|(?<![\w-])top\s*:\s*-\d", re.I)
_INDENT = re.compile(
    r"(?:padding-left|margin-left|text-indent|padding\s*:(?:\s*[\w.]+\s){3})\s*:?\s*(-?\d+(?:\.\d+)?)(\w*)"
)
_MARK = re.compile(r"[\d\s,()\[\]*†‡]{1,12}|[(\[]?[a-z][)\]]?|\[[\w\s]{1,20}\]")
_WIDEST_SPAN = 200
_STYLED_RANK = -20


def blocks_of(root: Element) -> list[Block]:
    flow = _Flow()
    flow.read(root)
    flow.end_paragraph()
    return flow.blocks


@dataclass(slots=True)
class _Flow:
    """Gathers inline text until a block ends."""

    in_cell: bool = False
    blocks: list[Block] = field(default_factory=list)
    _runs: list[tuple[str, bool, bool]] = field(default_factory=list)

    def read(self, element: Element, bold: bool = False, italic: bool = False) -> None:
        tag, style = element.tag, element.get("style", "")
        if not isinstance(tag, str) or tag in _UNSEEN or element.get("hidden") is not None or _HIDDEN.search(style):
            return
        if (tag == "sup" or _RAISED.search(style)) and is_footnote_mark(element):
            self._read_mark(element)
            return
        if tag in _BLOCKS or tag == "br":
            self.end_paragraph()
        if tag == "pre" and not self.in_cell:
            self.blocks += read_text(text_of(element))
            return
        if tag == "table" and not self.in_cell and holds_data(element):
            self.blocks += _table(element)
            return
        bold = bold or tag in ("b", "strong") or bool(_BOLD.search(style))
        italic = italic or tag in ("i", "em") or bool(_ITALIC.search(style))
        self._runs.append((element.text or "", bold, italic))
        for child in element:
            self.read(child, bold, italic)
            self._runs.append((child.tail or "", bold, italic))
        if tag in _BLOCKS:
            self.end_paragraph(int(tag[1]) if re.fullmatch(r"h\d", tag) else 0)

    def _read_mark(self, element: Element) -> None:
        """A footnote's mark is dropped, unless it opens the note itself."""
        text = tidy(text_of(element))
        if not self.in_cell and not any(run[0].strip() for run in self._runs):
            self._runs.append((f"({text}) " if text.isalnum() else f"{text} ", False, False))

    def end_paragraph(self, level: int = 0) -> None:
        runs, self._runs = self._runs, []
        text = tidy("".join([run[0] for run in runs])) if runs else ""
        if not text:
            return
        worded = [run for run in runs if any(map(str.isalnum, run[0]))]
        bold, italic = all(run[1] for run in worded), all(run[2] for run in worded)
        if level or (self.in_cell and bold):
            self.blocks.append(Heading(text, -level))
        elif not self.in_cell and _is_heading(text, bold or italic):
            self.blocks.append(
                Heading(text, _STYLED_RANK + 4 * bold + 3 * text.isupper() + (-1 if bold else 1) * italic)
            )
        else:
            self.blocks.append(Paragraph(text))


def _is_heading(text: str, is_styled: bool) -> bool:
    if len(text) > 140 or not text[0].isalnum() or not re.search(r"[^\W\d]{3}", text) or wording.is_sentence(text):
        return False
    if is_styled or text.isupper() or re.match(r"(?:Item|Note) \d+[A-C]?\b[.:\s–—-]+[A-Z]", text):
        return True
    words = re.findall(r"[^\W\d]{4,}", text)
    is_title_case = all(word[0].isupper() or word in ("from", "with") for word in words)
    return is_title_case and text.count(" ") < 9 and text[-1] not in ".,;:" and not wording.has_amount(text)


def is_footnote_mark(raised: Element) -> bool:
    """As against the "th" of a date or the exponent of a unit."""
    text = tidy(text_of(raised))
    previous, parent = raised.getprevious(), raised.getparent()
    before = previous.tail if previous is not None else parent.text if parent is not None else ""
    is_exponent = text in ("2", "3") and re.search(r"\b(?:k?m|ft)$", before or "")
    return _MARK.fullmatch(text) is not None and not is_exponent


def text_of(element: Element) -> str:
    return "".join(map(str, element.itertext()))


def _rows(table: Element) -> list[Element]:
    groups = [[child] if child.tag == "tr" else child.findall("tr") for child in table]
    return [row for group in groups for row in group]


def holds_data(table: Element) -> bool:
    """As against laying out a page."""
    return table.find(".//table") is None and any(len(row) > 1 for row in _rows(table))


def _table(table: Element) -> list[Block]:
    lines = []
    held: dict[int, int] = {}  # For a column under a cell that spans rows: the first row that is free again.
    carried: dict[int, str] = {}
    for number, row in enumerate(_rows(table)):
        cells = [cell for cell in row if cell.tag in ("td", "th") and not _HIDDEN.search(cell.get("style", ""))]
        parent = row.getparent()
        is_header = all(cell.tag == "th" for cell in cells) or (parent is not None and parent.tag == "thead")
        line = Line([], exact=True, header=is_header)
        if held.get(0, 0) > number and carried.get(0):
            line.pieces.append(cell_at(carried[0], 0))
        column = 0
        for cell in cells:
            while held.get(column, 0) > number:
                column += 1
            span, depth = _span(cell, "colspan"), _span(cell, "rowspan")
            text, bold = _cell_text(cell)
            if text:
                indent = 0 if line.pieces else _indent(cell)
                line.pieces.append(cell_at(text, column, span, indent=indent, bold=bold))
            if depth > 1:
                held.update(dict.fromkeys(range(column, column + span), number + depth))
                carried[column] = "" if is_header or not number else text
            column += span
        if line.pieces:
            lines.append(line)
    caption = table.find("caption")
    title = [Heading(text, TITLE_RANK)] if caption is not None and (text := _cell_text(caption)[0]) else []
    if all(
        len(line.pieces) == 1 or (wording.LIST_MARK.fullmatch(line.pieces[0].text) and len(line.pieces) == 2)
        for line in lines
    ):
        return [*title, *(block for row in _rows(table) for block in _laid_out(row))]
    return [*title, *exact_table(lines)]


def _laid_out(row: Element) -> list[Block]:
    """A row that only sets a bullet or a note's mark beside its text."""
    blocks = blocks_of(row)
    if len(blocks) > 1 and wording.LIST_MARK.fullmatch(blocks[0].text):
        return [Paragraph(f"{blocks[0].text} {blocks[1].text}"), *blocks[2:]]
    return blocks


def _cell_text(cell: Element) -> tuple[str, bool]:
    if not len(cell) and not cell.get("style"):
        return tidy(cell.text or ""), False
    if not text_of(cell).strip():
        return "", False
    flow = _Flow(in_cell=True)
    flow.read(cell)
    text = re.sub(r"(?<=\w)-\n(?=[a-z])", "-", "\n".join(block.text for block in flow.blocks))
    return tidy(text), all(isinstance(block, Heading) for block in flow.blocks)


def _span(cell: Element, attribute: str) -> int:
    value = cell.get(attribute, "").strip()
    return min(max(int(value), 1), _WIDEST_SPAN) if value.isdecimal() and len(value) < 9 else 1


def _indent(cell: Element) -> float:
    styles = " ".join(element.get("style", "") for element in cell.iter("td", "th", "p", "div", "span"))
    points = sum(float(amount) * {"em": 10, "in": 72}.get(unit, 1) for amount, unit in _INDENT.findall(styles))
    spaces = re.match(r"[\xa0\u2002\u2003]*", text_of(cell).lstrip(" \n\t"))
    return max(0.0, points + 2 * len(spaces[0] if spaces else ""))
