"""From notes to themes: merge, group, set the strays aside, write the headlines, review them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from toolbox.generators.architect import grouping, proposals
from toolbox.generators.architect.duplicates import duplicates
from toolbox.generators.architect.grouping import Matrix
from toolbox.generators.architect.headlines import Tally, Writer, are_duties
from toolbox.generators.architect.reading import Reading, read
from toolbox.generators.architect.results import (
    MOST_THEMES,
    Choice,
    Choices,
    Communities,
    Overlap,
    Point,
    Structure,
    Theme,
)
from toolbox.generators.notes import Note, sources_of
from toolbox.models.llm import LLM, LLMError
from toolbox.models.protocols import Models
from toolbox.progress import Progress, silent
from toolbox.review.results import Limits
from toolbox.review.reviewing import review
from toolbox.sources.language import language_of

_BELONGS = 0.3
"""The least mean cosine between a point and its three nearest in a theme."""
_BELONGS_AMONG_FEW = 0.22
_FEW = 8
"""In a theme of fewer points than this, even the nearest are far, so the lower limit holds."""
_COHERES = 0.24
"""The least mean cosine between all the points of a theme. Leftovers that only have each other fall short."""
_OVERLAPS = 0.75
"""A point overlaps another theme if it has this share of its likeness to its own."""
_BATCH = 200
_HEADLINE_LIMITS = Limits(total_words=10_000, item_words=20, mean_words=20, relevance=0)
_NO_CHOICES = Choices()


@dataclass(frozen=True)
class _Points:
    """The notes with their near-duplicates merged. A group is a list of indexes into these."""

    items: list[list[int]]
    vectors: Matrix
    alike: Matrix

    def items_in(self, group: Sequence[int]) -> list[int]:
        return sorted(item for point in group for item in self.items[point])

    def holding(self, items: Sequence[int]) -> list[int]:
        wanted = set(items)
        return [point for point, own in enumerate(self.items) if own[0] in wanted]

    def cut(self, group: Sequence[int], count: int | None) -> list[list[int]]:
        parts = grouping.spectral(self.alike[np.ix_(group, group)], count)
        return [[group[n] for n in part] for part in parts]

    def belongs(self, point: int, group: Sequence[int]) -> bool:
        cosines = np.sort(self.vectors[[other for other in group if other != point]] @ self.vectors[point])
        if not len(cosines):
            return len(self.items[point]) > 1
        return bool(cosines[-3:].mean() >= (_BELONGS if len(group) >= _FEW else _BELONGS_AMONG_FEW))


def structure(
    notes: Sequence[Note],
    models: Models,
    *,
    count: int | None = None,
    communities: Communities | None = None,
    choices: Choices = _NO_CHOICES,
    llm: LLM | None = None,
    progress: Progress = silent,
) -> Structure:
    """`count` is the number of themes, the user's `choices` among them. With `communities`, it is the most."""
    readings = [read(note.text) for note in notes]
    spoken = [item for item, note in enumerate(notes) if any(character.isalnum() for character in note.text)]
    if not spoken:
        return Structure(themes=(), unplaced=tuple(range(len(notes))), notes=tuple(notes))
    vectors = _embedded(notes, models, progress)
    points = _merged(notes, spoken, readings, vectors, choices, models, progress)
    progress("Grouping the notes")
    groups = _grouped(points, count, communities, choices)
    groups.sort(key=lambda each: _weight(notes, points.items_in(each[0])), reverse=True)
    progress("Writing the headlines")
    writer = Writer(notes, readings, vectors, models.embedder)
    themes = [_theme(group, choice, points, notes, writer) for group, choice in groups]
    remarks = list(_remarks(notes, len(themes), count, models))
    if llm and themes:
        progress("Checking the LLM's headlines")
        themes = _rewritten(themes, Tally.of(notes), vectors, models, llm, remarks)
    placed = {item for theme in themes for item in theme.items}
    return Structure(
        themes=tuple(themes),
        unplaced=tuple(item for item in range(len(notes)) if item not in placed),
        set_aside=choices.set_aside,
        overlaps=_overlaps(points, [group for group, _ in groups]),
        notes=tuple(notes),
        sources=sources_of(notes),
        remarks=(*remarks, *_reviewed(themes, models), *_own_counts(themes)),
    )


