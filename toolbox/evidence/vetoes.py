"""Why a fact cannot be the one that is wanted, however well its words match. Each gives its reason, or nothing."""

import re
from collections.abc import Callable
from itertools import pairwise

from toolbox.evidence import measuring, timing, valuing
from toolbox.evidence.facts import Fact
from toolbox.evidence.glossary import EVERYTHING, glossary
from toolbox.evidence.index import Index
from toolbox.evidence.phrases import Place, Role, stems_of
from toolbox.evidence.wanted import Wanted
from toolbox.figures import vocabulary
from toolbox.figures.figure import NOTHING, Kind
from toolbox.figures.quantity import Unit
from toolbox.figures.vocabulary import bases, line_items, telling

_RELATED = 0.4
_A_CHANGE = stems_of(f"{' '.join(vocabulary.CHANGE)} growth grow difference increase effect")
_A_PLAN = stems_of(" ".join(vocabulary.FORECAST))
_VARIANCE = stems_of("var variance")
_PRIOR = stems_of("py ly prior yoy")
_COMPOUND = stems_of("cagr compound")
_YEARLY = _COMPOUND | stems_of("annual p.a. year")
_PER_UNIT = stems_of("per average typical") | {"each"}
EXCEPT = stems_of("outside non beyond") | {"#excluding"}
_DENIES = frozenset({"not", "never", "cannot"})
_DENIAL = re.compile(r"\b(?:not(?! only)|no(?!\.)|never|without|cannot)\b|n['’]t\b", re.IGNORECASE)
_LACKS = re.compile(r"(?:not?|never|n't|without|cannot|neither|nor)$|non|un(?!it|der|ivers)|dis[as]|lack|absen|exclu")
_LISTS = re.compile(r",| and ")
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th)")
_OTHER_BASES = frozenset(
    {"#adjusted", "#organic", "#constant currency", "#discontinued", "#movement", "#per share", "#superseded"}
)
_INTERVALS = {
    "hourly": "hour",
    "daily": "day",
    "weekly": "week",
    "monthly": "month",
    "quarterly": "quarter",
    "annually": "year",
}
_INTERVAL = re.compile(
    rf"\b({'|'.join(_INTERVALS)})\b|(?:\b(?:per|an?|each|every) |/)({'|'.join(_INTERVALS.values())})\b"
    r"(?! (?:ago|earlier|before|later))",
    re.IGNORECASE,
)
_RUNNING = re.compile(r"\b(?:cumulative\w*|year[ -]to[ -]date|ytd)\b", re.IGNORECASE)
_TOGETHER = re.compile(r"\b(?:together|combined|between them|in total)\b")
_AN_AVERAGE = stems_of("average median mean")
_APIECE = re.compile(r"\b(?:average|each|typical)\b", re.IGNORECASE)


def objection(wanted: Wanted, fact: Fact, index: Index) -> str:
    return next(filter(None, (veto(wanted, fact, index) for veto in VETOES)), "")


def kind(wanted: Wanted, fact: Fact, index: Index) -> str:
    """A level is not a change, and growth in all is not growth a year."""
    asked, found = wanted.figure.kind, fact.figure.kind
    if asked is not Kind.LEVEL and (fact.address or fact.passage in index.facts.turns):
        # A table's title, or the question being answered, may be all that says that its rates are of growth.
        is_a_rate = wanted.unit in (Unit.PERCENT, Unit.POINTS) and not fact.figure.share_of
        if fact.says(_A_CHANGE, Place.TITLE if is_a_rate else Place.COLUMN) and not fact.figure.quantity.currency:
            found = Kind.CHANGE
        if found is Kind.CHANGE and fact.says(_YEARLY if asked is Kind.CAGR else _COMPOUND):
            found = Kind.CAGR
    is_signed = wanted.figure.quantity.value < 0 or asked is Kind.CHANGE
    is_unmarked = not wanted.wording.strip() and not wanted.query.terms(Role.OWN) & (_A_CHANGE | _PRIOR)
    if fact.address and is_signed and is_unmarked:
        is_alone = all(
            each.figure.kind is found for each in index.facts.in_line(fact.address) if each.keys == fact.keys
        )
        if is_alone and wanted.query.terms(Role.OWN) <= fact.stems(Place.TITLE):
            return ""  # a bare "−2%" or "+34" under the very same labels is whichever the source's is
    if fact.address and found is Kind.CHANGE and fact.says(_A_CHANGE & wanted.stems, Place.PARENT):
        return ""  # the row is called "Price increase", and the claim calls it that too
    return "" if asked is found else f"is {'a level' if found is Kind.LEVEL else 'a change'} and the claim's is not"


