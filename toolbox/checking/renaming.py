"""Finds the row that a claim calls by a name of its own, as "Deal costs" for "Transaction costs".

The vocabulary cannot list every line. So an amount that is too exact to be met by chance picks out the rows, code
rules out another period, basis or segment, and two models must then agree that the names mean one thing.
"""

from toolbox.checking import matching, paraphrase
from toolbox.checking.claims import ClaimReading, Question
from toolbox.checking.facts import Fact
from toolbox.checking.readings import Reading, as_meant
from toolbox.figures import vocabulary
from toolbox.figures.company import HIDDEN
from toolbox.figures.figure import Kind
from toolbox.figures.quantity import Agreement, Bound, Unit, compare
from toolbox.figures.vocabulary import bases, line_items, telling
from toolbox.models.protocols import Models

_LEAST_DIGITS = 3
_ALIKE = 0.55
"""As a cosine. NLI alone takes any cost for any other, and the embedder alone takes "men's" for "women's"."""
_ENTAILS = 0.9
_ASKED = 3
_OF_ANY_LINE = frozenset({"@profit"})
"""Every row takes this from the title "Income statement"."""


def renamed_row(claim: ClaimReading, question: Question, models: Models) -> Reading | None:
    figure, amount = question.figure, question.clause.amount
    quantity = figure.quantity
    is_exact = quantity.digits >= _LEAST_DIGITS and quantity.bound not in (Bound.OVER, Bound.UNDER)
    is_a_sum = figure.kind is Kind.LEVEL and quantity.unit is Unit.MONEY
    if amount is None or not is_exact or not is_a_sum or line_items(figure.subject) or not telling(figure.subject):
        return None
    wording = claim.text[question.clause.start : amount.lead] + claim.text[amount.end : question.clause.end]
    name = claim.index.company.hide(f"{claim.context.row} {claim.context.column} {wording}").replace(HIDDEN, "")
    rows = {fact.row: fact for fact in claim.index.cells_with(quantity) if _may_be(claim, question, fact)}
    for row, fact in list(rows.items())[:_ASKED]:
        if _mean_the_same(paraphrase.without_dates(name), row, models):
            return Reading(as_meant(fact, figure), matching.CLOSE, (fact,))
    return None


def _may_be(claim: ClaimReading, question: Question, fact: Fact) -> bool:
    """Everything but the row's own name agrees with the claim."""
    wanted, found, index = question.figure, fact.figure, claim.index
    around = telling(found.subject | fact.setting) - index.company.terms(fact.row) - _OF_ANY_LINE
    named = index.segments.only_one_in(wanted.subject) | claim.strangers
    return (
        fact.time is not None
        and found.kind is Kind.LEVEL
        and _ties(claim, question, fact)
        and around <= wanted.subject
        and named <= found.subject | fact.setting
        and bases(wanted.subject) == bases(found.subject)
        and wanted.is_forecast == found.is_forecast
        and not matching.conflicts(wanted, question.when, fact, index.calendar)
    )


def _ties(claim: ClaimReading, question: Question, fact: Fact) -> bool:
    """The models cannot tell cash used from cash provided, so a line that has a sign needs a verb that gives it."""
    claimed, found = question.figure.quantity, as_meant(fact, question.figure)
    if claim.index.company.terms(fact.row) & vocabulary.SIGNED:
        said = set(vocabulary.tokens(claim.text[question.clause.start : question.clause.end]))
        if bool(said & vocabulary.INFLOW) == bool(said & vocabulary.OUTFLOW):
            return False
        claimed = -abs(claimed) if said & vocabulary.OUTFLOW else claimed
    return compare(claimed, found) is Agreement.TIES


def _mean_the_same(name: str, row: str, models: Models) -> bool:
    """Each must entail the other, so that a part is never taken for its whole."""
    ours, theirs = models.embedder.embed([name, row])
    if ours @ theirs < _ALIKE:
        return False
    claimed, stated = f"{name} was $5m.", f"{row} was $5m."
    return all(each.entails >= _ENTAILS for each in models.judge.infer([(stated, claimed), (claimed, stated)]))
