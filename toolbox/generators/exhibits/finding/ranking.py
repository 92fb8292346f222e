"""Ranks the candidates that one source has for a request, and makes the likeliest into data."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import takewhile
from typing import NamedTuple

from toolbox.evidence.facts import Fact
from toolbox.evidence.index import Index
from toolbox.evidence.phrases import Place
from toolbox.figures import vocabulary
from toolbox.figures.fiscal import Time
from toolbox.figures.quantity import Unit
from toolbox.figures.vocabulary import Terms
from toolbox.generators.analyst.answering import from_tables
from toolbox.generators.analyst.cells import Cells
from toolbox.generators.exhibits import dating, naming
from toolbox.generators.exhibits.answers import reckoned
from toolbox.generators.exhibits.asking import Brief
from toolbox.generators.exhibits.data import Data
from toolbox.generators.exhibits.finding.assembling import Assembler
from toolbox.generators.exhibits.finding.candidates import Candidate, lone
from toolbox.generators.exhibits.finding.groups import Groups, totals_in
from toolbox.generators.exhibits.finding.ledgers import Ledgers
from toolbox.generators.exhibits.finding.lining import Lack, Liner
from toolbox.generators.exhibits.finding.matching import Matcher
from toolbox.generators.exhibits.finding.prose import Prose
from toolbox.generators.exhibits.finding.shortlist import Shortlist
from toolbox.generators.exhibits.finding.tables import TableCandidates
from toolbox.generators.exhibits.finding.timelines import Timelines
from toolbox.generators.exhibits.finding.traits.asked import LONG_SOURCE, Asked
from toolbox.generators.exhibits.finding.walks import walks_in
from toolbox.generators.exhibits.finding.weighing import Scales, Weighed
from toolbox.generators.exhibits.finding.whole import Whole
from toolbox.generators.exhibits.reckoning import Leaf, Reckoned
from toolbox.models.protocols import Embedder

_DATED, _READ = 60, 16
"""How many of the best so far have their periods looked at, and then their meaning."""
_AS_GOOD = 1.5
"""A candidate that scores within this of the best may stand in for it, if that lacks the periods."""
_MOST_CELLS = 100


class Found(NamedTuple):
    data: Data
    score: float
    lost: tuple[str, ...] = ()
    """The words of the request that nothing in it explains."""
    is_complete: bool = True
    """It has something for each of the things that the request lists."""


class Finder:
    def __init__(self, index: Index, embedder: Embedder) -> None:
        self.index, self._embedder = index, embedder
        self._timelines = Timelines(index)
        self._groups = Groups(index, self._timelines)
        self._tables = TableCandidates(index, self._groups)

    def best(self, brief: Brief) -> Found | Lack:
        if brief.nearest:
            return self._nth(brief)
        ranked, lacks = self.ranked(brief), []
        for each in takewhile(lambda each: each.score >= max(0, ranked[0].score - _AS_GOOD), ranked):
            data = self.data_of(each, brief)
            if isinstance(data, Data):
                is_short = data.are_measures and len(each.match.slices.named) < len(brief.measures)
                is_short &= len(self.index.source.tables) > LONG_SOURCE
                return Found(data, each.score, each.match.lost, not (is_short or "lost_pieces" in each.traits))
            lacks.append(data)
        return next(iter(lacks), None) or self._nearest(ranked, brief)

    def _nth(self, brief: Brief) -> Found | Lack:
        """A report prints the same figures in several places, which count as one."""
        seen = set()
        for each in self.ranked(brief, count=_DATED):
            if isinstance(data := self.data_of(each, brief), Data):
                seen.add(
                    frozenset(
                        f"{line.figures[data.last].value:.2e}" for line in data.lines if data.last in line.figures
                    )
                )
                if len(seen) == brief.nearest:
                    return Found(data, each.score, each.match.lost)
        return Lack(0, f"{self.index.source.title} has no {'other ' * bool(seen)}figures like that.")

    def most_of(self, table: int) -> Data | None:
        """As much of a table as one slide can show."""
        brief = Brief("")

        def size(weighed: Weighed) -> int:
            slices, group = weighed.match.candidate.slices, weighed.match.candidate.group
            cells = len(slices) * len(group.lines)
            return _MOST_CELLS if group.is_a_walk else cells * (cells < _MOST_CELLS)

        made = (self.data_of(each, brief) for each in sorted(self.ranked(brief, table, _DATED), key=lambda w: -size(w)))
        return next((each for each in made if isinstance(each, Data)), None)

    def data_of(self, weighed: Weighed, brief: Brief) -> Data | Lack:
        return Assembler(self.index, self._timelines, brief).of(weighed)

    def ranked(self, brief: Brief, table: int | None = None, count: int = _READ) -> list[Weighed]:
        matcher = Matcher(brief, self.index)
        answers = list(self._answers(brief)) if table is None and len(brief.measures) == 1 else []
        is_a_whole = (
            answers and answers[0].quantity.unit is not Unit.PERCENT and not _is_a_subtotal(answers[0].fact, self.index)
        )
        wholes = self._timelines.of(answers[0]) if is_a_whole else {}
        is_split = brief.dimension or brief.aim in ("mix", "drivers")
        alone = () if is_split and not brief.says("rate") else self._answered(answers, brief, matcher)
        candidates = [*alone, *self._candidates(brief, matcher, table)]
        scales = Scales(Asked(brief, self.index, matcher, Whole(wholes, self._timelines), candidates))
        likely = _best(scales.likely(candidates), max(_DATED, count))
        timely = [scales.in_time(each, self._times(each.match.candidate, brief)) for each in likely]
        timely = _best([each.also([("lacks_the_plan", self._lacks_the_plan(each, brief))]) for each in timely], count)
        return _best(scales.by_meaning(timely, self._embedder), count)

    def stated(self, brief: Brief) -> Found | Lack:
        """A line item as Extract would answer it, where the user did not choose this source or this measure."""
        matcher = Matcher(brief, self.index)
        scales = Scales(Asked(brief, self.index, matcher, Whole({}, self._timelines), ()))
        answered = self._answered(list(self._answers(brief)), brief, matcher)
        found = [data for each in answered if isinstance(data := self.data_of(scales.weigh(each), brief), Data)]
        return Found(max(found, key=lambda data: data.is_over_time), 0) if found else Lack(0, "")

    def _candidates(self, brief: Brief, matcher: Matcher, only: int | None) -> Iterator[Candidate]:
        index, shortlist = self.index, Shortlist(self.index, brief, matcher)
        tables = shortlist.tables() if only is None else [only]
        points = list(map(shortlist.points_in, tables))
        latest = [fact for facts in points for fact in shortlist.latest(facts)]
        yield from self._tables.among(latest)
        if brief.aim == "drivers" or only is not None:
            walks = walks_in([fact for facts in points for fact in facts], index)
            timely = [each for each in walks if dating.ends_in(each.facts[-1], brief, index)]
            last = set(latest)
            yield from map(self._tables.alone, sorted(timely, key=lambda each: each.facts[-1] not in last))
        for table in tables:
            yield from Ledgers(index, brief, matcher.named).in_table(table)
        if only is None:
            yield from Prose(index).near([word.term for word in matcher.words])

    @cached_property
    def _cells(self) -> Cells:
        return Cells(self.index)

    def _answers(self, brief: Brief) -> Iterator[Reckoned]:
        """Extract's: for the last period asked if it has one, or else for the latest."""
        for period in dict.fromkeys((*brief.periods[-1:], None)):
            items = from_tables(brief.topic, self.index, self._cells, period)
            if found := [each for item in items if (each := reckoned(item, {self.index.source.id: self.index}))]:
                yield from found
                return

    def _answered(self, figures: Sequence[Reckoned], brief: Brief, matcher: Matcher) -> Iterator[Candidate]:
        """Extract knows a company's statements, and how to work out a margin. Any other answer is found anyway."""
        telling = [each.term for each in matcher.sought if not each.is_slight]
        is_an_item = bool(telling) and all(term[0] in "@#" for term in telling)
        for figure in figures:
            is_belied = abs(figure.value - figures[0].value) > abs(figures[0].value) / 20
            # A quarter's profit over the equity is no return on equity, which is a year's.
            facts = [leaf.fact for leaf in figure.leaves if leaf.fact]
            is_belied |= (
                self.index.calendar.is_interim and len({bool(f.figure.subject & vocabulary.STOCKS) for f in facts}) > 1
            )
            is_belied |= figure.quantity.unit is Unit.MULTIPLE and brief.is_a_claim and not brief.says("rate")
            is_belied |= figure.quantity.unit is Unit.MONEY and self._has_a_line(
                vocabulary.SIGNED.intersection(telling)
            )
            is_worked_out = figure.formula.calculation and brief.aim != "drivers" and not is_belied
            is_stated = is_an_item and not figure.formula.calculation
            if figure.fact and (is_worked_out or (is_stated and not _is_a_slice(figure.fact, self.index))):
                labels = (self.index.facts.phrase(brief.topic, Place.ROW), *figure.fact.labels[-2:-1])
                fact = replace(figure.fact, figure=replace(figure.fact.figure, quantity=figure.quantity), stored=None)
                group = lone(fact, partial(self._timelines.of, figure))
                measure = naming.as_asked(brief.topic)
                yield Candidate({"": group}, labels, measure=measure, traits={"answer": 1})

    def _has_a_line(self, naming: Terms) -> bool:
        """The company's own EBITDA is the one to show, whatever its other lines come to."""
        rows = (at for term in naming for at in self.index.rows_about(term))
        return any(self.index.facts.phrase(self.index.names_at(at)[-1], Place.ROW).naming == naming for at in rows)

    def _lacks_the_plan(self, weighed: Weighed, brief: Brief) -> bool:
        facts = weighed.match.candidate.group.facts
        ends = (Reckoned.of(Leaf.of(each, self.index)) for each in (facts[0], facts[-1]))
        return bool(brief.plan) and any(self._timelines.planned(each, brief.plan) is None for each in ends)

    def _times(self, candidate: Candidate, brief: Brief) -> list[Time]:
        return list(filter(None, Liner(self.index, self._timelines, brief).periods_of(candidate)))

    def _nearest(self, ranked: Sequence[Weighed], brief: Brief) -> Lack:
        """Says what is missing, and what the source has that is most like it."""
        title, topic = self.index.source.title, naming.lowered(brief.topic)
        if (
            ranked
            and "lacks_the_periods" in ranked[0].traits
            and not ranked[0].match.lost
            and isinstance(lack := self.data_of(ranked[0], brief), Lack)
        ):
            return lack
        anyhow = (self.data_of(each, Brief("")) for each in ranked[:3])
        near = list(dict.fromkeys(f"“{each.measure.replace('; ', ', ')}”" for each in anyhow if isinstance(each, Data)))
        hint = f" The nearest that it has is {near[0]}." if near else ""
        if brief.dimension and any("no_fit" in each.traits and "worst_word" not in each.traits for each in ranked):
            return Lack(1, f"{title} has {topic or 'figures'}, but not by {brief.dimension}.")
        if ranked and "lone_for_a_split" in ranked[0].traits and "all_it_says" in ranked[0].traits:
            return Lack(1, f"{title} has {topic or 'figures'}, but not the parts of it.")
        split = f" by {brief.dimension}" * bool(brief.dimension)
        return Lack(
            ranked[0].score - 100 if ranked else -200, f"{title} does not give “{topic or brief.text}{split}”.{hint}"
        )


def _best(weighed: list[Weighed], count: int) -> list[Weighed]:
    return sorted(weighed, key=lambda each: -each.score)[:count]


def _is_a_subtotal(fact: Fact | None, index: Index) -> bool:
    """Such as "South total", where there are others."""
    return bool(fact and fact.address and _is_a_slice(fact, index) and totals_in(index, fact.address[0]) > 2)


def _is_a_slice(fact: Fact, index: Index) -> bool:
    """It is one row of a download, whose column names the measure, or one kind of it, such as "Term deposits"."""
    return not index.is_a_report and bool(fact.labels[0].naming - vocabulary.NAMED)
