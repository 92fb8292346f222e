"""A file and its Tieout settings, as a request finds them."""

from typing import Literal

from toolbox.command.parts import Part
from toolbox.records import Record


class Listed(Record):
    """One of the file's sources."""

    id: str
    title: str
    address: str = ""
    alias: str | None = None


class Stretch(Record):
    """Some of a title, a paragraph or a cell, in code points."""

    block: str
    start: int
    end: int


class State(Record):
    """Parts, paragraphs and sources are numbered from 1, as people count them."""

    kind: Literal["slide", "section"]
    parts: tuple[Part, ...]
    sources: tuple[Listed, ...] = ()
    style: Literal["short", "full"] = "short"
    selection: tuple[Stretch, ...] = ()

    @property
    def numbers(self) -> range:
        """What stands before a document's first heading is number 0, so that section 1 is the first with a heading."""
        first = 0 if self.parts and self.parts[0].level is None else 1
        return range(first, first + len(self.parts))

    @property
    def last(self) -> int:
        return self.numbers.stop - 1

    def part(self, number: int) -> Part:
        return self.parts[self.numbers.index(number)]

    def family(self, number: int) -> range:
        """A section with its subsections. A slide is alone."""
        level = self.part(number).level
        later = range(number + 1, self.last + 1)
        ends = (each for each in later if level is None or (self.part(each).level or 0) <= level)
        return range(number, next(ends, self.last + 1))

    def named(self, number: int) -> str:
        """`slide 4 “Pricing”`"""
        part = self.part(number)
        if part.level is None:
            return "the text before the first heading"
        return f"{self.kind} {number} “{part.title}”" if part.title else f"{self.kind} {number}"

    def selected_parts(self) -> list[int]:
        blocks = {each.block for each in self.selection}
        return [number for number in self.numbers if blocks & texts_of(self.part(number)).keys()]


def texts_of(part: Part) -> dict[str, str]:
    """Its title, paragraphs and cells, by id."""
    title = {part.title_id: part.title} if part.title_id else {}
    return title | {each.id: each.text for each in part.paragraphs} | {each.id: each.text for each in part.cells}
