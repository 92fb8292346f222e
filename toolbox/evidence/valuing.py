"""A fact's amount as the claim would put it: its unit and its sign."""

import re
from dataclasses import replace

from toolbox.evidence.facts import Fact
from toolbox.evidence.index import Index
from toolbox.evidence.phrases import Place, stems_of
from toolbox.evidence.wanted import Wanted
from toolbox.figures import measures, vocabulary
from toolbox.figures.figure import Kind
from toolbox.figures.quantity import Quantity, Unit
from toolbox.figures.vocabulary import line_items

_A_RATE = stems_of("percent percentage share rate proportion distribution margin probability prevalence")
_NO_RATE = stems_of("number count n years ratio dollars amount median")
_DEFICITS = stems_of("deficit outflow burn")
_WENT_OUT = stems_of(" ".join(vocabulary.OUTFLOW))
_THE_AVERAGE = re.compile(r"(?:The|An?|Our) (?:average|typical) ")
_APIECE = stems_of("average mean typical per")
_A_GAIN = stems_of("gain inflow surplus")
_A_COST = stems_of("cost expense")


def unit(wanted: Wanted, fact: Fact, index: Index) -> str:
    """A number that is printed bare may be in any unit that its labels do not rule out."""
    measure, found = wanted.figure.quantity.measure, fact.figure.quantity
    is_plain, is_small = fact.is_bare and not found.measure, not found.power and abs(found.value) <= 100
    is_a_sum = found.currency and line_items(fact.figure.subject) - {"@employees"} and not fact.item_is_implied
    is_a_count = fact.says(_NO_RATE, Place.COLUMN) and not fact.says(_A_RATE, Place.COLUMN)
    is_a_count |= wanted.unit is Unit.PERCENT and is_plain and _has_its_percentage(fact, index)
    may_be = {
        None: True,
        Unit.MONEY: is_plain and (found.currency or not index.tables.currency or fact.passage is not None),
        Unit.PERCENT: is_plain and is_small and not (is_a_sum or is_a_count),
        Unit.POINTS: fact.address and (is_plain or found.unit is Unit.PERCENT) and is_small,
        Unit.MULTIPLE: fact.address and is_plain and is_small,
    }
    is_counted = wanted.unit is Unit.NUMBER and (wanted.wording.strip() or "@employees" in wanted.stems)
    if is_counted and found.currency and fact.address and fact.stems(Place.ROW) & vocabulary.PAID_OUT - wanted.stems:
        return "is a sum of money"  # "Employee benefits" are no employees
    is_convertible = measures.factor(found.measure, measure) if measure and found.measure else True
    return "" if (wanted.unit is found.unit or may_be.get(wanted.unit)) and is_convertible else "is in another unit"


def _has_its_percentage(fact: Fact, index: Index) -> bool:
    """A crosstab gives each answer twice under the same labels: as a count, and as a share."""
    rows = index.namesakes(fact.address) if fact.address else []
    twins = (each for each in index.in_rows(rows if len(rows) < 9 else []) if each.keys == fact.keys)
    return any(each.figure.quantity.unit is Unit.PERCENT and each.figure.kind is Kind.LEVEL for each in twins)


def is_a_guess(wanted: Wanted, fact: Fact, index: Index) -> bool:
    """Whether nothing in the source says that its bare number is in the claim's unit."""
    is_a_sum = fact.figure.quantity.currency and line_items(fact.figure.subject) - {"@employees"}
    if wanted.unit is Unit.NUMBER and is_a_sum:
        return bool(wanted.wording.strip())  # a cell's bare number may be money, but "218 sites" is not
    is_apiece = wanted.unit in (Unit.MONEY, Unit.NUMBER) and _THE_AVERAGE.match(wanted.wording)
    if is_apiece and not fact.says(_APIECE):
        return True
    if wanted.figure.quantity.measure and not fact.figure.quantity.measure:
        return True
    if wanted.unit in (None, fact.figure.quantity.unit) or fact.address is None:
        return wanted.unit not in (None, fact.figure.quantity.unit)
    table = index.tables.tables[fact.address[0]]
    is_headed_so = any(label.in_percent for label in (table.lead_in, table.corner, *table.headings))
    return wanted.unit is Unit.PERCENT and not (is_headed_so or fact.says(_A_RATE))


def as_meant(fact: Fact, wanted: Wanted, index: Index) -> Quantity:
    """It keeps its sign, unless that only shows that a cost is taken off."""
    figure, quantity = fact.figure, _in_its_unit(fact, wanted, index)
    if figure.kind is not Kind.LEVEL or wanted.figure.kind is not Kind.LEVEL or stems_of("positive") <= wanted.stems:
        return quantity
    if wanted.figure.quantity.value.is_signed():
        is_an_outflow = figure.subject & vocabulary.COSTS or fact.terms(Place.ROW) & wanted.stems & _DEFICITS
        return -abs(quantity) if is_an_outflow else quantity
    is_a_gain = wanted.stems & _A_GAIN - fact.stems(Place.COLUMN)
    return abs(quantity) if quantity.value < 0 and not is_a_gain and _is_taken_off(fact, wanted, index) else quantity


def _in_its_unit(fact: Fact, wanted: Wanted, index: Index) -> Quantity:
    is_finer = 0 < wanted.figure.quantity.step < fact.figure.quantity.step
    quantity = fact.stored if fact.stored and is_finer else fact.figure.quantity
    if wanted.unit is None:
        return quantity
    table = index.tables.tables[fact.address[0]] if fact.address else None
    if wanted.unit is Unit.PERCENT is not quantity.unit and table and table.holds_fractions(fact.evidence.column):
        quantity = replace(quantity.times_ten_to(2), power=0)
    return replace(quantity, unit=wanted.unit, currency=quantity.currency if wanted.unit is Unit.MONEY else None)


def _is_taken_off(fact: Fact, wanted: Wanted, index: Index) -> bool:
    """It is a cost, or is called a payment of some kind and is negative at every date."""
    items, own = line_items(fact.figure.subject), fact.stems(Place.COLUMN) - fact.labels[0].asides
    if items & vocabulary.SIGNED:
        return bool(own & wanted.stems & _A_COST or wanted.stems & _WENT_OUT)
    if fact.figure.quantity.unit is Unit.PERCENT:
        return bool(items & vocabulary.COSTS)
    series = index.series(fact)
    if items & vocabulary.STOCKS and any(each.figure.quantity.value > 0 for each in series):
        return False  # net debt that turns negative is net cash
    is_below_sales = fact.address and series[1:] and vocabulary.REVENUE in index.table_terms(fact.address[0])
    is_a_payment = (own & vocabulary.PAID_OUT or is_below_sales) and all(f.figure.quantity.value <= 0 for f in series)
    return bool(items or is_a_payment)
