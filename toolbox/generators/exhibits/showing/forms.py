"""The forms that some data can take, the best for the request first, each with the figures that it shows."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from toolbox.evidence.phrases import stems_of
from toolbox.figures import vocabulary
from toolbox.figures.quantity import Unit
from toolbox.generators.exhibits import dating
from toolbox.generators.exhibits.asking import Brief
from toolbox.generators.exhibits.data import Data, Line
from toolbox.generators.exhibits.exhibit import Form
from toolbox.generators.exhibits.reckoning import Reckoned, growth, total
from toolbox.generators.exhibits.showing.requested import as_requested

_MOST_PARTS, _MOST_LINES, _MOST_STEPS, _MOST_BARS, _MOST_TILES = 6, 6, 8, 15, 4
_MOST_STACKS, _MOST_COLUMNS, _FEWEST_FOR_LINES, _TABLE_ROWS, _TABLE_COLUMNS = 6, 12, 7, 14, 7
_ORDERED = re.compile(r"\d|^(?:very|somewhat|strongly|fairly|neither|first|second)\b", re.IGNORECASE)
_FROM_TO = re.compile(r"\bfrom\b.+\bto\b", re.IGNORECASE)
_OWED = frozenset({"@debt", "@net debt", "@long-term debt", "@tax rate"})
_LESS_IS_BETTER = vocabulary.COSTS | vocabulary.BETTER_LOWER | _OWED | stems_of("cost expense scrap leverage")
_INVESTED = frozenset({"@capex", "@R&D", "@marketing", "@advertising", "@dividends", "@buybacks"})

_MIX = ("largest", "shift", "concentration", "fastest", "total span", "gap", "smallest")
_RANK = ("largest", "gap", "average", "concentration", "smallest", "fastest", "total span")
_TREND = ("span", "turn", "latest", "pace", "size", "step")


@dataclass(frozen=True)
class View:
    form: Form
    data: Data
    """What it shows."""
    points: tuple[str, ...]
    """The kinds of finding that it bears out, the best for a title first."""
    ground: Data | None = None
    """What its findings are worked out from, where it shows only a part of that, or growth rates."""


def views_of(data: Data, brief: Brief) -> list[View]:
    kinds = (
        (data.is_against_a_plan, _against_a_plan),
        (data.are_measures, _of_measures),
        (data.is_crossed, _of_a_crossing),
        (len(data.lines) > 1, _of_lines),
    )
    views: dict[Form, View] = {}
    for view in next((maker for is_so, maker in kinds if is_so), _of_one_line)(as_requested(data, brief), brief):
        views.setdefault(view.form, view)
    return sorted(views.values(), key=lambda view: view.form != brief.form)


def is_a_cost(measure: str) -> bool:
    """Less of it is better."""
    return not _LESS_IS_BETTER.isdisjoint(word.term for word in vocabulary.words(measure))


def best_in(line: Line) -> str:
    """The column to mark, if one is best. Spending least on research is neither good nor bad."""
    if not _INVESTED.isdisjoint(word.term for word in vocabulary.words(line.name)):
        return ""
    pick: Callable[..., Reckoned] = min if is_a_cost(line.name) or "combined ratio" in line.name.lower() else max
    best = pick(line.figures.values(), key=lambda each: each.value)
    columns = [column for column, each in line.figures.items() if each.value == best.value]
    return columns[0] if len(columns) == 1 < len(line.figures) else ""


def _of_one_line(data: Data, brief: Brief) -> Iterator[View]:
    count = len(data.columns)
    is_about_one = len(brief.periods) == 1 and brief.is_about_change and not brief.is_over_time
    points = ("latest", *_TREND) if is_about_one else _TREND
    is_even = len({b.end - a.end for a, b in zip(data.times, data.times[1:], strict=False)}) == 1
    is_long = count > 2 * _MOST_COLUMNS
    fits: dict[Form, bool] = {"columns": count > 1 and not is_long, "lines": (count > 2 and is_even) or is_long}
    forms = [form for form, is_fit in fits.items() if is_fit]
    yield from (View(form, data, points) for form in (forms[::-1] if count >= _FEWEST_FOR_LINES else forms))
    yield View("tiles", replace(_last_two(data), are_measures=True), ("measure",))


def _against_a_plan(data: Data, brief: Brief) -> Iterator[View]:
    points = ("total variance", "variance") if brief.aim == "drivers" else ("variance", "total variance")
    if not data.lines[1:]:
        yield from (View("columns", data, points), View("tiles", replace(data, are_measures=True), points))
        return
    views = [View("table", replace(data, lines=data.lines[:_TABLE_ROWS]), points, data)]
    if data.are_measures:
        views.append(View("tiles", replace(data, lines=data.lines[:_MOST_TILES]), points))
    elif data.total:
        steps = _folded(data, _MOST_STEPS, lambda line: _size(data.change_in(line)))
        views.insert(brief.aim != "drivers", View("bridge", steps, points, data))
    yield from views


def _of_measures(data: Data, brief: Brief) -> Iterator[View]:
    table = View("table", data.only(data.columns[-_TABLE_COLUMNS:]) if data.times else data, ("measure",))
    if not data.times and data.columns[1:]:
        yield table
        return
    latest = _last_two(data)
    tiles = View("tiles", replace(latest, lines=latest.lines[:_MOST_TILES]), ("headline", "measure"))
    is_over_time = data.is_over_time and brief.is_over_time
    units = {(each.quantity.unit, each.quantity.currency) for line in data.lines for each in line.figures.values()}
    lines = [View("lines", replace(data, are_measures=False), ("measure",), data)] * (
        len(units) == 1 and len(data.times) > 2
    )
    is_too_many = len(data.lines) > _MOST_TILES and brief.aim != "key"
    yield from [*lines, table, tiles] if is_over_time else [table, tiles] if is_too_many else [tiles, table, *lines]


def _of_a_crossing(data: Data, brief: Brief) -> Iterator[View]:
    if data.has_shares and len(data.lines) <= _MOST_PARTS + 1:
        yield View("shares", data, ("range",))
    yield View("table", replace(data, total=None), ("range",))


def _of_lines(data: Data, brief: Brief) -> Iterator[View]:
    views = {name: view for name, view in _possible(data, brief) if view}
    is_one_period = (len(brief.periods) == 1 and not brief.is_over_time) or not data.is_over_time
    is_a_share = any(each.quantity.unit is Unit.PERCENT for each in data.lines[0].figures.values())
    over_time = ["shares" if is_a_share else "stacked", "lines", "table"]
    if len(data.columns) > _MOST_COLUMNS or data.ranked[_MOST_PARTS + 2 :]:
        over_time = ["lines", "table", "stacked"] if len(data.columns) > _MOST_COLUMNS else over_time
    asks_for_time = brief.is_over_time
    # In a long run of 100% columns, a thin part has no room for its figures.
    if data.plan or (is_a_share and data.focus and asks_for_time and len(data.columns) >= _FEWEST_FOR_LINES):
        first = ["lines", "table"]
    elif brief.aim == "drivers" or (data.is_a_walk and not brief.dimension):
        first = ["walk", "bridge"] if not (brief.is_about_change or asks_for_time) else ["bridge", "walk"]
    elif brief.aim == "fastest" or (brief.is_about_change and brief.aim == "rank"):
        first = ["growth", *over_time]
    elif brief.aim == "mix":
        is_now = is_one_period or (data.ranked[_MOST_PARTS + 1 :] and not asks_for_time)
        amounts = over_time[:1] * (asks_for_time and not brief.says("shares"))  # "Broken down by type, 2021 to 2023"
        first = ["bars"] if is_now else [*amounts, "shares", *over_time * asks_for_time]
    elif brief.aim == "rank" and not asks_for_time:
        first = ["bars"]
    elif asks_for_time or (brief.is_about_change and data.is_over_time):
        first = over_time
    else:
        first = ["bars"] if is_one_period or data.ranked[_MOST_PARTS + 1 :] else [over_time[0]]
    rest = ["bars", "stacked", "shares", "bridge", "walk", "lines", "table"]
    yield from (views[name] for name in dict.fromkeys([*first, *rest]) if name in views)


def _possible(data: Data, brief: Brief) -> Iterator[tuple[str, View | None]]:
    is_dated = brief.is_over_time
    recent = data if is_dated else data.only(data.columns[-(_MOST_STACKS - 1) :])
    now, pair = data.only(data.columns[-1:]), data.only((data.first, data.last)) if is_dated else _last_two(data)
    downwards = ("slowest", "smallest") if brief.says("downwards") else ()
    yield "bars", View("bars", _bars(now, brief), (*downwards[1:], *_RANK), now) if not data.is_a_walk else None
    if _can_be_stacked(recent):
        parts = _folded(_largest_first(recent), _MOST_PARTS, lambda line: _size(line.figures.get(data.last)))
        is_a_shift = is_dated or not data.focus or _FROM_TO.search(brief.text)
        if recent.has_shares:
            yield "shares", View("shares", parts, ("shift", *_MIX) if is_a_shift else _MIX, recent)
        if next(iter(data.lines[0].figures.values())).quantity.unit is not Unit.PERCENT:
            yield (
                "stacked",
                View("stacked", parts, ("driver", "total span", "fastest", "largest", "shift", "move"), recent),
            )
    if data.total and data.is_over_time:
        steps = _folded(pair, _MOST_STEPS, lambda line: _size(pair.change_in(line)))
        yield "bridge", View("bridge", steps, ("driver", "total span", "drag", "next"), pair)
    if data.total and (data.is_a_walk or not now.has_shares):
        yield (
            "walk",
            View(
                "bridge",
                _folded(now, _MOST_STEPS + 1, lambda line: abs(line.figures[data.last].value)),
                (
                    "walk",
                    "cost",
                    "total span",
                ),
                now,
            ),
        )
    if data.is_over_time and not data.is_a_walk:
        named = sorted(data.ranked, key=lambda line: line.name != data.focus)[:_MOST_LINES]
        lines = replace(data, lines=tuple(line for line in data.ranked if line in named), total=None)
        points = (*downwards[:1], "fastest", "move", "largest", "slowest", "gap")
        yield (
            "lines",
            View("lines", lines, points, data) if data.columns[2:] and not data.ranked[_MOST_LINES:] else None,
        )
        if rates := _growth(pair):
            yield "growth", View("bars", _bars(rates, brief), (*points[:-3], "slowest", "total span", "driver"), pair)
    rows = data.only(data.columns[-_TABLE_COLUMNS:])
    rows = rows if data.is_a_walk or data.plan else _largest_first(rows)
    rows = (
        _folded(rows, _TABLE_ROWS, lambda line: _size(line.figures.get(data.last)))
        if data.total
        else replace(rows, lines=rows.lines[:_TABLE_ROWS])
    )
    points = ("driver", "fastest", "largest", "total span", "slowest", "move", "gap")
    yield "table", View("table", rows, points, data.only(rows.columns))


def _can_be_stacked(data: Data) -> bool:
    """A part below nil, such as a reserve, hangs under the axis, so long as the total is above it."""
    if not (data.total and data.is_over_time) or data.is_a_walk or len(data.columns) > 2 * _MOST_COLUMNS:
        return False
    return data.has_shares or (not data.is_in_percent and all(each.value > 0 for each in data.total.figures.values()))


def _size(figure: Reckoned | None) -> Decimal:
    return abs(figure.value) if figure else Decimal()


def _last_two(data: Data) -> Data:
    if not data.is_over_time:
        return data
    return data.only((data.columns[data.times.index(dating.year_before(data.times))], data.last))


def _largest_first(data: Data) -> Data:
    """Age bands and the steps of a scale keep their order."""
    if 2 * sum(_ORDERED.search(line.name) is not None for line in data.lines) > len(data.lines):
        return data
    return replace(data, lines=(*data.ranked, *(line for line in data.lines if line not in data.ranked)))


def _bars(data: Data, brief: Brief) -> Data:
    data, most = _largest_first(data), brief.top or _MOST_BARS
    if len(data.ranked) <= most and not (brief.top and data.lines[most:]):
        return data
    order = data.ranked[::-1] if brief.says("downwards") else data.ranked
    kept = [*order[:most], *(line for line in order[most:] if line.name == data.focus)]
    end = "lowest" if brief.says("downwards") else "highest"
    return replace(data, lines=tuple(kept), notes=(*data.notes, f"Only the {end} are shown."), total=None, is_cut=True)


def _growth(pair: Data) -> Data | None:
    rates = {
        line: growth(line.figures[pair.last], line.figures[pair.first], pair.years)
        for line in pair.ranked
        if pair.first in line.figures
    }
    span = f"{pair.first} to {pair.last}"
    lines = tuple(Line(line.name, {span: rate}) for line, rate in rates.items() if rate)
    measure = f"{'Yearly growth' if pair.years > 1 else 'Growth'} in {pair.noun}"
    is_whole = len(lines) == len(pair.ranked) > 1
    return (
        replace(pair, measure=measure, columns=(span,), times=(), lines=lines, total=None, is_cut=True)
        if is_whole
        else None
    )


def _folded(data: Data, most: int, size: Callable[[Line], Decimal]) -> Data:
    """The smallest lines go into "Other", with any that the source has."""
    if len(data.lines) <= most + 1:
        return data
    named = sorted((line for line in data.lines if not line.is_residual), key=size, reverse=True)
    kept = sorted(named, key=lambda line: line.name != data.focus)[:most]
    rest = [line for line in data.lines if line not in kept]
    parts = {column: [line.figures[column] for line in rest if column in line.figures] for column in data.columns}
    other = Line("Other", {c: added for c, some in parts.items() if some and (added := total(some))}, is_residual=True)
    note = f"Other is {'; '.join(line.name for line in rest[:8])}{' and more' * (len(rest) > 8)}."
    return replace(data, lines=(*(line for line in data.lines if line in kept), other), notes=(*data.notes, note))
