"""Claims about how figures stand to one another: which is larger, which is largest, and which way they went."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise, product

from toolbox.checking.comparing import AGAINST, COMPARING, compared_with, is_a_gap, sense
from toolbox.checking.fields import field_of, ranked_words
from toolbox.checking.operations import Operations
from toolbox.checking.readings import Reading, likeliest, shared_out
from toolbox.checking.runs import run_of, step_by_step
from toolbox.checking.totals import parts_of
from toolbox.evidence.peers import peer_named
from toolbox.evidence.phrases import Place, Role, stems_of
from toolbox.evidence.wanted import Wanted
from toolbox.figures import vocabulary
from toolbox.figures.figure import Kind
from toolbox.figures.movement import direction_of, without_growth_as_a_name
from toolbox.figures.notation import count_of
from toolbox.figures.quantity import Agreement, Unit
from toolbox.figures.restyling import describe
from toolbox.figures.vocabulary import Terms, line_items

_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_HIGH = (
    "largest|biggest|highest|greatest|leading|leader|leads|top|best|fastest|strongest|busiest|longest"
    "|happiest|fullest|heaviest|priciest|dearest|costliest|(?<!at )most(?! recent)|number one"
)
_LOW = "smallest|lowest|worst|slowest|fewest|weakest|cheapest|shortest|quietest|thinnest|last(?= on )|(?<!at )least"
_PERIOD = "(?:[a-z]+ )?(?:month|quarter|year)(?![ -](?:on|to|end))"
_RANK = re.compile(
    rf"(?:\b(?P<nth>{'|'.join(_ORDINALS)})[ -])?\b(?:(?P<high>{_HIGH})|(?P<low>{_LOW}))\b(?![ -]line)"
    rf"|(?:#|\bno\. ?|\bnumber )(?P<number>\d)\b|\b(?:rank\w*|came|comes) (?P<place>{'|'.join(_ORDINALS)})\b",
    re.IGNORECASE,
)
_OVER_ALL = re.compile(
    r"\b(?:more|higher|larger|bigger|(?P<low>less|fewer|lower|smaller))(?=.* than (?:any|every|all)\b)"
    r"|\bout(?:sold|spent|grew)(?= (?:every|all)\b)"
)
_LIKELIER = re.compile(r"\b(?:more|higher|(?P<low>less|lower))(?= (?:likely|common|rates?|share|proportion|level)\b)")
_EXTREME = re.compile(
    rf"\b(?:peak(?:s|ed|ing)|peak(?!.*\b(?:{_HIGH}|{_LOW})\b)|top\w* out|(?<!to )record(?! of)|all-time high"
    rf"|(?:{_HIGH}) {_PERIOD}|(?P<low>trough\w*|bottomed|(?:{_LOW}) {_PERIOD}))\b",
    re.IGNORECASE,
)
_EVERY_TIME = re.compile(
    r"\b(?:every|each) (?:single )?(?:year|quarter|month|wave)|\bconsistently|\bsteadily|\bconsecutive"
    r"|\bmonth[ -]on[ -]month (?=through)|\bin both (?=(?:FY|20)\d)"
    r"|\b(?:years|quarters|months) (?:in a row|running)|\bstraight (?:years|quarters|months)"
)
_STEPS = re.compile(r"(\w+) (?:consecutive |straight )?(?:years|quarters|months)\b")
_ALL = re.compile(r"\b(?:(?P<only>only)|all|every|each|both)\b", re.IGNORECASE)
_ITS_OWN_WORDS = COMPARING | stems_of(
    "largest biggest highest greatest leading leader top best fastest most smallest lowest worst slowest fewest weakest"
    " least greater better worse cheaper overtook outsold first second third fourth fifth rank peak record every only"
    " far flat unchanged consistently steadily strongest busiest longest shortest quietest thinnest last cheapest any"
    " rival player competitor peer row running straight consecutive"
)
_BY_GROWTH = re.compile(r"fastest|slowest|\b(?:grew|grows|growth|growing|rise|increase)\b")
_WHERE = re.compile(r" (?:in|at|for|among) ")
_FLAT_WORD = re.compile(r"\b(?:flat|unchanged)\b")
_PLACED_BEHIND = re.compile(r"(?:#|\bno\. ?|\bnumber )\d\b.*, (?:behind|ahead of)", re.IGNORECASE)
_JUDGES = re.compile(r"\b(?:better|best|worse|worst)\b", re.IGNORECASE)
_A_BURDEN = re.compile(r"\b(?:loss|combined|expense) ratio|\b(?:costs?|leverage|debt|days)\b", re.IGNORECASE)
_AMONG_THE_TOP = re.compile(r"\b(?:among|in) (?:their|the|its) top\b")
_CLAIMS_MORE = re.compile(
    r"(?:(?<=\bthe )|(?<=\bits )|(?<=\bgrew )|(?<=['’]s )|(?<=est and ))"
    r"(?!inter|inv|harv|requ|prot|for|sugg|lat|near|mod)[a-z]{3,}est\b"
    r"|(?<=-year )(?:high|low)\b|\bmajority\b|(?<=\bin )every\b|\bthroughout\b|^All(?= (?:two|three|four|five|six)\b)"
    r"|(?<=, back )(?:above|below)\b"
)
_LIKELY = 0.2
_CAUSES = frozenset({"caused", "causes", "triggered", "explains"})
_FLAT = Decimal("0.01")

Outcome = tuple[Reading, Agreement]
Relation = Callable[[Wanted, Operations, Sequence[Reading]], Iterator[Outcome]]


def relation_in(wanted: Wanted) -> Relation | None:
    """What the claim says of a level besides its amount, if anything."""
    said = set(vocabulary.tokens(_RANK.sub("", wanted.wording)))
    if is_a_gap(wanted) or (said & vocabulary.NEGATION and not AGAINST.search(wanted.wording)):
        return None
    if compared_with(wanted) and sense(wanted.wording) and not _PLACED_BEHIND.search(wanted.wording):
        return rank if _OVER_ALL.search(wanted.wording) else comparison
    if _EXTREME.search(wanted.wording):
        return extreme
    if _RANK.search(_AMONG_THE_TOP.sub("", wanted.wording)) or (
        _LIKELIER.search(wanted.wording) and not wanted.unit and not wanted.base
    ):
        return rank
    if said & _CAUSES:
        return None
    if {"positive", "negative"} & said and wanted.unit is None:
        return None if {"all", "both"} & said else sign
    return trend if _direction(wanted) or said & vocabulary.FLAT else None


def unchecked(wanted: Wanted, relation: Relation | None) -> Terms:
    """The words that claim more than its amount and that relation do: "the tightest", "in every month"."""
    spans = [range(*each.span()) for each in _CLAIMS_MORE.finditer(wanted.wording)]
    cue = _EVERY_TIME if relation is trend else _EXTREME if relation is extreme else _RANK if relation is rank else None
    checked = next(cue.finditer(wanted.wording), None) if cue else None
    spans = [span for span in spans if not (checked and set(span) & set(range(*checked.span())))]
    return frozenset(word.term for span in spans for word in vocabulary.words(wanted.wording[span.start : span.stop]))


def outcomes(relation: Relation, wanted: Wanted, readings: Operations, known: Sequence[Reading] = ()) -> list[Outcome]:
    """`known` are the readings that the claim is about, where its amount has shown which."""
    return list(relation(without_any(wanted), readings, known))


def without_any(wanted: Wanted) -> Wanted:
    """Less the words that state a relation, which no label has."""
    dropped = _ITS_OWN_WORDS | {"#other"} if _OVER_ALL.search(wanted.wording) else _ITS_OWN_WORDS
    spans = [range(*cue.span()) for cues in (_RANK, _EVERY_TIME) for cue in cues.finditer(wanted.wording)]
    dropped |= {w.term for w in wanted.query.words if any(w.at - wanted.start in span for span in spans)}
    return replace(wanted, query=wanted.query.without(dropped))


def without_its_words(wanted: Wanted, relation: Relation | None) -> Wanted:
    """The "higher than for women" of "12% of men, higher than for women" is no label of the 12%."""
    others = frozenset(word.term for word in compared_with(wanted)) if relation is comparison else frozenset()
    dropped = _ITS_OWN_WORDS if relation in (comparison, extreme) else vocabulary.UNCHANGED
    return replace(wanted, query=wanted.query.without(dropped | others), names=wanted.names - others)


def cues(wanted: Wanted) -> Terms:
    """The words that make it a claim of rank, of a record, of no change or of a comparison."""
    found = [*_RANK.finditer(wanted.wording), *_EXTREME.finditer(wanted.wording), *_FLAT_WORD.finditer(wanted.wording)]
    others = [word.term for word in compared_with(wanted)] if sense(wanted.wording) else []
    return frozenset(word.term for cue in found for word in vocabulary.words(cue[0])).union(others)


def comparison(wanted: Wanted, readings: Operations, known: Sequence[Reading]) -> Iterator[Outcome]:
    others = compared_with(wanted)
    if known:
        found = ((each, peer_named(each.facts[0], others, readings.index)) for each in known if not each.working)
        sides = [(each, readings.read(peer[0], wanted)) for each, peer in found if peer]
    else:
        sides = list(readings.sides(wanted, others))
    for one, other in sides:
        pair = [one, other]
        sizes = _growths(pair, wanted, readings) if re.search(r"\b(?:fast|slow)er\b", wanted.wording) else _sizes(pair)
        # In a bridge, cash that came in and cash that went out differ in sign, whichever is the larger.
        are_steps = (
            sizes and min(sizes) < 0 < max(sizes) and len({line_items(e.facts[0].figure.subject) for e in pair}) > 1
        )
        if sizes and not are_steps:
            way = sense(wanted.wording) * _better(wanted.wording, one)
            yield _outcome(pair, (sizes[0] - sizes[1]) * way > 0, " against ")


def across_sources(sides: Sequence[tuple[Wanted, Operations]]) -> Iterator[Outcome]:
    """ "Alder sold more than Birch", where each has its own source. The first side is the one named first."""
    (wanted, _), terms = sides[0], {word.term for word in compared_with(sides[0][0])}
    query = wanted.query.without(terms | _ITS_OWN_WORDS)
    ones, others = (likeliest(each.levels(replace(own, query=query, names=frozenset()))) for own, each in sides)
    for one, other in product(ones, others):
        first, second = one.quantity, other.quantity
        if (first.unit, first.currency) == (second.unit, second.currency) and (sizes := _sizes([one, other])):
            both = [replace(one, likelihood=one.likelihood * other.likelihood), other]
            yield _outcome(both, (sizes[0] - sizes[1]) * sense(wanted.wording) > 0, " against ")


def rank(wanted: Wanted, readings: Operations, known: Sequence[Reading]) -> Iterator[Outcome]:
    cue = _RANK.search(wanted.wording) or _OVER_ALL.search(wanted.wording) or _LIKELIER.search(wanted.wording)
    assert cue
    if len({bool(each["low"]) for each in _RANK.finditer(wanted.wording)}) > 1:  # two claims that were not told apart
        return
    if re.search(r"\bthe (?:most|least)\W*$", wanted.wording) and len(vocabulary.tokens(wanted.wording)) < 4:
        return  # "… and Birch the least" does not say of what
    said = cue.groupdict()
    place = int(said.get("number") or _ORDINALS.index((said.get("nth") or said.get("place") or "first").lower()) + 1)
    around = re.search(rf"(\w*) ?{re.escape(cue[0])}[ -]?(\w*)", wanted.wording)
    count = max(map(count_of, around.groups() if around else ()), default=0) if not said.get("number") else 0
    is_by_growth = _BY_GROWTH.search(wanted.wording)
    rates = _rates(wanted, readings) if is_by_growth and not known else []
    for anchor in known or rates or _anchors(wanted, readings):
        field, meant = field_of(anchor, ranked_words(wanted, cue), wanted, readings)
        if not field and (place_named := _WHERE.match(wanted.wording, cue.end())):  # "churn is highest in the south"
            after = [word for word in wanted.query.words if word.at >= wanted.start + place_named.end()]
            field, meant = field_of(anchor, after, wanted, readings)
        is_a_level = is_by_growth and anchor.facts[0].figure.kind is Kind.LEVEL
        sizes = _growths(field, wanted, readings) if is_a_level else _sizes(field)
        if len(sizes) > 1 and (len(meant) == count or (len(meant) == 1 and count < len(sizes))):
            is_low = bool(cue["low"]) != (_better(cue[0], anchor) < 0)
            order = sorted(range(len(field)), key=lambda n: sizes[n] if is_low else -sizes[n])
            places = range(count) if count else [place - 1]
            holds = all(any(sizes[n] == sizes[order[at]] for at in places if at < len(order)) for n in meant)
            reading, agreement = _outcome(
                [field[n] for n in order[: max(count, place) + 1]], holds, " < " if is_low else " > "
            )
            yield replace(anchor, facts=(*anchor.facts, *reading.facts), working=reading.working), agreement


def trend(wanted: Wanted, readings: Operations, known: Sequence[Reading]) -> Iterator[Outcome]:
    direction = _direction(wanted)
    if every_time := _EVERY_TIME.search(wanted.wording):
        if _ALL.search(wanted.wording.replace(every_time[0], "")):  # it is about every region too
            return
        wanted = step_by_step(wanted, every_time[0], readings.index.calendar)
        counted = _STEPS.search(wanted.wording)
        steps = count_of(counted[1]) if counted else 0
        wanted = replace(wanted, query=wanted.query.without([str(steps)]))
        for anchor in known or _anchors(wanted, readings, in_prose=True):
            run = run_of(anchor, wanted, readings)[-1 - steps if steps else 0 :]
            if len(run) > max(2, steps):
                yield _outcome(run, all((b - a) * direction > 0 for a, b in pairwise(_sizes(run))), " → ", anchor)
        return
    if (each := _ALL.search(wanted.wording)) and not known:
        yield from _of_each(bool(each["only"]), wanted, readings)
        return
    for now, before in readings.moves(wanted, wanted.base, known):
        is_behind = now.time and now.time.end <= (readings.index.calendar.latest or 0)
        if wanted.figure.is_forecast and is_behind and not now.facts[0].figure.is_forecast:
            continue
        if (holds := _went(direction, now, before, wanted)) is not None:
            yield _outcome([before, now], holds, " → ", now)
    if direction and not known:
        moved = replace(wanted, figure=replace(wanted.figure, kind=Kind.CHANGE), unit=None)
        for stated in likeliest(shared_out(readings.stated(moved))):
            yield stated, Agreement.TIES if stated.quantity.value * direction > 0 else Agreement.DIFFERS


def extreme(wanted: Wanted, readings: Operations, known: Sequence[Reading]) -> Iterator[Outcome]:
    """A few years' figures can disprove a record, but they cannot prove one."""
    cue = _EXTREME.search(wanted.wording)
    assert cue
    for anchor in known or _anchors(wanted, readings):
        run = run_of(anchor, replace(wanted, time=None, base=None), readings)
        best = (min if cue["low"] else max)(_sizes(run), default=None)
        if best is not None and (best != anchor.quantity.value or len(run) > (4 if "record" in cue[0].lower() else 2)):
            yield _outcome(run, best == anchor.quantity.value, " → ", anchor)


