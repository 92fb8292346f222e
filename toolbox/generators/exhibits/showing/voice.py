"""How a finding is worded. Each amount in it is worked out from the figures, and stays tied."""

import re
from dataclasses import dataclass

from toolbox.figures import vocabulary
from toolbox.figures.quantity import Unit
from toolbox.generators.exhibits.data import Data, Line
from toolbox.generators.exhibits.naming import as_a_phrase, capitalised, in_a_sentence, lowered, says_nothing
from toolbox.generators.exhibits.reckoning import Reckoned, growth, share
from toolbox.generators.exhibits.showing.styling import Style

_SLOT = re.compile("\x00(\\d+)\x00")
_PRESENT = {"grew": "grow", "fell": "fall", "rose": "rise", "made": "make", "had": "have", "came": "come"}
_PRESENT |= {"led": "lead", "stood": "stand", "accounted": "account", "took": "take", "added": "add", "was": "be"}
_OF_A_WHOLE = re.compile(r"^(?:.*\bshare of |number of )?(?:total\b ?)?")
_HAS_A_SIZE = re.compile(r"\b(?:market|workforce|fleet|network|population|backlog|book|base)$")
_WHOSE = re.compile(r" \((?:client|us)\)$", re.IGNORECASE)
_LONGEST_UNQUOTED = 6
_FLAT = 0.1


@dataclass(frozen=True)
class Finding:
    point: str
    """Its kind, by which a form chooses among them."""
    lead: str
    text: str
    amounts: tuple[Reckoned, ...]
    about: str = ""
    """The line that it singles out."""


class Voice:
    def __init__(self, data: Data) -> None:
        self.data = data
        self._amounts: list[tuple[Reckoned, str]] = []
        shown = [each.quantity for line in (*data.lines, data.total) if line for each in line.figures.values()]
        self._style = Style.of(shown)
        if data.is_against_a_plan and not data.are_measures:
            self._style = self._style.for_gaps(gap.quantity for line in data.lines if (gap := data.change_in(line)))
        self.noun = in_a_sentence(data.measure)
        self.subject = "the total" if says_nothing(data.measure) else as_a_phrase(data.measure)
        """For the start of a sentence, where a long name does no harm."""
        own = data.total.name if data.total and data.times else "Total"
        self.total = self.noun or ("the total" if own == "Total" else lowered(own))
        """What the lines add up to. A subtotal keeps its name."""
        whole = _OF_A_WHOLE.sub("", self.total) or "the total"
        self.whole = f"the {whole}" if whole.endswith("market") else whole
        self.when = f" in {data.last}" if data.times else ""

    def went(self, line: Line, start: str, end: str, subject: str) -> str:
        """ "grew 7% a year from 2020, to $733m in 2024", or the nearest that its figures allow."""
        earlier, later, years = line.figures[start], line.figures[end], self.data.years_between(start, end)
        rate, is_up = growth(later, earlier, years), later.value > earlier.value
        if abs(rate.value) < _FLAT if rate else not self.is_clear(later, earlier):
            return f"{self.did('stood', subject)} at {self.at(later)} in {end}, against {self.at(earlier)} in {start}"
        if rate is None:
            moved = self.did("rose" if is_up else "fell", subject)
            return f"{moved} from {self.at(earlier)} in {start} to {self.at(later)} in {end}"
        moved = f"{self.did('grew' if is_up else 'fell', subject)} {self.at(abs(rate))}{' a year' * (years > 1)}"
        return f"{moved}{'' if years == 1 else f' from {start},'} to {self.at(later)} in {end}"

    def share(self, line: Line, column: str) -> Reckoned | None:
        data = self.data
        if not (data.total and data.has_shares and column in line.figures):
            return None
        figure = line.figures[column]
        return figure if figure.quantity.unit is Unit.PERCENT else share(figure, data.total.figures[column])

    def its(self, line: Line) -> str:
        """ "Europe operating profit", so that nobody takes it for Europe's sales."""
        is_bare = (
            not self.data.is_a_walk
            and _is_an_item(self.noun)
            and self.noun.count(" ") < 2
            and not _is_an_item(line.name)
        )
        return f"{self.called(line)} {self.noun}" if is_bare else self.called(line)

    @property
    def has_answers(self) -> bool:
        """Its lines are a survey's answers, and not the groups of people who gave one of them."""
        facts = [each.fact for line in self.data.lines for each in line.figures.values()]
        return is_asked(self.data) and len({fact.address[:2] for fact in facts if fact and fact.address}) != 1

    def called(self, line: Line) -> str:
        return f"“{line.name}”" if self.has_answers else quoted(_WHOSE.sub("", line.name))

    def most(self, place: str, noun: str = "") -> str:
        """Of things that are counted, "the highest" is "the most", and of a market it is "the largest"."""
        if _HAS_A_SIZE.search(noun or self.noun):
            return place.replace("highest", "largest").replace("lowest", "smallest")
        figure = next(iter(self.data.lines[0].figures.values())).quantity
        is_counted = figure.unit is Unit.NUMBER and re.match(
            r"(?!number of).*(?<![su])s(?: \(\w+\))?$", noun or self.noun
        )
        return place.replace("highest", "most").replace("lowest", "fewest") if is_counted else place

    def span(self) -> str:
        data = self.data
        return f"in {data.last}" if data.years == 1 else f"from {data.first} to {data.last}"

    def is_clear(self, one: Reckoned, other: Reckoned) -> bool:
        """A reader can see that they differ."""
        return self._style.in_prose(one.quantity) != self._style.in_prose(other.quantity)

    def did(self, verb: str, subject: str) -> str:
        if not self.data.is_planned:
            return verb
        first, space, rest = verb.partition(" ")
        return f"{'are' if re.search(r'(?<![su])s$', subject) else 'is'} forecast to {_PRESENT[first]}{space}{rest}"

    def at(self, amount: Reckoned) -> str:
        """A mark for it, so that `said` can list a sentence's amounts in their order."""
        self._amounts.append((amount, self._style.in_prose(amount.quantity)))
        return f"\x00{len(self._amounts) - 1}\x00"

    def part(self, amount: Reckoned) -> str:
        """As `at`, for a share that was worked out. It is a whole percentage, as it is in a 100% column."""
        if not amount.quantity.derived or abs(amount.value) < 1:
            return self.at(amount)
        self._amounts.append((amount, Style(amount.quantity).text(amount.quantity)))
        return f"\x00{len(self._amounts) - 1}\x00"

    def said(self, point: str, lead: str, marked: str, about: str = "") -> Finding:
        amounts = tuple(self._amounts[int(number)][0] for number in _SLOT.findall(marked))
        text = _SLOT.sub(lambda mark: self._amounts[int(mark[1])][1], marked)
        return Finding(point, lead, capitalised(text), amounts, about)


def is_asked(data: Data) -> bool:
    """Its figures are from a survey."""
    return data.is_a_question or (data.is_in_percent and data.measure.startswith("Reasons "))


def _is_an_item(words: str) -> bool:
    return any(word.term[0] == "@" for word in vocabulary.words(words))


def quoted(name: str) -> str:
    """A survey's answer may be a sentence of its own."""
    return f"“{name}”" if len(name.split()) > _LONGEST_UNQUOTED else name
