"""Hands work to the workers. Only ids pass through DBOS, never text or tokens."""

from dbos import DBOS, DBOSClient, DBOSPortableJSONSerializer

from addon.workspace import Job, SourceEntry
from server.store import Store
from server.toolkit import is_url

APPLICATION = "tieout"
APPLICATION_VERSION = "1"
"""By default DBOS hashes the code, and an upgrade strands pending jobs. Change this only if a workflow's steps do."""

READ_SOURCE, RUN_JOB = "read_source", "run_job"
SHORT, LONG, READING = "short", "long", "reading"
"""Separate queues, so that checking a sentence never waits behind a long job, nor a long job behind 200 links."""

_MOST_TASKS_IN_A_SHORT_JOB = 12
_SLOW_ACTIONS = ("search", "score", "audit")


def database_url(store: Store) -> str:
    return store.database.url.render_as_string(hide_password=False)


def create_tables(store: Store) -> None:
    """DBOS's own, which a web process needs before any worker has started."""
    DBOS.migrate(database_url(store))


class Queue:
    """A workflow has the id of its source or job, so queueing one twice runs it once."""

    def __init__(self, store: Store) -> None:
        self._client = DBOSClient(
            system_database_url=database_url(store),
            application_name=APPLICATION,
            serializer=DBOSPortableJSONSerializer(),
            retry_connection_errors=False,
        )

    def read(self, source: SourceEntry) -> None:
        self._enqueue(READ_SOURCE, READING, source.id)

    def run(self, job: Job) -> None:
        request = job.tasks[0].request
        fetches = request.get("web") or any(map(is_url, request.get("sources", ())))
        most = _MOST_TASKS_IN_A_SHORT_JOB if job.action == "check" else 1
        is_long = fetches or job.action in _SLOW_ACTIONS or len(job.tasks) > most
        self._enqueue(RUN_JOB, LONG if is_long else SHORT, job.id, len(job.tasks))

    def _enqueue(self, workflow: str, queue: str, subject: str, *more: int) -> None:
        self._client.enqueue(
            {
                "workflow_name": workflow,
                "queue_name": queue,
                "workflow_id": subject,
                "app_version": APPLICATION_VERSION,
            },
            subject,
            *more,
        )
