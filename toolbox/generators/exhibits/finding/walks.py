"""The bridges that a source gives itself: figures that add up from one balance to another."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations

from toolbox.evidence.facts import Fact
from toolbox.evidence.index import Index
from toolbox.figures import vocabulary
from toolbox.figures.periods import find_periods
from toolbox.figures.quantity import Unit
from toolbox.generators.exhibits.finding.candidates import Group, Member
from toolbox.generators.exhibits.finding.footing import Amounts, Sum, adds_up, footed
from toolbox.generators.exhibits.finding.groups import LONGEST_COLUMN, is_total
from toolbox.ties.formulas import exactly

_AN_END = re.compile(r"\b(?:opening|closing|beginning|start|end(?:ing)?|prior|current|budget|actual)\b", re.IGNORECASE)
_OPENING = re.compile(r"opening|beginning|start", re.IGNORECASE)


def walks_in(facts: Sequence[Fact], index: Index) -> Iterator[Group]:
    """Down a column, or along a row that has a column for its opening balance."""
    runs: dict[Hashable, list[Member]] = defaultdict(list)
    for fact in (each for each in facts if each.figure.quantity.unit in (Unit.MONEY, Unit.NUMBER)):
        assert fact.address
        table, row = fact.address
        runs[table, fact.evidence.column].append(Member(index.source.tables[table].rows[row].label, fact))
        if (table, row) in runs or _OPENING.match(fact.evidence.column or ""):
            runs[table, row].append(Member(fact.evidence.column or "", fact))
    for members in (each for each in runs.values() if len(each) <= LONGEST_COLUMN):
        ends = [at for at, each in enumerate(members) if _is_a_balance(each.name)]
        is_adjusted = _profit_in(members[0].name) == _profit_in(members[-1].name) != frozenset()
        for start, end in dict.fromkeys([*combinations(ends, 2), *[(0, len(members) - 1)] * is_adjusted]):
            between = [(each, _undated(each), is_total(each.name)) for each in members[start + 1 : end]]
            steps = [Sum(members[start], _undated(members[start])), *footed(between)]
            if steps[2:] and adds_up(steps, _undated(members[end])):
                moves = [each.line for each in steps[1:] if each.line.fact.figure.quantity.value]
                yield Group((members[start], *moves), members[end], has_a_whole=True, is_a_walk=True)


def _is_a_balance(label: str) -> bool:
    return _AN_END.search(label) is not None or any(each.period.year for each in find_periods(label))


def _profit_in(label: str) -> vocabulary.Terms:
    return vocabulary.SIGNED.intersection(word.term for word in vocabulary.words(label))


def _undated(member: Member) -> Amounts:
    return {None: exactly(member.fact)}
