"""How a request’s words and a candidate’s labels bear on each other."""

from toolbox.evidence.glossary import glossary
from toolbox.evidence.index import WORKBOOKS
from toolbox.evidence.phrases import Place, stems_of
from toolbox.figures import vocabulary
from toolbox.figures.figure import NOTHING, Kind
from toolbox.figures.measures import measure_in
from toolbox.figures.quantity import Unit
from toolbox.figures.vocabulary import bases, line_items
from toolbox.generators.exhibits.asking import LIGHT
from toolbox.generators.exhibits.finding.candidates import is_an_answer
from toolbox.generators.exhibits.finding.matching import ALIKE, COST, LEAD, Match, covers
from toolbox.generators.exhibits.finding.traits.asked import (
    FLOWS,
    LONG_SOURCE,
    Asked,
    Traits,
    before_exceptions,
    own_terms,
)
from toolbox.generators.exhibits.finding.whole import NEARLY_ALL
from toolbox.generators.exhibits.reckoning import Leaf

_HARMLESS_BASES = frozenset({"#other", "#excluding"})
_RUNNING = stems_of("cum") | {"#accumulated"}
_PLANS = stems_of("budget plan target forecast bud")
_FAR_OFF = 0.25


def explained(asked: Asked, match: Match) -> Traits:
    lacking = {each: 1 - cover for each, cover in match.covers.items()}
    whole = max(0.6, sum(each.weight for each in lacking))
    lost = [each for each, part in lacking.items() if part > 0.6]
    needed = [each for each in lost if each.piece != LEAD]
    yield "unexplained", sum(each.weight * part for each, part in lacking.items()) / whole
    yield "worst_word", max((each.weight * part for each, part in lacking.items() if each.piece != LEAD), default=0)
    unexplained = sum(each.weight * part for each, part in lacking.items()) / whole
    yield "unexplained_in_a_sentence", asked.brief.is_a_sentence * unexplained
    yield "lost_labels", sum(each.weight for each in lost if each.term in asked.index.label_terms)
    yield "lost_items", sum(each.term[0] == "@" for each in needed)
    yield "lost_bases", sum(each.term[0] == "#" for each in lost)
    yield "lost_names", sum(each.is_a_name for each in needed)
    yield (
        "names_from_afar",
        sum(each.is_a_name and 0.25 < part <= 0.6 for each, part in lacking.items() if each.piece != LEAD),
    )
    yield "lost_in_a_sentence", asked.brief.is_a_sentence * max((each.weight for each in needed), default=0)
    found = {each.piece for each, part in lacking.items() if part <= 0.6 and not each.is_slight}
    yield "lost_pieces", len({each.piece for each in needed if not each.is_slight} - found) * (len(found) > 0)
    telling = [each for each in lacking if not each.is_slight]
    yield "nothing_found", bool(telling) and all(lacking[each] > 0.3 for each in telling)
    measures = [each for each in telling if not each.is_a_name]
    yield "unmeasured", bool(measures) and all(match.by_labels[each] <= 0.6 for each in measures)
    is_split = not asked.brief.dimension or max(match.members.fit, match.slices.fit) > 0.8
    yield "all_it_says", is_split and all(part < 0.15 for each, part in lacking.items() if not each.is_slight)
    yield "own_words", sum(each.weight for each, cover in match.by_labels.items() if cover > 0.95) / whole


