"""A Google presentation: its index layout, and the requests that Tieout sends."""

import copy
import re

from tests.google.standin import files
from tests.google.standin.discovery import InvalidError, validate_mask
from tests.google.standin.files import NEWLINE, Unit, codes, place, walk

_OBJECT_ID = re.compile(r"\w[\w:-]{4,49}", re.ASCII)
_STORED_SIZE = 3_000_000
_EMU = {"EMU": 1, "PT": 12_700}


class Presentation(files.File):
    api = "slides"
    schema = "Presentation"
    mime_type = "application/vnd.google-apps.presentation"

    def get(self, query):
        return self.data | {"presentationId": self.id, "revisionId": self.revision}

    def lay_out(self):
        for node in walk(self.data):
            if "textElements" in node:
                index = 0
                for marker, elements in _paragraphs(node):
                    start = index
                    for element in elements:
                        index = place(element, index, index + files.width(element))
                    place(marker, start, index)

    # What a person sees and does.

    def element(self, object_id):
        found = next((node for node in walk(self.data) if _is_object(node, object_id)), None)
        if found is None:
            raise InvalidError(f"The object ({object_id}) could not be found.")
        return found

    def texts(self, slide=1):
        """The text of each shape and cell on a slide that has any, in stacking order."""
        elements = self.data["slides"][slide - 1].get("pageElements", [])
        return [_shown(node) for node in walk(elements) if "textElements" in node]

    def notes(self, slide=1):
        page = self.data["slides"][slide - 1]["slideProperties"]["notesPage"]
        return "".join(_shown(node) for node in walk(page) if "textElements" in node)

    def find(self, text, occurrence=0):
        """Where that occurrence of `text` is: its page, its shape or cell as requests name it, and its range."""
        found = []
        for slide in self.data["slides"]:
            for target, holder in _holders(slide):
                wanted, units = codes(text), [unit.code for unit in _read(holder)[0]]
                found += [
                    {"page": slide["objectId"], "target": target, "start": at, "end": at + len(wanted)}
                    for at in range(len(units))
                    if units[at : at + len(wanted)] == wanted
                ]
        return found[occurrence]

    def replace(self, old, new, occurrence=0):
        where = self.find(old, occurrence)
        text_range = {"type": "FIXED_RANGE", "startIndex": where["start"], "endIndex": where["end"]}
        typing = [{"insertText": where["target"] | {"insertionIndex": where["start"], "text": new}}] if new else []
        self.edit({"deleteText": where["target"] | {"textRange": text_range}}, *typing)

    # Requests.

    def _create_shape(self, request):
        object_id, properties = request["objectId"], request["elementProperties"]
        if not _OBJECT_ID.fullmatch(object_id):
            raise InvalidError(f"The object ID ({object_id}) is not valid.")
        if any(_is_object(node, object_id) for node in walk(self.data)):
            raise InvalidError(f"The object ID ({object_id}) should be unique among all pages and page elements.")
        page = self.element(properties["pageObjectId"])
        if not any(page is other for kind in ("slides", "layouts", "masters") for other in self.data.get(kind, ())):
            raise InvalidError("Shapes can be created only on slides, layouts and masters.")
        size, transform = properties["size"], properties["transform"]
        width, height = (size[side]["magnitude"] * _EMU[size[side]["unit"]] for side in ("width", "height"))
        if min(width, height) <= 0 or not (transform.get("scaleX") and transform.get("scaleY")):
            raise InvalidError("The size must be positive and the transform invertible.")
        # Google keeps one size for every shape, and puts the real one in the scale.
        stored = {
            "scaleX": transform["scaleX"] * width / _STORED_SIZE,
            "scaleY": transform["scaleY"] * height / _STORED_SIZE,
            "translateX": transform.get("translateX", 0) * _EMU[transform["unit"]],
            "translateY": transform.get("translateY", 0) * _EMU[transform["unit"]],
            "unit": "EMU",
        }
        page.setdefault("pageElements", []).append(
            {
                "objectId": object_id,
                "size": {side: {"magnitude": _STORED_SIZE, "unit": "EMU"} for side in ("width", "height")},
                "transform": {name: value for name, value in stored.items() if value},
                "shape": {"shapeType": request["shapeType"]},
            }
        )
        return {"objectId": object_id}

    def _delete_object(self, request):
        doomed = self.element(request["objectId"])
        for node in list(walk(self.data)):
            for name in ("slides", "pageElements", "children"):
                if any(item is doomed for item in node.get(name, ())):
                    node[name].remove(doomed)

    def _update_page_element_alt_text(self, request):
        self.element(request["objectId"]).update({k: request[k] for k in ("title", "description") if k in request})

    def _update_shape_properties(self, request):
        validate_mask(self.api, "ShapeProperties", request.get("fields", ""))
        if request["shapeProperties"].get("autofit", {}).get("autofitType", "NONE") != "NONE":
            raise InvalidError("Autofit types other than NONE are not supported.")
        properties = self.element(request["objectId"])["shape"].setdefault("shapeProperties", {})
        properties.update({k: v for k, v in request["shapeProperties"].items() if k in request["fields"].split(",")})

    def _insert_text(self, request):
        self._create_notes_shape(request["objectId"])
        holder, index = self._holder(request), request.get("insertionIndex", 0)
        units, markers = _read(holder)
        if not 0 <= index < len(units):
            raise InvalidError(f"The insertion index ({index}) should not be greater than the existing text length.")
        files.require_whole_characters(units, index)
        # "In most cases, the text will be added to the TextRun that exists at the insertion index."
        new = files.typed(request.get("text"), {"style": units[index].fields.get("style", {})})
        line = _line_of(units, index)
        markers[line:line] = [markers[line]] * sum(unit.code == NEWLINE for unit in new)
        _write(holder, [*units[:index], *new, *units[index:]], markers)

    def _delete_text(self, request):
        holder = self._holder(request)
        units, markers = _read(holder)
        start, end = _bounds(request["textRange"], units, len(units) - 1)
        del markers[_line_of(units, start) : _line_of(units, end)]
        _write(holder, units[:start] + units[end:], markers)

    def _update_text_style(self, request):
        holder = self._holder(request)
        units, markers = _read(holder)
        for index in range(*_bounds(request["textRange"], units, len(units))):
            old = units[index].fields
            style = self._restyled(old.get("style", {}), request["style"], request.get("fields", ""))
            if units[index].code == NEWLINE:
                style.pop("link", None)
            units[index] = units[index]._replace(fields=old | {"style": style})
        _write(holder, units, markers)

    def _create_notes_shape(self, object_id):
        for slide in self.data["slides"]:
            page = slide["slideProperties"].get("notesPage", {})
            is_notes = page.get("notesProperties", {}).get("speakerNotesObjectId") == object_id
            if is_notes and not any(_is_object(node, object_id) for node in walk(page)):
                shape = {"shapeType": "TEXT_BOX", "placeholder": {"type": "BODY", "index": 1}}
                page.setdefault("pageElements", []).append({"objectId": object_id, "shape": shape})

    def _holder(self, request):
        element, location = self.element(request["objectId"]), request.get("cellLocation")
        if "shape" in element and location is None:
            return element["shape"]
        if "table" in element and location is not None:
            for target, cell in _holders(element):
                if target["cellLocation"] == {"rowIndex": 0, "columnIndex": 0} | location:
                    return cell
        raise InvalidError(f"The object ({request['objectId']}) does not allow text editing there.")


