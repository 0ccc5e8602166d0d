import os
import signal

import pytest
from distributed import Client, LocalCluster

import shapeseek
from shapeseek import cluster


@pytest.fixture
def client(tmp_path):
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None,
                      scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
                      local_directory=tmp_path / "dask") as workers, Client(workers) as client:
        yield client


def die_once_while_encoding(mark):
    """Runs on each worker. The first to be halfway through a shard is killed."""
    def progress(phase, done, total):
        if phase == "encoding" and done > 0 and not os.path.exists(mark):
            open(mark, "w").close()
            os.kill(os.getpid(), signal.SIGKILL)

    from shapeseek import cluster
    cluster.Recognizer = lambda path, **options: shapeseek.Recognizer(
        path, progress=progress, **options)


def answers(database, scans):
    recognizer = shapeseek.Recognizer(database)
    return [repr((recognizer.identify(scan), recognizer.search(scan))) for scan in scans]


def test_a_cluster_that_loses_a_worker_answers_as_a_single_run(client, parts, tmp_path):
    library = tmp_path / "library"
    for name, part in parts.items():
        (library / name[:-1]).mkdir(parents=True, exist_ok=True)
        shapeseek.write_shape(library / name[:-1] / f"{name}.ply", part)
    shapeseek.write_shape(library / "lever" / "lever0.stl", parts["figure0"])  # A namesake.
    client.run(die_once_while_encoding, tmp_path / "killed")

    outcomes = cluster.index(client, tmp_path / "cluster.db", [library], sample_size=3,
                             shard_size=2)

    assert (tmp_path / "killed").exists() and not (tmp_path / "cluster.db.shards").exists()
    single = shapeseek.Recognizer(tmp_path / "single.db").index(
        [library], like=tmp_path / "cluster.db")
    failed = shapeseek.FileStatus.FAILED
    assert ([(file.path, file.status == failed) for file in outcomes]
            == [(file.path, file.status == failed) for file in single])
    scans = [shapeseek.simulate_scan(part)[0] for part in parts.values()]
    assert answers(tmp_path / "cluster.db", scans) == answers(tmp_path / "single.db", scans)

    again = cluster.index(client, tmp_path / "cluster.db", [library])
    assert [file.status for file in again].count(shapeseek.FileStatus.UNCHANGED) == len(parts)
