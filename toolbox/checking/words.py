"""Judges a statement in words against one source: shortlist by terms, rerank, then NLI over the joined evidence."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from toolbox.checking import calibration, guards, paraphrase
from toolbox.checking.claims import ClaimReading
from toolbox.checking.index import Index
from toolbox.checking.results import Evidence, Part, Stance, Verdict
from toolbox.figures import vocabulary
from toolbox.figures.company import HIDDEN
from toolbox.figures.vocabulary import Terms
from toolbox.models.protocols import Inference, Models

_SHORTLIST = 20
_PREMISE_WORDS = 130
_PREMISE_PASSAGES = 5
_SUPPORTS = 0.52
_CERTAIN = 0.75
"""Past this, more evidence is not sought."""
_ENTAILS_WHERE_STRICT = 0.7
_CONTRADICTS = 0.95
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


def nearest_passages(index: Index, statement: str, models: Models, limit: int = _SHORTLIST) -> list[int]:
    """Most relevant first."""
    passages = index.source.passages
    shortlist = index.passages_near(sorted(index.company.terms(statement)), limit)
    # Where few passages share a word with it, the reranker may still see a likeness in the others.
    shortlist = list(dict.fromkeys([*shortlist, *range(min(limit, len(passages)))]))[:limit]
    # Every passage of a report is about its company, whether it says so or not.
    query = paraphrase.in_one_vocabulary(
        index.company.hide(statement).replace(HIDDEN, "") if index.is_report else statement
    )
    scores = models.reranker.scores(query, [paraphrase.in_one_vocabulary(passages[n].text[:600]) for n in shortlist])
    return [number for _, number in sorted(zip(scores, shortlist, strict=True), key=lambda scored: -scored[0])]


def judge_words(claim: ClaimReading, start: int, end: int, models: Models, proposed: Sequence[int] = ()) -> Judged:
    """The statement is that stretch of the claim. `proposed` are passages to judge it by, in place of a search."""
    index, statement = claim.index, claim.text[start:end].strip(" ,;")
    with_figures = guards.passages_with_figures(claim, start, end)
    ranked = list(proposed) or (nearest_passages(index, statement, models) if with_figures is None else with_figures)
    nearest = tuple(index.facts.quote(number) for number in ranked[:3])
    not_found = Part(text=statement, verdict=Verdict.NOT_FOUND, support=calibration.NOT_FOUND)
    if not ranked:
        return Judged(not_found)

    terms = index.company.terms(statement) - vocabulary.FREE
    hypothesis = guards.hypothesis(claim, start, end)
    names = (word.term for word in index.company.words(statement) if word.start and statement[word.start].isupper())
    unknown_names = len(vocabulary.telling(names) - index.terms)
    trials = []
    for chosen in _premises(index, terms, ranked):
        premise = _premise(claim, chosen, start, end)
        inference = models.judge.infer([(premise, hypothesis)])[0]
        coverage = _coverage(index, terms, chosen)
        support = calibration.worded(
            inference.entails, models.reranker.scores(hypothesis, [premise])[0], coverage, unknown_names
        )
        trials.append(_Trial(chosen, inference, coverage, support, guards.objection(claim, start, end, chosen)))
        if support >= _CERTAIN and not trials[-1].objection:
            break
    return Judged(_decide(claim, start, end, trials), nearest)


def _decide(claim: ClaimReading, start: int, end: int, trials: list[_Trial]) -> Part:
    index, statement = claim.index, claim.text[start:end].strip(" ,;")
    least = _ENTAILS_WHERE_STRICT if guards.is_strict(claim) else 0.0
    agreeing = [
        t for t in trials if t.support >= _SUPPORTS and t.inference.entails >= least and t.inference.contradicts < 0.5
    ]
    if sound := [trial for trial in agreeing if not trial.objection]:
        best = max(sound, key=lambda trial: trial.support)
        evidence = _quotes(index, best.passages, Stance.SUPPORTS)
        return Part(text=statement, verdict=Verdict.SUPPORTED, support=best.support, evidence=evidence)

    first, fullest = trials[0], trials[-1]
    is_denied = fullest.inference.contradicts >= _CONTRADICTS and first.inference.contradicts >= 0.7
    # A clause cut from its sentence may have lost its subject, so more of its words must be there.
    is_same_subject = fullest.coverage >= (0.6 if statement[0].isupper() and end == len(claim.text) else 0.85)
    if is_denied and is_same_subject and guards.may_contradict(claim, start, end, fullest.passages):
        return Part(
            text=statement,
            verdict=Verdict.CONTRADICTED,
            support=calibration.CONTRADICTED,
            evidence=_quotes(index, fullest.passages, Stance.CONTRADICTS),
            reason="The source says otherwise.",
        )
    support = max(trial.support for trial in trials) * (calibration.OBJECTED if fullest.objection else 1)
    reason = agreeing[-1].objection if agreeing else ""
    return Part(text=statement, verdict=Verdict.NOT_FOUND, support=min(support, calibration.NEARLY_TIED), reason=reason)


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


def _coverage(index: Index, terms: Terms, chosen: list[int]) -> float:
    said = {term for number in chosen for term in index.passage_terms[number]}
    weights = {term: 1.0 if vocabulary.is_telling(term) else 0.4 for term in terms}
    return sum(weight for term, weight in weights.items() if term in said) / sum(weights.values()) if terms else 0.0


def _premise(claim: ClaimReading, chosen: list[int], start: int, end: int) -> str:
    index = claim.index
    text = " ".join(
        guards.in_claimed_notation(claim, start, end, index.source.passages[n].text) for n in sorted(chosen)
    )
    if index.is_report:  # "we" is the company
        return paraphrase.in_one_vocabulary(f"{index.company.name} reports: {text}")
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
