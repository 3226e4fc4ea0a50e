"""Runs pure functions over shards: in this process, on all cores, or on a Dask cluster."""

import gc
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from importlib import import_module
from itertools import chain, islice
from typing import Any, TypeVar
from uuid import uuid4

from .errors import MweError

T = TypeVar("T")
R = TypeVar("R")

# For processes of our own. By default Python walks through all of spaCy's objects many times a second.
RARE_COLLECTIONS = 100_000
_IDLE_SECONDS = 300
_THREAD_SETTINGS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


@dataclass(frozen=True)
class Workers:
    count: int = 1
    on_cluster: bool = False

    def map(
        self,
        function: Callable[[T], R],
        items: Iterable[T],
        *,
        processes: bool = False,
        wave: int = 1,
        min_items: int = 2,
    ) -> Iterator[R]:
        """The results in order. Only `wave` items per worker are under way at once, which bounds memory.

        Array code releases the GIL and runs in threads; `processes` is for work that does not. They are slow to
        start, which fewer than `min_items` are not worth.
        """
        if self.on_cluster:
            from distributed import get_client

            # Arguments travel with their task, so the scheduler can run it again if a worker dies.
            submit = partial(get_client().submit, pure=False)
            yield from _in_order(
                (submit(partial(function, item), key=f"mwe-{uuid4()}") for item in items), self.count * wave
            )
        elif self.count == 1 or (isinstance(items, Sized) and len(items) < 2):
            yield from map(function, items)
        elif not processes:
            with ThreadPoolExecutor(self.count) as pool:
                yield from _in_order((pool.submit(function, item) for item in items), self.count * wave + 1)
        else:
            rest = iter(items)
            if len(first := list(islice(rest, min_items))) < min_items:
                yield from map(function, first)
                return
            futures = (_submit(self.count, function, item) for item in chain(first, rest))
            yield from _in_order(futures, self.count * wave)

    def start_processes(self, module: str) -> None:
        """Have them import a module while this process is busy with something else."""
        if self.count > 1 and not self.on_cluster:
            for _ in range(self.count):
                _submit(self.count, _load, module)

    @property
    def local(self) -> "Workers":
        """For work on what only this process holds."""
        return Workers() if self.on_cluster else self

    def paired(
        self, function: Callable[[T], R], items: Iterable[T], *, processes: bool = False
    ) -> Iterator[tuple[T, R]]:
        """Each item with its result."""
        for batch in batched(items, self.count):
            yield from zip(batch, list(self.map(function, batch, processes=processes)))


def _submit(count: int, function: Callable[[T], R], item: T) -> Any:
    """The processes stay for a while, and so keep the pipeline that they have loaded."""
    from joblib.externals.loky import get_reusable_executor

    threads = dict.fromkeys(_THREAD_SETTINGS, str(max(_cores() // count, 1)))
    pool = get_reusable_executor(
        count, timeout=_IDLE_SECONDS, initializer=_prepare, initargs=(os.getpid(),), env=threads
    )
    # A new process inherits this, and so prints no traceback if Ctrl-C comes while it starts.
    _hold_interrupts(True)
    try:
        return pool.submit(function, item)
    finally:
        _hold_interrupts(False)


def _hold_interrupts(hold: bool) -> None:
    if os.name == "posix":
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()  # Starting it later would let interrupts through.
        signal.pthread_sigmask(signal.SIG_BLOCK if hold else signal.SIG_UNBLOCK, {signal.SIGINT})


def _prepare(parent: int) -> None:
    gc.set_threshold(RARE_COLLECTIONS)
    _end_with_parent(parent)
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C then ends it at once, and in silence.
    _hold_interrupts(False)


def _load(module: str) -> None:
    import_module(module)
    gc.freeze()  # Unless psutil is installed, a worker collects all its garbage every second.


def _end_with_parent(parent: int) -> None:
    """A parent that is killed cannot stop its workers, so each watches for being adopted."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    if os.name == "posix":  # Windows does not adopt, and may start a worker through a launcher.
        threading.Thread(target=watch, daemon=True).start()


def _in_order(futures: Iterator[Any], window: int) -> Iterator[Any]:
    """The futures' results. Each is started as it is drawn, and only `window` are drawn ahead."""
    pending = deque(islice(futures, window))
    try:
        while pending:
            yield pending.popleft().result()
            pending.extend(islice(futures, 1))
    finally:
        for future in pending:
            future.cancel()


@contextmanager
def start_workers(jobs: int | None = None, scheduler: str | None = None) -> Iterator[Workers]:
    """`jobs` local workers, by default one per core, or those of the Dask scheduler at an address."""
    if jobs is not None and jobs < 1:
        raise MweError(f"`jobs` must be at least 1, not {jobs}.")
    if scheduler is None:
        yield Workers(jobs or _cores())
        return
    try:
        from distributed import Client
    except ImportError as error:
        raise MweError("`scheduler` needs Dask. Install spacy-mwe with its 'cluster' extra.") from error
    with Client(scheduler, timeout=15) as client:  # type: ignore[no-untyped-call]
        yield Workers(max(jobs or sum(client.nthreads().values()), 2), on_cluster=True)


@cache
def _cores() -> int:
    from joblib import cpu_count  # Unlike the standard library's, it heeds a container's limits.

    return int(cpu_count())


def batched(items: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def batched_by_size(
    items: Iterable[T], size: Callable[[T], int], limit: int, most: int = 0
) -> Iterator[list[T]]:
    """Batches that each end as soon as their sizes add up to `limit`, or they have the `most` items."""
    batch: list[T] = []
    total = 0
    for item in items:
        batch.append(item)
        total += size(item)
        if total >= limit or len(batch) == most:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch
