"""The candidates in a source's prose or talk: a figure alone, one thing over the years, or a list of names."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import takewhile

from toolbox.evidence.facts import Fact
from toolbox.evidence.glossary import glossary
from toolbox.evidence.index import Index
from toolbox.evidence.phrases import Phrase, Place, stems_of
from toolbox.figures import vocabulary
from toolbox.figures.figure import Kind
from toolbox.figures.periods import blank, find_periods
from toolbox.figures.quantity import Unit
from toolbox.figures.vocabulary import Terms
from toolbox.generators.exhibits.asking import IDLE, LIGHT
from toolbox.generators.exhibits.finding.candidates import Candidate, Group, Member, Timeline, is_a_point, lone
from toolbox.generators.exhibits.finding.footing import Sum, adds_up
from toolbox.generators.exhibits.naming import capitalised
from toolbox.generators.exhibits.reckoning import Leaf, Reckoned
from toolbox.ties.formulas import exactly

_SHORT_SOURCE, _PASSAGES = 400, 30
_FEWEST_NAMES, _LONGEST_NAME = 3, 5
_REFERS_BACK = re.compile(r"\b(?:it|that|this|they)\b", re.IGNORECASE)
_NO_NAME = stems_of(
    "second third next last finally sorry respectively remaining leader largest biggest smallest dearest cheapest "
    "maybe perhaps probably roughly approximately think guess reckon say ve d ll re s i you yes no okay well followed"
)
_JOINS = re.compile(r"[ -]|(?: and | & |-to-| of )")


class Prose:
    def __init__(self, index: Index) -> None:
        self._index = index

    def near(self, terms: Sequence[str]) -> Iterator[Candidate]:
        index, passages = self._index, self._index.source.passages
        is_short = len(passages) <= _SHORT_SOURCE
        wanted = {passages[n].paragraph for n in index.passages_near(terms, _PASSAGES, with_digits=True)}
        alike = defaultdict(list)
        for number, passage in enumerate(passages):
            is_read = is_short or passage.paragraph in wanted
            for fact in filter(_is_stated, index.facts.in_passage(number) if is_read else ()):
                quantity = fact.figure.quantity
                alike[passage.paragraph, quantity.unit, quantity.currency, quantity.measure].append(fact)
        for facts in alike.values():
            for run in self._runs(facts):
                group = lone(run[0], partial(self._timeline, run))
                traits = {"prose": 1.0, "prose_run": float(len(run) > 2), "prose_asides": self._asides(run[0], terms)}
                yield Candidate({"": group}, run[0].labels, measure=self._measure(run[0]), traits=traits)
            yield from self._listed(facts)

    def _runs(self, facts: Sequence[Fact]) -> list[list[Fact]]:
        """A figure carries the one before it on, if it has a period of its own and names nothing new."""
        runs: list[list[Fact]] = []
        for fact in facts:
            run = runs[-1] if runs else []
            if not (run and run[0].time and self._goes_on(fact, run[0])):
                runs.append([fact])
            elif fact.time and find_periods(self._clause(fact)) and all(each.time != fact.time for each in run):
                run.append(fact)
        return runs

    def _asides(self, fact: Fact, terms: Sequence[str]) -> float:
        """In a report, the more else that its sentence says, the likelier it is about some part."""
        said = vocabulary.telling(fact.terms(Place.SENTENCE)).difference(terms)
        return math.log1p(len(said)) * self._index.is_a_report

    def _goes_on(self, fact: Fact, first: Fact) -> bool:
        lead = self._lead(fact).rpartition(",")[2]
        said = vocabulary.telling(self._index.company.terms(blank(lead))) - LIGHT - IDLE
        counts_the_same = fact.figure.quantity.unit is Unit.NUMBER and self._counted(fact) == self._counted(first) != ""
        is_same = said <= first.terms(Place.SENTENCE) or _REFERS_BACK.search(lead) or counts_the_same
        is_a_list = fact.time == first.time and bool(said or not find_periods(self._clause(fact)))
        return bool(is_same) and not is_a_list and fact.figure.kind is first.figure.kind and not _is_apart(fact, first)

    def _counted(self, fact: Fact) -> str:
        """The word after its amount."""
        assert fact.clause and fact.clause.amount
        after = re.match(r" (\w+)", self._index.source.passages[fact.passage or 0].text[fact.clause.amount.end :])
        return after[1] if after and after[1] not in vocabulary.GLUE else ""

    def _timeline(self, run: Sequence[Fact]) -> Timeline:
        facts = [*(self._index.series(run[0]) if run[0].time else ()), *run]
        return {each.time: Reckoned.of(Leaf.of(each, self._index)) for each in facts if _is_stated(each)}

    def _listed(self, facts: Sequence[Fact]) -> Iterator[Candidate]:
        """They are of one measure if they add up, stand in one sentence, or each has a proper name."""
        first, members = facts[0], dict[str, Member]()
        whole = Member("", first, timeline=partial(self._at, first, first))
        is_a_total = len(facts) > 2 and adds_up([Sum(f, {None: exactly(f)}) for f in facts[1:]], {None: exactly(first)})
        taken: set[tuple[int | None, int]] = set()
        for fact in facts[is_a_total:]:
            is_alike = fact.time in (None, first.time) and fact.figure.kind is Kind.LEVEL
            if (is_a_total or (is_alike and not _is_apart(fact, first, items_only=True))) and (
                name := self._name(fact, taken)
            ):
                members.setdefault(name, Member(capitalised(name), fact, timeline=partial(self._at, fact, first)))
        listed = [each.fact for each in members.values()]
        is_of_a_whole = (
            first.figure.quantity.unit is Unit.PERCENT and sum(f.figure.quantity.value for f in listed) <= 101
        )
        is_one_measure = (
            is_a_total
            or len({each.passage for each in listed}) == 1
            or (is_of_a_whole and first.figure.share_of)
            or 3 * sum(map(self._is_proper, members)) > 2 * len(members)
        )
        if len(members) >= _FEWEST_NAMES and is_one_measure:
            names = self._index.company.terms(" | ".join(members))
            said = tuple(sorted(frozenset().union(*(each.terms(Place.SENTENCE) for each in listed)) - names))
            own = tuple(sorted(first.figure.share_of | vocabulary.line_items(first.figure.subject)))
            above = [label for label in first.labels if label.place in (Place.TITLE, Place.AROUND)]
            labels = (Phrase(Place.ROW, own, frozenset(own)), Phrase(Place.TITLE, said, frozenset(said)), *above)
            caption = f" |  | {self._title(first)} | {self._lead(first)}"
            group = Group(tuple(members.values()), whole if is_a_total else None, has_a_whole=not is_of_a_whole)
            yield Candidate({"": group}, labels, (caption, ""), self._measure(first, names), (), {"prose": 1})

    def _at(self, fact: Fact, first: Fact) -> Timeline:
        return {first.time: Reckoned.of(Leaf.of(fact, self._index))}

    def _name(self, fact: Fact, taken: set[tuple[int | None, int]]) -> str:
        """The nearest run of its subject's words that no earlier figure has taken. A proper name comes first."""
        assert fact.clause and fact.passage is not None
        text, runs = self._index.source.passages[fact.passage].text, list[list[vocabulary.Word]]()
        own = (fact.figure.subject | fact.figure.scope) - _NO_NAME - fact.figure.share_of
        for word in vocabulary.words(blank(text)[: fact.clause.end]):
            is_joined = runs and _JOINS.fullmatch(text, runs[-1][-1].end, word.start)
            is_in_a_word = text[word.end : word.end + 1] == "-" or (is_joined and text[word.start - 1] == "-")
            is_free = (fact.passage, word.start) not in taken and word.start >= self._said_from(fact)
            if is_free and word.term in own and (vocabulary.is_telling(word.term) or is_in_a_word):
                runs += [] if is_joined else [[]]
                runs[-1].append(word)
        for run in (each for each in runs if self._is_proper(text[each[0].start : each[0].end])):
            run[1:] = takewhile(lambda word: text[word.start].isupper() or text[word.start - 1] == "-", run[1:])
        named = {text[run[0].start : run[-1].end]: run for run in runs if len(run) <= _LONGEST_NAME}
        start = fact.clause.start
        best = max(named, key=lambda name: (named[name][0].start >= start, self._is_proper(name)), default="")
        taken.update((fact.passage, word.start) for word in named.get(best, ()))
        return best

    def _is_proper(self, name: str) -> bool:
        return name[0].isupper() and not all(map(_is_everyday, vocabulary.words(name)))

    def _measure(self, fact: Fact, names: Terms = frozenset()) -> str:
        """In the source's own words."""
        clause = blank(self._clause(fact))
        wanted = (fact.figure.share_of or vocabulary.telling(fact.figure.subject)) - names - _NO_NAME
        words = [word for word in vocabulary.words(clause) if word.term in wanted]
        said = " ".join(clause[word.start : word.end] for word in words)
        is_a_share = fact.figure.share_of and re.search(r"(?:%|cent|quarter|third|half) of", clause)
        title = "" if self._title(fact).endswith("?") else self._title(fact)
        unit = "Share" if fact.figure.quantity.unit is Unit.PERCENT and names else "Amount"
        return f"Share of {said}" if is_a_share and said else capitalised(said) or title or unit

    def _title(self, fact: Fact) -> str:
        turn = self._index.facts.turns.get(fact.passage or 0)
        return turn.question if turn else fact.title.rpartition(", ")[2]

    def _said_from(self, fact: Fact) -> int:
        return self._index.source.passages[fact.passage or 0].said_from

    def _clause(self, fact: Fact) -> str:
        assert fact.clause
        return self._index.source.passages[fact.passage or 0].text[fact.clause.start : fact.clause.end]

    def _lead(self, fact: Fact) -> str:
        """The words of its clause before the amount."""
        assert fact.clause and fact.clause.amount
        start = max(fact.clause.start, self._said_from(fact))
        return self._index.source.passages[fact.passage or 0].text[start : fact.clause.amount.lead]


def _is_stated(fact: Fact) -> bool:
    is_doubtful = fact.is_put or fact.is_withdrawn or fact.figure.is_ambiguous or fact.figure.is_hedged
    return is_a_point(fact) and not is_doubtful and bool(fact.clause and fact.clause.amount)


def _is_apart(fact: Fact, first: Fact, *, items_only: bool = False) -> bool:
    """It names another measure, another whole or another part."""
    own, its = fact.figure, first.figure
    is_another_item = vocabulary.line_items(own.subject) - its.subject and not (items_only and its.share_of)
    is_another_part = not items_only and (own.places - its.subject or vocabulary.bases(own.subject) - its.subject)
    return bool(is_another_item or is_another_part or vocabulary.telling(own.share_of) - first.terms(Place.SENTENCE))


def _is_everyday(word: vocabulary.Word) -> bool:
    return word.term[0] in "@#" or glossary().is_everyday(word.term)
