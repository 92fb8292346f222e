"""What code insists on before a model's word is taken: the figures, dates and names, and no forecast as a fact."""

import re
from collections.abc import Iterator
from dataclasses import replace

from toolbox.checking import matching, paraphrase
from toolbox.checking.claims import ClaimReading
from toolbox.figures import vocabulary
from toolbox.figures.amounts import Amount, find_amounts
from toolbox.figures.drafting import is_forecast
from toolbox.figures.figure import Figure
from toolbox.figures.notation import any_of
from toolbox.figures.periods import Period, blank, find_periods
from toolbox.figures.quantity import Agreement, Bound, Unit, compare

_DENIAL = re.compile(r"\b(?:not(?! only)|no|never|neither|nor|none|cannot|yet to)\b(?!\.)|n['’]t\b", re.IGNORECASE)
_ABSENCE = re.compile(
    r"\b(?:without|except|exclu|only|lack|fail|refus|den[iy]|declin|suspend|stop|instead|rather|un[a-z]{4}|non|myth|—)",
    re.I,
)
_MOST = re.compile(r"\b(?:most|majority|bulk) of\b", re.IGNORECASE)
_CUES = r"may|might|could|agreed to|(?:is|are) expected to|(?:expect|plan|intend|hope|aim)s? to"
_FORESEEN = re.compile(rf"\b(?:{_CUES})((?:\s\w+){{1,3}})")
_FORESEEN_IN_A_REPORT = re.compile(rf"\b(?:{_CUES}|will|expects?|anticipates?|forecasts?)(\s[^.;]*)")
_HEDGE = re.compile(rf"\b(?:{any_of(vocabulary.HEDGES)}|can|risks?|depends?)\b")


def is_strict(claim: ClaimReading) -> bool:
    """Whether shared words prove little: against a long report, and for any business figure."""
    return claim.index.is_report or any(map(_is_a_measure, claim.sentence.figures.values()))


def _is_a_measure(figure: Figure) -> bool:
    return figure.quantity.unit is not Unit.NUMBER or bool(vocabulary.line_items(figure.subject))


def objection(claim: ClaimReading, start: int, end: int, passages: list[int]) -> str:
    """Why these passages cannot support that stretch of the claim, whatever a model says. Empty if they can."""
    index = claim.index
    texts = [index.source.passages[number].text for number in passages]
    evidence = " ".join(texts)
    # A report has every small number somewhere, so there a figure counts only beside the best passage.
    paragraphs = [index.source.passages[number].paragraph for number in passages]
    beside = " ".join(t for t, p in zip(texts, paragraphs, strict=True) if p == paragraphs[0] or not is_strict(claim))
    stated = _amounts(claim, beside)
    for amount in _claimed_amounts(claim, start, end):
        written = claim.text[amount.start : amount.end]
        is_read_otherwise = any(other.quantity.value == amount.quantity.value for other in stated)
        is_a_word = not is_read_otherwise and _is_in_as_a_word(amount, written, beside)
        if not is_a_word and not any(_ties(amount, other) for other in stated):
            return f"The figure {written} is not in the nearest passages."
        if _is_another_figure(claim, amount, passages):
            return f"The source has {written}, but for something else or for another period."
    for period, written in _claimed_periods(claim, start, end):
        if not _is_dated(claim, period, evidence):
            return f"The nearest passages do not say that this holds for {written}."
    if is_strict(claim) and not claim.strangers <= index.company.terms(texts[0]):
        return "The nearest passages do not name who this is about."
    statement = claim.text[start:end]
    if _DENIAL.search(statement) and not _DENIAL.search(evidence) and not _ABSENCE.search(evidence):
        return "The claim denies something, and the nearest passages do not."
    if overstates_a_share(claim, statement, beside):
        return "The claim says most, and the nearest passage gives less than half."
    is_firm = not _HEDGE.search(claim.text) and not is_forecast(claim.text)
    if (is_firm and _is_only_foreseen(claim, statement, texts)) or _is_only_possible(claim, statement, evidence):
        return "The source gives this as a forecast or a possibility, not as a fact."
    return ""


def overstates_a_share(claim: ClaimReading, statement: str, evidence: str) -> bool:
    """Whether it says "most of" where the evidence gives less than half."""
    if not _MOST.search(statement) or _MOST.search(evidence):
        return False
    shares = [found.quantity.value for found in _amounts(claim, evidence) if found.quantity.unit is Unit.PERCENT]
    return bool(shares) and shares[0] < 50


def passages_with_figures(claim: ClaimReading, start: int, end: int) -> list[int] | None:
    """In a report, only a passage that has a claim's figure can support it. None where any passage might."""
    claimed = _claimed_amounts(claim, start, end)
    figures = [a for a in claimed if any(c.amount and c.amount.start == a.start for c in claim.sentence.figures)]
    if not claim.index.is_report or not figures:
        return None
    index = claim.index
    near = index.passages_near(sorted(index.company.terms(claim.text[start:end])), 60)
    return [
        n for n in near if any(_ties(figures[0], found) for found in _amounts(claim, index.source.passages[n].text))
    ][:3]


def may_contradict(claim: ClaimReading, start: int, end: int, passages: list[int]) -> bool:
    """NLI calls any other figure, year or name a contradiction. It is believed only where none of those differs."""
    index = claim.index
    evidence = " ".join(index.source.passages[number].text for number in passages)
    stated = _amounts(claim, evidence)
    return (
        all(any(_ties(amount, other) for other in stated) for amount in _claimed_amounts(claim, start, end))
        and not (index.is_report and any(not _is_dated(claim, p, "") for p, _ in _claimed_periods(claim, start, end)))
        and claim.strangers <= (index.company.terms(evidence) if index.is_report else index.terms)
    )


