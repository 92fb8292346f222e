"""A document's latest Map and latest Score, which are kept with it because jobs are thrown away."""

from dataclasses import dataclass
from typing import Any, Literal

from addon.findings import short_digest
from addon.workspace import Job, Kept, Task, Workspace
from toolbox.errors import TieoutError
from toolbox.generators.mapper.categories import Category
from toolbox.records import Record


class Plan(Record):
    """What was asked for."""

    categories: tuple[Category, ...]
    chosen: str
    """What the drop-down of notes said."""
    subject: dict[str, Any]
    """The request's fields for those notes or sources, so that a rerun needs no selection."""
    options: dict[str, float] = {}  # noqa: RUF012
    job: str = ""


@dataclass(frozen=True)
class KeptRun:
    workspace: Workspace
    action: Literal["map", "score"]

    def plan(self) -> Plan | None:
        return self.workspace.kept(f"{self.action}/plan", Plan)

    def required_plan(self) -> Plan:
        plan = self.plan()
        if plan is None:
            raise self._missing()
        return plan

    def start(self, plan: Plan) -> None:
        if earlier := self.plan():
            if (job := self.workspace.job(earlier.job)) and not job.finished:
                self.workspace.cancel(job.id)
            self.workspace.forget(self._result_name(earlier))
        request = plan.subject | plan.options | {"categories": [each.model_dump() for each in plan.categories]}
        job_id = self.workspace.start(self.action, [Task(request=request, keep_as=self._result_name(plan))])
        self.workspace.keep(f"{self.action}/plan", plan.model_copy(update={"job": job_id}))

    def unfinished(self) -> Job | None:
        """Waits briefly, and gives the job if it is still running or has failed."""
        job = self.workspace.job(self.required_plan().job)
        if job and not job.finished:
            job = self.workspace.wait_for_job(job.id)
        return job if job and job.state != "done" else None

    def result(self, kind: type[Kept]) -> Kept:
        result = self.workspace.kept(self._result_name(self.required_plan()), kind)
        if result is None:
            raise self._missing()
        return result

    def _result_name(self, plan: Plan) -> str:
        """It names the plan, so that a run which finishes late cannot pass for the one that replaced it."""
        return f"{self.action}/result/{short_digest(plan.model_dump_json(exclude={'job'}))}"

    def _missing(self) -> TieoutError:
        name = self.action.capitalize()
        return TieoutError(
            "unknown_run", f"{name} has no result yet. Open {name} from Home, and run it or let it finish."
        )