def standing(wanted: Wanted, fact: Fact, index: Index) -> str:
    """A plan is not a result, a possibility is not a fact, and old guidance is not the new."""
    asked, found, latest = wanted.figure, fact.figure, index.calendar.latest
    is_ahead = latest is None or any(time and time.end > latest for time in (fact.time, wanted.base))
    if found.is_forecast and not asked.is_forecast and (wanted.is_past or not is_ahead):
        return "is a forecast or a plan"
    is_planned = found.is_forecast or fact.says(_A_PLAN, Place.SUBJECT if fact.address else Place.TITLE)
    if asked.is_forecast and not is_planned:
        is_unmarked = fact.address and not any(each.figure.is_forecast for each in index.facts.in_line(fact.address))
        may_be = is_unmarked and not (fact.time and index.calendar.is_stated)
        return "" if may_be or (fact.time and is_ahead) else "is no forecast"
    if asked.is_forecast and asked.is_prior != found.is_prior:
        return "is another forecast"
    is_unsure = asked.is_ambiguous or found.is_ambiguous or (found.is_hedged and not asked.is_hedged)
    return "is denied, or is only a possibility" if is_unsure else ""


def variance(wanted: Wanted, fact: Fact, index: Index) -> str:
    """Beside a budget, a variance is to that budget and not to last year."""
    if fact.address is None or not fact.says(_VARIANCE, Place.COLUMN) or wanted.stems & (_A_PLAN | _VARIANCE):
        return ""
    is_to_plan = any(each.figure.is_forecast for each in index.facts.in_line(fact.address))
    return "is measured against the plan" if is_to_plan and not fact.says(_PRIOR, Place.COLUMN) else ""


def speaker(wanted: Wanted, fact: Fact, index: Index) -> str:
    return "is only asked about" if fact.is_put else "was taken back" if fact.is_withdrawn else ""


def negation(wanted: Wanted, fact: Fact, index: Index) -> str:
    is_denied = _DENIAL.search(wanted.wording) and wanted.query.terms(Role.WHOLE) & _DENIES
    if is_denied and not any(map(_LACKS.match, fact.stems(Place.SUBJECT) | fact.terms(Place.TITLE) & _DENIES)):
        return "lacks the claim's denial"
    negated = {after for label in fact.labels[:3] for before, after in pairwise(label.terms) if before == "non"}
    denies = fact.terms(Place.ROW if fact.address else Place.SUBJECT) & _DENIES or negated & wanted.stems
    return "is about the reverse" if denies and not any(map(_LACKS.match, wanted.stems)) else ""


def opposite(wanted: Wanted, fact: Fact, index: Index) -> str:
    """One says "bought" where the other says "sold", or "total" where the other says "net"."""
    asked = wanted.stems
    for one, other in vocabulary.OPPOSITES:
        if asked & one and not asked & other and fact.says(other, Place.SUBJECT) and not fact.says(one):
            return "is about the reverse"
    is_netted = fact.address and fact.labels[0].terms[:1] == ("net",) and "net" not in asked
    return "is net, and the claim's is not" if is_netted and wanted.query.terms(Role.OWN) & {"total", "gross"} else ""


