"""A document's confidential sources: citing them by their aliases, and finding where a file gives one away."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import PurePath
from typing import NamedTuple
from urllib.parse import unquote

from addon.citations import one_line
from addon.edits import Cite, Reference
from addon.grid import row_title
from addon.living import ever_cited, insertions_of
from addon.references import worded
from addon.workspace import SourceEntry, Workspace
from toolbox.checking.blocks import Block
from toolbox.errors import TieoutError
from toolbox.records import Record
from toolbox.sources.source import UnreadableError
from toolbox.text import normalise

_KEPT_UNDER = "confidential/"
_TELLING_RUN = 8
"""This many words in a row make a quote, however the rest was reworded."""
_SHORTEST_QUOTE = 4
_IN_ANY_TITLE = frozenset(
    {
        *("and", "for", "from", "the", "with", "csv", "docx", "html", "pdf", "pptx", "txt", "xlsx"),
        *("call", "data", "expert", "interview", "interviews", "meeting", "notes", "report", "transcript"),
    }
)
_WORD = re.compile(r"[^\W_]+")
_SAID_BY = re.compile(r"• (?P<note>.+) \((?P<speaker>[^()]+)\)")
"""A note that a built deck has only in its speaker notes. Its speaker is still listed under References."""
_SCHEME = re.compile(r"^https?://(?:www\.)?", re.IGNORECASE)

Words = tuple[str, ...]


class Leak(NamedTuple):
    block: Block
    why: str


class _Confidence(Record):
    """It outlives its source's place in the list, as the citations in the file do."""

    source: SourceEntry
    speakers: tuple[str, ...] = ()


def remember(workspace: Workspace) -> None:
    """Call it before a source may be replaced or removed."""
    secrets = Secrets(workspace)
    for source in (source for source in workspace.sources() if source.alias):
        speakers = tuple(name for name, own in secrets.speakers.items() if own.version in _versions(source))
        workspace.keep(_KEPT_UNDER + (source.version or source.id), _Confidence(source=source, speakers=speakers))


def set_alias(workspace: Workspace, source_id: str, alias: str | None) -> None:
    """With none, its earlier versions cease to be confidential too."""
    workspace.set_alias(source_id, alias)
    for source in (source for source in workspace.sources() if source.id == source_id and not alias):
        for name in (source.id, *_versions(source)):
            workspace.forget(_KEPT_UNDER + name)
    remember(workspace)


def confidential(workspace: Workspace) -> list[SourceEntry]:
    """Those that were removed or replaced, then those in the list."""
    kept = (each.source for each in workspace.kept_under(_KEPT_UNDER, _Confidence).values())
    return [*kept, *(source for source in workspace.sources() if source.alias)]


def aliases(workspace: Workspace) -> dict[str, str]:
    """By version."""
    return {version: source.title for source in confidential(workspace) for version in _versions(source)}


