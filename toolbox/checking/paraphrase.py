"""Asks the NLI model whether two wordings name the same thing.

The claim's own amount is written into the source's words, and periods are taken out of both. The model is left with
nothing but words to judge.
"""

import re

from toolbox.checking.claims import ClaimReading, Question
from toolbox.checking.readings import Reading
from toolbox.figures import vocabulary
from toolbox.figures.figure import Kind
from toolbox.figures.periods import find_periods
from toolbox.figures.vocabulary import line_items, telling

_DANGLING = r"(?:\b(?:in|for|during|at|as of|on|over|by|of|from|to|since|between|and)\s+(?:the\s+)?(?:end of\s+)?)?"


def pair(claim: ClaimReading, question: Question, reading: Reading) -> tuple[str, str]:
    """The premise and the hypothesis."""
    amount = question.clause.amount
    assert amount is not None
    written = claim.text[amount.lead : amount.end]
    owner = claim.index.company.name
    premise = _as_stated(claim, question, reading, written)
    return plain(f"{owner}: {premise}" if owner else premise), plain(_as_claimed(claim, question))


def plain(text: str) -> str:
    """Without periods, and with one name for each line item."""
    return in_one_vocabulary(without_dates(text))


def without_dates(text: str) -> str:
    for mention in reversed(find_periods(text)):
        before = re.sub(_DANGLING + "$", "", text[: mention.start], flags=re.IGNORECASE)
        text = before + text[mention.end :]
    return " ".join(re.sub(r"\(\s*\)|\bYoY\b", "", text).split()).strip(" ,:")


def in_one_vocabulary(text: str) -> str:
    for word in reversed(vocabulary.words(text)):
        if word.term[0] in "@#" and not re.search(r"margin|loss|lost", text[word.start : word.end], re.IGNORECASE):
            text = text[: word.start] + word.term[1:] + text[word.end :]
    return text


def _as_claimed(claim: ClaimReading, question: Question) -> str:
    """The figure's clause, with the earlier ones from which it takes its subject, less their amounts."""
    clauses = claim.sentence.clauses[: claim.sentence.clauses.index(question.clause) + 1]
    lacking = telling(question.figure.subject)
    pieces: list[str] = []
    for clause in reversed(clauses):
        wording = claim.text[clause.start : clause.end]
        terms = claim.index.company.terms(wording)
        if clause == question.clause:
            pieces.append(wording)
        elif lacking & terms and not (
            clause.amount is None and not vocabulary.COLOUR.isdisjoint(vocabulary.tokens(wording))
        ):
            amount = clause.amount
            pieces.append(
                claim.text[clause.start : amount.lead] + claim.text[amount.end : clause.end]
                if amount
                else wording + ":"
            )
        lacking -= terms
    return " ".join([claim.context.row, claim.context.column, *reversed(pieces)])


def _as_stated(claim: ClaimReading, question: Question, reading: Reading, written: str) -> str:
    fact, figure = reading.facts[0], question.figure
    if fact.clause and fact.clause.amount and not reading.working:
        quote, amount = fact.evidence.quote, fact.clause.amount
        return ". ".join(filter(None, (fact.title, plain(quote[: amount.lead] + written + quote[amount.end :]))))
    column = fact.evidence.column or ""
    name = re.sub(r" at (?:the )?end of \w+", "", ": ".join(fact.label.split(", ")[-2:])) or fact.evidence.quote
    name = f"{column} {name}" if telling(claim.index.label(column).terms) else name
    addends = [f.label.split(", ")[-1] for f in reading.facts[: -1 if figure.share_of else None]]
    if " + " in " ".join(reading.working):
        name = f"{' and '.join(addends)} together"
    items = sorted(line_items(fact.figure.subject) - claim.index.company.terms(name))
    subject = " ".join([f"{fact.title}.", name, *(item[1:] for item in items)])
    if figure.kind is not Kind.LEVEL:
        return f"{subject} {'fell' if figure.direction < 0 else 'rose'} by {written}."
    whole = reading.facts[-1].label if reading.working and figure.share_of else ""
    return f"{subject} was {written}{f' of {whole}' if whole else ''}."
