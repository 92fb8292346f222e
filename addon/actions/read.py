"""Give the main text of one source."""

from pydantic import Field

from addon.actions.action import Action, Request, Tools
from toolbox.records import Record


class ReadRequest(Request):
    sources: tuple[str, ...] = Field(min_length=1, max_length=1)


class Reading(Record):
    text: str
    title: str
    kind: str
    page_count: int | None
    textless_pages: tuple[int, ...]


def _perform(request: ReadRequest, tools: Tools) -> Reading:
    return Reading.model_validate(tools.open(request.sources[0]), from_attributes=True)


ACTION = Action(ReadRequest, _perform)
