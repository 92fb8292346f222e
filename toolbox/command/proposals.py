"""What a request is taken to mean, before it is validated: changes to the state, or the call of an action."""

from dataclasses import dataclass
from typing import Literal

from pydantic import ConfigDict

from toolbox.records import Record

Op = Literal["set", "add", "remove", "move", "copy", "replace", "call"]
Area = Literal["parts", "text", "sources", "citations", "actions"]


class Change(Record):
    """Every number in it refers to the state before any change."""

    model_config = ConfigDict(extra="forbid")

    op: Op
    path: str
    value: str | None = None
    lines: tuple[str, ...] = ()
    after: int | None = None
    find: str | None = None
    parts: tuple[int, ...] = ()
    sources: tuple[int, ...] = ()
    count: int | None = None


@dataclass(frozen=True)
class Form:
    """One kind of change. The validator accepts no other, and the manual is made from these."""

    area: Area
    op: Op
    path: str
    meaning: str
    needs: tuple[str, ...] = ()
    takes: tuple[str, ...] = ()


_AFTER = "after part number `after` (0 is the start)"
FORMS = (
    Form("parts", "remove", "/parts/N", "Delete a part"),
    Form("parts", "move", "/parts/N", f"Move a part to {_AFTER}", ("after",)),
    Form("parts", "copy", "/parts/N", f"Put a copy {_AFTER}, with the title `value` if given", ("after",), ("value",)),
    Form(
        "parts",
        "add",
        "/parts",
        f"Add a part titled `value`, with bullets `lines`, {_AFTER}",
        ("after", "value"),
        ("lines",),
    ),
    Form("text", "set", "/parts/N/title", "Set a title", ("value",)),
    Form("text", "set", "/parts/N/notes", "Set a slide's speaker notes; an empty `value` clears them", ("value",)),
    Form(
        "text",
        "add",
        "/parts/N/paragraphs",
        "Add `lines` after paragraph number `after` (0 is the top), or else last",
        ("lines",),
        ("after",),
    ),
    Form("text", "set", "/parts/N/paragraphs/N", "Rewrite a whole paragraph", ("value",)),
    Form("text", "remove", "/parts/N/paragraphs/N", "Remove a paragraph"),
    Form(
        "text",
        "move",
        "/parts/N/paragraphs/N",
        "Move a paragraph to after paragraph number `after` (0 is the top)",
        ("after",),
    ),
    Form("text", "replace", "/parts", "Replace the words `find` with `value` everywhere", ("find", "value")),
    Form("text", "replace", "/parts/N", "The same, within one part", ("find", "value")),
    Form("text", "replace", "/parts/N/title", "The same, within a title", ("find", "value")),
    Form("text", "replace", "/parts/N/paragraphs/N", "The same, within a paragraph", ("find", "value")),
    Form("text", "set", "/selection", "Replace the selected words", ("value",)),
    Form("sources", "add", "/sources", "Add the URL `value`, which must be in the request", ("value",)),
    Form("sources", "remove", "/sources/N", "Remove a source"),
    Form(
        "sources",
        "set",
        "/sources/N/alias",
        "Mark a source confidential, to be cited as `value`; empty lifts that",
        ("value",),
    ),
    Form("citations", "set", "/style", "Set the citation style to `short` or `full`", ("value",)),
    Form(
        "actions",
        "call",
        "/actions/NAME",
        "Run an action on `parts` (or else the selection) and `sources` (or else all). `count` is how many slides, "
        "themes or points; `value` is a question, or categories parted by commas",
        takes=("parts", "sources", "count", "value"),
    ),
)


class DeclinedError(Exception):
    """The request cannot be done. Also what the validator raises, with the valid options as `nearest`."""

    def __init__(self, reason: str, nearest: str = "") -> None:
        super().__init__(f"{reason} {nearest}".strip())
        self.reason, self.nearest = reason, nearest
