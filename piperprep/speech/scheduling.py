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


def in_order(
    tasks: Iterable[Callable[[], Iterable[Result]]], cores: int
) -> Generator[Result, None, None]:
    """Yield all that each task yields, as soon as it is its turn. Closing this stops the work."""
    stopped = threading.Event()
    running: deque[tuple[Future[None], SimpleQueue[Result | None]]] = deque()

    def run(task: Callable[[], Iterable[Result]], results: SimpleQueue[Result | None]) -> None:
        try:
            for result in task():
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

    pool = ThreadPoolExecutor(cores, "piperprep")
    try:
        # Start with one task a core, so that preparing the rest does not delay the first result.
        ahead = cores
        for task in tasks:
            results: SimpleQueue[Result | None] = SimpleQueue()
            running.append((pool.submit(run, task, results), results))
            if len(running) > ahead:
                yield from finish_oldest()
                ahead = cores * _TASKS_AHEAD_PER_CORE
        while running:
            yield from finish_oldest()
    finally:
        stopped.set()
        pool.shutdown(cancel_futures=True)
