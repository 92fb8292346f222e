"""How likely it is that a request means a candidate: a weighted sum of its traits, where 0 is as likely as none.

`training/exhibits.py` fits the weights.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from toolbox.figures.fiscal import Time
from toolbox.generators.exhibits import dating
from toolbox.generators.exhibits.finding.barring import will_do
from toolbox.generators.exhibits.finding.candidates import Candidate
from toolbox.generators.exhibits.finding.matching import Match
from toolbox.generators.exhibits.finding.traits.asked import Asked
from toolbox.generators.exhibits.finding.traits.meaning import meanings
from toolbox.generators.exhibits.finding.traits.shape import axes, shape
from toolbox.generators.exhibits.finding.traits.words import explained, narrowing
from toolbox.models.protocols import Embedder
from toolbox.text.word_lists import word_lists

WEIGHTS: dict[str, float] = dict(word_lists(__package__, "weights.toml"))


@dataclass(frozen=True, eq=False)
class Weighed:
    match: Match
    traits: dict[str, float]

    @property
    def score(self) -> float:
        return sum(WEIGHTS.get(name, 0) * value for name, value in self.traits.items())

    def also(self, traits: Iterable[tuple[str, float]]) -> "Weighed":
        return Weighed(self.match, self.traits | {name: float(value) for name, value in traits if value})


class Scales:
    def __init__(self, asked: Asked) -> None:
        self._asked, self._brief = asked, asked.brief

    def likely(self, candidates: Iterable[Candidate]) -> list[Weighed]:
        return [each for each in map(self.weigh, candidates) if will_do(self._asked, each.match, each.traits)]

    def weigh(self, candidate: Candidate) -> Weighed:
        """By the traits that are quick to tell."""
        match = self._asked.matcher.match(candidate)
        traits = [trait for kind in (explained, narrowing, shape, axes) for trait in kind(self._asked, match)]
        return Weighed(match, {"any": 1}).also((*traits, *candidate.traits.items()))

    def in_time(self, weighed: Weighed, times: Iterable[Time]) -> Weighed:
        brief, calendar, known = self._brief, self._asked.index.calendar, list(times)
        chosen = dating.chosen(known, brief, calendar)
        is_lone = not weighed.match.candidate.group.members and not weighed.match.slices.names
        wants_several = brief.is_over_time or brief.is_about_change or is_lone
        is_ahead = bool(chosen) and chosen[-1].end > (calendar.latest or 0) + 11
        is_stale = bool(chosen) and not brief.periods and chosen[-1].end < (calendar.latest or 0) - 11
        return weighed.also(
            {
                "lacks_the_periods": not chosen and bool(known or brief.is_over_time),
                "undated": not known and bool(brief.periods),
                "one_period": wants_several and len(chosen) < 2,
                "one_period_for_a_change": (brief.is_over_time or brief.is_about_change) and len(chosen) < 2,
                "periods": wants_several * math.log(max(1, min(len(chosen), 5))),
                "periods_asked": brief.is_over_time * (not brief.is_on_last_year) * (len(chosen) > 2),
                "a_month_unasked": bool(chosen) and chosen[-1].months == 1 and not (wants_several or brief.periods),
                "stale": is_stale,
                "ahead_unasked": is_ahead
                and self._asked.index.is_a_report
                and not (brief.says("ahead") or brief.says("due") or brief.periods),
                "ahead_when_due": is_ahead and brief.says("due"),
            }.items()
        )

    def by_meaning(self, weighed: Sequence[Weighed], embedder: Embedder) -> list[Weighed]:
        found = meanings(self._asked, [(each.match, each.traits) for each in weighed], embedder)
        return [each.also(traits.items()) for each, traits in zip(weighed, found, strict=True)]