def hypothesis(claim: ClaimReading, start: int, end: int) -> str:
    statement = claim.text[start:end].strip(" ,;")
    return paraphrase.plain(statement) if claim.index.is_report else statement


def in_claimed_notation(claim: ClaimReading, start: int, end: int, passage: str) -> str:
    """NLI takes "$4,200 million" to contradict "$4.2bn", so amounts that tie are written as the claim writes them."""
    claimed = _claimed_amounts(claim, start, end)
    for found in reversed(_amounts(claim, passage)):
        if amount := next((amount for amount in claimed if _ties(amount, found)), None):
            passage = passage[: found.lead] + claim.text[amount.lead : amount.end] + passage[found.end :]
    return passage


def _amounts(claim: ClaimReading, text: str) -> list[Amount]:
    text = claim.index.company.hide(text)
    return find_amounts(blank(text, find_periods(text)), decimal_comma=claim.index.reader.decimal_comma)


def _claimed_amounts(claim: ClaimReading, start: int, end: int) -> list[Amount]:
    return [amount for amount in _amounts(claim, claim.text) if start <= amount.start < end]


def _ties(claimed: Amount, found: Amount) -> bool:
    a, b = claimed.quantity, found.quantity
    if a.bound in (Bound.OVER, Bound.UNDER) and not abs(a.value) / 2 <= abs(b.value) <= 2 * abs(a.value):
        return False
    if claimed.signed and found.signed:
        return a.unit is b.unit and compare(a, b) is Agreement.TIES
    return a.unit is b.unit and compare(abs(a), abs(b)) is Agreement.TIES


def _is_in_as_a_word(amount: Amount, written: str, evidence: str) -> bool:
    """A plain number may stand in the evidence inside a date, a score or a name."""
    return amount.quantity.unit is Unit.NUMBER and bool(
        re.search(rf"(?<![\w.,$€£]){re.escape(written)}(?![\w%]|[.,]\d| [mb]illion)", evidence)
    )


def _is_another_figure(claim: ClaimReading, amount: Amount, passages: list[int]) -> bool:
    clause = next((c for c in claim.sentence.figures if c.amount and c.amount.start == amount.start), None)
    question = clause and claim.question(clause)
    if not question or not is_strict(claim):
        return False
    facts = [fact for number in passages for fact in claim.index.facts.in_passage(number)]
    same_amount = [fact for fact in facts if fact.clause and fact.clause.amount and _ties(amount, fact.clause.amount)]
    when = (
        question.when
        if claim.index.is_report
        else replace(question.when, time=None if question.when.is_assumed else question.when.time)
    )
    if claim.index.is_report:  # what the claim narrows the figure to must be there, and the more so if it is loose
        is_loose = amount.quantity.worded or amount.quantity.digits < 2
        needed = question.figure.narrowing if is_loose else question.figure.narrowing & vocabulary.PLACES
        if same_amount and not any(needed <= f.figure.subject | f.figure.context | f.setting for f in same_amount):
            return True
    return bool(same_amount) and all(
        matching.conflicts(question.figure, when, fact, claim.index.calendar)
        or matching.is_a_segments(question.figure, fact)
        for fact in same_amount
    )


def _claimed_periods(claim: ClaimReading, start: int, end: int) -> Iterator[tuple[Period, str]]:
    for mention in claim.sentence.periods:
        if start <= mention.start < end and (mention.period.year or mention.period.day):
            yield mention.period, claim.text[mention.start : mention.end]


def _is_dated(claim: ClaimReading, period: Period, evidence: str) -> bool:
    """A passage of a report that names no year is about the year reported on."""
    index = claim.index
    stated = [mention.period for mention in find_periods(evidence)]
    years = {year for other in stated for year in (other.year, other.since)} - {None}
    if period.day and not index.is_report and not any((p.month, p.day) == (period.month, period.day) for p in stated):
        return False
    if not period.year or period.year in years or str(period.year) in evidence:
        return True
    time, latest = index.calendar.place(period), index.calendar.latest
    placed = [index.calendar.place(other) for other in stated if other.year]
    if time and any(other and abs(other.end - time.end) <= 1 for other in placed):
        return True
    return bool(index.is_report and not years and time and latest and latest - 12 < time.end <= latest + 1)


def _is_only_possible(claim: ClaimReading, statement: str, evidence: str) -> bool:
    """Whether the claim says "will enter" where the evidence says only "may enter"."""
    promised, possible = (
        claim.index.company.terms(" ".join(re.findall(rf"\b(?:{cues}) (\w+)", text)))
        for cues, text in (("will", statement), ("may|might|could", evidence))
    )
    return bool(promised & possible)


def _is_only_foreseen(claim: ClaimReading, statement: str, passages: list[str]) -> bool:
    """Whether what the claim says happened stands in the evidence only just after an "expects to" or a "could"."""
    terms = claim.index.company.terms
    verbs = vocabulary.telling(terms(" ".join(re.findall(r"\b[a-z]+ed\b|(?<=\bhas )\w+|(?<=\bhave )\w+", statement))))
    foreseen = (_FORESEEN_IN_A_REPORT if claim.index.is_report else _FORESEEN).split(" ".join(passages))
    stated, hedged = terms(" ".join(foreseen[::2])), terms(" ".join(foreseen[1::2]))
    if verbs & hedged - stated:
        return True
    wanted = vocabulary.telling(terms(statement))
    return claim.index.is_report and len(wanted & hedged - stated) > len(wanted & stated)
