"""Judges a statement in words against one source: shortlist by terms, rerank, then NLI over the joined evidence."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from toolbox.checking import calibration, guards
from toolbox.checking.claims import ClaimReading
from toolbox.checking.guards import Assertion, first_guard, ties
from toolbox.checking.results import Part, Verdict
from toolbox.evidence.glossary import glossary
from toolbox.evidence.index import Index
from toolbox.evidence.quotes import Evidence, Stance
from toolbox.figures import vocabulary
from toolbox.figures.company import HIDDEN
from toolbox.figures.periods import find_periods
from toolbox.figures.vocabulary import Terms
from toolbox.models.protocols import Inference, Models

_SHORTLIST = 20
_PREMISE_WORDS = 130
_PREMISE_PASSAGES = 5
_SUPPORTS = 0.57
_CERTAIN = 0.75
"""Past this, more evidence is not sought."""
_ENTAILS_IN_BUSINESS = 0.7
_ENTAILS_A_FIGURE = 0.92
_CONTRADICTS = 0.95
_DANGLING = (
    r"(?i)(?:\b(?:in|for|during|at|as of|on|over|by|of|from|to|since|between|and)\s+(?:the\s+)?(?:end of\s+)?)?$"
)
_REFERS_BACK = re.compile(r"(?:It|He|She|They|This|These|That|Those|Its|His|Her|Their|However|Such)\b")


@dataclass(frozen=True)
class Judged:
    part: Part
    nearest: tuple[Evidence, ...] = ()


@dataclass(frozen=True)
class _Trial:
    """One choice of evidence, and what the models and the guards made of it."""

    passages: list[int]
    inference: Inference
    coverage: float
    support: float
    objection: str


def nearest_passages(index: Index, text: str, models: Models, limit: int = _SHORTLIST) -> list[int]:
    """Most relevant first."""
    passages = index.source.passages
    shortlist = index.passages_near(sorted(index.company.terms(text)), limit)
    # Where few passages share a word with it, the reranker may still see a likeness in the others.
    shortlist = list(dict.fromkeys([*shortlist, *range(min(limit, len(passages)))]))[:limit]
    # Every passage of a company's own source is about it, whether it says so or not.
    query = in_one_vocabulary(index.company.hide(text).replace(HIDDEN, ""))
    scores = models.reranker.scores(query, [in_one_vocabulary(passages[n].text[:600]) for n in shortlist])
    return [number for _, number in sorted(zip(scores, shortlist, strict=True), key=lambda scored: -scored[0])]


def judge_words(claim: ClaimReading, start: int, end: int, models: Models, proposed: Sequence[int] = ()) -> Judged:
    """The statement is that stretch of the claim. `proposed` are passages to judge it by, in place of a search."""
    index, statement = claim.index, Assertion(claim, start, end)
    ranked = list(proposed) or _candidates(statement, models)
    shown = [number for number in ranked if not index.source.passages[number].hidden]
    if 0 < len(shown) < len(ranked):  # What the author hid counts only where the rest says nothing.
        judged = judge_words(claim, start, end, models, shown)
        if judged.part.verdict is not Verdict.NOT_FOUND:
            return judged
    if not ranked:
        return Judged(Part(text=statement.text, verdict=Verdict.NOT_FOUND, support=calibration.NOT_FOUND))
    terms = index.company.terms(statement.text) - vocabulary.FREE
    hypothesis = in_one_vocabulary(without_dates(statement.text)) if statement.is_business else statement.text
    names = (w.term for w in index.company.words(statement.text) if w.start and statement.text[w.start].isupper())
    unknown_names = len(vocabulary.telling(names) - index.terms)
    trials = []
    for chosen in _premises(index, terms, ranked):
        premise = premise_of(statement, chosen)
        inference = models.judge.infer([(premise, hypothesis)])[0]
        relevance, unsaid = models.reranker.scores(hypothesis, [premise])[0], _unsaid(index, terms, chosen)
        support = calibration.worded(inference, relevance, unsaid, unknown_names)
        trials.append(
            _Trial(chosen, inference, 1 - sum(unsaid) / (len(unsaid) or 1), support, first_guard(statement, chosen))
        )
        if support >= _CERTAIN and not trials[-1].objection:
            break
    part = _decide(statement, trials)
    is_guarded = part.verdict is Verdict.NOT_FOUND and part.reason
    decided = f"Decided by a guard: {part.reason}" if is_guarded else "Decided by the model's reading of those words."
    steps = (*(_step(statement, trial) for trial in trials), decided)
    return Judged(part.model_copy(update={"steps": steps}), tuple(map(index.facts.quote, ranked[:3])))


def _candidates(statement: Assertion, models: Models) -> list[int]:
    """Only a passage that has a business figure can support it."""
    index = statement.claim.index
    measured = {clause.amount.start for clause in statement.claim.sentence.figures if clause.amount}
    figure = next((amount for amount in statement.amounts if amount.start in measured), None)
    if not figure or not statement.is_business or len(index.source.passages) < _SHORTLIST:
        return nearest_passages(index, statement.text, models)
    near = index.passages_near(sorted(index.company.terms(statement.text)), 60)
    return [n for n in near if any(ties(figure, found) for found in statement.amounts_in(statement.quoted([n])))][:3]


def _decide(statement: Assertion, trials: list[_Trial]) -> Part:
    index, text = statement.claim.index, statement.text
    is_a_clients = bool(index.source.tables or index.facts.turns)
    least = _ENTAILS_A_FIGURE if statement.amounts and is_a_clients else _ENTAILS_IN_BUSINESS
    least *= statement.is_business or bool(index.facts.turns)
    agreeing = [
        t for t in trials if t.support >= _SUPPORTS and t.inference.entails >= least and t.inference.contradicts < 0.5
    ]
    if sound := [trial for trial in agreeing if not trial.objection]:
        best = max(sound, key=lambda trial: trial.support)
        evidence = _quotes(index, best.passages, Stance.SUPPORTS)
        return Part(text=text, verdict=Verdict.SUPPORTED, support=best.support, evidence=evidence)

    first, fullest = trials[0], trials[-1]
    is_denied = fullest.inference.contradicts >= _CONTRADICTS and first.inference.contradicts >= 0.7
    # A clause cut from its sentence may have lost its subject, so more of its words must be there.
    is_whole = text[0].isupper() and statement.end == len(statement.claim.text)
    if is_denied and fullest.coverage >= (0.65 if is_whole else 0.85) and _is_of_the_same(statement, fullest.passages):
        evidence, reason = _quotes(index, fullest.passages, Stance.CONTRADICTS), "The source says otherwise."
        support = calibration.CONTRADICTED
        return Part(text=text, verdict=Verdict.CONTRADICTED, support=support, evidence=evidence, reason=reason)
    support = max(trial.support for trial in trials) * (calibration.OBJECTED if fullest.objection else 1)
    reason = agreeing[-1].objection if agreeing else ""
    return Part(text=text, verdict=Verdict.NOT_FOUND, support=min(support, calibration.NEARLY_TIED), reason=reason)


def _is_of_the_same(statement: Assertion, passages: list[int]) -> bool:
    """NLI calls any other figure, year or name a contradiction. It is believed only where none of those differs."""
    claim, evidence = statement.claim, statement.quoted(passages)
    known = claim.index.company.terms(evidence) if statement.is_business else claim.index.terms
    return (
        all(any(ties(amount, other) for other in statement.amounts_in(evidence)) for amount in statement.amounts)
        and not (statement.is_business and guards.dates(statement, passages))
        and not guards.only_asked(statement, passages)
        and claim.strangers <= known
    )


def _step(statement: Assertion, trial: _Trial) -> str:
    quote, inference = statement.quoted(sorted(trial.passages)), trial.inference
    models = f"The model finds it {inference.entails:.0%} entailed and {inference.contradicts:.0%} contradicted"
    return f"Weighed: “{quote[:160]}{'…' * (len(quote) > 160)}”. {models}. {trial.objection}".strip()


def _premises(index: Index, terms: Terms, ranked: list[int]) -> list[list[int]]:
    """The best passage alone, then with those that bring the claim's other words."""
    passages = index.source.passages
    best = ranked[0]
    alone = [best, best - 1] if best and _REFERS_BACK.match(passages[best].text) else [best]
    joined, lacking = list(alone), set(terms).difference(*(index.passage_terms[n] for n in alone))
    candidates = [*ranked[1:], *(n for n in (best - 1, best + 1, 0) if 0 <= n < len(passages))]
    while len(joined) < _PREMISE_PASSAGES:
        room = _PREMISE_WORDS - sum(len(passages[n].text.split()) for n in joined)
        fitting = [n for n in candidates if n not in joined and len(passages[n].text.split()) <= room + 20]
        if not fitting:
            break
        gains = {n: sum(_weight(index, term) for term in lacking.intersection(index.passage_terms[n])) for n in fitting}
        chosen = max(fitting, key=lambda n: gains[n] / (1 + 0.1 * candidates.index(n)))
        if not gains[chosen] and len(joined) >= 3:
            break
        joined.append(chosen)
        lacking.difference_update(index.passage_terms[chosen])
    return [alone, joined] if joined != alone else [alone]


