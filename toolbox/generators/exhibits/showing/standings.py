"""Which lines lead, trail and move most."""

from collections.abc import Iterator

from toolbox.figures.quantity import Unit
from toolbox.generators.exhibits.data import Data, Line
from toolbox.generators.exhibits.naming import A_CASE
from toolbox.generators.exhibits.reckoning import average, difference, growth, share, total
from toolbox.generators.exhibits.showing.voice import Finding, Voice, is_asked

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_PARTS = frozenset({"segment", "division", "region", "market", "channel", "category", "customer", "supplier"})


def standing(voice: Voice, line: Line, ranked: list[Line]) -> Finding | None:
    last, name, place = voice.data.last, voice.called(line), ranked.index(line)
    figure, part = line.figures[last], voice.share(line, last)
    is_level = any(not voice.is_clear(figure, other.figures[last]) for other in ranked if other is not line)
    is_outdone = any(o.is_residual and o.figures.get(last, figure).value > figure.value for o in voice.data.lines)
    whole, ordinal = voice.whole, f"{_ORDINALS[place]} " if 0 < place < len(_ORDINALS) else ""
    if voice.has_answers and not (is_level or place >= len(_ORDINALS)):
        said = f"{name} was the {ordinal}most common answer, at {voice.at(figure)}"
    elif part and not (place or is_level or is_outdone) and voice.data.across in _PARTS:
        largest = f"{voice.did('was', name)} the largest {voice.data.across}"
        said = f"{name} {largest}{voice.when}, with {voice.part(part)} of {whole}"
    elif part and not (place or is_level or is_outdone):
        said = f"{name} {voice.did('made up', name)} the largest share of {whole}{voice.when}, at {voice.part(part)}"
    elif part:
        said = f"{name} {voice.did('made up', name)} {voice.part(part)} of {whole}{voice.when}"
    elif is_level or place >= len(_ORDINALS):
        said = f"{name} {voice.did('stood', name)} at {voice.at(figure)}{voice.when}"
    else:
        rank = "lowest" if place == len(ranked) - 1 > 1 else f"{ordinal}highest"
        said = f"{name} {_ranked(voice, name, rank)}, at {voice.at(figure)}"
    return voice.said("largest", name, said, line.name)


def _ranked(voice: Voice, name: str, place: str) -> str:
    """ "had the highest churn in 2022", or "came highest" where the measure has no short name."""
    if voice.has_answers:
        return f"was the {place.replace('lowest', 'least')} common answer"
    if not voice.noun:
        return f"{voice.did('came', name)} {place}{voice.when}"
    return f"{voice.did('had', name)} the {voice.most(place)} {voice.noun}{voice.when}"


def has_an_average(data: Data) -> bool:
    """Peers have. The parts of a total, a survey's answers and a model's scenarios have none worth showing."""
    are_cases = any(A_CASE.fullmatch(line.name) for line in data.lines)
    return len(data.ranked) > 2 and not (data.total or data.is_cut or is_asked(data) or are_cases)


def spread(voice: Voice, ranked: list[Line]) -> Iterator[Finding | None]:
    data = voice.data
    if len(ranked) < 2:
        return
    focus = next((line for line in ranked[1:] if line.name == data.focus), ranked[1])
    top, other, low = (line.figures[data.last] for line in (ranked[0], focus, ranked[-1]))
    if (gap := difference(top, other)) and voice.is_clear(top, other):
        led = f"{voice.called(ranked[0])} {voice.did('led', ranked[0].name)} {voice.called(focus)}"
        said = f"{led} by {voice.at(gap)}{voice.when}"
        yield voice.said(
            "gap", voice.called(ranked[0]), said, data.focus if focus.name == data.focus else ranked[0].name
        )
    if len(ranked) < 3:
        return
    both = total(line.figures[data.last] for line in ranked[:2])
    if (
        both
        and ranked[3:]
        and data.total
        and voice.share(ranked[0], data.last)
        and (part := share(both, data.total.figures[data.last]))
    ):
        said = f"the two largest {voice.did('made up', 's')} {voice.part(part)} of {voice.whole}"
        yield voice.said("concentration", "The two largest", said)
    if voice.is_clear(low, ranked[-2].figures[data.last]):
        name = voice.called(ranked[-1])
        said = f"{name} {_ranked(voice, name, 'lowest')}, at {voice.at(low)}"
        yield voice.said("smallest", name, said, ranked[-1].name)
    own = next((line for line in ranked if line.name == data.focus), ranked[0])
    figure, mean = own.figures[data.last], average([line.figures[data.last] for line in ranked])
    if mean and has_an_average(data) and voice.is_clear(figure, mean) and (gap := difference(figure, mean)):
        apart = f"{voice.at(abs(gap))} {'above' if gap.value > 0 else 'below'}"
        said = f"{voice.called(own)} {voice.did('stood', own.name)} {apart} the average"
        yield voice.said("average", voice.called(own), said, own.name)


def moves(voice: Voice, ranked: list[Line]) -> Iterator[Finding | None]:
    data = voice.data
    first, last = data.first, data.last
    whole = [line for line in ranked if first in line.figures]
    moves = {line: growth(line.figures[last], line.figures[first], data.years) for line in whole}
    if all(line.figures[last].quantity.unit is Unit.PERCENT for line in whole):
        moves = {line: difference(line.figures[last], line.figures[first]) for line in whole}
    known = {line: move for line, move in moves.items() if move}
    order = sorted(known, key=lambda line: -known[line].value)
    is_whole = len(known) == len(ranked) > 1
    for line in dict.fromkeys([*order[:1], *order[-1:], *(each for each in whole if each.name == data.focus)]):
        name, move = voice.called(line), known.get(line)
        point, said = "move", f"{name} {voice.went(line, first, last, name)}"
        if is_whole and move and line in (order[0], order[-1]):
            rival = known[order[1] if line is order[0] else order[-2]]
            point = "fastest" if line is order[0] else "slowest"
            is_rate = move.quantity.unit is Unit.PERCENT
            by = f"by {voice.at(abs(move))}{' a year' * (is_rate and data.years > 1)} {voice.span()}"
            if abs(rival.value - move.value) > 0.1 and (move.value > 0) == (line is order[0]):
                verb, most = ("grew", "fastest") if is_rate else ("rose", "most")
                said = f"{name} {voice.did(verb if move.value > 0 else 'fell', name)} {most}, {by}"
        yield voice.said(point, name, said, line.name)
    shifts = {line: (voice.share(line, first), voice.share(line, last)) for line in whole}
    pairs = {line: (a, b) for line, (a, b) in shifts.items() if a and b and abs(a.value - b.value) >= 1}
    gains = sorted(pairs, key=lambda line: pairs[line][0].value - pairs[line][1].value)
    for line in dict.fromkeys([*gains[:1], *(each for each in pairs if each.name == data.focus), *gains[-1:]]):
        (then, now), name = pairs[line], voice.called(line)
        moved = f"{name} {voice.did('rose' if now.value > then.value else 'fell', name)}"
        said = f"{moved} from {voice.part(then)} of {voice.whole} in {first} to {voice.part(now)} in {last}"
        yield voice.said("shift", name, said, line.name)
