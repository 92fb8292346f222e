"""Finding each of a chart's labels a place where it covers nothing and can be read."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import accumulate
from statistics import fmean

from addon.layout.drafts import ChartDraft, Patch, Stroke
from addon.layout.geometry import Box, Spot
from addon.layout.paints import ACCENT, INK, Palette
from addon.layout.plotting import CLEARANCE, Scale
from addon.layout.series import Label, Series

_Point = tuple[int, int]
"""A series' number, and its point's."""
_BETWEEN = 0.6


def labelled(draft: ChartDraft, palette: Palette) -> tuple[ChartDraft, int] | None:
    """With how many labels had no room: only a thin part's may go, or one along a line. None if another must."""
    scale, series = Scale(draft), draft.plot.series
    shapes = [
        *scale.shapes(),
        *(
            [Stroke(scale.spot(0, 0), scale.spot(len(draft.plot.sheet.labels) - 1, 0))]
            if series[0].has_dots and scale.low < 0
            else []
        ),
    ]
    wanted = {(number, at): label for number, each in enumerate(series) for at, label in each.labels.items()}
    wanted |= _set_aside(draft, scale, wanted)
    placed: dict[_Point, Label] = {}
    taken: list[Box] = []

    def is_free(box: Box, own: Box) -> bool:
        bounds = (
            draft.box._replace(left=draft.inner.left)
            if draft.plot.sideways
            else draft.box._replace(bottom=draft.inner.bottom + CLEARANCE)
        )
        is_inside = _holds(own, box)
        others = (each for each in shapes if not (is_inside and isinstance(each, Patch) and _holds(each.box, box)))
        is_clear = not any(box.grown(5, 0).touches(other) for other in taken)
        return is_clear and _holds(bounds, box) and not any(_crosses(each, box) for each in others)

    def may_go(point: _Point) -> bool:
        own, label = series[point[0]], wanted[point]
        is_along = own.has_dots and label.side == "t" and label.shows == "value" and point[1] != max(own.labels)
        return is_along or label.side == "ctr"

    for number, at in sorted(wanted, key=may_go):
        own, shape = series[number], scale.shape(series[number], at)
        for label in _choices(draft, scale, own, at, wanted[number, at]):
            if is_free(box := scale.place(own, at, label), shape):
                fill = own.paint_at(at) if _holds(shape, box) else None
                placed[number, at] = replace(label, paint=palette.on(fill)) if fill else label
                taken.append(box)
                break
        else:
            if not may_go((number, at)):
                return None
    # Figures beside a stack are told apart by their order, so one is not shown without the others.
    aside = {point for point, label in wanted.items() if label.side == "ctr" and any(label.shift)}
    gapped = {at for _, at in aside - placed.keys()}
    placed = {point: label for point, label in placed.items() if not (point in aside and point[1] in gapped)}
    lost = len(wanted) - len(placed)
    for number, at in sorted(aside - placed.keys(), key=lambda point: series[point[0]].paint != ACCENT):
        others = [scale.place(series[n], place, label) for (n, place), label in placed.items()]
        if across := _astride(scale, series[number], at, others, palette):
            placed[number, at] = across
    done = [
        replace(each, labels={at: placed[n, at] for at in each.labels if (n, at) in placed})
        for n, each in enumerate(series)
    ]
    return replace(draft, plot=replace(draft.plot, series=done)), lost


def _astride(scale: Scale, series: Series, at: int, taken: list[Box], palette: Palette) -> Label | None:
    """With no room beside its stack, a thin part's figure reaches over its neighbours, if one ink suits them all."""
    box, own = scale.place(series, at, series.labels[at]), scale.shape(series, at)
    under = [each for each in scale.shapes() if isinstance(each, Patch) and each.box.touches(box)]
    inks = {palette.on(each.paint) for each in under}
    if all(each.box.top > box.top for each in under):
        inks.add(palette.on(INK._replace(strength=0)))
    is_within = own.left <= box.left and any(each.box.bottom >= box.bottom for each in under)
    is_clear = len(inks) == 1 and is_within and not any(box.touches(other) for other in taken)
    return replace(series.labels[at], paint=inks.pop()) if is_clear else None


