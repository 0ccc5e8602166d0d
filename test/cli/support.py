"""What the tests of the server and of the pages share. Each is run as: TEST.py PROGRAM [TEST...]"""

import http.client
import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
import urllib.parse
from pathlib import Path

PROGRAM = str(Path(sys.argv.pop(1)).resolve())
HOSTILE = "<img src=x onerror=document.title=1>'&amp;"


class DemoCase(unittest.TestCase):
    """The demo's files, and a.db with some of its models, of which one has a hostile name."""

    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.shapeseek("demo", ".")
        (cls.folder / "models/figure-00004.ply").rename(cls.folder / f"models/{HOSTILE}.ply")
        models = sorted((cls.folder / "models").glob("[<fgl][iel]*"))
        rows = "".join(f"{model.stem},</script>{model.name[0]}\n" for model in models)
        (cls.folder / "classes.csv").write_text("model,class\n" + rows)
        cls.shapeseek("index", "a.db", *models, "--metadata", "classes.csv")

    @classmethod
    def shapeseek(cls, *words, status=0):
        done = subprocess.run([PROGRAM, *words], cwd=cls.folder, capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        return done.stdout

    def serve(self, *words):
        """On a copy of a.db."""
        shutil.copy(self.folder / "a.db", self.folder / f"{self._testMethodName}.db")
        return self.enterContext(Server(self.folder, f"{self._testMethodName}.db", *words))


class Server:
    def __init__(self, folder, database, *words):
        self.database = database
        self.uploads = Path(tempfile.mkdtemp(dir=folder))
        self.process = subprocess.Popen(
            [PROGRAM, "serve", database, "--port", "0", "--json", *words], cwd=folder,
            stdout=subprocess.PIPE, env={**os.environ, "TMPDIR": str(self.uploads)})
        self.url = json.loads(self.process.stdout.readline())["url"]
        self.port = urllib.parse.urlsplit(self.url).port

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.terminate()
        self.process.communicate(timeout=60)

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)

    def ask(self, method, path, query=(), body=None, headers={}):
        """The status, and the JSON or else the bytes."""
        connection = self.connect()
        try:
            connection.request(method, f"{path}?{urllib.parse.urlencode(query)}", body, headers)
            response = connection.getresponse()
            content = response.read()
        finally:
            connection.close()
        is_json = response.headers["Content-Type"] == "application/json"
        return response.status, json.loads(content) if is_json else content

    def post(self, question, path, **query):
        return self.ask("POST", f"/api/{question}", {"file": path.name, **query}, path.read_bytes())

    def readers(self):
        """The processes that it has started."""
        listed = subprocess.run(["pgrep", "-P", str(self.process.pid)], capture_output=True)
        return [int(word) for word in listed.stdout.split()]
