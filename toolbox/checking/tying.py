"""Ties out one figure of a claim against one source."""

from dataclasses import dataclass, replace
from decimal import Decimal

from toolbox.checking import calibration, guards, paraphrase
from toolbox.checking.claims import ClaimReading, Question
from toolbox.checking.explaining import contradicted, evidence_of, supported, why_unconfirmed, why_undecided, wording_of
from toolbox.checking.matching import CLOSE, MARGIN, SAME, is_a_segments
from toolbox.checking.readings import Reading, Readings
from toolbox.checking.renaming import renamed_row
from toolbox.checking.results import Evidence, Part, Stance, Verdict
from toolbox.checking.sighting import Sighting
from toolbox.checking.weighing import agreement, is_a_slip, is_firm, is_near, is_outranked, votes
from toolbox.figures.figure import NOTHING, Figure, Kind
from toolbox.figures.quantity import Agreement, Bound, Quantity, Unit
from toolbox.figures.vocabulary import PLACES, UNCHANGED, bases, line_items, telling
from toolbox.models.protocols import Judge, Models

_ASKED = 3
"""How many doubtful readings the model is shown."""
_SURE_TO_SUPPORT = 0.7
_SURE_TO_CONTRADICT = 0.9
_FLAT_PERCENT = 1
_NEAR_ENOUGH_FOR_A_SLIP = 1.8
_NEAR_ENOUGH_TO_CONTRADICT = 2.2


@dataclass(frozen=True)
class Tied:
    part: Part
    nearest: tuple[Evidence, ...] = ()
    is_in_doubt: bool = False
    """The source has another value for something very like it, so no looser reading may support it."""


def tie_out(claim: ClaimReading, question: Question, models: Models, proposed: Reading | None = None) -> Tied:
    """A `proposed` reading may support the figure, by the same tests as any other. It never contradicts."""
    if _is_said_to_be_flat(question) and (flat := _tie_out_flat(claim, question, models)):
        return flat
    readings = _readings(claim, question)
    ties = [
        r
        for r in [*_with_names(claim, question, [proposed] if proposed else []), *readings]
        if agreement(question.figure, r) is Agreement.TIES
    ]
    rivals = [r for r in readings if agreement(question.figure, r) is Agreement.DIFFERS]
    standing = [tie for tie in ties if not is_outranked(tie, rivals, ties)]

    support = _supporting(claim, question, standing, models.judge)
    if not support and not any(rival.distance <= CLOSE and is_firm(rival) for rival in rivals):
        support = renamed_row(claim, question, models)
    if support:
        if (against := _wrong_way(claim, question, support)) is None:
            return Tied(supported(claim, question, support))
        return Tied(against)
    undecided = next((r for r in readings if r.distance <= SAME and r not in ties and r not in rivals), None)
    # The claim's digits, in a table of unknown scale, say as much against a rival as a tie does.
    unscaled = [
        r for r in [undecided] if r and r.facts[0].scale_is_assumed and is_a_slip(question.figure.quantity, r.quantity)
    ]
    sighting = Sighting(claim, question, ties) if question.clause.amount else None
    rival = _contradicting(claim, question, rivals, [*standing, *unscaled], models.judge)
    if rival and not (sighting and sighting.outweighs(rival)):
        return Tied(contradicted(claim, question, rival))
    sighted = [sighting.reading] if sighting and sighting.reading else []
    reason = why_undecided(question.figure, undecided) if undecided else ""
    part = Part(
        text=wording_of(claim, question),
        verdict=Verdict.NOT_FOUND,
        support=calibration.NEARLY_TIED if standing or sighted else calibration.NOT_FOUND,
        reason=why_unconfirmed(claim, question, sighted[0], rival) if sighted else reason,
        sighted=evidence_of(sighted, Stance.NEARBY),
    )
    nearest = evidence_of([*sighted, *([rival] if rival else []), *standing[:1], *readings[:3]], Stance.NEARBY)
    return Tied(
        part,
        nearest,
        is_in_doubt=bool(undecided or rival) or any(rival.distance <= CLOSE and is_firm(rival) for rival in rivals),
    )


def _is_said_to_be_flat(question: Question) -> bool:
    figure = question.figure
    return figure.kind is Kind.LEVEL and figure.quantity.unit is Unit.MONEY and bool(figure.subject & UNCHANGED)


def _tie_out_flat(claim: ClaimReading, question: Question, models: Models) -> Tied | None:
    """ "Flat at $31bn" is an amount, and a change in the same line of next to nothing."""
    level = replace(question.figure, subject=question.figure.subject - UNCHANGED)
    tied = tie_out(claim, replace(question, figure=level), models)
    if tied.part.verdict is not Verdict.SUPPORTED:
        return tied if tied.part.verdict is Verdict.CONTRADICTED else None
    moved = replace(level, kind=Kind.CHANGE, quantity=replace(level.quantity, unit=Unit.PERCENT, currency=None))
    for change in _readings(claim, replace(question, figure=moved)):
        if change.working and change.distance <= SAME and agreement(level, _first(change)) is Agreement.TIES:
            is_flat = abs(change.quantity.value) <= _FLAT_PERCENT
            return Tied(supported(claim, question, change)) if is_flat else None
    return None


def _first(reading: Reading) -> Reading:
    return Reading(abs(reading.facts[0].figure.quantity), reading.distance, reading.facts[:1])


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


