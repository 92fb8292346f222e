"""A view of some data as an `Exhibit`: its figures as they are written, and its sentences in their order."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from toolbox.figures.quantity import Unit
from toolbox.generators.exhibits.data import Data, Line
from toolbox.generators.exhibits.exhibit import Exhibit, Said, Shown
from toolbox.generators.exhibits.naming import capitalised, lowered
from toolbox.generators.exhibits.reckoning import Reckoned, average, difference, growth, share
from toolbox.generators.exhibits.showing.forms import View, best_in, is_a_cost
from toolbox.generators.exhibits.showing.standings import has_an_average
from toolbox.generators.exhibits.showing.styling import Style, alone
from toolbox.generators.exhibits.showing.voice import Finding

_TITLES = 4


def ordered(findings: Sequence[Finding], view: View) -> list[Finding]:
    """Those that the view bears out. The first is about what the request names, if any is."""
    fitting = sorted((each for each in findings if each.point in view.points), key=lambda f: view.points.index(f.point))
    named = [each for each in fitting if each.about and each.about == view.data.focus][:1]
    return list(dict.fromkeys([*named, *fitting]))


def exhibit_of(view: View, findings: Sequence[Finding]) -> Exhibit:
    data, marked = view.data, view.data.focus or findings[0].about
    figures, style = _FIGURES[view.form](data, marked)
    what, *whose = (lowered(data.measure) if data.subject else data.measure).split("; ")
    is_split = data.across and data.lines[1:] and data.across not in data.measure.lower()
    measure = ", ".join([f"{what} by {data.across}" if is_split and not what.endswith("?") else what, *whose]).replace(
        "?,", "?"
    )
    is_of_shares = view.form == "shares" and style is not None and style.unit != "%"
    unit = (
        "" if style is None else f"% of total, with totals in {style.unit or 'units'}" if is_of_shares else style.unit
    )
    is_sideways = view.form == "bars" or view.form == "table" or not data.is_over_time
    when = "" if data.is_over_time and not data.is_against_a_plan else f" in {data.period or data.last}"
    return Exhibit(
        form=view.form,
        measure=measure if measure.startswith(data.subject) else f"{data.subject}: {measure}",
        unit=unit,
        period=_period(data, view).replace("the ", ""),
        across=capitalised(data.across) or ("Measure" if data.are_measures else "Name") if is_sideways else "Period",
        figures=tuple(figures),
        growth=_growth(data) if view.form in ("columns", "stacked") and not data.plan else None,
        average=_average(data, style) if view.form == "bars" and style else None,
        is_a_cost=is_a_cost(data.measure),
        titles=tuple(said(each.text, each.amounts) for each in findings[:_TITLES] if each.point != "size"),
        takeaways=tuple(_takeaway(each, when) for each in findings if view.form != "tiles"),
        note=" ".join(dict.fromkeys(data.notes)),
    )


def said(text: str, amounts: Sequence[Reckoned], lead: int = 0) -> Said:
    ties = [tie for each in amounts if (tie := each.tie())]
    evidence = tuple(dict.fromkeys(quote for each in amounts for quote in each.evidence))
    return Said(text=text, lead=lead, ties=tuple(ties) if len(ties) == len(amounts) else (), evidence=evidence)


def _takeaway(finding: Finding, when: str) -> Said:
    """Its lead is bold, and is not said twice. Nor is the one period that the whole slide is for."""
    finding = replace(finding, text=finding.text.replace(when, "") if when.strip() != "in" else finding.text)
    if finding.text.casefold().startswith(finding.lead.casefold()):
        return said(finding.text, finding.amounts, len(finding.lead))
    return said(f"{finding.lead}: {finding.text}", finding.amounts, len(finding.lead) + 1)


def _shown(label: str, series: str, figure: Reckoned, style: Style, *, signed: bool = False, **marks: bool) -> Shown:
    written = said(style.text(figure.quantity, signed=signed), [figure])
    return Shown(label=label, series=series, value=style.value(figure.quantity), said=written, **marks)


def _style(*lines: Line | None) -> Style:
    return Style.of([each.quantity for line in lines if line for each in line.figures.values()])


def _over_time(data: Data, marked: str) -> tuple[list[Shown], Style]:
    style, is_alone = _style(*data.lines, data.total), not data.lines[1:]
    figures = [
        _shown(
            column,
            "" if is_alone else line.name,
            line.figures[column],
            style,
            is_marked=line.name == marked or (is_alone and column == data.last),
        )
        for column in data.columns
        for line in data.lines
        if column in line.figures
    ]
    return [*figures, *_totals(data, style)], style


def _totals(data: Data, style: Style) -> Iterator[Shown]:
    for column, figure in data.total.figures.items() if data.total else ():
        yield _shown(column, "Total", figure, style, is_total=True)


def _shares(data: Data, marked: str) -> tuple[list[Shown], Style]:
    assert data.total
    wholes, style = data.total.figures, _style(data.total)
    if style.like.unit is Unit.PERCENT:
        return _over_time(replace(data, total=None), marked)
    lines = [
        replace(line, figures={c: part for c, each in line.figures.items() if (part := share(each, wholes[c]))})
        for line in data.lines
    ]
    percent = _style(*lines).whole()
    figures = [
        _shown(column, line.name, line.figures[column], percent, is_marked=line.name == marked)
        for column in data.columns
        for line in lines
        if column in line.figures
    ]
    return [*figures, *_totals(data, style)], style


def _bars(data: Data, marked: str) -> tuple[list[Shown], Style]:
    style = _style(*data.lines)
    return [
        _shown(line.name, "", line.figures[data.last], style, is_marked=line.name == marked) for line in data.lines
    ], style


def _bridge(data: Data, marked: str) -> tuple[list[Shown], Style]:
    """From one period's total to another's, or within one period from its first line down to the total."""
    assert data.total
    if data.is_over_time:
        steps = [(line.name, step) for line in data.lines if (step := data.change_in(line))]
        steps.sort(key=lambda each: (each[0] in {line.name for line in data.lines if line.is_residual}, -each[1].value))
        ends = [(column, data.total.figures[column]) for column in (data.first, data.last)]
    else:
        steps = [(line.name, line.figures[data.last]) for line in data.lines]
        name = data.measure.partition(";")[0] if data.times else data.total.name
        ends = [*([steps.pop(0)] if data.is_a_walk else ()), (name, data.total.figures[data.last])]
    style = Style.of([each.quantity for _, each in (*ends, *steps)])
    *start, end = (_shown(label, "", figure, style, is_total=True) for label, figure in ends)
    return [*start, *(_shown(n, "", each, style, signed=True, is_marked=n == marked) for n, each in steps), end], style


def _variances(data: Data, marked: str) -> tuple[list[Shown], Style | None]:
    lines = [*data.lines, *filter(None, [data.total])]
    gaps = {line: gap for line in lines if (gap := data.change_in(line))}
    shared = None if data.are_measures else _style(*lines).for_gaps(each.quantity for each in gaps.values())
    figures = []
    for line in lines:
        style, marks = shared or _style(line), {"is_total": line is data.total}
        figures += [_shown(line.name, column, figure, style, **marks) for column, figure in line.figures.items()]
        planned, actual = line.figures.values()
        marks["is_marked"] = line.name == marked and line is not data.total
        if line in gaps:
            figures.append(_shown(line.name, "Variance", gaps[line], style, signed=True, **marks))
        if rate := growth(actual, planned):
            figures.append(_shown(line.name, "Variance, %", rate, Style(rate.quantity, 0, 1), signed=True, **marks))
    return figures, shared


def _table(data: Data, marked: str) -> tuple[list[Shown], Style | None]:
    if data.is_against_a_plan:
        return _variances(data, marked)
    shared = None if data.are_measures else _style(*data.lines, data.total)
    figures = [
        _shown(
            line.name,
            column or data.measure,
            line.figures[column],
            shared or _style(line),
            is_total=line is data.total,
            is_marked=not data.times and bool(column) and column == best_in(line),
        )
        for line in (*data.lines, *filter(None, [data.total]))
        for column in data.columns
        if column in line.figures
    ]
    return [*figures, *_changes(data, marked)], shared


def _changes(data: Data, marked: str) -> Iterator[Shown]:
    """A table of two periods has a column for the move between them, which is what its title speaks of."""
    for line in (*data.lines, *filter(None, [data.total])) if len(data.times) == 2 else ():
        before, now = line.figures.get(data.first), line.figures.get(data.last)
        if move := before and now and (growth(now, before) or difference(now, before)):
            written = said(alone(move.quantity, signed=True), [move])
            marks = {"is_total": line is data.total, "is_marked": line.name == marked}
            yield Shown(label=line.name, series="Change", value=move.value, said=written, **marks)


def _tiles(data: Data, marked: str) -> tuple[list[Shown], None]:
    tiles = []
    for line in (each for each in data.lines if data.last in each.figures):
        now, before = line.figures[data.last], line.figures.get(data.first) if data.is_over_time else None
        move = before and (growth(now, before) or difference(now, before))
        change = move and said(f"{alone(move.quantity, signed=True)} on {data.first}", [move])
        tiles.append(_shown(line.name, "", now, _style(line)).model_copy(update={"change": change}))
    return tiles, None


_FIGURES = {
    "columns": _over_time,
    "stacked": _over_time,
    "lines": _over_time,
    "shares": _shares,
    "bars": _bars,
    "bridge": _bridge,
    "table": _table,
    "tiles": _tiles,
}


def _period(data: Data, view: View) -> str:
    if not data.times or data.is_against_a_plan:
        return data.period or ("" if data.columns[1:] else data.last)
    return f"{data.first} to {data.last}" if data.is_over_time and view.form != "tiles" else data.last


def _growth(data: Data) -> Said | None:
    line = data.total or data.lines[0]
    ends = [line.figures[column] for column in (data.last, data.first) if column in line.figures]
    rate = growth(ends[0], ends[1], data.years) if data.years and ends[1:] else None
    name = "CAGR" if data.years > 1 else "Growth"
    return said(f"{name} {data.first} to {data.last}: {alone(rate.quantity, signed=True)}", [rate]) if rate else None


def _average(data: Data, style: Style) -> Shown | None:
    figures = [line.figures[data.last] for line in data.ranked]
    mean = average(figures) if has_an_average(data) else None
    return _shown("Average", "", mean, style) if mean else None
