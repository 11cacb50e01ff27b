"""Run work on all cores, and give the results in order."""

import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from queue import SimpleQueue
from typing import TypeVar

Result = TypeVar("Result")

_TASKS_AHEAD_PER_CORE = 4
"""Enough that one long segment at the head leaves no core idle."""


class Workers:
    """A thread for each core, which any number of narrations may share."""

    def __init__(self, cores: int) -> None:
        self.cores = cores
        self._pool = ThreadPoolExecutor(cores, "piperprep")

    def close(self) -> None:
        self._pool.shutdown()

    def in_order(
        self, tasks: Iterable[Callable[[], Iterable[Result]]]
    ) -> Generator[Result, None, None]:
        """Yield all that each task yields, as soon as it is its turn. Closing stops the work."""
        stopped = threading.Event()
        running: deque[tuple[Future[None], SimpleQueue[Result | None]]] = deque()

        def run(task: Callable[[], Iterable[Result]], results: SimpleQueue[Result | None]) -> None:
            try:
                for result in () if stopped.is_set() else task():
                    if stopped.is_set():
                        break
                    results.put(result)
            finally:
                results.put(None)

        def finish_oldest() -> Iterator[Result]:
            future, results = running.popleft()
            while (result := results.get()) is not None:
                yield result
            future.result()

        try:
            # Start with one task a core, so that preparing the rest delays no first result.
            ahead = self.cores
            for task in tasks:
                results: SimpleQueue[Result | None] = SimpleQueue()
                running.append((self._pool.submit(run, task, results), results))
                if len(running) > ahead:
                    yield from finish_oldest()
                    ahead = self.cores * _TASKS_AHEAD_PER_CORE
            while running:
                yield from finish_oldest()
        finally:
            stopped.set()
