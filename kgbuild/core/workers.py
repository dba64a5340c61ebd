"""Running a stage's shards on this machine's cores or on a Dask cluster, with the same results."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack
from itertools import chain, islice
from typing import Any, TypeVar

from kgbuild.core.errors import KgbuildError, import_extra
from kgbuild.core.lifetime import end_with
from kgbuild.core.progress import progress

R = TypeVar("R")


class Workers:
    """A context manager that starts its processes, or joins the cluster, when a stage first has two shards."""

    def __init__(self, jobs: int = 1, scheduler: str | None = None) -> None:
        self.jobs = jobs
        self._scheduler = scheduler
        self._open = ExitStack()
        self._pool: Executor | None = None
        self._client: Any = None

    def __enter__(self) -> Workers:
        if self._scheduler:
            distributed = import_extra("distributed", "cluster", "--scheduler")
            try:
                self._client = self._open.enter_context(distributed.Client(self._scheduler, set_as_default=False))
            except (OSError, ValueError) as error:
                raise KgbuildError(f"no Dask scheduler answers at {self._scheduler}: start one there") from error
        return self

    def __exit__(self, *_: object) -> None:
        self.release()
        self._open.close()

    def release(self) -> None:
        """Stop the local processes and free their memory; the next `map` starts new ones."""
        if self._pool is not None:
            self._pool.shutdown(kill_workers=True)  # type: ignore[call-arg]
            self._pool = None

    def map(
        self, function: Callable[..., R], shards: Iterable[Any], *shared: Any, label: str, threads: bool = False
    ) -> Iterator[R]:
        """Yield `function(shard, *shared)` for each shard, in order, with only a few shards in flight.

        How work is cut into shards must not depend on `jobs`, or the output would. `threads` is for functions that
        release the GIL: on this machine they then read `shared` in place, where processes get a copy per shard.
        """
        total = len(shards) if isinstance(shards, Sized) else None
        return iter(progress(self._results(function, iter(shards), shared, threads), label, total))

    def _results(
        self, function: Callable[..., R], shards: Iterator[Any], shared: tuple[Any, ...], threads: bool
    ) -> Iterator[R]:
        first = list(islice(shards, 2))
        alone = self._client is None and (self.jobs == 1 or len(first) < 2)
        shards = chain(first, shards)
        if alone:
            yield from (function(shard, *shared) for shard in shards)
            return
        with ExitStack() as stack:
            width = self.jobs
            if self._client is not None:
                executor = self._client.get_executor(pure=False)
                width = max(width, sum(self._client.nthreads().values()))
                # A task rather than scattered data, so that the scheduler can restore it if a worker is lost.
                held: Any = self._client.submit(_Shared, *shared, pure=False)
            else:
                executor = stack.enter_context(ThreadPoolExecutor(width)) if threads else self._processes()
                held = _Shared(*shared)
            pending: deque[Future[R]] = deque()
            stack.callback(lambda: [future.cancel() for future in pending])
            try:
                for shard in shards:
                    pending.append(executor.submit(_run, function, _Shared(shard), held))
                    if len(pending) > 2 * width:
                        yield pending.popleft().result()
                while pending:
                    yield pending.popleft().result()
            except BrokenExecutor as error:
                self.release()
                raise KgbuildError(
                    "a worker process died, perhaps for lack of memory: run again to resume, with fewer --jobs"
                ) from error

    def _processes(self) -> Executor:
        if self._pool is None:
            # loky neither forks nor imports the caller's script again.
            from loky import ProcessPoolExecutor

            one_thread = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
            self._pool = ProcessPoolExecutor(self.jobs, initializer=end_with, initargs=(os.getpid(),), env=one_thread)
        return self._pool


class _Shared:
    """Arguments in a box, which Dask passes on without searching them for tasks."""

    def __init__(self, *values: Any) -> None:
        self.values = values


def _run(function: Callable[..., R], shard: _Shared, shared: _Shared) -> R:
    return function(*shard.values, *shared.values)


def spans(length: int, size: int) -> list[tuple[int, int]]:
    """Cut `range(length)` into (start, stop) shards of at most `size`."""
    return [(start, min(start + size, length)) for start in range(0, length, size)]