def _is_object(node, object_id):
    return node.get("objectId") == object_id


def _holders(root):
    """Each shape and cell, with the fields by which a request names it."""
    for node in walk(root):
        if "shape" in node:
            yield {"objectId": node["objectId"]}, node["shape"]
        for row in node.get("table", {}).get("tableRows", ()):
            for cell in row["tableCells"]:
                location = {"rowIndex": 0, "columnIndex": 0} | cell["location"]
                yield {"objectId": node["objectId"], "cellLocation": location}, cell


def _paragraphs(text):
    paragraphs = []
    for element in text["textElements"]:
        if "paragraphMarker" in element:
            paragraphs.append((element, []))
        else:
            paragraphs[-1][1].append(element)
    return paragraphs


def _read(holder):
    """An empty shape has no `text`, but still has its final newline."""
    if "text" not in holder:
        return [Unit("textRun", {"style": {}}, NEWLINE)], [{}]
    paragraphs = _paragraphs(holder["text"])
    units = files.to_units(element for _, elements in paragraphs for element in elements)
    return units, [marker["paragraphMarker"] for marker, _ in paragraphs]


def _write(holder, units, markers):
    if len(units) == 1:
        holder.pop("text", None)
        return
    holder.setdefault("text", {})["textElements"] = [
        element
        for marker, line in zip(markers, files.split_lines(units), strict=True)
        for element in ({"paragraphMarker": copy.deepcopy(marker)}, *files.to_elements(line))
    ]


def _line_of(units, index):
    return sum(unit.code == NEWLINE for unit in units[:index])


def _bounds(text_range, units, limit):
    if len(units) == 1:
        raise InvalidError("The object has no text.")
    given = {"ALL": set(), "FROM_START_INDEX": {"startIndex"}, "FIXED_RANGE": {"startIndex", "endIndex"}}
    if set(text_range) - {"type"} != given.get(text_range.get("type")):
        raise InvalidError("The range's indexes do not suit its type.")
    start, end = text_range.get("startIndex", 0), text_range.get("endIndex", limit)
    if not 0 <= start < end <= limit:
        raise InvalidError(f"The range ({start}, {end}) must be inside the existing text, of length {limit}.")
    files.require_whole_characters(units, start, end)
    return start, end


def _shown(text):
    runs = (element.get("textRun") or element.get("autoText") or {} for element in text["textElements"])
    return "".join(run.get("content", "") for run in runs).removesuffix("\n")
