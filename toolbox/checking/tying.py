"""Ties out one figure of a claim against one source."""

from dataclasses import dataclass, replace
from decimal import Decimal

from toolbox.checking import calibration, paraphrase
from toolbox.checking.claims import ClaimReading, Question
from toolbox.checking.index import Fact
from toolbox.checking.matching import CLOSE, MARGIN, SAME
from toolbox.checking.readings import Reading, Readings
from toolbox.checking.results import Evidence, Fix, Part, Stance, Verdict
from toolbox.figures.figure import NOTHING, Figure, Kind
from toolbox.figures.quantity import Agreement, Bound, Quantity, Unit, compare
from toolbox.figures.restyling import describe, restyle
from toolbox.figures.vocabulary import line_items
from toolbox.models.protocols import Judge

_ASKED = 3
"""How many doubtful readings the model is shown."""
_SURE_TO_SUPPORT = 0.7
_SURE_TO_CONTRADICT = 0.9
_NEAR_ENOUGH_FOR_A_SLIP = 1.8
_NEAR_ENOUGH_TO_CONTRADICT = 2.2


@dataclass(frozen=True)
class Tied:
    part: Part
    nearest: tuple[Evidence, ...] = ()
    is_in_doubt: bool = False
    """The source has another value for something very like it, so no looser reading may support it."""


def tie_out(claim: ClaimReading, question: Question, judge: Judge, proposed: Reading | None = None) -> Tied:
    """A `proposed` reading may support the figure, by the same tests as any other. It never contradicts."""
    readings = _readings(claim, question)
    ties = [
        r
        for r in [*_with_names(claim, question, [proposed] if proposed else []), *readings]
        if agreement(question.figure, r) is Agreement.TIES
    ]
    rivals = [r for r in readings if agreement(question.figure, r) is Agreement.DIFFERS]
    standing = [tie for tie in ties if not _is_outranked(tie, rivals, ties)]

    if support := _supporting(claim, question, standing, judge):
        if (against := _wrong_way(claim, question, support)) is None:
            return Tied(_supported(claim, question, support))
        return Tied(against)
    if rival := _contradicting(claim, question, rivals, standing, judge):
        return Tied(_contradicted(claim, question, rival))
    undecided = next((r for r in readings if r.distance <= SAME and r not in ties and r not in rivals), None)
    part = Part(
        text=_wording(claim, question),
        verdict=Verdict.NOT_FOUND,
        support=calibration.NEARLY_TIED if standing else calibration.NOT_FOUND,
        reason=_why_undecided(question.figure, undecided) if undecided else "",
    )
    nearest = _evidence([*standing[:1], *readings[:3]], Stance.NEARBY)
    return Tied(
        part,
        nearest,
        is_in_doubt=bool(undecided) or any(rival.distance <= CLOSE and _is_firm(rival) for rival in rivals),
    )


def agreement(figure: Figure, reading: Reading) -> Agreement:
    claimed, found = figure.quantity, reading.quantity
    if figure.kind is not Kind.LEVEL and not figure.direction:  # "a change of 5%" goes either way
        claimed, found = abs(claimed), abs(found)
    if claimed.unit is Unit.MULTIPLE and claimed.worded and claimed.value < 1:  # "more than halved" is less
        flipped = {Bound.OVER: Bound.UNDER, Bound.NEARLY: Bound.JUST_OVER, Bound.JUST_OVER: Bound.NEARLY}
        claimed = replace(claimed, bound=flipped.get(claimed.bound, claimed.bound))
    result = compare(claimed, found)
    if (
        result is Agreement.DIFFERS
        and _scale_is_unsure(claimed, reading)
        and _ties_at(claimed, found, (-6, -3, 3, 6, 9))
    ):
        return Agreement.UNDECIDED
    return result


def _scale_is_unsure(claimed: Quantity, reading: Reading) -> bool:
    """A table's "in millions" may not be meant for a count that stands among its sums of money."""
    if claimed.unit not in (Unit.MONEY, Unit.NUMBER):
        return False
    is_count = claimed.unit is Unit.NUMBER
    return any(fact.scale_is_assumed or (is_count and fact.figure.quantity.currency) for fact in reading.facts)


def _ties_at(claimed: Quantity, found: Quantity, powers: tuple[int, ...]) -> bool:
    return any(compare(claimed, found.times_ten_to(power)) is Agreement.TIES for power in powers)


def _is_a_slip(claimed: Quantity, found: Quantity) -> bool:
    """The right digits with the wrong sign, scale or currency. They identify the figure as a tie would."""
    if claimed.bound in (Bound.OVER, Bound.UNDER) or claimed.worded:
        return False
    powers = (-2, 0, 2) if claimed.unit is Unit.POINTS else (0,) if claimed.digits < 2 else (-3, -1, 0, 1, 3)
    return _ties_at(replace(abs(claimed), currency=None), abs(found), powers)


