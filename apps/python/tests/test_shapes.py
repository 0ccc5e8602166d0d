from types import SimpleNamespace

import numpy as np
import pytest

import shapeseek
from shapeseek import Shape

CORNERS = np.array([[0, 0, 0], [1, 0, 0], [0, 2, 0], [0, 0, 3]])
FACES = np.array([[0, 1, 2], [0, 1, 3], [0, 2, 3], [1, 2, 3]])


@pytest.mark.parametrize("points", [
    CORNERS, CORNERS.tolist(), CORNERS.astype(">f4"), np.asfortranarray(CORNERS, float),
    np.hstack([CORNERS, CORNERS])[:, :3], SimpleNamespace(points=CORNERS, normals=[]),
])
def test_any_type_and_layout_gives_the_same_points(points):
    np.testing.assert_array_equal(Shape(points).points, CORNERS)


@pytest.mark.parametrize("name", ["faces", "triangles"])
def test_meshes_of_trimesh_and_open3d_keep_their_faces(name):
    mesh = Shape(SimpleNamespace(vertices=CORNERS, **{name: FACES}), unit="mm")
    np.testing.assert_array_equal(mesh.triangles, FACES)
    assert mesh.unit == 0.001


def test_survey_coordinates_survive_a_file(tmp_path):
    points = CORNERS * 0.123 + [5_400_000, 600_000, 300]
    shapeseek.write_shape(tmp_path / "a.ply", Shape(points, FACES))
    np.testing.assert_allclose(shapeseek.read_scan(tmp_path / "a.ply").points, points, 0, 1e-6)


def test_a_depth_image_becomes_an_organized_cloud():
    cloud = Shape.from_depth(np.array([[0, 2000, 1000]], np.uint16), (100, 100, 1, 0), 0.001)
    assert cloud.width == 3
    np.testing.assert_allclose(cloud.points, [[np.nan] * 3, [0, 0, 2], [0.01, 0, 1]], atol=1e-7)


@pytest.mark.parametrize("arguments, cause", [
    (dict(points=CORNERS.T), r"\(N, 3\), not \(3, 4\)"),
    (dict(points=CORNERS, triangles=FACES + 1), "beyond the 4"),
    (dict(points=CORNERS, triangles=FACES - 1), "vertex -1"),
    (dict(points=CORNERS, normals=CORNERS[:2]), "one normal for each"),
    (dict(points=CORNERS, unit="furlong"), "furlong"),
    (dict(points=CORNERS, sensor=np.diag([2, 2, 2, 1])), "rigid"),
])
def test_bad_arrays_raise_value_errors(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        Shape(**arguments)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(shapeseek.InputError, match="gone.ply"):
        shapeseek.read_scan(tmp_path / "gone.ply")


def test_spin_images_sum_to_one_and_lie_on_the_shape_in_its_own_unit(parts):
    points = parts["lever0"].points * 1000 + 50
    mesh = Shape(points, parts["lever0"].triangles, unit="mm")
    positions, images = shapeseek.SpinImageDescriber(keypoints=20, width=5).describe(mesh)
    assert images.shape == (20, 5 * 12)
    np.testing.assert_allclose(images.sum(axis=1), 1, rtol=1e-4)
    assert (positions > points.min(0) - 1).all() and (positions < points.max(0) + 1).all()


@pytest.mark.parametrize("describer", shapeseek.Describer.__subclasses__())
def test_every_describer_gives_a_row_for_each_position(describer, parts):
    positions, rows = describer().describe(parts["figure0"])
    assert len(positions) == len(rows) > 0
    assert np.isfinite(rows).all() and rows.any()