def _embedded(notes: Sequence[Note], models: Models, progress: Progress) -> Matrix:
    batches = []
    for start in range(0, len(notes), _BATCH):
        progress("Reading the notes", start, len(notes))
        batches.append(models.embedder.embed([note.text for note in notes[start : start + _BATCH]]))
    return np.concatenate(batches)


def _merged(
    notes: Sequence[Note],
    spoken: Sequence[int],
    readings: Sequence[Reading],
    vectors: Matrix,
    choices: Choices,
    models: Models,
    progress: Progress,
) -> _Points:
    """Notes that the user has put in different places are never one point."""
    places = [*(theme.items for theme in choices.themes), choices.set_aside, choices.unplaced]
    place_of = {item: place for place, items in enumerate(places) for item in items}
    merged: list[list[int]] = []
    for group in duplicates([notes[item].text for item in spoken], vectors[list(spoken)], models, progress):
        apart: dict[int | None, list[int]] = {}
        for item in (spoken[n] for n in group):
            apart.setdefault(place_of.get(item), []).append(item)
        if None in apart and len(apart) > 1:  # a fresh repeat goes where the user put the original
            fresh = apart.pop(None)
            next(iter(apart.values())).extend(fresh)
        merged += apart.values()
    firsts = [items[0] for items in merged]
    own = [readings[item] for item in firsts]
    alike = grouping.likeness(vectors[firsts], own, models.embedder, duties=are_duties(own))
    return _Points(merged, vectors[firsts], alike)


def _grouped(
    points: _Points, count: int | None, communities: Communities | None, choices: Choices
) -> list[tuple[list[int], Choice | None]]:
    settled: list[tuple[list[int], Choice | None]] = []
    for choice in choices.themes:
        group = points.holding(choice.items)
        settled += [(part, choice) for part in points.cut(group, 2 if choice.split else 1)]
    held = {*points.holding([*choices.set_aside, *choices.unplaced]), *chain.from_iterable(g for g, _ in settled)}
    free = [point for point in range(len(points.items)) if point not in held]
    wanted = count and count - len(settled)
    if wanted is not None and wanted <= 0:
        found = []
    elif communities:
        largest = grouping.communities(points.vectors[free], communities)[: wanted or MOST_THEMES]
        found = [[free[n] for n in group] for group in largest]
    else:
        found = [_without_strays(points, group, keep=bool(count)) for group in points.cut(free, wanted)]
    groups = [*settled, *((group, None) for group in found if group)]
    # With no room for a theme of their own, all the others may join one of the user's.
    _join_settled(points, groups, points.holding(choices.new) if found else free, held)
    return [each for each in groups if each[0]]


def _without_strays(points: _Points, group: list[int], *, keep: bool) -> list[int]:
    """With `keep`, a group of nothing but strays stands, since the user asked for so many."""
    core = [point for point in group if points.belongs(point, group)]
    if keep:
        return core or group
    if len(core) == 1:
        return core if len(points.items[core[0]]) > 1 else []
    pairs = (points.vectors[core] @ points.vectors[core].T)[np.triu_indices(len(core), 1)]
    return core if core and pairs.mean() >= _COHERES else []


def _join_settled(
    points: _Points, groups: Sequence[tuple[list[int], Choice | None]], candidates: Sequence[int], held: set[int]
) -> None:
    if not groups:
        return
    fits = grouping.affinities(points.alike, [group for group, _ in groups])
    for point in (point for point in candidates if point not in held):
        best, choice = groups[int(fits[point].argmax())]
        if choice and points.belongs(point, best):
            for group, _ in groups:
                group[:] = [other for other in group if other != point]
            best.append(point)


def _weight(notes: Sequence[Note], items: Sequence[int]) -> tuple[int, int]:
    return len(sources_of(notes[item] for item in items)), len(items)


