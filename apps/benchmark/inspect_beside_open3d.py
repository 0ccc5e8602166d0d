"""Times `shapeseek inspect` beside Open3D on a scan of 2 million triangles, and compares their
distances. Run as: inspect_beside_open3d.py PROGRAM"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
import open3d
from numpy.typing import NDArray

PART = "housing-00007"
NOISE = 3e-5  # In metres, like all else.


def run(*words: object) -> str:
    command = [sys.argv[1], *map(str, words)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def write_scan(model: Any, path: Path) -> None:
    """The model's triangles, each parted into as many as its area is worth."""
    corners = np.asarray(model.vertices)[np.asarray(model.triangles)]
    while len(corners) < 2_000_000:
        sides = np.linalg.norm(corners - np.roll(corners, -1, axis=1), axis=2)
        is_long = sides.max(axis=1) > 0.85 * sides.max()
        order = (sides.argmax(axis=1)[is_long, None] + np.arange(3)) % 3
        a, b, c = np.moveaxis(np.take_along_axis(corners[is_long], order[..., None], 1), 1, 0)
        halves = [np.stack(half, 1) for half in ((a, (a + b) / 2, c), ((a + b) / 2, b, c))]
        corners = np.concatenate([corners[~is_long], *halves])
    points, numbers = np.unique(corners.reshape(-1, 3).astype("f4"), axis=0, return_inverse=True)
    faces = numbers.reshape(-1, 3)
    noisy = points + np.random.default_rng(0).normal(0, NOISE, points.shape)
    scan = open3d.geometry.TriangleMesh(
        open3d.utility.Vector3dVector(noisy),
        open3d.utility.Vector3iVector(faces[np.argsort(faces[:, 0])]))
    open3d.io.write_triangle_mesh(str(path), scan)


def distances_from(model: Any, points: NDArray[np.float64]) -> NDArray[np.float32]:
    scene = open3d.t.geometry.RaycastingScene()
    scene.add_triangles(open3d.t.geometry.TriangleMesh.from_legacy(model))
    return np.asarray(scene.compute_distance(points.astype("f4")).numpy())


def inspect_with_open3d(model: Any, points: NDArray[np.float64]) -> None:
    """From a pose that is half a millimetre and half a degree off."""
    registration = open3d.pipelines.registration
    start = np.eye(4)
    start[:3, :3] = open3d.geometry.get_rotation_matrix_from_xyz((0.005, 0.005, 0.005))
    start[:3, 3] = 3e-4
    cloud = open3d.geometry.PointCloud(open3d.utility.Vector3dVector(points))
    target = model.compute_triangle_normals().sample_points_uniformly(200_000, True)
    pose = registration.registration_icp(
        cloud, target, 2e-3, start, registration.TransformationEstimationPointToPlane())
    distances_from(model, np.asarray(cloud.transform(pose.transformation).points))


def read_deviations(path: Path) -> NDArray[np.float32]:
    header, _, body = path.read_bytes().partition(b"end_header\n")
    count = int(header.split(b"element vertex ")[1].split()[0])
    return np.frombuffer(body, "<f4", 4 * count).reshape(count, 4)


def main(folder: Path) -> None:
    run("demo", folder)
    run("export", folder / "demo.db", PART, "-o", folder / "stored.ply")
    model = open3d.io.read_triangle_mesh(str(folder / "stored.ply"))
    write_scan(model, folder / "scan.ply")
    question = ["inspect", folder / "demo.db", folder / "scan.ply", "--json"]
    for _ in range(3):
        times = [time.perf_counter()]
        run(*question)
        times.append(time.perf_counter())
        points = np.asarray(open3d.io.read_triangle_mesh(str(folder / "scan.ply")).vertices)
        times.append(time.perf_counter())
        inspect_with_open3d(model, points)
        times.append(time.perf_counter())
        print("shapeseek, whole: {:.2f} s. Open3D: {:.2f} s to read, {:.2f} s for ICP and distances"
              .format(*np.diff(times)))

    pose = np.reshape(json.loads(run(*question, "--deviations", folder))["results"][0]["pose"],
                      (4, 4))
    ours = read_deviations(folder / "scan.deviation.ply")
    theirs = distances_from(model, (ours[:, :3] - pose[:3, 3]) @ pose[:3, :3])
    gaps = 1e6 * np.abs(np.abs(ours[:, 3]) - theirs)
    print(f"{len(gaps)} distances differ by at most {np.nanmax(gaps):.3f} micrometres")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
