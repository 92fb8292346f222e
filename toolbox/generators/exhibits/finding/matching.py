"""Which of a request's words a candidate explains: by its labels, by the names of its lines, or by what those are."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from toolbox.evidence.glossary import glossary
from toolbox.evidence.index import Index
from toolbox.evidence.phrases import Phrase, Place, QueryWord, Role, sought_in, stems_of
from toolbox.figures import vocabulary
from toolbox.figures.figure import NOTHING
from toolbox.figures.segments import name_in
from toolbox.figures.vocabulary import Terms, line_items, telling
from toolbox.generators.exhibits.asking import IDLE, KINDS, LIGHT, RESIDUAL, Brief, kind_of
from toolbox.generators.exhibits.finding.candidates import Candidate
from toolbox.generators.exhibits.finding.initials import as_abbreviated
from toolbox.generators.exhibits.finding.kin import IN_FULL, KIN

ALIKE, _UNLIKE = 0.6, 0.3
_A_PLACE, _NAMED, _SLIGHT = 0.5, 0.75, 0.15
_WORTH = {Place.SECTION: 1, Place.TITLE: 0.9, Place.SENTENCE: 0.7, Place.AROUND: 0.6}
"""What a word counts for in a candidate's own labels, in its table's title, and further out."""
_CASH = frozenset(term for term in vocabulary.SIGNED if "profit" not in term and term != "@ebitda")
_A_COMPOUND = re.compile(r"\w+(?:-\w+)+")
_SAMPLE = 50
LEAD, COST = -1, "expens"
_WORKED_OUT = stems_of("margin rate ratio share mix")


@dataclass(frozen=True, eq=False)
class Sought:
    word: QueryWord
    piece: int
    """Which of the things that the request lists it is part of, or `LEAD`."""
    weight: float
    is_a_name: bool
    written: str

    @property
    def term(self) -> str:
        return self.word.term

    @property
    def is_slight(self) -> bool:
        return self.weight <= _SLIGHT


@dataclass(frozen=True)
class Axis:
    """What the request makes of a candidate's members, or of its slices."""

    names: Sequence[str] = ()
    named: tuple[str, ...] = ()
    fit: float = 0
    """From 0 to 1, that they are what the request splits the figures by."""
    is_called_for: bool = False
    """Some word that nothing else explains says what they are."""
    caption: str = ""
    is_captioned_otherwise: bool = False
    is_captioned_so: bool = False
    """With every word of the request's split."""
    is_so_called: bool = False
    """The source's own words bear out what the request calls them."""


@dataclass(frozen=True)
class Match:
    candidate: Candidate
    covers: dict[Sought, float]
    """From 0 to 1, how well each word is explained."""
    by_labels: dict[Sought, float]
    members: Axis
    slices: Axis

    @property
    def lost(self) -> tuple[str, ...]:
        return tuple(each.written for each, cover in self.covers.items() if cover < 0.4 and not each.is_slight)