def _theme(group: list[int], choice: Choice | None, points: _Points, notes: Sequence[Note], writer: Writer) -> Theme:
    items = points.items_in(group)
    headline = writer.headline(items)
    typical = points.vectors @ points.vectors[points.holding(headline.counted) or group].mean(axis=0)
    order = sorted(group, key=lambda point: (-max(1, _weight(notes, points.items[point])[0]), -typical[point]))
    title = choice.title if choice and not choice.split else ""
    return Theme(
        title=title or headline.title,
        topic=headline.topic,
        items=tuple(items),
        points=tuple(_point(points.items[point], notes) for point in order),
        sources=sources_of(notes[item] for item in items),
        counted=() if title else headline.counted,
        written_by="user" if title else "tieout",
        edited=bool(choice and choice.edited),
    )


def _point(items: Sequence[int], notes: Sequence[Note]) -> Point:
    own = [notes[item] for item in items]
    evidence = dict.fromkeys(each for note in own for each in note.evidence)
    return Point(text=own[0].text, items=tuple(items), sources=sources_of(own), evidence=tuple(evidence))


def _overlaps(points: _Points, groups: Sequence[Sequence[int]]) -> tuple[Overlap, ...]:
    fits = grouping.affinities(points.alike, groups)
    shared: dict[tuple[int, int], list[int]] = {}
    for own, group in enumerate(groups):
        for point in group:
            other = int(np.where(np.arange(len(groups)) == own, -np.inf, fits[point]).argmax())
            if other != own and fits[point, other] > max(0, _OVERLAPS * fits[point, own]):
                shared.setdefault((min(own, other), max(own, other)), []).extend(points.items[point])
    found = (Overlap(themes=pair, items=tuple(sorted(items))) for pair, items in shared.items())
    return tuple(sorted(found, key=lambda overlap: -len(overlap.items)))


def _rewritten(
    themes: list[Theme], tally: Tally, vectors: Matrix, models: Models, llm: LLM, remarks: list[str]
) -> list[Theme]:
    """A headline that fails its check or the review gives way to Tieout's own, and `remarks` says so."""
    try:
        drafts = proposals.draft(themes, llm)
    except LLMError as error:
        remarks.append(f"{error.message} The headlines are Tieout's own.")
        return themes
    faulted = {finding.items[-1] for finding in review(drafts, models, limits=_HEADLINE_LIMITS)}
    rewritten = list(themes)
    for number, (theme, headline) in enumerate(zip(themes, drafts, strict=True)):
        if theme.written_by == "user":
            continue
        own = tally.within(theme.items)
        if number not in faulted and (checked := proposals.checked(headline, theme, own, vectors, models)):
            rewritten[number] = checked
        else:
            remarks.append(f"The LLM's headline for theme {number + 1} failed its check, so Tieout's own stands.")
    return rewritten


def _reviewed(themes: Sequence[Theme], models: Models) -> Iterator[str]:
    for finding in review([theme.title for theme in themes], models, limits=_HEADLINE_LIMITS):
        numbers = " and ".join(str(item + 1) for item in finding.items)
        if finding.kind == "repetition":
            yield f"The headlines of themes {numbers} say the same. Merge the themes, or rename one."
        elif len(finding.items) == 1:
            yield f"The headline of theme {numbers} is too long for a slide. Rename it."


def _own_counts(themes: Sequence[Theme]) -> Iterator[str]:
    for number, theme in enumerate(themes, 1):
        if theme.written_by == "user" and re.search(r"\d+ (?:of \d|notes?\b|cites?\b)", theme.title):
            yield f"You wrote the headline of theme {number}, so its count is not kept up to date. Check it."


def _remarks(notes: Sequence[Note], found: int, count: int | None, models: Models) -> Iterator[str]:
    nameless = sum(not note.source for note in notes)
    if Tally.of(notes).sources and nameless:
        yield f"No source was found for {nameless:,} of the notes, so counts of sources leave them out."
    if count and found != count:
        cause = "Your own changes make more" if found > count else "The notes do not divide further"
        yield f"The number of themes is {found}, not {count}. {cause}."
    if not found:
        yield "No notes are alike enough to make a theme. Add more, or give the number of themes."
    if (language := language_of(" ".join(note.text for note in notes))) and language not in models.languages:
        yield f"The notes seem not to be in a language that the models read ({language}). Check every theme."
