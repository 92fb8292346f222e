"""What a group of figures and its lines are called, from the labels around them."""

import re
from collections import Counter
from collections.abc import Sequence

from toolbox.evidence.facts import Fact
from toolbox.evidence.glossary import glossary
from toolbox.evidence.index import Index
from toolbox.evidence.phrases import Place
from toolbox.figures import vocabulary
from toolbox.figures.figure import Kind
from toolbox.figures.quantity import Unit
from toolbox.generators.exhibits.asking import KINDS, Brief, kind_of, trimmed
from toolbox.generators.exhibits.finding.candidates import Group, is_an_answer
from toolbox.generators.exhibits.finding.groups import are_unlike, is_total
from toolbox.generators.exhibits.finding.kin import IN_FULL
from toolbox.generators.exhibits.naming import A_CASE, as_asked, capitalised, listed, lowered, plain
from toolbox.generators.exhibits.reckoning import Leaf

_AN_AVERAGE = re.compile(r"\w (?:median|average)\b|^median$", re.IGNORECASE)
_A_BASE = re.compile(r"base\b|n$", re.IGNORECASE)
_SPLIT = re.compile(r",?(?<!provided)(?<!used\))(?<!in\)) by [^?]*$", re.IGNORECASE)
_AN_ASIDE = re.compile(
    r"(?:unit(?! \w)|(?:data )?sources?|notes?|references?|pivot|sheet\d*|export|unless|types? of)\b"
    r"|item \d|part [ivx]+\b|management.s discussion|\W?reserved\W?$|appendix \w$|fielded\b|[^?]*(?: = |\bVAT\b)"
    r"|.*\bhttps?\b|(?:obs )?(?:value|count|peers|metric)$|[a-f]*\d[\da-f]{3,}$",
    re.IGNORECASE,
)
_A_DOCUMENT = re.compile(
    r" ?\b(?:summary|statements?|scorecard|benchmark|pack|dashboard|reconciliation|dataset|highlights|overview|metrics"
    r"|kpis?|update|review)\b(?: of(?: the)? )?",
    re.IGNORECASE,
)
"""Names what the figures stand in, and not what they are."""
_A_MEASURE = re.compile(r"\b(?:rates?|ratios?|margin|share|price|costs?|per|number|time|generation)\b", re.IGNORECASE)
_A_PREAMBLE = re.compile(r"^this table \w+ (?:the results of )?|\. the .*| row labels$", re.IGNORECASE)
_OF_UNITS = re.compile(r"^(?:(?:number and )?(?:percentage )?distribution|number and percentage) of ", re.IGNORECASE)
_DANGLING = re.compile(r"(?: (?:as|at|of|by|to|for|in|from|and|between|the))+$")
_SHARE_OF = re.compile(r"(?:%|percent(?:age)?|per cent|share) of ((?:total |net )?\w+)")
_LONGEST_MEASURE, _LONGEST_CAPTION = 16, 3


def names_of(group: Group) -> list[str]:
    """Where two lines have one name, each takes that of the block that it is in."""
    names = [plain(each.name) or "Other" for each in group.members]
    uses = Counter(names)
    names = [
        name if uses[name] == 1 else plain(each.fact.name) for name, each in zip(names, group.members, strict=True)
    ]
    seen: Counter[str] = Counter()
    return [name if seen.update([name]) or seen[name] == 1 else f"{name} ({seen[name]})" for name in names]


def told_apart(labels: Sequence[str]) -> list[str]:
    """Each by the last of its names if that is enough, and any above it that makes it another measure."""
    paths = [each.split(" › ") for each in labels]
    kept = (
        [
            name
            for name in path[:-1]
            if vocabulary.NAMED & {w.term for w in vocabulary.words(name)} - {vocabulary.REVENUE}
        ]
        + path[-1:]
        for path in paths
    )
    short = [plain(", ".join({plain(name): name for name in each}.values())) or "Total" for each in kept]
    whole = [plain(each.replace(" › ", ", ")) or "Total" for each in labels]
    names = short if len(set(short)) == len(short) else whole
    return names if len(set(names)) == len(names) else list(labels)


