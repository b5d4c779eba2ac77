"""Dask clusters on loopback give the figures that threads give, and fail in plain words."""

import json
import logging
import os
import socket
import sys
from contextlib import contextmanager

import psutil
import pytest
from distributed import Client, LocalCluster
from typer.testing import CliRunner

from draft_fusion.bots import BotError
from draft_fusion.bots import cluster as module
from draft_fusion.bots.cluster import Cluster, ClusterError
from draft_fusion.bots.match import play_match
from draft_fusion.cli.match import app
from draft_fusion.workshop.balance import Trial, Variant
from tests.decks import PLAIN


@contextmanager
def local_cluster(workers, *, processes=False):
    # Even with no dashboard the scheduler serves HTTP, by default on a fixed port.
    with LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        processes=processes,
        host="127.0.0.1",
        protocol="tcp://",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        worker_dashboard_address=None,
        silence_logs=logging.CRITICAL,
    ) as cluster:
        yield cluster


@pytest.fixture(scope="module")
def address():
    with local_cluster(1) as cluster:
        yield cluster.scheduler_address


def match(**how):
    return play_match("rookie", "random", 120_000, seed=3, deck=PLAIN, **how)


def balance(**how):
    return Trial(Variant(PLAIN), games=20_000, seed=3).run(**how).to_json("en")


def kill_a_worker_with_work(onlooker, pids):
    """One that is playing games, or holds results that have yet to be fetched."""
    playing, holding = onlooker.processing(), onlooker.has_what()
    worker = max(pids, key=lambda worker: (len(playing[worker]), len(holding[worker])))
    assert playing[worker] or holding[worker]
    psutil.Process(pids[worker]).kill()
    return worker


@pytest.mark.slow
def test_a_worker_lost_in_mid_run_changes_no_figure():
    # These come first, so that the workers need not compile.
    expected = {run: run() for run in (match, balance)}
    with (
        local_cluster(2, processes=True) as cluster,
        Client(cluster, set_as_default=False) as onlooker,
        Cluster(cluster.scheduler_address) as workers,
    ):
        for run, figures in expected.items():
            onlooker.wait_for_workers(2)
            pids, killed = onlooker.run(os.getpid), []

            def progress(_, pids=pids, killed=killed):
                if not killed:
                    killed.append(kill_a_worker_with_work(onlooker, pids))

            assert run(workers=workers, progress=progress) == figures
            assert killed[0] not in onlooker.nthreads()


def test_the_command_takes_an_address(address):
    def figures(*more):
        result = CliRunner().invoke(app, ["rookie", "random", "--seed", "1", "--json", *more])
        return json.loads(result.stdout)

    assert figures("--scheduler", address.removeprefix("tcp://")) == figures()


def test_batches_come_back_in_order(address):
    with Cluster(address) as workers:
        assert list(workers.map(sum, 0, 3)) == []
        parts = [range(start, min(start + 3, 200)) for start in range(0, 200, 3)]
        assert list(workers.map(sum, 200, 3)) == [(part, sum(part)) for part in parts]


def test_a_bots_fault_is_told_as_it_is_locally(address):
    with Cluster(address) as workers, pytest.raises(BotError, match="absent:Bot cannot be made"):
        play_match("absent:Bot", "random", 2, workers=workers)


def test_a_worker_with_another_release_is_refused(address, monkeypatch):
    monkeypatch.setattr(module, "_release", iter(["2.0", "1.0", "1.0", "2.0"]).__next__)
    with Cluster(address) as workers, pytest.raises(ClusterError, match=r"2\.0.*worker has 1\.0"):
        list(workers.map(sum, 1, 1))


def test_a_scheduler_with_no_workers_or_that_goes_away_is_reported():
    with (
        local_cluster(0) as cluster,
        Cluster(cluster.scheduler_address, timeout=5, patience=0) as workers,
    ):
        with pytest.raises(ClusterError, match="has no workers"):
            list(workers.map(sum, 1, 1))
        cluster.close()
        with pytest.raises(ClusterError, match="was lost"):
            list(workers.map(sum, 1, 1))


def test_a_workers_address_is_not_taken_for_a_schedulers(address):
    with Client(address, set_as_default=False) as onlooker:
        (worker,) = onlooker.nthreads()
    with pytest.raises(ClusterError, match=r"No Dask scheduler answers.*Worker"):
        Cluster(worker).__enter__()


@pytest.mark.parametrize("silent", [False, True])
def test_a_closed_or_silent_port_is_reported(silent):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        if silent:
            unused.listen()
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        with pytest.raises(ClusterError, match=f"No Dask scheduler answers at {address}"):
            Cluster(address, timeout=0.2).__enter__()


@pytest.mark.parametrize(
    "address",
    ["", "host", ":8786", "host:0", "host:99999", "http://host:8787", "host:1/x", "[::1", "a b:1"],
)
def test_a_bad_address_is_refused_before_any_connection(address):
    with pytest.raises(ClusterError, match="write tcp://HOST:PORT"):
        Cluster(address)


def test_missing_dask_names_the_extra(address, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(ClusterError, match=r"\[dask\]"):
        Cluster(address).__enter__()
