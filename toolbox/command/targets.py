"""Finding the parts, paragraphs and sources that words point at: by number, position, title, topic or selection."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from toolbox.command.lookup import existing, no_such_part, no_such_source
from toolbox.command.parts import Part
from toolbox.command.proposals import DeclinedError
from toolbox.command.state import State, texts_of
from toolbox.command.tagging import plain_words, stems
from toolbox.command.wording import ALIKE, COMPOUNDS, ECHOING, EMPTY, TAGS
from toolbox.command.words import Found, Words
from toolbox.models.protocols import Embedder

T = TypeVar("T")
Spot = tuple[int, int]
"""The numbers of a part, and of a paragraph in it."""

_PLACE = "(?: ORDINAL [TO FROM DASH]? THE? [LAST END] | [ORDINAL LAST PENULTIMATE MIDDLE] )"
# Every way to name one part, so plainly that it can be told from the words around it.
MENTION = (
    f"(?: THE? (?: PART NUMBER | (?:{_PLACE}|START) PART | THIS PART | COVER"
    " | PART [CALLED ABOUT ON]? NAME | NAME PART?"
    "| QUOTE PART | PART CALLED QUOTE ) | THE WORD{1,5} PART )"
)
_TOPICAL = {"WORD", "NAME", "QUOTE", "THING", "VERB", "NUMBER", "SOURCE", "LIST"}
_SMALL = {"THE", "A", "OF", "ON", "TO", "AND", "IS", "FOR"}
_SUBJECTS = {stem: stems(group)[0] for group in ALIKE for stem in stems(group)}
_IN_BODY, _SURE, _POSSIBLE, _LEAD, _ALIKE = 0.75, 0.6, 0.52, 0.1, 0.63
_MOST_CANDIDATES, _MOST_EMBEDDED = 5, 40


class AmbiguousError(Exception):
    def __init__(self, count: int) -> None:
        self.count = count


def terms(text: str) -> set[str]:
    text = " ".join(plain_words(text)).replace("-", " ")
    for compound in COMPOUNDS:
        text = text.replace(compound, compound.split()[-1])
    pieces = [word for word in text.split() if word not in EMPTY and TAGS.get(word) not in _SMALL]
    return {_SUBJECTS.get(stem, stem) for stem in stems(pieces)}


def topic_of(words: Words) -> str:
    return words.where(lambda word: word.tag in _TOPICAL and word.plain not in EMPTY).plain


class Finder:
    """Where words fit several things, it takes the next of `picks`, or raises `AmbiguousError` if there is none."""

    def __init__(self, state: State, embedder: Embedder, picks: Sequence[int] = ()) -> None:
        self.state, self.embedder, self._picks = state, embedder, iter(picks)

    def choose(self, options: Sequence[T]) -> T:
        pick = next(self._picks, None)
        if pick is None:
            raise AmbiguousError(min(len(options), _MOST_CANDIDATES))
        return options[pick]

    def part(self, words: Words, context: Iterable[Words] = ()) -> int:
        found = self.parts(words, context)
        return self.choose(found) if found[1:] else found[0]

    def parts(self, words: Words, context: Iterable[Words] = ()) -> list[int]:
        state = self.state
        if found := words.find("EXCEPT"):
            spared = self.parts(found.after)
            return [
                n
                for n in (self.parts(found.before) if found.before.has("[^ALL THE PARTS ON FROM]") else state.numbers)
                if n not in spared
            ]
        if found := words.find("^ [^WORD NAME NUMBER]*? (?:PART|THE WORD) THAT? [IS GO]? ([AFTER BEFORE]) (?=.)"):
            return [existing(self.state, self.part(found.after) + (1 if found[1].has("AFTER") else -1))]
        if numbers := self._numbered(words):
            return numbers
        if pieces := self._listed(words):
            return [number for piece in pieces for number in self.parts(piece)]
        if topic_of(words):
            return self._about(words)
        if words.has("ALL .* [PART PARTS] | EVERYWHERE | FILE"):
            return list(state.numbers)
        return self._implied(words, context)

    def _implied(self, words: Words, context: Iterable[Words]) -> list[int]:
        """What "it" or "this slide" stands for."""
        state = self.state
        for other in () if words.has("THIS") else context:
            if (found := other.find(MENTION)) and not found.whole.has("THIS") and not found.after.has("^ PART"):
                return self.parts(found.whole)
            if found := other.find("PART [ABOUT ON WITH] [THE WORD AND]+"):
                return self.parts(found.whole)
            if words.has("IT PART") and topic_of(other):  # "We can't show rivals, so cut that slide"
                return self._about(other)
            if titled := next(filter(None, (self.titled(run.whole) for run in other.find_all("WORD+"))), None):
                return titled
        if selected := state.selected_parts():
            return selected
        raise DeclinedError(f"It is not clear which {state.kind} is meant.", "Select it, or give its number or title.")

    def scope(self, words: Words, context: Iterable[Words] = ()) -> tuple[list[int], Words]:
        """The parts within which something is to be found, if any are named, and the other words."""
        found = words.find("[ON FROM OF OUT TO FOR]* THE? PARTS NUMBER ([COMMA AND TO DASH]+ NUMBER)*")
        found = found or words.find(f"[ON FROM OF OUT TO FOR]+ {MENTION} (?! [BULLET WORD])") or words.find(MENTION)
        if found:
            return self.parts(found.whole), found.rest
        if (
            (found := words.find("[ON FROM OF OUT] THE? (WORD+) PART? $"))
            and found.rest.has("[WORD QUOTE BULLET BULLETS NUMBER ADD VERB] | ^ $")
            and (titled := self.titled(found[1]))
        ):
            return titled, found.rest
        for other in context:
            if found := other.find(MENTION):
                return self.parts(found.whole), words
        return [], words

    def titled(self, words: Words) -> list[int]:
        """The one part whose title has all of these words, if there is one."""
        wanted = terms(topic_of(words))
        found = [n for n in self.state.numbers if wanted and wanted <= terms(self.state.part(n).title)]
        return found if len(found) == 1 else []

    def paragraphs(self, words: Words, within: Sequence[int], context: Iterable[Words] = ()) -> list[Spot]:
        state = self.state
        spots = [(n, at) for n in within or state.numbers for at in range(1, len(state.part(n).paragraphs) + 1)]
        is_topical = bool(topic_of(words.without("NUMBER")))
        placed = words.find(
            "[BULLET BULLETS] NUMBER ([COMMA AND TO DASH]+ NUMBER)*"
            f" | ({_PLACE}|[START END]) ([COMMA AND] {_PLACE})* NUMBER? WORD? ([BULLET BULLETS]|$)"
        )
        if placed and not within and placed.whole.has("WORD"):  # "the second risk"
            within = self.titled(placed.whole)
        if placed and (within or not is_topical):
            number = self.choose(within) if within[1:] else within[0] if within else self.part(words[:0], context)
            return [(number, at) for at in _positions(placed.whole, len(state.part(number).paragraphs))]
        if is_topical:
            texts = {spot: state.part(spot[0]).paragraphs[spot[1] - 1].text for spot in spots}
            scores = self._scored(
                topic_of(words), {spot: (text, state.part(spot[0]).title) for spot, text in texts.items()}
            )
            where = state.named(within[0]) if len(within) == 1 else "the file"
            missing = DeclinedError(
                f"No paragraph in {where} is about “{topic_of(words)}”.", "Quote some of its words."
            )
            return self._best(scores, missing, every=words.has("ALL | BULLETS"))
        if within and words.has("ALL | BULLETS"):
            return spots
        for other in () if words.has("THIS") else context:
            rest = other.without(MENTION)
            if (named := rest.find("QUOTE | [WORD ORDINAL LAST]+ BULLET | BULLET [ABOUT ON NUMBER] .*")) or topic_of(
                rest
            ):
                return self.paragraphs(named.whole if named else rest, within)
        chosen = {each.block for each in state.selection}
        if selected := [(n, at) for n, at in spots if state.part(n).paragraphs[at - 1].id in chosen]:
            return selected
        if within and spots:
            return [self.choose(spots) if spots[1:] else spots[0]]
        raise DeclinedError("It is not clear which paragraph is meant.", "Select it, or quote some of its words.")

    def sources(self, words: Words) -> list[int]:
        listed = self.state.sources
        if found := words.find(f"SOURCE NUMBER | {_PLACE} SOURCE"):
            return _positions(found.whole, len(listed))
        if link := words.find("URL"):
            scores = {n: float(link.whole.plain in each.address.lower()) for n, each in enumerate(listed, 1)}
        elif topic := topic_of(words.without("SOURCE")):
            names = {
                n: (each.title.replace("_", " ").replace(".", " "), f"{each.alias or ''} {each.address}")
                for n, each in enumerate(listed, 1)
            }
            scores = self._scored(topic, names)
        elif listed:
            numbers = list(range(1, len(listed) + 1))
            return numbers if words.has("ALL") or not listed[1:] else [self.choose(numbers)]
        else:
            scores = {}
        return self._best(scores, no_such_source(self.state, f"source like “{topic_of(words) or words.typed}”"))

    def position(self, words: Words, count: int) -> int:
        return _positions(words, count)[0]

    def _numbered(self, words: Words) -> list[int]:
        if words.has("COVER") and not words.has("NAME"):
            return [existing(self.state, 1)]
        runs = "NUMBER ([COMMA AND TO DASH]+ PART? NUMBER)*"
        found = words.find(
            f"[PART PARTS PLACES] {runs} | ^ THE? {runs} $"
            f" | {_PLACE} ([COMMA AND] THE? {_PLACE})* NUMBER? (PART|PARTS|$) | PART {_PLACE} | START PART"
        )
        found = found or (words.find(_PLACE) if not topic_of(words) else None)
        if not found:
            return []
        numbers = [
            existing(self.state, each)
            for each in _positions(found.whole, self.state.last, found.after.has("^ FROM THE? END"))
        ]
        if found.rest.has("AND"):
            return [*numbers, *(self.parts(found.rest.without("AND")) if found.rest.has("[NAME PART]") else ())]
        # "Slide 7, Pricing", when Pricing is slide 5, may mean either.
        if (name := found.rest.find("NAME")) and not numbers[1:] and (named := self._about(name.whole)) != numbers:
            return [self.choose([*numbers, *named])]
        return numbers

    def _listed(self, words: Words) -> list[Words]:
        pieces = [found.whole for found in words.find_all("[^AND COMMA]+")]
        are_parts = words.has("PARTS $") or all(each.has("[NAME PART]") for each in pieces)
        return [each.without("PARTS") for each in pieces] if pieces[1:] and are_parts else []

    def _about(self, words: Words) -> list[int]:
        state, topic = self.state, topic_of(words)
        parts = {n: state.part(n) for n in state.numbers}
        names = [found.whole.plain for found in words.find_all("^ THE? NAME PART")]
        for wanted in map(terms, (topic, *names)):
            if exact := [n for n, part in parts.items() if wanted and terms(part.title) == wanted]:
                return exact if words.has("ALL | PARTS") or not exact[1:] else [self.choose(exact)]
        bodies = {n: (_subject(part), " ".join(texts_of(part).values())) for n, part in parts.items()}
        return self._best(
            self._scored(topic, bodies), no_such_part(state, f"{state.kind} about “{topic}”"), words.has("ALL | PARTS")
        )

    def _scored(self, topic: str, things: dict[T, tuple[str, str]]) -> dict[T, float]:
        """Each thing has a name and a body. Shared words count most; the model settles what they leave open."""
        wanted = terms(topic)
        shares = {}
        for key, (name, body) in things.items():
            named, held = terms(name), terms(body)
            # One word in passing does not make a thing about it, whereas two shared words excuse a stray third.
            worth = _IN_BODY / 2 if named & terms(ECHOING) or len(wanted) == 1 else _IN_BODY
            shared = len(wanted & (named | held))
            asked = shared + (len(wanted) - shared) / 2 if shared > 1 else max(len(wanted), 1)
            shares[key] = sum(1 if term in named else worth * (term in held) for term in wanted) / asked
        ranked = sorted(shares, key=lambda key: -shares[key])
        if not ranked or (shares[ranked[0]] == 1 and all(shares[key] < 1 for key in ranked[1:])):
            return {key: float(share == 1) for key, share in shares.items()}
        ranked = ranked[:_MOST_EMBEDDED]
        texts = [text for key in ranked for text in (things[key][0], " ".join(things[key])[:200])]
        vectors = self.embedder.embed([topic, *texts])
        likeness = (vectors[1:] @ vectors[0]).reshape(-1, 2).max(axis=1)
        return {
            key: max(0.75 * shares[key] + 0.5 * float(like), float(like) * _SURE / _ALIKE)
            for key, like in zip(ranked, likeness, strict=True)
        }

    def _best(self, scores: dict[T, float], missing: DeclinedError, every: bool = False) -> list[T]:
        ranked = sorted((key for key in scores if scores[key] >= _POSSIBLE), key=lambda key: -scores[key])
        if not ranked:
            raise missing
        close = [key for key in ranked if scores[ranked[0]] - scores[key] < _LEAD]
        if scores[ranked[0]] < _SURE:
            return [self.choose(ranked)]
        return [key for key in scores if key in close] if every or not close[1:] else [self.choose(close)]


def _subject(part: Part) -> str:
    """What it is about at a glance: its title, its exhibits and the names of its table's rows."""
    rows = [cell.text for cell in part.cells if cell.column == 0]
    return " ".join([part.title, *part.objects, *(["table", *rows] if rows else [])])


