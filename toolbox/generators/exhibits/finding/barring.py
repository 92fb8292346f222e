"""The candidates that are so plainly another thing that they would mislead, whatever they score."""

import re
from collections.abc import Mapping

from toolbox.evidence.phrases import Place, stems_of
from toolbox.figures import vocabulary
from toolbox.figures.quantity import Unit
from toolbox.figures.vocabulary import line_items
from toolbox.generators.exhibits.asking import KINDS
from toolbox.generators.exhibits.finding.candidates import Group
from toolbox.generators.exhibits.finding.groups import is_total
from toolbox.generators.exhibits.finding.matching import Match
from toolbox.generators.exhibits.finding.traits.asked import FLOWS, Asked, make_a_whole
from toolbox.generators.exhibits.reckoning import Leaf

_RATE = stems_of("rate ratio yield return")
_A_PLACE = re.compile(r"region|geograph|countr", re.IGNORECASE)
_A_BALANCE = re.compile(r"opening|closing", re.IGNORECASE)
_MONEY = FLOWS | vocabulary.COSTS | {"@earnings per share", "@dividend per share", "@debt", "@net debt", "@cash"}


def will_do(asked: Asked, match: Match, traits: Mapping[str, float]) -> bool:
    brief, fact, group = asked.brief, match.candidate.fact, match.candidate.group
    if len(match.members.named) == 1 and not (brief.is_a_sentence or brief.aim or brief.dimension or asked.compares):
        return False  # That line is a candidate alone.
    if "no_rate" in traits and fact.figure.quantity.currency and not match.slices.names:
        return fact.says(_RATE, Place.SUBJECT)  # A day rate is money, and a staff turnover rate is not.
    if _shows_nothing(match):
        return False
    if group.is_a_walk and asked.items & FLOWS and "balance" in group.members[0].name.lower():
        return False  # It is of some account that the notes on revenue mention.
    if "far_off_the_whole" in traits and not (group.members and {"any_unasked", "in_a_segment"} & traits.keys()):
        return False  # It is some part, and nothing says which.
    if asked.is_plain and not match.slices.names and not _is_in_its_unit(asked, group):
        return False
    if asked.is_plain and "one_named_for_a_split" in traits and brief.says("parts_of") and "whole" not in traits:
        return bool(line_items(match.candidate.labels[0].terms) & asked.items)  # Its parts, not what it is part of.
    if brief.aim == "drivers" and "rate_unasked" in traits and make_a_whole(group):
        return False
    return not _is_another_split(asked, match, traits)


def _shows_nothing(match: Match) -> bool:
    """A whole is 100% of itself, and a balance is no peer of what was added to it."""
    group, axis = match.candidate.group, match.members if match.members.names else match.slices
    if not axis.names:
        quantity = group.facts[0].figure.quantity
        return quantity.unit is Unit.PERCENT and quantity.value == 100 and is_total(group.facts[0].name)
    ends = [name for name in axis.names if _A_BALANCE.match(name)]
    is_a_roll = len(ends) > 1 or any(each.isalpha() for each in ends)
    return is_a_roll and not (group.is_a_walk or group.is_netted or axis.named[1:])


def _is_in_its_unit(asked: Asked, group: Group) -> bool:
    """A headcount is no sum of money, and a dividend is no percentage."""
    unit = Leaf.of(group.facts[-1], asked.index).unit
    if asked.items == {"@employees"}:
        return unit is not Unit.MONEY
    is_money = len(asked.items) == 1 and asked.items <= _MONEY and not (asked.wants_a_rate or asked.says_a_rate)
    if is_money and unit is Unit.NUMBER and group.facts[-1].address is None:
        return False
    return not (is_money and unit is Unit.PERCENT and not group.members and not asked.brief.is_about_change)


def _is_another_split(asked: Asked, match: Match, traits: Mapping[str, float]) -> bool:
    """Regions are places, and the lines of a profit and loss account are no segments."""
    brief, axis = asked.brief, max(match.members, match.slices, key=lambda each: each.fit)
    if _A_PLACE.search(brief.dimension) and axis.names:
        are_places = asked.matcher.kinds(axis.names)["region"] or KINDS["region"].search(axis.caption)
        if not are_places:
            return True
    is_of_the_business = bool(brief.dimension) and brief.kind not in ("type", "function")
    are_not_its_parts = is_of_the_business and (traits.get("items_as_parts", 0) > 0.2 or axis.fit < 0.5)
    return "netted" in traits and (are_not_its_parts or bool(asked.matcher.sought and not asked.items))
