"""Sets several measures, or several companies, side by side."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from toolbox.errors import TieoutError
from toolbox.figures.fiscal import Time
from toolbox.generators.exhibits.asking import RESIDUAL
from toolbox.generators.exhibits.data import Data, Line
from toolbox.generators.exhibits.naming import capitalised
from toolbox.generators.exhibits.reckoning import Reckoned, share

Cells = Mapping[str, Mapping[str, tuple[Reckoned, str]]]
"""By measure and then by peer, a figure with its period."""


def missing(message: str) -> TieoutError:
    return TieoutError("missing_data", f"{message} Nothing was built.")


def of_measures(each: Sequence[Data], name: str) -> Data | None:
    """One source's measures, for the periods of the first. If they are split, for the lines that all have."""
    first = each[0]
    if any(data.lines[1:] for data in each):
        table = crossed({data.measure: data for data in each}, are_measures=True)
        shared = [column for column in table.columns if all(column in line.figures for line in table.lines)]
        is_a_table = shared[1:] and table.lines[1:] and not any(data.is_crossed for data in each)
        return replace(table.only(shared), measure=capitalised(name)) if is_a_table else None
    by_end = {time.end: column for time, column in zip(first.times, first.columns, strict=False)}

    def line(data: Data) -> Line:
        dated = zip(data.times, data.columns, strict=False)
        own = {
            by_end[t.end]: c
            for t, c in dated
            if t.end in by_end and t.months in (None, first.times[-1].months or t.months)
        }
        figures = data.lines[0].figures
        return Line(
            data.measure, {c: figures[its] for c, its in own.items()} if first.times else {"": figures[data.last]}
        )

    lines = tuple(found for found in map(line, each) if first.last in found.figures)
    is_whole = len({line.name for line in lines}) == len(each)
    notes = tuple(note for data in each for note in data.notes)
    joined = replace(first, measure=capitalised(name), lines=lines, are_measures=True, total=None, notes=notes)
    return joined if is_whole else None


def crossed(parts: Mapping[str, Data], *, are_measures: bool) -> Data:
    """A line for each, with its own lines as columns. Each is of its last period, and names an odd one."""
    first = next(iter(parts.values()))
    period = max((part.last for part in parts.values()), key=[part.last for part in parts.values()].count)
    lines = tuple(
        Line(
            name if part.last in ("", period) else f"{name}, {part.last}",
            {line.name: line.figures[part.last] for line in part.lines if part.last in line.figures},
            RESIDUAL.search(name) is not None,
        )
        for name, part in parts.items()
    )
    columns = tuple(dict.fromkeys(column for line in lines for column in line.figures))
    return replace(first, columns=columns, times=(), lines=lines, total=None, period=period, are_measures=are_measures)


def turned(data: Data) -> Data:
    figures = {c: {line.name: line.figures[c] for line in data.lines if c in line.figures} for c in data.columns}
    lines = tuple(Line(name, own, RESIDUAL.search(name) is not None) for name, own in figures.items())
    return replace(data, columns=tuple(line.name for line in data.lines), lines=lines)


def against(data: Data, plan: str, planned: Callable[[Reckoned], Reckoned | None], over_time: bool) -> Data | None:
    """The plan and the result as two columns, or as two lines over time."""
    name = capitalised(plan)
    if over_time and data.is_over_time and not data.lines[1:]:
        actual = data.lines[0].figures
        figures = {column: found for column, each in actual.items() if (found := planned(each))}
        return replace(data, lines=(Line("Actual", actual), Line(name, figures)), plan=plan) if figures else None

    def beside(line: Line) -> Line | None:
        actual = line.figures.get(data.last)
        before = actual and planned(actual)
        return replace(line, figures={name: before, "Actual": actual}) if actual and before else None

    lines = tuple(filter(None, map(beside, data.lines)))
    total = beside(data.total) if data.total and len(lines) == len(data.lines) else None
    times = (*data.times[-1:], *data.times[-1:]) or (Time(0), Time(0))
    both = replace(data, columns=(name, "Actual"), times=times, lines=lines, total=total, period=data.last, plan=plan)
    return both if lines else None


