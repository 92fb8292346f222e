"""Sums and averages: of the parts that a claim lists, the months of its year, or a breakdown that it leaves out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, product

from toolbox.checking.readings import Reading, Readings, combined, ranked
from toolbox.evidence import vetoes
from toolbox.evidence.facts import Fact
from toolbox.evidence.index import Index
from toolbox.evidence.peers import are_of_a_kind, is_whole, named, peers
from toolbox.evidence.phrases import Place, QueryWord, Role, stems_of
from toolbox.evidence.wanted import Wanted
from toolbox.figures import derivations, vocabulary
from toolbox.figures.figure import NOTHING, TOTAL
from toolbox.figures.fiscal import Time
from toolbox.figures.notation import count_of
from toolbox.figures.quantity import Unit

_AND = re.compile(r"\b(?:and|or|plus|combined|together)\b|[,+]")
_TOGETHER = re.compile(r"\b(?:together|combined|plus|or|between them|in aggregate)\b")
_AVERAGE = re.compile(r"\b(?:averag\w+|mean)\b")
_TOP = re.compile(r"\b(?:top|largest|biggest)[ -](\w+)|\b(\w+) (?:largest|biggest)\b", re.IGNORECASE)
_NOT_ADDED = stems_of("average mean median per price ratio index score")
_MOST_PARTS = 5_000

Keys = list[set[str]]
"""The keys that are allowed at each position. An empty set allows any."""


def totals(wanted: Wanted, readings: Readings) -> Iterator[tuple[Reading, bool]]:
    """Each with its odds, and whether it adds up a whole breakdown unasked."""
    window, index, seen = wanted.time, readings.index, set()
    if window and wanted.base:
        window = Time(window.end, window.end - wanted.base.end + (wanted.base.months or 12))
    found = ranked([*readings.stated(wanted), *parts_of(window, wanted, readings)])
    anchors = {each.facts[0].keys: each.facts[0] for each in found[:12][::-1] if each.facts[0].address}
    for anchor, may_open in product(sorted(anchors.values(), key=[r.facts[0] for r in found].index)[:3], (False, True)):
        allowed, listed = _selection(wanted, anchor, may_open, index)
        parts = _selected(anchor, allowed, window or anchor.time, index)
        is_repeated = all(allowed) and len({(fact.keys, fact.time) for fact in parts}) < len(parts)
        if len(parts) < 2 or frozenset(parts) in seen or is_repeated:
            continue
        seen.add(frozenset(parts))
        dropped = [
            index.facts.phrase(k, Place.ROW).terms for k, some in zip(anchor.keys, allowed, strict=True) if not some
        ]
        kept = (label for label in anchor.labels if label.terms not in dropped)
        labels = tuple(label._replace(terms=tuple(t for t in label.terms if t not in listed)) for label in kept)
        whole = replace(anchor, labels=labels)
        odds = readings.matched(replace(wanted, query=wanted.query.without(listed)), [whole])[0].likelihood
        is_said = count_at_the_top(wanted) if dropped else not listed or _TOGETHER.search(wanted.wording)
        for total in _added(wanted, [readings.read(fact, wanted, odds) for fact in parts]):
            yield replace(total, is_tentative=not is_said), bool(dropped and not is_said)


def wholes_of(part: Reading, wanted: Wanted, readings: Readings) -> Iterator[Reading]:
    """What a cell is a share of in its own table: the total of the peers that the claim tells it from."""
    fact, index = part.facts[0], readings.index
    own = [word for word in wanted.query.words if word.role <= Role.INHERITED]
    found = []
    for position, key in list(enumerate(fact.keys))[1:] if not part.working else ():
        others = {other.keys[position]: other for other in peers(fact, position, index)}
        wholes = [other for name, other in others.items() if is_whole(name)]
        is_named = others and not is_whole(key) and key in named([key, *others], own, index)
        if is_named and _names_its_parents(wanted, fact, position, index):
            parts = [readings.read(each, wanted, part.likelihood) for each in wholes[-1:] or (fact, *others.values())]
            parts = [replace(each, quantity=each.facts[0].figure.quantity) for each in parts]
            is_added = not wholes and not fact.terms(Place.COLUMN) & _NOT_ADDED
            found += parts if wholes else combined(derivations.total([e.quantity for e in parts]), parts) * is_added
    if fact.address and not found and part.working:
        rows = index.rows_named(lambda names: all(map(is_whole, names)), fact.address[0], fact.time)
        column = fact.evidence.column
        grand = [each for each in index.in_rows(rows[-1:]) if (each.evidence.column, each.time) == (column, part.time)]
        found = [readings.read(each, wanted, part.likelihood) for each in grand]
    is_in_doubt = len(found) > 1 or bool(vocabulary.telling(wanted.figure.share_of) - {TOTAL} - fact.terms())
    yield from (replace(each, is_tentative=is_in_doubt) for each in found)


def _names_its_parents(wanted: Wanted, fact: Fact, position: int, index: Index) -> bool:
    """ "Dry dog food" is a share of the dog's food only where the claim says so apart from that name."""
    assert fact.address
    said = wanted.query.terms(Role.TITLE) - set(index.facts.phrase(fact.keys[position], Place.ROW).terms)
    outer = (index.facts.phrase(name, Place.ROW).naming for name in index.names_at(fact.address)[: position - 1])
    return all(not terms or terms & said for terms in outer)


