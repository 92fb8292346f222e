"""What every trait needs to know of a request and its source."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from toolbox.evidence.index import Index
from toolbox.evidence.phrases import Place, stems_of
from toolbox.figures import vocabulary
from toolbox.figures.figure import NOTHING
from toolbox.figures.quantity import Unit
from toolbox.figures.vocabulary import Terms, line_items
from toolbox.generators.exhibits.asking import Brief
from toolbox.generators.exhibits.finding.candidates import Candidate, Group
from toolbox.generators.exhibits.finding.matching import Match, Matcher
from toolbox.generators.exhibits.finding.whole import Whole

Traits = Iterator[tuple[str, float]]

LONG_SOURCE = 10
"""In tables."""
FLOWS = frozenset({vocabulary.REVENUE, *vocabulary.FAMILIES[0]})
_RATES = stems_of("margin percent percentage intensity proportion")


class Asked:
    def __init__(self, brief: Brief, index: Index, matcher: Matcher, whole: Whole, among: Sequence[Candidate]) -> None:
        self.brief, self.index, self.matcher, self.whole = brief, index, matcher, whole
        groups = (each.group for each in among if not (each.group.are_unlike or each.group.is_netted))
        names = (matcher.phrase(each.name).terms for group in groups for each in group.members)
        self.siblings = {terms for terms in names if not line_items(terms)}
        self.items = line_items(each.term for each in matcher.sought)
        self.is_plain = bool(self.items) and all(each.is_slight or each.term[0] == "@" for each in matcher.sought)
        """It names a line item and nothing else."""
        self.wants_a_rate = any(each.word.stems & _RATES for each in matcher.sought)
        self.is_of_a_count = brief.says("count")
        self.says_a_rate = brief.says("rate")
        self.compares = brief.says("compares") and not (brief.plan or brief.is_on_last_year)


def own_terms(match: Match) -> Terms:
    near = (each for each in match.candidate.labels if each.place <= Place.SECTION)
    return NOTHING.union(*(each.naming.intersection(before_exceptions(each.terms)) for each in near))


def make_a_whole(group: Group) -> bool:
    quantities = [each.fact.figure.quantity for each in group.members]
    return all(each.unit is Unit.PERCENT for each in quantities) and 90 < sum(each.value for each in quantities) < 103


def before_exceptions(terms: Sequence[str]) -> Iterable[str]:
    return takewhile(lambda term: term != "#excluding", terms)
