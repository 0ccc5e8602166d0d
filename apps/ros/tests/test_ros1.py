"""The ROS 1 node, started by its launch file. scripts/check-ros1 sets up what this needs."""

import queue
import subprocess
import time

import numpy as np
import pytest
import rosbag
import rosgraph
import rospy
from geometry_msgs.msg import Quaternion, Transform, TransformStamped, Vector3
from sensor_msgs.msg import CameraInfo, Image, PointCloud2, PointField
from tf2_msgs.msg import TFMessage
from visualization_msgs.msg import Marker, MarkerArray

import shapeseek
from shapeseek.msg import RecognizedObjects
from shapeseek.srv import AddModel, Identify, RemoveModel, Search, Teach

PATIENCE = 60
PARTS = {name: shapeseek.make_part(name) for name in ("bracket", "figure", "lever")}


@pytest.fixture(scope="module", autouse=True)
def nodes(tmp_path_factory):
    """A roscore, and nodes that detect: /shapeseek, and /arm/shapeseek in a target frame.
    /cut_out/shapeseek identifies."""
    database = tmp_path_factory.mktemp("ros") / "parts.db"
    shapeseek.Recognizer(database).add_models(PARTS)
    launch = ["roslaunch", "--wait", "shapeseek", "shapeseek.launch", f"database:={database}"]
    processes = [subprocess.Popen(command) for command in (
        ["roscore"], launch, ["env", "ROS_NAMESPACE=cut_out", *launch, "mode:=identify"],
        ["env", "ROS_NAMESPACE=arm", *launch, "target_frame:=world"])]
    try:
        wait_until(rosgraph.is_master_online)
        for namespace in ("", "/cut_out", "/arm"):
            rospy.wait_for_service(f"{namespace}/shapeseek/remove_model", PATIENCE)
        rospy.init_node("test", disable_signals=True)
        yield
        rospy.signal_shutdown("done")
    finally:
        for process in reversed(processes):
            process.terminate()
            process.wait()


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def connected(end, others=1):
    wait_until(lambda: end.get_num_connections() >= others)
    time.sleep(0.3)  # The other end learns of it a moment later.
    return end


@pytest.fixture
def listen():
    subscribers = []

    def start(topic, kind, publishers=1):
        inbox = queue.Queue()
        subscribers.append(connected(rospy.Subscriber(topic, kind, inbox.put), publishers))
        return lambda: inbox.get(timeout=PATIENCE)

    yield start
    for subscriber in subscribers:
        subscriber.unregister()


def stamped(message, second):
    message.header.stamp, message.header.frame_id = rospy.Time(second), "camera"
    return message


def cloud_of(shape, second=1):
    """Big-endian doubles in the order z, y, x, with padding."""
    data = np.hstack([shape.points[:, ::-1], shape.points[:, :1]]).astype(">f8")
    width = shape.width or len(data)
    fields = [PointField(name, 8 * i, PointField.FLOAT64, 1) for i, name in enumerate("zyx")]
    return stamped(PointCloud2(None, len(data) // width, width, fields, True, 32, 32 * width,
                               data.tobytes(), False), second)


def assert_pose(position, orientation, truth):
    x, y, z, w = orientation.x, orientation.y, orientation.z, orientation.w
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    rotation = np.eye(3) + 2 * w * cross + 2 * cross @ cross
    np.testing.assert_allclose(rotation, truth[:3, :3], atol=0.08)
    np.testing.assert_allclose([position.x, position.y, position.z], truth[:3, 3], atol=0.008)


def test_a_replayed_bag_gives_objects_frames_and_markers(listen, tmp_path):
    scan, truth = shapeseek.simulate_scan(PARTS["figure"])
    cut = cloud_of(scan, 1)
    cut.data = cut.data[:-40]
    with rosbag.Bag(tmp_path / "scans.bag", "w") as bag:
        bag.write("/cut_out/points", cut, rospy.Time(1))
        bag.write("/cut_out/points", cloud_of(scan, 2), rospy.Time(2))
    objects = listen("/cut_out/shapeseek/objects", RecognizedObjects)
    markers = listen("/cut_out/shapeseek/markers", MarkerArray)
    frames = listen("/tf", TFMessage, publishers=3)
    subprocess.run(["rosbag", "play", "--quiet", "--delay=1", "--wait-for-subscribers",
                    tmp_path / "scans.bag"], stdin=subprocess.DEVNULL, check=True)

    assert "cannot hold" in objects().error
    answer = objects()
    assert (answer.header.stamp.secs, answer.header.frame_id, answer.error) == (2, "camera", "")
    [found] = answer.objects
    assert found.model == "figure" and found.explained > 0.9 and not found.ambiguous
    assert_pose(found.pose.position, found.pose.orientation, truth)
    [frame] = frames().transforms
    assert (frame.header.stamp.secs, frame.child_frame_id) == (2, "shapeseek/figure_0")
    assert_pose(frame.transform.translation, frame.transform.rotation, truth)
    assert [marker.action for marker in markers().markers] == [Marker.DELETEALL]
    _, model, label = markers().markers
    assert model.type == Marker.TRIANGLE_LIST and model.points and label.text == "figure"


