"""The .docx host: a real footnote where Word allows one, and a citation in brackets where it does not."""

import io
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from itertools import count, takewhile
from typing import cast

import docx
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part, PartFactory, XmlPart
from docx.oxml.ns import qn

from addon import citations
from addon.edits import Cite, Edit, Fix
from addon.hosts import anchoring, office_properties
from addon.hosts.drafts import block_before, drafts_of
from addon.hosts.host import Outcome
from addon.hosts.office_file import OfficeFile
from addon.hosts.office_layout import Page, blocks_of
from addon.hosts.word import text as word_text
from addon.hosts.word.footnotes import Footnotes, renumber_footnotes
from addon.hosts.word.inserting import Writer, element_before
from addon.hosts.word.layout import Place, WordLayout, story_parts
from addon.hosts.word.styles import Styles
from addon.hosts.word.xml import Element, insert_after, is_on, name_of, new, new_text, parent_of, value
from addon.insertions import Inserted, Insertion
from toolbox.errors import TieoutError

# python-docx would otherwise keep these parts as bytes.
PartFactory.part_type_for.setdefault(CONTENT_TYPE.WML_FOOTNOTES, XmlPart)
PartFactory.part_type_for.setdefault(CONTENT_TYPE.WML_ENDNOTES, XmlPart)

_BOOKMARK = "_tieout_"
"""Followed by the citation's key. Word hides a bookmark whose name starts with an underscore."""
_INSERTION = "_tieout_insertion_"
_STORIES = (
    *(RELATIONSHIP_TYPE.FOOTNOTES, RELATIONSHIP_TYPE.ENDNOTES, RELATIONSHIP_TYPE.COMMENTS),
    *(RELATIONSHIP_TYPE.HEADER, RELATIONSHIP_TYPE.FOOTER),
)


