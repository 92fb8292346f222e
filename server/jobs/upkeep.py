"""What DBOS leaves to its user: noticing dead workers and lost work, and throwing old things away."""

import logging
import time
from datetime import UTC, datetime

from dbos import DBOS

from addon.workspace import Failure
from server.jobs.queue import Queue
from server.jobs.work import Work
from server.store.retention import expire

_DAY = 24 * 3600
_GIVEN_UP = ["ERROR", "CANCELLED", "MAX_RECOVERY_ATTEMPTS_EXCEEDED"]
_log = logging.getLogger("tieout")


class Upkeep:
    def __init__(self, work: Work, worker_id: str) -> None:
        self._work = work
        self._store = work.store
        self._worker_id = worker_id
        self._queue = Queue(work.store)

    def adopt_orphans(self) -> None:
        for dead in self._store.workers.dead():
            if dead != self._worker_id:
                if resumed := DBOS.recover_workflows([dead]):
                    _log.info("Resuming %d job(s) of a worker that stopped.", len(resumed))
                self._store.workers.forget(dead)

    def reconcile(self) -> None:
        """Nothing may wait for ever: queue what a dying web process did not, and fail what DBOS gave up on."""
        sources = {source.id: source for source in self._store.sources.being_read()}
        subjects = [*sources, *self._store.jobs.unfinished()]
        if not subjects:
            return
        workflows = DBOS.list_workflows(workflow_ids=subjects, load_input=False, load_output=False)
        statuses = {workflow.workflow_id: workflow.status for workflow in workflows}
        for subject in subjects:
            status, source = statuses.get(subject), sources.get(subject)
            if status in _GIVEN_UP and source:
                self._work.fail_source(source, _abandoned(f"Reading {source.name}"))
            elif status in _GIVEN_UP:
                self._store.jobs.fail(subject, _abandoned("This job"))
            elif status is None and source:
                self._queue.read(source)
            elif status is None and (job := self._store.jobs.find(subject)):
                self._queue.run(job)

    def purge(self) -> None:
        now = time.time()
        yesterday = datetime.fromtimestamp(now - _DAY, UTC).isoformat()
        while old := DBOS.list_workflows(
            status=["SUCCESS", *_GIVEN_UP], end_time=yesterday, limit=500, load_input=False, load_output=False
        ):
            DBOS.delete_workflows([workflow.workflow_id for workflow in old])
        expire(self._store, self._work.settings.retention_days)


def _abandoned(what: str) -> Failure:
    return Failure(
        code="job_abandoned",
        message=f"{what} was interrupted several times, perhaps for lack of memory. Try again, or with less at once.",
    )
