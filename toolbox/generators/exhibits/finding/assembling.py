"""From a candidate to `Data`: which of its lines are shown, under what name, and with what total."""

import re
from dataclasses import replace
from functools import partial

from toolbox.evidence.facts import Fact
from toolbox.evidence.index import Index
from toolbox.evidence.phrases import Place
from toolbox.figures import vocabulary
from toolbox.generators.exhibits import comparing, dating, naming, reckoning
from toolbox.generators.exhibits.asking import IDLE, LIGHT, Brief
from toolbox.generators.exhibits.data import Data, Line
from toolbox.generators.exhibits.finding import titling
from toolbox.generators.exhibits.finding.candidates import Group, Member, is_an_answer
from toolbox.generators.exhibits.finding.footing import may_be_added
from toolbox.generators.exhibits.finding.groups import are_unlike, is_total
from toolbox.generators.exhibits.finding.lining import Lack, Liner
from toolbox.generators.exhibits.finding.matching import Axis, Match
from toolbox.generators.exhibits.finding.timelines import Timelines
from toolbox.generators.exhibits.finding.weighing import Weighed

_UNSAID = vocabulary.FILLER | (IDLE - vocabulary.FREE - vocabulary.GRAMMAR)
"""A request's topic leaves these out, though they may be part of a name: "Home closings"."""
_OF_PEERS = re.compile(r"average|median", re.IGNORECASE)
_MOST_MEASURES, _MOST_IN_A_NAME, _LONGEST_CALLED = 6, 4, 5


