"""What the interpreter does around a call: forks, exits, odd names, either NumPy."""

import multiprocessing
import os
import subprocess
import sys
import threading

import numpy as np
import pytest

import shapeseek


def test_arrays_of_one_dimension_hold_their_own_elements(recognizer, parts):
    scene, _ = shapeseek.simulate_scene([parts["figure1"]])
    indices = recognizer.detect(scene).results[0].indices
    assert len(set(indices)) == len(indices) > 100
    pairs = recognizer.match(parts["figure1"], parts["figure1"]).correspondences
    assert np.ptp(pairs[0].first) > 0


def test_a_child_forked_during_a_write_works(tmp_path, parts):
    writing, forked = threading.Event(), threading.Event()
    shapeseek.Recognizer(tmp_path / "p.db").add_models({"figure1": parts["figure1"]})
    scan, _ = shapeseek.simulate_scan(parts["figure1"])

    def progress(*_):
        writing.set()
        forked.wait()

    def child():
        forked.set()
        assert recognizer.identify(scan).match
        recognizer.set_metadata("figure1", {"by": "child"})

    recognizer = shapeseek.Recognizer(tmp_path / "p.db", progress=progress)
    writer = threading.Thread(target=recognizer.add_models, args=({"lever0": parts["lever0"]},))
    writer.start()
    writing.wait()
    process = multiprocessing.get_context("fork").Process(target=child, daemon=True)
    process.start()
    forked.set()
    writer.join()
    process.join(60)
    assert process.exitcode == 0
    recognizer.refresh()
    assert [model.metadata for model in recognizer.models()] == [{"by": "child"}, {}]


@pytest.mark.parametrize("call", ["recognizer.identify(part)",
                                  "recognizer.add_model('b', part, replace=True)"])
def test_a_daemon_thread_may_be_in_a_call_at_exit(call):
    program = f"""
import threading, time, shapeseek
part, recognizer = shapeseek.make_part("figure"), shapeseek.Recognizer()
recognizer.add_model("a", part)
def work():
    while True:
        {call}
threading.Thread(target=work, daemon=True).start()
time.sleep(0.2)"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, b"")


def test_names_and_paths_need_not_be_utf8(tmp_path, parts):
    name = os.fsdecode(b"geh\xe4use")
    shapeseek.write_shape(tmp_path / f"{name}.ply", parts["figure1"])
    recognizer = shapeseek.Recognizer()
    assert [outcome.model for outcome in recognizer.index([tmp_path])] == [name]
    assert recognizer.models()[0].source_path.endswith(f"{name}.ply")
    assert recognizer.identify(parts["figure1"], among=[name]).results[0].model == name
    with pytest.raises(shapeseek.InputError, match=name):
        shapeseek.read_scan(tmp_path / f"{name}.pcd")