def measure_of(
    group: Group, brief: Brief, index: Index, split: str, *, is_the_whole: bool = False, of: Sequence[Group] = ()
) -> str:
    """In the source's words, so that a reader sees what it is, even where that is not quite what was asked.

    `split` is what its lines are, which is said apart. `of` are the groups that stand beside it, whose labels differ.
    """
    fact, own = group.facts[-1], {each.name for each in group.members}
    if of[1:] and are_unlike([each.facts[0] for each in of], index):
        return "; ".join(["Key figures", *_segment(fact, (), index)])
    ends = Counter(each.rpartition(" ")[2] for each in own)  # "Family class", "Business class"
    split = " | ".join([split, brief.dimension, *(end for end, uses in ends.items() if 2 * uses > len(own) > 1)])
    corner = [each for each in corner_of(fact, index) if _tells(each, index)]
    labels = [each for each in _shared_labels(group, of, brief, index) if not _names_the_split(each, split, index)]
    labels = _without_repeats([*labels, *corner], index)
    asked, said = _terms(brief.topic, index), _terms(" | ".join(labels), index)
    is_an_item = bool(asked) and asked == vocabulary.line_items(asked) | vocabulary.bases(asked)
    is_a_rate = Leaf.of(fact, index).unit is Unit.PERCENT
    if group.is_netted and group.total and group.total.name and len(vocabulary.line_items(asked)) > 1:
        return plain(group.total.name)
    if (
        is_an_item
        and not (is_a_rate or corner)
        and fact.figure.kind is Kind.LEVEL
        and (is_the_whole or (said == asked and not fact.setting))
    ):
        return as_asked(brief.topic)
    unsaid = (
        asked
        - said
        - _terms(" ".join(m[0] for each in KINDS.values() for m in each.finditer(brief.topic)), index)
        - _terms(" | ".join(own), index)
    )
    measured = asked - (_terms(split, index) - vocabulary.line_items(asked))
    title = "" if vocabulary.line_items(said) else _title(fact, measured, split, index)
    is_named = asked & said.union(*(IN_FULL.get(each, ()) for each in said)) or any(map(_A_MEASURE.search, labels))
    is_needed = title.endswith("?") or _is_summed(fact, index) or not is_named
    if title and (is_needed or glossary().unlike(unsaid, _terms(title, index)) != unsaid):
        labels = [title, *(each for each in labels if each.casefold() not in title.casefold())]
    labels += [] if is_the_whole else _segment(fact, [*labels, *own], index)
    labels += _case([*group.facts, *(each.facts[-1] for each in of)], [*labels, *own], index)
    labels.sort(key=lambda each: _place_of(each, index, is_the_title=each == title))
    labels[1:] = [each for each in labels[1:] if not each.startswith("All ") or not _A_MEASURE.search(labels[0])]
    measure = "; ".join(filter(None, labels)) or as_asked(listed(brief.measures or ["Amount"]))
    if of_what := _SHARE_OF.search(" | ".join(_headings(fact, index)[:1])) if is_a_rate else None:
        measure += f" as a share of {of_what[1]}" * (of_what[1] not in measure)
    is_unsaid = fact.figure.kind is not Kind.LEVEL and not vocabulary.GRAMMAR & index.company.terms(measure)
    return f"Change in {lowered(measure, index)}" if is_unsaid else measure


def _shared_labels(group: Group, of: Sequence[Group], brief: Brief, index: Index) -> list[str]:
    """Those of its rows and columns that are true of every figure shown."""
    fact, own = group.facts[-1], {each.name for each in group.members}
    keys = [key for key in fact.keys[1:] if group.total or all(key in each.keys for each in group.facts)]
    keys += [key for key in group.facts[0].keys[1:] if all(key in each.fact.keys for each in group.members)]
    keys = [key for key in keys if key not in own and all(any(key in f.keys for f in each.facts) for each in of)]
    outer = {label.terms for label in fact.labels if label.place is Place.PARENT}
    is_plain = _terms(brief.topic, index) <= fact.terms(Place.ROW) | fact.stems(Place.ROW) and not group.members
    keys = [key for key in keys if not (is_plain and index.facts.phrase(key, Place.ROW).terms in outer)]
    # "Cash provided by" runs on into the row under it.
    joined = re.sub(r"(?<= by)\n(\w)", lambda first: f" {first[1].lower()}", "\n".join(dict.fromkeys(keys)))
    return [name for key in joined.splitlines() if _tells(name := _as_a_name(key), index)]


