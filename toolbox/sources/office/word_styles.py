"""What the styles of a Word document say about a paragraph."""

import re

from lxml.etree import _Element as Element

from toolbox.sources.office.package import attribute, find, find_all, number

_BODY_TEXT = 9
"""The outline level of what is not a heading."""


class Styles:
    def __init__(self, root: Element | None) -> None:
        self._by_id = {attribute(style, "styleId"): style for style in find_all(root, "style")}

    def name(self, paragraph: Element) -> str:
        """Built-in styles keep their English names in every language of Word."""
        return attribute(find(self._by_id.get(attribute(find(paragraph, "pPr/pStyle"))), "name")).lower()

    def of_paragraph(self, paragraph: Element, path: str) -> Element | None:
        return self._inherited(paragraph, path, "pPr/pStyle")

    def of_run(self, run: Element, path: str) -> Element | None:
        return self._inherited(run, path, "rPr/rStyle")

    def heading_level(self, paragraph: Element) -> int | None:
        """0 for the title."""
        name = self.name(paragraph)
        if named := re.fullmatch(r"title|heading (\d)", name):
            return int(named[1] or 0)
        level = number(self.of_paragraph(paragraph, "pPr/outlineLvl"), default=_BODY_TEXT)
        return level + 1 if level < _BODY_TEXT else None

    def list_depth(self, paragraph: Element) -> int | None:
        if not number(self.of_paragraph(paragraph, "pPr/numPr/numId")):
            return None
        # "List Bullet 2" is the first level of a list of its own, set further in.
        named = re.fullmatch(r"list (?:bullet|number) (\d)", self.name(paragraph))
        return number(self.of_paragraph(paragraph, "pPr/numPr/ilvl")) or (int(named[1]) - 1 if named else 0)

    def _inherited(self, element: Element, path: str, reference: str) -> Element | None:
        found, style_id = find(element, path), attribute(find(element, reference))
        seen = set()
        while found is None and style_id in self._by_id and style_id not in seen:
            seen.add(style_id)
            found, style_id = find(self._by_id[style_id], path), attribute(find(self._by_id[style_id], "basedOn"))
        return found
