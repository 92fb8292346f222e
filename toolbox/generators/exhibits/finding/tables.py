"""The candidates in a source's tables: each figure alone, each group, and each of those beside its like."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import cache

from toolbox.evidence.facts import Fact
from toolbox.evidence.index import Index
from toolbox.evidence.phrases import Phrase, Place
from toolbox.figures.figure import NOTHING, Kind
from toolbox.generators.exhibits.finding.candidates import Candidate, Group, lone, says_something
from toolbox.generators.exhibits.finding.groups import Groups, is_total

_BY = re.compile(r"\b[Bb]y ((?:[A-Za-z-]+ ?){1,3})")
_NO_KIND = re.compile(r"^(?:KPI|Metric)s?$")
_MOST_SLICES = 300


class TableCandidates:
    def __init__(self, index: Index, groups: Groups) -> None:
        self._index, self._groups = index, groups
        self._labels, self._caption = cache(self._labels_of), cache(self._caption_of)

    def among(self, facts: Sequence[Fact]) -> Iterator[Candidate]:
        groups = [*self._groups.among(facts), *map(lone, facts)]
        for group in groups:
            yield self.alone(group)
        for slices in self._alike(groups):
            first, last = (slices[name] for name in (next(iter(slices)), next(reversed(slices))))
            labels = _in_common([self._labels(each) for each in slices.values()])
            caption = self._caption(last.facts[0], next(reversed(slices)))
            yield Candidate(slices, labels, (self._introduction(first), caption))

    def alone(self, group: Group) -> Candidate:
        return Candidate({"": group}, self._labels(group), (self._introduction(group), ""), group.stands_for)

    def _alike(self, groups: Sequence[Group]) -> Iterator[dict[str, Group]]:
        """Groups with the same members, whose other labels differ in one place."""
        found: dict[Hashable, dict[str, Group]] = defaultdict(dict)
        for group in groups:
            fact, members = group.facts[0], tuple(each.name for each in group.members)
            assert fact.address
            table = self._index.source.tables[fact.address[0]]
            names = self._index.names_at(fact.address)
            rows, heads = (
                tuple(k for k in keys if k not in members[:1]) for keys in (names, fact.keys[1 + len(names) :])
            )
            heads = tuple(filter(says_something, heads))
            same = members, bool(group.total), fact.address[0]
            for at, name in enumerate(rows):
                found[same, heads, rows[:at], rows[at + 1 :]].setdefault(name, group)
            for at, head in enumerate(heads):
                found[same, rows, None, heads[:at], heads[at + 1 :]].setdefault(head, group)
            if rows:
                found[same, "row", heads].setdefault(" › ".join(filter(None, rows)), group)
            if heads:
                found[same, "column", rows].setdefault(" › ".join(heads), group)
            for at, title in enumerate((table.corner, fact.keys[0]) if not self._index.is_a_report else ()):
                found[members, at, rows, heads, fact.time].setdefault(self._index.facts.undated(title), group)
        seen = set()
        for slices in found.values():
            key = frozenset(slices.values())
            is_of_levels = any(each.facts[0].figure.kind is Kind.LEVEL for each in key)
            if 1 < len(slices) <= _MOST_SLICES and key not in seen and is_of_levels:
                seen.add(key)
                yield slices

    def _labels_of(self, group: Group) -> tuple[Phrase, ...]:
        """Its total's, or else those that all its members have."""
        phrase, tables = self._index.facts.phrase, self._index.source.tables
        sheets = {tables[fact.address[0]].rows[0].sheet for fact in group.facts if fact.address}
        sheet = phrase(min(sheets) if len(sheets) == 1 else "", Place.TITLE)
        common = _in_common([each.fact.labels for each in group.members or group.lines])
        if group.stands_for:
            return phrase(group.stands_for, Place.ROW), *common[1:], sheet
        if not (group.total and group.members):
            return *common, sheet
        own = {phrase(each.name, Place.ROW).terms for each in group.members}
        labels = [
            each for each in group.total.fact.labels if each.terms not in own or (group.total.name and not each.place)
        ]
        labels = labels if labels[0].place is Place.ROW else [Phrase(Place.ROW, (), NOTHING), *labels]
        return *labels, *(each for each in common if each not in labels), sheet

    def _introduction(self, group: Group) -> str:
        if not group.members:
            return ""
        total = group.total.name if group.total and not is_total(group.total.name.replace("Total ", "")) else ""
        return f"{self._caption(group.members[0].fact, group.members[0].name)} | {total}"

    def _caption_of(self, fact: Fact, name: str) -> str:
        """The heading of the name's own column, or whatever stands over it."""
        assert fact.address
        table = self._index.tables.tables[fact.address[0]]
        line, undated = table.lines[fact.address[1]], self._index.facts.undated
        own = {key: caption for each, caption in table.captions(line).items() for key in (each, undated(each))}
        keys = fact.keys[1:]
        over = keys[keys.index(name) - 1 : keys.index(name)] if name in keys else keys[-2:-1]
        is_a_row = name in own or name.rpartition(" › ")[2] in own
        around = ("", *table.table.headings[-2:], table.table.lead_in[-200:])
        by = _BY.findall(" | ".join(around[-2:]))[-1:] if is_a_row else []
        by = ["answer"] if is_a_row and "?" in around[-2] else by
        heading = _NO_KIND.sub("", own.get(name, table.table.corner * is_a_row))
        return " | ".join((heading, *over, *by, "", *around))


def _in_common(labels: Sequence[Sequence[Phrase]]) -> tuple[Phrase, ...]:
    """With the words that all their own names have, as "Retail sales" and "Online sales" have "sales"."""
    own, uses = labels[0][0], Counter(terms for each in labels for terms in {label.terms for label in each})
    shared = [label for label in labels[0][1:] if uses[label.terms] == len(labels)]
    if uses[own.terms] == len(labels):
        return own, *shared
    near = ({term for label in each if label.place <= Place.COLUMN for term in label.terms} for each in labels)
    common = set.intersection(*near).difference(*(label.terms for label in shared if label.place <= Place.COLUMN))
    return Phrase(Place.ROW, tuple(sorted(common)), NOTHING), *shared
