"""Check text against sources."""

from addon.actions.action import Action, Actions, Click, Clicks, Request, Tools, uncited
from addon.actions.sources import list_sources
from addon.cards import home
from addon.cards.results import ResultCards
from addon.cards.sources import still_reading
from addon.findings import checks_of, findings_of
from addon.proposals import Proposer
from addon.protocol import Reply
from addon.wording import unread
from addon.workspace import Job, Task
from toolbox.checking.results import Check, Context, Verdict
from toolbox.checking.verdicts import combine
from toolbox.errors import TieoutError
from toolbox.sources.source import Source, Unreadable


class CheckRequest(Request):
    text: str
    context: Context | None = None


def _perform(request: CheckRequest, tools: Tools) -> Check:
    opened = list(tools.open_all(list(dict.fromkeys(request.sources))))
    sources = [source for source in opened if isinstance(source, Source)]
    unreadable = [source for source in opened if isinstance(source, Unreadable)]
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


def check_selection(click: Click) -> Reply:
    workspace = click.workspace
    sources = workspace.sources()
    if not sources:
        return list_sources(click, notice="There is nothing to check against yet. Add a source, then check again.")
    spans = click.selected()
    if not spans:
        return Reply(card=home.nothing_selected(click.callback.host))
    contexts = {block.id: block.context for block in click.host.outline().blocks}
    if click.parameter("wait") != "no":
        sources = workspace.wait_for_sources()
        if any(source.state == "reading" for source in sources):
            return Reply(card=still_reading(sources), refresh={"action": "check"})
    source_ids = tuple(source.id for source in sources)
    requests = (
        CheckRequest(text=uncited(span), sources=source_ids, context=contexts.get(span.block)) for span in spans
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
    return Reply(card=result_cards(click).verdicts(job.id, combine(checks_of(job)), findings_of(job), at))


def result_cards(click: Click) -> ResultCards:
    workspace = click.workspace
    proposer = Proposer(click.user, workspace.sources(), workspace.citations())
    return ResultCards(proposer, workspace.evidence_link)


ACTIONS: Actions = {"check": Action(CheckRequest, _perform)}
CLICKS: Clicks = {"check": check_selection, "result": show_result}