def _readings(claim: ClaimReading, question: Question) -> list[Reading]:
    return _with_names(claim, question, Readings(claim.index, question.addends).of(question.figure, question.when))


def _with_names(claim: ClaimReading, question: Question, readings: list[Reading]) -> list[Reading]:
    """Those that are about whoever the claim names."""
    names = claim.strangers & (question.figure.subject | question.figure.share_of | _owners(claim))
    return [
        r
        for r in readings
        if names <= NOTHING.union(*(f.figure.subject | f.figure.context | f.setting for f in r.facts))
    ]


def _owners(claim: ClaimReading) -> frozenset[str]:
    """A name in the first clause, or in the heading, is whose every figure in the sentence is."""
    first = claim.sentence.clauses[0]
    later = claim.index.company.terms(claim.text[first.end :]) - claim.index.company.terms(claim.text[: first.end])
    return claim.strangers - later


def _is_outranked(tie: Reading, rivals: list[Reading], ties: list[Reading]) -> bool:
    """Whether the claim's words fit a figure with another value better than the one that has its amount."""
    # There are many ways to work a figure out, so one that is worked out gets less benefit of the doubt.
    margin = MARGIN / 2 if tie.working else MARGIN
    for rival in filter(_is_firm, rivals):
        if rival.working and not tie.working and tie.distance <= SAME:
            continue
        is_close = rival.distance <= (SAME if rival.facts[0].table is None else CLOSE + MARGIN)
        if is_close and rival.distance < tie.distance - margin:
            return True
        # The same sum on figures with more digits settles what the rounded ones leave open.
        is_finer = tie.working and rival.working and 5 * rival.quantity.step < tie.quantity.step
        if is_finer and is_close and abs(rival.quantity.value - tie.quantity.value) <= tie.quantity.step / 2:
            return True
        # Under one label, a figure that the source gives once is a part of a far larger one that it keeps repeating.
        is_whole = abs(rival.quantity.value) > 2 * abs(tie.quantity.value) and tie.quantity.unit is Unit.MONEY
        if is_whole and rival.distance <= tie.distance and _votes(rival, rivals) > 2 * _votes(tie, ties):
            return True
    return False


def _votes(reading: Reading, among: list[Reading]) -> int:
    def is_same(other: Reading) -> bool:
        slack = max(reading.quantity.step, other.quantity.step) / 2
        return abs(other.quantity.value - reading.quantity.value) <= slack

    return len({other.series for other in among if other.distance <= reading.distance + MARGIN and is_same(other)})


def _supporting(claim: ClaimReading, question: Question, ties: list[Reading], judge: Judge) -> Reading | None:
    quantity = question.figure.quantity
    # A limit or a round number is met by chance far more easily.
    is_loose = quantity.bound in (Bound.OVER, Bound.UNDER) or quantity.digits < 2
    if firm := [tie for tie in ties if tie.distance <= (SAME if is_loose else CLOSE) and _is_firm(tie)]:
        return firm[0]
    doubtful = [tie for tie in ties if not is_loose or _is_near(quantity, tie.quantity)]
    return _same_in_other_words(claim, question, doubtful, judge, _SURE_TO_SUPPORT)


def _is_firm(reading: Reading) -> bool:
    """Terms alone cannot tell "opened 47 stores" from "closed 47 stores", so prose must name a line item."""
    return all(
        fact.table is not None or line_items(fact.figure.subject | fact.figure.share_of) for fact in reading.facts
    )


def _is_near(claimed: Quantity, found: Quantity) -> bool:
    return abs(found.value - claimed.value) <= abs(claimed.value) * Decimal("0.25")


def _contradicting(
    claim: ClaimReading, question: Question, rivals: list[Reading], ties: list[Reading], judge: Judge
) -> Reading | None:
    claimed = question.figure.quantity
    rivals = [
        r for r in rivals if not any(t.distance < r.distance + MARGIN + (MARGIN if _is_firm(r) else 1) for t in ties)
    ]
    slips = [rival for rival in rivals if _is_a_slip(claimed, rival.quantity)]
    # Otherwise, an amount of quite another size is more likely another thing than a mistake.
    if claimed.unit in (Unit.MONEY, Unit.NUMBER) and claimed.value:
        rivals = [
            r
            for r in rivals
            if r in slips or r.distance <= 0.1 or Decimal("0.02") < abs(r.quantity.value / claimed.value) < 50
        ]
    if firm := [rival for rival in rivals if rival.distance <= SAME and _is_firm(rival)]:
        equals = [rival for rival in firm if rival.distance <= firm[0].distance + 0.12]
        return max(equals, key=lambda rival: (rival in slips, _votes(rival, rivals)))
    if slips and slips[0].distance <= _NEAR_ENOUGH_FOR_A_SLIP:
        return slips[0]
    doubtful = [*slips, *(r for r in rivals if r.distance <= _NEAR_ENOUGH_TO_CONTRADICT and r not in slips)]
    return _same_in_other_words(claim, question, doubtful, judge, _SURE_TO_CONTRADICT)


