"""Loads `shapeseek serve` from eight clients, beside a running `index`, and times its identify.
Run as: server_load.py PROGRAM [SECONDS]"""

import collections
import http.client
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

PROGRAM = str(Path(sys.argv[1]).resolve())
CAMERA = "intrinsics=525,525,319.5,239.5"
Call = tuple[str, str, bytes, int]  # The method, the path, the body and the right status.


def run(folder: Path, *words: str) -> None:
    subprocess.run([PROGRAM, *words], cwd=folder, check=True, capture_output=True)


def draw_call(folder: Path, chance: random.Random) -> Call:
    scan = (folder / f"scans/{chance.randint(1, 7)}.pcd").read_bytes()
    junk = chance.randbytes(chance.randint(1, 50_000))
    extension = chance.choice(["ply", "pcd", "png", "tif", "npy", "glb", "step", "3mf"])
    return chance.choice([
        ("POST", "/api/identify?file=a.pcd", scan, 200),
        ("POST", "/api/identify?file=a.pcd&sections=1", scan, 200),
        ("POST", "/api/search?file=a.pcd", scan, 200),
        ("POST", "/api/inspect?file=a.stl&unit=mm", (folder / "worn.stl").read_bytes(), 200),
        ("POST", f"/api/detect?file=a.png&{CAMERA}", (folder / "frame.png").read_bytes(), 200),
        ("GET", "/api/models?text=gear", b"", 200),
        ("GET", "/api/thumbnail?model=gear-00000", b"", 200),
        ("POST", "/api/identify?file=a.pcd", scan[:len(scan) // 2], 422),
        ("POST", f"/api/identify?file=a.{extension}", junk, 422),
        ("POST", "/api/identify?file=a.pcd&top=x", scan, 400),
        ("DELETE", "/api/model?model=gear-00000", b"", 403),
        ("POST", "/api/identify?file=a.pcd", scan, 0)])  # The client hangs up.


def be_client(folder: Path, port: int, seed: int, end: float) -> collections.Counter[str]:
    chance = random.Random(seed)
    counts = collections.Counter[str]()
    while time.monotonic() < end:
        method, path, body, status = draw_call(folder, chance)
        connection = http.client.HTTPConnection("127.0.0.1", port)
        connection.request(method, path, body)
        if status:
            response = connection.getresponse()
            text = response.read()
            is_right = response.status == status
            counts[f"{status}, as expected" if is_right else f"WRONG: {path}: {text[:200]!r}"] += 1
        connection.close()
    return counts


def keep_indexing(folder: Path, end: float) -> None:
    (folder / "more").mkdir()
    for path in sorted(folder.glob("models/*"))[10:20]:
        (folder / "more" / f"more-{path.name}").write_bytes(path.read_bytes())
    while time.monotonic() < end:
        run(folder, "index", "demo.db", "more")
        run(folder, "remove", "demo.db", "--from", "more")


def time_identify(folder: Path, port: int) -> None:
    """The same scan on one connection, and on the command line with one thread's turn each."""
    scan = (folder / "scans/3.pcd").read_bytes()
    times: dict[str, list[float]] = {"HTTP": [], "command line": []}
    for _ in range(7):
        connection = http.client.HTTPConnection("127.0.0.1", port)
        start = time.perf_counter()
        for _ in range(100):
            connection.request("POST", "/api/identify?file=a.pcd", scan)
            connection.getresponse().read()
        times["HTTP"].append(10 * (time.perf_counter() - start))
        spans = []
        for count in (1, 101):
            start = time.perf_counter()
            run(folder, "identify", "demo.db", "--threads", "1", *["scans/3.pcd"] * count)
            spans.append(time.perf_counter() - start)
        times["command line"].append(10 * (spans[1] - spans[0]))
    for name, milliseconds in times.items():
        print(f"identify on one thread, {name}: {statistics.median(milliseconds):.2f} ms")


def load(folder: Path, port: int, process: int, seconds: float) -> None:
    end = time.monotonic() + seconds
    with ThreadPoolExecutor(9) as pool:
        indexing = pool.submit(keep_indexing, folder, end)
        clients = [pool.submit(be_client, folder, port, seed, end) for seed in range(8)]
        for _ in range(10):
            time.sleep(seconds / 10)
            pages = int(Path(f"/proc/{process}/statm").read_text().split()[1])
            print(f"{pages / 256:.0f} MiB", end="; ", flush=True)
    indexing.result()
    print(dict(sum((client.result() for client in clients), collections.Counter[str]())))


def main(folder: Path) -> None:
    run(folder, "demo", ".")
    for threads in ("0", "1"):
        words = [PROGRAM, "serve", "demo.db", "--port", "0", "--json", "--threads", threads]
        with subprocess.Popen(words, cwd=folder, stdout=subprocess.PIPE) as server:
            try:
                assert server.stdout
                port = int(json.loads(server.stdout.readline())["url"].split(":")[2].strip("/"))
                if threads == "1":
                    time_identify(folder, port)
                else:
                    load(folder, port, server.pid, float(sys.argv[2]) if sys.argv[2:] else 600)
            finally:
                server.terminate()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
