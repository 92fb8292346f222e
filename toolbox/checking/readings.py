"""What a source gives for the thing that a claim names: stated outright, or worked out from its figures.

Nothing here looks at the claimed amount. Operands are chosen by what they are, never because they happen to fit.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from toolbox.checking.facts import Fact
from toolbox.checking.index import Index
from toolbox.checking.matching import CLOSE, PLAUSIBLE, When, distance
from toolbox.figures import derivations, vocabulary
from toolbox.figures.derivations import Derived
from toolbox.figures.figure import NOTHING, OF_THE_CHANGE, Figure, Kind
from toolbox.figures.fiscal import Time
from toolbox.figures.quantity import Agreement, Quantity, Unit, compare
from toolbox.figures.vocabulary import REVENUE, Terms, bases, line_items, telling

_WORKED_OUT = 0.1
"""So that a stated figure is preferred to a derived one."""
_ALTERNATIVES = 6
_COST = vocabulary.stem("expense")


@dataclass(frozen=True, slots=True)
class Reading:
    quantity: Quantity
    distance: float
    facts: tuple[Fact, ...]
    working: tuple[str, ...] = ()

    @property
    def series(self) -> tuple[object, ...]:
        return tuple(fact.series for fact in self.facts)


class Readings:
    def __init__(self, index: Index, addends: Sequence[Terms] = ()) -> None:
        """`addends` are the things that the claim says it has added together."""
        self._index = index
        self._addends = addends
        self._near: dict[Terms, list[Fact]] = {}

    def of(self, wanted: Figure, when: When) -> list[Reading]:
        """Nearest first."""
        found = self._levels(wanted, when) if wanted.kind is Kind.LEVEL else self._changes(wanted, when)
        return sorted(found, key=lambda reading: reading.distance)

    def _stated(self, wanted: Figure, when: When) -> list[Reading]:
        terms = wanted.subject | wanted.share_of
        if terms not in self._near:
            self._near[terms] = self._index.facts_near(terms)
        readings = []
        for fact in self._near[terms]:
            if fact.figure.kind is wanted.kind:
                apart = distance(wanted, when, fact, self._index)
                if apart is not None and apart <= PLAUSIBLE:
                    readings.append(Reading(as_meant(fact, wanted), apart, (fact,)))
        return _by_exact_name(wanted, readings)

    def _levels(self, wanted: Figure, when: When) -> list[Reading]:
        if OF_THE_CHANGE in wanted.share_of:
            return list(self._contributions(wanted, when))
        readings = self._stated(wanted, when)
        if wanted.quantity.unit in (Unit.PERCENT, Unit.MULTIPLE):
            return readings + list(self._ratios(wanted, when)) if wanted.share_of else readings
        if not any(reading.distance <= CLOSE for reading in readings):
            readings += [*self._sums(wanted, when), *self._differences(wanted, when)]
            for item in wanted.subject & vocabulary.SUMS.keys():
                parts = vocabulary.SUMS[item]
                spelled_out = replace(wanted, subject=wanted.subject - {item} | set(parts))
                readings += Readings(self._index, [frozenset({part}) for part in parts])._sums(spelled_out, when)
        return readings

    def _amounts(self, wanted: Figure, subject: Terms, when: When, unit: Unit) -> list[Reading]:
        """The nearest readings of an operand."""
        quantity = replace(abs(wanted.quantity), unit=unit)
        operand = replace(
            wanted,
            quantity=quantity,
            kind=Kind.LEVEL,
            subject=subject,
            places=wanted.places & subject,
            share_of=NOTHING,
            context=NOTHING,
        )
        return _nearest(self._levels(operand, when))

    def _ratios(self, wanted: Figure, when: When) -> Iterator[Reading]:
        own_item = line_items(wanted.subject) - line_items(wanted.share_of)
        if own_item:  # a margin is over the revenue of the same segment
            scope = wanted.subject - line_items(wanted.subject) - bases(wanted.subject)
            shapes = [
                (
                    wanted.subject | telling(wanted.share_of) - line_items(wanted.share_of) - bases(wanted.share_of),
                    wanted.share_of | scope,
                    0.0,
                )
            ]
            if own_item == {"@profit"}:  # a bare margin may be the gross one
                shapes.append((wanted.subject - own_item | {"@gross profit"}, wanted.share_of | scope, 0.1))
            shapes.append((wanted.subject, wanted.share_of, 0.35 if wanted.share_of == {REVENUE} else 0.0))
        else:  # a share is a part of the same line
            shapes = [(wanted.subject | wanted.share_of, wanted.share_of, 0.0), (wanted.subject, wanted.share_of, 0.1)]
        for (top, bottom, extra), unit in product(
            shapes, (Unit.MONEY,) if line_items(wanted.share_of) - {"@employees"} else (Unit.MONEY, Unit.NUMBER)
        ):
            if not telling(top) - telling(bottom):
                continue
            for part, whole in _pairs(
                self._amounts(wanted, top, when, unit), self._amounts(wanted, bottom, when, unit)
            ):
                ratio = derivations.ratio(part.quantity, whole.quantity, wanted.quantity.unit)
                # A part that is larger than its whole was not a part of it.
                if ratio and (own_item or ratio.quantity.value <= 100):
                    yield from combined(ratio, [part, whole], extra)

    def _contributions(self, wanted: Figure, when: When) -> Iterator[Reading]:
        """A part's change, as a share of the change in the whole."""
        whole = wanted.share_of - {OF_THE_CHANGE}
        whole |= NOTHING if telling(whole) else {REVENUE}
        for unit in (Unit.MONEY, Unit.NUMBER):
            moved = replace(wanted, kind=Kind.CHANGE, quantity=replace(wanted.quantity, unit=unit), share_of=NOTHING)
            parts, wholes = (
                _nearest([reading for reading in self._changes(figure, when) if reading.working])
                for figure in (
                    replace(moved, subject=wanted.subject | whole),
                    replace(moved, subject=whole, places=wanted.places & whole, context=NOTHING),
                )
            )
            for part, total in _pairs(parts, wholes):
                yield from combined(derivations.ratio(part.quantity, total.quantity, Unit.PERCENT), [part, total])

    def _sums(self, wanted: Figure, when: When) -> Iterator[Reading]:
        if not 2 <= len(self._addends) <= 4 or not all(addend <= wanted.subject for addend in self._addends):
            return
        shared = wanted.subject.difference(*self._addends)
        items = line_items(frozenset().union(*self._addends))
        alone = Readings(self._index)
        choices = [
            alone._amounts(
                wanted, shared | addend | (items if len(items) == 1 else NOTHING), when, wanted.quantity.unit
            )
            for addend in self._addends
        ]
        for parts in product(*(choice[:2] for choice in choices)):
            if are_concurrent(parts):
                yield from combined(derivations.total([part.quantity for part in parts]), parts)

    def _differences(self, wanted: Figure, when: When) -> Iterator[Reading]:
        for item in wanted.subject & vocabulary.DIFFERENCES.keys():
            rest = wanted.subject - {item}
            wholes, parts = (
                self._amounts(wanted, rest | {name}, when, Unit.MONEY) for name in vocabulary.DIFFERENCES[item]
            )
            for whole, part in _pairs(wholes, parts):
                yield from combined(derivations.difference(whole.quantity, part.quantity), [whole, part])

    def _changes(self, wanted: Figure, when: When) -> list[Reading]:
        base = self._base(wanted, when)
        readings = [r for r in self._stated(wanted, when) if _is_from(r.facts[0], base if wanted.base else None)]
        if when.time is None or wanted.subject & vocabulary.GROWTH_RATES:
            return readings
        for unit in _units_of_level(wanted):
            level = replace(wanted, kind=Kind.LEVEL, quantity=replace(abs(wanted.quantity), unit=unit))
            for now in _nearest(self._levels(level, when), _ALTERNATIVES * 2):
                earlier = self._earlier(now, level, base)
                befores = _nearest(self._levels(replace(level, is_forecast=False), When(earlier))) if earlier else []
                befores = [before for before in befores if before.facts[0].time not in (None, now.facts[0].time)]
                in_series = [before for before in befores if before.series == now.series]
                elsewhere = [before for before in befores if _continues(before, now)]
                for before in (in_series or elsewhere)[:1]:
                    readings += combined(change(wanted, now, before), [now, before])
        return readings

    def _base(self, wanted: Figure, when: When) -> Time | None:
        if wanted.base is None or when.time is None:
            return None
        return self._index.calendar.place_base(wanted.base, when.time)

    def _earlier(self, now: Reading, level: Figure, base: Time | None) -> Time | None:
        """The year before, or for a balance in an interim report that has no such column, the last year end."""
        time = now.facts[0].time
        if time is None or base is not None:
            return base and time and Time(base.end, base.months or time.months)
        if level.subject & vocabulary.STOCKS and not _nearest(self._levels(level, When(time.year_before()))):
            return Time(self._index.calendar.last_year_end(time.end))
        return time.year_before()


