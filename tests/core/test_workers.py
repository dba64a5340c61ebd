import os
import subprocess
import sys

import pytest

from kgbuild.core.errors import InputError, KgbuildError
from kgbuild.core.workers import Workers


@pytest.mark.parametrize(("jobs", "threads"), [(1, False), (2, False), (2, True)])
def test_results_come_in_the_order_of_the_shards(jobs, threads):
    with Workers(jobs) as workers:
        assert list(workers.map(pow, range(9), 2, label="", threads=threads)) == [n * n for n in range(9)]


def test_a_dead_worker_is_a_clear_error_and_the_next_stage_runs():
    with Workers(2) as workers:
        with pytest.raises(KgbuildError, match="worker process died"):
            list(workers.map(os._exit, [1, 1], label=""))
        assert list(workers.map(abs, [-1, -2], label="")) == [1, 2]


def test_a_workers_input_error_keeps_its_place():
    def fail(line):
        raise InputError("dump.xml", "cut short", line)

    with Workers(2) as workers, pytest.raises(InputError, match=r"dump\.xml, line 7: cut short"):
        list(workers.map(fail, [7, 8], label=""))


def test_workers_end_when_their_build_is_killed():
    program = """
import os, time
from kgbuild.core.workers import Workers
workers = Workers(2)
print(*set(workers.map(lambda _: time.sleep(0.1) or os.getpid(), range(4), label="")), flush=True)
os.kill(os.getpid(), 9)
"""
    # The pipe closes only when the last process that inherited it has ended.
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60, check=False)
    assert run.stdout.split()
