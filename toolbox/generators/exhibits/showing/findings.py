"""All that an exhibit's figures show, as sentences."""

from collections.abc import Iterator
from dataclasses import replace

from toolbox.generators.exhibits.data import Data, Line
from toolbox.generators.exhibits.naming import lowered
from toolbox.generators.exhibits.reckoning import growth
from toolbox.generators.exhibits.showing.bridges import drivers, offsets, variances, walk
from toolbox.generators.exhibits.showing.standings import moves, spread, standing
from toolbox.generators.exhibits.showing.trends import over_time
from toolbox.generators.exhibits.showing.voice import Finding, Voice


def findings_in(data: Data) -> list[Finding]:
    voice = Voice(data)
    if data.is_against_a_plan:
        found = variances(voice)
    elif data.are_measures:
        found = _of_measures(data)
    elif data.lines[1:]:
        found = _of_a_crossing(voice) if data.is_crossed else _of_lines(voice)
    else:
        subject = f"“{data.measure.rpartition('; ')[2]}”" if data.is_a_question else voice.subject
        found = over_time(voice, data.lines[0], subject)
    return [each for each in found if each]


def _of_measures(data: Data) -> Iterator[Finding | None]:
    if data.is_crossed:
        for line in data.lines:
            yield _among_peers(data, line)
        return
    yield _contrast(data)
    for line in data.lines:
        own = over_time(Voice(replace(data, lines=(line,), total=None)), line, line.name)
        found = min(filter(None, own), key=lambda each: each.point != "span")
        yield found and Finding("measure", line.name, found.text, found.amounts)


def _among_peers(data: Data, line: Line) -> Finding | None:
    """Where the client stands, or else who leads."""
    peers = tuple(Line(peer, {"": figure}) for peer, figure in line.figures.items())
    voice = Voice(replace(data, measure=line.name, columns=("",), lines=peers))
    ranked = voice.data.ranked
    own = next((each for each in ranked[1:] if each.name == data.focus), None)
    if own or len(ranked) < 2:
        found = standing(voice, own, ranked) if own else None
        return found and replace(found, point="measure", lead=line.name)
    top, second, low = (each.figures[""] for each in (ranked[0], ranked[1], ranked[-1]))
    name = voice.called(ranked[0])
    led = f"{name} {voice.did('had', name)} the {voice.most('highest', line.noun)} {line.noun}"
    said = f"{led}, at {voice.at(top)}, against {voice.at(low)} for {voice.called(ranked[-1])}"
    return voice.said("measure", line.name, said, ranked[0].name) if voice.is_clear(top, second) else None


def _contrast(data: Data) -> Finding | None:
    """The first measure's move, beside one that goes the other way if any does."""
    voice = Voice(data)
    pairs = ((line, line.figures.get(data.first)) for line in data.lines if data.last in line.figures)
    years = data.years if data.is_over_time else 0
    rates = {
        line: rate for line, then in pairs if then and years == 1 and (rate := growth(line.figures[data.last], then))
    }
    if len(rates) < 2 or data.lines[0] not in rates or data.is_planned:
        return None
    first, *rest = rates
    other = next((line for line in rest if rates[line].value * rates[first].value < 0), rest[0])
    one, two = (
        f"{'grew' if rates[each].value > 0 else 'fell'} {voice.at(abs(rates[each]))}" for each in (first, other)
    )
    joint = "while" if rates[other].value * rates[first].value < 0 else "and"
    return voice.said("headline", "In all", f"{first.name} {one}{voice.when}, {joint} {other.noun} {two}")


def _of_a_crossing(voice: Voice) -> Iterator[Finding | None]:
    """The lines that differ most from column to column come first."""
    lines = [
        line
        for line in voice.data.lines
        if len(line.figures) > 1 and not line.is_residual and not line.name.startswith("Neither")
    ]
    orders = {line: sorted(line.figures, key=lambda column: -line.figures[column].value) for line in lines}
    ends = {line: (line.figures[order[0]], line.figures[order[-1]]) for line, order in orders.items()}
    for line in sorted(lines, key=lambda line: ends[line][1].value - ends[line][0].value):
        (top, low), order = ends[line], orders[line]
        if voice.is_clear(top, low):
            name = f"For “{line.name}”" if voice.noun and not voice.has_answers else f"“{line.name}”"
            what = f"{name}, {voice.noun}" if name.startswith("For") else name
            span = f"from {voice.at(low)} for {lowered(order[-1])} to {voice.at(top)} for {lowered(order[0])}"
            yield voice.said("range", name, f"{what} ranges {span}", line.name)


def _of_lines(voice: Voice) -> Iterator[Finding | None]:
    data = voice.data
    ranked = [] if data.is_a_walk else data.ranked
    for line in dict.fromkeys([*ranked[:1], *(each for each in ranked if each.name == data.focus)]):
        yield standing(voice, line, ranked)
    yield from spread(voice, ranked)
    if data.is_over_time:
        yield from moves(voice, ranked)
        yield from drivers(voice)
    if data.total and (data.times or not data.is_a_walk):
        whole = over_time(voice, data.total, voice.total)
        yield from (Finding(f"total {f.point}", "In all", f.text, f.amounts) for f in whole if f)
    if data.total and data.is_a_walk:
        yield from walk(voice, data.total)
    elif data.total and not data.has_shares:
        yield from offsets(voice)