class Matcher:
    def __init__(self, brief: Brief, index: Index) -> None:
        self._brief, self._index = brief, index
        pieces = {LEAD: brief.lead} | {n: as_abbreviated(piece, index) for n, piece in enumerate(brief.pieces)}
        self.sought = [each for piece, text in pieces.items() for each in self._sought_in(text, piece)]
        self.dimension = list(sought_in(brief.dimension, Role.OWN, index.company))
        self.words = [*(each.word for each in self.sought), *self.dimension]
        self.said = index.company.terms(brief.text).union(*(each.word.stems for each in self.sought))
        self.said |= NOTHING.union(*(KIN.get(each.term, ()) for each in self.words))
        self.said |= {short for short, long in IN_FULL.items() if _rarity(long & self.said) > 0.3 * _rarity(long)}
        self._hits, self._kinds, self._axis = cache(self._hits_in), cache(self._kinds_of), cache(self._axis_of)

    def match(self, candidate: Candidate) -> Match:
        rings = {worth: words_of(e for e in candidate.labels if e.place <= place) for place, worth in _WORTH.items()}
        by_labels = {each: max(w * covers(each.word, ring) for w, ring in rings.items()) for each in self.sought}
        own = {each for each in self.sought if covers(each.word, rings[1]) > _NAMED}
        explained, axes = dict(by_labels), []
        lists = tuple(each.name for each in candidate.group.members), tuple(filter(None, candidate.slices))
        for names, caption in zip(lists, candidate.captions, strict=True):
            known = tuple(1 if each in own else cover for each, cover in explained.items())
            axis, more = self._axis(names, caption, known) if names else (Axis(), {})
            axes.append(axis)
            explained |= more
        return Match(candidate, explained, by_labels, *axes)

    def named(self, names: Sequence[str]) -> Sequence[str]:
        return self._axis(tuple(names), "", (0,) * len(self.sought))[0].named

    def phrase(self, name: str) -> Phrase:
        return self._index.facts.phrase(name, Place.ROW)

    def _sought_in(self, text: str, piece: int) -> Iterable[Sought]:
        words = [each for each in sought_in(text, Role.OWN, self._index.company) if not self._is_its_owner(each.term)]
        written = {word.term: text[word.start : word.end] for word in self._index.company.words(text)}
        # "Time" is a slight word, but not in "on-time", and nor is "us" as "US".
        meant = self._index.company.terms(" ".join(_A_COMPOUND.findall(text))) & (LIGHT | IDLE)
        meant |= {each.term for each in words if each.has_capital or written.get(each.term) != "us"} & vocabulary.PLACES
        terms = frozenset(each.term for each in words)
        meant |= terms & self._lone_names if self._brief.pieces[1:] and not self._brief.is_a_sentence else NOTHING
        if not (telling(terms) or self._brief.is_a_sentence):  # "Yield" is all that there is to go by.
            meant |= terms - IDLE - LIGHT - vocabulary.FREE - vocabulary.GRAMMAR - _WORKED_OUT
        for word in [each for each in words if each.term not in vocabulary.FREE] or words:
            is_slight = (
                word.term in IDLE
                or word.term in LIGHT
                or word.term in ("1", "000")
                or not vocabulary.is_telling(word.term)
            )
            is_slight &= word.term not in meant and not (word.term == COST and line_items(terms) <= {"@employees"})
            if is_slight and word.stems <= IDLE and (word.term == "us" or word.term not in self._index.label_terms):
                continue
            weight = 1 if word.term[0] in "@#" else _SLIGHT if is_slight else glossary().rarity(word.term)
            is_proper = word.has_capital and word.term[0] not in "@#" and not glossary().is_everyday(word.term)
            yield Sought(
                word,
                piece,
                weight * (0.5 if piece == LEAD and not is_slight else 1),
                word.term in vocabulary.PLACES or (is_proper and not is_slight),
                written.get(word.term, word.term),
            )

    @cached_property
    def _lone_names(self) -> Terms:
        """In a list, "expansion" is the line of that name, and no way of saying that something grew."""
        labels = (line.label for table in self._index.tables.tables for line in table.lines[:_SAMPLE])
        return NOTHING.union(*(each.terms for each in labels if len(each.terms) == 1 and not each.is_change)) & IDLE

    def _is_its_owner(self, term: str) -> bool:
        """As "Pepsi" is of PepsiCo's report."""
        return len(term) > 3 and (self._index.company.name or "").lower().startswith(term)

    def _axis_of(self, names: Sequence[str], caption: str, known: Sequence[float]) -> tuple[Axis, dict[Sought, float]]:
        """With the words that it explains better than is `known` already."""
        before, own_caption = dict(zip(self.sought, known, strict=True)), caption.partition(" |  | ")[0]
        called = {
            each: 0.9
            for each in self.sought
            if (before[each] < 1 or kind_of(each.written)) and self._says_what_they_are(each, names, own_caption)
        }
        common = {each: 0.9 for each in self.sought if not self._singles_out(each, names)}
        more, named = called | common, list[str]()
        for piece in dict.fromkeys(each.piece for each in self.sought):
            words = [
                each for each in self.sought if each.piece == piece and not (each in called and kind_of(each.written))
            ]
            for name in self._named_by(words, names, before):
                named.append(name)
                more |= {each: hit for each, hit in self._hits(name).items() if each in words}
        kind, dimension = self._brief.kind, self.dimension
        fit = self._fit(dimension, kind, names, own_caption)
        is_otherwise = fit < 0.5 and any(
            t[0] != "@" for t in self.phrase(own_caption).naming - vocabulary.OUTLINE - LIGHT
        )
        fit = max(fit, 0.85 * self._fit(dimension, kind, names, caption) * (0.5 if is_otherwise else 1))
        heading, around = (words_of([self.phrase(each)]) for each in (own_caption, caption))
        # Further out, a word that is only like it says nothing: "Buyers" are no sellers.
        is_said = all(covers(w, heading) > _NAMED or covers(w, around) == 1 for w in dimension[:-1] or dimension)
        is_of_its_kind = kind != "region" or self.kinds(names)["region"] > 0.7
        is_captioned_so = bool(dimension) and all(word.term in heading for word in dimension)
        is_said &= is_captioned_so or not (dimension[1:] and self.phrase(own_caption.partition(" | ")[0]).naming)
        axis = Axis(
            names=names,
            named=tuple(dict.fromkeys(named)),
            fit=fit,
            is_called_for=bool(called),
            caption=own_caption.partition(" | ")[0],
            is_captioned_otherwise=is_otherwise,
            is_captioned_so=is_captioned_so,
            is_so_called=fit > 0.4
            and not is_otherwise
            and (is_said or (self._brief.says("any_split") and not dimension[1:] and is_of_its_kind)),
        )
        return axis, {each: cover for each, cover in more.items() if cover > before[each]}

    def _says_what_they_are(self, sought: Sought, names: Sequence[str], caption: str) -> bool:
        is_a_noun = not (sought.is_a_name or sought.term in IDLE) and sought.term[0] not in "@#"
        kind = kind_of(sought.written)
        return is_a_noun and self._fit([sought.word], kind, names, caption) > (0.54 if kind else 0.66)

    def _named_by(self, piece: Sequence[Sought], names: Sequence[str], before: dict[Sought, float]) -> Iterator[str]:
        """The name that has most of the piece's words and fewest others, and then any more that it names by name."""
        is_listed = len(self._brief.pieces) > 1 and all(each.piece != LEAD for each in piece)
        naming = [each for each in piece if not each.is_slight] or piece
        if not is_listed:
            naming = [e for e in naming if self._singles_out(e, names) and (before[e] < 0.8 or self._brief.is_a_claim)]
        gains = {}
        for name in names:
            hits = {each: hit for each, hit in self._hits(name).items() if each in piece}
            is_just_it = is_listed and self._is_just(name, piece)
            if any(hits.get(each, 0) > _NAMED and (hits[each] > before[each] or is_just_it) for each in naming):
                unasked = set(self.phrase(name).terms) - self.said - vocabulary.FREE
                if len(unasked) > 1 and all(each.term[0] == "@" for each in hits):
                    continue  # "Sales" do not name "Advertising and sales promotion".
                gains[name] = sum(hit * each.weight for each, hit in hits.items()) - 0.05 * len(unasked)
        used: set[Sought] = set()
        for name in sorted(gains, key=gains.__getitem__, reverse=True):
            own = {each for each in naming if self._hits(name).get(each, 0) > _NAMED} - used
            if not used or any(each.word.has_capital or self._is_just(name, [each]) for each in own):
                used |= own
                yield name

    def _is_just(self, name: str, piece: Sequence[Sought]) -> bool:
        """In "immigrants vs non-immigrants", the first is the name that says no more than all of them do."""
        return set(self.phrase(name).terms) <= {each.term for each in piece}

    def _singles_out(self, sought: Sought, names: Sequence[str]) -> bool:
        return 2 * sum(self._hits(name).get(sought, 0) > _NAMED for name in names) < max(len(names), 3)

    def _hits_in(self, name: str) -> dict[Sought, float]:
        words = words_of([self.phrase(name)])
        return {each: hit for each in self.sought if (hit := covers(each.word, words))}

    def _fit(self, words: Sequence[QueryWord], kind: str, names: Sequence[str], caption: str) -> float:
        if not words:
            return 0
        phrases = [self.phrase(name) for name in names if not RESIDUAL.search(name)] or [self.phrase(names[0])]
        said = words_of([self.phrase(caption)]) | frozenset.intersection(*(frozenset(each.terms) for each in phrases))
        own = [word for word in words if vocabulary.is_telling(word.term)] or words
        found = [covers(word, said) for word in own]
        by_words = max(0.6 * max(found) + 0.3 * min(found), 0.55 * bool(kind and KINDS[kind].search(caption)))
        by_names = self._kinds(tuple(phrases))[kind]
        by_words *= 0.6 if kind == "region" and not by_names else 1
        return min(1, max(by_names, by_words) + 0.3 * min(by_names, by_words))

    def kinds(self, names: Sequence[str]) -> dict[str, float]:
        return self._kinds(
            tuple(self.phrase(name) for name in names if not RESIDUAL.search(name)) or (self.phrase(""),)
        )

    def _kinds_of(self, phrases: Sequence[Phrase]) -> dict[str, float]:
        """From 0 to 1, that they are of each of the `kinds` in `asking.toml`, going by their names alone."""
        count = len(phrases)
        items = sum(bool(line_items(each.terms)) and not name_in(frozenset(each.terms)) for each in phrases) / count
        places = sum(map(_is_a_place, phrases)) / count
        sections = sum(name_in(frozenset(each.terms)) in self._headed for each in phrases) / count
        centres = sum(name_in(frozenset(each.terms)) in self._index.segments.profit_centres for each in phrases) / count
        cases = sum(not _CASES.isdisjoint(each.stems) for each in phrases) / count
        return {
            "item": items,
            "section": sections,
            "region": places,
            "segment": max(0.42, sections, 0.8 * centres) * (1 - items),
            "profit centre": centres,
            "product": 0.45 * (1 - places) * (1 - items) * (1 - 0.5 * sections),
            "type": 0.7 * (1 - places) * (1 - 0.5 * sections),
            "": 0.45 * (1 - places) * (1 - items),
            "function": 0.45 * (1 - places) + 0.4 * items,
            "answer": 0,
            "scenario": cases,
            "peer": 0.6 * (1 - items),
        }

    @cached_property
    def _headed(self) -> set[Terms]:
        """The names that have a section or a sheet of their own, as a company's segments do."""
        headings = {heading for table in self._index.source.tables for heading in table.headings}
        return {name_in(self.phrase(each).naming) for each in headings} - {NOTHING}


