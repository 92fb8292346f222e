"""Whether a candidate’s lines and slices are those that the request calls for."""

import math

from toolbox.figures.vocabulary import line_items
from toolbox.generators.exhibits.asking import RESIDUAL
from toolbox.generators.exhibits.finding.candidates import is_an_answer
from toolbox.generators.exhibits.finding.groups import are_unlike, is_total
from toolbox.generators.exhibits.finding.matching import Match, covers
from toolbox.generators.exhibits.finding.traits.asked import (
    LONG_SOURCE,
    Asked,
    Traits,
    make_a_whole,
    own_terms,
)

_SPLITS = ("mix", "rank", "fastest", "drivers")


def shape(asked: Asked, match: Match) -> Traits:
    brief, group = asked.brief, match.candidate.group
    count = sum(not RESIDUAL.search(each.name) for each in group.members)
    is_netted = group.is_netted
    yield "lone_for_a_split", not (count or match.slices.names) and brief.aim in _SPLITS
    yield "lone_in_a_claim", not (count or match.slices.names) and brief.is_a_claim and not brief.is_about_change
    yield "lone_for_a_glance", not (count or match.slices.names) and (brief.aim == "key" or asked.compares)
    if brief.start:
        start, first = (asked.matcher.phrase(each).naming for each in (brief.start, group.lines[0].name))
        yield "starts_elsewhere", not (group.members and line_items(start) <= first)
    if not group.members:
        return
    kinds = asked.matcher.kinds(match.members.names)
    yield "total", bool(group.total)
    yield "total_wanted", bool(group.total) and brief.aim in ("mix", "drivers")
    yield "shares_for_a_mix", make_a_whole(group) and brief.aim == "mix" and not group.total
    yield "parts_to_compare", asked.compares and not match.members.named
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


def axes(asked: Asked, match: Match) -> Traits:
    brief, members, slices = asked.brief, match.members, match.slices
    if brief.dimension:
        fit = max(members.fit, slices.fit)
        is_said = any(covers(word, own_terms(match)) > 0.8 for word in asked.matcher.dimension)
        yield "misfit", 1 - fit
        yield "captioned_so", members.is_captioned_so or slices.is_captioned_so
        yield "no_fit", fit < 0.33
        yield "no_split", not (members.names or slices.names)
        yield "captioned_otherwise", fit < 0.5 and members.is_captioned_otherwise
        kinds = asked.matcher.kinds(members.names or slices.names)
        yield "places_unasked", kinds["region"] * (fit < 0.5 and brief.kind != "segment")
        yield "items_for_a_split", kinds["item"] * (brief.kind not in ("type", "function"))
        yield "split_is_a_label", is_said and fit < 0.33
    is_wanted = members.fit >= 0.33 or members.is_called_for
    yield "parts_called_for", members.is_called_for and not brief.dimension
    yield (
        "parts_unasked",
        bool(members.names) and not (is_wanted or members.named or (brief.aim in _SPLITS and len(slices.named) < 2)),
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
    named = [asked.matcher.phrase(name).naming for name in (*members.named, *slices.named)]
    yield "loosely_named", sum(len(each - asked.matcher.said) / len(each) for each in named if each)
    if not slices.names:
        return
    fact = match.candidate.fact
    is_picked, is_wanted = len(slices.named) > 1, slices.fit >= 0.33 or slices.is_called_for
    shown = [g for name, g in match.candidate.slices.items() if name in slices.named or not is_picked]
    is_a_scorecard = are_unlike([each.facts[0] for each in shown], asked.index)
    yield "slices", 1
    yield "scale_wanted", slices.fit >= 0.33 and bool(members.names) and is_an_answer(fact)
    yield "slices_called_for", slices.is_called_for and members.fit >= 0.33
    is_a_cut_asked = slices.named or slices.is_captioned_so or slices.is_called_for or slices.fit > members.fit
    yield "answers_cut_unasked", bool(members.names) and is_an_answer(fact) and not is_a_cut_asked
    yield "crossed_as_asked", bool(members.names) and brief.says("two_splits")
    is_one_split = bool(brief.dimension) and not (brief.says("two_splits") or is_picked or is_a_scorecard)
    yield "crossed_for_one_split", bool(members.names) and is_one_split and not is_an_answer(fact)
    yield "crossed_unasked", bool(members.names) and not (brief.dimension or members.named)
    yield "crossed_for_a_rank", bool(members.names) and brief.aim == "rank" and not (brief.dimension or is_picked)
    yield "slices_for_a_split", not members.names and brief.aim in _SPLITS
    yield "slices_picked", is_picked
    yield "slices_picked_in_a_report", is_picked and len(asked.index.source.tables) > LONG_SOURCE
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
        and make_a_whole(match.candidate.group),
    )
    yield "scorecard", is_a_scorecard and not is_picked
    yield "scorecard_wanted", is_a_scorecard and not is_picked and (brief.aim == "key" or asked.compares)
    yield "crossed_over_time", bool(members.names) and brief.is_over_time
    yield "many_slices", math.log(max(1, len(shown) / 6))
