"""How an exhibit writes its figures: all in one scale, with no more digits than a reader wants or the source has."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Decimal
from statistics import median

from toolbox.figures.measures import symbol
from toolbox.figures.quantity import Quantity, Unit
from toolbox.figures.units import Denomination

_SIGNS = {"USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "INR": "₹", "AUD": "A$", "CAD": "C$", "SGD": "S$"}
_SCALES = {3: "k", 5: " lakh", 6: "m", 7: " crore", 9: "bn", 12: "tn"}
_RATES = {Unit.PERCENT: "%", Unit.POINTS: "pp", Unit.MULTIPLE: "x"}
_INDIAN = (5, 7)


@dataclass(frozen=True)
class Style:
    like: Quantity
    power: int = 0
    places: int = 0

    @staticmethod
    def of(quantities: Sequence[Quantity]) -> "Style":
        """Three digits for the largest, and two at least for a typical one."""
        like = next((each for each in quantities if each.currency), quantities[0])
        sizes = [abs(each.value) for each in quantities if each.value] or [Decimal(1)]
        largest, typical = max(sizes), median(sizes)
        power = 0 if like.unit in _RATES else max(0, *(each.power for each in quantities))
        if like.unit not in _RATES and power not in _INDIAN:
            power -= power % 3
            while (
                power < 12
                and largest.scaleb(-power) >= {0: 1_000_000, 3: 1000}.get(power, 10_000)
                and typical.scaleb(-power) >= 1000
            ):
                power += 3
            while power and typical.scaleb(-power) < Decimal("0.1"):
                power -= 3
        wanted = max(2 - largest.scaleb(-power).adjusted(), 1 - typical.scaleb(-power).adjusted(), 0)
        if like.unit in _RATES:
            wanted = min(wanted, 1) if typical >= Decimal("0.1") else wanted
            wanted = max(wanted, int(typical < 200 and not all(each.derived for each in quantities)))
        elif like.unit is Unit.MONEY and not power and largest < 100:
            wanted = max(wanted, 2)  # An amount per share has its cents.
        given = [max(0, power - each.step.adjusted()) if each.step else 6 for each in quantities if not each.derived]
        return Style(like, power, min(wanted, max(given, default=wanted)))

    def for_gaps(self, gaps: Iterable[Quantity]) -> "Style":
        """With a decimal, if a gap between two of its figures would have a single digit without."""
        finest = min((abs(each.value) for each in gaps if each.value), default=0)
        return replace(self, places=max(self.places, int(finest < 10 ** (self.power + 1) and self.power > 3)))

    def whole(self) -> "Style":
        return Style(self.like, self.power, 0)

    @property
    def unit(self) -> str:
        """For the line under the title: "USD billions"."""
        scale = Denomination(self.like.currency, self.power).in_words()
        measure = symbol(self.like.measure) if self.like.measure else ""
        return _RATES.get(self.like.unit) or " of ".join(filter(None, (scale, measure)))

    def value(self, quantity: Quantity) -> Decimal:
        rounded = quantity.value.scaleb(-self.power).quantize(Decimal(1).scaleb(-self.places), ROUND_HALF_UP)
        return rounded if rounded else abs(rounded)

    def text(self, quantity: Quantity, *, signed: bool = False) -> str:
        value, currency = (
            self.value(quantity),
            quantity.currency or (quantity.unit is Unit.MONEY and self.like.currency),
        )
        sign = "−" if value < 0 else "+" if signed and value else ""
        money = _SIGNS.get(currency, f"{currency} ") if currency else ""
        measure = f" {symbol(quantity.measure)}" if quantity.measure else ""
        return f"{sign}{money}{abs(value):,f}{_RATES.get(quantity.unit) or _SCALES.get(self.power, '')}{measure}"

    def in_prose(self, quantity: Quantity) -> str:
        """As the chart has it, unless it is of another kind, or the chart leaves it a single digit."""
        is_alike = (quantity.unit, quantity.currency) == (self.like.unit, self.like.currency)
        if is_alike and len(self.value(quantity).as_tuple().digits) > 1:
            return self.text(quantity)
        return alone(quantity)


def alone(quantity: Quantity, *, signed: bool = False) -> str:
    """A rate that was worked out gets two digits."""
    style = Style.of([quantity])
    is_round = quantity.derived and quantity.unit in _RATES and abs(quantity.value) >= Decimal("9.95")
    if quantity.derived and quantity.unit not in (Unit.PERCENT, Unit.MULTIPLE) and quantity.step:
        style = Style(quantity, style.power, min(style.places, max(0, style.power - quantity.step.adjusted())))
    if style.power in (3, 6, 9) and abs(style.value(quantity)) >= 1000:
        style = Style(quantity, style.power + 3, 1)
    if 0 < abs(style.value(quantity)) < 1 and style.power in (3, 6, 9, 12) and quantity.step < 10**style.power / 100:
        style = Style(quantity, style.power - 3, 0)
    return (style.whole() if is_round else style).text(quantity, signed=signed)