def _by_exact_name(wanted: Figure, readings: list[Reading]) -> list[Reading]:
    """Where a source has both "Net sales" and "Total revenues", a claim that uses one name does not mean the other."""
    name = wanted.wording.removesuffix("s")
    named = [r for r in readings if name in r.facts[0].label.split(", ")[-1].lower() and r.distance <= _WORKED_OUT]
    if REVENUE not in wanted.subject or " " not in name or not named:
        return readings
    return [r for r in readings if any(compare(r.quantity, n.quantity) is not Agreement.DIFFERS for n in named)]


def as_meant(fact: Fact, wanted: Figure) -> Quantity:
    """Tables bracket costs at will, so only the lines that can really be negative keep their sign."""
    figure = fact.figure
    quantity = figure.quantity
    if fact.may_be_count:
        unit = wanted.quantity.unit
        quantity = replace(quantity, unit=unit, currency=quantity.currency if unit is Unit.MONEY else None)
    is_count = quantity.unit is Unit.NUMBER and not wanted.subject & vocabulary.SIGNED
    is_a_cost = _COST in figure.subject & wanted.subject  # as "Corporate costs" among the segments' profits
    if figure.kind is not Kind.LEVEL or (figure.subject & vocabulary.SIGNED and not is_count and not is_a_cost):
        return quantity
    if wanted.quantity.value.is_signed():
        return -abs(quantity) if line_items(wanted.subject) & vocabulary.COSTS else quantity
    return abs(quantity)


