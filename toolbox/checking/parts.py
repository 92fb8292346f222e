"""Splits one claim into its parts, and judges each against every source."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from toolbox.checking import verdicts
from toolbox.checking.claims import ClaimReading, Question
from toolbox.checking.results import Evidence, Part, Verdict
from toolbox.checking.tying import tie_out
from toolbox.checking.words import judge_words
from toolbox.figures import vocabulary
from toolbox.figures.clauses import Clause
from toolbox.figures.periods import blank
from toolbox.models.protocols import Models

_VERB = re.compile(r"[a-z]+(?:ed|ing)\b|(?:is|was|are|were|has|had|will)\b")


@dataclass
class Judgement:
    parts: list[Part] = field(default_factory=list)
    nearest: list[Evidence] = field(default_factory=list)
    assumptions: list[str] = field(default_factory=list)
    is_in_doubt: bool = False

    @property
    def verdict(self) -> Verdict:
        return verdicts.overall(part.verdict for part in self.parts)

    @property
    def is_open(self) -> bool:
        """Something is still unfound, and nothing speaks against it."""
        return self.verdict in (Verdict.NOT_FOUND, Verdict.PARTLY_SUPPORTED) and not self.is_in_doubt


def judge_claim(readings: Sequence[ClaimReading], models: Models) -> Judgement:
    """`readings` are one claim as each source understands it."""
    # A source that knows "5B" or "320" for a name finds the fewest figures, and is right.
    claim = min(readings, key=lambda reading: len(reading.sentence.figures))
    clauses = [clause for clause in claim.sentence.clauses if _asserts(claim, clause)]
    by_part = Judgement()
    for clause in clauses:
        if clause.amount:
            _add_figure(by_part, readings, [reading.question(clause) for reading in readings], models)
    if by_part.verdict in (Verdict.CONTRADICTED, Verdict.DISPUTED, Verdict.SUPPORTED) or by_part.is_in_doubt:
        return _with_words(by_part, readings, clauses, models)

    if by_part.parts and not re.search(r"[^\W\d]{3}", claim.text):  # a cell's "-3" has no words for a model to judge
        return by_part
    if len(clauses) == 1 and not by_part.parts and _add_direction(by_part, readings, clauses[0], models):
        return by_part
    whole = Judgement()
    _add_words(whole, readings, _start_of_statement(claim, clauses), len(claim.text), models)
    if whole.verdict is Verdict.SUPPORTED or (
        not by_part.parts and (len(clauses) <= 1 or whole.verdict is not Verdict.NOT_FOUND)
    ):
        return whole
    by_part.nearest += whole.nearest
    return _with_words(by_part, readings, clauses, models)


def _asserts(claim: ClaimReading, clause: Clause) -> bool:
    """A lead-in such as "FY23 guidance:" only labels what follows."""
    if clause.amount:
        return True
    clauses = claim.sentence.clauses
    if clause == clauses[0] and len(clauses) > 1 and clauses[1].joint.strip() in (":", "–", "—", "-"):
        return False
    wording = blank(claim.text, list(claim.sentence.periods))[clause.start : clause.end]
    return bool(vocabulary.telling(claim.index.company.terms(wording))) or len(clauses) == 1


def _start_of_statement(claim: ClaimReading, clauses: list[Clause]) -> int:
    lead_in = claim.text[: clauses[0].start] if clauses else ""
    return len(lead_in) if not vocabulary.COLOUR.isdisjoint(vocabulary.tokens(lead_in)) else 0


def _with_words(
    judgement: Judgement, readings: Sequence[ClaimReading], clauses: list[Clause], models: Models
) -> Judgement:
    """Adds the clauses that have no figure, and puts the parts in the claim's order."""
    for clause in clauses:
        if not clause.amount and not _add_direction(judgement, readings, clause, models):
            _add_words(judgement, readings, _start_with_cause(readings[0], clause), clause.end, models)
    judgement.parts.sort(key=lambda part: readings[0].text.find(part.text) + len(part.text))
    return judgement


def _start_with_cause(claim: ClaimReading, clause: Clause) -> int:
    """ "Higher prices" claims nothing without the "driven by" and what it drove."""
    earlier = [other for other in claim.sentence.clauses if other.end <= clause.start]
    needs_subject = clause.is_cause or _VERB.match(claim.text, clause.start)
    can_lend_one = earlier and not any(other.amount for other in earlier)
    return earlier[0].start if needs_subject and can_lend_one else clause.start


def _add_figure(
    judgement: Judgement, readings: Sequence[ClaimReading], questions: Sequence[Question | None], models: Models
) -> None:
    parts = []
    for reading, question in zip(readings, questions, strict=True):
        if question:
            tied = tie_out(reading, question, models)
            parts.append(tied.part)
            judgement.nearest += tied.nearest
            judgement.is_in_doubt |= tied.is_in_doubt
            if tied.part.evidence:
                judgement.assumptions += reading.assumptions(question)
    judgement.parts.append(verdicts.across_sources(parts))


def _add_direction(judgement: Judgement, readings: Sequence[ClaimReading], clause: Clause, models: Models) -> bool:
    """Settles "margins widened" from the figures, where they can settle it."""
    questions = [reading.direction_question(clause) for reading in readings]
    trial = Judgement()
    if any(questions):
        _add_figure(trial, readings, questions, models)
    if trial.verdict in (Verdict.NOT_FOUND, Verdict.UNCHECKED):
        return False
    judgement.parts += trial.parts
    judgement.assumptions += trial.assumptions
    return True


def _add_words(judgement: Judgement, readings: Sequence[ClaimReading], start: int, end: int, models: Models) -> None:
    judged = [judge_words(reading, start, end, models) for reading in readings]
    judgement.parts.append(verdicts.across_sources([each.part for each in judged]))
    for rank in range(3):
        judgement.nearest += [each.nearest[rank] for each in judged if rank < len(each.nearest)]
