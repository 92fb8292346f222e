"""The state as JSON in a few areas, each with a manual page that is made from the forms of its changes."""

from typing import Any

from toolbox.command.proposals import FORMS, Area, Form
from toolbox.command.state import State
from toolbox.command.wording import ACTIONS

INDEX: dict[Area, str] = {
    "parts": "delete, move, duplicate or add whole slides or sections",
    "text": "titles, bullets, paragraphs, speaker notes, and replacing words",
    "sources": "add or remove a source, or mark it confidential",
    "citations": "the citation style",
    "actions": f"run one of Tieout's actions: {', '.join(ACTIONS)}",
}
_GIST, _MOST_CHARACTERS = 160, 40_000


def page(area: Area) -> str:
    lines = [f"- {_signature(form)}: {form.meaning}." for form in FORMS if form.area == area]
    if area == "actions":
        lines += (f"  - NAME `{name}`: {each.meaning}." for name, each in ACTIONS.items())
    return "\n".join(lines)


def shown(state: State, area: Area) -> dict[str, Any]:
    """No more of the file than that area needs."""
    sources = {
        n: {"title": each.alias or each.title, "confidential": bool(each.alias)}
        for n, each in enumerate(state.sources, 1)
    }
    if area in ("sources", "citations"):
        return {"sources": sources} if area == "sources" else {"style": state.style}
    room = _MOST_CHARACTERS // max(len(state.parts), 1)
    parts: dict[int, dict[str, Any]] = {}
    for number in state.numbers:
        part = state.part(number)
        texts = [each.text for each in part.paragraphs]
        cells = " | ".join(each.text for each in part.cells)
        parts[number] = {"title": part.title}
        if area == "text":
            share = max(room // (len(texts) + 2), 40)
            paragraphs = {at: text[:share] for at, text in enumerate(texts, 1)}
            parts[number] |= {"paragraphs": paragraphs, "table": cells[:share], "notes": part.notes[:share]}
        else:
            parts[number]["begins"] = " | ".join([*texts, cells])[: min(_GIST, room)]
    view = {"kind": state.kind, "parts": parts, "selected_parts": state.selected_parts()}
    return view | ({"sources": sources} if area == "actions" else {})


def _signature(form: Form) -> str:
    fields = "".join([*(f', "{name}"' for name in form.needs), *(f', "{name}"?' for name in form.takes)])
    return f'{{"op": "{form.op}", "path": "{form.path}"{fields}}}'
