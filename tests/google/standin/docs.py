"""A Google document: its index layout, and the requests that Tieout sends."""

import copy
import secrets

from tests.google.standin import files
from tests.google.standin.discovery import InvalidError
from tests.google.standin.files import Unit, codes, place, to_elements, to_units, walk

_SEGMENTS = ("headers", "footers", "footnotes")


class Document(files.File):
    api = "docs"
    schema = "Document"
    mime_type = "application/vnd.google-apps.document"

    def __init__(self, data):
        if "tabs" not in data:
            names = ("body", *_SEGMENTS, "namedRanges")
            tab = {"tabProperties": {"tabId": "t.0"}, "documentTab": {n: data[n] for n in names if n in data}}
            data = {"title": data["title"], "tabs": [tab]}
        super().__init__(data)

    @property
    def tabs(self):
        return {node["tabProperties"]["tabId"]: node["documentTab"] for node in _tabs(self.data["tabs"])}

    def get(self, query):
        content = {"tabs": self.data["tabs"]} if query.get("includeTabsContent") == "true" else self._tab({})
        return {"documentId": self.id, "title": self.title, "revisionId": self.revision, **content}

    def lay_out(self):
        for tab in self.tabs.values():
            for segment in _segments(tab).values():
                _lay_out(segment["content"], 0)
            marks = [node["footnoteReference"] for node in walk(tab["body"]) if "footnoteReference" in node]
            for number, mark in enumerate(marks, 1):
                mark["footnoteNumber"] = str(number)
            for orphan in set(tab.get("footnotes", ())) - {mark["footnoteId"] for mark in marks}:
                del tab["footnotes"][orphan]

    # What a person sees and does.

    def paragraphs(self, tab=None, segment=""):
        """Each paragraph's text, with a footnote's mark as `[^1]` and any other element as `\ufffc`."""
        content = _segments(self._tab({"tabId": tab}))[segment]["content"]
        return [_shown(node["paragraph"]) for node in walk(content) if "paragraph" in node]

    def footnotes(self, tab=None):
        """Each footnote's text, in the order of their marks."""
        body = self._tab({"tabId": tab})["body"]
        ids = [node["footnoteReference"]["footnoteId"] for node in walk(body) if "footnoteReference" in node]
        return ["\n".join(self.paragraphs(tab, footnote)).strip() for footnote in ids]

    def find(self, text, occurrence=0):
        """The API's range for that occurrence of `text`. Elements other than text may stand inside it."""
        wanted, found = codes(text), []
        for tab_id, tab in self.tabs.items():
            for segment_id, segment in _segments(tab).items():
                letters = [
                    (element.get("startIndex", 0) + offset, code)
                    for element in walk(segment)
                    if "textRun" in element
                    for offset, code in enumerate(codes(element["textRun"]["content"]))
                ]
                all_codes = [code for _, code in letters]
                found += [
                    {"tabId": tab_id, "segmentId": segment_id}
                    | {"startIndex": letters[at][0], "endIndex": letters[at + len(wanted) - 1][0] + 1}
                    for at in range(len(letters))
                    if all_codes[at : at + len(wanted)] == wanted
                ]
        return found[occurrence]

    def replace(self, old, new, occurrence=0):
        where = self.find(old, occurrence)
        start = {"tabId": where["tabId"], "segmentId": where["segmentId"], "index": where["startIndex"]}
        typing = [{"insertText": {"location": start, "text": new}}] if new else []
        self.edit({"deleteContentRange": {"range": where}}, *typing)

    # Requests.

    def _insert_text(self, request):
        location = request["location"]
        content, number, units, offset = self._paragraph_at(location, location.get("index", 0))
        neighbours = [unit for unit in (*reversed(units[:offset]), *units[offset:]) if unit.kind == "textRun"]
        new = files.typed(request.get("text"), {"textStyle": neighbours[0].fields.get("textStyle", {})})
        _rewrite(content, number, number, [*units[:offset], *new, *units[offset:]])
        self._shift_ranges(location, location.get("index", 0), len(new))

    def _create_footnote(self, request):
        location = request["location"]
        if location.get("segmentId"):
            raise InvalidError("Footnote references can only be inserted in the body.")
        content, number, units, offset = self._paragraph_at(location, location.get("index", 0))
        footnote_id = f"kix.{secrets.token_hex(6)}"
        units.insert(offset, Unit("footnoteReference", {"footnoteId": footnote_id}))
        _rewrite(content, number, number, units)
        blank = {"paragraph": {"elements": [{"textRun": {"content": " \n", "textStyle": {}}}]}}
        self._tab(location).setdefault("footnotes", {})[footnote_id] = {"footnoteId": footnote_id, "content": [blank]}
        self._shift_ranges(location, location["index"], 1)
        return {"footnoteId": footnote_id}

    def _delete_content_range(self, request):
        where = request["range"]
        start, end = self._bounds(where)
        content, first, head, head_offset = self._paragraph_at(where, start)
        same_content, last, tail, tail_offset = self._paragraph_at(where, end)
        if content is not same_content:
            raise InvalidError("Invalid deletion range. Cannot delete the requested range.")
        _rewrite(content, first, last, head[:head_offset] + tail[tail_offset:])
        self._shift_ranges(where, start, start - end)

    def _update_text_style(self, request):
        start, end = self._bounds(request["range"])
        for node in list(walk(self._segment(request["range"]))):
            if "paragraph" in node and node.get("startIndex", 0) < end and start < node["endIndex"]:
                units, base = to_units(node["paragraph"]["elements"]), node.get("startIndex", 0)
                for offset in range(max(start - base, 0), min(end - base, len(units))):
                    old = units[offset].fields
                    style = self._restyled(old.get("textStyle", {}), request["textStyle"], request.get("fields", ""))
                    units[offset] = units[offset]._replace(fields=old | {"textStyle": style})
                node["paragraph"]["elements"] = to_elements(units)

    def _create_named_range(self, request):
        name, where = request.get("name", ""), request["range"]
        if not 1 <= len(codes(name)) <= 256:
            raise InvalidError("The name must be between 1 and 256 characters.")
        self._bounds(where)
        named = {"namedRangeId": f"kix.{secrets.token_hex(6)}", "name": name}
        named["ranges"] = [{key: value for key, value in where.items() if value}]
        group = self._tab(where).setdefault("namedRanges", {}).setdefault(name, {"name": name, "namedRanges": []})
        group["namedRanges"].append(named)
        return {"namedRangeId": named["namedRangeId"]}

    def _delete_named_range(self, request):
        if set(request) != {"name"}:
            raise NotImplementedError(f"deleteNamedRange by {set(request)}")
        for tab in self.tabs.values():
            tab.get("namedRanges", {}).pop(request["name"], None)

    def _tab(self, where):
        """As at Google, a request that names no tab goes to the first."""
        tab_id = where.get("tabId") or next(iter(self.tabs))
        if tab_id not in self.tabs:
            raise InvalidError(f"The tab with ID {tab_id} was not found.")
        return self.tabs[tab_id]

    def _segment(self, where):
        segment = _segments(self._tab(where)).get(where.get("segmentId", ""))
        if segment is None:
            raise InvalidError(f"Segment with ID {where['segmentId']} was not found.")
        return segment

    def _bounds(self, where):
        start, end = where.get("startIndex"), where.get("endIndex")
        if start is None or end is None or start >= end:
            raise InvalidError("The range must have a start and an end, and should not be empty.")
        if start < (0 if where.get("segmentId") else 1) or end > self._segment(where)["content"][-1]["endIndex"]:
            raise InvalidError("The range must be inside the referenced segment.")
        return start, end

    def _paragraph_at(self, where, index):
        segment = self._segment(where)
        if index >= (end := segment["content"][-1]["endIndex"]):
            raise InvalidError(f"Index {index} must be less than the end index of the referenced segment, {end}.")
        for content in (node["content"] for node in walk(segment) if isinstance(node.get("content"), list)):
            for number, node in enumerate(content):
                if "paragraph" in node and node.get("startIndex", 0) <= index < node["endIndex"]:
                    units, offset = to_units(node["paragraph"]["elements"]), index - node.get("startIndex", 0)
                    files.require_whole_characters(units, offset)
                    return content, number, units, offset
        raise InvalidError("The index must be inside the bounds of an existing paragraph.")

    def _shift_ranges(self, where, index, change):
        """Text typed inside a named range joins it, and a range goes when its text does."""
        groups = self._tab(where).get("namedRanges", {})
        for name, group in list(groups.items()):
            for named in group["namedRanges"]:
                (span,) = named["ranges"]
                if span.get("segmentId", "") == where.get("segmentId", ""):
                    start, end = span.get("startIndex", 0), span["endIndex"]
                    start = max(index, start + change) if start >= index else start
                    end = max(index, end + change) if end > index else end
                    place(span, start, end)
            group["namedRanges"] = [
                named
                for named in group["namedRanges"]
                if named["ranges"][0].get("startIndex", 0) < named["ranges"][0]["endIndex"]
            ]
            if not group["namedRanges"]:
                del groups[name]


