"""How likely it is that a request means a candidate: a weighted sum of its traits, where 0 is as likely as none.

`training/exhibits.py` fits the weights.
"""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from toolbox.evidence import matcher
from toolbox.evidence.glossary import glossary
from toolbox.evidence.index import WORKBOOKS, Index
from toolbox.evidence.phrases import Place, Query, stems_of
from toolbox.figures import vocabulary
from toolbox.figures.figure import NOTHING, Kind
from toolbox.figures.fiscal import Time
from toolbox.figures.measures import measure_in
from toolbox.figures.quantity import Unit
from toolbox.figures.vocabulary import Terms, bases, line_items
from toolbox.generators.exhibits import dating
from toolbox.generators.exhibits.asking import KINDS, LIGHT, RESIDUAL, Brief
from toolbox.generators.exhibits.finding.candidates import Candidate, Group
from toolbox.generators.exhibits.finding.groups import are_unlike, is_total
from toolbox.generators.exhibits.finding.kin import spelled_out
from toolbox.generators.exhibits.finding.matching import ALIKE, COST, LEAD, Axis, Match, Matcher, covers
from toolbox.generators.exhibits.finding.whole import NEARLY_ALL, Whole
from toolbox.generators.exhibits.reckoning import Leaf
from toolbox.models.protocols import Embedder
from toolbox.text.word_lists import word_lists

Traits = Iterator[tuple[str, float]]