def test_a_bag_with_a_moving_camera_keeps_ids_until_it_loops(listen, tmp_path):
    scene, truths = shapeseek.simulate_scene([PARTS["bracket"], PARTS["lever"], PARTS["lever"]])
    with rosbag.Bag(tmp_path / "arm.bag", "w") as bag:
        for second in (1, 2, 3):  # The camera rolls too far for any prediction but TF's.
            cosine, sine = np.cos(second), np.sin(second)
            world = np.array([[cosine, -sine, 0], [sine, cosine, 0], [0, 0, 1]])
            seen = shapeseek.Shape((scene.points @ world).reshape(480, 640, 3))
            turn = Quaternion(0, 0, np.sin(second / 2), np.cos(second / 2))
            place = stamped(TransformStamped(None, "camera", Transform(Vector3(0, 0, 2), turn)),
                            second)
            place.header.frame_id = "world"
            bag.write("/tf", TFMessage([place]), rospy.Time(second))
            bag.write("/arm/points", cloud_of(seen, second), rospy.Time(second + 0.1))
    objects = listen("/arm/shapeseek/objects", RecognizedObjects)
    frames = listen("/tf", TFMessage, publishers=3)
    for truth in truths:
        truth[2, 3] += 2

    def play():
        subprocess.run(["rosbag", "play", "--quiet", "--delay=1", "--wait-for-subscribers",
                        tmp_path / "arm.bag"], stdin=subprocess.DEVNULL, check=True)
        answers = [objects()]
        while answers[-1].header.stamp.secs != 3:
            answers.append(objects())
        ids = set()
        for answer in answers:
            assert (answer.header.frame_id, answer.error, len(answer.objects)) == ("world", "", 3)
            found = [min(answer.objects, key=lambda each: np.hypot(
                each.pose.position.x - truth[0, 3], each.pose.position.y - truth[1, 3]))
                for truth in truths]
            for each, truth in zip(found, truths):
                assert_pose(each.pose.position, each.pose.orientation, truth)
            ids.add(tuple(each.id for each in found))
        assert len(answers) > 1 and len(ids) == 1
        return ids.pop()

    first = play()
    assert sorted(first) == [1, 2, 3] and sorted(play()) == [4, 5, 6]
    while len(named := frames().transforms) == 1:
        pass
    assert {(each.header.frame_id, each.child_frame_id) for each in named} == {
        ("world", f"shapeseek/{name}_{number}")
        for name, number in zip(("bracket", "lever", "lever"), first)}


def test_a_depth_image_gives_every_object_and_its_pixels(listen):
    scene, truths = shapeseek.simulate_scene([PARTS["bracket"], PARTS["lever"]])
    depth = np.nan_to_num(scene.points[:, 2] * 1000).round().astype("<u2")
    image = Image(None, 480, 640, "16UC1", 0, 1280, depth.tobytes())
    objects = listen("/shapeseek/objects", RecognizedObjects)
    images = connected(rospy.Publisher("/depth", Image, queue_size=1))
    images.publish(stamped(image, 1))
    assert "CameraInfo" in objects().error

    infos = connected(rospy.Publisher("/camera_info", CameraInfo, queue_size=1))
    infos.publish(CameraInfo(height=480, width=640, K=[525, 0, 319.5, 0, 525, 239.5, 0, 0, 1]))
    deadline = time.monotonic() + PATIENCE
    while True:  # The two topics arrive in any order.
        images.publish(stamped(image, 2))
        if not (answer := objects()).error or time.monotonic() > deadline:
            break
    found = sorted(answer.objects, key=lambda found: found.model)
    assert [each.model for each in found] == ["bracket", "lever"]
    for each, truth in zip(found, truths):
        assert_pose(each.pose.position, each.pose.orientation, truth)
        assert np.linalg.norm(scene.points[list(each.indices)] - truth[:3, 3], axis=1).max() < 0.3
        assert each.visible > 0.5 and 0 < each.covariance[0] < 0.005**2


def test_stale_frames_are_dropped_and_the_last_is_answered(listen):
    cloud = cloud_of(shapeseek.simulate_scan(shapeseek.make_part("gear"))[0])
    objects = listen("/cut_out/shapeseek/objects", RecognizedObjects)
    clouds = connected(rospy.Publisher("/cut_out/points", PointCloud2, queue_size=100))
    for second in range(1, 101):
        clouds.publish(stamped(cloud, second))
    answers = [objects()]
    while answers[-1].header.stamp.secs != 100:
        answers.append(objects())
    assert len(answers) < 100 and not any(answer.objects or answer.error for answer in answers)


def test_services_add_identify_search_and_remove():
    def call(name, kind, *request):
        return rospy.ServiceProxy(f"/shapeseek/{name}", kind)(*request)

    part = shapeseek.make_part("housing")
    scan = cloud_of(shapeseek.simulate_scan(part)[0])
    mesh = cloud_of(part), part.triangles.ravel().tolist()
    assert call("add_model", AddModel, "housing", *mesh, False).error == ""
    assert "lever" in call("add_model", AddModel, "lever", *mesh, False).error
    assert [found.model for found in call("identify", Identify, scan).objects] == ["housing"]
    assert call("search", Search, cloud_of(PARTS["figure"]), 1).models == ["figure"]
    assert call("remove_model", RemoveModel, "housing").error == ""
    assert "housing" in call("remove_model", RemoveModel, "housing").error
    assert call("identify", Identify, scan).objects == []
    assert "x, y and z" in call("identify", Identify, PointCloud2()).error


def test_a_service_teaches_a_model():
    view = cloud_of(shapeseek.simulate_scene([shapeseek.make_part("housing")])[0])
    teach = rospy.ServiceProxy("/shapeseek/teach", Teach)
    assert "from 2 to 64" in teach("thing", [view], [], False).error
    answer = teach("thing", [view, view], [], False)
    assert (answer.error, answer.reasons) == ("", ["", ""]) and "back" in answer.missing_sides
    assert rospy.ServiceProxy("/shapeseek/remove_model", RemoveModel)("thing").error == ""