def _tabs(tabs):
    for tab in tabs:
        yield tab
        yield from _tabs(tab.get("childTabs", ()))


def _segments(tab):
    return {"": tab["body"]} | {name: segment for kind in _SEGMENTS for name, segment in tab.get(kind, {}).items()}


def _lay_out(content, index):
    for node in content:
        start = index
        if "paragraph" in node:
            for element in node["paragraph"]["elements"]:
                index = place(element, index, index + files.width(element))
        elif "table" in node:
            index += 1
            for row in node["table"]["tableRows"]:
                row_start, index = index, index + 1
                for cell in row["tableCells"]:
                    index = place(cell, index, _lay_out(cell["content"], index + 1))
                place(row, row_start, index)
            index += 1
        elif "tableOfContents" in node:
            index = _lay_out(node["tableOfContents"]["content"], index + 1) + 1
        else:
            index += 1
        place(node, start, index)
    return index


def _rewrite(content, first, last, units):
    """Put `units` in place of those paragraphs. Each line takes the style and bullet of the first."""
    model = content[first]["paragraph"]
    content[first : last + 1] = [
        {"paragraph": copy.deepcopy(model) | {"elements": to_elements(line)}} for line in files.split_lines(units)
    ]


def _shown(paragraph):
    def show(element):
        if "footnoteReference" in element:
            return f"[^{element['footnoteReference']['footnoteNumber']}]"
        return element["textRun"]["content"] if "textRun" in element else "\ufffc"

    return "".join(map(show, paragraph["elements"])).removesuffix("\n")
