"""The judgement of one claim, from top to bottom. docs/verdicts.md tells it in words.

    parts ─► shortlist ─► veto ─► match ─► work out ─► compare ─► reread ─► verdict

The matcher gives each reading a likelihood without seeing the claim's amount. Only `weigh` looks at that.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from toolbox.checking import calibration, explaining, relations, rereading, verdicts
from toolbox.checking.claims import LEAD_IN, ClaimReading
from toolbox.checking.comparing import AGAINST, sense
from toolbox.checking.narrowing import closest_in_words, whose
from toolbox.checking.operations import Operations
from toolbox.checking.quoting import judge_quotation
from toolbox.checking.readings import Reading
from toolbox.checking.results import Part, Verdict
from toolbox.checking.totals import count_at_the_top
from toolbox.checking.weighing import (
    Balance,
    agreement,
    doubts,
    is_a_slip_for,
    is_about_something_else,
    is_better_named,
    without_twins,
)
from toolbox.checking.words import judge_words
from toolbox.evidence.facts import Fact
from toolbox.evidence.glossary import glossary
from toolbox.evidence.index import Index
from toolbox.evidence.phrases import Place, Role
from toolbox.evidence.quotes import Evidence, Stance
from toolbox.evidence.wanted import Wanted
from toolbox.figures import vocabulary
from toolbox.figures.clauses import Clause
from toolbox.figures.company import HIDDEN
from toolbox.figures.figure import NOTHING, Kind
from toolbox.figures.periods import blank
from toolbox.figures.quantity import Unit
from toolbox.figures.vocabulary import Terms
from toolbox.models.protocols import Models

SUPPORTS = {1: 0.25, 2: 0.12, 3: 0.08}
"""How likely it must be that the claim means a figure that ties, by its digits: few digits often tie by chance."""
OUTRANKED = 2.5
"""A figure that ties supports nothing beside one that differs and is this many times as likely to be meant."""
CONTRADICTS = {0: 0.4, 1: 0.7}
"""How likely it must be that the claim means a figure that differs, by the number of doubts. More rule it out."""
CONTRADICTS_A_SLIP = 0.15
"""For the right digits with the wrong sign, scale, unit or period, which point to the figure as a tie would."""
UNOPPOSED = 5.0
"""A figure that differs contradicts only where it is this many times as likely as all that tie."""
UNOPPOSED_FROM_AFAR = 30.0
"""The same where the tie stands elsewhere. A mistake takes a neighbour's figure far more often than a stranger's."""
RELATES, RELATES_UNOPPOSED = 0.3, 0.1
IN_DOUBT = 0.2
"""From here, a figure that differs keeps a model's reading of the words from supporting the claim."""

_FIRST = frozenset({"largest", "biggest", "1"})
_VERB = re.compile(r"[a-z]+(?:ed|ing)\b|(?:is|was|are|were|has|had|will)\b")


@dataclass(frozen=True)
class Tied:
    """An amount that is supported, with the readings that agree with it, likeliest first."""

    at: int
    """Where it begins in the text that was checked."""
    wanted: Wanted
    readings: Sequence[Reading]
    index: Index


@dataclass
class Judgement:
    parts: list[Part] = field(default_factory=list)
    nearest: list[Evidence] = field(default_factory=list)
    assumptions: list[str] = field(default_factory=list)
    is_in_doubt: bool = False
    taken: set[Fact] = field(default_factory=set)
    """The facts that earlier parts of the claim mean, and that a later one therefore does not."""
    tied: list[Tied] = field(default_factory=list)

    @property
    def verdict(self) -> Verdict:
        return verdicts.overall(part.verdict for part in self.parts)

    @property
    def is_open(self) -> bool:
        """Something is still unfound, and nothing speaks against it."""
        return self.verdict in (Verdict.NOT_FOUND, Verdict.PARTLY_SUPPORTED) and not self.is_in_doubt