def sign(wanted: Wanted, readings: Operations, known: Sequence[Reading]) -> Iterator[Outcome]:
    for anchor in _anchors(wanted, readings):
        holds = (anchor.facts[0].figure.quantity.value > 0) == ("positive" in wanted.wording.lower())
        yield _outcome([anchor], holds, "")


def _better(wording: str, reading: Reading) -> int:
    """-1 where the words judge it and less is better, as in "the worst churn"."""
    fact = reading.facts[0]
    labels = " ".join(fact.keys[1:]) or fact.evidence.quote
    is_a_burden = fact.says(vocabulary.BETTER_LOWER, Place.SUBJECT) or _A_BURDEN.search(labels)
    return -1 if is_a_burden and _JUDGES.search(wording) else 1


def _anchors(wanted: Wanted, readings: Operations, *, in_prose: bool = False) -> list[Reading]:
    """Only a table's figures have peers."""
    level = replace(wanted, base=None, unit=wanted.unit or (Unit.PERCENT if "margin" in wanted.stems else None))
    return likeliest(shared_out([each for each in readings.stated(level) if in_prose or each.facts[0].address]))


def _rates(wanted: Wanted, readings: Operations) -> list[Reading]:
    """Rates of growth that a table states."""
    rate = replace(wanted, figure=replace(wanted.figure, kind=Kind.CHANGE), unit=Unit.PERCENT)
    return [each for each in _anchors(rate, readings) if each.likelihood > _LIKELY]


