"""Adding a footnote to a Word document, with the part, styles and settings that Word expects around it."""

from collections.abc import Iterable
from itertools import count
from typing import cast

from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import XmlPart
from docx.oxml.ns import qn
from docx.parts.document import DocumentPart

from addon.citations import Piece
from addon.hosts.word_layout import story_parts
from addon.hosts.word_text import run_like
from addon.hosts.word_xml import Element, find, name_of, new, new_text, value

_SEPARATORS = {"-1": "separator", "0": "continuationSeparator"}

# The schema fixes the order of settings, and Word calls a file damaged when it is broken. These follow `footnotePr`.
_LATER_SETTINGS = (
    *("endnotePr", "compat", "docVars", "rsids", "mathPr", "attachedSchema", "themeFontLang", "clrSchemeMapping"),
    *("doNotIncludeSubdocsInStats", "doNotAutoCompressPictures", "forceUpgrade", "captions", "readModeInkLockDown"),
    *("smartTagType", "schemaLibrary", "shapeDefaults", "doNotEmbedSmartTags", "decimalSymbol", "listSeparator"),
    *("docId", "chartTrackingRefBased", "defaultImageDpi", "discardImageEditingData"),
)


def add_footnote(document: DocumentPart, pieces: Iterable[Piece]) -> tuple[Element, Element]:
    """Gives the run with its mark, for the caller to place in the body, and the footnote's paragraph."""
    part = next(iter(story_parts(document, RELATIONSHIP_TYPE.FOOTNOTES)), None) or _add_part(document)
    note_id = str(max([0, *(int(note.get(qn("w:id"))) for note in part.element.iter(qn("w:footnote")))]) + 1)
    paragraph = new(
        "p",
        new("pPr", new("pStyle", val=_text_style(document))),
        mark_run(document, new("footnoteRef")),
        new("r", new_text(" ")),
        *citation_runs(document, part, pieces, new("r")),
    )
    part.element.append(new("footnote", paragraph, id=note_id))
    return mark_run(document, new("footnoteReference", id=note_id)), paragraph


def renumber_footnotes(document: DocumentPart) -> None:
    """Put the notes and their ids in the order of their marks, as Word does. LibreOffice pairs them by that order."""
    marks = list(document.element.iter(qn("w:footnoteReference")))
    for part in story_parts(document, RELATIONSHIP_TYPE.FOOTNOTES):
        every = part.element.iter(qn("w:footnote"))
        notes = {note.get(qn("w:id")): note for note in every if note.get(qn("w:type"), "normal") == "normal"}
        marked = [mark for mark in marks if mark.get(qn("w:id")) in notes]
        in_order = dict.fromkeys([*(mark.get(qn("w:id")) for mark in marked), *notes])
        new_ids = dict(zip(in_order, sorted(notes, key=int), strict=True))
        part.element.extend(notes[note_id] for note_id in in_order)
        for element in (*marked, *notes.values()):
            element.set(qn("w:id"), new_ids[element.get(qn("w:id"))])


def mark_run(document: DocumentPart, content: Element) -> Element:
    style = _style(document, "footnote reference", "character", new("rPr", new("vertAlign", val="superscript")))
    return new("r", new("rPr", new("rStyle", val=style), new("vertAlign", val="superscript")), content)


def citation_runs(document: DocumentPart, part: XmlPart, pieces: Iterable[Piece], model: Element) -> list[Element]:
    """Runs formatted like `model`, with their links registered in the `part` where they will stand."""
    runs = []
    for piece in pieces:
        run = run_like(model, piece.text)
        if piece.url:
            look = new("rPr", new("color", val="0563C1"), new("u", val="single"))
            _set_style(run, _style(document, "Hyperlink", "character", look))
            run = new("hyperlink", run)
            run.set(qn("r:id"), part.relate_to(piece.url, RELATIONSHIP_TYPE.HYPERLINK, is_external=True))
        runs.append(run)
    return runs


def _set_style(run: Element, style: str) -> None:
    properties = find(run, "rPr")
    if properties is None:
        run.insert(0, new("rPr", new("rStyle", val=style)))
    else:
        properties[:] = [new("rStyle", val=style), *(other for other in properties if name_of(other) != "rStyle")]


def _add_part(document: DocumentPart) -> XmlPart:
    notes = new("footnotes")
    for note_id, kind in _SEPARATORS.items():
        notes.append(new("footnote", new("p", _single_spacing(), new("r", new(kind))), type=kind, id=note_id))
    part = XmlPart(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, notes, document.package)  # type: ignore[arg-type]
    document.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)

    settings = cast(Element, document.settings.element)
    listed = find(settings, "footnotePr")
    if listed is None:
        later = (index for index, setting in enumerate(settings) if name_of(setting) in _LATER_SETTINGS)
        settings.insert(next(later, len(settings)), listed := new("footnotePr"))
    kept = [setting for setting in listed if name_of(setting) != "footnote"]
    listed[:] = [*kept, *(new("footnote", id=note_id) for note_id in _SEPARATORS)]
    return part


def _text_style(document: DocumentPart) -> str:
    styles = document.styles.element.iter(qn("w:style"))
    defaults = (style for style in styles if style.get(qn("w:default")) and style.get(qn("w:type")) == "paragraph")
    based_on = [new("basedOn", val=style.get(qn("w:styleId"))) for style in defaults][:1]
    small = new("rPr", new("sz", val="18"), new("szCs", val="18"))
    return _style(document, "footnote text", "paragraph", *based_on, _single_spacing(), small)


def _single_spacing() -> Element:
    return new("pPr", new("spacing", after="0", line="240", lineRule="auto"))


def _style(document: DocumentPart, name: str, kind: str, *definition: Element) -> str:
    """The id of the document's own style of this name, which differs by language; or else of a new one."""
    styles = cast(Element, document.styles.element)
    names = {style.get(qn("w:styleId"), ""): value(style, "name") or "" for style in styles.iter(qn("w:style"))}
    for style_id, its_name in names.items():
        if its_name.lower() == name.lower():
            return style_id
    wanted = name.title().replace(" ", "")
    style_id = next(candidate for number in count() if (candidate := f"{wanted}{number or ''}") not in names)
    styles.append(new("style", new("name", val=name), *definition, type=kind, styleId=style_id))
    return style_id