def basis(wanted: Wanted, fact: Fact, index: Index) -> str:
    """An adjusted figure is not the plain one, however alike their words."""
    asked = bases(wanted.query.terms(Role.CAPTION)) & _OTHER_BASES - {"#per share"}
    found = bases(fact.figure.subject) & _OTHER_BASES
    # A long heading, such as that of a reconciliation, names bases that not all of its rows are on.
    in_passing = (label.terms for label in fact.labels if label.place is Place.PARENT and len(label.terms) > 4)
    is_unasked = found.difference(*in_passing) - wanted.query.terms(Role.TITLE) - wanted.figure.subject
    return "is on another basis" if is_unasked or asked - found - fact.terms(Place.AROUND) else ""


def interval(wanted: Wanted, fact: Fact, index: Index) -> str:
    """A price a month is not a price a year, and May's orders are not daily orders."""
    asked = (
        _intervals_in(re.sub(r"(?<=\w )[A-Z]\w+", "", wanted.wording)) if wanted.figure.kind is Kind.LEVEL else set()
    )
    if not asked or asked & (found := _intervals_in(f"{fact.name} {fact.evidence.column} {fact.evidence.quote}")):
        return ""
    words = stems_of(" ".join(f"{adverb} {noun}" for adverb, noun in _INTERVALS.items() if noun in asked))
    is_a_month = fact.time and {1: "month", 3: "quarter"}.get(fact.time.months or 0) in asked
    may_be = "year" in asked or is_a_month or fact.says(words, Place.AROUND)
    return "is over another length of time" if found or not may_be else ""


def spread(wanted: Wanted, fact: Fact, index: Index) -> str:
    """One period is not the total so far, and a total is not what each has."""
    if fact.address is None or wanted.figure.kind is not Kind.LEVEL:
        return ""
    months, period = fact.time and fact.time.months, wanted.figure.period
    is_running = (months in (1, 12) and _RUNNING.search(wanted.wording)) or (months == 1 and period and period.to_date)
    if is_running and not _RUNNING.search(f"{fact.name} {fact.evidence.column} {fact.title}"):
        return "is for one period alone"
    if _TOGETHER.search(wanted.wording) and fact.says(_AN_AVERAGE - wanted.stems, Place.COLUMN):
        return "is an average"
    is_a_total = "total" in fact.labels[0].terms and wanted.unit in (Unit.MONEY, Unit.NUMBER)
    return "is a total" if is_a_total and _APIECE.search(wanted.wording) and not fact.says(_PER_UNIT | {"mean"}) else ""


def excluded(wanted: Wanted, fact: Fact, index: Index) -> str:
    """Sales outside Germany are not Germany's."""
    if not wanted.left_out or fact.address is None or fact.says(EXCEPT | {"except", "other", "not"}):
        return ""
    is_it = glossary().unlike(wanted.left_out, fact.terms(Place.COLUMN)) != wanted.left_out
    return "is for what the claim leaves out" if is_it else ""


def narrower(wanted: Wanted, fact: Fact, index: Index) -> str:
    """Europe's sales, software sales, a segment's sales and sales per store are not sales."""
    said, own, found = wanted.query.terms() | wanted.stems, wanted.query.terms(Role.WHOLE), fact.figure
    dropped = glossary().unlike(found.scope, said)
    is_reworded = glossary().unlike(telling(wanted.figure.narrowing) - line_items(own), fact.terms())
    is_restricted = dropped & found.places or (dropped and dropped == found.scope - found.places and not is_reworded)
    is_general = not telling(own) - line_items(own) - bases(own) and not own & vocabulary.PARTS - {"group"}
    named = fact.setting & said  # "streaming" is neither "Domestic Streaming" nor "International Streaming"
    is_unnamed = sum(named <= name for name in index.segments.names - {named}) > 1 if named else is_general
    is_per_unit = fact.address and "per" in found.subject and line_items(own) - {"@employees"} and not said & _PER_UNIT
    return "is for a part of it" if is_restricted or is_per_unit or (fact.setting - said and is_unnamed) else ""


