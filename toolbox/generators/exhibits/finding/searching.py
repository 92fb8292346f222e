"""Puts a request to the sources that it may be about. What it lists may have to be found one by one."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from itertools import takewhile

from toolbox.checking.narrowing import sources_meant
from toolbox.checking.results import Context
from toolbox.evidence.index import Index
from toolbox.figures import vocabulary
from toolbox.generators.exhibits import comparing, naming
from toolbox.generators.exhibits.asking import KEY_MEASURES, LIGHT, Brief, read_request
from toolbox.generators.exhibits.comparing import missing
from toolbox.generators.exhibits.data import Data
from toolbox.generators.exhibits.finding.lining import Lack
from toolbox.generators.exhibits.finding.matching import Matcher
from toolbox.generators.exhibits.finding.ranking import Finder, Found
from toolbox.generators.exhibits.finding.traits.asked import LONG_SOURCE
from toolbox.generators.exhibits.rewording import respelled
from toolbox.models.protocols import Embedder
from toolbox.sources.row_titles import row_titles

_PEERS = re.compile(r"\b(?:peers?|competitors?|rivals?)\b", re.IGNORECASE)
_A_MARGIN = re.compile(r"\b(?:profit )?margins?\b", re.IGNORECASE)
_PEER_MEASURES, _FEWEST_KEY_FIGURES, _MOST_LISTED = 4, 2, 8
_ONE_TABLE = 1.5
"""What a list gains if it is all in one table."""


def brief_for(request: str, indexes: Sequence[Index]) -> Brief:
    return read_request(respelled(request, indexes), lambda text: reduce(naming.without_company, indexes, text))


def search(brief: Brief, indexes: list[Index], context: Context, embedder: Embedder) -> Found:
    """Raises `TieoutError` with what is missing."""
    named = [index for index in indexes if naming.without_company(brief.text, index) != brief.text]
    is_about_peers = _PEERS.search(brief.text) and not named[1:]
    meant = indexes if is_about_peers else named if named[1:] else sources_meant(brief.text, context, indexes)
    finders = [Finder(index, embedder) for index in meant]
    peers = [each for each in finders if each.index.is_a_report]
    is_split = (brief.dimension and brief.kind != "peer") or brief.aim in ("mix", "drivers")
    are_several = len({each.index.company.name for each in peers}) > 1
    if are_several and not is_split and brief.nearest < 2 and (data := _across_peers(brief, peers, named)):
        return Found(data, 0)
    outcomes = [_in_one(finder, brief) for finder in finders]
    found = [each for each in outcomes if isinstance(each, Found)]
    if not found:
        raise missing(max(each for each in outcomes if isinstance(each, Lack)).message)
    return max(found, key=lambda each: (round(each.score, 1), [time.end for time in each.data.times[-1:]]))


def in_table(index: Index, number: int, embedder: Embedder) -> Data:
    data = Finder(index, embedder).most_of(number)
    if data is None:
        raise missing("That table has no figures that can stand side by side.")
    return data


def _across_peers(brief: Brief, peers: Sequence[Finder], named: Sequence[Index]) -> Data | None:
    said = [
        each
        for each in (*brief.measures, brief.lead)
        if vocabulary.telling(w.term for w in vocabulary.words(each)) - LIGHT
    ]
    listed = [each for each in said if each != brief.lead or not said[1:]]
    measures = list(map(_line_item_in, listed[:_MOST_LISTED])) or KEY_MEASURES[:_PEER_MEASURES]
    companies, titles = [naming.company_of(each.index) for each in peers], [each.index.source.title for each in peers]
    names = dict(zip(peers, companies if len(set(companies)) == len(peers) else row_titles(titles), strict=True))
    found: dict[str, dict[str, Data]] = defaultdict(dict)
    gaps = []
    for measure in measures:
        for finder, name in names.items():
            outcome = finder.stated(brief.about(measure))
            if isinstance(outcome, Found):
                found[naming.as_asked(measure)][name] = outcome.data
            else:
                gaps.append(f"{name} gives no {naming.lowered(measure)} for this period.")
    if not any(len(row) > 1 for row in found.values()):
        return None
    lengths = {peer: data.times[-1].months for row in found.values() for peer, data in row.items() if data.times}
    if len(set(lengths.values()) - {None}) > 1:
        spans = naming.listed([f"{months} months for {peer}" for peer, months in lengths.items() if months])
        raise missing(f"The sources give {spans}, which cannot be compared. Name a period that all have.")
    focus = next((name for finder, name in names.items() if [finder.index] == named), "")
    is_over_time = len(found) == 1 and (brief.is_over_time or brief.is_about_change)
    lines = comparing.of_peers_over_time(next(iter(found.values())), focus) if is_over_time else None
    cells = {m: {peer: (d.lines[0].figures[d.last], d.last) for peer, d in row.items()} for m, row in found.items()}
    data = lines or comparing.of_peers(cells, focus)
    return replace(data, notes=(*data.notes, *gaps))


def _line_item_in(words: str) -> str:
    """The "capex" of "spends most on capex"."""
    items = [word for word in vocabulary.words(words) if word.term[0] in "@#"]
    return words.rpartition(" on ")[2] if items else words


def _in_one(finder: Finder, brief: Brief) -> Found | Lack:
    if brief.nearest > 1:
        return _with_margins(finder, brief)
    if brief.aim in ("", "key") and not brief.measures[1:] and (key := _key_figures(finder, brief)):
        return key
    if (
        brief.is_about_change
        and not (vocabulary.telling(finder.index.company.terms(brief.topic)) or brief.dimension)
        and not _A_MARGIN.search(brief.topic)
        and finder.index.is_a_report
    ):
        brief = brief.about("revenue")  # "Is it growing?"
    together = _with_margins(finder, brief)
    if not _lists_measures(brief, finder.index):
        return together
    if isinstance(together, Lack):
        return _one_by_one(finder, brief)
    data = together.data
    if data.lines[1:] and not (together.lost or data.are_measures):
        return together
    apart = _one_by_one(finder, brief)
    # Lines that stand together in a long report may well be those of one of its segments.
    if len(finder.index.source.tables) > LONG_SOURCE and data.are_measures and not data.is_crossed:
        return apart
    is_better = isinstance(apart, Found) and (not together.is_complete or apart.score > together.score + _ONE_TABLE)
    return apart if is_better else together


def _lists_measures(brief: Brief, index: Index) -> bool:
    """Not so in "Sales: Optus and Singtel", where each name alone would be of anything at all."""
    later = (each for each in Matcher(brief, index).sought if each.piece > 0)
    are_names = any(each.is_a_name and not each.written[-1].isupper() for each in later)
    return len(brief.measures) > 1 and not (brief.is_a_claim or are_names)


def _with_margins(finder: Finder, brief: Brief) -> Found | Lack:
    """Where the source splits only the profit and the revenue, the margins are worked out."""
    found = finder.best(brief)
    if not _A_MARGIN.search(brief.topic) or brief.aim == "drivers":
        return found
    if isinstance(found, Found) and (found.data.is_in_percent or found.data.are_measures):
        return found
    is_split = brief.dimension or brief.aim == "rank" or (isinstance(found, Found) and found.data.lines[1:])
    if not is_split:  # Some reports call their gross profit a margin.
        lack = Lack(1, f"{finder.index.source.title} does not give “{brief.topic}”.")
        return found if isinstance(found, Lack) or _A_MARGIN.search(found.data.measure) else lack
    profits = finder.best(replace(brief, pieces=tuple(_A_MARGIN.sub("profit", each) for each in brief.pieces)))
    if isinstance(profits, Lack):
        return profits
    names = tuple(f"{line.name} revenue" for line in profits.data.ranked)
    for asked in (brief.about("revenue"), replace(brief, pieces=names, aim="")):
        sales = finder.best(replace(asked, nearest=0))
        if isinstance(sales, Found) and (margins := comparing.margins(profits.data, sales.data)):
            return profits._replace(data=margins)
    return Lack(1, f"{finder.index.source.title} does not split profit and revenue alike, as a margin needs.")


def _one_by_one(finder: Finder, brief: Brief) -> Found | Lack:
    brief = _of_one_part(brief, finder.index)
    outcomes = {each.topic: _with_margins(finder, each) for each in brief.one_by_one()[:_MOST_LISTED]}
    found, title = [each for each in outcomes.values() if isinstance(each, Found)], finder.index.source.title
    if lacking := [f"“{measure}”" for measure, each in outcomes.items() if isinstance(each, Lack)]:
        split = f" by {brief.dimension}" * bool(brief.dimension)
        return Lack(len(found) - 1, f"{title} does not give {' or '.join(lacking)}{split} for that period.")
    data = comparing.of_measures([each.data for each in found], naming.listed([each.data.noun for each in found]))
    unlike = Lack(0, f"{title} does not give {naming.listed(brief.measures)} for the same lines and periods.")
    return (
        Found(data, min(each.score for each in found), tuple(word for each in found for word in each.lost))
        if data
        else unlike
    )


def _of_one_part(brief: Brief, index: Index) -> Brief:
    """In "Cloud revenue and operating profit", the profit is Cloud's too."""
    first, parts = brief.pieces[0], vocabulary.PLACES.union(*index.segments.names)
    name = list(takewhile(lambda word: word.term in parts, vocabulary.words(first)))
    later = vocabulary.telling(index.company.terms(" | ".join(brief.pieces[1:])))
    if not name or not later <= vocabulary.NAMED or not vocabulary.line_items(index.company.terms(first)):
        return brief
    return replace(brief, pieces=(first, *(f"{first[: name[-1].end]} {each}" for each in brief.pieces[1:])))


def _key_figures(finder: Finder, brief: Brief) -> Found | None:
    """A company's usual ones, if the request is about the company and names no measure."""
    terms = finder.index.company.terms(brief.topic)
    is_about_growth = brief.is_about_change and brief.aim != "key"
    if brief.dimension or brief.plan or is_about_growth or vocabulary.telling(terms) - vocabulary.OUTLINE - LIGHT:
        return None
    outcomes = (finder.stated(brief.about(each)) for each in KEY_MEASURES)
    found = [each.data for each in outcomes if isinstance(each, Found)]
    # A quarterly report gives its cash flows only for the year to date.
    found = [each for each in found if each.last == found[0].last or not each.times[-1:] or not each.times[-1].months]
    data = comparing.of_measures(found[:6], "Key figures") if len(found) >= _FEWEST_KEY_FIGURES else None
    return Found(data, 0) if data else None