def _without_repeats(labels: Sequence[str], index: Index) -> list[str]:
    """Of two that name the same the first stays, unless the other says that it is a margin."""
    labels = [each for each in labels if not any(_terms(each, index) < _terms(other, index) for other in labels)]
    margins = [each for each in labels if "margin" in each.lower()]
    fullest = {_terms(each, index): each for each in (*reversed(labels), *margins)}
    return list(dict.fromkeys(fullest[_terms(each, index)] for each in labels))


def _as_a_name(label: str) -> str:
    """ "(As a percentage of sales)" is "Share of sales". A date that is taken out leaves no "as of" behind."""
    label = re.sub(r"^\(?(?:as )?(?:an? )?(?:%|percent(?:age)?) of ([^()]*)\)?$", r"Share of \1", label, flags=re.I)
    name = _OF_UNITS.sub("", plain(_SPLIT.sub("", _A_PREAMBLE.sub("", label))))
    if (document := _A_DOCUMENT.search(name)) and not name.endswith("?"):
        rest = (name[: document.start()] + name[document.end() :]).strip()
        is_in_a_name = document.start() and len(rest.split()) > _LONGEST_CAPTION  # "since the Autumn Statement"
        has_an_item = vocabulary.line_items(word.term for word in vocabulary.words(rest))
        name = (name if is_in_a_name else rest) if has_an_item else ""
    return capitalised(_DANGLING.sub("", name))


def _names_the_split(label: str, split: str, index: Index) -> bool:
    """As "Mothers' age" does, over lines that are ages."""
    terms, by = _terms(label, index), _terms(split, index)
    last = vocabulary.words(label)[-1].term
    is_of_its_kind = last in {word.term for word in vocabulary.words(split)}
    is_of_its_kind |= bool(kind_of(split) and KINDS[kind_of(split)].fullmatch(label.rpartition("/")[2]))
    is_a_caption = not vocabulary.line_items(terms) and len(label.split()) <= _LONGEST_CAPTION
    return terms <= by or (is_of_its_kind and is_a_caption)


def _place_of(label: str, index: Index, *, is_the_title: bool) -> tuple[bool, ...]:
    """What is measured comes first, and then what narrows it, with names last."""
    is_measured = bool(vocabulary.line_items(_terms(label, index)) or _A_MEASURE.search(label))
    is_a_name = not (is_measured or is_the_title) and lowered(label, index)[:1].isupper()
    return not label.endswith("?"), not is_measured, is_a_name, bool(A_CASE.fullmatch(label))


def _case(facts: Sequence[Fact], said: Sequence[str], index: Index) -> list[str]:
    """A model has the same lines in each of its scenarios, so a figure is not known without its own."""
    cases = {next(filter(A_CASE.fullmatch, map(plain, _headings(each, index))), "") for each in facts}
    return [each for each in cases if each and len(cases) == 1 and not any(map(A_CASE.search, said))]


def _is_summed(fact: Fact, index: Index) -> bool:
    """A pivot table says what it adds up only at its top left."""
    return any(each.startswith("Sum of ") for each in _headings(fact, index))


def base_of(fact: Fact, index: Index) -> list[str]:
    """How many answered, if it is from a survey's table."""
    above = index.in_rows((fact.address[0], row) for row in range(fact.address[1])) if fact.address else ()
    bases = [each for each in above if _A_BASE.match(each.name) and each.evidence.column == fact.evidence.column]
    return [f"Base: {each.figure.quantity.value:,f} respondents." for each in bases[-1:] if is_an_answer(fact)]


