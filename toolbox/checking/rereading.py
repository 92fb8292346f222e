"""A second opinion on a figure that ties. The NLI model reads it as a sentence, with its amount as the claim has it.

The matcher weighs words one by one. It cannot see that "unhappy with their bank" is "Dissatisfied", or that "closed 15
stores" is not "has 15 stores".
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from toolbox.checking import relations
from toolbox.checking.claims import ClaimReading
from toolbox.checking.guards import Assertion
from toolbox.checking.readings import Reading
from toolbox.checking.weighing import Balance
from toolbox.checking.words import in_one_vocabulary, premise_of, without_dates
from toolbox.evidence.facts import Fact
from toolbox.evidence.glossary import glossary
from toolbox.evidence.phrases import Place, Role, stems_of
from toolbox.evidence.wanted import Wanted
from toolbox.figures.clauses import Clause
from toolbox.figures.figure import NOTHING
from toolbox.figures.periods import without_periods
from toolbox.figures.vocabulary import is_telling, line_items
from toolbox.models.protocols import Models

SURE, DOUBTFUL, DENIED = 8.0, 0.2, 0.0
"""What the matcher's likelihood is multiplied by."""

_ONE_WORD = re.compile(r"[^\W\d]+(?:-\w+)?[ -]")
_A_COMPOUND = re.compile(r"[^\W\d]+-[^\W\d]+ ")
_NO_QUALIFIER = stems_of("among either per market new kg tonne multiple")
_WORTH_ASKING = (0.015, 0.6)
_ENTAILED, _ALLOWS, _UNSAID = 0.9, 0.5, 0.1
_MET = 0.55
_DENIED_ALONE, _DENIED_AMONG_OTHERS = 0.3, 0.9
"""Another figure in the same sentence often misleads the model."""


def weight(claim: ClaimReading, clause: Clause, balance: Balance, models: Models) -> float:
    assert clause.amount
    tie, backing = balance.ties[0], balance.backing
    is_narrower = _has_an_unmet_word(relations.without_any(claim.wanted(clause)), balance.ties[:3])
    fact, statement = tie.facts[0], Assertion(claim, clause.start, clause.end)
    is_close = _WORTH_ASKING[0] <= backing <= _WORTH_ASKING[1]
    if (
        tie.working
        or len(statement.text.split()) <= 3
        or not (is_close or is_narrower or (fact.address is None and backing > 0.1))
    ):
        return 1
    hypothesis = without_dates(statement.text)
    if fact.passage is None:
        inference = models.judge.infer([(_as_a_sentence(fact, claim, clause), hypothesis)])[0]
    else:
        inference = models.judge.infer([(premise_of(statement, [fact.passage]), in_one_vocabulary(hypothesis))])[0]
        is_alone = len(claim.index.facts.in_passage(fact.passage)) == 1
        if inference.contradicts >= (_DENIED_ALONE if is_alone else _DENIED_AMONG_OTHERS):
            return DENIED
    if is_narrower and inference.entails < _ALLOWS:
        return DENIED
    if inference.entails >= _ENTAILED:
        return SURE
    # The model often misses a terse label, so its doubt counts only where the digits may well tie by chance.
    is_a_whole_claim = fact.address and len(claim.sentence.clauses) == 1 and not claim.context.row
    is_by_chance = clause.amount.quantity.digits < 3 and not line_items(
        fact.figure.subject
    ) & claim.index.company.terms(statement.text)
    return DOUBTFUL if is_a_whole_claim and is_by_chance and inference.entails < _UNSAID else 1


def _has_an_unmet_word(wanted: Wanted, ties: Sequence[Reading]) -> bool:
    """One that says which thing is meant, as "plug-in" does of "hybrids", and that no label has the like of."""
    there = NOTHING.union(*(tie.facts[0].stems(Place.AROUND) for tie in ties))
    words = sorted((w for w in wanted.query.words if w.role <= Role.WHOLE and w.at >= 0), key=lambda word: word.at)
    words = [w for w in words if _may_qualify(w.term) or _A_COMPOUND.match(wanted.wording, w.at - wanted.start)]
    lacking = glossary().unlike(frozenset(word.term for word in words if word.stems.isdisjoint(there)), there, _MET)
    modifiers = {
        word
        for word, noun in pairwise(words)
        if noun.term not in lacking
        and _ONE_WORD.fullmatch(wanted.wording, word.at - wanted.start, noun.at - wanted.start)
    }
    return any(word.term in lacking and (word.narrows or word.term[0] == "@" or word in modifiers) for word in words)


def _may_qualify(term: str) -> bool:
    return is_telling(term) and not term.isdigit() and term not in _NO_QUALIFIER and term != "@profit"


def _as_a_sentence(fact: Fact, claim: ClaimReading, clause: Clause) -> str:
    assert fact.address and clause.amount
    source = claim.index.source
    table = source.tables[fact.address[0]]
    above = (source.title, *table.headings[-2:], table.lead_in[-200:], table.corner)
    titles = dict.fromkeys(without_periods(text).strip(" .") for text in above if text.strip())
    cell = f"{', '.join(filter(None, fact.keys[1:]))} is {claim.text[clause.amount.lead : clause.amount.end]}."
    return " ".join(". ".join((*titles, cell)).split())
