"""Vetoes on a fact that measures another thing than the claim does, under much the same words."""

import re

from toolbox.evidence.facts import Fact
from toolbox.evidence.glossary import glossary
from toolbox.evidence.index import Index
from toolbox.evidence.phrases import Place, Role, stems_of
from toolbox.evidence.wanted import Wanted
from toolbox.figures import vocabulary
from toolbox.figures.figure import TOTAL, Kind
from toolbox.figures.quantity import Unit
from toolbox.figures.vocabulary import REVENUE, Terms, line_items, telling

_RELATED = 0.4
_THE_BUSINESS = stems_of("market value business total industry mix") | {REVENUE}
_ADDS = re.compile(r"(?<!net )(?<!gross )\badd(?:s|ed)\b|  new\b")
_ADDED = stems_of(
    "add added addition new open opened opening hire hired joiner launch won intake acquired built growth pipeline"
)
_VOLUME = re.compile(r"\bvolumes?\b|\bin (?:units|tonnes)\b")
_VOLUMES = stems_of("volume units")


def line_item(wanted: Wanted, fact: Fact, index: Index) -> str:
    """Net profit is not profit before tax, and a share of sales is not a share of profit."""
    own, found = wanted.figure, fact.figure
    asked = line_items(wanted.query.terms(Role.INHERITED)) - own.share_of
    is_a_share_in_prose = fact.address is None and not asked and "margin" not in wanted.stems
    over = found.subject if is_a_share_in_prose and not found.share_of else found.share_of
    labelled = fact.terms(Place.SUBJECT) - found.share_of
    for one, other in ((asked, found.subject - found.share_of), (own.share_of, over)):
        for family in vocabulary.FAMILIES:
            ours, theirs = (_with_any_profit(each & family) for each in (one, other))
            if ours and theirs and ours.isdisjoint(theirs | labelled):
                return "is for another line"
    return ""


def whole(wanted: Wanted, fact: Fact, index: Index) -> str:
    """A share of hours is not a share of calls. In a survey's table, a share is of its column."""
    asked = telling(wanted.figure.share_of) - {TOTAL}
    if wanted.unit is not Unit.PERCENT or not asked or "margin" in wanted.stems:
        return ""
    if fact.address is None:
        found = telling(fact.figure.share_of) - {TOTAL}
        is_other = bool(found) and glossary().unlike(asked, found | fact.figure.subject, _RELATED) == asked
        is_other &= not (asked & _THE_BUSINESS and found & _THE_BUSINESS)
    else:
        own, row = wanted.query.terms(Role.OWN), telling(fact.terms(Place.ROW))
        column = telling(fact.terms(Place.COLUMN) - fact.terms(Place.PARENT))
        is_an_answer = any(label.is_a_question for label in fact.labels) or "?" in fact.keys[0]
        is_other = is_an_answer and bool(column & own and row & asked) and not (column & asked or row & own)
    return "is a share of something else" if is_other else ""


def stock(wanted: Wanted, fact: Fact, index: Index) -> str:
    """The number that there are is not the number that were added, and sales are not a volume."""
    if wanted.figure.kind is not Kind.LEVEL or wanted.figure.quantity.currency:
        return ""
    if wanted.unit is Unit.NUMBER and _ADDS.search(wanted.wording) and not fact.says(_ADDED, Place.SENTENCE):
        return "is not what was added"
    is_sales = fact.figure.quantity.currency and REVENUE in fact.figure.subject and not fact.says(_VOLUMES)
    is_a_volume = _VOLUME.search(wanted.wording) and not line_items(wanted.query.terms(Role.OWN))
    return "is a sum of money" if is_sales and is_a_volume else ""


def _with_any_profit(items: Terms) -> Terms:
    return items | vocabulary.FAMILIES[0] - {REVENUE} if "@profit" in items else items


VETOES = (line_item, whole, stock)
