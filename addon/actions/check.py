"""Check text against sources."""

from addon.actions.action import Action, Click, Request, Tools
from addon.actions.sources import list_sources
from addon.cards import home
from addon.cards.results import ResultCards
from addon.cards.sources import still_reading
from addon.citations import INLINE_CITATION, is_source_line
from addon.edits import Span
from addon.findings import checks_of, findings_of
from addon.proposals import Proposer
from addon.protocol import Reply
from addon.wording import unread
from addon.workspace import Job, Task
from toolbox.checking.results import Check, Context, Verdict
from toolbox.checking.verdicts import combine
from toolbox.errors import TieoutError
from toolbox.sources.source import Unreadable, UnreadableError

_MOST_BLOCKS = 300


class CheckRequest(Request):
    text: str
    context: Context | None = None


def _perform(request: CheckRequest, tools: Tools) -> Check:
    sources, unreadable = [], []
    for source in dict.fromkeys(request.sources):
        try:
            sources.append(tools.open(source))
        except UnreadableError as error:
            unreadable.append(Unreadable(name=tools.name(source), reason=error.message))
    check = tools.checker.check(
        request.text,
        sources,
        unreadable=unreadable,
        context=request.context or Context(),
        llm=tools.llm,
        progress=tools.progress,
    )
    if all(claim.verdict not in (Verdict.NOT_FOUND, Verdict.PARTLY_SUPPORTED) for claim in check.claims):
        return check
    gaps = (f"{source.name}: {unread(source.textless_pages)}" for source in sources if source.textless_pages)
    return check.model_copy(update={"notes": (*check.notes, *gaps)})


ACTION = Action(CheckRequest, _perform)


def check_selection(click: Click) -> Reply:
    workspace = click.workspace
    sources = workspace.sources()
    if not sources:
        return list_sources(click, notice="There is nothing to check against yet. Add a source, then check again.")
    spans = _selected(click)
    if not spans:
        return Reply(card=home.nothing_selected(click.callback.host))
    contexts = {block.id: block.context for block in click.host.outline().blocks}
    if click.parameter("wait") != "no":
        sources = workspace.wait_for_sources()
        if any(source.state == "reading" for source in sources):
            return Reply(card=still_reading(sources), refresh={"action": "check"})
    source_ids = tuple(source.id for source in sources)
    requests = (
        CheckRequest(text=_uncited(span), sources=source_ids, context=contexts.get(span.block)) for span in spans
    )
    tasks = [Task(request=request.model_dump(), span=span) for request, span in zip(requests, spans, strict=True)]
    return result(click, workspace.wait_for_job(workspace.start("check", tasks)))


def show_result(click: Click) -> Reply:
    return result(click, click.workspace.wait_for_job(click.parameter("job")), click.number("at"))


def result(click: Click, job: Job, at: int = 0) -> Reply:
    if job.failure:
        raise TieoutError(job.failure.code, job.failure.message)
    if not job.finished:
        return Reply(card=home.progress(job), refresh={"action": "result", "job": job.id})
    return Reply(card=result_cards(click, job.id).verdicts(job.id, combine(checks_of(job)), findings_of(job), at))


def result_cards(click: Click, job_id: str) -> ResultCards:
    workspace = click.workspace
    proposer = Proposer(click.user, workspace.sources(), workspace.citations())
    return ResultCards(proposer, lambda key: workspace.evidence_link(job_id, key))


def _selected(click: Click) -> list[Span]:
    selection = click.callback.selection
    spans = [span for span in (click.host.selected(selection) if selection else []) if _uncited(span).strip()]
    # A whole slide brings its Source line with it, and that is no claim.
    spans = [span for span in spans if not is_source_line(span.block_text)] or spans
    if len(spans) > _MOST_BLOCKS:
        raise TieoutError(
            "selection_too_large",
            f"The selection has {len(spans):,} paragraphs and cells, and a check takes {_MOST_BLOCKS}. Select less.",
        )
    return spans


def _uncited(span: Span) -> str:
    """Tieout's own inline citations are blanked, not cut, so that offsets still hold."""
    return INLINE_CITATION.sub(lambda mark: " " * len(mark[0]), span.block_text)[span.start : span.end]