def judge_claim(claims: Sequence[ClaimReading], models: Models) -> Judgement:
    """`claims` are one claim as each source understands it."""
    if quoted := judge_quotation(claims[0].selected, claims[0].context.speaker, [each.index for each in claims]):
        return Judgement([quoted])
    # A source that knows "5B" or "320" for a name finds the fewest figures, and is right.
    claim = min(claims, key=lambda each: len(each.sentence.figures))
    clauses = [clause for clause in claim.sentence.clauses if asserts(claim, clause)]
    clauses = clauses or [claim.sentence.clauses[-1]]
    judgement, in_words = Judgement(), []
    for clause in clauses:
        meant = whose(claims, clause)
        found = _between_sources(claims, clause) or [judge_clause(each, clause, judgement, models) for each in meant]
        if clause.amount or any(parts[0].verdict is not Verdict.NOT_FOUND for parts in found if parts):
            judgement.parts += verdicts.best_of(found)
        else:
            in_words.append(clause)

    # Where figures settle nothing, a sentence of the source may still say the whole of it.
    is_unsettled = judgement.is_open or not judgement.parts
    if is_unsettled and re.search(r"[^\W\d]{3}", claim.text):
        whole = Judgement()
        _add_words(whole, claims, *claim.statement(clauses), models)
        is_one_part = not judgement.parts and (len(clauses) <= 1 or whole.verdict is not Verdict.NOT_FOUND)
        if whole.verdict is Verdict.SUPPORTED or is_one_part:
            return whole
        judgement.nearest += whole.nearest
    for clause in in_words:
        _add_words(judgement, whose(claims, clause), _start_with_cause(claim, clause), clause.end, models)
    judgement.parts.sort(key=lambda part: claim.text.find(part.text) + len(part.text))
    return judgement


def in_doubt(titled: Judgement, alone: Judgement) -> Judgement:
    """For a claim that is wrong only if its slide's title is said of it. A person must say whether it is."""
    sighted = tuple(e.model_copy(update={"stance": Stance.NEARBY}) for part in alone.parts for e in part.evidence)
    for number, part in enumerate(titled.parts):
        if part.verdict is Verdict.CONTRADICTED:
            reason = f"The source has this, but not for what the slide's title names. {part.reason}"
            update = {"verdict": Verdict.NOT_FOUND, "reason": reason, "sighted": sighted, "evidence": (), "fix": None}
            titled.parts[number] = part.model_copy(update=update | {"support": calibration.NEARLY_TIED})
    return replace(titled, is_in_doubt=True)


def judge_clause(
    claim: ClaimReading,
    clause: Clause,
    judgement: Judgement,
    models: Models | None,
    proposed: Sequence[Reading] = (),
    readings: Operations | None = None,
) -> list[Part]:
    """Its amount, and then whatever else it says of the figure. A `proposed` reading is weighed like any other."""
    clause = claim.own(clause)
    wanted, readings = claim.wanted(clause), readings or Operations(claim.index)
    relation = relations.relation_in(wanted) if wanted.figure.kind is Kind.LEVEL else None
    if wanted.unit is None:
        outcomes = relations.outcomes(relation, wanted, readings) if relation else []
        return [_relation_part(claim, wanted, Balance.of(outcomes))] if relation else []

    found = [*readings.of(relations.without_its_words(wanted, relation)), *proposed]
    if vocabulary.telling(wanted.query.terms(Role.OWN)):  # it is of something else, and no restatement
        found = [each for each in found if each.working or each.facts[0] not in judgement.taken]
    found = [replace(r, is_tentative=True) if _is_beside_the_point(r, wanted, judgement) else r for r in found]
    balance = weigh(wanted, found, claim.index)
    is_unrivalled = balance.ties and OUTRANKED * balance.backing >= balance.against_the_tie
    trust = rereading.weight(claim, clause, balance, models) if models and is_unrivalled else 1
    verdict = decide(wanted, balance, claim.index, trust)
    judgement.is_in_doubt |= trust < 1 and verdict is Verdict.NOT_FOUND
    tie = balance.ties[0] if balance.ties else None
    parts = [explaining.of_a_figure(claim, clause, wanted, balance, verdict, readings)]
    judgement.is_in_doubt |= verdict is Verdict.NOT_FOUND and max(balance.against, balance.open) >= IN_DOUBT
    judgement.nearest += [*parts[0].sighted, *explaining.evidence_of(balance.readings[:3], Stance.NEARBY)]
    if verdict is Verdict.SUPPORTED:
        judgement.taken.update(tie.facts[0] for tie in balance.ties if not tie.working)
        if clause.amount:
            judgement.tied.append(Tied(clause.amount.start - claim.offset, wanted, balance.ties, claim.index))
    if verdict is not Verdict.NOT_FOUND:
        judgement.assumptions += explaining.assumptions(claim, wanted, balance)
    if verdict is Verdict.SUPPORTED and relation and not _is_answered_for(claim, clause, wanted, balance.ties[0]):
        known = [
            replace(tie, likelihood=1) for tie in balance.ties[:4] if 10 * tie.likelihood > balance.ties[0].likelihood
        ]
        balance = Balance.of(relations.outcomes(relation, wanted, readings, known))
        if claim.sentence.end_against(clause):  # its own two amounts go the other way
            balance = Balance(rivals=known[:1])
        parts.append(_relation_part(claim, wanted, balance))
        judgement.is_in_doubt |= parts[-1].verdict is Verdict.NOT_FOUND
    if tie and parts[-1].verdict is Verdict.SUPPORTED and not _has(tie, relations.unchecked(wanted, relation), wanted):
        parts[1:] = [_relation_part(claim, wanted, Balance())]
        judgement.is_in_doubt = True
    return parts if parts[-1].verdict is not Verdict.SUPPORTED else parts[:1]


