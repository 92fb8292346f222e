"""Splits a text into claims, and reads each one as a given source would understand it."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal

from toolbox.checking.index import Index
from toolbox.checking.matching import When
from toolbox.checking.results import Context
from toolbox.figures import vocabulary
from toolbox.figures.clauses import Clause, split_clauses
from toolbox.figures.company import HIDDEN
from toolbox.figures.figure import NOTHING, TOTAL, Figure, Kind, settled
from toolbox.figures.fiscal import Time
from toolbox.figures.labels import Label, in_stated_unit
from toolbox.figures.movement import direction_of
from toolbox.figures.periods import Period, without_periods
from toolbox.figures.prose import Sentence, is_forecast, period_set_by
from toolbox.figures.quantity import Bound, Quantity, Unit
from toolbox.figures.segments import name_in
from toolbox.figures.vocabulary import Terms, line_items, telling
from toolbox.models.protocols import Lexicon

_SHARE_WORDS = frozenset({"share", "mix", "split"})
_WHOLE = re.compile(r"\b(?:group|total|overall|global|worldwide)\b", re.IGNORECASE)
_SUBJECT_ENDS = re.compile(r"[,;(]| (?:by|at|in) ")
_REPLACED = re.compile(r"(?:previous|prior|old)(?: guidance| outlook)?", re.IGNORECASE)
_BASES_OF_GROWTH = ({"#constant currency"}, {"#organic"})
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
        # Alone in a cell, "737" is an amount, whatever else the source calls by that number.
        reader = replace(index.reader, numbered_things=frozenset()) if text.isdigit() else index.reader
        self.sentence: Sentence = reader.read(text)
        self._around = [part for part in (context.column, context.row, context.caption, context.heading) if part]
        hide = index.company.hide
        self.names_company = any(HIDDEN in hide(part) for part in (text, *self._around))
        self.strangers = self._strangers()

    def question(self, clause: Clause) -> Question | None:
        """The figure that stands where `clause` does. None if this source reads no figure there."""
        for own, figure in self.sentence.figures.items():
            if own.amount and clause.amount and own.amount.start == clause.amount.start:
                return self._question(self._in_context(figure), own)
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
        return self._question(self._in_context(figure), clause)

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

    def _in_context(self, figure: Figure) -> Figure:
        """A cell is what its row and column say. A heading gives only what the claim leaves out."""
        terms = self.index.company.terms
        labels = without_periods(f"{self.context.row} {self.context.column}")
        if is_a_cell := bool(self.context.row or self.context.column):
            figure = self._under_labels(figure, labels)
        caption = self.index.label(self.context.caption).terms | self.index.label(self.context.caption).share_of
        heading = terms(without_periods(self.context.heading))
        subject = figure.subject
        topic = caption if line_items(caption) else heading
        if is_a_cell and self.index.label(self.context.caption).heads_a_bridge:
            topic = NOTHING
        # A caption is said of every cell under it, whereas a title may be about something else.
        is_unnamed = self._is_only_a_name(subject) or (bool(labels.strip()) and topic is caption)
        if not line_items(subject | figure.share_of) and len(line_items(topic)) == 1 and is_unnamed:
            subject |= line_items(topic) | vocabulary.bases(topic) - {"#per share"}
        elif is_a_cell and not line_items(subject | figure.share_of | caption) and self._is_only_a_name(subject):
            subject |= telling(self.index.label(_SUBJECT_ENDS.split(self.context.caption)[0]).terms)
        if "@profit" in subject and figure.share_of and len(kinds := line_items(caption) & vocabulary.SIGNED) == 1:
            subject = subject - {"@profit"} | kinds | vocabulary.bases(caption) - {"#per share"}  # its bare "Margin"
        if figure.share_of == {TOTAL}:
            figure = replace(figure, share_of=line_items(subject) or telling(caption - subject) or figure.share_of)
            subject -= figure.share_of
        segment, places = self._part_meant(subject, figure.places, caption)
        subject |= segment
        heading |= caption
        period = figure.period
        for part in self._around:
            if (stated := period_set_by(part)) and not (period and period.year):
                stated = Period(stated.year) if period and period.months == 12 else stated  # "full-year" under "H1"
                period = period.filled_from(stated) if period else stated
        forecast = figure.is_forecast or bool(period and period.forecast) or is_forecast(labels.lower())
        return replace(
            figure,
            subject=subject | places,
            places=places,
            period=period,
            is_forecast=forecast,
            context=figure.context | heading,
        )

    def _part_meant(self, subject: Terms, places: Terms, caption: Terms) -> tuple[Terms, Terms]:
        """The segment and the place that a claim takes from above it. Those of a caption hold for its "Total" too."""
        segments, context = self.index.segments, self.context
        # "Profit fell, held back by Europe" does not make its bullets Europe's.
        title = next(
            (context.heading[: c.start] for c in split_clauses(context.heading, []) if c.is_cause), context.heading
        )
        heading = self.index.company.terms(without_periods(title))
        if _WHOLE.search(self.text):
            return NOTHING, places
        is_a_row = bool(context.row) and segments.only_one_in(subject) and segments.only_one_in(heading)
        listed = self.index.company.terms(context.beside)
        is_one_of_several = (segments.only_one_in(heading) | heading & vocabulary.PLACES) <= listed
        if (
            is_a_row
            or (is_one_of_several and (context.row or places))
            or _WHOLE.search(f"{context.row} {context.column}")
        ):
            heading = NOTHING
        part = NOTHING
        if not any(segment & subject for segment in segments.names):
            part = segments.only_one_in(caption) or self._spoken_of() or segments.only_one_in(heading)
        elif context.row:  # a product line, in a table of one segment
            part = segments.only_one_in(caption)
        named = (caption | heading) & vocabulary.PLACES
        return part, places or (named if len(named) == 1 else NOTHING)

    def _under_labels(self, figure: Figure, labels: str) -> Figure:
        label = self.index.label(f"{self.context.row} {self.context.column}")
        row, column, caption, heading = map(
            self.index.label, (self.context.row, self.context.column, self.context.caption, self.context.heading)
        )
        quantity = in_stated_unit(
            figure.quantity, (row, column), (caption, heading) if self.context.caption else (Label(), heading)
        )
        is_rate = quantity.unit in (Unit.PERCENT, Unit.POINTS)
        kind = Kind.CHANGE if label.is_change or quantity.unit is Unit.POINTS else figure.kind
        if is_rate and not line_items(label.terms) and not label.share_of and not label.is_change:
            is_share = re.search(
                r"\b(?:shares?|mix|split|of total)\b", f"{labels} {self.context.caption}", re.IGNORECASE
            )
            whole = line_items(caption.terms | caption.share_of) - {"@market share"} if is_share else NOTHING
            label = replace(label, share_of=whole or caption.share_of, terms=label.terms - _SHARE_WORDS)
            kind = Kind.CHANGE if caption.is_change and not caption.share_of else kind
        if quantity.unit is Unit.PERCENT and label.share_of and not label.is_change:
            kind = Kind.LEVEL
        if quantity.unit is Unit.PERCENT and (label.terms | caption.terms) & vocabulary.GROWTH_RATES:
            kind = Kind.CHANGE
        if quantity.unit is Unit.PERCENT and telling(column.terms) in _BASES_OF_GROWTH and not label.share_of:
            kind = Kind.CHANGE
        if quantity.unit is Unit.PERCENT and "cagr" in label.terms:
            kind = Kind.CAGR
        if kind is not Kind.LEVEL and label.period and (label.base or label.period.since):
            start = label.base or replace(label.period, year=label.period.since, since=None)
            figure = replace(figure, period=replace(label.period, since=None), base=start)
        if is_rate and re.search(r"\bmargins?\b", labels, re.IGNORECASE) and not line_items(label.terms):
            label = replace(label, terms=label.terms | {"@profit"})
        is_loss = kind is Kind.LEVEL and row.is_loss and bool(row.terms & vocabulary.SIGNED)
        return replace(
            figure,
            quantity=-abs(quantity) if is_loss else quantity,
            kind=kind,
            places=figure.places | label.terms & vocabulary.PLACES,
            subject=settled(figure.subject | label.terms, quantity.unit, kind),
            narrowing=figure.narrowing | telling(label.terms),
            share_of=figure.share_of or (label.share_of if quantity.unit in (Unit.PERCENT, Unit.POINTS) else NOTHING),
            direction=_direction_in_a_cell(figure, kind),
        )

    def _spoken_of(self) -> Terms:
        """Under "Growth Ventures", "their sales" are not the company's, whether or not that is known for a segment."""
        if not re.match(r"(?:Its?|They|Their)\b", self.text):
            return NOTHING
        caption = without_periods(self.context.caption)
        names = (word.term for word in self.index.company.words(caption) if caption[word.start].isupper())
        return name_in(frozenset(term for term in names if term[0] != "#")) & self.index.label_terms

    def _is_only_a_name(self, subject: Terms) -> bool:
        return not telling(subject) or telling(subject) in self.index.segments.names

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
            if len(terms) == 1 and is_everyday and not _WHOLE.search(label):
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


def _direction_in_a_cell(figure: Figure, kind: Kind) -> int:
    """Read alone, "(9%)" is a fall. Under "Margin" it is only negative."""
    if kind is Kind.LEVEL:
        return figure.direction if figure.kind is Kind.LEVEL else 0
    return figure.direction or (-1 if figure.quantity.value < 0 else 1)
