"""An amount with its unit and precision, and whether two of them agree."""

from dataclasses import dataclass, replace
from decimal import Decimal
from enum import Enum, StrEnum

from toolbox.figures.measures import factor

INFINITY = Decimal("Infinity")


class Unit(StrEnum):
    MONEY = "money"
    PERCENT = "percent"
    POINTS = "points"
    """Percentage points. Basis points are hundredths of one."""
    MULTIPLE = "multiple"
    NUMBER = "number"


class Bound(StrEnum):
    EXACT = "exact"
    ABOUT = "about"
    OVER = "over"
    UNDER = "under"
    NEARLY = "nearly"
    JUST_OVER = "just_over"


_ABOVE, _BELOW = (Bound.OVER, Bound.JUST_OVER), (Bound.UNDER, Bound.NEARLY)
_OPPOSED = dict.fromkeys(_ABOVE, _BELOW) | dict.fromkeys(_BELOW, _ABOVE)


class Agreement(Enum):
    TIES = "ties"
    DIFFERS = "differs"
    UNDECIDED = "undecided"
    """The source is too coarse to say, or is in another currency."""


@dataclass(frozen=True, slots=True)
class Quantity:
    value: Decimal
    """Signed, and in whole units: 4.2bn is 4200000000."""
    step: Decimal
    """What one in the last written digit is worth."""
    unit: Unit = Unit.NUMBER
    currency: str | None = None
    bound: Bound = Bound.EXACT
    high: Decimal | None = None
    """The far end of a range."""
    power: int = 0
    """The power of ten that it was written in: 9 for "bn", -2 for cents and basis points."""
    worded: bool = False
    """A fraction or multiple in words, which is never meant exactly."""
    derived: bool = False
    """Worked out from other figures, so that `step` is all the room their rounding leaves."""
    measure: str | None = None
    """Its physical unit, by its name in pint."""

    def __neg__(self) -> "Quantity":
        return replace(self, value=-self.value, high=None if self.high is None else -self.high)

    def __abs__(self) -> "Quantity":
        return -self if self.value < 0 else self

    def times_ten_to(self, power: int) -> "Quantity":
        """With the scale that a heading states."""
        high = None if self.high is None else self.high.scaleb(power)
        return replace(
            self, value=self.value.scaleb(power), step=self.step.scaleb(power), high=high, power=self.power + power
        )

    def converted(self, measure: str | None) -> "Quantity":
        """In another physical unit, where there is a way from one to the other."""
        times = factor(self.measure, measure) if self.measure and measure and measure != self.measure else None
        if times is None:
            return self
        high = None if self.high is None else self.high * times
        return replace(self, value=self.value * times, step=self.step * times, high=high, measure=measure)

    @property
    def is_loose(self) -> bool:
        """It is a limit or is put in words, so that many amounts would tie with it."""
        return self.worded or self.bound in (Bound.OVER, Bound.UNDER)

    @property
    def digits(self) -> int:
        """Significant digits, not counting zeros that may only be rounding."""
        text = str(abs(int(self.value / self.step))) if self.step else "0"
        return len(text if self.step < Decimal(10) ** self.power else text.rstrip("0"))


NIL = Quantity(Decimal(0), Decimal(0))


def compare(claimed: Quantity, found: Quantity) -> Agreement:
    """Whether the source's amount is one that the claim's wording allows. The units must already be of one kind."""
    if claimed.currency and found.currency and claimed.currency != found.currency:
        # The same digits under another sign are a slip. Other digits may be a conversion, which is never made here.
        same_digits = compare(replace(claimed, currency=None), found) is Agreement.TIES
        return Agreement.DIFFERS if same_digits else Agreement.UNDECIDED
    found = found.converted(claimed.measure)
    if found.high is not None:
        return _compare_with_range(claimed, found)
    if found.bound in (Bound.OVER, Bound.UNDER):
        return _compare_with_bound(claimed, found)
    if claimed.value == found.value and claimed.bound in _OPPOSED.get(found.bound, ()):
        return Agreement.DIFFERS
    low, high = allowed(claimed)
    if found.derived:
        overlap = found.value - found.step / 2 < high and found.value + found.step / 2 > low
        is_point = claimed.bound not in (Bound.OVER, Bound.UNDER)
        if low < found.value < high or not (overlap and is_point):
            return Agreement.TIES if low < found.value < high else Agreement.DIFFERS
        # 7 over 4 may be anything from 1.4 to 2.1, and bears none of them out.
        is_close = abs(found.value - claimed.value) <= max(abs(claimed.value) / 5, claimed.step)
        return Agreement.TIES if is_close else Agreement.UNDECIDED
    if low <= found.value <= high:
        return Agreement.TIES
    is_vague = found.worded or found.bound is not Bound.EXACT
    found_low, found_high = allowed(found) if is_vague else _around(found.value, found.step / 2)
    return Agreement.UNDECIDED if found_low <= claimed.value <= found_high else Agreement.DIFFERS