class Secrets:
    """All by which a reader could tell a confidential source: its names, its links, its speakers and its words."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.sources = confidential(workspace)
        self._by_version = {version: source for source in self.sources for version in _versions(source)}

    def aliased(self, cite: Cite) -> Cite | None:
        """None if it quotes nothing confidential. Its working goes, since that is made of the source's figures."""
        sources = [self._source_of(reference) for reference in cite.references]
        references = tuple(worded(r, s) if s else r for r, s in zip(cite.references, sources, strict=True))
        return cite.model_copy(update={"references": references, "working": None}) if any(sources) else None

    def leaks_in(self, blocks: Iterable[Block]) -> Iterator[Leak]:
        lengths = {len(words) for words in (*self._names, *self._quotes)} | {_TELLING_RUN}
        for block in blocks if self.sources else ():
            words = _words(block.text)
            # A name of one word, such as the "Pricing" of pricing.xlsx, is surely a name only in a citation.
            shortest = 1 if block.kind in ("source_line", "footnote") else 2
            found = [run for length in lengths if length >= shortest for run in _runs(words, length)]
            if source := next((self._names[run] for run in found if run in self._names), None):
                yield Leak(block, f"It names or links to the source that is cited as “{source.alias}”.")
            elif source := next(filter(None, map(self._quoted, found)), None):
                yield Leak(block, f"It quotes “{source.alias}” word for word.")

    def hints_in(self, blocks: Sequence[Block]) -> dict[str, list[Block]]:
        """Single words of those names, such as a surname, that the file uses as names. Only a person can judge."""
        written = [(block, set(_WORD.findall(block.text))) for block in blocks]
        ordinary = _IN_ANY_TITLE.union(*self._public, *(words for _, words in written))
        telling = {word for name in self._names for word in name if word.isalpha() and len(word) > 2} - ordinary
        hints: dict[str, list[Block]] = {}
        for block, words in written:
            for word in sorted(word for word in words if word.casefold() in telling):
                hints.setdefault(word, []).append(block)
        return hints

    def unsearched(self) -> list[SourceEntry]:
        """Those whose text is gone. Raises for one still in the list, since that can be put right."""
        listed = {source.id for source in self._workspace.sources()}
        unread = [source for source, words in self._texts if not words]
        if source := next((each for each in unread if each.id in listed), None):
            raise TieoutError(
                "confidential_unread",
                f"No copy can be made: {source.name} has not been read, so this file cannot be searched for the words "
                f"of “{source.alias}”. Look under Sources, and try again once it is ready or you have removed it.",
            )
        return unread

    @cached_property
    def alias_by_name(self) -> dict[str, str]:
        """Each name as Tieout would have written it."""
        return {one_line(name): source.title for name, source in self._named if _key(name) in self._names}

    @cached_property
    def speakers(self) -> dict[str, SourceEntry]:
        """A note from a file of interviews is cited by who said it, with no version to say which file that was."""
        kept = self._workspace.kept_under(_KEPT_UNDER, _Confidence).values()
        speakers = {name: each.source for each in kept for name in each.speakers}
        notes = {(each.title, _words(each.quote)) for each in self._references if not each.version}
        sections = (each for kept in insertions_of(self._workspace) for each in kept.sections) if self.sources else ()
        said = (_SAID_BY.fullmatch(remark) for section in sections for remark in section.remarks)
        notes |= {(each["speaker"], _words(each["note"])) for each in said if each}
        for source, words in self._texts if notes else ():
            whole = _spaced(words)
            for name, note in notes:
                if _spaced(note) in whole and (len(note) >= _SHORTEST_QUOTE or _spaced(_words(name)) in whole):
                    speakers[name] = source
        return speakers

    def _source_of(self, reference: Reference) -> SourceEntry | None:
        return self._by_version.get(reference.version) if reference.version else self.speakers.get(reference.title)

    def _quoted(self, run: Words) -> SourceEntry | None:
        return self._quotes.get(run) or (self._passages.get(hash(run)) if len(run) == _TELLING_RUN else None)

    @cached_property
    def _references(self) -> list[Reference]:
        citations = ever_cited(self._workspace) if self.sources else ()
        return [reference for citation in citations for reference in citation.cite.references]

    @cached_property
    def _cited(self) -> list[tuple[Reference, SourceEntry]]:
        return [(reference, source) for reference in self._references if (source := self._source_of(reference))]

    @cached_property
    def _texts(self) -> list[tuple[SourceEntry, Words]]:
        return [(source, self._words_of(source)) for source in {each.id: each for each in self.sources}.values()]

    def _words_of(self, source: SourceEntry) -> Words:
        try:
            return _words(self._workspace.text_of(source))
        except UnreadableError:
            return ()

    @cached_property
    def _public(self) -> list[Words]:
        """The aliases, and the titles of the other sources."""
        others = (source for source in self._workspace.sources() if source.version not in self._by_version)
        return [_words(source.title) for source in (*self.sources, *others)]

    @cached_property
    def _named(self) -> list[tuple[str, SourceEntry]]:
        named = [(name, source) for source in self.sources for name in _names_of(source)]
        named += self.speakers.items()
        named += [(name, source) for reference, source in self._cited for name in (reference.title, reference.url)]
        return [(name, source) for name, source in named if name]

    @cached_property
    def _names(self) -> dict[Words, SourceEntry]:
        public = "|".join(map(_spaced, self._public))
        names = {_key(name): source for name, source in self._named}
        telling = (name for name in names if not _IN_ANY_TITLE.issuperset(name) and _spaced(name) not in public)
        return {name: names[name] for name in telling}

    @cached_property
    def _quotes(self) -> dict[Words, SourceEntry]:
        """These are known even once the source's text is gone."""
        quotes = ((_words(reference.quote), source) for reference, source in self._cited)
        return {
            run: source
            for words, source in quotes
            if len(words) >= _SHORTEST_QUOTE
            for run in _runs(words, min(len(words), _TELLING_RUN))
        }

    @cached_property
    def _passages(self) -> dict[int, SourceEntry]:
        """By hash, since a report has a run for each of its words."""
        return {hash(run): source for source, words in self._texts for run in _runs(words, _TELLING_RUN)}


def _versions(source: SourceEntry) -> Words:
    return (*source.replaces, source.version) if source.version else source.replaces


def _names_of(source: SourceEntry) -> tuple[str | None, ...]:
    in_a_grid = row_title(source.own_title or source.name)
    return source.own_title, in_a_grid, source.name, source.address or PurePath(source.name).stem


def _key(name: str) -> Words:
    return _words(_SCHEME.sub("", name))


def _runs(words: Words, length: int) -> Iterator[Words]:
    return (words[at : at + length] for at in range(len(words) - length + 1))


def _spaced(words: Words) -> str:
    return f" {' '.join(words)} "


def _words(text: str) -> Words:
    return tuple(_WORD.findall(normalise(unquote(text)).casefold()))
