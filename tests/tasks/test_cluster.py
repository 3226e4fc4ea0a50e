"""A real Dask scheduler with two worker processes, on loopback."""

import os
import signal

import pytest
from distributed import Client, LocalCluster, WorkerPlugin
from polars.testing import assert_frame_equal
from random_docs import random_docs

import spacy_mwe

TEXTS = [
    f"Wind farm {n % 7} sells wind power. A wind-farm, or windfarm, needs grid {n % 3}. " * 250
    for n in range(16)
]


@pytest.fixture(scope="module")
def cluster():
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        yield cluster


def run_everything(folder, **options):
    index = spacy_mwe.index(TEXTS, folder / "index", model="blank", shard_size=10_000, **options)
    assert len(index.shards) > 3
    tables = [
        spacy_mwe.discover(index, **what, **options).to_polars()
        for what in ({"ngrams": "2-3"}, {"variants": True})
    ]
    tables.append(spacy_mwe.discover(random_docs(0, 40), shard_size=300, **options).to_polars())
    spacy_mwe.annotate(index, folder / "out.cupt", lexicon=["wind farm"], **options)
    return tables, (folder / "out.cupt").read_text()


def test_results_equal_local_ones_even_if_a_worker_is_killed(cluster, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    marker = tmp_path / "killed"

    class Crash(WorkerPlugin):
        """Kills the first worker to start its third task."""

        started = 0

        def transition(self, key, start, finish, **details):
            self.started += finish == "executing"
            if self.started == 3 and not marker.exists():
                marker.touch()
                os.kill(os.getpid(), signal.SIGKILL)

    with Client(cluster) as client:
        client.register_plugin(Crash())
    tables, marked = run_everything(tmp_path / "remote", scheduler=cluster.scheduler_address)
    expected_tables, expected = run_everything(tmp_path / "local", jobs=1)
    assert marker.exists()
    assert marked == expected and "1:MWE" in marked
    for table, other in zip(tables, expected_tables):
        assert len(table)
        assert_frame_equal(table, other)
