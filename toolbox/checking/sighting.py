"""Finds where a source prints a claim's amount beside like words, when the two could not be shown to be one thing.

A sighting never supports a claim. It tells a person where to look, and stops a doubtful reading from contradicting.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from toolbox.checking import matching
from toolbox.checking.claims import ClaimReading, Question
from toolbox.checking.facts import Fact
from toolbox.checking.readings import Reading, Readings, as_meant
from toolbox.checking.weighing import agreement, is_firm, is_near
from toolbox.figures import vocabulary
from toolbox.figures.figure import NOTHING, Figure, Kind
from toolbox.figures.fiscal import Time
from toolbox.figures.quantity import Agreement, Bound, Unit, compare
from toolbox.figures.vocabulary import Terms, bases, line_items, telling

_SHARED = {1: 0.6, 2: 0.5}
"""How much of a claim's wording must be there, by the digits of its amount: few digits are often met by chance."""
_SHARED_IF_EXACT = 0.3
_LARGE = 1000
"""From here its size tells as much about an amount as another digit would."""
_EITHER_KIND = re.compile(r"\badd(?:ed|s|ing)\b")
"""A unit that "added $2bn" may have grown by that, or be that large."""
_A_PART = 5
_EXACT_NAME = 0.1
_RATES = (Unit.PERCENT, Unit.POINTS)
_SOFT_BASES = frozenset({"#other", "#movement", "#excluding", "#per share"})


