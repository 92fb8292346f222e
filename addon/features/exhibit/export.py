"""An exhibit as a slide, or as a section of a document."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from addon.core.citing.references import references_of
from addon.core.editing.insertions import Chart, CitedLine, Datum, NewSection, NewTable, TableCell, Tile, Tiles
from addon.core.entries import SourceEntry
from addon.features.exhibit.naming import renamed
from toolbox.evidence.quotes import Evidence
from toolbox.generators.exhibits.exhibit import Exhibit, Form, Said, Shown

_KINDS: dict[Form, Literal["bar", "ranked", "stacked", "shares", "line", "bridge"]] = {
    "columns": "bar",
    "bars": "ranked",
    "stacked": "stacked",
    "shares": "shares",
    "lines": "line",
    "bridge": "bridge",
}
_ANALYSIS = "team analysis"
_BAND = 0.5
_IN_BOLD = "The best in a row is in bold."


def section_of(exhibit: Exhibit, sources: Sequence[SourceEntry], title: Said | None = None) -> NewSection:
    """Raises if a source that it quotes is not among `sources`."""
    exhibit = renamed(exhibit.model_copy(update={"titles": (title or exhibit.titles[0],)}), sources)
    (title,) = exhibit.titles
    takeaways = exhibit.takeaways_under(title)
    is_worked_out = any(tie.working for said in (title, *takeaways, *_figures(exhibit)) for tie in said.ties)
    has_a_best = bool(_subject_of(exhibit)) and any(each.is_marked for each in exhibit.figures)
    return NewSection(
        title=title.text,
        title_ties=title.ties,
        subtitle=", ".join(filter(None, (exhibit.measure, exhibit.unit, exhibit.period))).replace("?,", "?"),
        body=_Body(exhibit, sources).drawn(),
        takeaways=tuple(line_of(each, sources) for each in takeaways),
        note=f"{exhibit.note} {_IN_BOLD * has_a_best}".strip(),
        credit=_ANALYSIS if is_worked_out else "",
    )


def line_of(said: Said, sources: Sequence[SourceEntry]) -> CitedLine:
    references = references_of(evidence_of(said), sources)
    return CitedLine(text=said.text, lead=said.lead, ties=said.ties, references=references)


def evidence_of(said: Said) -> tuple[Evidence, ...]:
    return said.evidence or tuple(anchor.evidence for tie in said.ties for anchor in tie.anchors)


def _subject_of(exhibit: Exhibit) -> str:
    """In a table of peers, the column that the title is about. It has the shading, and a row's best is only bold."""
    columns = (each.series for each in exhibit.figures if exhibit.form == "table" and each.series)
    return next((each for each in columns if exhibit.titles[0].text.startswith(f"{each.partition(' (')[0]} had ")), "")


def _figures(exhibit: Exhibit) -> Iterator[Said]:
    for shown in filter(None, (*exhibit.figures, exhibit.average)):
        yield from filter(None, (shown.said, shown.change))
    if exhibit.growth:
        yield exhibit.growth


@dataclass(frozen=True)
class _Body:
    exhibit: Exhibit
    sources: Sequence[SourceEntry]

    def drawn(self) -> NewTable | Chart | Tiles:
        exhibit = self.exhibit
        if exhibit.form == "table":
            return self._table()
        if exhibit.form == "tiles":
            return Tiles(tiles=tuple(map(self._tile, exhibit.figures)))
        return Chart(
            kind=_KINDS[exhibit.form],
            data=tuple(map(self._datum, exhibit.figures)),
            growth=exhibit.growth and line_of(exhibit.growth, self.sources),
            average=exhibit.average and self._datum(exhibit.average),
            **exhibit.model_dump(include={"measure", "unit", "period", "across", "is_a_cost"}),
        )

    def _datum(self, shown: Shown) -> Datum:
        same = shown.model_dump(include={"label", "series", "value", "is_total", "is_marked"})
        return Datum(figure=line_of(shown.said, self.sources), **same)

    def _tile(self, shown: Shown) -> Tile:
        change = shown.change and line_of(shown.change, self.sources)
        return Tile(figure=line_of(shown.said, self.sources), label=shown.label, change=change)

    def _table(self) -> NewTable:
        figures = self.exhibit.figures
        cells = {(each.label, each.series): each for each in figures}
        columns = list(dict.fromkeys(each.series for each in figures))
        own = _subject_of(self.exhibit)
        shades = {column: _BAND * (column == own) if own else None for column in columns}
        rows = (
            (TableCell(lines=(CitedLine(text=row),)), *(self._cell(cells.get((row, c)), shades[c]) for c in columns))
            for row in dict.fromkeys(each.label for each in figures)
        )
        header = (self.exhibit.across, *(column or self.exhibit.measure for column in columns))
        return NewTable(header=header, rows=tuple(rows))

    def _cell(self, shown: Shown | None, shade: float | None) -> TableCell:
        if shown is None:
            return TableCell(lines=(CitedLine(text="n/a", muted=True),), shade=shade)
        line = line_of(shown.said, self.sources).model_copy(update={"lead": len(shown.said.text) * shown.is_total})
        return TableCell(lines=(line,), shade=shade, is_marked=shown.is_marked)