class WordFile(OfficeFile):
    host = "docx"

    def __init__(self, data: bytes, name: str) -> None:
        super().__init__(name)
        self._part = docx.Document(io.BytesIO(data)).part
        self._layout: WordLayout | None = None

    @property
    def document_id(self) -> str | None:
        return office_properties.read_id(self._properties())

    def set_document_id(self, document_id: str) -> None:
        package, blob = self._part.package, office_properties.with_id(self._properties(), document_id)
        for link in [link for link in package.rels.values() if link.reltype == office_properties.RELATIONSHIP]:
            del package.rels[link.rId]
        part = Part(PackURI(office_properties.PART_NAME), office_properties.CONTENT_TYPE, blob, package)
        package.relate_to(part, office_properties.RELATIONSHIP)

    def pages(self) -> tuple[Page, ...]:
        return (self._read().page,)

    def save(self) -> bytes:
        stream = io.BytesIO()
        self._part.save(stream)
        return stream.getvalue()

    def apply(self, edit: Edit) -> Outcome:
        cite = citations.cite_of(edit)
        if self._has_citation(cite.key):
            return Outcome.ALREADY_THERE
        claim = anchoring.find(cite.span, blocks_of(self.pages()))
        place = self._read().places[claim.block]
        change = anchoring.least_change(edit, claim) if isinstance(edit, Fix) else None
        self._refuse_if_protected()
        _refuse_if_generated(place.paragraph, change)

        self._layout = None
        ids = self._unused_ids()
        end = claim.end if change is None else claim.end + len(change[2]) - (change[1] - change[0])
        for paragraph in (*_fallback_copies(place.paragraph), place.paragraph):
            if change:
                self._replace(paragraph, *change, ids)
            outcome, written = self._cite(Place(paragraph, place.part), end, cite, ids)
        self._remove_bookmarks([_BOOKMARK + cite.key])
        _bookmark(written[0], written[-1], _BOOKMARK + cite.key, next(ids))
        renumber_footnotes(self._part)
        return outcome

    def insert(self, insertion: Insertion) -> Inserted:
        name, content = _INSERTION + insertion.key, drafts_of(insertion)
        if not content or self._has_text_in(name):
            return Inserted.ALREADY_THERE
        self._refuse_if_protected()
        after = block_before(insertion, blocks_of(self.pages()))
        before = element_before(self._part, self._read().places[after] if after else None)
        writer = Writer(self._part, self._read(), before, at_end=after is None)
        elements = writer.elements(content)

        self._layout = None
        self._remove_bookmarks([name, *(_BOOKMARK + key for key in writer.marks)])
        ids, body = self._unused_ids(), cast(Element, self._part.element.body)
        position = 0 if before is None else body.index(before) + 1
        body[position:position] = elements
        for key, mark in writer.marks.items():
            _bookmark(mark, mark, _BOOKMARK + key, next(ids))
        # It ends inside its last paragraph, so that what is added after that stays outside it.
        _bookmark(elements[0], elements[-1][-1], name, next(ids))
        if self._tracks_changes():
            _track_new([*elements, *writer.notes], ids)
        renumber_footnotes(self._part)
        return Inserted.WHOLE

    def _read(self) -> WordLayout:
        self._layout = self._layout or WordLayout(self._part)
        return self._layout

    def _properties(self) -> bytes:
        try:
            return bytes(self._part.package.part_related_by(office_properties.RELATIONSHIP).blob)
        except KeyError:
            return office_properties.EMPTY

    def _refuse_if_protected(self) -> None:
        if self._protection() in ("readOnly", "comments", "forms"):
            raise TieoutError(
                "file_protected",
                f"Editing is restricted in {self.name}, so nothing was written. In Word, choose Review, "
                "Restrict Editing, Stop Protection; then open the file here again.",
            )

    def _protection(self) -> str | None:
        settings = self._part.settings.element
        is_enforced = value(settings, "documentProtection", "enforcement") in ("1", "true", "on")
        return value(settings, "documentProtection", "edit") if is_enforced else None

    def _tracks_changes(self) -> bool:
        return is_on(self._part.settings.element, "trackRevisions") or self._protection() == "trackedChanges"

    def _replace(self, paragraph: Element, start: int, end: int, text: str, ids: Iterator[str]) -> None:
        old = word_text.isolate(paragraph, start, end)
        replacement = word_text.run_like(old[0], text)
        old[-1].addnext(replacement)
        self._track_insertion(replacement, ids)
        for run in old:
            if self._tracks_changes():
                _track(run, "del", next(ids))
                for deleted in list(run.iter(qn("w:t"))):
                    deleted.tag = qn("w:delText")
            else:
                parent_of(run).remove(run)

    def _cite(self, place: Place, end: int, cite: Cite, ids: Iterator[str]) -> tuple[Outcome, list[Element]]:
        anchor, last = word_text.place_after(place.paragraph, end)
        footnotes = Footnotes(self._part, Styles(self._part))
        if self._allows_footnote(place):
            mark, note = footnotes.add(citations.footnote(cite))
            self._track_insertion(note, ids)
            # Marks 1 and 2 side by side would read as 12.
            outcome, written = Outcome.FOOTNOTE, [mark] if last.text else [footnotes.mark_run(new_text(",")), mark]
        else:
            model = last.run if last.text else new("r")
            outcome, written = Outcome.INLINE, footnotes.citation_runs(place.part, citations.inline(cite), model)
        insert_after(anchor, *written)
        return outcome, [self._track_insertion(element, ids) for element in written]

    def _allows_footnote(self, place: Place) -> bool:
        around = list(place.paragraph.iterancestors())
        in_box = any(name_of(element) == "txbxContent" or word_text.holds_only_text(element) for element in around)
        return place.part is self._part and not in_box

    def _track_insertion(self, element: Element, ids: Iterator[str]) -> Element:
        """Gives whatever now stands where `element` stood."""
        if not self._tracks_changes():
            return element
        _step_out_of_insertion(element, next(ids))
        for run in list(element.iter(qn("w:r"))):
            _track(run, "ins", next(ids))
        return parent_of(element) if name_of(element) == "r" else element

    def _remove_bookmarks(self, names: Iterable[str]) -> None:
        ids = {start.get(qn("w:id")) for start in self._bookmarks(*names)}
        for edge in [*self._all("bookmarkStart"), *self._all("bookmarkEnd")]:
            if edge.get(qn("w:id")) in ids:
                parent_of(edge).remove(edge)

    def _has_text_in(self, name: str) -> bool:
        """For a bookmark that spans paragraphs and tables. Text that is tracked as deleted is no `w:t`."""
        ids, is_inside = {start.get(qn("w:id")) for start in self._bookmarks(name)}, False
        for element in self._part.element.iter(qn("w:bookmarkStart"), qn("w:bookmarkEnd"), qn("w:t")):
            if element.get(qn("w:id")) in ids:
                is_inside = name_of(element) == "bookmarkStart"
            elif is_inside and (element.text or "").strip():
                return True
        return False

    def _has_citation(self, key: str) -> bool:
        # Deleting a footnote in Word can leave its bookmark behind with nothing in it.
        return any(map(_holds_something, self._bookmarks(_BOOKMARK + key)))

    def _bookmarks(self, *names: str) -> list[Element]:
        wanted = set(names)
        return [start for start in self._all("bookmarkStart") if start.get(qn("w:name")) in wanted]

    def _unused_ids(self) -> Iterator[str]:
        """Bookmarks and tracked changes share one series of ids."""
        used = {element.get(qn("w:id")) for element in self._all("*")}
        return (str(number) for number in count(1) if str(number) not in used)

    def _all(self, tag: str) -> Iterator[Element]:
        for part in (self._part, *story_parts(self._part, *_STORIES)):
            yield from cast(Element, part.element).iter(qn(f"w:{tag}"))


