"""From a reader's blocks to the text, passages and tables of a source."""

import re
from dataclasses import dataclass, field

from toolbox.sources.blocks import Block, Grid, Heading, Paragraph
from toolbox.sources.source import Passage, Table
from toolbox.sources.tables import wording
from toolbox.text import sentence_spans, sentences

_PART = re.compile(r"(?:part\s+[IV]+|item\s+\d\d?[A-C]?)\b", re.I)
_NOTE = re.compile(r"note\s+(?:\d\d?|[A-Z])\b", re.I)
_STATEMENT = re.compile(
    r"^(?!.*\b(?:in|on|to|the)\b.*consolidated).*consolidated (?:statements? of|balance sheets?\W*(?:$|\())", re.I
)
_CONTINUED = re.compile(r"[\s(—–-]*\bcont(?:inued|'d|\.)\)?$", re.I)
_PART_RANK, _NOTE_RANK = 2000, 1000
_LONGEST_LEAD_IN = 500


@dataclass(slots=True)
class Assembly:
    text: list[str] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)


def assemble(blocks: list[Block]) -> Assembly:
    made = Assembly()
    sections = _Sections()
    last_grid = -1
    for number, block in enumerate(blocks):
        if isinstance(block, Heading):
            sections.enter(block, blocks[number + 1] if number + 1 < len(blocks) else None)
            made.text.append(block.text)
            made.passages.append(
                Passage(text=block.text, page=block.page, paragraph=number, headings=sections.names[:-1])
            )
        elif isinstance(block, Paragraph):
            made.text.append(f"{block.run_in} {block.text}".strip())
            made.passages += _passages(block, number, sections.names)
        else:
            made.text.append(block.text)
            between = blocks[max(last_grid + 1, number - 6) : number]
            made.tables.append(_table(block, between, sections.names, made.tables[-1] if made.tables else None))
            last_grid = number
    return made


class _Sections:
    """The headings in force."""

    def __init__(self) -> None:
        self._open: list[tuple[float, str]] = []
        self.names: tuple[str, ...] = ()

    def enter(self, heading: Heading, following: Block | None) -> None:
        name = _CONTINUED.sub("", heading.text).rstrip(": ")
        if name != heading.text.rstrip(": ") and name.lower() in map(str.lower, self.names):
            return
        rank = _rank(heading)
        if isinstance(following, Heading) and _rank(following) == rank:
            # Of two headings in one style with nothing between them, the first is the wider.
            rank += 0.5
        # A financial statement is never part of the section before it, but need not outrank the one after.
        ends = max(rank, _NOTE_RANK) if _STATEMENT.search(name) else rank
        kept = [entry for entry in self._open if entry[0] > ends]
        if _names_span(name):
            kept[1:] = [entry for entry in kept[1:] if not _names_span(entry[1])]
        self._open = [*kept, (rank, name)]
        self.names = tuple(name for _, name in self._open)


def _rank(heading: Heading) -> float:
    """The numbered parts of a filing end whatever came before, however modestly they are set."""
    if _PART.match(heading.text):
        return _PART_RANK
    return _NOTE_RANK if _NOTE.match(heading.text) else heading.rank


def _names_span(heading: str) -> bool:
    """Nothing is about both "the June quarter" and "the full year 2023", so the later heading replaces the other."""
    return wording.has_duration(heading) and wording.has_date(heading)


def _passages(paragraph: Paragraph, number: int, headings: tuple[str, ...]) -> list[Passage]:
    passages = []
    if paragraph.run_in:
        passages.append(Passage(text=paragraph.run_in, page=paragraph.page, paragraph=number, headings=headings))
        headings = (*headings, paragraph.run_in.rstrip(".:–— "))
    for start, end in sentence_spans(paragraph.text):
        page = next((page for at, page in reversed(paragraph.turns) if at <= start), paragraph.page)
        text = paragraph.text[start:end]
        if wording.BULLET.match(text) or text[:2] in ("- ", "* ", "– "):
            text = text[1:].lstrip()
        if any(map(str.isalnum, text)):
            passages.append(Passage(text=text, page=page, paragraph=number, headings=headings))
    return passages


def _table(grid: Grid, between: list[Block], headings: tuple[str, ...], last: Table | None) -> Table:
    lead_in = _lead_in(between)
    is_next_part = all(isinstance(block, Heading) and _CONTINUED.search(block.text) for block in between)
    if last and is_next_part:
        lead_in = last.lead_in
    elif last and _is_under_same_lead(between, headings, last):
        lead_in = " ".join(
            [*(text for text in sentences(last.lead_in) if wording.is_scale_note(text)), lead_in]
        ).strip()
    if between and isinstance(before := between[-1], Paragraph) and before.run_in:
        headings = (*headings, before.run_in.rstrip(".:–— "))
    return Table(rows=grid.rows, headings=headings, lead_in=lead_in, corner=grid.corner)


def _is_under_same_lead(between: list[Block], headings: tuple[str, ...], last: Table) -> bool:
    """One sentence often introduces several tables, with only a subtitle between them."""
    is_subtitle = len(between) == 1 and isinstance(between[0], Heading)
    return is_subtitle and headings[:-1] in (last.headings, last.headings[:-1])


def _lead_in(between: list[Block]) -> str:
    """Back from the table over its notes and titles, as far as the end of the first real paragraph."""
    parts: list[str] = []
    under_title = False
    for block in reversed(between):
        if isinstance(block, Heading):
            if wording.is_scale_note(block.text) or wording.names_period(block.text):
                parts.insert(0, block.text)
            under_title = True
            continue
        said = sentences(block.text)
        is_prose = block.text.count(" ") > 12 or wording.is_sentence(block.text)
        introduces = wording.introduces_table(block.text)
        if is_prose and (wording.FOOTNOTE_MARK.match(block.text) or (under_title and not introduces)):
            break
        if under_title and not is_prose and not introduces and not wording.is_scale_note(block.text):
            break
        while len(said) > 1 and sum(map(len, said)) > _LONGEST_LEAD_IN:
            said.pop(0)
        parts.insert(0, " ".join(said))
        if is_prose and not block.text.startswith("("):
            break
    return " ".join(parts)