def _positions(words: Words, count: int, from_end: bool = False) -> list[int]:
    """What "2 to 4", "second to last" or "the last two" mean in a row of `count`."""
    if found := words.find("^ [^NUMBER]* ([ORDINAL LAST]) (NUMBER)"):
        size = min(found[2].row[0].number, count + 1)
        return list(range(count - size + 1, count + 1) if found[1].has("LAST") else range(1, size + 1))
    return list(
        _each_position(
            words.find_all(
                "NUMBER [TO DASH] PART? NUMBER | ORDINAL [TO FROM DASH]? THE? [LAST END]"
                " | [NUMBER ORDINAL LAST PENULTIMATE MIDDLE START END]"
            ),
            count,
            from_end,
        )
    )


def _each_position(mentions: Iterable[Found], count: int, from_end: bool) -> Iterator[int]:
    for mention in (each.whole for each in mentions):
        first, last = mention.row[0].number, mention.row[-1].number
        if mention.has("NUMBER .+"):
            yield from range(first, min(last, count + 1) + 1) if first <= min(last, count) else (first,)
        elif mention.has("[LAST END]") or from_end:
            yield count + 1 - (first or 1)
        else:
            yield {"PENULTIMATE": count - 1, "MIDDLE": (count + 1) // 2, "START": 1}.get(mention.row[0].tag, first)