def _same_in_other_words(
    claim: ClaimReading, question: Question, readings: list[Reading], judge: Judge, sure: float
) -> Reading | None:
    if question.clause.amount is None:
        return None
    by_wording: dict[tuple[str, str], Reading] = {}
    for reading in readings[: 2 * _ASKED]:
        by_wording.setdefault(paraphrase.pair(claim, question, reading), reading)
    for wording, reading in list(by_wording.items())[:_ASKED]:
        if judge.infer([wording])[0].entails >= sure:
            return reading
    return None


def _wrong_way(claim: ClaimReading, question: Question, tie: Reading) -> Part | None:
    """ "Fell to $57bn" has the right amount and is still wrong if it rose."""
    figure = question.figure
    if figure.kind is not Kind.LEVEL or not figure.direction or figure.is_prior or question.clause.amount is None:
        return None
    unit = Unit.POINTS if figure.quantity.unit is Unit.PERCENT else figure.quantity.unit
    moved = replace(figure, kind=Kind.CHANGE, quantity=replace(figure.quantity, unit=unit))
    changes = [r for r in _readings(claim, replace(question, figure=moved)) if r.distance <= tie.distance + MARGIN]
    changes = [r for r in changes if r.facts[0].series == tie.facts[0].series]
    opposed = [r for r in changes if r.quantity.value * figure.direction < 0]
    if not (len(opposed) == len(changes) > 0 or tie.facts[0].figure.direction * figure.direction < 0):
        return None
    shown = opposed[0] if opposed else tie
    return Part(
        text=_wording(claim, question),
        verdict=Verdict.CONTRADICTED,
        support=calibration.CONTRADICTED,
        evidence=_evidence([shown], Stance.CONTRADICTS),
        reason=f"The amount ties, but the source shows {'a fall' if figure.direction > 0 else 'a rise'}.",
        working="; ".join(shown.working) or None,
    )


def _supported(claim: ClaimReading, question: Question, tie: Reading) -> Part:
    return Part(
        text=_wording(claim, question),
        verdict=Verdict.SUPPORTED,
        support=calibration.tied(tie.distance),
        evidence=_evidence([tie], Stance.SUPPORTS),
        working="; ".join(tie.working) or None,
    )


def _contradicted(claim: ClaimReading, question: Question, rival: Reading) -> Part:
    evidence = _evidence([rival], Stance.CONTRADICTS)
    fix = None
    if amount := question.clause.amount:
        written = claim.text[amount.start : amount.end]
        claimed, found = question.figure.quantity, rival.quantity
        if question.figure.kind is not Kind.LEVEL and not question.figure.direction:
            found = abs(found)
        if (replacement := restyle(written, claimed, found)) and replacement != written:
            backing = _evidence([rival], Stance.SUPPORTS)
            fix = Fix(start=amount.start, end=amount.end, replacement=replacement, evidence=backing)
    return Part(
        text=_wording(claim, question),
        verdict=Verdict.CONTRADICTED,
        support=calibration.CONTRADICTED,
        evidence=evidence,
        reason=f"The source gives {_in_words(question.figure, rival)}{_for_period(claim, rival.facts[0])}.",
        working="; ".join(rival.working) or None,
        fix=fix,
    )


def _in_words(figure: Figure, reading: Reading) -> str:
    found = reading.quantity
    if figure.kind is Kind.LEVEL or found.unit is Unit.MULTIPLE:
        return describe(found)
    return (
        f"a {'fall' if found.value < 0 else 'rise'} of {describe(abs(found))}{' a year' * (figure.kind is Kind.CAGR)}"
    )


def _for_period(claim: ClaimReading, fact: Fact) -> str:
    return f" for {claim.index.calendar.describe(fact.time)}" if fact.time else ""


def _why_undecided(figure: Figure, reading: Reading) -> str:
    found = reading.quantity
    if figure.quantity.currency and found.currency and figure.quantity.currency != found.currency:
        return f"The source gives {describe(found)}, and Tieout does not convert currencies."
    if any(fact.scale_is_assumed for fact in reading.facts) and not _is_near(figure.quantity, found):
        return "The digits match a table that does not state its scale."
    return f"The source gives only {describe(found)}, which neither confirms nor rules this out."


def _wording(claim: ClaimReading, question: Question) -> str:
    return claim.text[question.clause.start : question.clause.end].strip(" ,.;()")


def _evidence(readings: list[Reading], stance: Stance) -> tuple[Evidence, ...]:
    facts = (fact for reading in readings for fact in reading.facts)
    return tuple(dict.fromkeys(fact.evidence.model_copy(update={"stance": stance}) for fact in facts))
