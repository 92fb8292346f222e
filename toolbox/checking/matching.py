"""Whether a source's figure is the same thing as a claim's, leaving the amount aside.

The answer is a distance: 0 for the very same words, more for each word that one side has and the other lacks, and
None for what is certainly another thing. The unit is one word that nothing explains; the smaller weights are
fractions of that, set by reading misses on the development claims (docs/verdicts.md).
"""

from dataclasses import dataclass

from toolbox.checking.facts import Fact
from toolbox.checking.index import Index
from toolbox.figures import vocabulary
from toolbox.figures.figure import NOTHING, Figure
from toolbox.figures.fiscal import Calendar, Time
from toolbox.figures.notation import COUNTS
from toolbox.figures.quantity import Unit
from toolbox.figures.segments import SOME_SEGMENT
from toolbox.figures.vocabulary import REVENUE, Terms, bases, line_items, telling

SAME = 0.65
"""Up to here the vocabulary is sure enough to contradict."""
CLOSE = 0.95
"""Up to here it is sure enough to support, when the amount ties too."""
PLAUSIBLE = 3.2
"""Up to here a model is asked whether the words mean the same."""
MARGIN = 0.3
"""A figure this much nearer than another is the one that the claim is about."""

_PER_UNIT = frozenset(map(vocabulary.stem, ("per", "average", "typical")))
_UNEXPLAINED = 1.0
_FROM_CONTEXT = 0.15
_STRAY_IN_PROSE = 0.15


@dataclass(frozen=True, slots=True)
class When:
    """The time that a claim asks about."""

    time: Time | None
    is_assumed: bool = False


def distance(wanted: Figure, when: When, fact: Fact, index: Index) -> float | None:
    if (
        not _same_standing(wanted, fact, index.calendar)
        or not _same_unit(wanted, fact)
        or _differs_in_scope(wanted, fact)
    ):
        return None
    steps = (
        _time(wanted, when, fact, index.calendar),
        _line_item(wanted, fact),
        _basis(wanted, fact),
        _share(wanted, fact),
        _missing(wanted, fact, index.label_terms),
    )
    known = [step for step in steps if step is not None]
    return sum(known) + _surplus(wanted, fact, index.segments.names) if len(known) == len(steps) else None


def conflicts(wanted: Figure, when: When, fact: Fact, calendar: Calendar, *, as_a_part: bool = False) -> bool:
    """Whether it is certainly another figure, however the rest is worded."""
    found = fact.figure
    is_dated = found.period is not None or found.is_prior or _is_part_of_a_year(when.time)
    steps = (_line_item(wanted, fact), _basis(wanted, fact), _time(wanted, when, fact, calendar) if is_dated else 0.0)
    is_unreal = (found.is_forecast and not wanted.is_forecast) or (found.is_hedged and not wanted.is_hedged)
    if None in steps or is_unreal or found.is_ambiguous:
        return True
    is_other_kind = wanted.kind is not found.kind and bool(wanted.direction) != bool(found.direction)
    return not as_a_part and (
        is_other_kind or wanted.direction * found.direction < 0 or _differs_in_scope(wanted, fact)
    )


def is_in_time(wanted: Figure, when: When, fact: Fact, calendar: Calendar) -> bool:
    return _time(wanted, when, fact, calendar) is not None


def is_a_segments(wanted: Figure, fact: Fact) -> bool:
    """Whether it stands in the pages of a segment, where the claim speaks of the whole company."""
    asked = wanted.subject | wanted.share_of | wanted.context
    is_general = not _plain(telling(wanted.subject)) and not asked & vocabulary.PARTS - {"group", "company"}
    return is_general and bool(fact.setting) and not fact.setting & asked