class Sighting:
    def __init__(self, claim: ClaimReading, question: Question, ties: Sequence[Reading]) -> None:
        """`ties` are the readings that have the amount, however doubtful."""
        self._claim, self._question = claim, question
        self._wanted = question.figure
        self._asked = telling(self._wanted.subject | self._wanted.share_of) - question.inherited
        self.reading = self._best([*ties, *self._printed()]) or self._best(list(self._worked_out_otherwise()))

    def outweighs(self, rival: Reading) -> bool:
        """Whether the claim is as likely to mean what was sighted as the figure that would contradict it."""
        if self.reading is None:
            return False
        is_of_another_kind = self.reading.facts[0].figure.kind is not self._wanted.kind and not self.reading.working
        if self._question.inherited or (is_of_another_kind and _EITHER_KIND.search(self._claim.text)):
            return True
        if self._wanted.quantity.worded or self._wanted.quantity.bound is not Bound.EXACT:
            return bool(self._covered(self.reading) - self._covered(rival))
        if rival.distance > matching.SAME or not is_firm(rival):
            return True
        own = NOTHING.union(*(fact.figure.subject | fact.setting for fact in self.reading.facts))
        if self._covered(self.reading) - self._covered(rival):
            return True
        if self._claim.strangers & own - rival.facts[0].figure.subject - rival.facts[0].setting:
            return True
        # Under one name, the far smaller figure is a part of the other.
        is_a_part = _A_PART * abs(rival.quantity.value) < abs(self.reading.quantity.value)
        is_less_exact = self._asked != line_items(self._asked) and rival.distance > _EXACT_NAME
        return self._asked <= own | self._wanted.share_of and (is_less_exact or is_a_part)

    def _best(self, readings: Sequence[Reading]) -> Reading | None:
        quantity = self._wanted.quantity
        is_limit = quantity.bound in (Bound.OVER, Bound.UNDER)
        digits = 1 if is_limit or quantity.worded else quantity.digits + (abs(quantity.value) >= _LARGE)
        if not self._asked or not self._claim.strangers <= self._claim.index.terms:
            return None
        # Every figure in a segment's pages stands under its name, so the name tells little.
        needed = self._asked - self._claim.index.segments.only_one_in(self._asked) or self._asked
        likely = [
            reading
            for reading in readings
            if len(self._covered(reading) & needed) >= _SHARED.get(digits, _SHARED_IF_EXACT) * len(needed)
            if not is_limit or is_near(abs(quantity), abs(reading.quantity))
            if self._is_placed_alike(reading) and self._is_so_labelled(reading) and not self._is_passed_over(reading)
        ]
        return max(likely, key=lambda reading: (len(self._covered(reading)), -reading.distance), default=None)

    def _printed(self) -> Iterator[Reading]:
        index = self._claim.index
        for fact in dict.fromkeys([*index.facts_near(self._asked), *index.cells_with(self._wanted.quantity)]):
            if self._has_the_amount(fact) and self._may_be_it(fact):
                yield Reading(as_meant(fact, self._wanted), matching.PLAUSIBLE, (fact,))

    def _has_the_amount(self, fact: Fact) -> bool:
        wanted, found = self._wanted, as_meant(fact, self._wanted)
        claimed = wanted.quantity
        if claimed.unit in _RATES and found.unit in _RATES:  # many write % for points
            found = replace(found, unit=claimed.unit)
        if wanted.direction * fact.figure.direction < 0:
            return False
        has_a_sign = bool(wanted.direction) if wanted.kind is not Kind.LEVEL else wanted.subject & vocabulary.SIGNED
        if not (has_a_sign and wanted.kind is fact.figure.kind):
            claimed, found = abs(claimed), abs(found)
        return claimed.unit is found.unit and compare(claimed, found) is Agreement.TIES

    def _may_be_it(self, fact: Fact) -> bool:
        wanted, found = self._wanted, fact.figure
        asked, stated = line_items(wanted.subject), line_items(found.subject)
        is_another_line = asked and stated and fact.table is not None and not fact.item_is_implied
        return (
            self._is_in_time(fact)
            and (wanted.is_forecast or not found.is_forecast)
            and not (is_another_line and not asked & stated and "@profit" not in asked)
        )

    def _is_in_time(self, fact: Fact) -> bool:
        claim, calendar = self._claim, self._claim.index.calendar
        times = [self._question.when]
        if not (claim.sentence.periods or claim.context.row or claim.context.column or self._wanted.is_prior):
            times.append(matching.When(Time(calendar.latest or 0), is_assumed=True))  # its title's may not be meant
        if any(matching.is_in_time(self._wanted, when, fact, calendar) for when in times):
            return True
        # An event of the third quarter is one of that year too, though that quarter's sales are not the year's.
        asked, stated = self._question.when.time, fact.time
        if not asked or not stated or fact.table is not None or line_items(self._wanted.subject):
            return False
        return asked.end - (asked.months or 12) < stated.end <= asked.end

    def _is_placed_alike(self, reading: Reading) -> bool:
        """The claim's places and bases are there, and the source's figure is not that of some other place."""
        needed = (self._asked & vocabulary.PLACES) | (bases(self._asked) - _SOFT_BASES)
        first, segments = reading.facts[0], self._claim.index.segments
        said = self._wanted.subject | self._wanted.share_of | self._wanted.context
        own = (first.figure.subject | first.setting) & vocabulary.PLACES if first.table is not None else NOTHING
        meant = segments.only_one_in(self._asked)
        is_another_segment = meant and not meant & (
            first.setting | first.figure.subject if first.setting else self._covered(reading)
        )
        is_elsewhere = own and not own & said and not self._claim.strangers & first.figure.subject
        return needed <= self._covered(reading) and not is_elsewhere and not is_another_segment

    def _is_so_labelled(self, reading: Reading) -> bool:
        """A cell shares its caption with every other, so only its own row and column can pick it out."""
        context, company = self._claim.context, self._claim.index.company
        labels = (
            company.terms(label) & (self._asked | self._claim.strangers) for label in (context.row, context.column)
        )
        own = NOTHING.union(*(self._around(fact, closely=True) for fact in reading.facts))
        return all(any(_is_among(term, own) for term in label) for label in labels if label)

    def _is_passed_over(self, reading: Reading) -> bool:
        """Whether the claim's words go with another amount of the same sentence."""
        fact = reading.facts[0]
        if fact.passage is None or reading.working:
            return False
        named = self._asked & fact.figure.subject
        return any(
            named < self._asked & other.figure.subject or len(named) < len(self._asked & other.figure.subject) - 1
            for other in self._claim.index.facts.in_passage(fact.passage)
            if other.figure.quantity.unit is fact.figure.quantity.unit and other.time == fact.time
        )

    def _worked_out_otherwise(self) -> Iterator[Reading]:
        """A long sentence lends its figure words that are not about it, so each line that it names is tried alone."""
        index = self._claim.index
        for figure in _simpler(self._wanted, self._asked, index.segments.only_one_in(self._asked)):
            for reading in Readings(index).of(figure, self._question.when):
                if reading.working and reading.distance <= matching.CLOSE:
                    yield from [reading] if agreement(figure, reading) is Agreement.TIES else []

    def _covered(self, reading: Reading) -> Terms:
        """The claim's terms that stand in or around the evidence."""
        around = NOTHING.union(*map(self._around, reading.facts))
        return frozenset(term for term in self._asked if _is_among(term, around))

    def _around(self, fact: Fact, *, closely: bool = False) -> Terms:
        figure, index = fact.figure, self._claim.index
        texts = [fact.label or fact.evidence.quote, fact.evidence.column or ""]
        terms = figure.subject | figure.share_of | fact.setting
        if not closely:
            texts += [fact.title, index.source.passages[fact.passage - 1].text if fact.passage else ""]
            terms |= figure.context
        terms |= index.company.terms(" | ".join(texts)) | _stems(" ".join(texts))
        return terms | ({"@profit"} if terms & vocabulary.SIGNED else NOTHING)


def _is_among(term: str, terms: Terms) -> bool:
    return term in terms or matching.has_kin(term, terms) or NOTHING < _stems(term) <= terms


def _simpler(wanted: Figure, asked: Terms, segment: Terms) -> Iterator[Figure]:
    bare = replace(wanted, narrowing=NOTHING, scope=NOTHING, places=wanted.places & asked)
    part = segment | bases(wanted.subject) | bare.places
    subjects = [part | {item} for item in sorted(line_items(wanted.subject))]
    for subject in dict.fromkeys([*subjects, wanted.subject & asked, part]):
        if subject and subject != wanted.subject:
            yield replace(bare, subject=subject)


def _stems(text: str) -> Terms:
    """Word by word, so that the "tax" of "Income tax paid" is there too."""
    return frozenset(vocabulary.stem(token) for token in vocabulary.tokens(text) if token not in vocabulary.GLUE)
