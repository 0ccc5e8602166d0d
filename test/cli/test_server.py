"""`serve` as a client of its API sees it."""

import base64
import http.client
import json
import os
import signal
import struct
import threading
import time
import unittest

import jsonschema

from support import HOSTILE, DemoCase, Server

CAMERA = "525,525,319.5,239.5"
TETRAHEDRON = struct.pack("<36f", *(
    10 * (corner == axis + 1) for face in ("012", "013", "023", "123")
    for corner in map(int, face) for axis in range(3)))


def gltf(uri):
    return json.dumps({
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 12, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 144}],
        "buffers": [{"uri": uri, "byteLength": 144}]})


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


class Api(DemoCase):
    def file(self, name):
        return {"file": name}, (self.folder / name).read_bytes()

    def test_it_gives_the_command_lines_json(self):
        server = self.serve()
        for question, name, options in [
                ("identify", "scans/3.pcd", {"top": "2"}), ("identify", "scans/7.pcd", {}),
                ("inspect", "worn.stl", {"unit": "mm"}), ("search", "scans/1.pcd", {}),
                ("detect", "frame.png", {"intrinsics": CAMERA})]:
            flags = [word for key, value in options.items() for word in ("--" + key, value)]
            printed = json.loads(self.shapeseek(question, "a.db", name, *flags, "--json"))
            self.assertEqual(server.post(question, self.folder / name, file=name, **options),
                             (200, printed))

    def test_each_endpoints_answers_are_as_its_document_says(self):
        server = self.serve("--allow-changes")
        document = server.ask("GET", "/openapi.json")[1]
        model, copy = {"model": HOSTILE}, {"model": "copy"}
        calls = [
            ("POST", "/api/identify", {"sections": 1}, "scans/3.pcd"),
            ("POST", "/api/identify", {}, "scans/7.pcd"), ("POST", "/api/identify", {}, "worn.stl"),
            ("POST", "/api/identify", {"time-budget": 0}, "scans/3.pcd"),
            ("POST", "/api/inspect", {"unit": "mm", "sections": 1}, "worn.stl"),
            ("POST", "/api/detect", {"intrinsics": CAMERA, "indices": "true"}, "frame.png"),
            ("POST", "/api/search", {}, "scans/1.pcd"),
            ("POST", "/api/search", {"true-size": "true", "sections": 1}, "scans/1.pcd"),
            ("PUT", "/api/model", copy, "models/gear-00000.ply"),
            ("PUT", "/api/metadata", copy, '{"a": "b"}'), ("GET", "/api/duplicates", {}, None),
            ("DELETE", "/api/model", copy, None), ("GET", "/api/info", {}, None),
            ("GET", "/api/models", {"limit": 3}, None),
            ("GET", "/api/progress", {"job": "a"}, None),
            ("GET", "/api/model", {**model, "section": "true"}, None),
            ("GET", "/api/thumbnail", model, None), ("GET", "/api/geometry", model, None),
            ("GET", "/api/similar", model, None)]
        self.assertEqual({(method, path) for method, path, _, _ in calls}, {
            (method.upper(), path) for path, item in document["paths"].items() for method in item})

        for method, path, query, body in calls:
            operation = document["paths"][path][method.lower()]
            if body and body[0] != "{":
                query, body = {**query, "file": body}, (self.folder / body).read_bytes()
            names = {one["name"]: one["required"] for one in operation["parameters"]}
            self.assertTrue({n for n in names if names[n]} <= set(query) <= set(names), path)
            for more, expected, response in [({}, 200, "200"), ({"nothing": 1}, 400, "default")]:
                status, answer = server.ask(method, path, {**query, **more}, body)
                self.assertEqual(status, expected, (path, answer))
                [(kind, content)] = operation["responses"][response]["content"].items()
                self.assertEqual(kind != "application/json", isinstance(answer, bytes))
                if "schema" in content:
                    schema = {**content["schema"], "components": document["components"]}
                    jsonschema.Draft202012Validator(schema).validate(answer)

    def test_it_takes_up_what_index_adds(self):
        server = self.serve()
        self.assertFalse(server.post("identify", self.folder / "scans/2.pcd")[1]["match"])
        self.shapeseek("index", server.database, "models/bracket-00001.ply")
        answer = server.post("identify", self.folder / "scans/2.pcd")[1]
        self.assertEqual((answer["match"], answer["results"][0]["model"]), (True, "bracket-00001"))

    def test_it_is_read_only_and_for_its_own_page(self):
        server = self.serve()
        self.assertEqual(server.ask("DELETE", "/api/model", {"model": HOSTILE})[0], 403)
        own = f"localhost:{server.port}"
        for headers, status in [
                ({"Host": own, "Origin": "http://" + own}, 200), ({"Host": "other.example"}, 403),
                ({"Host": "127.0.0.1.other.example"}, 403), ({"Origin": "null"}, 403),
                ({"Origin": "http://localhost:1"}, 403), ({"Sec-Fetch-Site": "cross-site"}, 403)]:
            self.assertEqual(server.ask("GET", "/api/info", headers=headers)[0], status, headers)

    def test_another_address_needs_a_token(self):
        self.shapeseek("serve", "a.db", "--address", "192.0.2.1", status=2)
        (self.folder / "token.txt").write_text("0123456789abcdef\r\n")
        server = self.serve("--token-file", "token.txt")
        for token, status in [("", 401), ("0123456789abcde", 401), ("0123456789abcdef", 200)]:
            headers = {"Authorization": "Bearer " + token}
            self.assertEqual(server.ask("GET", "/api/models", headers=headers)[0], status)

    def test_no_request_or_upload_reaches_a_file(self):
        server = self.serve("--allow-changes")
        for option in ("camera", "mask", "color", "aligned", "report"):
            status, answer = server.post("identify", self.folder / "frame.png", **{option: "x"})
            self.assertEqual((status, "no parameter" in answer["error"]), (400, True))
        self.assertEqual(server.ask("GET", "/../a.db")[0], 404)

        def add(name, text):
            query = {"file": name, "model": name, "replace": "true"}
            return server.ask("PUT", "/api/model", query, text)

        secret = server.uploads / "secret.bin"
        secret.write_bytes(TETRAHEDRON)
        for uri in (secret.name, str(secret)):
            status, answer = add("a.gltf", gltf(uri))
            self.assertEqual((status, "another file" in answer["error"]), (422, True))
        embedded = "data:application/octet-stream;base64," + base64.b64encode(TETRAHEDRON).decode()
        self.assertEqual(add("../../a.gltf", gltf(embedded))[1]["triangles"], 4)
        # Reading this would wait for ever.
        os.mkfifo(server.uploads / "a.mtl")
        mesh = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\nf 1 2 4\n"
        self.assertEqual(add("a.obj", "mtllib a.mtl\nusemtl a\n" + mesh)[0], 200)
        self.assertEqual(sorted(os.listdir(server.uploads)), ["a.mtl", "secret.bin"])

    def test_a_broken_upload_or_reader_fails_alone(self):
        server = self.serve()
        query, scan = self.file("scans/3.pcd")
        status, answer = server.ask("POST", "/api/identify", query, scan[:1000])
        self.assertEqual((status, answer["error"].startswith("scans/3.pcd: ")), (422, True))

        [reader] = server.readers()
        os.kill(reader, signal.SIGSTOP)
        connection = server.connect()
        self.addCleanup(connection.close)
        connection.request("POST", "/api/identify?file=a.pcd", scan)
        wait_for(lambda: len(scan) in [file.stat().st_size for file in server.uploads.iterdir()])
        time.sleep(0.5)
        os.kill(reader, signal.SIGKILL)
        self.assertIn("its reader crashed", json.load(connection.getresponse())["error"])
        self.assertTrue(server.ask("POST", "/api/identify", query, scan)[1]["match"])

    def test_each_limit_refuses(self):
        server = self.serve("--max-upload", "1", "--max-requests", "1", "--max-seconds", "3")
        query, scan = self.file("scans/3.pcd")
        self.assertEqual(server.ask("POST", "/api/identify", query, bytes(2**20 + 1))[0], 413)
        self.assertEqual(server.ask("POST", "/api/identify", query, None,
                                    {"Content-Length": str(2**40)})[0], 413)
        self.assertEqual(server.ask("POST", "/api/identify", query, scan)[0], 200)

        os.kill(*server.readers(), signal.SIGSTOP)
        connection = server.connect()
        self.addCleanup(connection.close)
        connection.request("POST", "/api/identify?file=a.pcd", scan)
        wait_for(lambda: list(server.uploads.iterdir()))
        self.assertEqual(server.ask("GET", "/api/info")[0], 503)
        self.assertEqual(connection.getresponse().status, 504)
        self.assertEqual(server.ask("POST", "/api/identify", query, scan)[0], 200)

    def test_a_kill_during_changes_loses_nothing(self):
        server = self.serve("--allow-changes")
        query, mesh = self.file("models/shaft-00008.ply")
        added = []

        def add_for_ever():
            try:
                while True:
                    name = str(len(added))
                    added.append(server.ask("PUT", "/api/model", {**query, "model": name},
                                            mesh)[1]["model"])
            except (OSError, http.client.HTTPException):
                pass

        adding = threading.Thread(target=add_for_ever)
        adding.start()
        wait_for(lambda: len(added) >= 2)
        time.sleep(0.03)
        server.process.kill()
        adding.join()
        with Server(self.folder, server.database) as again:
            names = {one["model"] for one in again.ask("GET", "/api/models")[1]["models"]}
            self.assertLessEqual({HOSTILE, *added}, names)
            self.assertTrue(again.post("identify", self.folder / "scans/3.pcd")[1]["match"])
        self.shapeseek("info", server.database, "--verify")


if __name__ == "__main__":
    unittest.main()
