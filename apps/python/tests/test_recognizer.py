import ast
import inspect
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import shapeseek


def test_an_array_is_identified_with_its_pose(recognizer, parts):
    scan, truth = shapeseek.simulate_scan(parts["figure1"], noise=0.0002)
    answer = recognizer.identify(scan.points)
    assert answer.match and answer.results[0].model == "figure1"
    np.testing.assert_allclose(answer.results[0].scan_from_model, truth, atol=0.02)


def test_a_dent_is_measured(recognizer, parts, tmp_path):
    scan, _ = shapeseek.simulate_scan(parts["housing1"], noise=0.00002)
    points = scan.points.copy()
    gaps = np.linalg.norm(points - points[len(points) // 3], axis=1)
    points[gaps < 0.008] *= 1.002
    answer = recognizer.inspect(points, model="housing1", tolerance=0.0002)
    assert answer.outcome == "fail" and answer.deviation.regions[0].kind == "missing"
    assert answer.deviation.distances.shape == (len(answer.deviation.surface.points),)
    answer.deviation.write(tmp_path / "a.ply")
    assert len(shapeseek.read_scan(tmp_path / "a.ply").points) == len(points)


def test_a_part_is_its_own_nearest_substitute(recognizer, parts):
    first, second = recognizer.substitutes(parts["lever1"], top=2)
    assert first.model == "lever1" and first.deviation < second.deviation
    np.testing.assert_allclose(first.dimensions, first.query_dimensions, rtol=0.03)


def test_a_copy_is_a_duplicate(parts):
    recognizer = shapeseek.Recognizer()
    recognizer.add_models({**parts, "copy": parts["lever1"]})
    assert [[model.name for model in group] for group in recognizer.duplicates()] == [
        ["copy", "lever1"]
    ]


def test_a_scan_is_matched_to_its_model(recognizer, parts):
    scan, truth = shapeseek.simulate_scan(parts["figure1"], noise=0.0002)
    matching = recognizer.match(parts["figure1"], scan)
    np.testing.assert_allclose(matching.second_from_first, truth, atol=0.05)
    best = matching.correspondences[0]
    np.testing.assert_allclose(truth[:3, :3] @ best.first + truth[:3, 3], best.second, atol=0.005)


def test_an_unknown_object_is_no_match_with_a_reason(recognizer):
    answer = recognizer.identify(shapeseek.simulate_scan(shapeseek.make_part("gear"))[0])
    assert not answer.match and answer.reason


def test_a_given_pose_is_measured(recognizer, parts):
    scan, truth = shapeseek.simulate_scan(parts["figure1"], noise=0.0002)
    assert recognizer.measure(scan, "figure1", truth).probability > 0.8
    assert recognizer.measure(scan, "figure0", truth).probability < 0.2


def test_an_organized_frame_gives_each_object_and_its_points(recognizer, parts):
    scene, truths = shapeseek.simulate_scene([parts["bracket0"], parts["figure1"]])
    found = sorted(recognizer.detect(scene.points.reshape(480, 640, 3)).results, key=repr)
    assert [each.model for each in found] == ["bracket0", "figure1"]
    for each, truth in zip(found, truths):
        np.testing.assert_allclose(each.scan_from_model, truth, atol=0.05)
        assert np.linalg.norm(scene.points[each.indices] - truth[:3, 3], axis=1).max() < 0.3
        assert each.covariance.shape == (6, 6) and 0 < np.trace(each.covariance[:3, :3]) < 0.005**2
        assert each.visible > 0.5 and each.covered_by == []
    with pytest.raises(shapeseek.UsageError, match="pick"):
        recognizer.detect(scene, order="top")


def test_a_scene_without_points_is_empty_but_such_a_scan_is_an_error(recognizer):
    for nothing in (np.empty((0, 3)), np.full((4, 5, 3), np.nan)):
        assert recognizer.detect(nothing).results == []
        with pytest.raises(shapeseek.InputError):
            recognizer.identify(nothing)


def test_search_finds_the_kind_and_obeys_filters(recognizer):
    assert recognizer.search(shapeseek.make_part("figure", 5))[0].model.startswith("figure")
    [only] = recognizer.search("figure0", where={"supplier": "acme"})
    assert (only.model, only.metadata) == ("lever1", {"supplier": "acme"})
    with pytest.raises(shapeseek.UsageError, match="levre"):
        recognizer.search("figure0", among=["levre"])


def test_one_example_of_each_class_is_enough(recognizer):
    classifier = shapeseek.Classifier(recognizer, {"figure0": "toy", "housing0": "case"})
    answer = classifier.classify(shapeseek.make_part("figure", 7))
    assert [result.label for result in answer.results] == ["toy", "case"]


def test_threads_share_a_recognizer(recognizer, parts):
    scans = [shapeseek.simulate_scan(part)[0] for part in list(parts.values())[:4]]
    with ThreadPoolExecutor(4) as pool:
        together = [repr(answer) for answer in pool.map(recognizer.identify, scans)]
    assert together == [repr(recognizer.identify(scan)) for scan in scans]


def test_a_query_releases_the_gil(recognizer, parts):
    scan, _ = shapeseek.simulate_scan(parts["lever0"])
    answers = []
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # Now only the call itself can hand the GIL back.
    try:
        thread = threading.Thread(target=lambda: answers.extend(
            recognizer.identify(scan) for _ in range(5)))
        thread.start()
        finished_before_we_ran = len(answers)
        thread.join()
    finally:
        sys.setswitchinterval(interval)
    assert finished_before_we_ran < len(answers) == 5


def test_an_index_that_progress_has_stopped_is_finished_by_the_same_call(parts, tmp_path):
    shapeseek.write_shape(tmp_path / "lever.stl", parts["lever0"])
    (tmp_path / "empty.ply").touch()

    def stop(phase, done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        shapeseek.Recognizer(tmp_path / "a.db", progress=stop).index([tmp_path])
    failed, _ = shapeseek.Recognizer(tmp_path / "a.db").index([tmp_path], unit="m")
    assert failed.status == shapeseek.FileStatus.FAILED and "empty" in failed.cause
    assert [model.name for model in shapeseek.Recognizer(tmp_path / "a.db").models()] == ["lever"]


def test_a_mistyped_database_raises_and_creates_nothing(tmp_path):
    with pytest.raises(OSError, match="typo.db"):
        shapeseek.Recognizer(tmp_path / "typo.db").models()
    assert not list(tmp_path.iterdir())


def test_the_stubs_name_exactly_what_the_module_has():
    def declared(node):
        names = {getattr(item, "target", item) for item in node.body}
        names = {getattr(item, "name", getattr(item, "id", "_")) for item in names}
        return {name for name in names if not name.startswith("_")}

    def public(thing):
        return {name for name in vars(thing) if not name.startswith("_")}

    stubs = ast.parse(Path(shapeseek.__file__).with_name("_core.pyi").read_text())
    assert declared(stubs) == public(shapeseek._core)
    for node in stubs.body:
        actual = getattr(shapeseek._core, getattr(node, "name", "_"), None)
        if inspect.isclass(actual):
            assert declared(node) == public(actual) - public(actual.__base__), node.name
