"""Finds which lines of a list add up to which. Parts that add up belong together, whatever they are called."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import islice
from typing import Generic, TypeVar

from toolbox.evidence.facts import Fact
from toolbox.evidence.phrases import Place, stems_of
from toolbox.figures import vocabulary
from toolbox.figures.figure import Kind
from toolbox.figures.fiscal import Time
from toolbox.figures.quantity import Quantity, Unit

Line = TypeVar("Line")
Amounts = Mapping[Time | None, Quantity]
"""A line's, by period."""

_NOT_ADDED = stems_of(
    "average mean median per price ratio index score rate margin percent percentage npv irr scenario case option"
    " cumulative"
)
_FLOWS = stems_of(
    "orders bookings sold shipped delivered volume output generation production visits spend expense amount"
    " passengers pax journeys trips sailings flights carried cancelled claims calls tickets complaints incidents faults"
    " admissions parcels transactions sessions leads hires leavers adds disconnections despatches tonnes hours nights"
)
_LEVELS = stems_of("recurring arr mrr balance backlog closing opening")
_MOST_PARTS = 60
_NO_CHANCE, _SURE_DIGITS = 5, 3
"""Smaller numbers add up by accident, unless they do so in several periods or are called a total."""


@dataclass(frozen=True)
class Sum(Generic[Line]):
    """A line, with the lines that make it up, if any do."""

    line: Line
    amounts: Amounts
    parts: tuple["Sum[Line]", ...] = ()
    sign: int = 1
    """−1 where it is printed as a positive, and is taken off."""
    is_a_total: bool = False
    """It is called one."""

    def opened(self) -> tuple["Sum[Line]", ...]:
        return tuple(replace(part, sign=part.sign * self.sign) for part in self.parts)

    def totals(self) -> Iterator["Sum[Line]"]:
        if self.parts:
            yield replace(self, sign=1)
        for part in self.parts:
            yield from part.totals()


def footed(lines: Sequence[tuple[Line, Amounts, bool]], *, are_accounts: bool = False) -> list[Sum[Line]]:
    """The lines that are part of no other. Each comes with its amounts, and whether it is called a total.

    Accounts put a total under its parts, and statistics often put it above.
    """
    alone = [Sum(line, amounts, is_a_total=is_a_total) for line, amounts, is_a_total in lines]
    below = _stacked(alone, may_subtract=True)
    above = [_reversed(each) for each in reversed(_stacked(alone[::-1], may_subtract=False))]
    above = _stacked(above, may_subtract=False) if 1 < len(above) < len(alone) else above  # a pivot's grand total
    is_netted = not are_accounts and any(
        part.sign < 0 for top in below for whole in top.totals() for part in whole.parts
    )
    return below if len(below) + is_netted <= len(above) else above


def adds_up(parts: Sequence[Sum[Line]], whole: Amounts) -> bool:
    """Within their rounding, in each period that the whole and most of its parts are given for."""
    periods = [period for period in whole if 2 * sum(period in part.amounts for part in parts) > len(parts)]
    # A long sum does not come right by chance, so another year may be misprinted or on another footing.
    is_long = periods and parts[2:] and whole[periods[0]].digits >= _NO_CHANCE
    for period in periods[:1] if is_long else periods:
        given = [(part.sign, part.amounts[period]) for part in parts if period in part.amounts]
        gap = abs(sum(sign * each.value for sign, each in given) - whole[period].value)
        steps = [whole[period].step, *(each.step for _, each in given)]
        if gap > min(sum(steps, Decimal()) / 2, 2 * max(steps)) + abs(whole[period].value) * Decimal("1e-7"):
            return False
    return bool(periods) and any(each.value for each in whole.values())


def may_be_added(facts: Sequence[Fact]) -> bool:
    """They are sums of one line item, and no plan stands beside a result."""
    first = facts[0].figure
    items = {vocabulary.line_items(fact.labels[0].terms) for fact in facts} - {frozenset()}
    standings = {(fact.time, fact.figure.is_forecast) for fact in facts}
    is_a_sum = first.quantity.unit in (Unit.MONEY, Unit.NUMBER) and first.kind is Kind.LEVEL
    is_apart = any(each.says(_NOT_ADDED) for each in facts) or len(standings) > len({fact.time for fact in facts})
    return is_a_sum and len(items) <= 1 and not is_apart and not first.subject & vocabulary.UNSCALED


def is_a_flow(fact: Fact) -> bool:
    """Its months add up to a year, as those of sales do and those of subscribers do not."""
    items = vocabulary.line_items(fact.figure.subject) - vocabulary.STOCKS - {"@employees"}
    return (
        bool(items or fact.says(_FLOWS, Place.COLUMN))
        and not fact.says(_LEVELS)
        and not fact.figure.subject & vocabulary.STOCKS
    )


def _stacked(lines: Sequence[Sum[Line]], *, may_subtract: bool) -> list[Sum[Line]]:
    stack: list[Sum[Line]] = []
    for line in lines:
        amounts, is_a_total = line.amounts, line.is_a_total
        is_a_rate = any(each.unit is Unit.PERCENT for each in amounts.values())
        closes_a_list = line is lines[-1] and len(stack) > 3 and not is_a_rate
        digits = sum(each.digits - 1 for each in amounts.values()) + closes_a_list
        is_sure = not line.parts and (is_a_total or digits >= _SURE_DIGITS)
        readings = _readings(stack, amounts, may_subtract) if is_sure else ()
        parts = next((each for each in readings if _is_a_sum(each, is_a_total) and adds_up(each, amounts)), ())
        del stack[len(stack) - len(parts) :]
        stack.append(replace(line, parts=parts or line.parts))
    return stack


def _readings(stack: Sequence[Sum[Line]], whole: Amounts, may_subtract: bool) -> Iterator[tuple[Sum[Line], ...]]:
    """The runs at the end of the stack that come near the whole in one period, which is quick to tell."""
    period, wanted = next(((each, amount) for each, amount in whole.items() if amount.value), next(iter(whole.items())))
    added = slack = Decimal()
    for count, line in enumerate(reversed(stack[-_MOST_PARTS:]), 1):
        own = line.amounts.get(period)
        value = own.value if own else Decimal()
        added, slack = added + value, max(slack, 3 * (own or wanted).step, 3 * wanted.step, abs(wanted.value) / 10**6)
        if count > 1 and abs(added - wanted.value) <= slack:
            yield tuple(stack[-count:])
        if count > 1 and may_subtract and abs(2 * value - added - wanted.value) <= slack:
            yield line, *(replace(each, sign=-1) for each in stack[1 - count :])


def _is_a_sum(parts: Sequence[Sum[Line]], is_a_total: bool) -> bool:
    """A line that is repeated beside a nil is no total of the two."""
    given = (part for part in parts if any(each.value for each in part.amounts.values()))
    return is_a_total or len(list(islice(given, 2))) > 1


def _reversed(whole: Sum[Line]) -> Sum[Line]:
    return replace(whole, parts=tuple(map(_reversed, reversed(whole.parts))))