def _choices(draft: ChartDraft, scale: Scale, series: Series, at: int, label: Label) -> Iterator[Label]:
    box = scale.place(series, at, label)
    if label.side == "t" and series.has_dots:
        # A label is taken for that of the nearest line, so it goes on the side away from the others.
        ends = [
            scale.extents[each.column][at][1]
            for each in draft.plot.series
            if each.has_dots and at in scale.extents[each.column]
        ]
        own = scale.extents[series.column][at][1]
        is_lower = len(ends) > 1 and own == min(ends) != max(ends)
        for side in ("b", "t") if is_lower else ("t", "b"):
            choice = replace(label, side=side)
            reach = scale.place(series, at, choice).grown(0, CLEARANCE + draft.style.size / 2)
            if not any(reach.top < scale.spot(at, end).y < reach.bottom for end in ends if end != own):
                yield choice
                yield from (replace(choice, shift=Spot(way * box.width / 2, 0)) for way in (-1, 1))
        return
    yield label
    if label.side == "outEnd":
        yield replace(label, side="inEnd")
        # Past the average's line.
        way = -1 if scale.extents[series.column][at][1] < 0 else 1
        length = box.width if draft.plot.sideways else box.height
        for by in (way * (length + 2 * CLEARANCE) * share / 4 for share in range(1, 6)):
            yield replace(label, shift=Spot(by, 0) if draft.plot.sideways else Spot(0, -by))


def _set_aside(draft: ChartDraft, scale: Scale, wanted: Mapping[_Point, Label]) -> dict[_Point, Label]:
    """Names go right of their stack and thin parts' figures left of it. All that stand in a pile are moved apart.

    A stack's labels keep to their own side of the axis.
    """
    piles: dict[tuple[int, bool, bool], dict[_Point, Label]] = {}
    for (number, at), label in wanted.items():
        series = draft.plot.series[number]
        box = scale.place(series, at, label)
        if label.side in ("l", "r"):
            shift = (
                scale.thickness / 2 + CLEARANCE
                if draft.plot.is_stacked
                else CLEARANCE * (1 if label.side == "r" else -1)
            )
        elif label.side == "ctr" and not draft.plot.sideways and not _holds(scale.shape(series, at), box):
            shift = -(scale.thickness + box.width) / 2 - CLEARANCE
        else:
            continue
        is_under = draft.plot.is_stacked and scale.extents[series.column][at][1] < 0
        piles.setdefault((at, label.side == "r", is_under), {})[number, at] = replace(label, shift=Spot(shift, 0))
    moved, axis = {}, scale.spot(0, 0).y if draft.plot.is_stacked else draft.inner.bottom
    for (_, _, is_under), pile in piles.items():
        boxes = {point: scale.place(draft.plot.series[point[0]], point[1], label) for point, label in pile.items()}
        order = sorted(pile, key=lambda point: (boxes[point].top, -point[0]))
        limits = (axis + 1, draft.inner.bottom) if is_under else (draft.box.top + 1, axis)
        tops = _spread([boxes[point] for point in order], *limits)
        for point, top in zip(order, tops, strict=True):
            moved[point] = replace(pile[point], shift=pile[point].shift._replace(y=top - boxes[point].top))
    return moved


def _spread(boxes: list[Box], ceiling: float, floor: float) -> list[float]:
    """Their tops. Each run of labels that would overlap is centred on where they wanted to be."""
    *above, whole = accumulate((box.height + _BETWEEN for box in boxes), initial=0.0)
    # Less the height of those above it, no label's top may be higher than that of the one before.
    runs: list[list[float]] = []
    for box, taken in zip(boxes, above, strict=True):
        runs.append([box.top - taken])
        while len(runs) > 1 and fmean(runs[-2]) > fmean(runs[-1]):
            runs[-2:] = [runs[-2] + runs[-1]]
    starts = (max(ceiling, min(fmean(run), floor - whole)) for run in runs for _ in run)
    return [start + taken for start, taken in zip(starts, above, strict=True)]


def _holds(outer: Box, inner: Box) -> bool:
    return (
        outer.top <= inner.top
        and outer.left <= inner.left
        and inner.bottom <= outer.bottom
        and inner.right <= outer.right
    )


def _crosses(shape: Patch | Stroke, box: Box) -> bool:
    if isinstance(shape, Patch):
        return shape.box.touches(box)
    (x, y), (end_x, end_y), box = shape.start, shape.end, box.grown(1.5, shape.weight / 2)
    if not box.touches(Box(min(y, end_y), min(x, end_x), max(y, end_y), max(x, end_x))):
        return False
    corners = ((across, down) for across in (box.left, box.right) for down in (box.top, box.bottom))
    return len({(end_x - x) * (down - y) > (end_y - y) * (across - x) for across, down in corners}) > 1
