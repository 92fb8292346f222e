"""Reads a claim as a given source would understand it."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal

from toolbox.checking.index import Index
from toolbox.checking.matching import When
from toolbox.checking.results import Context
from toolbox.checking.surroundings import WHOLE, Surroundings
from toolbox.figures import vocabulary
from toolbox.figures.clauses import Clause
from toolbox.figures.company import HIDDEN
from toolbox.figures.drafting import is_forecast
from toolbox.figures.figure import NOTHING, Figure, Kind, settled
from toolbox.figures.fiscal import Time
from toolbox.figures.movement import direction_of
from toolbox.figures.periods import Period, without_periods
from toolbox.figures.prose import Sentence
from toolbox.figures.quantity import Bound, Quantity, Unit
from toolbox.figures.vocabulary import Terms, line_items, telling
from toolbox.models.protocols import Lexicon

_REPLACED = re.compile(r"(?:previous|prior|old)(?: guidance| outlook)?", re.IGNORECASE)
_ADDS_UP = re.compile(r"\b(?:combined|together|sum of|between them|plus|in aggregate)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Question:
    """One figure of a claim, as put to one source."""

    figure: Figure
    when: When
    clause: Clause
    addends: tuple[Terms, ...] = ()
    inherited: Terms = NOTHING
    """The segment or place that it takes from the title above it, which may not be meant."""


class ClaimReading:
    def __init__(self, text: str, context: Context, index: Index, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self.text = text
        self.index = index
        self.context = context
        # Alone in a cell, "500" is an amount, whatever else the source calls by that number.
        reader = replace(index.reader, numbered_things=frozenset()) if text.isdigit() else index.reader
        self.sentence: Sentence = reader.read(text)
        self._surroundings = Surroundings(text, context, index)
        hide = index.company.hide
        self.names_company = any(HIDDEN in hide(part) for part in (text, *self._surroundings.texts))
        self.strangers = self._strangers()

    def question(self, clause: Clause) -> Question | None:
        """The figure that stands where `clause` does. None if this source reads no figure there."""
        for own, figure in self.sentence.figures.items():
            if own.amount and clause.amount and own.amount.start == clause.amount.start:
                return self._question(self._surroundings.complete(figure), own)
        return None

    def direction_question(self, clause: Clause) -> Question | None:
        """ "Margins widened" claims a change of more than nothing, and "was positive" a level of more."""
        wording = self.text[clause.start : clause.end]
        said = vocabulary.tokens(wording)
        terms = self.index.company.terms(without_periods(wording))
        sign = 1 if "positive" in said else -1 if "negative" in said else 0
        direction = sign or direction_of(said)
        if (
            not direction
            or len(line_items(terms)) != 1
            or (vocabulary.NEGATION | vocabulary.SWEEPING).intersection(said)
        ):
            return None
        is_margin = bool({"margin", "margins"} & set(said))
        kind = Kind.LEVEL if sign else Kind.CHANGE
        unit = (Unit.PERCENT if sign else Unit.POINTS) if is_margin else Unit.MONEY if sign else Unit.PERCENT
        nothing = Quantity(Decimal(0).copy_sign(direction), Decimal(0), unit, bound=Bound.OVER)
        periods = [mention.period for mention in self.sentence.periods if mention.period != Period()]
        if len(periods) > 1:
            return None
        figure = Figure(
            quantity=nothing,
            kind=kind,
            subject=settled(terms, unit, kind),
            share_of=frozenset({vocabulary.REVENUE}) if is_margin else NOTHING,
            period=periods[0] if periods else None,
            is_forecast=is_forecast(self.text),
            is_loss=not vocabulary.LOSS.isdisjoint(said),
            direction=direction,
        )
        return self._question(self._surroundings.complete(figure), clause)

    def assumptions(self, question: Question) -> list[str]:
        said = []
        if self.index.company.name and not self.names_company:
            said.append(f"No company is named, so {self.index.company.name} was assumed.")
        if question.when.is_assumed and question.when.time:
            said.append(f"No period is named, so the source's latest was assumed: {self._latest()}.")
        return said

    def _latest(self) -> str:
        calendar = self.index.calendar
        return calendar.describe(Time(calendar.latest or 0, None if calendar.is_interim else 12))

    def _question(self, figure: Figure, clause: Clause) -> Question:
        calendar = self.index.calendar
        time = calendar.place(figure.period) if figure.period else None
        is_assumed = figure.period is None
        if is_assumed and calendar.latest is not None:
            time = Time(calendar.latest)
        if time and figure.is_prior and not figure.is_forecast:
            time = time.year_before()
        if time and not is_assumed and self._is_behind(time, clause):
            figure = replace(figure, is_forecast=False)
        context, terms = self.context, self.index.company.terms
        is_ahead = time is not None and time.end > (calendar.latest or time.end)
        if context.column and is_ahead and self.index.label(context.caption).heads_a_forecast:
            figure = replace(figure, is_forecast=True, is_prior=bool(_REPLACED.fullmatch(context.column)))
        own = terms(" | ".join((self.text, context.row, context.column, context.caption)))
        inherited = frozenset(term for term in figure.subject & terms(context.heading) - own if term[0] not in "@#")
        when = When(time, is_assumed and not figure.is_prior)
        return Question(figure, when, clause, self._addends(clause), inherited)

    def _is_behind(self, time: Time, clause: Clause) -> bool:
        """In "plans to cut capex from $9m in 2022", the $9m is no forecast."""
        wording = self.text[clause.start : clause.amount.lead if clause.amount else clause.end]
        is_borrowed = len(self.sentence.figures) > 1 and (wording.endswith("from ") or not is_forecast(wording))
        is_listed = self.text[: clause.start].count(":") > 0  # "FY22 guidance: …" holds for all that follows
        return is_borrowed and not is_listed and time.end <= (self.index.calendar.latest or 0)

    def _addends(self, clause: Clause) -> tuple[Terms, ...]:
        """The things listed in "A and B together", or in "$5m on dividends and buybacks"."""
        wording = without_periods(self.text[clause.start : clause.end])
        subject = self.sentence.figures[clause].subject if clause.amount else NOTHING
        words = [word for word in self.index.company.words(wording) if word.term in telling(subject)]
        groups: list[set[str]] = [set()]
        for earlier, word in zip([None, *words], words, strict=False):
            if earlier and re.search(r",|\+|\b(?:and|plus)\b", wording[earlier.end : word.start]):
                groups.append(set())
            groups[-1].add(word.term)
        if " and " in wording and all(len(line_items(group)) == 1 for group in groups):
            return tuple(map(line_items, groups))
        return tuple(map(frozenset, groups)) if _ADDS_UP.search(self.text) else ()

    def _strangers(self) -> Terms:
        """Names that may be another company's. Evidence counts only if it has them too."""
        if HIDDEN in self.index.company.hide(self.text):
            return NOTHING
        for label in (self.context.row, self.context.column):
            terms = self.index.company.terms(label)
            is_everyday = terms <= vocabulary.PARTS or (terms <= vocabulary.FILLER and label.endswith(("s", "ing")))
            if len(terms) == 1 and is_everyday and not WHOLE.search(label):
                return terms  # alone at the head of a row or column, "Business" or "Pumps" is a name
        found = self._names_in(self.text)
        if found or self.names_company:
            return found
        return self._names_in(self.context.heading).difference(*self.index.segments.names)

    def _names_in(self, text: str) -> Terms:
        """A capital makes a name only of a word that neither the source nor English writes without one."""
        text = without_periods(text)
        found = set()
        for word in self.index.company.words(text):
            written = text[word.start : word.end]
            if not written[0].isupper() or len(written) == 1 or word.term[0] in "@#" or word.term in vocabulary.FREE:
                continue
            is_owner = text[word.end : word.end + 2] in ("'s", "’s")
            is_known = word.term in vocabulary.SYNONYMS or word.term in self.index.common_words
            if is_owner or (vocabulary.is_telling(word.term) and not is_known and self._lexicon.is_name(written)):
                found.add(word.term)
        return frozenset(found)
