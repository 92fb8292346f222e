"""Ask for an exhibit, look at its forms and titles, and insert it or keep it for a deck."""

from addon.core import inserting
from addon.core.citing.findings import findings_of
from addon.core.editing.edits import Span
from addon.core.entries import Job, SourceEntry, Task
from addon.core.feature import Click
from addon.core.job_life import JobLife
from addon.core.protocol import Reply
from addon.features import check
from addon.features.exhibit import cards, store
from addon.features.exhibit.action import ExhibitRequest, Tables
from addon.features.exhibit.results import MAKING, Result
from addon.features.grid import KeptGrid
from addon.features.sources import list_sources
from toolbox.errors import TieoutError

LISTING = JobLife("exhibit_tables", "Looking for tables…", show="exhibit_table_list", form="exhibit")


def ask(click: Click, notice: str = "") -> Reply:
    workspace = click.workspace
    if not (sources := workspace.sources.listed()):
        return list_sources(click, notice="An exhibit is made from the sources. Add one, then come back.")
    failed = workspace.jobs.find(click.parameter("after")) if click.parameter("after") else None
    text = failed.tasks[0].request.get("text", "") if failed else ""
    has_grid = KeptGrid(workspace).load().has_figures
    return Reply(card=cards.asking(sources, text, workspace.jobs.latest(MAKING.step), notice, has_grid=has_grid))


def from_request(click: Click) -> Reply:
    if not (text := click.typed("request")):
        return ask(click, "Say what the exhibit should show, such as “Revenue by segment, 2020 to 2022”.")
    return _started(click, Task(request=ExhibitRequest(text=text, sources=_source_ids(click)).model_dump()))


def from_the_nearest(click: Click) -> Reply:
    """For a request that the sources have in other words, or that other figures fit as well."""
    task = MAKING.clicked(click).tasks[0]
    return _started(click, Task(request=task.request | {"nearest": click.number("nearest")}, span=task.span))


def from_highlight(click: Click) -> Reply:
    spans = click.selected()
    if len(spans) != 1:
        return ask(click, f"Highlight one sentence or bullet{', not several' if spans else ' first'}.")
    return _for_span(click, spans[0])


def from_claim(click: Click) -> Reply:
    """Check's card offers this."""
    findings, number = findings_of(check.CHECK.done(check.CHECK.clicked(click))), click.number("claim")
    if number >= len(findings):
        raise TieoutError("unknown_claim", "That claim is not in this result. Highlight it and check it again.")
    return _for_span(click, findings[number].span)


def from_grid(click: Click) -> Reply:
    grid = KeptGrid(click.workspace).load()
    if not grid.has_figures:
        return ask(
            click,
            "The grid has no figures to compare. Under Extract, ask two sources for one.",
        )
    return _started(click, Task(request=ExhibitRequest(grid=grid, sources=_source_ids(click)).model_dump(mode="json")))


def list_tables(click: Click) -> Reply:
    source = _source(click, click.typed("source"))
    return _tables(click, LISTING.run(click.workspace, [Task(request={"sources": [source.id]})]))


def show_tables(click: Click) -> Reply:
    return _tables(click, LISTING.clicked(click))


def from_table(click: Click) -> Reply:
    request = ExhibitRequest(table=click.number("table"), sources=(_source(click, click.parameter("source")).id,))
    return _started(click, Task(request=request.model_dump()))


def show(click: Click) -> Reply:
    return shown(click, clicked(click))


def preview(click: Click) -> Reply:
    result = clicked(click)
    back = {"action": MAKING.show, store.CHOICE: store.key_of(result.exhibit), **result.parameters}
    store.choose(click.workspace, result.exhibit)
    picture = None if click.callback.host == "docs" else cards.picture(result)
    return inserting.preview(click, [result.section], back=back, picture=picture)


def keep(click: Click) -> Reply:
    result, is_kept = clicked(click), click.parameter("keep") == "yes"
    store.choose(click.workspace, result.exhibit, is_kept=is_kept)
    return shown(click, result).telling("Build slides will offer it." if is_kept else "It is left out of the deck.")


def clicked(click: Click) -> Result:
    return Result(click.workspace, MAKING.clicked(click), click.number("form"), click.number("title"))


def shown(click: Click, result: Result) -> Reply:
    if result.job.failure and result.job.failure.code == "missing_data":
        return Reply(card=cards.missing(result.job))
    is_kept = bool(result.made.exhibits) and result.exhibit in store.kept_exhibits(click.workspace).values()
    return Reply(card=cards.made(result, click.callback.host, is_kept=is_kept))


def _for_span(click: Click, span: Span) -> Reply:
    (task,) = check.tasks_for(click, [span], _source_ids(click))
    asked = {name: value for name in ("text", "context", "sources") if (value := task.request[name])}
    return _started(click, Task(request=ExhibitRequest.model_validate(asked).model_dump(), span=span))


def _started(click: Click, task: Task) -> Reply:
    return shown(click, Result(click.workspace, MAKING.run(click.workspace, [task])))


def _tables(click: Click, job: Job) -> Reply:
    (task,) = LISTING.done(job).tasks
    source = _source(click, task.request["sources"][0])
    return Reply(card=cards.tables(job.id, source, Tables.model_validate(task.result), click.number("at")))


def _source_ids(click: Click) -> tuple[str, ...]:
    if not (sources := click.workspace.sources.wait()):
        raise TieoutError("no_sources", "An exhibit is made from the sources, and there are none. Add one first.")
    return tuple(each.id for each in sources)


def _source(click: Click, source_id: str) -> SourceEntry:
    if source := next((each for each in click.workspace.sources.listed() if each.id == source_id), None):
        return source
    raise TieoutError("source_removed", "That source has been removed. Go back and choose another.")
