"""What citing and rewording change on each slide, worked out from one reading of the deck."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from addon.core.editing import anchoring
from addon.core.editing import citation_text as citations
from addon.core.editing.citation_text import CitationPiece, cite_of, one_line
from addon.core.editing.edits import Edit, FixAndCite, Reference, Span
from addon.core.editing.host import CiteOutcome, TextChangedError
from addon.core.editing.marks import Rewording
from addon.hosts.shared.decks import source_line
from addon.hosts.shared.decks.notes import (
    NoteLine,
    NotesChange,
    NotesEntry,
    SlideText,
    entry_of,
    notes_changes,
    parted,
    slide_id_in,
)
from addon.hosts.shared.decks.places import DeckSurvey
from addon.hosts.shared.decks.source_line import Splice
from toolbox.errors import TieoutError


class Revision(NamedTuple):
    """All that changes on one slide."""

    slide: SlideText
    notes: Sequence[NotesChange]
    fixes: Sequence[tuple[FixAndCite, Span]] = ()
    """Each with its claim as it now stands."""
    splices: Sequence[Splice] = ()
    new_line: tuple[CitationPiece, ...] = ()


class CitingPlan(NamedTuple):
    revisions: list[Revision]
    outcomes: dict[str, CiteOutcome | TieoutError]
    slides: dict[str, SlideText]
    """By key, where each edit is still to be made."""


@dataclass
class _SlideEdits:
    slide: SlideText
    fixes: list[tuple[FixAndCite, Span]] = field(default_factory=list)
    added: list[tuple[NoteLine, ...]] = field(default_factory=list)
    replaced: dict[int, Sequence[NoteLine]] = field(default_factory=dict)
    wanted: list[Reference] = field(default_factory=list)
    dropped: list[Reference] = field(default_factory=list)

    def revision(self) -> Revision:
        notes = notes_changes(self.slide.notes, self.replaced, self.added)
        splices = list(source_line.splices(self.slide, self.wanted, self.dropped))
        return Revision(self.slide, notes, self.fixes, splices, source_line.new_line(self.slide, self.wanted))


def citing(
    slides: Sequence[SlideText], edits: Iterable[Edit], vet: Callable[[Edit, Span], object], *, marks: bool
) -> CitingPlan:
    """`vet` raises if the host cannot make that edit there. `marks` says whether it can mark an entry with its key."""
    by_id = {slide.id: slide for slide in slides}
    marked = {line.key: slide for slide in reversed(slides) for line in slide.notes if line.key}
    finder = anchoring.SpanFinder([block for slide in slides for block in slide.blocks])
    drafts = {slide: _SlideEdits(slide) for slide in slides}
    outcomes: dict[str, CiteOutcome | TieoutError] = {}
    pending = {}
    for key, edit in {cite_of(edit).key: edit for edit in edits}.items():
        cite, entry = cite_of(edit), entry_of(citations.notes(edit), key if marks else None)
        try:
            # The notes outlive a Source line that the author deleted.
            slide, is_new = marked.get(key), False
            if slide is None:
                claim = finder.find(cite.span)
                slide = by_id[slide_id_in(claim.block)]
                vet(edit, claim)
                is_new = _add(drafts[slide], edit, claim, entry)
        except TieoutError as error:
            # The change may be this very fix.
            home = by_id.get(slide_id_in(cite.span.block))
            outcomes[key] = CiteOutcome.ALREADY_THERE if home and _has_entry(home, entry) else error
            continue
        if is_new or not source_line.names_all(slide, cite):
            drafts[slide].wanted += cite.references
            outcomes[key], pending[key] = CiteOutcome.SOURCE_LINE, slide
        else:
            outcomes[key] = CiteOutcome.ALREADY_THERE
    return CitingPlan(_revisions(drafts.values()), outcomes, pending)


def rewording(slides: Sequence[SlideText], changes: Sequence[Rewording]) -> list[Revision]:
    """A claim that was moved or copied to another slide gets its entry and its source there."""
    survey, new_of = (
        DeckSurvey(slides, [change.old for change in changes]),
        {each.old.key: each.new for each in changes},
    )
    drafts = {slide: _SlideEdits(slide) for slide in slides}
    successors: defaultdict[NotesEntry, dict[tuple[NoteLine, ...], None]] = defaultdict(dict)
    split: set[SlideText] = set()
    for place in survey.places():
        old, entry, _, slide = place
        if slide is not entry.slide:
            split |= {slide, entry.slide}
        drafts[entry.slide].dropped += old.references
        in_its_place = successors[entry]
        if (new := new_of[old.key]) is None:
            continue
        opening, *quotes = citations.notes(new)
        is_same_claim = place.names_claim and new.span.text == old.span.text
        lines = entry_of([entry.lines[0] if is_same_claim else opening, *quotes], entry.key)
        if slide is entry.slide:
            in_its_place[lines] = None
        elif lines not in drafts[slide].added:
            drafts[slide].added.append(lines)
        drafts[slide].wanted += new.references
    for entry, new_entries in successors.items():
        if tuple(line.text for line in parted(new_entries)) != entry.lines:
            replaced = drafts[entry.slide].replaced
            replaced.update(dict.fromkeys(entry.positions, ()))
            replaced[entry.positions[0]] = parted(new_entries)
    for slide, draft in drafts.items():
        _keep_needed(
            draft, [line for entry in survey.entries[slide] if entry not in successors for line in entry.lines]
        )
    # Both ends of a move come first, so that they fall in one write.
    return sorted(_revisions(drafts.values()), key=lambda revision: revision.slide not in split)


def _add(draft: _SlideEdits, edit: Edit, claim: Span, entry: tuple[NoteLine, ...]) -> bool:
    """Whether anything was left to do. Raises `TextChangedError` if an earlier fix changes the claim."""
    for earlier in draft.fixes:
        start, end, _ = anchoring.least_change(*earlier)
        if earlier[1].block == claim.block and start < claim.end and claim.start < end:
            raise TextChangedError
    if isinstance(edit, FixAndCite):
        anchoring.least_change(edit, claim)
        draft.fixes.append((edit, claim))
    is_lacking = entry not in draft.added and not _has_entry(draft.slide, entry)
    if is_lacking:
        draft.added.append(entry)
    return is_lacking or isinstance(edit, FixAndCite)


def _has_entry(slide: SlideText, entry: Sequence[NoteLine]) -> bool:
    """Without a marker, which an editor may have dropped, it is known by its words."""
    unmarked = [NoteLine(line.text) for line in entry]
    return any(list(slide.notes[start : start + len(entry)]) == unmarked for start in range(len(slide.notes)))


def _keep_needed(draft: _SlideEdits, other_lines: Sequence[str]) -> None:
    """A title stays if another entry quotes from it, or if it is still wanted with the same link."""
    wanted = {(one_line(each.title), each.url) for each in draft.wanted}

    def is_needed(reference: Reference) -> bool:
        in_the_notes = one_line(citations.in_full(reference).title)
        quoting = re.compile(rf"{re.escape(in_the_notes)}(?:, (?:p\.|slide) \d+)?(?: \(.*\))?: ")
        return (one_line(reference.title), reference.url) in wanted or any(map(quoting.match, other_lines))

    had = {one_line(each.title) for each in draft.dropped}
    draft.dropped = [each for each in draft.dropped if not is_needed(each)]
    if draft.wanted and source_line.is_shortened(draft.slide):
        # There was no room for every title. Only as many join the line as leave it.
        listed = " ".join(line.text for line in source_line.source_lines(draft.slide))
        leaving = {one_line(each.title) for each in draft.dropped if one_line(each.title) in listed}
        fresh = {one_line(each.title): each for each in draft.wanted if one_line(each.title) not in had - leaving}
        draft.wanted = list(fresh.values())[: len(leaving)]


def _revisions(drafts: Iterable[_SlideEdits]) -> list[Revision]:
    revisions = (each.revision() for each in drafts if each.wanted or each.dropped or each.added or each.replaced)
    return [each for each in revisions if each.notes or each.fixes or each.splices or each.new_line]