_CASES = stems_of("base upside downside low high bull bear best worst central case scenario option")


def _rarity(terms: Terms) -> float:
    return sum(map(glossary().rarity, terms))


def words_of(labels: Iterable[Phrase]) -> Terms:
    printed = NOTHING.union(*(label.stems.union(label.terms) for label in labels))
    return printed.union(*(IN_FULL[term] for term in printed & IN_FULL.keys()))


@lru_cache(100_000)
def covers(word: QueryWord, among: Terms) -> float:
    """A line item is met only by itself, or by its very words. A bare "profit" is any profit or result."""
    if word.term in among:
        return 1
    if not among.isdisjoint(KIN.get(word.term, ())):
        return 0.8
    if word.term[0] in "@#":
        is_a_profit = word.term == "@profit" and bool(among & (vocabulary.SIGNED | {"result"}) - _CASH)
        return 0.9 if is_a_profit or (word.stems <= among and not line_items(among)) else 0
    plain = sorted(term for term in among if term[0] != "#")
    likeness = float(glossary().likeness([word.term], plain).max(initial=0))
    is_reversed = any(word.term in one and among & other for one, other in vocabulary.OPPOSITES)
    if is_reversed or word.term in vocabulary.PLACES or _is_a_place(Phrase(Place.ROW, (word.term,), NOTHING)):
        return 0.9 * (not is_reversed and any(_is_kin(word.term, other) for other in plain))
    return 0.9 * min(1, max(0, (likeness - _UNLIKE) / (ALIKE - _UNLIKE)))


def _is_kin(term: str, other: str) -> bool:
    """As "Polish" is to "Poland". Neighbours are very much alike too, but begin otherwise."""
    return term[:3] == other[:3] and glossary().likeness([term], [other])[0, 0] >= ALIKE


@lru_cache(10_000)
def _is_a_place(name: Phrase) -> bool:
    terms = sorted(telling(name.terms) - line_items(name.terms))
    places = sorted(vocabulary.PLACES - {"online"} | {"countri", "region", "citi", "north", "south", "east", "west"})
    return bool(terms) and 2 * int((glossary().likeness(terms, places).max(axis=1) >= _A_PLACE).sum()) >= len(terms)