def _differs_in_scope(wanted: Figure, fact: Fact) -> bool:
    """NLI will take "software revenue" for "revenue", and Europe for the world, so this is not left to it."""
    found = fact.figure
    claimed = wanted.subject | wanted.share_of | wanted.context
    stated = found.subject | found.share_of | found.context | fact.setting
    population = NOTHING if line_items(wanted.share_of) or fact.table is not None else _plain(telling(wanted.share_of))
    numbered = frozenset(term for term in wanted.scope if term[0].isdigit() and not term.isdigit())  # "the 53rd week"
    if _lacking(wanted.places | numbered, stated) or (population and _lacking(population, stated) == population):
        return True
    events = stated | {"shut"} if "close" in stated else stated  # a year is closed too, so it is no synonym
    if wanted.quantity.unit is Unit.NUMBER and wanted.subject & vocabulary.EVENTS - events:
        return True
    if wanted.subject & vocabulary.UNCHANGED and not stated & vocabulary.UNCHANGED:  # one amount cannot show "flat"
        return True
    if fact.table is not None and "per" in found.subject and not claimed & _PER_UNIT:  # sales per store are not sales
        return True
    dropped = _lacking(found.scope, claimed)
    if dropped & found.places:
        return True
    # Where the claim has a restriction of its own, that may be the same one in other words.
    return (
        bool(dropped)
        and dropped == found.scope - found.places
        and not _lacking(_plain(wanted.narrowing) - vocabulary.SWEEPING, stated)
    )


def _lacking(terms: Terms, among: Terms) -> Terms:
    return frozenset(term for term in terms - among if not has_kin(term, among))


def _same_standing(wanted: Figure, fact: Fact, calendar: Calendar) -> bool:
    """Both are facts or both forecasts, neither is denied, and the source is no less sure than the claim."""
    found = fact.figure
    is_ahead = bool(fact.time and calendar.latest and fact.time.end > calendar.latest + 1)
    is_alike = wanted.is_forecast == found.is_forecast or (wanted.is_forecast and is_ahead)
    is_replaced = wanted.is_forecast and wanted.is_prior != found.is_prior  # old guidance is not the new
    is_unsure = wanted.is_ambiguous or found.is_ambiguous or (found.is_hedged and not wanted.is_hedged)
    return is_alike and not is_replaced and not is_unsure


def _same_unit(wanted: Figure, fact: Fact) -> bool:
    unit, found = wanted.quantity.unit, fact.figure.quantity
    if fact.may_be_count:
        return unit is Unit.NUMBER or (unit is Unit.MONEY and found.currency is not None)
    return unit is found.unit


def _time(wanted: Figure, when: When, fact: Fact, calendar: Calendar) -> float | None:
    asked, stated = when.time, fact.time
    if asked is None or (when.is_assumed and wanted.is_forecast):
        return 0.0 if stated is None or wanted.is_forecast else 0.3
    if stated is None:
        is_current = calendar.latest is not None and abs(asked.end - calendar.latest) <= 1
        is_current &= calendar.is_interim or not _is_part_of_a_year(asked)
        if when.is_assumed:
            return 0.05
        # An interim report may mean its quarter or its year so far, so a figure that says which must win.
        return (0.3 if calendar.is_interim else 0.2) if is_current or wanted.is_forecast else None
    is_stock = bool(fact.figure.subject & vocabulary.STOCKS)
    if abs(asked.end - stated.end) > 1:
        is_event = fact.table is None and not is_stock
        if is_event and stated.months is None and asked.end - (asked.months or 0) < stated.end < asked.end:
            return 0.3
        return 0.7 if when.is_assumed and fact.table is None else None
    if is_stock or asked.months == stated.months:
        return 0.0
    if asked.months is None:
        return 0.0 if stated.months in (None, 12) else 0.05
    if stated.months is None:
        # A report on a year means the year unless it says otherwise.
        return 0.1 if asked.months == 12 or calendar.is_interim or not line_items(fact.figure.subject) else 0.8
    return None


def _is_part_of_a_year(time: Time | None) -> bool:
    return time is not None and time.months is not None and time.months < 12


def _line_item(wanted: Figure, fact: Fact) -> float | None:
    found = fact.figure
    asked, stated = line_items(wanted.subject), line_items(found.subject)
    if asked == stated:
        return 0.15 if asked and fact.item_is_implied and not _plain(telling(found.subject)) else 0.0
    if asked == {"@profit"} and len(stated) == 1 and stated <= vocabulary.PROFITS:
        return 0.1
    asked, stated = asked | line_items(wanted.share_of) & stated, stated | line_items(found.share_of) & asked
    if asked == stated:
        return 0.0
    if not asked:  # "Fresh food is a $27bn category" is about revenue
        if fact.item_is_implied:
            return 0.15 if stated == {REVENUE} or wanted.quantity.unit is not Unit.MONEY else 0.6
        return 0.3 if stated == {REVENUE} else _UNEXPLAINED
    if not stated:
        return 0.45 if asked <= found.context else 1.5
    if asked < stated:
        return 0.3 if stated <= wanted.context else _UNEXPLAINED
    if stated < asked:
        return 0.3 if asked <= found.context and fact.table is None else _UNEXPLAINED
    return _UNEXPLAINED if fact.table is None and asked <= found.context else None


