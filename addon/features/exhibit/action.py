"""Find an exhibit's data in the sources: for a request or a claim, for one of their tables, or for a grid."""

from collections.abc import Sequence
from typing import Self

from pydantic import Field, model_validator

from addon.core.citing.findings import short_digest
from addon.core.editing.insertions import Insertion
from addon.core.entries import SourceEntry
from addon.core.feature import Request, Tools
from addon.features.exhibit.export import section_of
from addon.features.grid import AnswerGrid, Extraction, grid_of, heading_of
from toolbox import limits
from toolbox.checking.results import Context
from toolbox.errors import TieoutError
from toolbox.generators.exhibits.exhibit import Exhibit, Exhibits, Form
from toolbox.records import Record
from toolbox.sources.source import Source, Unreadable

MOST_NEAREST = 8


class ExhibitRequest(Request):
    text: str = ""
    context: Context = Context()
    table: int | None = Field(default=None, ge=0)
    """Of its one source."""
    grid: Extraction | AnswerGrid | None = Field(default=None, union_mode="left_to_right")
    """What the `extract` action gave."""
    form: Form | None = None
    nearest: int = Field(default=0, ge=0, le=MOST_NEAREST)
    """1 for the figures most like the `text`, however unlike it they are, and 2 for the next."""

    @model_validator(mode="after")
    def _asks_for_one_thing(self) -> Self:
        problems = {
            "Give one of `text`, `table` and `grid`.": [not self.text.strip(), self.table is None, not self.grid].count(
                False
            )
            != 1,
            "It has no `sources`.": not self.sources,
            "`table` needs exactly one source.": self.table is not None and len(self.sources) > 1,
            "`grid` needs a cell for every question.": self.grid and not self.grid.is_rectangular,
        }
        if problem := next((each for each, is_there in problems.items() if is_there), None):
            raise TieoutError("bad_request", f"The request is not valid. {problem}")
        limits.TEXT.enforce(len(self.context.model_dump_json()), "The context")
        return self


def perform(request: ExhibitRequest, tools: Tools) -> Exhibits:
    return made_from(request, list(tools.open_all(list(dict.fromkeys(request.sources)))), tools)


def made_from(request: ExhibitRequest, opened: Sequence[Source | Unreadable], tools: Tools) -> Exhibits:
    """A source that could not be read is named, since the data may have been in it."""
    sources = [each for each in opened if isinstance(each, Source)]
    unread = [each.reason for each in opened if isinstance(each, Unreadable)]
    if not sources:
        raise TieoutError("no_readable_source", " ".join(["No source could be read.", *unread]))
    try:
        made = _made(request, sources, tools)
    except TieoutError as error:
        if error.code != "missing_data":
            raise
        raise TieoutError(error.code, " ".join([error.message, *unread])) from None
    fitting = tuple(each for each in made.exhibits if request.form in (None, each.form))
    if request.form and not fitting:
        forms = ", ".join(dict.fromkeys(each.form for each in made.exhibits)) or "none"
        raise TieoutError("unfit_form", f"The form “{request.form}” does not fit this data. These do: {forms}.")
    return made.model_copy(update={"exhibits": fitting, "remarks": (*made.remarks, *unread)})


def _made(request: ExhibitRequest, sources: Sequence[Source], tools: Tools) -> Exhibits:
    from toolbox.generators.exhibits.making import Answered, ExhibitMaker

    maker = ExhibitMaker(tools.checker, tools.models, tools.llm)
    if request.table is not None:
        return maker.for_table(sources[0], request.table)
    if request.grid is None:
        return maker.for_request(request.text, sources, request.context, nearest=request.nearest)
    grid = request.grid if isinstance(request.grid, AnswerGrid) else grid_of(request.grid)
    answers = [
        Answered(name=row.title, question=heading_of(question.text), item=item)
        for row in grid.rows
        for question, cell in zip(grid.questions, row.entries, strict=True)
        for item in cell.figures
    ]
    return maker.for_answers(answers, sources)


class Listed(Record):
    number: int
    name: str
    page: int | None


class Tables(Record):
    tables: tuple[Listed, ...]


def list_tables(request: Request, tools: Tools) -> Tables:
    from toolbox.generators.exhibits.making import tables_in

    found = tables_in(tools.checker.index(tools.open(request.sources[0])))
    return Tables(tables=tuple(Listed(number=number, name=name, page=page) for number, name, page in found))


def deck_of(exhibit: Exhibit, sources: Sequence[Source], template: bytes | None, template_name: str) -> bytes:
    """A .pptx, where there is no document to take the sources' titles from."""
    from addon.hosts.office.opening import blank_deck

    entries = [
        SourceEntry(id="", version=each.id, **each.model_dump(include={"name", "title", "kind", "url"}))
        for each in sources
    ]
    section, deck = section_of(exhibit, entries), blank_deck(template, template_name)
    deck.insert(Insertion(key=short_digest("exhibit", section.model_dump_json()), sections=(section,)))
    return deck.save()
