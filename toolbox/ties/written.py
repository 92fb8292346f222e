"""What Tieout wrote from the sources, and where it still stands in a file that people have since edited.

A line is known by its words and labels less its amounts, so a slip in a figure is still compared with the source,
while any other edit leaves the line to the checker. The slide's title and its place in the file count for nothing.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from toolbox.audit.findings import Place, digest
from toolbox.audit.sections import Section, sections_of
from toolbox.audit.statements import Statement, statements_in
from toolbox.checking.blocks import Outline
from toolbox.records import Record
from toolbox.text.sentences import tidy
from toolbox.ties.cues import JUDGING
from toolbox.ties.figures import figures_of, unnumbered
from toolbox.ties.hand import Tie

Spot = tuple[str, int]


class WrittenLine(Record):
    """One statement. Its ties are `bare`, and count only once they have been worked out again from the source.

    One with no ties is part of Tieout's note on how the exhibit was made, which claims nothing of a source.
    """

    key: str
    text: str
    amounts: tuple[Tie | str, ...]
    """For each amount its tie, or its text if it only counts or names things, as in "of six peers" and "18-34"."""
    grounds: tuple[Tie, ...] = ()
    """What it rests on, if none of its amounts is tied."""
    doubt: str = ""
    """Words that were chosen for figures which have since changed. Its ties then answer only for its amounts."""

    @property
    def ties(self) -> tuple[Tie, ...]:
        return (*(each for each in self.amounts if isinstance(each, Tie)), *self.grounds)


class Written(Record):
    """A slide, or a section of a document."""

    heading: str
    subtitle: str
    """It says what the figures are, so they are tied only while it stands."""
    lines: tuple[WrittenLine, ...]
    slide: int | None = None
    """Where it stood when this was recorded."""

    @property
    def sources(self) -> set[str]:
        return {source for line in self.lines for tie in line.ties for source in tie.sources}


@dataclass(frozen=True, eq=False)
class Standing:
    """The lines of one `Written` that a section still has."""

    written: Written
    section: Section
    lines: dict[Spot, WrittenLine]

    @property
    def is_retitled(self) -> bool:
        return self.section.heading != self.written.heading


def spot_of(place: Place) -> Spot:
    return place.block.id, place.start


def key_of(statement: Statement) -> str:
    around = statement.context
    measures = (each.written.measure or "" for each in figures_of([statement]))
    words = map(unnumbered, (tidy(statement.block.text), statement.sentence))
    return digest(*words, around.caption, around.row, around.column, *measures)


def judging(statement: Statement, line: WrittenLine) -> str:
    """What it says beyond its amounts, such as "fastest". With no amount, that is all of it."""
    if not line.ties:
        return ""
    if line.doubt or line.grounds:
        return line.doubt or statement.text.rstrip(".:")
    found = None if statement.is_a_figure else JUDGING.search(statement.text)
    return found[0] if found else ""


def has_subtitle(section: Section, subtitle: str) -> bool:
    return not subtitle or any(tidy(block.text) == subtitle for block in section.blocks)


def standing_in(outline: Outline, written: Sequence[Written], versions: Collection[str]) -> list[Standing]:
    """Only of what quotes one of these versions. Where several claim a statement, the closest has it."""
    current = [each for each in dict.fromkeys(reversed(written)) if not each.sources.isdisjoint(versions)]
    return [each for section in sections_of(outline) if current for each in _in_section(section, current, versions)]


def _in_section(section: Section, written: Sequence[Written], versions: Collection[str]) -> Iterator[Standing]:
    keyed = defaultdict(list)
    for statement in statements_in(section, ""):
        keyed[key_of(statement)].append(statement)
    ranked = []
    for each in (each for each in written if has_subtitle(section, each.subtitle)):
        pairs = list(_paired(each, keyed))
        same = sum(statement.text == line.text for statement, line in pairs)
        # With another title and mostly other figures, it is a copy that has been put to another use.
        if pairs and (each.heading == section.heading or 2 * same > len(pairs)):
            ranked.append(((each.sources <= set(versions), same, each.heading == section.heading), each, pairs))
    taken: set[Spot] = set()
    for (is_whole, *_), each, pairs in sorted(ranked, key=lambda found: found[0], reverse=True):
        # A rank among peers rests on all their sources.
        lines = {
            spot_of(statement): line if is_whole else line.model_copy(update={"doubt": judging(statement, line)})
            for statement, line in pairs
            if spot_of(statement) not in taken
        }
        taken |= lines.keys()
        if lines:
            yield Standing(each, section, lines)


def _paired(written: Written, keyed: dict[str, list[Statement]]) -> Iterator[tuple[Statement, WrittenLine]]:
    """Lines with the same words are told apart by their order, so none is known once one has come or gone."""
    alike = defaultdict(list)
    for line in written.lines:
        alike[line.key].append(line)
    for key, lines in alike.items():
        if len(lines) == len(keyed.get(key, ())):
            yield from (pair for pair in zip(keyed[key], lines, strict=True) if _counts_the_same(*pair))


def _counts_the_same(statement: Statement, line: WrittenLine) -> bool:
    figures = figures_of([statement])
    pairs = zip(figures, line.amounts, strict=False)
    return len(figures) == len(line.amounts) and all(isinstance(was, Tie) or was == f.place.text for f, was in pairs)
