"""What a claim takes from its place. A cell is what its row and column say; a title gives only what is left out."""

import re
from dataclasses import replace

from toolbox.checking.index import Index
from toolbox.checking.results import Context
from toolbox.figures import vocabulary
from toolbox.figures.clauses import split_clauses
from toolbox.figures.drafting import is_forecast, period_set_by
from toolbox.figures.figure import NOTHING, TOTAL, Figure, Kind, settled
from toolbox.figures.labels import Label, in_stated_unit
from toolbox.figures.periods import Period, without_periods
from toolbox.figures.quantity import Unit
from toolbox.figures.segments import name_in
from toolbox.figures.vocabulary import Terms, line_items, telling

WHOLE = re.compile(r"\b(?:group|total|overall|global|worldwide)\b", re.IGNORECASE)
_SHARE = re.compile(r"\b(?:shares?|mix|split|of total)\b", re.IGNORECASE)
_SHARE_WORDS = frozenset({"share", "mix", "split"})
_MARGIN = re.compile(r"\bmargins?\b", re.IGNORECASE)
_SUBJECT_ENDS = re.compile(r"[,;(]| (?:by|at|in) ")
_BASES_OF_GROWTH = ({"#constant currency"}, {"#organic"})


class Surroundings:
    def __init__(self, text: str, context: Context, index: Index) -> None:
        self.text, self.context, self.index = text, context, index
        self.texts = [part for part in (context.column, context.row, context.caption, context.heading) if part]
        """The nearest first."""
        self._is_a_cell = bool(context.row or context.column)
        self._labels = without_periods(f"{context.row} {context.column}")
        self._caption = index.label(context.caption)
        self._captioned = self._caption.terms | self._caption.share_of
        self._headed = index.company.terms(without_periods(context.heading))

    def complete(self, figure: Figure) -> Figure:
        if self._is_a_cell:
            figure = self._under_labels(figure)
        figure = self._with_its_whole(replace(figure, subject=figure.subject | self._thing_meant(figure)))
        segment, places = self._part_meant(figure.subject, figure.places, self._captioned)
        period = self._period_meant(figure.period)
        return replace(
            figure,
            subject=figure.subject | segment | places,
            places=places,
            period=period,
            is_forecast=figure.is_forecast or bool(period and period.forecast) or is_forecast(self._labels.lower()),
            context=figure.context | self._headed | self._captioned,
        )

    def _thing_meant(self, figure: Figure) -> Terms:
        """The "Net sales" over a row that says only "Europe"."""
        if line_items(figure.subject | figure.share_of):
            return NOTHING
        is_only_a_name = self._is_only_a_name(figure.subject)
        has_own_topic = bool(line_items(self._captioned))
        topic = self._captioned if has_own_topic else self._headed
        # A caption is said of every cell under it, whereas a title may be about something else.
        is_unnamed = is_only_a_name or (has_own_topic and bool(self._labels.strip()))
        if is_unnamed and len(line_items(topic)) == 1 and not (self._is_a_cell and self._caption.heads_a_bridge):
            return line_items(topic) | vocabulary.bases(topic) - {"#per share"}
        if self._is_a_cell and is_only_a_name and not has_own_topic:
            return telling(self.index.label(_SUBJECT_ENDS.split(self.context.caption)[0]).terms)
        return NOTHING

    def _with_its_whole(self, figure: Figure) -> Figure:
        """Which profit a bare "Margin" is of, and what "the total" is."""
        subject, whole, caption = figure.subject, figure.share_of, self._captioned
        if "@profit" in subject and whole and len(kinds := line_items(caption) & vocabulary.SIGNED) == 1:
            subject = subject - {"@profit"} | kinds | vocabulary.bases(caption) - {"#per share"}
        if whole == {TOTAL}:
            whole = line_items(subject) or telling(caption - subject) or whole
            subject -= whole
        return replace(figure, subject=subject, share_of=whole)

    def _period_meant(self, period: Period | None) -> Period | None:
        for text in self.texts:
            if (stated := period_set_by(text)) and not (period and period.year):
                stated = Period(stated.year) if period and period.months == 12 else stated  # "full-year" under "H1"
                period = period.filled_from(stated) if period else stated
        return period

    def _part_meant(self, subject: Terms, places: Terms, caption: Terms) -> tuple[Terms, Terms]:
        """The segment and the place that a claim takes from above it. Those of a caption hold for its "Total" too."""
        segments, context = self.index.segments, self.context
        # "Profit fell, held back by Europe" does not make its bullets Europe's.
        title = next(
            (context.heading[: c.start] for c in split_clauses(context.heading, []) if c.is_cause), context.heading
        )
        heading = self.index.company.terms(without_periods(title))
        if WHOLE.search(self.text):
            return NOTHING, places
        is_a_row = bool(context.row) and segments.only_one_in(subject) and segments.only_one_in(heading)
        listed = self.index.company.terms(context.beside)
        is_one_of_several = (segments.only_one_in(heading) | heading & vocabulary.PLACES) <= listed
        if (
            is_a_row
            or (is_one_of_several and (context.row or places))
            or WHOLE.search(f"{context.row} {context.column}")
        ):
            heading = NOTHING
        part = NOTHING
        if not any(segment & subject for segment in segments.names):
            part = segments.only_one_in(caption) or self._spoken_of() or segments.only_one_in(heading)
        elif context.row:  # a product line, in a table of one segment
            part = segments.only_one_in(caption)
        named = (caption | heading) & vocabulary.PLACES
        return part, places or (named if len(named) == 1 else NOTHING)

    def _under_labels(self, figure: Figure) -> Figure:
        context = self.context
        label = self.index.label(f"{context.row} {context.column}")
        row, column, heading = map(self.index.label, (context.row, context.column, context.heading))
        quantity = in_stated_unit(figure.quantity, (row, column), (self._caption, heading))
        is_rate = quantity.unit in (Unit.PERCENT, Unit.POINTS)
        kind = Kind.CHANGE if label.is_change or quantity.unit is Unit.POINTS else figure.kind
        if is_rate and not (line_items(label.terms) or label.share_of or label.is_change):
            is_share = _SHARE.search(f"{self._labels} {context.caption}")
            whole = line_items(self._captioned) - {"@market share"} if is_share else NOTHING
            label = replace(label, share_of=whole or self._caption.share_of, terms=label.terms - _SHARE_WORDS)
            kind = Kind.CHANGE if self._caption.is_change and not self._caption.share_of else kind
        if quantity.unit is Unit.PERCENT:
            kind = self._kind_of_percent(label, column) or kind
        if kind is not Kind.LEVEL and label.period and (label.base or label.period.since):
            start = label.base or replace(label.period, year=label.period.since, since=None)
            figure = replace(figure, period=replace(label.period, since=None), base=start)
        if is_rate and _MARGIN.search(self._labels) and not line_items(label.terms):
            label = replace(label, terms=label.terms | {"@profit"})
        is_loss = kind is Kind.LEVEL and row.is_loss and bool(row.terms & vocabulary.SIGNED)
        return replace(
            figure,
            quantity=-abs(quantity) if is_loss else quantity,
            kind=kind,
            places=figure.places | label.terms & vocabulary.PLACES,
            subject=settled(figure.subject | label.terms, quantity.unit, kind),
            narrowing=figure.narrowing | telling(label.terms),
            share_of=figure.share_of or (label.share_of if is_rate else NOTHING),
            direction=_direction_in_a_cell(figure, kind),
        )

    def _kind_of_percent(self, label: Label, column: Label) -> Kind | None:
        if "cagr" in label.terms:
            return Kind.CAGR
        is_growth = telling(column.terms) in _BASES_OF_GROWTH and not label.share_of
        if is_growth or (label.terms | self._caption.terms) & vocabulary.GROWTH_RATES:
            return Kind.CHANGE
        return Kind.LEVEL if label.share_of and not label.is_change else None

    def _spoken_of(self) -> Terms:
        """Under "Growth Ventures", "their sales" are not the company's, whether or not that is known for a segment."""
        if not re.match(r"(?:Its?|They|Their)\b", self.text):
            return NOTHING
        caption = without_periods(self.context.caption)
        names = (word.term for word in self.index.company.words(caption) if caption[word.start].isupper())
        return name_in(frozenset(term for term in names if term[0] != "#")) & self.index.label_terms

    def _is_only_a_name(self, subject: Terms) -> bool:
        return not telling(subject) or telling(subject) in self.index.segments.names


def _direction_in_a_cell(figure: Figure, kind: Kind) -> int:
    """Read alone, "(9%)" is a fall. Under "Margin" it is only negative."""
    if kind is Kind.LEVEL:
        return figure.direction if figure.kind is Kind.LEVEL else 0
    return figure.direction or (-1 if figure.quantity.value < 0 else 1)
