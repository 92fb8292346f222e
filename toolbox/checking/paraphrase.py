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
from toolbox.figures.vocabulary import telling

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
    for mention in reversed(find_periods(text)):
        before = re.sub(_DANGLING + "$", "", text[: mention.start], flags=re.IGNORECASE)
        text = before + text[mention.end :]
    return " ".join(re.sub(r"\(\s*\)|\bYoY\b", "", in_one_vocabulary(text)).split()).strip(" ,:")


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
        if clause is question.clause or clause == question.clause:
            pieces.append(wording)
        elif lacking & terms:
            amount = clause.amount
            pieces.append(
                claim.text[clause.start : amount.lead] + claim.text[amount.end : clause.end]
                if amount
                else wording + ":"
            )
        lacking -= terms
    return " ".join([claim.context.row, claim.context.column, *reversed(pieces)])


def _as_stated(claim: ClaimReading, question: Question, reading: Reading, written: str) -> str:
    fact = reading.facts[0]
    if fact.clause and fact.clause.amount and not reading.working:
        quote, amount = fact.evidence.quote, fact.clause.amount
        headings = claim.index.source.passages[fact.passage or 0].headings[-1:]
        return ": ".join([*headings, quote[: amount.lead] + written + quote[amount.end :]])
    figure = question.figure
    names = [" ".join(filter(None, (f.label or f.evidence.quote, f.evidence.column))) for f in reading.facts]
    items = " ".join(
        term[1:]
        for term in sorted(fact.figure.subject)
        if term[0] == "@" and term not in claim.index.company.terms(names[0])
    )
    subject = f"{' '.join(sorted(fact.setting))} {names[0]} {items}"
    if figure.kind is not Kind.LEVEL:
        return f"{subject} {'fell' if figure.direction < 0 else 'rose'} by {written}."
    whole = " ".join(
        term.lstrip("@#") for term in sorted(telling(figure.share_of) & (fact.figure.share_of | fact.figure.context))
    )
    return f"{subject} was {written}{f' of {whole}' if whole else ''}."
