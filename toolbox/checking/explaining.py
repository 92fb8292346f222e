"""Puts what was found about a figure into words, evidence and a fix."""

from toolbox.checking import calibration
from toolbox.checking.claims import ClaimReading, Question
from toolbox.checking.facts import Fact
from toolbox.checking.readings import Reading
from toolbox.checking.results import Evidence, Fix, Part, Stance, Verdict
from toolbox.checking.weighing import is_near
from toolbox.figures.figure import Figure, Kind
from toolbox.figures.quantity import Unit
from toolbox.figures.restyling import describe, restyle


def supported(claim: ClaimReading, question: Question, tie: Reading) -> Part:
    return Part(
        text=wording_of(claim, question),
        verdict=Verdict.SUPPORTED,
        support=calibration.tied(tie.distance),
        evidence=evidence_of([tie], Stance.SUPPORTS),
        working="; ".join(tie.working) or None,
    )


def contradicted(claim: ClaimReading, question: Question, rival: Reading) -> Part:
    evidence = evidence_of([rival], Stance.CONTRADICTS)
    fix = None
    if amount := question.clause.amount:
        written = claim.text[amount.start : amount.end]
        claimed, found = question.figure.quantity, rival.quantity
        if question.figure.kind is not Kind.LEVEL and not question.figure.direction:
            found = abs(found)
        if (replacement := restyle(written, claimed, found)) and replacement != written:
            backing = evidence_of([rival], Stance.SUPPORTS)
            fix = Fix(start=amount.start, end=amount.end, replacement=replacement, evidence=backing)
    return Part(
        text=wording_of(claim, question),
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


def why_undecided(figure: Figure, reading: Reading) -> str:
    found = reading.quantity
    if figure.quantity.currency and found.currency and figure.quantity.currency != found.currency:
        return f"The source gives {describe(found)}, and Tieout does not convert currencies."
    if any(fact.scale_is_assumed for fact in reading.facts) and not is_near(figure.quantity, found):
        return "The digits match a table that does not state its scale."
    return f"The source gives only {describe(found)}, which neither confirms nor rules this out."


def why_unconfirmed(claim: ClaimReading, question: Question, sighted: Reading, rival: Reading | None) -> str:
    amount = question.clause.amount
    assert amount is not None
    written, label = claim.text[amount.start : amount.end], sighted.facts[0].label
    if sighted.working:
        found = f"The source's figures give {written} ({sighted.working[-1]})"
    else:
        found = f"The source has {written} " + (f"for “{label}”" if label else "in a passage on this subject")
    other = f" Under like words it also gives {_in_words(question.figure, rival)}." if rival else ""
    return f"{found}, but that may be another thing.{other}"


def wording_of(claim: ClaimReading, question: Question) -> str:
    return claim.text[question.clause.start : question.clause.end].strip(" ,.;()")


def evidence_of(readings: list[Reading], stance: Stance) -> tuple[Evidence, ...]:
    facts = (fact for reading in readings for fact in reading.facts)
    return tuple(dict.fromkeys(fact.evidence.model_copy(update={"stance": stance}) for fact in facts))