def _has(tie: Reading, cues: Terms, wanted: Wanted) -> bool:
    """Whether the evidence itself says "largest" or "record"."""
    fact = tie.facts[0]
    said = fact.terms(Place.COLUMN if fact.address else Place.SENTENCE)
    said = said.union(*(label.terms for label in fact.labels if label.is_a_question))
    said |= {"no", "1"} if said & _FIRST else NOTHING
    is_a_majority = wanted.unit is Unit.PERCENT and tie.quantity.value > 50
    is_the_top_few = len(tie.facts) > 2 and tie.working and count_at_the_top(wanted)
    return not glossary().unlike(cues - ({"major"} if is_a_majority else NOTHING), said) or bool(is_the_top_few)


def _is_beside_the_point(reading: Reading, wanted: Wanted, judgement: Judgement) -> bool:
    """An earlier part has taken it, or "up 11%" is said of that part's figure and this is the change in another."""
    if not reading.working:
        return reading.facts[0] in judgement.taken
    says_no_more = wanted.figure.kind is not Kind.LEVEL and not vocabulary.telling(wanted.query.terms(Role.OWN))
    return says_no_more and bool(judgement.taken) and reading.facts[0] not in judgement.taken


def _between_sources(claims: Sequence[ClaimReading], clause: Clause) -> list[list[Part]]:
    """A comparison of two companies, each of which has its own source."""
    cue = AGAINST.search(claims[0].text, clause.start, clause.end)
    first = [each for each in claims if cue and HIDDEN in each.bare[clause.start : cue.start()]]
    second = [each for each in claims if cue and HIDDEN in each.bare[cue.end() : clause.end] and each not in first]
    if clause.amount or not first or not second or not sense(claims[0].text[clause.start : clause.end]):
        return []
    sides = [(each.wanted(clause), Operations(each.index)) for each in (first[0], second[0])]
    return [[_relation_part(first[0], sides[0][0], Balance.of(relations.across_sources(sides)))]]


def _relation_part(claim: ClaimReading, wanted: Wanted, balance: Balance) -> Part:
    return explaining.of_a_relation(claim, wanted, balance, decide_relation(wanted, balance, claim.index))


def weigh(wanted: Wanted, readings: Sequence[Reading], index: Index) -> Balance:
    balance = Balance.of((reading, agreement(wanted.figure, reading)) for reading in without_twins(readings))
    return balance.preferring([rival for rival in balance.rivals[:6] if is_a_slip_for(wanted, rival, index)])


def decide(wanted: Wanted, balance: Balance, index: Index, trust: float = 1) -> Verdict:
    """`trust` is what a second reading of the figure that ties makes of it."""
    claimed = wanted.figure.quantity
    digits = 1 if claimed.is_loose else min(max(claimed.digits, 1), 3)
    if trust * balance.backing >= SUPPORTS[digits] and OUTRANKED * balance.backing >= balance.against_the_tie:
        is_meant = not all(is_about_something_else(wanted, tie, index) for tie in balance.ties)
        return Verdict.SUPPORTED if is_meant else Verdict.NOT_FOUND
    lead = UNOPPOSED if balance.slipped or balance.are_neighbours else UNOPPOSED_FROM_AFAR
    undecided = 0 if balance.slipped else UNOPPOSED * balance.open
    if not balance.rivals or balance.against < lead * balance.backing + undecided:
        return Verdict.NOT_FOUND
    if any(is_better_named(wanted, tie, balance.rivals[0]) for tie in balance.ties[:3]):
        return Verdict.NOT_FOUND
    needed = (
        CONTRADICTS_A_SLIP if balance.slipped else CONTRADICTS.get(doubts(wanted, balance.rivals[0], index), math.inf)
    )
    return Verdict.CONTRADICTED if balance.against >= needed else Verdict.NOT_FOUND


