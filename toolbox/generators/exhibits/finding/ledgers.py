"""The candidates in a list of invoices or a data download, whose rows must be added up first."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import combinations, islice

from toolbox.evidence.facts import Fact
from toolbox.evidence.index import WORKBOOKS, Index
from toolbox.evidence.phrases import Place
from toolbox.figures import vocabulary
from toolbox.figures.cells import UNIT_COLUMN
from toolbox.figures.fiscal import Time
from toolbox.figures.periods import find_periods
from toolbox.generators.exhibits import naming, reckoning
from toolbox.generators.exhibits.asking import RESIDUAL, Brief
from toolbox.generators.exhibits.finding.candidates import Candidate, Group, Member, Timeline
from toolbox.generators.exhibits.finding.footing import is_a_flow, may_be_added
from toolbox.generators.exhibits.finding.groups import is_total, totals_in
from toolbox.generators.exhibits.reckoning import Leaf, Reckoned

MOST_ROWS = 2000
"""Each row that is added up is tied, and a slide holds its ties."""
_FEWEST_ROWS, _MOST_LISTED = 6, 12
_NEVER_ADDED_UP = re.compile(
    r"indicator|measure|metric|variable|series|\bunits?\b|scenario|version|case|currency|\bline\b|kpi", re.I
)
_NO_PERIOD = re.compile(r"expir|\bend|matur|due|start|since|join|hire|open|renew|sign|birth", re.IGNORECASE)
"""The date of a lease or of a hire does not say which year the rent or the salary is for."""
_A_CODE = re.compile(r"(?:^|[ _])(?:code|id) *$", re.IGNORECASE)
_SIDES = {r"customer|client|invoice|order|booking|advertiser": "Revenue", r"supplier|vendor|purchase": "Spend"}


@dataclass(frozen=True)
class _Entry:
    fact: Fact
    names: dict[str, str]
    """By the headings of their columns."""


class Ledgers:
    def __init__(self, index: Index, brief: Brief, named: Callable[[Sequence[str]], Sequence[str]]) -> None:
        """`named` says which of some names the request has."""
        self._index, self._brief, self._named = index, brief, named
        self._totals_in = cache(partial(totals_in, index))

    def in_table(self, number: int) -> Iterator[Candidate]:
        table = self._index.tables.tables[number]
        if self._index.source.kind not in WORKBOOKS or not _FEWEST_ROWS <= len(table.lines) <= MOST_ROWS:
            return
        columns, depth = defaultdict(list), max(len(line.names) for line in table.lines)
        for row, line in enumerate(table.lines):
            captions = table.captions(line)
            own = (name for name in line.names if self._index.facts.undated(name) and len(line.names) == depth)
            # A pivot's levels are all in one column.
            names = {captions.get(name, "") + " " * at: name for at, name in enumerate(own)}
            for fact in (
                self._index.facts.in_line((number, row)) if names and not any(map(is_total, names.values())) else ()
            ):
                columns[self._index.facts.undated(fact.evidence.column or "")].append(_Entry(fact, names))
        dated = " ".join(caption for name, caption in table.captions(table.lines[0]).items() if find_periods(name))
        is_undated = _NO_PERIOD.search(dated) and not (self._brief.is_over_time or self._brief.periods)
        if any(RESIDUAL.search(line.row.label) and len(line.names) < depth for line in table.lines):
            return  # Its "All other" is of no one kind, so the rest would pass for the whole.
        for heading, entries in columns.items():
            yield from self._in_column(heading, entries, None if is_undated else _span(entries))

    def _in_column(self, heading: str, entries: Sequence[_Entry], span: range | None) -> Iterator[Candidate]:
        values: dict[str, dict[str, None]] = defaultdict(dict)
        for entry in entries:
            for caption, name in entry.names.items():
                values[caption][name] = None
        rows = len({each.fact.address for each in entries})
        splits = [caption for caption, names in values.items() if 1 < len(names) < 0.8 * rows]
        units = [caption for caption in values if UNIT_COLUMN.search(caption.strip())]
        codes = list(filter(_A_CODE.search, splits))
        splits = [caption for caption in splits if caption not in (*units, *codes[: len(splits) - 1])]
        is_in_columns = len({caption.strip() for caption in values}) > 1
        if len(splits) < 2 - is_in_columns:
            return
        chosen = {caption: self._named(list(names)) for caption, names in values.items()}
        apart = [c for c, names in values.items() if _NEVER_ADDED_UP.search(c) or _is_of_line_items(c, names)]
        few = [caption for caption in splits if len(values[caption]) <= _MOST_LISTED]
        for split in ((), *((each,) for each in splits), *combinations(few, 2)):
            only = {caption: names for caption, names in chosen.items() if names and caption not in split}
            kept = [each for each in entries if all(each.names.get(c) in names for c, names in only.items())]
            measures = defaultdict(list)
            for each in kept:
                measures[tuple(each.names.get(c) for c in apart if c not in split)].append(each)
            for own in islice(measures.values(), _MOST_LISTED):
                across = {c: list(dict.fromkeys(e.names.get(c, "") for e in own)) for c in values if c not in split}
                added = {caption: names for caption, names in across.items() if names[1:]}
                if added and _are_of_a_kind(own):
                    fixed = [names[0] for caption, names in across.items() if not (names[1:] or caption in units)]
                    yield self._candidate(heading, own, split, fixed, added, span)

    def _candidate(
        self,
        heading: str,
        entries: Sequence[_Entry],
        split: Sequence[str],
        fixed: Sequence[str],
        added: dict[str, list[str]],
        span: range | None,
    ) -> Candidate:
        facts, (rows, columns, *_) = self._index.facts, (*split, None, None)
        cells: dict[str, dict[str, list[Fact]]] = defaultdict(lambda: defaultdict(list))
        for each in entries:
            cells[each.names.get(columns or "\0", "")][each.names.get(rows or "\0", "")].append(each.fact)
        slices = {}
        for key, by_name in cells.items():
            lines = [
                Member(n, own[-1], 1, cache(partial(self._summed, own, span, bool(split))))
                for n, own in by_name.items()
            ]
            are_unlike = _NEVER_ADDED_UP.search(rows or "") is not None
            slices[key] = Group(tuple(lines), are_unlike=are_unlike) if split else Group((), lines[0])
        first = entries[0].fact
        assert first.address
        around = " | ".join([*entries[0].names, self._index.source.title])
        is_nameless = not vocabulary.line_items(first.figure.subject) and first.figure.quantity.currency
        side = next((name for words, name in _SIDES.items() if is_nameless and re.search(words, around, re.I)), "")
        own = [
            facts.phrase(heading or self._index.source.tables[first.address[0]].corner, Place.ROW),
            *(facts.phrase(each, Place.PARENT) for each in fixed),
        ]
        labels = (
            *own,
            facts.phrase(side, Place.TITLE),
            *facts.above(first.address[0]),
            facts.phrase(around, Place.AROUND),
        )
        names = [each for each in (heading, *fixed) if facts.phrase(each, Place.ROW).naming] or [
            heading or self._index.source.tables[first.address[0]].corner
        ]
        few = min(added.values(), key=len)
        what = naming.listed(few) if len(added) == 1 and len(few) <= _MOST_LISTED else "the rows of the source"
        return Candidate(
            slices,
            labels,
            ((rows or "").strip(), (columns or "").strip()),
            "; ".join(map(naming.plain, names)),
            (f"Each figure adds up {what}.",),
            {"ledger": 1, "ledger_of_a_summary": float(self._totals_in(first.address[0]) > 1)},
        )

    def _summed(self, facts: Sequence[Fact], span: range | None, is_split: bool) -> Timeline:
        """A dated row counts in its month, quarter and year, if the list runs through the whole of that."""
        brief, year_end = self._brief, self._index.calendar.year_end
        by_time: dict[Time | None, list[Reckoned]] = defaultdict(list)
        is_in_detail = not is_split or brief.is_over_time or brief.step or brief.periods
        # What is counted on the same day of each month may be a level, of which a year is not the sum.
        days = {fact.figure.period.day for fact in facts if fact.figure.period}
        is_a_level = len(facts) > 1 and not is_a_flow(facts[0]) and (days == {1} or days <= {28, 29, 30, 31})
        lengths = (1,) if is_a_level else (1, 3, 12) if is_in_detail else (12,)
        for fact in facts:
            if span is None:
                by_time[None].append(Reckoned.of(Leaf.of(fact, self._index)))
                continue
            month, times = _month(fact), list[Time | None]()
            for length in lengths if month else ():
                end = month + (year_end - month) % length
                times += [Time(end, length)] if end in span and end - length + 1 in span else []
            for time in times + [None] * (len(span) < 24 and lengths == (12,)) if month else [fact.time]:
                by_time[time].append(Reckoned.of(Leaf.of(fact, self._index)))
        return {time: added for time, figures in by_time.items() if (added := reckoning.total(figures))}


def _is_of_line_items(caption: str, names: Iterable[str]) -> bool:
    """An "Account" may be a line of the books, or a customer."""
    terms = (word.term for name in names for word in vocabulary.words(name))
    return "account" in caption.lower() and bool(vocabulary.line_items(terms))


def _month(fact: Fact) -> int:
    """That of its date. The checker takes 3 January for the end of a fiscal December."""
    period = fact.figure.period
    return 12 * period.year + period.month if period and period.year and period.month and period.day else 0


def _span(entries: Sequence[_Entry]) -> range:
    months = [month for each in entries if (month := _month(each.fact))]
    return range(min(months), max(months) + 1) if months else range(0)


def _are_of_a_kind(entries: Sequence[_Entry]) -> bool:
    quantities = [each.fact.figure.quantity for each in entries]
    units = {(each.unit, each.currency, each.measure) for each in quantities}
    return len(units) == 1 and may_be_added([each.fact for each in entries])