def wider(wanted: Wanted, fact: Fact, index: Index) -> str:
    """The claim's place or segment must be there, and so must the "opened" of "47 stores opened"."""
    own = wanted.query.terms(Role.WHOLE)
    parts = own & vocabulary.PLACES - {"online"} | index.segments.only_one_in(wanted.query.terms(Role.INHERITED))
    needed = frozenset(filter(_ORDINAL.fullmatch, own))
    needed |= wanted.figure.subject & vocabulary.EVENTS if wanted.unit is Unit.NUMBER else NOTHING
    there = fact.terms() | ({"shut"} if fact.says(stems_of("closed")) else NOTHING) if parts or needed else NOTHING
    lacking = glossary().unlike(parts, there)
    is_excused = own & EXCEPT or (_LISTS.search(wanted.wording) and lacking < parts)
    is_wider = (lacking - vocabulary.OUTLINE and not is_excused) or glossary().unlike(needed, there)
    return "is for the whole, or for another part" if is_wider else ""


def omitted(wanted: Wanted, fact: Fact, index: Index) -> str:
    """A row or a column is told from others by a name that the claim neither has nor has other words for."""
    said, there = wanted.query.terms(Role.TITLE), fact.terms(Place.TITLE)
    if fact.address is None or len(index.source.tables[fact.address[0]].rows) < 2:
        return ""
    spread = index.table_terms(fact.address[0])
    for label in (each for each in fact.labels if each.place <= Place.PARENT and len(each.naming) > 1):
        if (
            label.naming <= said
            and min(spread.get(t, 1) for t in label.naming) * len(index.source.tables[fact.address[0]].rows) < 1.5
        ):
            return ""  # it names the one row outright, and need not name its group as well
    above = NOTHING.union(*(label.terms for label in fact.labels if label.place is Place.TITLE))
    names = [label for label in fact.labels if label.place <= Place.KEY and EVERYTHING.isdisjoint(label.terms)]
    if len(index.facts.in_line(fact.address)) > 1 and EVERYTHING.isdisjoint(fact.terms(Place.COLUMN)):
        columns = (label for label in fact.labels if label.place is Place.COLUMN)
        names += [label for label in columns if "total" in wanted.stems or label.naming <= vocabulary.PLACES]
    own = (label.naming - above for label in names if not label.stems & wanted.stems)
    is_omitted = any(
        terms and not line_items(terms) and glossary().unlike(terms, said, _RELATED) == terms for terms in own
    )
    return "is for a part of it" if is_omitted and not glossary().unlike(telling(said), there) else ""


def namesake(wanted: Wanted, fact: Fact, index: Index) -> str:
    """Where a table has both "Net sales" and "Total revenues", a claim that uses one name does not mean the other."""
    if fact.address is None or len(fact.labels[0].stems) < 2 or fact.labels[0].stems <= wanted.stems:
        return ""
    others = index.spellings(fact.address[0]).get(telling(fact.labels[0].terms), ())
    return "has another name" if any(len(each) > 1 and each <= wanted.stems - {"margin"} for each in others) else ""


def names(wanted: Wanted, fact: Fact, index: Index) -> str:
    lacking = wanted.names - fact.stems(Place.AROUND) if wanted.names else NOTHING
    if wanted.names & vocabulary.PARTS - fact.stems(Place.SECTION):  # any report says "business" somewhere
        return "is not about who or where the claim names"
    if fact.address and lacking < wanted.names and _LISTS.search(wanted.wording):  # "Spain and Italy" are its rows
        lacking = lacking.difference(index.table_terms(fact.address[0]))
    return "is not about who or where the claim names" if lacking and glossary().unlike(lacking, fact.terms()) else ""


def _intervals_in(text: str) -> set[str]:
    return {_INTERVALS.get(adverb.lower(), noun.lower()) for adverb, noun in _INTERVAL.findall(text)}


VETOES: tuple[Callable[[Wanted, Fact, Index], str], ...] = (
    *(valuing.unit, kind, timing.period, standing, variance, speaker, negation, opposite),
    *measuring.VETOES,
    *(basis, interval, spread, excluded, narrower, wider, omitted, namesake, names),
)
