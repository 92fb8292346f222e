"""How a job shares a worker: it runs for a few seconds at a time, and a long one stands aside for a check."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial

from server.jobs.queue import CHECK, LONG, Queue, Stint
from server.jobs.work import Work
from server.store.outages import patiently

_STINT_SECONDS = 5
# A check that takes longer is waiting for something else, such as an LLM.
_RIGHT_OF_WAY_SECONDS = 3


class Stints:
    def __init__(self, work: Work, queue: Queue) -> None:
        self._work = work
        self._jobs = work.store.jobs
        self._queue = queue
        self._checks = 0
        self._right_of_way_ends = 0.0
        self._changed = threading.Condition()

    def run(self, stint: Stint) -> None:
        """Run tasks until the time is up, then queue the rest. A task is never interrupted."""
        position, ends_at = stint.first_task, time.monotonic() + _STINT_SECONDS
        with self._right_of_way() if stint.queue == CHECK else nullcontext():
            while patiently(partial(self._jobs.is_at, stint.job, stint.first_task)):
                if position > stint.first_task and time.monotonic() >= ends_at:
                    self._hand_back(stint, position)
                    return
                if stint.queue == LONG:
                    self._stand_aside()
                self._work.run_task(stint.job, position, stint.owner)
                position += 1

    def _hand_back(self, stint: Stint, position: int) -> None:
        # Upkeep queues the rest if this worker dies between the two.
        if patiently(lambda: self._jobs.move_on(stint.job, stint.first_task, position)):
            patiently(lambda: self._queue.line_up(stint._replace(first_task=position)))

    @contextmanager
    def _right_of_way(self) -> Iterator[None]:
        with self._changed:
            self._checks += 1
            self._right_of_way_ends = time.monotonic() + _RIGHT_OF_WAY_SECONDS
        try:
            yield
        finally:
            with self._changed:
                self._checks -= 1
                self._changed.notify_all()

    def _stand_aside(self) -> None:
        """Later checks do not lengthen the wait, so a stream of them slows a long job but never stops it."""
        with self._changed:
            self._changed.wait_for(lambda: not self._checks, self._right_of_way_ends - time.monotonic())
