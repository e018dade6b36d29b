"""A search as something to await."""

import asyncio
import contextlib
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from checkers.engine._results import SearchResult

_Report = Callable[[SearchResult], object]


class _Ended(threading.Event):
    """It also counts as set when the caller's own event is."""

    def __init__(self, stop: threading.Event | None) -> None:
        super().__init__()
        self._stop = stop

    def is_set(self) -> bool:
        return super().is_set() or (self._stop is not None and self._stop.is_set())


async def search_in_thread(
    search: Callable[[_Report | None, threading.Event], SearchResult],
    on_progress: _Report | None,
    stop: threading.Event | None,
) -> SearchResult:
    loop, ended = asyncio.get_running_loop(), _Ended(stop)
    errors: list[Exception] = []

    def deliver(result: SearchResult) -> None:
        try:
            if on_progress is not None and not errors:
                on_progress(result)
        except Exception as error:
            errors.append(error)
            ended.set()

    def report(result: SearchResult) -> None:
        loop.call_soon_threadsafe(deliver, result)

    # Not the loop's own executor, where long searches would hold up other work and each other.
    executor = ThreadPoolExecutor(1, "engine")
    running = loop.run_in_executor(executor, search, None if on_progress is None else report, ended)
    executor.shutdown(wait=False)
    try:
        result = await asyncio.shield(running)
    except asyncio.CancelledError:
        ended.set()
        while not running.done():  # the engine must be free when the caller goes on
            with contextlib.suppress(asyncio.CancelledError):
                await asyncio.wait([running])
        raise
    finally:
        ended.set()
    if errors:
        raise errors[0]
    return result