def _supporting(claim: ClaimReading, question: Question, ties: list[Reading], judge: Judge) -> Reading | None:
    quantity = question.figure.quantity
    wording = wording_of(claim, question)
    ties = [tie for tie in ties if not guards.overstates_a_share(claim, wording, tie.facts[0].evidence.quote)]
    ties = [tie for tie in ties if not is_a_segments(question.figure, tie.facts[0])]
    # A limit or a round number is met by chance far more easily.
    is_loose = quantity.bound in (Bound.OVER, Bound.UNDER) or quantity.digits < 2
    if firm := [tie for tie in ties if tie.distance <= (SAME if is_loose else CLOSE) and is_firm(tie)]:
        return firm[0]
    doubtful = [tie for tie in ties if not is_loose or is_near(quantity, tie.quantity)]
    return _same_in_other_words(claim, question, doubtful, judge, _SURE_TO_SUPPORT)


def _contradicting(
    claim: ClaimReading, question: Question, rivals: list[Reading], ties: list[Reading], judge: Judge
) -> Reading | None:
    claimed = question.figure.quantity
    rivals = [
        r for r in rivals if not any(t.distance < r.distance + MARGIN + (MARGIN if is_firm(r) else 1) for t in ties)
    ]
    rivals = [rival for rival in rivals if not _is_beside_the_point(claim, question.figure, rival)]
    rivals = [rival for rival in rivals if not _is_too_vague(claim, question.figure, rival)]
    slips = [rival for rival in rivals if is_a_slip(claimed, rival.quantity)]
    # Otherwise, an amount of quite another size is more likely another thing than a mistake.
    if claimed.unit in (Unit.MONEY, Unit.NUMBER) and claimed.value:
        rivals = [
            r
            for r in rivals
            if r in slips
            or (r.distance <= 0.1 and line_items(question.figure.subject))
            or _is_within(claimed, r.quantity, times=50 if r.distance <= MARGIN else 10)
        ]
    if firm := [rival for rival in rivals if rival.distance <= SAME and is_firm(rival)]:
        equals = [rival for rival in firm if rival.distance <= firm[0].distance + 0.12]
        return max(equals, key=lambda r: (r in slips, is_near(claimed, r.quantity), votes(r, rivals)))
    if slips and slips[0].distance <= _NEAR_ENOUGH_FOR_A_SLIP:
        return slips[0]
    doubtful = [*slips, *(r for r in rivals if r.distance <= _NEAR_ENOUGH_TO_CONTRADICT and r not in slips)]
    stated = [rival for rival in doubtful if not rival.working]  # a model cannot tell whether operands were well chosen
    return _same_in_other_words(claim, question, stated, judge, _SURE_TO_CONTRADICT)


def _is_within(claimed: Quantity, found: Quantity, times: int) -> bool:
    return 1 / Decimal(times) < abs(found.value / claimed.value) < times


def _is_too_vague(claim: ClaimReading, wanted: Figure, rival: Reading) -> bool:
    """ "Other", "margin" and "Europe, 78%" could each be many figures, so no one figure contradicts them."""
    named = telling(wanted.subject) - bases(wanted.subject)
    if wanted.kind is not Kind.LEVEL:
        return False
    if wanted.share_of:
        return "@profit" in named or not named or rival.quantity.value == 100
    is_a_name = named in claim.index.segments.names or named - {"market"} <= PLACES
    has_a_line = bool(line_items(rival.facts[0].figure.subject))
    return not named or (is_a_name and has_a_line and wanted.quantity.unit is not Unit.MONEY)


def _is_beside_the_point(claim: ClaimReading, wanted: Figure, rival: Reading) -> bool:
    """Prose about another line item or another part of the whole, or that has the claimed amount as well."""
    fact = rival.facts[0]
    if fact.passage is not None and wanted.share_of and not telling(wanted.subject) & fact.figure.subject:
        return True
    if fact.passage is None or (is_firm(rival) and rival.distance <= SAME):
        return False
    items = line_items(fact.figure.subject)
    is_other_line = bool(items and line_items(wanted.subject) and not items & wanted.subject)
    beside = claim.index.facts.in_passage(fact.passage)
    return is_other_line or any(
        o.figure.quantity.value == wanted.quantity.value and o.time == fact.time for o in beside
    )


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
    if figure.kind is not Kind.LEVEL or not figure.direction or question.clause.amount is None:
        return None
    if claim.sentence.is_start(question.clause):  # the claim's own amounts say which way it went
        return _went_otherwise(claim, question, tie) if claim.sentence.end_against(question.clause) else None
    if figure.is_prior:
        return None
    unit = Unit.POINTS if figure.quantity.unit is Unit.PERCENT else figure.quantity.unit
    moved = replace(figure, kind=Kind.CHANGE, quantity=replace(figure.quantity, unit=unit))
    changes = [r for r in _readings(claim, replace(question, figure=moved)) if r.distance <= tie.distance + MARGIN]
    changes = [r for r in changes if r.facts[0].series == tie.facts[0].series]
    opposed = [r for r in changes if r.quantity.value * figure.direction < 0]
    if not (len(opposed) == len(changes) > 0 or tie.facts[0].figure.direction * figure.direction < 0):
        return None
    return _went_otherwise(claim, question, opposed[0] if opposed else tie)


def _went_otherwise(claim: ClaimReading, question: Question, shown: Reading) -> Part:
    return Part(
        text=wording_of(claim, question),
        verdict=Verdict.CONTRADICTED,
        support=calibration.CONTRADICTED,
        evidence=evidence_of([shown], Stance.CONTRADICTS),
        reason=f"The amount ties, but the source shows {'a fall' if question.figure.direction > 0 else 'a rise'}.",
        working="; ".join(shown.working) or None,
    )