WEIGHTS: dict[str, float] = dict(word_lists(__package__, "weights.toml"))
LONG_SOURCE = 10
"""In tables."""
_HARMLESS_BASES = frozenset({"#other", "#excluding"})
_RATES = stems_of("margin percent percentage intensity proportion")
_RATE = stems_of("rate ratio yield return")
_FLOWS = frozenset({vocabulary.REVENUE, *vocabulary.FAMILIES[0]})
_A_PLACE = re.compile(r"region|geograph|countr", re.IGNORECASE)
_A_BALANCE = re.compile(r"opening|closing", re.IGNORECASE)
_RUNNING = stems_of("cum") | {"#accumulated"}
_FAR_OFF, _DESCRIBED = 0.25, 150
_MONEY = _FLOWS | vocabulary.COSTS | {"@earnings per share", "@dividend per share", "@debt", "@net debt", "@cash"}
_SPLITS = ("mix", "rank", "fastest", "drivers")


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
    def __init__(
        self,
        brief: Brief,
        index: Index,
        matcher: Matcher,
        whole: Whole,
        among: Sequence[Candidate],
    ) -> None:
        self._brief, self._index, self._matcher, self._whole = brief, index, matcher, whole
        groups = (each.group for each in among if not (each.group.are_unlike or each.group.is_netted))
        names = (matcher.phrase(each.name).terms for group in groups for each in group.members)
        self._siblings = {terms for terms in names if not line_items(terms)}
        self._items = line_items(each.term for each in matcher.sought)
        self._is_plain = bool(self._items) and all(each.is_slight or each.term[0] == "@" for each in matcher.sought)
        """It names a line item and nothing else."""
        self._wants_a_rate = any(each.word.stems & _RATES for each in matcher.sought)
        self._is_of_a_count = brief.says("count")
        self._says_a_rate, self._compares = (
            brief.says("rate"),
            brief.says("compares") and not (brief.plan or brief.is_on_last_year),
        )

    def weigh(self, candidate: Candidate) -> Weighed:
        """By the traits that are quick to tell."""
        match = self._matcher.match(candidate)
        traits = (*self._words(match), *self._narrowing(match), *self._shape(match), *self._axes(match))
        return Weighed(match, {"any": 1}).also((*traits, *candidate.traits.items()))

    def will_do(self, weighed: Weighed) -> bool:
        """Whatever its score, it is not so plainly another thing that it would mislead."""
        brief, traits, match = self._brief, weighed.traits, weighed.match
        fact, wants_others = match.candidate.fact, brief.is_a_sentence or brief.aim or brief.dimension or self._compares
        if len(match.members.named) == 1 and not wants_others:
            return False  # That line is a candidate alone.
        if "no_rate" in traits and fact.figure.quantity.currency and not match.slices.names:
            return fact.says(_RATE, Place.SUBJECT)  # A day rate is money, and a staff turnover rate is not.
        group = match.candidate.group
        if _misleads(group) and not (match.slices.names or match.members.named[1:]):
            return False
        if group.is_a_walk and self._items & _FLOWS and "balance" in group.members[0].name.lower():
            return False  # It is of some account that the notes on revenue mention.
        if "far_off_the_whole" in traits and not (group.members and {"any_unasked", "in_a_segment"} & traits.keys()):
            return False  # It is some part, and nothing says which.
        if self._is_plain and not match.slices.names and not self._is_in_its_unit(group):
            return False
        if self._is_plain and "one_named_for_a_split" in traits and brief.says("parts_of") and "whole" not in traits:
            return bool(line_items(match.candidate.labels[0].terms) & self._items)  # Its parts, not what it is part of.
        if brief.aim == "drivers" and "rate_unasked" in traits and _make_a_whole(group):
            return False
        axis = max(match.members, match.slices, key=lambda each: each.fit)
        if _A_PLACE.search(brief.dimension) and axis.names and not self._are_places(axis):
            return False
        is_no_split = (
            brief.dimension
            and brief.kind not in ("type", "function")
            and (traits.get("items_as_parts", 0) > 0.2 or axis.fit < 0.5)
        )
        return not ("netted" in traits and (is_no_split or (self._matcher.sought and not self._items)))

    def _is_in_its_unit(self, group: Group) -> bool:
        """A headcount is no sum of money, and a dividend is no percentage."""
        unit = Leaf.of(group.facts[-1], self._index).unit
        if self._items == {"@employees"}:
            return unit is not Unit.MONEY
        is_money = len(self._items) == 1 and self._items <= _MONEY and not (self._wants_a_rate or self._says_a_rate)
        if is_money and unit is Unit.NUMBER and group.facts[-1].address is None:
            return False
        return not (is_money and unit is Unit.PERCENT and not group.members and not self._brief.is_about_change)

    def _are_places(self, axis: Axis) -> bool:
        return bool(self._matcher.kinds(axis.names)["region"] or KINDS["region"].search(axis.caption))

    def in_time(self, weighed: Weighed, times: Iterable[Time]) -> Weighed:
        brief, calendar, known = self._brief, self._index.calendar, list(times)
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
                and self._index.is_a_report
                and not (brief.says("ahead") or brief.says("due") or brief.periods),
                "ahead_when_due": is_ahead and brief.says("due"),
            }.items()
        )

    def by_meaning(self, weighed: Sequence[Weighed], embedder: Embedder) -> list[Weighed]:
        """With what the models make of each, which is too slow to ask of all."""
        pairs = [dict(self._to_compare(each)) for each in weighed]
        texts = list({text for each in pairs for one, other, _ in each.values() for text in (one, other)})
        vectors, found = dict(zip(texts, embedder.embed(texts) if texts else (), strict=True)), []
        for each, compared in zip(weighed, pairs, strict=True):
            match = each.match
            left = (w for w, cover in match.covers.items() if cover <= match.by_labels[w] and w.piece != LEAD)
            words = [w.word for w in left if not w.is_slight or match.by_labels[w] > ALIKE]
            fact = replace(match.candidate.fact, labels=match.candidate.labels)
            odds = math.log(matcher.odds(Query.asking(words), [fact], self._index)[0] + 1e-9) if words else 0
            traits = {name: 4 * (vectors[a] @ vectors[b] - 0.2) * stake for name, (a, b, stake) in compared.items()}
            traits |= {"matcher": min(4, max(-6, odds)) / 4, "all_in_its_lines": bool(match.covers) and not words}
            found.append(each.also(traits.items()))
        most = max((each.traits.get("alike", 0) for each in found), default=0)
        return [each.also([("less_alike", min(1, most - each.traits.get("alike", 0)))]) for each in found]

    def _to_compare(self, weighed: Weighed) -> Iterator[tuple[str, tuple[str, str, float]]]:
        """Where words do not meet, two texts that may yet mean the same, and how much hangs on that."""
        match, candidate, traits = weighed.match, weighed.match.candidate, weighed.traits
        names = (match.members.names or match.slices.names)[:6]
        yield "alike", (self._brief.text, self._described(match), 1)
        if names and traits.get("misfit", 0) > 0.2:
            yield "names_alike", (self._brief.dimension, ", ".join(names), traits["misfit"])
        if match.lost:
            fact, varying = candidate.fact, {*match.members.names, *match.slices.names}
            keys = [key for key in (*fact.keys[1:], *fact.keys[:1]) if key not in varying]
            said = " ".join([candidate.measure, *keys, *match.members.named] if keys else [fact.evidence.quote])
            unasked = [said[w.start : w.end] for w in vocabulary.words(said) if w.term not in self._matcher.said]
            yield (
                "rest_alike",
                (" ".join(match.lost), spelled_out(" ".join(unasked[:12])), traits.get("unexplained", 0)),
            )

    def _described(self, match: Match) -> str:
        candidate, fact = match.candidate, match.candidate.fact
        names = list(
            dict.fromkeys((*match.members.named, *match.slices.named, *match.members.names, *match.slices.names))
        )
        if fact.address is None:
            return fact.evidence.quote[:_DESCRIBED]
        table = self._index.source.tables[fact.address[0]]
        own = [candidate.measure, *(key for key in fact.keys[1:] if key not in names), match.members.caption]
        above = ". ".join(filter(None, (*table.headings[-2:], table.corner, table.lead_in)))[-_DESCRIBED:]
        return f"{spelled_out(' '.join(own))}. {spelled_out(above)}. {', '.join(names[:6])[:_DESCRIBED]}"

    def _words(self, match: Match) -> Traits:
        lacking = {each: 1 - cover for each, cover in match.covers.items()}
        whole = max(0.6, sum(each.weight for each in lacking))
        lost = [each for each, part in lacking.items() if part > 0.6]
        needed = [each for each in lost if each.piece != LEAD]
        yield "unexplained", sum(each.weight * part for each, part in lacking.items()) / whole
        yield "worst_word", max((each.weight * part for each, part in lacking.items() if each.piece != LEAD), default=0)
        unexplained = sum(each.weight * part for each, part in lacking.items()) / whole
        yield "unexplained_in_a_sentence", self._brief.is_a_sentence * unexplained
        yield "lost_labels", sum(each.weight for each in lost if each.term in self._index.label_terms)
        yield "lost_items", sum(each.term[0] == "@" for each in needed)
        yield "lost_bases", sum(each.term[0] == "#" for each in lost)
        yield "lost_names", sum(each.is_a_name for each in needed)
        yield (
            "names_from_afar",
            sum(each.is_a_name and 0.25 < part <= 0.6 for each, part in lacking.items() if each.piece != LEAD),
        )
        yield "lost_in_a_sentence", self._brief.is_a_sentence * max((each.weight for each in needed), default=0)
        found = {each.piece for each, part in lacking.items() if part <= 0.6 and not each.is_slight}
        yield "lost_pieces", len({each.piece for each in needed if not each.is_slight} - found) * (len(found) > 0)
        telling = [each for each in lacking if not each.is_slight]
        yield "nothing_found", bool(telling) and all(lacking[each] > 0.3 for each in telling)
        measures = [each for each in telling if not each.is_a_name]
        yield "unmeasured", bool(measures) and all(match.by_labels[each] <= 0.6 for each in measures)
        is_split = not self._brief.dimension or max(match.members.fit, match.slices.fit) > 0.8
        yield "all_it_says", is_split and all(part < 0.15 for each, part in lacking.items() if not each.is_slight)
        yield "own_words", sum(each.weight for each, cover in match.by_labels.items() if cover > 0.95) / whole

    def _narrowing(self, match: Match) -> Traits:
        """For all that its labels say and the request does not."""
        candidate, said = match.candidate, self._matcher.said
        fact, own = candidate.fact, self._own_terms(match)
        unasked = glossary().unlike(own - vocabulary.OUTLINE - LIGHT, said, ALIKE)
        whole = self._whole.fit(candidate.group)
        items = line_items(
            t for each in candidate.labels if each.place <= Place.COLUMN for t in _before_exceptions(each.terms)
        )
        named = line_items(_before_exceptions(candidate.labels[0].terms)) if not candidate.group.members else NOTHING
        is_met = any(covers(each.word, named or items) for each in self._matcher.sought if each.term in self._items)
        yield "unasked", min(4, len(unasked)) * (1 - whole)
        yield "any_unasked", bool(unasked) * (1 - whole)
        is_over_all = bool(candidate.group.members and candidate.group.total) and not candidate.group.is_a_part
        outer = candidate.labels[is_over_all and not self._index.is_a_report :]
        picked = (each for each in outer if each.place <= Place.SECTION and each.terms in self._siblings)
        names = filter(None, (frozenset(each.terms) - vocabulary.FREE - LIGHT for each in picked))
        yield "one_of_several", any(glossary().unlike(each, said, ALIKE) == each for each in names) * (1 - whole)
        afar = (each for each, cover in match.by_labels.items() if each.term in self._items and 0.5 < cover < 0.95)
        yield "item_from_afar", any(afar) * (bool(unasked) or candidate.group.is_a_walk)
        yield "another_thing", bool(unasked) and bool(match.lost)
        yield "running_total", not _RUNNING.isdisjoint(own - said)
        yield "subtotal_unasked", bool(unasked) and candidate.group.is_a_part
        yield "whole", whole
        is_judged = self._is_plain and self._index.is_a_report and not match.slices.names
        gap = self._whole.gap(candidate.group) if is_judged else 0
        yield "off_the_whole", gap > NEARLY_ALL
        yield "far_off_the_whole", gap > _FAR_OFF
        yield "whole_for_a_split", whole * bool(self._brief.dimension) * (not candidate.group.is_netted)
        yield (
            "in_a_segment",
            bool(fact.setting)
            and not fact.setting <= said
            and fact.address is not None
            and self._index.is_a_report
            and not whole,
        )
        yield "another_item", bool(items and self._items) and not is_met
        yield "unasked_item", bool(items) and not self._items and vocabulary.REVENUE not in items
        is_open = all(each.is_slight or cover < 0.5 for each, cover in match.by_labels.items())
        yield "revenue_by_default", is_open and not match.lost and vocabulary.REVENUE in items | fact.figure.subject
        yield "spend_by_default", is_open and not match.lost and fact.says(frozenset({COST}), Place.COLUMN)
        yield "unasked_revenue", not self._items and vocabulary.REVENUE in items | fact.figure.subject
        yield "another_basis", bool(bases(fact.figure.subject) - _HARMLESS_BASES - said) and not match.slices.names
        is_a_plan = any(each.place <= Place.COLUMN and _PLANS & each.stems for each in candidate.labels)
        yield "a_plan", is_a_plan and (bool(self._brief.plan) or _PLANS.isdisjoint(said))
        quantity, wanted = fact.figure.quantity, measure_in(self._brief.text)
        is_unnamed = not any(cover > ALIKE and not each.is_a_name for each, cover in match.by_labels.items())
        yield "money_by_default", is_unnamed and bool(quantity.currency) and not wanted
        is_an_answer = "?" in "".join(fact.keys[:1])
        yield "rate_by_default", is_unnamed and quantity.unit is Unit.PERCENT and not is_an_answer
        yield "no_money_by_default", not (match.covers or quantity.currency or is_an_answer)
        yield "another_unit", bool(wanted) and not quantity.measure and not match.slices.names
        count = len(self._index.source.tables)
        yield (
            "late",
            fact.address[0] / count if fact.address and count > LONG_SOURCE and not candidate.group.members else 0,
        )
        yield "hidden", fact.evidence.hidden
        yield "scale_is_assumed", fact.scale_is_assumed and self._index.is_a_report
        yield "a_chart", self._index.source.kind in WORKBOOKS and not fact.evidence.address
        yield "prose_in_a_report", fact.address is None and len(self._index.source.tables) > LONG_SOURCE
        lost = {each.term for each, cover in match.covers.items() if cover < 0.4}
        titled = own.union(*(each.terms for each in candidate.labels if each.place <= Place.TITLE))
        unsaid = [(one, other) for one, other in vocabulary.OPPOSITES if said & one and not said & other]
        yield (
            "opposite",
            any((own & other and not own & one) or (titled & other and lost & one) for one, other in unsaid),
        )
        is_a_rate = Leaf.of(candidate.group.facts[0], self._index).unit in (Unit.PERCENT, Unit.POINTS)
        is_picked = len(match.slices.named) > 1
        yield "rate_unasked", is_a_rate and not (self._wants_a_rate or self._says_a_rate or is_picked)
        yield (
            "rate_for_an_item",
            is_a_rate
            and bool(self._items & _FLOWS)
            and not (
                self._wants_a_rate
                or self._says_a_rate
                or is_picked
                or self._brief.aim == "mix"
                or self._brief.is_about_change
            ),
        )
        yield "money_for_a_count", self._is_of_a_count and bool(quantity.currency) and not is_picked
        yield "growth_of_a_rate", is_a_rate and self._brief.aim == "fastest" and fact.figure.kind is Kind.LEVEL
        yield "rate_for_a_count", is_a_rate and self._is_of_a_count
        is_not_one = not is_a_rate and not is_picked
        yield "no_rate", is_not_one and (self._says_a_rate or (self._wants_a_rate and not candidate.group.members))
        yield "no_margin", is_not_one and self._wants_a_rate and bool(candidate.group.members)
        is_a_change = fact.figure.kind is not Kind.LEVEL and not match.slices.names
        yield "a_change", is_a_change and not self._brief.is_about_change
        yield "a_change_asked", is_a_change and self._brief.is_about_change

    def _shape(self, match: Match) -> Traits:
        brief, group = self._brief, match.candidate.group
        count = sum(not RESIDUAL.search(each.name) for each in group.members)
        is_netted = group.is_netted
        yield "lone_for_a_split", not (count or match.slices.names) and brief.aim in _SPLITS
        yield "lone_in_a_claim", not (count or match.slices.names) and brief.is_a_claim and not brief.is_about_change
        yield "lone_for_a_glance", not (count or match.slices.names) and (brief.aim == "key" or self._compares)
        if brief.start:
            start, first = (self._matcher.phrase(each).naming for each in (brief.start, group.lines[0].name))
            yield "starts_elsewhere", not (group.members and line_items(start) <= first)
        if not group.members:
            return
        kinds = self._matcher.kinds(match.members.names)
        yield "total", bool(group.total)
        yield "total_wanted", bool(group.total) and brief.aim in ("mix", "drivers")
        yield "shares_for_a_mix", _make_a_whole(group) and brief.aim == "mix" and not group.total
        yield "parts_to_compare", self._compares and not match.members.named
        is_chosen = len(match.members.named) > 1 or (len(match.slices.named) > 1 and match.members.fit < 0.33)
        yield "parts", math.log(min(max(count, 1), 8) / 4) * (not is_chosen)
        yield "all_named", len(match.members.named) >= max(count, 2)
        yield "few_but_fitting", count < 4 and match.members.fit > 0.7
        yield "subtotal", group.is_a_part
        yield "no_total_for_drivers", not group.total and brief.aim == "drivers"
        yield "one_part", count < 2
        yield "two_parts", count == 2
        yield "two_to_rank", count < 3 and brief.aim in ("rank", "fastest")
        yield "many_parts", math.log(max(1, count / 8)) * (not brief.top)
        yield "too_few", count < brief.top
        yield "netted", is_netted and brief.aim != "drivers"
        yield "netted_for_drivers", is_netted and brief.aim == "drivers" and not brief.dimension
        yield "walk", group.is_a_walk and (brief.aim != "drivers" or bool(brief.dimension))
        yield "walk_for_drivers", group.is_a_walk and brief.aim == "drivers" and not brief.dimension
        yield "totals_as_parts", any(is_total(each.name) for each in group.members)
        yield "segments", kinds["profit centre"] * (brief.kind == "segment")
        yield "segments_unasked", kinds["profit centre"] * (not brief.dimension)
        yield (
            "segments_otherwise",
            kinds["profit centre"] * (brief.kind in ("product", "type", "")) * bool(brief.dimension),
        )
        yield "of_the_statement", bool(group.stands_for)
        yield "unlike_parts", group.are_unlike
        yield "items_as_parts", kinds["item"]
        yield "sections_as_parts", kinds["section"] * (not brief.dimension)

    def _axes(self, match: Match) -> Traits:
        brief, members, slices = self._brief, match.members, match.slices
        if brief.dimension:
            fit = max(members.fit, slices.fit)
            is_said = any(covers(word, self._own_terms(match)) > 0.8 for word in self._matcher.dimension)
            yield "misfit", 1 - fit
            yield "captioned_so", members.is_captioned_so or slices.is_captioned_so
            yield "no_fit", fit < 0.33
            yield "no_split", not (members.names or slices.names)
            yield "captioned_otherwise", fit < 0.5 and members.is_captioned_otherwise
            kinds = self._matcher.kinds(members.names or slices.names)
            yield "places_unasked", kinds["region"] * (fit < 0.5 and brief.kind != "segment")
            yield "items_for_a_split", kinds["item"] * (brief.kind not in ("type", "function"))
            yield "split_is_a_label", is_said and fit < 0.33
        is_wanted = members.fit >= 0.33 or members.is_called_for
        yield "parts_called_for", members.is_called_for and not brief.dimension
        yield (
            "parts_unasked",
            bool(members.names)
            and not (is_wanted or members.named or (brief.aim in _SPLITS and len(slices.named) < 2)),
        )
        yield "parts_in_a_sentence", bool(members.names) and brief.is_a_sentence
        yield "one_of_two_splits", brief.says("two_splits") and not (members.names and slices.names)
        yield "parts_beside_a_split", bool(members.names) and bool(brief.dimension) and not is_wanted
        yield "one_named_in_a_claim", len(members.named) == 1 and brief.is_a_claim and not brief.aim
        yield "one_named_for_a_split", len(members.named) == 1 and brief.aim in _SPLITS
        yield "one_named_beside_a_split", len(members.named) == 1 and bool(brief.dimension) and not brief.is_a_claim
        yield "several_named", len(members.named) > 1
        yield "several_by_one_name", len(members.named + slices.named) > len(brief.pieces) + bool(brief.lead)
        yield "one_named_over_time", len(members.named) == 1 and brief.is_over_time and brief.aim not in _SPLITS
        named = [self._matcher.phrase(name).naming for name in (*members.named, *slices.named)]
        yield "loosely_named", sum(len(each - self._matcher.said) / len(each) for each in named if each)
        if not slices.names:
            return
        fact = match.candidate.fact
        is_picked, is_wanted = len(slices.named) > 1, slices.fit >= 0.33 or slices.is_called_for
        shown = [g for name, g in match.candidate.slices.items() if name in slices.named or not is_picked]
        is_a_scorecard = are_unlike([each.facts[0] for each in shown], self._index)
        yield "slices", 1
        yield "scale_wanted", slices.fit >= 0.33 and bool(members.names) and "?" in fact.keys[0]
        yield "slices_called_for", slices.is_called_for and members.fit >= 0.33
        is_a_cut_asked = slices.named or slices.is_captioned_so or slices.is_called_for or slices.fit > members.fit
        yield "answers_cut_unasked", bool(members.names) and "?" in "".join(fact.keys[:1]) and not is_a_cut_asked
        yield "crossed_as_asked", bool(members.names) and brief.says("two_splits")
        is_one_split = bool(brief.dimension) and not (brief.says("two_splits") or is_picked or is_a_scorecard)
        yield "crossed_for_one_split", bool(members.names) and is_one_split and "?" not in "".join(fact.keys[:1])
        yield "crossed_unasked", bool(members.names) and not (brief.dimension or members.named)
        yield "crossed_for_a_rank", bool(members.names) and brief.aim == "rank" and not (brief.dimension or is_picked)
        yield "slices_for_a_split", not members.names and brief.aim in _SPLITS
        yield "slices_picked", is_picked
        yield "slices_picked_in_a_report", is_picked and len(self._index.source.tables) > LONG_SOURCE
        yield "one_slice_named", len(slices.named) == 1
        yield "slices_of_one_figure", not members.names and not is_picked
        yield "slices_unasked", not (is_picked or is_wanted or is_a_scorecard)
        yield "slices_with_a_total", not is_picked and any(map(is_total, slices.names))
        yield (
            "a_scale_crossed",
            bool(members.names)
            and is_wanted
            and not members.named
            and not members.is_called_for
            and members.fit < 0.5
            and _make_a_whole(match.candidate.group),
        )
        yield "scorecard", is_a_scorecard and not is_picked
        yield "scorecard_wanted", is_a_scorecard and not is_picked and (brief.aim == "key" or self._compares)
        yield "crossed_over_time", bool(members.names) and brief.is_over_time
        yield "many_slices", math.log(max(1, len(shown) / 6))

    def _own_terms(self, match: Match) -> Terms:
        near = (each for each in match.candidate.labels if each.place <= Place.SECTION)
        return NOTHING.union(*(each.naming.intersection(_before_exceptions(each.terms)) for each in near))


_PLANS = stems_of("budget plan target forecast bud")


def _misleads(group: Group) -> bool:
    """A whole is 100% of itself, and an opening balance is no peer of what was added to it."""
    if not group.members:
        quantity = group.facts[0].figure.quantity
        return quantity.unit is Unit.PERCENT and quantity.value == 100 and is_total(group.facts[0].name)
    ends = [each for each in group.members if _A_BALANCE.match(each.name)]
    return len(ends) > 1 and not group.is_a_walk


def _make_a_whole(group: Group) -> bool:
    quantities = [each.fact.figure.quantity for each in group.members]
    return all(each.unit is Unit.PERCENT for each in quantities) and 90 < sum(each.value for each in quantities) < 103


def _before_exceptions(terms: Sequence[str]) -> Iterable[str]:
    return takewhile(lambda term: term != "#excluding", terms)