def decide_relation(wanted: Wanted, balance: Balance, index: Index) -> Verdict:
    """With no amount to tie, the likely readings must agree, and must account for most of the claim's words."""
    is_clear = balance.ties and doubts(relations.without_any(wanted), balance.ties[0], index) < 2
    least = RELATES_UNOPPOSED if is_clear and 4 * UNOPPOSED * balance.all_against < balance.backing else RELATES
    backs = balance.backing >= max(least, UNOPPOSED * balance.all_against)
    if not backs and balance.all_against < max(RELATES, UNOPPOSED * balance.backing):
        return Verdict.NOT_FOUND
    # An amount, or a second thing that the claim names, already shows which figure it means.
    relation = relations.relation_in(wanted)
    allowed = 2 if backs else 0 if relation is relations.trend else 1 if relation is relations.rank else 2
    deciding = balance.ties if backs else balance.rivals
    if not wanted.unit and doubts(relations.without_any(wanted), deciding[0], index) > allowed:
        return Verdict.NOT_FOUND
    return Verdict.SUPPORTED if backs else Verdict.CONTRADICTED


def _is_answered_for(claim: ClaimReading, clause: Clause, wanted: Wanted, tie: Reading) -> bool:
    """Whether the evidence itself has the claim's "largest" or "record", or another of its amounts shows the move."""
    if cues := relations.cues(wanted):
        return _has(tie, cues, wanted)
    sentence = claim.sentence
    subject = vocabulary.telling(sentence.figures[clause].subject)
    if sentence.end_against(clause):
        return False
    alike = [c for c, figure in sentence.figures.items() if vocabulary.telling(figure.subject) == subject]
    is_shown = len({sentence.figures[c].quantity.value for c in alike}) > 1 and any(
        sentence.is_start(c) or sentence.figures[c].is_prior or sentence.figures[c].kind is not Kind.LEVEL
        for c in alike
    )
    return is_shown or tie.facts[0].figure.direction == wanted.figure.direction


def asserts(claim: ClaimReading, clause: Clause) -> bool:
    """A lead-in such as "FY23 guidance:" only labels what follows, but "Record losses:" claims something."""
    clauses = claim.sentence.clauses
    if not claim.is_selected(clause):
        return False
    if clause.amount or len(clauses) == 1:
        return True
    wording = blank(claim.text, list(claim.sentence.periods))[clause.start : clause.end]
    if clause == clauses[0] and clauses[1].joint.strip() in LEAD_IN:
        return not vocabulary.ASSERTS.isdisjoint(vocabulary.tokens(wording))
    return (
        bool(vocabulary.telling(claim.index.company.terms(wording)))
        or relations.relation_in(claim.wanted(clause)) is not None
    )


def _start_with_cause(claim: ClaimReading, clause: Clause) -> int:
    """ "Higher prices" claims nothing without the "driven by" and what it drove."""
    earlier = [other for other in claim.sentence.clauses if other.end <= clause.start]
    needs_subject = clause.is_cause or _VERB.match(claim.text, clause.start)
    can_lend_one = earlier and not any(other.amount for other in earlier)
    return earlier[0].start if needs_subject and can_lend_one else clause.start


def _add_words(judgement: Judgement, claims: Sequence[ClaimReading], start: int, end: int, models: Models) -> None:
    closest = closest_in_words(claims[0].text[start:end], [claim.index for claim in claims])
    judged = [judge_words(claim, start, end, models) for claim in claims if claim.index in closest]
    judgement.parts.append(verdicts.across_sources([each.part for each in judged]))
    for rank in range(3):
        judgement.nearest += [each.nearest[rank] for each in judged if rank < len(each.nearest)]
