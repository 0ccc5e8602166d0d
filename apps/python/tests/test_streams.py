import numpy as np
import pytest

import shapeseek


def test_a_tracker_keeps_ids_and_answers_in_the_worlds_frame(parts, recognizer):
    scene, truths = shapeseek.simulate_scene([parts["bracket0"], parts["lever0"]])
    world = np.eye(4)
    world[:3, 3] = 1, 2, 3
    tracker = shapeseek.Tracker(recognizer)
    answers = [tracker.track(scene, world_from_camera=world).results for _ in range(3)]
    ids = [{found.model: found.id for found in answer} for answer in answers]
    assert ids[0] == ids[2] and sorted(ids[0].values()) == [1, 2]
    [lever] = [found for found in answers[2] if found.model == "lever0"]
    np.testing.assert_allclose(lever.scan_from_model, world @ truths[1], atol=0.05)
    tracker.reset()
    assert sorted(found.id for found in tracker.track(scene).results) == [3, 4]
    assert recognizer.detect(scene).results[0].id is None


def test_a_taught_model_is_detected_and_has_the_views_colour(parts):
    scene, _ = shapeseek.simulate_scene([parts["housing0"]])
    view = shapeseek.Shape(scene, colors=np.tile([0.8, 0.4, 0], (len(scene.points), 1)))
    empty, _ = shapeseek.simulate_scene([])
    taught = shapeseek.teach([view, empty, view])
    assert [bool(each.reason) for each in taught.views] == [False, True, False]
    assert "back" in taught.missing_sides and (taught.model.colors == [204, 102, 0]).all()
    recognizer = shapeseek.Recognizer()
    recognizer.add_model("housing", taught.model)
    [found] = recognizer.detect(scene).results
    np.testing.assert_allclose(found.scan_from_model, taught.views[0].scan_from_model, atol=0.05)


def test_colours_are_bytes_or_shares_and_one_for_each_point():
    image = np.array([[[255, 0, 7], [1, 2, 3]]], np.uint8)
    cloud = shapeseek.Shape.from_depth([[1, 2]], [9, 9, 0, 0], 1, colors=image)
    np.testing.assert_array_equal(cloud.colors, image[0])

    class Open3dCloud:
        points, colors = cloud.points, image[0] / 255

    np.testing.assert_array_equal(shapeseek.Shape(Open3dCloud()).colors, image[0])
    with pytest.raises(shapeseek.InputError, match="one colour for each point"):
        shapeseek.Shape(cloud, colors=image[0, :1])