def _units_of_level(wanted: Figure) -> tuple[Unit, ...]:
    unit = wanted.quantity.unit
    if unit is Unit.POINTS or (wanted.share_of and unit in (Unit.PERCENT, Unit.MULTIPLE)):
        return (Unit.PERCENT,)
    if unit is Unit.MULTIPLE:
        return (Unit.MONEY, Unit.NUMBER, Unit.PERCENT)
    return (unit,) if unit in (Unit.MONEY, Unit.NUMBER) else (Unit.MONEY, Unit.NUMBER)


def change(wanted: Figure, now: Reading, before: Reading) -> Derived | None:
    later, earlier = now.quantity, before.quantity
    if later.value < 0 and earlier.value < 0 and (wanted.is_loss or not wanted.subject & vocabulary.SIGNED):
        later, earlier = abs(later), abs(earlier)
    unit = wanted.quantity.unit
    if wanted.kind is Kind.CAGR:
        times = now.facts[0].time, before.facts[0].time
        years = round((times[0].end - times[1].end) / 12) if times[0] and times[1] and wanted.base else 0
        return derivations.cagr(later, earlier, years)
    if unit is Unit.PERCENT:
        return derivations.growth(later, earlier) if earlier.value > 0 else None
    if unit is Unit.MULTIPLE:
        return derivations.ratio(later, earlier, unit)
    return derivations.difference(later, earlier)


def _continues(before: Reading, now: Reading) -> bool:
    """Whether a cell of another table can be taken for the same line: named exactly, and of a like size."""
    sizes = sorted(abs(reading.quantity.value) for reading in (before, now))
    is_exact = max(before.distance, now.distance) <= _WORKED_OUT and before.facts[0].table is not None
    return is_exact and sizes[1] <= 5 * sizes[0]


def _is_from(fact: Fact, base: Time | None) -> bool:
    """A change that names no starting point is on the year before."""
    if fact.time is None:
        return base is None
    usual = fact.time.end - 12
    is_balance = base is None and bool(fact.figure.subject & vocabulary.STOCKS)
    return is_balance or abs((fact.base.end if fact.base else usual) - (base.end if base else usual)) <= 1


def _nearest(readings: list[Reading], limit: int = _ALTERNATIVES) -> list[Reading]:
    best = min((reading.distance for reading in readings), default=0.0)
    close = [reading for reading in readings if reading.distance <= min(best + 0.16, CLOSE)]
    return sorted(close, key=lambda reading: reading.distance)[:limit]


def _pairs(firsts: list[Reading], seconds: list[Reading]) -> list[tuple[Reading, Reading]]:
    """Operands from one table, where there are such."""
    pairs = [pair for pair in product(firsts, seconds) if are_concurrent(pair)]
    return [(a, b) for a, b in pairs if a.facts[0].table == b.facts[0].table] or pairs


def are_concurrent(operands: Sequence[Reading]) -> bool:
    """Different figures, and not one for a quarter and another for its year."""
    facts = [operand.facts[0] for operand in operands]
    flows = [fact for fact in facts if not fact.figure.subject & vocabulary.STOCKS]
    lengths = {fact.time.months for fact in flows if fact.time} - {None}
    return len(lengths) <= 1 and len({operand.series for operand in operands}) == len(operands)


def combined(derived: Derived | None, operands: Sequence[Reading], extra: float = 0.0) -> list[Reading]:
    if derived is None:
        return []
    apart = max(operand.distance for operand in operands) + _WORKED_OUT + extra
    facts = tuple(fact for operand in operands for fact in operand.facts)
    steps = tuple(step for operand in operands for step in operand.working)
    return [Reading(derived.quantity, apart, facts, (*steps, derived.working))]