def narrowing(asked: Asked, match: Match) -> Traits:
    """For all that its labels say and the request does not."""
    candidate, said = match.candidate, asked.matcher.said
    fact, own = candidate.fact, own_terms(match)
    unasked = glossary().unlike(own - vocabulary.OUTLINE - LIGHT, said, ALIKE)
    whole = asked.whole.fit(candidate.group)
    items = line_items(
        t for each in candidate.labels if each.place <= Place.COLUMN for t in before_exceptions(each.terms)
    )
    named = line_items(before_exceptions(candidate.labels[0].terms)) if not candidate.group.members else NOTHING
    is_met = any(covers(each.word, named or items) for each in asked.matcher.sought if each.term in asked.items)
    yield "unasked", min(4, len(unasked)) * (1 - whole)
    yield "any_unasked", bool(unasked) * (1 - whole)
    is_over_all = bool(candidate.group.members and candidate.group.total) and not candidate.group.is_a_part
    outer = candidate.labels[is_over_all and not asked.index.is_a_report :]
    picked = (each for each in outer if each.place <= Place.SECTION and each.terms in asked.siblings)
    names = filter(None, (frozenset(each.terms) - vocabulary.FREE - LIGHT for each in picked))
    yield "one_of_several", any(glossary().unlike(each, said, ALIKE) == each for each in names) * (1 - whole)
    afar = (each for each, cover in match.by_labels.items() if each.term in asked.items and 0.5 < cover < 0.95)
    yield "item_from_afar", any(afar) * (bool(unasked) or candidate.group.is_a_walk)
    yield "another_thing", bool(unasked) and bool(match.lost)
    yield "running_total", not _RUNNING.isdisjoint(own - said)
    yield "subtotal_unasked", bool(unasked) and candidate.group.is_a_part
    yield "whole", whole
    is_judged = asked.is_plain and asked.index.is_a_report and not match.slices.names
    gap = asked.whole.gap(candidate.group) if is_judged else 0
    yield "off_the_whole", gap > NEARLY_ALL
    yield "far_off_the_whole", gap > _FAR_OFF
    yield "whole_for_a_split", whole * bool(asked.brief.dimension) * (not candidate.group.is_netted)
    yield (
        "in_a_segment",
        bool(fact.setting)
        and not fact.setting <= said
        and fact.address is not None
        and asked.index.is_a_report
        and not whole,
    )
    yield "another_item", bool(items and asked.items) and not is_met
    yield "unasked_item", bool(items) and not asked.items and vocabulary.REVENUE not in items
    is_open = all(each.is_slight or cover < 0.5 for each, cover in match.by_labels.items())
    yield "revenue_by_default", is_open and not match.lost and vocabulary.REVENUE in items | fact.figure.subject
    yield "spend_by_default", is_open and not match.lost and fact.says(frozenset({COST}), Place.COLUMN)
    yield "unasked_revenue", not asked.items and vocabulary.REVENUE in items | fact.figure.subject
    yield "another_basis", bool(bases(fact.figure.subject) - _HARMLESS_BASES - said) and not match.slices.names
    is_a_plan = any(each.place <= Place.COLUMN and _PLANS & each.stems for each in candidate.labels)
    yield "a_plan", is_a_plan and (bool(asked.brief.plan) or _PLANS.isdisjoint(said))
    quantity, wanted = fact.figure.quantity, measure_in(asked.brief.text)
    is_unnamed = not any(cover > ALIKE and not each.is_a_name for each, cover in match.by_labels.items())
    yield "money_by_default", is_unnamed and bool(quantity.currency) and not wanted
    yield "rate_by_default", is_unnamed and quantity.unit is Unit.PERCENT and not is_an_answer(fact)
    yield "no_money_by_default", not (match.covers or quantity.currency or is_an_answer(fact))
    yield "another_unit", bool(wanted) and not quantity.measure and not match.slices.names
    count = len(asked.index.source.tables)
    yield (
        "late",
        fact.address[0] / count if fact.address and count > LONG_SOURCE and not candidate.group.members else 0,
    )
    yield "hidden", fact.evidence.hidden
    yield "scale_is_assumed", fact.scale_is_assumed and asked.index.is_a_report
    yield "a_chart", asked.index.source.kind in WORKBOOKS and not fact.evidence.address
    yield "prose_in_a_report", fact.address is None and len(asked.index.source.tables) > LONG_SOURCE
    lost = {each.term for each, cover in match.covers.items() if cover < 0.4}
    titled = own.union(*(each.terms for each in candidate.labels if each.place <= Place.TITLE))
    unsaid = [(one, other) for one, other in vocabulary.OPPOSITES if said & one and not said & other]
    yield (
        "opposite",
        any((own & other and not own & one) or (titled & other and lost & one) for one, other in unsaid),
    )
    is_a_rate = Leaf.of(candidate.group.facts[0], asked.index).unit in (Unit.PERCENT, Unit.POINTS)
    is_picked = len(match.slices.named) > 1
    yield "rate_unasked", is_a_rate and not (asked.wants_a_rate or asked.says_a_rate or is_picked)
    yield (
        "rate_for_an_item",
        is_a_rate
        and bool(asked.items & FLOWS)
        and not (
            asked.wants_a_rate
            or asked.says_a_rate
            or is_picked
            or asked.brief.aim == "mix"
            or asked.brief.is_about_change
        ),
    )
    yield "money_for_a_count", asked.is_of_a_count and bool(quantity.currency) and not is_picked
    yield "growth_of_a_rate", is_a_rate and asked.brief.aim == "fastest" and fact.figure.kind is Kind.LEVEL
    yield "rate_for_a_count", is_a_rate and asked.is_of_a_count
    is_so_called = not quantity.currency and fact.says(stems_of("rate"), Place.COLUMN)  # "Crane rate (moves an hour)"
    is_not_one = not (is_a_rate or is_picked or is_so_called)
    yield "no_rate", is_not_one and (asked.says_a_rate or (asked.wants_a_rate and not candidate.group.members))
    yield "no_margin", is_not_one and asked.wants_a_rate and bool(candidate.group.members)
    is_a_change = fact.figure.kind is not Kind.LEVEL and not match.slices.names
    yield "a_change", is_a_change and not asked.brief.is_about_change
    yield "a_change_asked", is_a_change and asked.brief.is_about_change