def margins(profits: Data, sales: Data) -> Data | None:
    """Each line's profit over its revenue, for the periods in which all have both."""
    wholes = {line.name: line.figures for line in sales.lines}
    lines = []
    for line in (each for each in profits.ranked if each.name in wholes):
        rates = {c: share(each, wholes[line.name][c]) for c, each in line.figures.items() if c in wholes[line.name]}
        lines.append(Line(line.name, {column: rate for column, rate in rates.items() if rate}))
    columns = [column for column in profits.columns if all(column in line.figures for line in lines)]
    measure = profits.measure if "margin" in profits.measure else f"{profits.measure} as a share of revenue"
    rated = replace(profits, measure=measure, lines=tuple(lines), total=None)
    are_the_sales = all(each.value == 100 for line in lines for each in line.figures.values())
    return rated.only(columns) if lines[1:] and profits.last in columns and not are_the_sales else None


def of_peers(cells: Cells, focus: str = "") -> Data:
    """One measure gives a line for each peer. Several give a line for each measure, and a column for each peer."""
    for measure, row in cells.items():
        units = {(each.quantity.unit, each.quantity.currency, each.quantity.measure) for each, _ in row.values()}
        if len(units) > 1:
            named = " and ".join(sorted({currency or measure or unit.value for unit, currency, measure in units}))
            raise missing(f"{measure} is given in {named}, which cannot be compared: Tieout never converts them.")
    periods: dict[str, str] = {}
    for row in cells.values():
        periods = {peer: period for peer, (_, period) in row.items() if period} | periods
    odd = [
        f"{peer}’s {m.lower()} is for {p}"
        for m, row in cells.items()
        for peer, (_, p) in row.items()
        if p and p != periods[peer]
    ]
    is_one_period = len(set(periods.values())) <= 1
    listed = [] if is_one_period else [f"{peer} is for {period}" for peer, period in periods.items()]
    notes = (f"{'; '.join([*listed, *odd])}.",) if listed or odd else ()
    period = next(iter(periods.values()), "") if is_one_period else "latest period of each"
    peers = tuple(dict.fromkeys(peer for row in cells.values() for peer in row))
    if len(cells) > 1:
        lines = tuple(Line(measure, {peer: each for peer, (each, _) in row.items()}) for measure, row in cells.items())
        return Data("Peers compared", peers, lines, are_measures=True, focus=focus, period=period, notes=notes)
    ((measure, row),) = cells.items()
    lines = tuple(Line(peer, {"": each}) for peer, (each, _) in row.items())
    return Data(measure, ("",), lines, across="company", focus=focus, period=period, notes=notes)


def of_peers_over_time(each: Mapping[str, Data], focus: str) -> Data | None:
    """For the years that all have. A fiscal year goes with the calendar year that most of it lies in."""
    years = {
        peer: {(t.end - 6) // 12: c for t, c in zip(d.times, d.columns, strict=True) if t.months in (12, None)}
        for peer, d in each.items()
        if d.times
    }
    shared = sorted(set.intersection(*map(set, years.values()))) if len(years) == len(each) else []
    first = next(iter(each.values()))
    units = {(f.quantity.unit, f.quantity.currency) for data in each.values() for f in data.lines[0].figures.values()}
    if len(shared) < 2 or len(units) > 1:
        return None
    lines = tuple(
        Line(peer, {str(y): each[peer].lines[0].figures[own[y]] for y in shared}) for peer, own in years.items()
    )
    is_fiscal = any(time.end % 12 for data in each.values() for time in data.times)
    notes = ("A fiscal year stands under the calendar year that most of it lies in.",) * is_fiscal
    times = tuple(replace(first.times[0], end=12 * year + 12) for year in shared)
    return Data(first.measure, tuple(map(str, shared)), lines, times, "company", focus=focus, notes=notes)