def _outcome(compared: list[Reading], holds: bool, joint: str, anchor: Reading | None = None) -> Outcome:
    anchor = anchor or compared[0]
    facts = dict.fromkeys(fact for each in (anchor, *compared) for fact in each.facts)
    amounts = joint.join(describe(each.quantity) for each in compared)
    working = (*(step for each in compared for step in each.working), amounts)
    return replace(anchor, facts=tuple(facts), working=working), Agreement.TIES if holds else Agreement.DIFFERS


def _direction(wanted: Wanted) -> int:
    said = vocabulary.tokens(without_growth_as_a_name(wanted.wording))
    if wanted.unit:
        return wanted.figure.direction
    is_more_better = wanted.figure.subject & {*vocabulary.SIGNED, vocabulary.REVENUE} or "margin" in wanted.stems
    is_unclear = not is_more_better and vocabulary.APPRAISALS.intersection(said)  # absence improves by falling
    stated = 0 if is_unclear else direction_of([word for word in said if word != "growth"])
    return stated or (sense(wanted.wording) if wanted.base and not _JUDGES.search(wanted.wording) else 0)


def _sizes(compared: list[Reading]) -> list[Decimal]:
    is_plain = all(each.quantity.high is None for each in compared)
    return [each.quantity.converted(compared[0].quantity.measure).value for each in compared] if is_plain else []