def of_a_scorecard(names: Sequence[str], fact: Fact, index: Index) -> str:
    whose = [plain(key) for key in fact.keys[1:] if _AN_AVERAGE.search(key) and plain(key) not in names]
    return "; ".join([capitalised(listed([lowered(name) for name in names])), *whose, *_segment(fact, names, index)])


def _segment(fact: Fact, said: Sequence[str], index: Index) -> list[str]:
    """That in whose pages it stands, unless that is said already."""
    is_unsaid = fact.setting and not fact.setting <= _terms(" | ".join(said), index)
    named = (plain(each) for each in _headings(fact, index) if is_unsaid and index.segments.under([each]))
    return [each for each in named if not (_AN_ASIDE.match(each) or _SPLIT.search(each))][:1]


def corner_of(fact: Fact, index: Index) -> list[str]:
    """Its table's corner, if that says whose line item it is, as "International sales by market" does."""
    corner = index.source.tables[fact.address[0]].corner if fact.address else ""
    corner = plain(_SPLIT.sub("", index.facts.undated(corner)))
    items = vocabulary.line_items(terms := _terms(corner, index))
    return [corner] if items and items == vocabulary.line_items(fact.figure.subject) and terms > items else []


def _title(fact: Fact, asked: frozenset[str], split: str, index: Index) -> str:
    """The nearest of those that say most of what was asked. Any but the table's own must bear on it."""
    headings = (index.facts.undated(each) for each in (_lead_in(fact, index), *_headings(fact, index)))
    said = [_as_a_name(each) for each in headings if _tells(plain(each), index)]
    titles = [each if each.endswith("?") else trimmed(each) for each in said]
    fitting = [
        each
        for number, each in enumerate(titles)
        if _tells(each, index)
        and len(each.split()) <= _LONGEST_MEASURE
        and (not number or _bears_on(each, asked, index))
        and (_is_summed(fact, index) or not _names_the_split(each, split, index))
    ]
    if titles and titles[0].endswith("?") and titles[0] in fitting:
        return titles[0]
    item = vocabulary.line_items(fact.figure.subject)
    implied = [capitalised(min(item)[1:])] if len(item) == 1 and item <= asked else []
    return max(
        [*implied, *fitting],
        key=lambda each: len(asked & _terms(each, index)) + 1.5 * _names_an_item(each, asked, index),
        default="",
    )


def _bears_on(title: str, asked: frozenset[str], index: Index) -> bool:
    """One word, such as a sheet's "Depots", mostly names the lines and not what is measured."""
    terms = _terms(title, index)
    return bool(vocabulary.line_items(terms) or (asked & terms and (" " in title or asked <= terms)))


def _names_an_item(title: str, asked: frozenset[str], index: Index) -> bool:
    """For "Channel mix", the title "Revenue" says more than "Channels"."""
    terms = _terms(title, index)
    return terms == vocabulary.line_items(terms) and not vocabulary.line_items(asked)


def _lead_in(fact: Fact, index: Index) -> str:
    """On a slide, the heading is a finding, and the line under it says what is measured."""
    return index.source.tables[fact.address[0]].lead_in if fact.address and index.source.kind == "pptx" else ""


def _headings(fact: Fact, index: Index) -> Sequence[str]:
    table = index.source.tables[fact.address[0]] if fact.address else None
    title = "" if index.is_a_report else re.sub(r"\.\w{3,4}$", "", index.source.title)
    return (*reversed(table.headings), table.corner, table.rows[0].sheet, title) if table else ()


def _tells(label: str, index: Index) -> bool:
    return (
        not _AN_ASIDE.match(label)
        and bool(_terms(label, index) - vocabulary.OUTLINE)
        and not (is_total(label) and len(label.split()) < 3 and not _AN_AVERAGE.search(label))
    )


def _terms(text: str, index: Index) -> frozenset[str]:
    """Alone in a label, a word such as "Bookings" is no verb."""
    terms = index.company.terms(text)
    return vocabulary.telling(terms) or terms - vocabulary.FREE - vocabulary.GRAMMAR
