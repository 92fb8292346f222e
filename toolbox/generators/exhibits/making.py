"""Makes exhibits from a request, from a source's table, or from a grid's answers."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from toolbox.checking.checker import Checker
from toolbox.checking.results import Context, Verdict
from toolbox.errors import TieoutError
from toolbox.evidence.index import Index
from toolbox.generators.exhibits import comparing, naming
from toolbox.generators.exhibits.answers import Answered, reckoned
from toolbox.generators.exhibits.asking import Brief
from toolbox.generators.exhibits.comparing import missing
from toolbox.generators.exhibits.data import Data
from toolbox.generators.exhibits.exhibit import Exhibit, Exhibits
from toolbox.generators.exhibits.finding.searching import brief_for, in_table, search
from toolbox.generators.exhibits.reckoning import Reckoned
from toolbox.generators.exhibits.showing import writing
from toolbox.generators.exhibits.showing.findings import findings_in
from toolbox.generators.exhibits.showing.forms import views_of
from toolbox.generators.exhibits.showing.vetting import Vet
from toolbox.generators.exhibits.showing.voice import Finding
from toolbox.models.llm import LLM, LLMError
from toolbox.models.protocols import Models
from toolbox.sources.source import Source

__all__ = ["Answered", "ExhibitMaker", "tables_in"]

_OURS = re.compile(r"\((?:client|us)\)|^(?:base|central)(?: case)?$", re.IGNORECASE)
_NO_CONTEXT = Context()
_SENTENCES, _BACKING = 5, 3


class ExhibitMaker:
    def __init__(self, checker: Checker, models: Models, llm: LLM | None = None) -> None:
        self._checker, self._models, self._llm = checker, models, llm

    def for_request(
        self, text: str, sources: Sequence[Source], context: Context = _NO_CONTEXT, *, nearest: int = 0
    ) -> Exhibits:
        """Raises `TieoutError` with what is missing if the sources lack the data, unless the `nearest` will do."""
        if not text.strip():
            raise TieoutError("bad_request", "Say what the exhibit should show, such as “Revenue by segment”.")
        if not sources:
            raise missing("There is no source to take the figures from. Add one.")
        indexes = [self._checker.index(source) for source in {each.id: each for each in sources}.values()]
        brief = replace(brief_for(text, indexes), nearest=nearest)
        found = search(brief, indexes, context, self._models.embedder)
        lost = naming.listed([f"“{word}”" for word in dict.fromkeys(found.lost)]) if found.lost else ""
        remarks = [f"The source has no label for {lost}. Make sure that these are the figures you mean."] * bool(lost)
        if brief.dimension and found.data.lines[1:] and not (found.lost or found.data.across):
            remarks = [f"The source does not say that these are by {brief.dimension}. Make sure that they are."]
        if found.score < 0 or nearest > 1:
            remarks = ["These are the nearest figures that the sources have, and may not be the ones you asked for."]
            brief = replace(brief, is_a_claim=False)
        return self._exhibits(found.data, brief, [*remarks, *_as_said(found.data)])

    def for_table(self, source: Source, number: int) -> Exhibits:
        if not 0 <= number < len(source.tables):
            raise TieoutError("unknown_table", f"{source.title} has no such table. Choose another.")
        return self._exhibits(in_table(self._checker.index(source), number, self._models.embedder), Brief(""), [])

    def for_answers(self, answers: Sequence[Answered], sources: Sequence[Source], focus: str = "") -> Exhibits:
        """A question that is answered for several years counts for its last. `focus` is the client's name."""
        quoted = {each.source_id for answer in answers for each in answer.item.evidence}
        indexes = {source.id: self._checker.index(source) for source in sources if source.id in quoted}
        cells: dict[str, dict[str, tuple[Reckoned, str]]] = defaultdict(dict)
        remarks = []
        for name, question, item in answers:
            if figure := reckoned(item, indexes):
                cells[naming.measure_asked(question)][name] = figure, item.period or ""
            else:
                remarks.append(f"{name} is left out of “{question}”, since “{item.text}” is not one exact figure.")
        if not any(len(row) > 1 for row in cells.values()):
            raise missing("There are not two figures to compare.")
        data = comparing.of_peers(cells, focus)
        return self._exhibits(replace(data, notes=(*data.notes, *remarks)), Brief(""), remarks)

    def _exhibits(self, data: Data, brief: Brief, remarks: list[str]) -> Exhibits:
        names = (*(line.name for line in data.lines), *data.columns)
        data = replace(data, focus=data.focus or next(filter(_OURS.search, names), ""))
        exhibits, first = list[Exhibit](), list[Finding]()
        for view in views_of(data, brief):
            ground = view.ground or view.data
            vet = Vet(ground, self._models)
            findings = _first(filter(vet.passes, writing.ordered(findings_in(ground), view)), _SENTENCES)
            if not findings:
                continue
            if self._llm and not exhibits:
                try:
                    findings = vet.reworded(findings, self._llm)
                except LLMError as error:
                    remarks.append(f"{error.message} The titles are in Tieout’s own words.")
            exhibits.append(writing.exhibit_of(view, findings))
            first = first or findings
        if not exhibits:
            raise missing(f"The figures for {data.noun} show nothing that a title could say.")
        verdict = Vet(data, self._models).verdict(brief.text) if brief.is_a_claim else None
        backing = [writing.said(each.text, each.amounts) for each in first[:_BACKING] if brief.is_a_claim]
        if verdict is Verdict.CONTRADICTED:
            remarks.append("These figures do not bear out the claim. The title says what they show.")
        return Exhibits(exhibits=tuple(exhibits), verdict=verdict, backing=tuple(backing), remarks=tuple(remarks))


def tables_in(index: Index) -> list[tuple[int, str, int | None]]:
    """The number, name and page of each table that has figures enough for an exhibit."""
    listed = []
    for number, table in enumerate(index.source.tables):
        if sum(any(map(str.isdigit, cell.text)) for row in table.rows[:20] for cell in row.cells) > 2:
            rows = ", ".join(filter(None, (row.label for row in table.rows[:3])))
            name = ": ".join(filter(None, (*table.headings[-1:], rows)))
            listed.append((number, name or f"Table {number + 1}", table.rows[0].page))
    return listed


def _as_said(data: Data) -> list[str]:
    """A label cannot hold all that a sentence says of its figure."""
    figure = data.lines[0].figures.get(data.last)
    fact = figure.fact if figure and not data.lines[1:] else None
    return [f"The source says: “{fact.evidence.quote}”"] if fact and fact.address is None else []


def _first(findings: Iterable[Finding], count: int) -> list[Finding]:
    """No two say the same."""
    kept: dict[str, Finding] = {}
    for each in findings:
        kept.setdefault(each.text, each)
        if len(kept) == count:
            break
    return list(kept.values())