def _growths(compared: list[Reading], wanted: Wanted, readings: Operations) -> list[Decimal]:
    moves = [next(readings.moves(wanted, wanted.base, [each]), None) for each in compared]
    growths = [now.quantity.value / then.quantity.value for now, then in filter(None, moves) if then.quantity.value > 0]
    return growths if len(growths) == len(compared) else []


def _went(direction: int, now: Reading, before: Reading, wanted: Wanted) -> bool | None:
    """None for a move that some would call flat and some would not."""
    later, earlier = now.quantity.value, before.quantity.value
    if direction:
        are_costs = max(later, earlier) < 0 and "expens" in wanted.stems
        return (abs(later) - abs(earlier) if wanted.figure.is_loss or are_costs else later - earlier) * direction > 0
    moved = abs(later - earlier)
    return True if moved <= _FLAT * abs(earlier) else None if moved <= 3 * _FLAT * abs(earlier) else False


def _of_each(is_only: bool, wanted: Wanted, readings: Operations) -> Iterator[Outcome]:
    """ "Only Europe grew" and "every region grew" are about all of the regions."""
    words = [word for word in wanted.query.words if word.role is Role.OWN]
    anchors = _anchors(wanted, readings) if is_only else likeliest(shared_out(parts_of(None, wanted, readings)))
    for anchor in (rates := _rates(wanted, readings) if is_only else []):
        field, meant = field_of(anchor, words, wanted, readings)
        went_so = [n for n, each in enumerate(field) if each.quantity.value * _direction(wanted) > 0]
        yield from [_outcome(field, went_so == meant, ", ")] if field else ()
    for anchor in () if rates else anchors:
        field, meant = field_of(anchor, words, wanted, readings, is_named=is_only)
        moves = [move for each in field for move in readings.moves(wanted, wanted.base, [each])]
        went = [_went(_direction(wanted), *move, wanted) for move in moves]
        if len(went) == len(field) > 1:
            holds = [n for n, each in enumerate(went) if each] == meant if is_only else all(went)
            steps = tuple(f"{describe(before.quantity)} → {describe(now.quantity)}" for now, before in moves[:12])
            shown = replace(anchor, facts=tuple(now.facts[0] for now, _ in moves), working=steps)
            yield shown, Agreement.TIES if holds else Agreement.DIFFERS