def _refuse_if_generated(paragraph: Element, change: tuple[int, int, str] | None) -> None:
    in_locked_control = any(map(word_text.is_filled_in, paragraph.iterancestors()))
    if in_locked_control or (change and word_text.is_generated(paragraph, change[0], change[1])):
        raise TieoutError(
            "text_generated",
            "This text comes from a field or from a locked or linked content control, so Word would undo a "
            "change to it. Nothing was written. Change it in Word, or where it is linked from.",
        )


def _bookmark(first: Element, last: Element, name: str, bookmark_id: str) -> None:
    first.addprevious(new("bookmarkStart", id=bookmark_id, name=name))
    last.addnext(new("bookmarkEnd", id=bookmark_id))


def _change(kind: str, change_id: str) -> Element:
    return new(kind, id=change_id, author="Tieout", date=f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}")


def _track_new(elements: Iterable[Element], ids: Iterator[str]) -> None:
    """Rows and paragraph marks are tracked too, so that rejecting the change leaves nothing behind."""
    for each in [each for element in elements for each in element.iter(qn("w:r"), qn("w:rPr"), qn("w:trPr"))]:
        if name_of(each) == "r":
            _track(each, "ins", next(ids))
        elif name_of(each) == "trPr":
            each.append(_change("ins", next(ids)))
        elif name_of(parent_of(each)) == "pPr":
            each.insert(0, _change("ins", next(ids)))


def _track(run: Element, kind: str, change_id: str) -> None:
    change = _change(kind, change_id)
    run.addprevious(change)
    change.append(run)


def _step_out_of_insertion(element: Element, change_id: str) -> None:
    """Split a tracked insertion around `element`, so that its author is not credited with Tieout's words."""
    insertion = parent_of(element)
    if name_of(insertion) not in ("ins", "moveTo"):
        return
    if rest := list(element.itersiblings()):
        second = new(name_of(insertion), *rest)
        second.attrib.update({**dict(insertion.items()), qn("w:id"): change_id})
        insertion.addnext(second)
    insertion.addnext(element)


def _holds_something(bookmark: Element) -> bool:
    def is_inside(element: Element) -> bool:
        return name_of(element) != "bookmarkEnd" or element.get(qn("w:id")) != bookmark.get(qn("w:id"))

    return any(name_of(element) in ("r", "ins") for element in takewhile(is_inside, bookmark.itersiblings()))


def _fallback_copies(paragraph: Element) -> list[Element]:
    """Word saves a text box twice, the second time for older programs. Both must say the same."""

    def text(element: Element) -> str:
        return "".join(atom.text for atom in word_text.atoms(element))

    copies = []
    for choice in (around for around in paragraph.iterancestors() if name_of(around) == "Choice"):
        position = list(choice.iter(qn("w:p"))).index(paragraph)
        for fallback in choice.itersiblings():
            copies += list(fallback.iter(qn("w:p")))[position : position + 1]
    return [copy for copy in copies if text(copy) == text(paragraph)]