def is_a_slip(claimed: Quantity, found: Quantity) -> bool:
    """The right digits with the wrong sign, scale, currency or physical unit."""
    if claimed.is_loose:
        return False
    powers = (
        (-2, 0, 2) if claimed.unit is Unit.POINTS else (-3, 0, 3) if claimed.digits < 2 else (-6, -3, -1, 0, 1, 3, 6)
    )
    digits = replace(abs(claimed), currency=None, measure=None)
    return any(compare(digits, abs(found).times_ten_to(power)) is Agreement.TIES for power in powers)


def allowed(quantity: Quantity) -> tuple[Decimal, Decimal]:
    """The true values that a careful writer could have put this way."""
    size, slack = abs(quantity.value), _slack(quantity)
    if quantity.high is not None:
        ends = sorted((quantity.value, quantity.high))
        return ends[0] - quantity.step / 2, ends[1] + quantity.step / 2
    tenth = max(size / 10, slack)
    low, high = {
        Bound.OVER: (size, INFINITY),
        Bound.UNDER: (Decimal(0), size),
        Bound.NEARLY: (size - tenth, size + (slack if quantity.worded else 0)),
        Bound.JUST_OVER: (size, size + tenth),
    }.get(quantity.bound, _around(size, slack))
    return (-high, -low) if quantity.value.is_signed() else (low, high)


def _slack(quantity: Quantity) -> Decimal:
    size, half_step = abs(quantity.value), quantity.step / 2
    if quantity.worded:
        return max(half_step, size * Decimal("0.1" if quantity.bound is Bound.ABOUT else "0.06"))
    if not size:
        return half_step
    if quantity.unit is Unit.MULTIPLE:  # nobody calls 1.5 times "2x"
        half_step = min(half_step, size * Decimal("0.15"))
    # "$210m" and "73,300" may be rounded at their zeros, but "$100m" is taken to two digits and "40%" as it stands.
    if quantity.step >= Decimal(10) ** quantity.power:
        half_step = max(half_step, Decimal(10) ** (size.adjusted() + 1 - max(quantity.digits, 2)) / 2)
    if quantity.bound is Bound.ABOUT and quantity.digits <= 2:
        return max(half_step, size * Decimal("0.05" if quantity.digits == 1 else "0.025"))
    return half_step


def _around(value: Decimal, slack: Decimal) -> tuple[Decimal, Decimal]:
    return value - slack, value + slack


def _compare_with_range(claimed: Quantity, found: Quantity) -> Agreement:
    assert found.high is not None
    low, high = sorted((found.value, found.high))
    if claimed.high is not None:
        ends = zip(sorted((claimed.value, claimed.high)), (low, high), strict=True)
        return Agreement.TIES if all(abs(a - b) <= claimed.step / 2 for a, b in ends) else Agreement.DIFFERS
    least, most = allowed(claimed)
    if claimed.bound is Bound.ABOUT and least <= (low + high) / 2 <= most:
        return Agreement.TIES
    if least <= low and high <= most:
        return Agreement.TIES
    return Agreement.UNDECIDED if least <= high and low <= most else Agreement.DIFFERS


def _compare_with_bound(claimed: Quantity, found: Quantity) -> Agreement:
    """The source says "more than 40 million". That bears out "over 40m" and "40m", and leaves "45m" open."""

    if abs(claimed.value - found.value) <= min(claimed.step, found.step) / 2:
        if found.bound is Bound.UNDER and claimed.bound in (Bound.EXACT, Bound.ABOUT):
            return Agreement.UNDECIDED  # "up to 30%" may be far less
        return Agreement.DIFFERS if claimed.bound in _OPPOSED[found.bound] else Agreement.TIES
    (low, high), (found_low, found_high) = allowed(claimed), allowed(found)
    if claimed.bound is found.bound and low <= found_low and found_high <= high:
        return Agreement.TIES
    # Nobody writes "more than 40 million" of 400 million.
    near = abs(found.value) / Decimal("1.25") <= abs(claimed.value) <= abs(found.value) * Decimal("1.25")
    return Agreement.UNDECIDED if near and low <= found_high and found_low <= high else Agreement.DIFFERS