class Assembler:
    def __init__(self, index: Index, timelines: Timelines, brief: Brief) -> None:
        self._index, self._timelines, self._brief = index, timelines, brief
        self._liner = Liner(index, timelines, brief)

    def of(self, weighed: Weighed) -> Data | Lack:
        match = weighed.match
        if match.candidate.group.is_a_walk:
            return self._walk(match)
        data = self._sliced(match) if match.slices.names else self._grouped(weighed)
        if isinstance(data, Lack):
            return data
        other = f"This is not the {naming.lowered(self._brief.topic)} of the whole company’s statements."
        data = replace(
            data, notes=(*match.candidate.notes, *data.notes, *[other] * ("off_the_whole" in weighed.traits))
        )
        data = replace(data, is_cut=data.is_cut or self._has_an_overall_figure(match.candidate.fact))
        return self._against_the_plan(data) if self._brief.plan and not data.is_crossed else data

    def _has_an_overall_figure(self, fact: Fact) -> bool:
        """The source's rate for all its lines is weighted, and a plain average would be taken for it."""
        if fact.address is None or may_be_added([fact]):
            return False
        table = self._index.tables.tables[fact.address[0]]
        names = {*(row.label for row in table.table.rows), *(each[-1] for each in table.columns if each)}
        return any(is_total(name) and not _OF_PEERS.search(name) for name in names if name)

    def _grouped(self, weighed: Weighed) -> Data | Lack:
        match, brief, group = weighed.match, self._brief, weighed.match.candidate.group
        measure = self._as_typed(weighed) or match.candidate.measure or self._as_printed(weighed)
        if not group.members and group.total:
            return self._liner.dated(measure, {measure: self._liner.line(group.total, group)}, None)
        names = self._names(group, match)
        is_chosen = len(names) < len(group.members)
        lines = {name: self._liner.line(member, group) for member, name in names.items()}
        data = self._liner.dated(
            measure, lines, self._liner.line(group.total, group) if group.total and not is_chosen else None
        )
        if isinstance(data, Lack):
            return data
        if data.total and group.total and group.is_a_part:
            data = replace(data, total=replace(data.total, name=group.total.name or "Total"))
        is_a_split = match.members.fit > 0.4 or match.members.is_called_for or brief.aim in ("mix", "drivers")
        are_parts = is_a_split and group.facts[0].address and may_be_added(group.facts)
        is_a_sum = "ledger" in weighed.traits or group.stands_for or are_parts
        if not (group.has_a_whole or is_chosen or group.are_unlike) and (is_a_sum or _make_a_hundred(data)):
            data = _with_total(data)
        if (
            data.total
            and data.is_over_time
            and brief.is_over_time
            and "parts_unasked" in weighed.traits
            and not group.is_netted
        ):
            return replace(data, lines=(replace(data.total, name=measure),), total=None)
        return replace(
            data,
            notes=(*data.notes, *titling.base_of(group.facts[0], self._index)),
            across=self._across(match.members),
            focus=next((name for member, name in names.items() if member.name in match.members.named[:1]), ""),
            are_measures=group.are_unlike and are_unlike([each.fact for each in names], self._index),
            is_a_walk=group.is_netted and not is_chosen,
        )

    def _as_typed(self, weighed: Weighed) -> str:
        """The user's own name for the measure, if the labels say all of that and no more."""
        brief, covers, traits = self._brief, weighed.match.by_labels, weighed.traits
        is_a_margin = "rate_unasked" in traits and any(each.term[0] == "@" for each in covers)
        own = {term for label in weighed.match.candidate.labels if label.place <= Place.COLUMN for term in label.terms}
        more = own & _UNSAID - self._index.company.terms(brief.topic)
        for corner in titling.corner_of(weighed.match.candidate.fact, self._index):
            more |= self._index.facts.phrase(corner, Place.ROW).naming - {each.term for each in covers}
        says_more = more - LIGHT or "any_unasked" in traits or is_a_margin or weighed.match.members.is_called_for
        # In a long report, "Cost" may be that of anything, which the table's title will say.
        says_more = says_more or (self._index.is_a_report and not {"answer", "whole"} & traits.keys())
        is_exact = (
            covers
            and all(cover > (0.95 if each.is_a_name else 0.8) for each, cover in covers.items())
            and not says_more
        )
        name = "" if is_an_answer(weighed.match.candidate.fact) else naming.as_asked(brief.topic)
        is_a_name = name.casefold() in brief.text.casefold() and len(name.split()) <= _LONGEST_CALLED
        return (
            name if is_exact and is_a_name and not (brief.is_a_sentence or brief.measures[1:] or " by " in name) else ""
        )

    def _as_printed(self, weighed: Weighed) -> str:
        match, is_the_whole = weighed.match, weighed.traits.get("whole") == 1
        split = f"{self._across(match.members)} | {match.members.caption}"
        return titling.measure_of(match.candidate.group, self._brief, self._index, split, is_the_whole=is_the_whole)

    def _across(self, axis: Axis) -> str:
        """The user's word for the lines only where the source bears it out."""
        words = self._index.facts.phrase(axis.caption, Place.ROW).naming
        own = (
            naming.plain(axis.caption)
            if words and not vocabulary.line_items(words) and "Sum of" not in axis.caption
            else ""
        )
        said = self._brief.dimension if axis.is_so_called else own * (len(own.split()) < 3)
        return naming.singular(said).removesuffix(" name")

    def _names(self, group: Group, match: Match) -> dict[Member, str]:
        """Of the members to show."""
        names, named = dict(zip(group.members, titling.names_of(group), strict=True)), match.members.named
        is_among_others = self._brief.aim in ("mix", "drivers", "rank", "fastest") or self._brief.is_a_claim
        is_chosen = len(named) > 1 and (not is_among_others or group.are_unlike or bool(match.slices.names))
        return {member: name for member, name in names.items() if member.name in named or not is_chosen}

    def _sliced(self, match: Match) -> Data | Lack:
        """A line for each slice. If those have members, a column for each, in the last period."""
        slices, named = match.candidate.slices, match.slices.named
        is_short_of_one = (
            len(named) < len(self._brief.measures) + self._brief.is_about_change
            and len(slices) <= _MOST_MEASURES
            and not match.members.named
        )
        is_picked = named[1:] and not (
            is_short_of_one and are_unlike([g.facts[0] for g in slices.values()], self._index)
        )
        shown = named if is_picked else [name for name in slices if not is_total(name)] or list(slices)
        groups = dict(zip(titling.told_apart(shown), (slices[name] for name in shown), strict=True))
        first, across = (
            next(iter(groups.values())),
            self._across(max(match.members, match.slices, key=lambda axis: axis.fit)),
        )
        measure = match.candidate.measure or titling.measure_of(
            first, self._brief, self._index, across, of=list(groups.values())
        )
        is_a_scorecard = are_unlike([each.facts[0] for each in groups.values()], self._index)
        if is_a_scorecard and len(groups) <= _MOST_IN_A_NAME:
            measure = titling.of_a_scorecard(list(groups), first.facts[0], self._index)
        if not first.members:
            data = self._liner.dated(
                measure, {name: self._liner.line(each.lines[0], each) for name, each in groups.items()}, None
            )
            if isinstance(data, Lack):
                return data
            if _repeats_a_cell(data):
                return Lack(0, f"{self._index.source.title} does not give {data.noun} side by side for one period.")
            return replace(data, are_measures=is_a_scorecard, across="" if is_a_scorecard else across)
        parts: dict[str, Data] = {}
        for key, group in groups.items():
            lines = {name: self._liner.line(member, group) for member, name in self._names(group, match).items()}
            part = (
                self._liner.dated(measure, lines, None)
                if not parts
                else self._liner.dated(measure, lines, None, anyhow=True)
            )
            if isinstance(part, Lack):
                return part
            parts[key] = part
        data = comparing.crossed(parts, are_measures=is_a_scorecard)
        data = replace(data, across=across)
        for each in () if is_a_scorecard else (data, comparing.turned(data))[bool(is_picked) :]:
            if _make_a_hundred(each):
                return _with_total(each)
        is_turned = not is_a_scorecard and len({each.address for each in first.facts}) > 1  # rows stay rows
        return comparing.turned(data) if is_turned else data

    def _walk(self, match: Match) -> Data:
        """A source's own bridge, whose rows lead from one balance to the next."""
        group = match.candidate.group
        assert group.total
        names = titling.names_of(group)
        figures = [
            self._liner.figure(each, group) if each.sign > 0 else -self._liner.figure(each, group)
            for each in group.members
        ]
        lines = tuple(Line(name, {"": figure}) for name, figure in zip(names, figures, strict=True))
        end = Line(naming.plain(group.total.name), {"": self._liner.figure(group.total, group)})
        asked = "" if match.lost else naming.as_asked(self._brief.topic)
        measure = asked or titling.measure_of(group, self._brief, self._index, "")
        first, last = group.facts[0], group.facts[-1]
        when = last.time if first.time == last.time else None  # Otherwise its ends are called after their periods.
        period = dating.label_of(when, last, self._index.calendar, is_yearly=True) if when else ""
        subject = naming.company_of(self._index)
        return Data(measure, ("",), lines, total=end, is_a_walk=True, period=period, subject=subject)

    def _against_the_plan(self, data: Data) -> Data | Lack:
        plan = self._brief.plan
        found = comparing.against(data, plan, partial(self._timelines.planned, plan=plan), self._brief.is_over_time)
        return found or Lack(2, f"{self._index.source.title} has {data.noun}, but no {plan} for it.")


def _repeats_a_cell(data: Data) -> bool:
    """As "Budget" and "Plan" would, where each heads other years of one row."""
    cells = [figure.fact for line in data.lines if (figure := line.figures.get(data.last)) and len(figure.leaves) == 1]
    return len(set(cells)) < len(cells)


def _make_a_hundred(data: Data) -> bool:
    sums = (sum(line.figures[c].value for line in data.lines if c in line.figures) for c in data.columns)
    return data.is_in_percent and all(98 <= each <= 102 for each in sums)


def _with_total(data: Data) -> Data:
    parts = {c: [line.figures[c] for line in data.lines if c in line.figures] for c in data.columns}
    sums = {column: reckoning.total(each) if each else None for column, each in parts.items()}
    total = Line("Total", {column: each for column, each in sums.items() if each})
    return replace(data, total=total) if len(total.figures) == len(sums) else data