def _basis(wanted: Figure, fact: Fact) -> float | None:
    found = fact.figure
    asked, stated = bases(wanted.subject), bases(found.subject | found.share_of)
    soft = {"#other"} if fact.table is None else NOTHING
    if stated - bases(wanted.subject | wanted.share_of) - soft:
        return None
    unstated = asked - stated
    if unstated - found.context - {"#other", "#excluding"}:
        return None
    # A table of adjusted results need not say so on every row.
    under_another = 0.35 if fact.table is not None and "#adjusted" in found.context - asked else 0.0
    return under_another + 0.45 * len(unstated & found.context) + _UNEXPLAINED * len(unstated - found.context)


def _share(wanted: Figure, fact: Fact) -> float | None:
    asked, stated = line_items(wanted.share_of), line_items(fact.figure.share_of)
    if asked and stated:
        return 0.0 if asked & stated else None
    if asked and not asked <= fact.figure.subject | fact.figure.context:
        return 0.3 if asked == {REVENUE} else _UNEXPLAINED
    return 0.0


def _missing(wanted: Figure, fact: Fact, label_terms: Terms) -> float | None:
    """The claim's words that the source's figure does not have."""
    found = fact.figure
    own = found.subject | found.share_of | fact.setting
    asked = wanted.subject | wanted.share_of
    shared = {term for term in telling(asked) if term in own or has_kin(term, own)}
    total = 0.0
    for term in _plain(asked) - own - vocabulary.FREE:
        is_narrowing = (
            term in wanted.narrowing
            or term in wanted.share_of
            or term[0].isdigit()
            or term in COUNTS
            or term in vocabulary.SWEEPING
        )
        if term in vocabulary.FILLER:
            total += 0.02
        elif has_kin(term, own):
            total += _FROM_CONTEXT
        elif term in found.context or has_kin(term, found.context):
            total += 2 * _FROM_CONTEXT if is_narrowing else _FROM_CONTEXT
        elif is_narrowing:
            total += 1.5 * _UNEXPLAINED
        else:  # a word that no table uses is more likely a turn of phrase than a restriction
            is_figurative = len(shared) >= 2 or (line_items(shared) and term not in label_terms)
            total += 0.4 if is_figurative and wanted.quantity.unit is not Unit.NUMBER else _UNEXPLAINED
    if shared:
        return total
    return total + _UNEXPLAINED if fact.table is None and telling(asked) & found.context else None


def has_kin(term: str, terms: Terms) -> bool:
    """Whether one differs from it only in its ending, as the stems of "Mexican" and "Mexico" do."""
    if len(term) < 6 or not term.isalpha():
        return False
    roots = ((other, max(len(term), len(other), 7) - 2) for other in terms if len(other) >= 6)
    return any(term[:length] == other[:length] for other, length in roots)


def _surplus(wanted: Figure, fact: Fact, segments: frozenset[Terms]) -> float:
    """The source's words that the claim does not have."""
    found = fact.figure
    asked = wanted.subject | wanted.share_of
    is_cell = fact.table is not None
    # Few people repeat every word of a long label, and "Optical" will do for Optical Fibre.
    named = _plain(telling(found.subject & asked))
    is_short_name = bool(named & found.scope - vocabulary.PLACES) and named not in segments
    restricting = 0.3 if is_short_name else 0.4 if len(named) >= 2 else _UNEXPLAINED
    total = stray = 0.0
    for term in _plain(found.subject | found.share_of) - asked - vocabulary.FREE:
        if term in vocabulary.FILLER or has_kin(term, asked):
            stray += 0.1 if is_cell else 0.02
        elif term in wanted.context:
            total += 0.35
        elif term in found.narrowing:
            total += restricting
        else:
            stray += 0.25 if is_cell else _STRAY_IN_PROSE
    if fact.setting - asked and not (fact.setting == SOME_SEGMENT and asked & vocabulary.PARTS):
        # A heading may be stale, so it counts for less where the claim names the row itself.
        total += 0.35 if fact.setting & asked or _plain(found.narrowing & asked) else 0.8
    return total + min(stray, 0.7) + (0.0 if is_cell else 0.1)


def _plain(terms: Terms) -> Terms:
    return frozenset(term for term in terms if term[0] not in "@#")