def _weight(index: Index, term: str) -> float:
    """Rare words tell most, and words that only carry the sentence least."""
    return (1.0 if vocabulary.is_telling(term) else 0.4) / math.log(2.0 + index.frequency(term), 4)


def _unsaid(index: Index, terms: Terms, chosen: list[int]) -> list[float]:
    """For each of the statement's telling terms, how far the passages are from having it: 0 to 1."""
    said = sorted({term for number in chosen for term in index.passage_terms[number]})
    likeness = glossary().likeness(sorted(vocabulary.telling(terms) or terms), said).max(axis=1, initial=0)
    return [min(1.0, 1.5 * (1 - float(each))) for each in likeness]


def premise_of(statement: Assertion, chosen: list[int]) -> str:
    """NLI takes "$4,200 million" to contradict "$4.2bn", so amounts that tie are written as the claim writes them."""
    text, company = statement.quoted(sorted(chosen)), statement.claim.index.company.name
    for found in reversed(statement.amounts_in(text)):
        alike = (each for each in statement.amounts if found.quantity.measure in (None, each.quantity.measure))
        if amount := next((each for each in alike if ties(each, found)), None):
            text = text[: found.lead] + statement.claim.text[amount.lead : amount.end] + text[found.end :]
    if not statement.is_business:
        return text
    return in_one_vocabulary(f"{company} reports: {text}" if company else text)  # "we" is the company


def without_dates(text: str) -> str:
    """The guards answer for those."""
    for mention in reversed(find_periods(text)):
        text = re.sub(_DANGLING, "", text[: mention.start]) + text[mention.end :]
    return " ".join(re.sub(r"\(\s*\)|\bYoY\b", "", text).split()).strip(" ,:")


def in_one_vocabulary(text: str) -> str:
    for word in reversed(vocabulary.words(text)):
        if word.term[0] in "@#" and not re.search(r"margin|loss|lost", text[word.start : word.end], re.IGNORECASE):
            text = text[: word.start] + word.term[1:] + text[word.end :]
    return text


def _quotes(index: Index, chosen: list[int], stance: Stance) -> tuple[Evidence, ...]:
    """Sentences that follow one another are quoted as one, the best first."""
    passages = index.source.passages
    runs: list[list[int]] = []
    for number in sorted(chosen):
        if runs and runs[-1][-1] == number - 1 and passages[number].paragraph == passages[number - 1].paragraph:
            runs[-1].append(number)
        else:
            runs.append([number])
    runs.sort(key=lambda run: min(map(chosen.index, run)))
    return tuple(index.facts.quote(run[0], run[-1]).model_copy(update={"stance": stance}) for run in runs)
