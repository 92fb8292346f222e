"""How a source's readings bear on a claimed amount, and which prevails where they differ."""

from dataclasses import replace
from decimal import Decimal

from toolbox.checking.matching import CLOSE, MARGIN, SAME
from toolbox.checking.readings import Reading
from toolbox.figures.figure import Figure, Kind
from toolbox.figures.quantity import Agreement, Bound, Quantity, Unit, compare
from toolbox.figures.vocabulary import line_items


def agreement(figure: Figure, reading: Reading) -> Agreement:
    claimed, found = figure.quantity, reading.quantity
    if figure.kind is not Kind.LEVEL and not figure.direction:  # "a change of 5%" goes either way
        claimed, found = abs(claimed), abs(found)
    if claimed.unit is Unit.MULTIPLE and claimed.worded and claimed.value < 1:  # "more than halved" is less
        flipped = {Bound.OVER: Bound.UNDER, Bound.NEARLY: Bound.JUST_OVER, Bound.JUST_OVER: Bound.NEARLY}
        claimed = replace(claimed, bound=flipped.get(claimed.bound, claimed.bound))
    result = compare(claimed, found)
    if (
        result is Agreement.DIFFERS
        and _scale_is_unsure(claimed, reading)
        and _ties_at(claimed, found, (-6, -3, 3, 6, 9))
    ):
        return Agreement.UNDECIDED
    return result


def _scale_is_unsure(claimed: Quantity, reading: Reading) -> bool:
    """A table's "in millions" may not be meant for a count that stands among its sums of money."""
    if claimed.unit not in (Unit.MONEY, Unit.NUMBER):
        return False
    is_count = claimed.unit is Unit.NUMBER
    return any(fact.scale_is_assumed or (is_count and fact.figure.quantity.currency) for fact in reading.facts)


def _ties_at(claimed: Quantity, found: Quantity, powers: tuple[int, ...]) -> bool:
    return any(compare(claimed, found.times_ten_to(power)) is Agreement.TIES for power in powers)


def is_a_slip(claimed: Quantity, found: Quantity) -> bool:
    """The right digits with the wrong sign, scale or currency. They identify the figure as a tie would."""
    if claimed.bound in (Bound.OVER, Bound.UNDER) or claimed.worded:
        return False
    powers = (-2, 0, 2) if claimed.unit is Unit.POINTS else (0,) if claimed.digits < 2 else (-3, -1, 0, 1, 3)
    return _ties_at(replace(abs(claimed), currency=None), abs(found), powers)


def is_outranked(tie: Reading, rivals: list[Reading], ties: list[Reading]) -> bool:
    """Whether the claim's words fit a figure with another value better than the one that has its amount."""
    # There are many ways to work a figure out, so one that is worked out gets less benefit of the doubt.
    margin = MARGIN / 2 if tie.working else MARGIN
    for rival in filter(is_firm, rivals):
        if rival.working and not tie.working and tie.distance <= SAME:
            continue
        is_close = rival.distance <= (SAME if rival.facts[0].table is None else CLOSE + MARGIN)
        if is_close and rival.distance < tie.distance - margin:
            return True
        # A row with no date, as in a statement of equity, may be any year's.
        own, other = tie.facts[0], rival.facts[0]
        is_its_dated_twin = own.time is None and other.time and own.row and own.row.lower() == other.row.lower()
        if is_its_dated_twin and not rival.working and rival.distance < tie.distance - MARGIN / 2:
            return True
        # The same sum on figures with more digits settles what the rounded ones leave open.
        is_finer = tie.working and rival.working and 5 * rival.quantity.step < tie.quantity.step
        if is_finer and is_close and abs(rival.quantity.value - tie.quantity.value) <= tie.quantity.step / 2:
            return True
        # Under one label, a figure that the source gives once is a part of a far larger one that it keeps repeating.
        is_whole = abs(rival.quantity.value) > 2 * abs(tie.quantity.value) and tie.quantity.unit is Unit.MONEY
        if is_whole and rival.distance <= tie.distance and votes(rival, rivals) > 2 * votes(tie, ties):
            return True
    return False


def votes(reading: Reading, among: list[Reading]) -> int:
    def is_same(other: Reading) -> bool:
        slack = max(reading.quantity.step, other.quantity.step) / 2
        return abs(other.quantity.value - reading.quantity.value) <= slack

    return len({other.series for other in among if other.distance <= reading.distance + MARGIN and is_same(other)})


def is_firm(reading: Reading) -> bool:
    """Terms alone cannot tell "opened 47 stores" from "closed 47 stores", so prose must name a line item."""
    return all(
        fact.table is not None or line_items(fact.figure.subject | fact.figure.share_of) for fact in reading.facts
    )


def is_near(claimed: Quantity, found: Quantity) -> bool:
    return abs(found.value - claimed.value) <= abs(claimed.value) * Decimal("0.25")
