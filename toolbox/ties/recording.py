"""From the lines that Tieout has just inserted to a record of them as an audit will read them."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from toolbox.audit.sections import Section
from toolbox.audit.statements import Statement, statements_in
from toolbox.figures.amounts import find_amounts
from toolbox.figures.quantity import Unit
from toolbox.text.sentences import tidy
from toolbox.ties.figures import FileFigure, figures_of
from toolbox.ties.formulas import Conversion
from toolbox.ties.hand import Tie
from toolbox.ties.written import Written, WrittenLine, has_subtitle, key_of

_NOTE = "Note:"
_CONTINUED = re.compile(r" \(\d+/\d+\)$")


class TiedLine(NamedTuple):
    text: str
    ties: Sequence[Tie]
    labels: Sequence[str] = ()
    """Those of a cell, a tile or a chart's value."""
    value: Decimal | None = None
    """What a chart shows in place of its text."""


def recorded(sections: Sequence[Section], title: str, subtitle: str, lines: Sequence[TiedLine]) -> Iterator[Written]:
    """One for each section that shows some of the lines, as several do when a table runs on.

    With no title, the lines stand among the user's own, and any note there is theirs.
    """
    title, subtitle = tidy(title), tidy(subtitle)
    for section in (each for each in sections if each.heading.startswith(title) and has_subtitle(each, subtitle)):
        found = tuple(each for each in _lines_in(section, subtitle, lines) if each.ties or title)
        if any(each.ties for each in found):
            yield Written(heading=section.heading, subtitle=subtitle, lines=found, slide=section.blocks[0].slide)


def _lines_in(section: Section, subtitle: str, lines: Sequence[TiedLine]) -> Iterator[WrittenLine]:
    unmet = [line for line in lines if line.ties]
    names = {tidy(label) for line in lines for label in line.labels if any(map(str.isdigit, label))}
    for statement in statements_in(section, ""):
        figures = figures_of([statement])
        if statement.block.text.startswith(_NOTE) or tidy(statement.block.text) == subtitle:
            amounts = tuple(each.place.text for each in figures)
            yield WrittenLine(key=key_of(statement), text=statement.text, amounts=amounts)
            continue
        shown = [line for line in unmet if _shows(statement, figures, line)]
        line = max(shown, key=partial(_closeness, statement), default=None)
        if line and (tied := _tied(figures, line, names)) is not None:
            grounds = () if any(isinstance(each, Tie) for each in tied) else (each.bare for each in line.ties)
            yield WrittenLine(key=key_of(statement), text=statement.text, amounts=tied, grounds=tuple(grounds))
            if line.labels or tidy(statement.text).rstrip(".") == tidy(line.text).rstrip("."):
                unmet.remove(line)


def _shows(statement: Statement, figures: Sequence[FileFigure], line: TiedLine) -> bool:
    text = tidy(line.text)
    if not line.labels:
        own = _CONTINUED.sub("", tidy(statement.text)).rstrip(".")
        return not statement.is_a_figure and own in text and text in tidy(statement.block.text)
    around = statement.context
    words = _words(" ".join((around.row, around.column, statement.sentence)))
    values = [line.value, *(each.quantity.value for each in find_amounts(text))]
    return (
        len(figures) == 1
        and (statement.is_a_figure or statement.block.slot is not None)
        and abs(figures[0].written.value) in [abs(value) for value in values if value is not None]
        and all(_words(label) in words for label in line.labels if label)
    )


def _closeness(statement: Statement, line: TiedLine) -> tuple[int, int]:
    """ "Europe" is in "Eastern Europe" too, and a year in its series' name. The two may have the same value."""
    own = set(map(_words, (statement.context.row, statement.context.column)))
    return sum(_words(label) in own for label in line.labels if label), len("".join(line.labels))


def _tied(figures: Sequence[FileFigure], line: TiedLine, names: Collection[str]) -> tuple[Tie | str, ...] | None:
    """None if an amount is not a count, part of a name or what its tie gives. Nothing then answers for the line."""
    unmet, amounts = list(line.ties), list[Tie | str]()
    for figure in figures:
        restated = ((tie, _restated(tie, figure, line)) for tie in unmet)
        if pair := next((pair for pair in restated if pair[1].agrees_with(figure)), None):
            unmet.remove(pair[0])
            amounts.append(pair[1].bare)
        elif (_is_a_count(figure) or _is_in_a_name(figure, names)) and not line.labels:
            amounts.append(figure.place.text)
        else:
            return None
    return tuple(amounts)


def _restated(tie: Tie, figure: FileFigure, line: TiedLine) -> Tie:
    """A chart shows "$431m" as 431, and "fell 5%" has no minus."""
    conversion, unit = Conversion(sign=-1 if tie.found.value * figure.written.value < 0 else 1), tie.found.unit
    if line.labels and (said := find_amounts(line.text)):
        conversion = conversion._replace(power=Conversion.between(said[0].quantity, figure.written).power)
        unit = figure.written.unit
    found = replace(conversion.of(tie.found), unit=unit)
    return tie.model_copy(update={"formula": tie.formula.then(conversion), "found": found})


def _is_a_count(figure: FileFigure) -> bool:
    """Of things, or of the slides that a title runs over."""
    if (mark := _CONTINUED.search(figure.statement.text)) and figure.amount.start > mark.start():
        return True
    return figure.written.unit is Unit.NUMBER and bool(re.fullmatch(r"\d\d?|\D+", figure.place.text))


def _is_in_a_name(figure: FileFigure, names: Collection[str]) -> bool:
    """As the "18-34" of an age band is."""
    uses = (use for name in names for use in re.finditer(re.escape(name), figure.statement.text, re.IGNORECASE))
    return any(use.start() <= figure.amount.start and figure.amount.end <= use.end() for use in uses)


def _words(text: str) -> str:
    return " ".join(["", *re.findall(r"[^\W_]+", text.casefold()), ""])