def parts_of(window: Time | None, wanted: Wanted, readings: Readings) -> list[Reading]:
    """A fact from each series that is ruled out only for being a part: a month of the year, or one row of several."""
    index, found = readings.index, {}
    undated = replace(wanted, base=None, figure=replace(wanted.figure, period=None))
    for fact in readings.shortlist(wanted):
        is_shorter = window and _is_within(fact.time, window)
        if fact.address and fact.series not in found:
            asked = replace(undated, time=fact.time) if is_shorter else wanted
            objections = (veto for veto in vetoes.VETOES if veto(asked, fact, index))
            first = next(objections, None)
            if (first is vetoes.omitted and not any(objections)) or (is_shorter and not first):
                found[fact.series] = fact
    return readings.matched(wanted, list(found.values()))


def _selection(wanted: Wanted, anchor: Fact, may_open: bool, index: Index) -> tuple[Keys, list[str]]:
    """Also the terms that tell the parts apart, which are not to count in matching their sum."""
    assert anchor.address
    words = [word for word in wanted.query.words if word.role <= Role.WHOLE]
    allowed, listed = [{key} for key in anchor.keys], []
    for position, key in list(enumerate(anchor.keys))[1:]:
        keys = [key, *(fact.keys[position] for fact in peers(anchor, position, index))]
        found = named(keys, words, index) if len(keys) > 1 else {key: []}
        found = {each: naming for each, naming in found.items() if each == key or not is_whole(each)}
        is_a_breakdown = position <= len(index.names_at(anchor.address)) or "total" in wanted.stems
        said = {
            each: wanted.query.terms(Role.INHERITED) & set(index.facts.phrase(each, Place.ROW).terms) for each in keys
        }
        is_in_part = index.facts.phrase(key, Place.ROW).naming > vocabulary.telling(said[key]) > NOTHING
        if left_out := {each for each, naming in found.items() if {w.term for w in naming} & wanted.left_out}:
            allowed[position] = {each for each in keys if not is_whole(each)} - left_out
            listed += [*wanted.left_out, *vetoes.EXCEPT, *index.facts.phrase(key, Place.ROW).terms]
        elif key in found and len(found) > 1 and _are_listed(wanted, list(found.values())):
            allowed[position] = set(found)
            listed += [word.term for other, naming in found.items() if other != key for word in naming]
        elif may_open and is_in_part:  # "agree" is "Strongly agree" and "Somewhat agree"
            allowed[position] = {each for each in keys if said[each] == said[key] and not is_whole(each)}
            listed += sorted(vocabulary.telling(index.facts.phrase(key, Place.ROW).terms) - said[key])
        elif may_open and is_a_breakdown and not found and (count_at_the_top(wanted) or not any(map(is_whole, keys))):
            allowed[position] = set()
    return allowed, listed


def _are_listed(wanted: Wanted, namings: list[list[QueryWord]]) -> bool:
    """Whether an "and" or a comma stands between each name and the next."""
    shared = set.intersection(*map(set, namings))  # the "satisfied" of "very or fairly satisfied"
    own = ([word for word in naming if word not in shared] or naming for naming in namings)
    spans = sorted((naming[0].at - wanted.start, naming[-1].at - wanted.start) for naming in own)
    return all(_AND.search(wanted.wording, end, start) for (_, end), (start, _) in pairwise(spans))


def _selected(anchor: Fact, allowed: Keys, window: Time | None, index: Index) -> list[Fact]:
    """Nothing unless they cover the window."""

    def is_wanted(keys: Sequence[str]) -> bool:
        return all(key in some if some else not is_whole(key) for key, some in zip(keys, allowed[1:], strict=False))

    assert anchor.address
    rows = index.rows_named(is_wanted, anchor.address[0], window)
    alike = [f for f in index.in_rows(rows[:_MOST_PARTS]) if are_of_a_kind(anchor, f) and is_wanted(f.keys[1:])]
    if len(rows) > _MOST_PARTS:
        return []
    if not (window and anchor.time and _is_within(anchor.time, window)):
        return [fact for fact in alike if fact.time == anchor.time]
    parts = [f for f in alike if f.time and f.time.months == anchor.time.months and _is_within(f.time, window)]
    return parts if len({fact.time for fact in parts}) * (anchor.time.months or 0) == window.months else []


def _added(wanted: Wanted, parts: list[Reading]) -> list[Reading]:
    first, times = parts[0].facts[0], len({each.time for each in parts})
    if count_at_the_top(wanted) and times == 1:
        parts = sorted(parts, key=lambda each: -each.quantity.value)[: count_at_the_top(wanted)]
    is_average = _AVERAGE.search(wanted.wording) and "averag" not in first.terms(Place.TITLE)
    is_a_level = parts[0].quantity.unit is Unit.PERCENT or first.figure.subject & vocabulary.STOCKS
    if not is_average and (first.terms(Place.COLUMN) & _NOT_ADDED or (times > 1 and is_a_level)):
        return []
    over = (times if times > 1 else len(parts)) if is_average else 1
    return combined(derivations.total([each.quantity for each in parts], over), parts)


def count_at_the_top(wanted: Wanted) -> int:
    """The 3 of "the top three"."""
    top = _TOP.search(wanted.wording)
    return count_of(top[1] or top[2]) if top else 0


def _is_within(time: Time | None, window: Time) -> bool:
    length = window.months or 0
    return time is not None and (time.months or 99) < length and window.end - length < time.end <= window.end
